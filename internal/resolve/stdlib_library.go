package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
)

// modelled returns our own version of a global of the standard library; nil if its source or record will do.
func (a *Analysis) modelled(module, name string) value {
	whole := module + "." + name
	if m := functionModel(whole); m != nil {
		return &builtin{whole, m}
	}
	if module == "typing" {
		return a.typingGlobal(name)
	}
	return a.environmentValue(whole)
}

// modelled is that for a binding in the library's own source.
func (m *Module) modelled(name string) value {
	if m.analysis.modelled(m.Name, name) == nil {
		return nil
	}
	return m.analysis.fromLibrary(m.Name, name)
}

// functionModel returns the model of a function of the standard library; nil if it has none.
func functionModel(name string) model {
	if builtin, ok := strings.CutPrefix(name, "builtins."); ok {
		return builtinModel(builtin)
	}
	if module := dotted.Parent(name); module == "posixpath" || module == "ntpath" || name == "os.fspath" || name == "posix.fspath" {
		return pathFunction(dotted.Last(name))
	}
	switch name {
	case "typing.final", "typing.runtime_checkable", "typing.no_type_check", "typing.override", "typing.disjoint_base",
		"abc.abstractmethod", "abc.update_abstractmethods", "enum.unique", "enum.global_enum",
		"atexit.register", "sys.intern", "unittest.case.expectedFailure":
		return firstArgument
	case "contextlib.contextmanager": // what calling a generator function gives is unknown either way
		return firstArgument
	case "abc.ABCMeta.register", "_abc._abc_register":
		return func(c *call) value { return c.arg(1) }
	case "typing.cast":
		return func(c *call) value { return c.param(1, "val") }
	case "functools.update_wrapper":
		return (*call).updateWrapper
	case "functools.wraps":
		return func(c *call) value {
			return &builtin{name, func(inner *call) value { return c.withArgs(slices.Concat(inner.args, c.args)...).updateWrapper() }}
		}
	case "functools.reduce", "_functools.reduce":
		return (*call).reduce
	case "typing.dataclass_transform", "unittest.case.skip", "unittest.case.skipIf", "unittest.case.skipUnless":
		return keepingDecorator
	case "functools.lru_cache", "functools.cache":
		return (*call).cached
	case "functools.total_ordering":
		return (*call).totalOrdering
	case "dataclasses.dataclass":
		return (*call).dataclass
	case "inspect.getmembers":
		return (*call).getMembers
	case "dataclasses.field":
		return (*call).field
	case "dataclasses.make_dataclass":
		return (*call).makeDataclass
	case "collections.namedtuple":
		return func(c *call) value { return c.namedTuple(c.param(0, "typename"), c.param(1, "field_names")) }
	case "types.new_class":
		return (*call).newClass
	case "types.resolve_bases":
		return (*call).resolveBases
	case "inspect.signature", "inspect.getfullargspec": // their source takes thousands of steps, and ends in a doubt
		return func(*call) value { return nil }
	case "copy.copy", "copy.deepcopy":
		return (*call).copied
	}
	return environmentModel(name)
}

func firstArgument(c *call) value { return c.arg(0) }

// keepingDecorator models a call that makes a decorator which returns what it is given.
func keepingDecorator(*call) value { return &builtin{model: firstArgument} }

// modelledEntry returns our own version of a method of a class of the library; nil for any other.
func (c *Class) modelledEntry(name string) value {
	if c.Unknown || !c.inLibrary() && !isTypingExtensions(c.Module) {
		return nil
	}
	var m model
	var wrapper string
	switch {
	case name == "__new__":
		m, wrapper = c.newModel(), "staticmethod"
	case name == "__class_getitem__" && c.inLibrary():
		m, wrapper = c.subscriptModel, "classmethod"
	case name == "__call__" && c.isEnumType():
		m = (*call).enumCall
	case name == "__members__" && c.isEnumType():
		m, wrapper = (*call).enumMembers, "property"
	}
	if m == nil {
		return nil
	}
	recorded := c.Recorded != nil && !is[unbound](c.recordedEntry(name))
	written := c.body != nil && c.body.index.Binds(name)
	if !recorded && !written {
		return nil
	}
	if wrapper == "" {
		return &builtin{c.name + "." + name, m}
	}
	return &descriptor{c.Module.analysis.builtin(wrapper), &builtin{c.name + "." + name, m}}
}

// newModel returns the model of __new__ for a native class or a metaclass of the library. Only the metaclasses
// of TypedDict and NamedTuple change the bases that they are given.
func (c *Class) newModel() model {
	switch {
	case !c.inherits("builtins.type") && c.Recorded != nil:
		return (*call).newInstance
	case !c.inherits("builtins.type"):
		return nil
	case c.isEnumType():
		return (*call).enumNew
	case c.bare == str("_TypedDictMeta"):
		return (*call).typedDictNew
	case c.bare == str("NamedTupleMeta") || c.bare == str("_NamedTupleMeta"):
		return (*call).namedTupleNew
	case c.bare == str("_ProtocolMeta"):
		return (*call).protocolNew
	case c.inLibrary():
		return (*call).typeNew
	}
	return nil
}

// updateWrapper gives a new wrapper the names of what it wraps.
func (c *call) updateWrapper() value {
	wrapper := c.param(0, "wrapper")
	if fn, ok := wrapper.(*function); ok && c.at.analysis().young(fn) {
		fn.name, fn.qualName = c.copiedToWrapper("__name__"), c.copiedToWrapper("__qualname__")
	} else if class, ok := wrapper.(*Class); ok && c.at.analysis().young(class) {
		class.bare = settle(force(c.copiedToWrapper("__name__")))
	}
	return wrapper
}

func (c *call) copiedToWrapper(attribute string) value {
	return c.at.lazily(func() value {
		v := c.at.attribute(c.param(1, "wrapped"), attribute, c.node)
		if !is[unbound](c.param(2, "assigned")) {
			return perhaps(v, c.at.computed(c.node))
		}
		return v
	})
}

func (c *call) reduce() value {
	items := c.at.iterate(c.arg(1), c.node)
	all := slices.Concat(c.args[min(2, len(c.args)):], items.items)
	if len(all) == 0 || len(c.keywords) > 0 {
		return nil
	}
	result := force(all[0])
	for _, item := range all[1:] {
		result = settle(c.withArgs(result, item).on(c.arg(0)))
	}
	return perhaps(result, items.doubt)
}

func (c *call) copied() value {
	return each(c.arg(0), func(v value) value {
		if is[*instance](v) {
			return c.unknown()
		}
		return v
	})
}

func (c *call) statementOf(name, bases value) *statement {
	s := &statement{blueprint: blueprint{at: c.at, node: c.node, name: name}}
	s.writeAll(orElse(bases, func() value { return tuple() }), nil)
	return s
}

func (c *call) newClass() value {
	s := c.statementOf(c.param(0, "name"), c.param(1, "bases"))
	keywords := c.at.callWith(c.node)
	if given := c.param(2, "kwds"); !is[unbound](given) && !is[none](given) {
		m := c.at.mappingOf(given, c.node)
		names, _ := texts(m.keys)
		for i, name := range names {
			keywords.keywords = append(keywords.keywords, keyword{name, m.values[i]})
		}
		keywords.moreKeywords = m.doubt
	}
	if body := c.param(3, "exec_body"); !is[unbound](body) && !is[none](body) {
		s.namespace = &mapping{doubt: c.at.computed(c.node)}
	}
	return s.build(keywords)
}

func (c *call) resolveBases() value {
	s := c.statementOf(nil, c.arg(0))
	switch failure := s.resolveEntries(); {
	case failure != nil:
		return nil
	case !s.rewritten:
		return c.arg(0)
	}
	return &sequence{"tuple", s.bases, cmp.Or(append(s.doubts, nil)...)}
}
