package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/syntax"
)

// attribute evaluates owner.name.
func (at point) attribute(owner value, name string, node syntax.Node) value {
	return orElse(at.findAttribute(owner, name, node), func() value {
		if m, ok := owner.(*Module); ok {
			return at.notFound(absence{exception: "AttributeError", module: m, name: name, node: node}, "the module "+m.Name+" has no attribute "+name)
		}
		what := "an object"
		if c, ok := owner.(*Class); ok {
			what = "the class " + c.BareName()
		}
		return at.raises("AttributeError", node, what+" has no attribute "+name)
	})
}

// findAttribute is attribute, but gives unbound for one that doesn't exist.
func (at point) findAttribute(owner value, name string, node syntax.Node) value {
	return replace(owner, func(owner value) value {
		if v := at.attributeOf(owner, name, node); v != nil {
			return v
		}
		return at.unknown(node)
	})
}

func (at point) attributeOf(owner value, name string, node syntax.Node) value {
	if name == "__class__" && at.typeOf(owner) != nil {
		return perhaps(at.typeOf(owner), at.unsureType(owner))
	}
	switch o := owner.(type) {
	case *raised:
		return o
	case *unknown:
		if o.name == "" {
			return o
		}
		return &unknown{o.doubt, o.name + "." + name}
	case *Module:
		return o.attribute(name, at, node)
	case *Class:
		return at.classAttribute(o, name, node)
	case *instance:
		return at.instanceAttribute(o, name, node)
	case *superProxy:
		return at.superAttribute(o, name, node)
	case *function:
		return orElse(at.patched(o, o.patches, name), func() value {
			switch {
			case name == "__name__" && o.def != nil:
				return perhaps(force(cmp.Or(o.name, value(str(o.def.Name.Name)))), o.renamed(name))
			case name == "__qualname__" && o.def != nil:
				return perhaps(force(cmp.Or(o.qualName, value(str(o.at.frame.qualName(o.def.Name.Name))))), o.renamed(name))
			}
			return at.unknown(node)
		})
	case *path:
		return o.attribute(name)
	case *alias:
		if name == "__origin__" {
			return o.origin
		}
	case *descriptor:
		if name == "__func__" || name == "fget" {
			return o.wrapped
		} else if name == "setter" || name == "deleter" {
			return &builtin{model: func(*call) value { return o }}
		}
	case *sequence, *mapping, str, none, boolean, integer:
		return at.constantAttribute(owner, name)
	}
	return nil
}

func (at point) constantAttribute(owner value, name string) value {
	if s, ok := owner.(*sequence); ok && s == at.analysis().versionInfo() {
		if i := slices.Index([]string{"major", "minor", "micro", "releaselevel", "serial"}, name); i >= 0 {
			return s.items[i]
		}
	}
	if class := at.typeOf(owner); class != nil && is[unbound](class.protocol(name)) {
		return unbound{}
	}
	return method(owner, name)
}

func (at point) classAttribute(c *Class, name string, node syntax.Node) value {
	if c.Unknown {
		return &unknown{c.guessed(), c.name + "." + name}
	}
	if v := at.typeAttribute(c, name); v != nil {
		return v
	}
	if c.inherits("enum.Enum") && name[0] != '_' && !is[*descriptor](c.protocol(name)) {
		return nil // it may be a member, which isn't what the body assigned
	}
	if d, ok := c.Metaclass.protocol(name).(*descriptor); ok && d.class.is("builtins.property") {
		return at.callWith(node, c).on(d.wrapped)
	}
	v := orElse(at.describe(at.search(c.order, name), nil, c, node), func() value {
		return at.describe(at.search(c.Metaclass.order, name), c, c.Metaclass, node)
	})
	return orElse(v, func() value { return at.lacking(c, c.order, name, node) })
}

// typeAttribute returns an attribute that type itself keeps for a class; nil for any other.
func (at point) typeAttribute(c *Class, name string) value {
	switch name {
	case "__name__":
		return at.nameOf(c)
	case "__bases__":
		return &sequence{"tuple", valuesOf(c.bases), c.guessed()}
	case "__mro__":
		return &sequence{"tuple", valuesOf(c.order), c.guessed()}
	case "__base__":
		if best := c.layout().best; best != nil {
			return perhaps(best, c.guessed())
		}
		return none{}
	case "__dict__":
		return c.dict(at)
	case "__module__":
		return c.runtimeModule(at)
	case "__qualname__":
		return c.runtimeQualName(at)
	}
	return nil
}

// lacking is the value of an attribute that no class of the MRO is seen to have.
func (at point) lacking(owner value, order []*Class, name string, node syntax.Node) value {
	// A hook that checks a new class or its bases for an attribute is worth reading the other hooks for.
	class, _ := owner.(*Class)
	inHook := class != nil && (at.frame.building != nil || at.analysis().young(class) && !class.Module.installed)
	for _, c := range order {
		if c.mayHaveMore() && (!inHook || c.mayBeGiven(name)) {
			doubt := at.doubt(Computed, node, "code may give "+c.BareName()+" the attribute "+name+" at run time")
			return join(doubt, unbound{}, &unknown{doubt: doubt})
		}
	}
	if hook, ok := at.typeOf(owner).protocol("__getattr__").(*function); ok && !at.within(hook) {
		return missingAsUnbound(cmp.Or(at.callWith(node, owner, str(name)).run(hook, (*frame).outcome), at.unknown(node)))
	} else if at.typeOf(owner).overrides("__getattr__") || compilerAdds(name) {
		return at.unknown(node)
	}
	return unbound{}
}

func missingAsUnbound(v value) value {
	return replace(v, func(v value) value {
		if r, ok := v.(*raised); ok && r.exception.inherits("builtins.AttributeError") {
			return unbound{}
		}
		return v
	})
}

// search returns the first entry for a name in the dictionaries of some classes, which may be unbound.
func (at point) search(order []*Class, name string) value {
	for i, c := range order {
		if v := c.own(name, at); !is[unbound](v) {
			return orElse(v, func() value { return at.search(order[i+1:], name) })
		}
	}
	return unbound{}
}

// describe applies the descriptor protocol to an entry of a class, got through self or, if that is nil, the class.
func (at point) describe(entry, self value, class *Class, node syntax.Node) value {
	return replace(entry, func(entry value) value {
		switch e := entry.(type) {
		case *function, *builtin:
			if self != nil {
				return &partial{callee: e, args: []value{self}}
			}
		case *descriptor:
			switch {
			case e.class.is("builtins.classmethod"):
				return &partial{callee: e.wrapped, args: []value{class}}
			case e.class.is("builtins.staticmethod"):
				return e.wrapped
			case self != nil:
				return at.callWith(node, self).on(e.wrapped)
			}
		case *instance:
			if e.class.overrides("__get__") {
				return at.callWith(node, cmp.Or(self, value(none{})), class).on(at.special(e, "__get__", node))
			}
		}
		return entry
	})
}

// special returns a method that Python looks up on an object's type, bound to the object.
func (at point) special(self value, name string, node syntax.Node) value {
	class := at.typeOf(self)
	return orElse(at.describe(class.protocol(name), self, class, node), func() value { return at.unknown(node) })
}

func (at point) superAttribute(s *superProxy, name string, node syntax.Node) value {
	class, self := at.typeOf(s.self), s.self
	if c, ok := s.self.(*Class); ok && c.IsSubclassOf(s.after) {
		class, self = c, nil
	}
	if class == nil || !class.IsSubclassOf(s.after) {
		return nil
	}
	return at.describe(at.search(class.order[slices.Index(class.order, s.after)+1:], name), self, class, node)
}

// typeOf returns type(v); nil if that isn't known.
func (at point) typeOf(v value) *Class {
	a := at.analysis()
	switch v := v.(type) {
	case *Class:
		return v.Metaclass
	case *instance:
		return v.class
	case *descriptor:
		return v.class
	case str:
		return a.builtin("str")
	case integer:
		return a.builtin("int")
	case boolean:
		return a.builtin("bool")
	case none:
		return a.recordedClass(a.typeOfNone())
	case *sequence:
		if v.kind != "" {
			return a.builtin(v.kind)
		}
	case *mapping:
		if v.view == nil {
			return cmp.Or(v.class, a.builtin("dict"))
		}
	case *function:
		return a.libraryClass("types", "FunctionType")
	case *Module:
		return a.libraryClass("types", "ModuleType")
	case *alias:
		if v.kind == builtinAlias {
			return a.libraryClass("types", "GenericAlias")
		}
	}
	return nil
}

// unsureType says why typeOf is only a guess: an unknown ancestor may bring a metaclass of its own.
func (at point) unsureType(v value) *Doubt {
	if c, ok := v.(*Class); ok {
		return c.guessed()
	}
	return nil
}
