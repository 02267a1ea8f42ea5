package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/syntax"
)

// alias is a subscripted class, or one of typing's names for a class.
type alias struct {
	kind   aliasKind
	origin value
	index  value // what stands in the brackets; nil if nothing does
}

type aliasKind uint8

const (
	builtinAlias aliasKind = iota // list[int]
	typingAlias                   // Generic[T], and Box[int] for a subclass of that
	namedAlias                    // typing.List, with or without brackets
)

// form is one of typing's special forms, by its name.
type form struct{ name string }

func (a *Analysis) typingGlobal(name string) value {
	e, ok := a.lookupExport("typing", name)
	switch {
	case !ok:
		return nil
	case name == "NamedTuple" || name == "TypedDict" || name == "Annotated":
		return &form{name}
	case e.Kind == cpython.ExportAlias:
		return &alias{kind: namedAlias, origin: a.recordedClass(e.Class)}
	case e.Kind == cpython.ExportInstance && strings.HasSuffix(e.Class.Name, "SpecialForm"):
		return &form{name}
	}
	return nil
}

// isTypingExtensions reports whether a module is typing's backport, or a vendored copy of it.
func isTypingExtensions(m *Module) bool { return strings.HasSuffix(m.Name, "typing_extensions") }

func isProtocolRoot(c *Class) bool {
	return c.bare == "Protocol" && (c.is("typing.Protocol") || !c.Unknown && isTypingExtensions(c.Module))
}

func isProtocol(c *Class) bool {
	return isProtocolRoot(c) || slices.ContainsFunc(c.Bases, isProtocolRoot)
}

func typingConstructor(name string) model {
	stars := slices.Index([]string{"typing.TypeVar", "typing.TypeVarTuple", "typing.ParamSpec"}, name)
	if stars < 0 {
		return nil
	}
	return func(c *call) value {
		variable := c.at.typeVariable("", stars)
		variable.call = c
		return variable
	}
}

func (at point) typeVariable(name string, stars int) *instance {
	a := at.analysis()
	class := a.libraryClass("typing", []string{"TypeVar", "TypeVarTuple", "ParamSpec"}[stars])
	if class == nil {
		class = a.libraryClass("typing", "TypeVar")
	}
	return &instance{class: class, call: &call{at: at, args: []value{name}, keywords: []keyword{{"infer_variance", true}}}}
}

func (at point) subscriptClass(c *Class, e *syntax.Subscript) value {
	index := at.later(e.Index)
	if c.Unknown || c.is("builtins.type") {
		return &alias{builtinAlias, c, index}
	}
	if provider, _ := c.Metaclass.provider("__getitem__"); provider != nil {
		return at.callWith(e, index).on(at.special(c, "__getitem__", e))
	}
	provider, hook := c.provider("__class_getitem__")
	switch {
	case provider == nil && c.guessed() != nil:
		return &alias{typingAlias, c, index}
	case provider == nil:
		return perhaps(&alias{builtinAlias, c, index}, at.doubt(Computed, e, c.BareName()+" can't be subscripted, unless other code patches it"))
	}
	if d, ok := hook.(*descriptor); ok {
		hook = d.wrapped
	}
	result := settle(at.callWith(e, c, index).on(hook))
	if is[*unknown](result) {
		return join(doubtOf(result), c, result)
	}
	return result
}

// subscriptModel is the __class_getitem__ of a class of the library.
func (c *Class) subscriptModel(call *call) value {
	if len(call.args) != 2 {
		return nil
	}
	kind := builtinAlias
	if c.is("typing.Generic") {
		kind = typingAlias
	}
	return each(call.arg(0), func(origin value) value { return &alias{kind, origin, call.args[1]} })
}

func (at point) subscriptForm(f *form, e *syntax.Subscript) value {
	if args, ok := e.Index.(*syntax.Tuple); ok && f.name == "Annotated" && len(args.Items) > 0 {
		return each(at.eval(args.Items[0]), func(annotated value) value { return &alias{typingAlias, annotated, nil} })
	}
	return &alias{typingAlias, f, at.later(e.Index)}
}

// aliasEntries is __mro_entries__ of the alias that is written as the i-th base.
func (s *statement) aliasEntries(base *alias, i int, node syntax.Node) (*sequence, *Failure) {
	generic, later := s.at.analysis().libraryClass("typing", "Generic"), s.written[i+1:]
	isTypingAlias := func(v value) bool { other, ok := v.(*alias); return ok && other.kind != builtinAlias }
	switch {
	case is[*form](base.origin):
		s.doubt(s.at.doubt(Computed, node, s.at.quote(node)+" is a type, but not a class"))
		return tuple(), &Failure{Kind: InvalidBase}
	case base.kind == namedAlias:
		entries := tuple()
		if !slices.Contains(s.written, base.origin) {
			entries.items = append(entries.items, base.origin)
		}
		if !slices.ContainsFunc(later, func(v value) bool { return isTypingAlias(v) || s.bringsGeneric(v, generic) }) {
			entries.items = append(entries.items, generic)
		}
		return entries, nil
	case base.kind == typingAlias && base.origin == value(generic):
		if slices.ContainsFunc(later, isTypingAlias) || slices.ContainsFunc(classesAmong(s.written), isProtocolRoot) {
			return tuple(), nil
		}
	}
	return tuple(base.origin), nil
}

func (s *statement) bringsGeneric(v value, generic *Class) bool {
	if other, ok := v.(*alias); ok {
		v = other.origin
	}
	class, ok := v.(*Class)
	return ok && class.IsSubclassOf(generic)
}

func (s *statement) formEntries(f *form) (*sequence, *Failure) {
	a := s.at.analysis()
	if f.name == "NamedTuple" && len(s.written) > 1 && a.version < 11 {
		return tuple(), &Failure{Kind: InvalidBase, Message: "Multiple inheritance with NamedTuple is not supported"}
	}
	if f.name == "NamedTuple" || f.name == "TypedDict" {
		return tuple(a.fromLibrary("typing", "_"+f.name)), nil
	}
	return tuple(), &Failure{Kind: InvalidBase, Message: "Cannot subclass typing." + f.name}
}

// onForm is the functional spelling of a NamedTuple or a TypedDict.
func (c *call) onForm(f *form) value {
	switch f.name {
	case "NamedTuple":
		return c.namedTuple(c.arg(0), c.at.lazily(func() value {
			fields := c.withArgs(c.args[min(1, len(c.args)):]...).dictArguments()
			return &sequence{"list", fields.keys, fields.doubt}
		}))
	case "TypedDict":
		return c.withArgs(c.arg(0), tuple(), new(mapping)).on(c.at.analysis().fromLibrary("typing", "_TypedDictMeta"))
	}
	return nil
}

// hasGenericForms reports whether this metaclass lets a TypedDict or a NamedTuple be generic.
func (b *blueprint) hasGenericForms() bool {
	return b.at.analysis().version >= 11 || !b.meta.inLibrary()
}

func (c *call) typedDictNew() value {
	b := c.blueprint()
	if b == nil {
		return nil
	}
	a := c.at.analysis()
	generic, bases := a.libraryClass("typing", "Generic"), []*Class{a.builtin("dict")}
	for _, base := range b.bases {
		if base.Metaclass != b.meta && (base != generic || !b.hasGenericForms()) && (b.meta.inLibrary() || base != bases[len(bases)-1]) {
			return b.failed(&Failure{Kind: InvalidBase, Message: "cannot inherit from both a TypedDict type and a non-TypedDict base class", Bases: []*Class{base}})
		}
		if b.doubts = addDoubts(b.doubts, base.doubts...); base.IsSubclassOf(generic) && len(bases) == 1 {
			bases = []*Class{generic, bases[0]}
		}
	}
	b.bases = bases
	return b.create(new(call))
}

func (c *call) namedTupleNew() value {
	b := c.blueprint()
	if b == nil {
		return nil
	}
	a := c.at.analysis()
	for i, base := range b.bases {
		if base.Metaclass == b.meta {
			b.bases[i] = a.builtin("tuple")
		} else if !base.is("typing.Generic") {
			return b.failed(&Failure{Kind: InvalidBase, Message: "can only inherit from a NamedTuple type and Generic", Bases: []*Class{base}})
		}
	}
	b.meta = a.builtin("type")
	written := c.args[3]
	b.namespace = c.at.lazily(func() value {
		body := c.at.mappingOf(force(written), c.node)
		return body.updated(c.at.tupleMembers(&sequence{items: valuesOf(annotatedNames(body.body))}))
	})
	class := b.create(new(call))
	class.shape, class.addedSlots = nil, tuple()
	return class
}

// namedTuple is collections.namedtuple.
func (c *call) namedTuple(name, fields value) value {
	a := c.at.analysis()
	b := blueprint{at: c.at, node: c.node, name: name, meta: a.builtin("type"), bases: []*Class{a.builtin("tuple")}}
	b.namespace = c.at.lazily(func() value {
		if text, ok := force(fields).(string); ok {
			return c.at.tupleMembers(&sequence{items: valuesOf(strings.Fields(strings.ReplaceAll(text, ",", " ")))})
		}
		return c.at.tupleMembers(c.at.iterate(force(fields), c.node))
	})
	class := b.allocate()
	class.addedSlots = tuple()
	class.linearize()
	return class
}

// tupleMembers is the dictionary that namedtuple gives its class.
func (at point) tupleMembers(fields *sequence) *mapping {
	a := at.analysis()
	b := dictBuilder{mapping: mapping{doubt: fields.doubt}}
	b.put("__slots__", tuple())
	b.put("_fields", &sequence{"tuple", fields.items, fields.doubt})
	b.put("_field_defaults", at.opaque("dict"))
	b.put("_make", &descriptor{a.builtin("classmethod"), new(builtin)})
	b.put("__new__", &descriptor{a.builtin("staticmethod"), &builtin{model: (*call).newInstance}})
	for _, name := range []string{"_replace", "_asdict", "__repr__", "__getnewargs__"} {
		b.put(name, new(builtin))
	}
	if a.version >= 10 {
		b.put("__match_args__", b.guess("_fields"))
	}
	if a.version >= 13 {
		b.put("__replace__", new(builtin))
	}
	for _, field := range fields.items {
		b.set(at, force(field), &descriptor{a.builtin("property"), new(builtin)}, nil)
	}
	return &b.mapping
}

// protocolNew is _ProtocolMeta.__new__, which has checked the bases since 3.12.
func (c *call) protocolNew() value {
	if b := c.blueprint(); b != nil && (c.at.analysis().version >= 12 || !b.meta.inLibrary()) {
		if failure := checkProtocol(b.bases); failure != nil {
			return b.failed(failure)
		}
	}
	return c.typeNew()
}

func checkProtocol(bases []*Class) *Failure {
	if !slices.ContainsFunc(bases, isProtocolRoot) {
		return nil
	}
	for _, base := range bases {
		if !isProtocol(base) && !base.Unknown && !(base.inLibrary() && mayJoinProtocol(base.BareName())) && !isTypingExtensions(base.Module) {
			return &Failure{Kind: InvalidBase, Message: "Protocols can only inherit from other protocols, got " + base.Repr(), Bases: []*Class{base}}
		}
	}
	return nil
}

// mayJoinProtocol lists the library's classes that some release allows among the bases of a protocol.
func mayJoinProtocol(name string) bool {
	switch name {
	case "object", "Generic", "Callable", "Awaitable", "Iterable", "Iterator", "AsyncIterable", "AsyncIterator", "Hashable", "Sized", "Container",
		"Collection", "Reversible", "Buffer", "AbstractContextManager", "AbstractAsyncContextManager", "PathLike", "Reader", "Writer":
		return true
	}
	return false
}

// checkTyping is the __init_subclass__ of Generic, or of Protocol.
func (b *blueprint) checkTyping(c, hook *Class) *Failure {
	version, s := b.at.analysis().version, b.statement
	if isProtocolRoot(hook) {
		if failure := b.checkTyping(c, b.at.analysis().libraryClass("typing", "Generic")); failure != nil || version >= 12 {
			return failure
		}
		return checkProtocol(c.Bases)
	}
	if s == nil || c.Metaclass.bare == "_TypedDictMeta" && !s.rewritten {
		return nil
	}
	if slices.Contains(s.written, value(hook)) && (s.rewritten || c.bare != "Protocol") {
		return &Failure{Kind: InvalidBase, Message: "Cannot inherit from plain Generic", Bases: []*Class{hook}}
	}
	lists := 0
	for _, base := range s.written {
		if base, ok := base.(*alias); ok && base.origin == value(hook) {
			lists++
		}
	}
	if lists > 1 {
		return &Failure{Kind: InvalidBase, Message: version.GenericTwice(), Bases: []*Class{hook}}
	}
	return nil
}
