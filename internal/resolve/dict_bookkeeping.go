package resolve

import (
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// listBookkeeping adds what Python and its standard library keep in a class for themselves.
func (d *Dictionary) listBookkeeping() {
	d.listBasics()
	d.listTyping()
	d.listAnnotations()
	d.listMarks()
}

// listBasics adds what the compiler, type.__new__ and ABCMeta keep in a class.
func (d *Dictionary) listBasics() {
	c, version := d.class, d.class.Module.analysis.version
	if s := d.slots.Get("__module__"); s == nil || len(s.sites) == 0 {
		d.add("__module__", Attribute, ByPython)
	}
	d.supply(Attribute, ByPython, "__doc__")
	d.unbind("__qualname__")
	if layout := c.layout(); layout.best != nil {
		inherited := layout.best.layout()
		if layout.DictOffset != 0 && inherited.DictOffset == 0 {
			d.supply(Property, ByPython, "__dict__")
		}
		if layout.WeakrefOffset != 0 && inherited.WeakrefOffset == 0 {
			d.supply(Property, ByPython, "__weakref__")
		}
	}
	if c.Metaclass.inherits("abc.ABCMeta") {
		d.supply(Attribute, ByPython, "__abstractmethods__", "_abc_impl")
		if version >= 10 {
			d.unbind("__abc_tpflags__")
		}
	}
	if c.statement == nil || c.Node == nil {
		return
	}
	if c.statement.rewritten {
		d.supply(Attribute, ByPython, "__orig_bases__")
	}
	if len(c.Node.TypeParams) > 0 {
		d.supply(Attribute, ByPython, "__type_params__")
	}
	if version >= 13 {
		d.supply(Attribute, ByPython, "__firstlineno__", "__static_attributes__")
	}
}

// unbind takes out of the class what its body binds to a name.
func (d *Dictionary) unbind(name string) {
	if s := d.slots.Get(name); s != nil {
		s.sites = nil
	}
}

// listTyping adds what Generic and Protocol keep in their subclasses.
func (d *Dictionary) listTyping() {
	c, version := d.class, d.class.Module.analysis.version
	if c.isSeenBy(func(ancestor *Class) bool { return ancestor.is("typing.Generic") }) {
		d.supply(Attribute, ByPython, "__parameters__")
	}
	if !c.isSeenBy(isProtocolRoot) {
		return
	}
	d.supply(Attribute, ByPython, "_is_protocol")
	if version >= 12 {
		d.supply(ClassMethod, ByPython, "__subclasshook__")
	} else {
		d.supply(Method, ByPython, "__subclasshook__")
	}
	if s := d.slots.Get("__protocol_attrs__"); s != nil && !isProtocol(c) {
		s.assigned = Place{} // the backport's metaclass assigns it, under a condition that evaluation gets wrong
	} else if version >= 12 && isProtocol(c) {
		d.supply(Attribute, ByPython, "__protocol_attrs__")
	}
}

// isSeenBy reports whether the class has a wanted ancestor, and no __init_subclass__ on the way there keeps the call.
func (c *Class) isSeenBy(wanted func(*Class) bool) bool {
	end := slices.IndexFunc(c.order[1:], wanted)
	return end >= 0 && !slices.ContainsFunc(c.order[1:1+end], func(ancestor *Class) bool {
		hook := functionOf(ancestor.ownProtocol("__init_subclass__"))
		return hook != nil && !usesAttribute(hook.Def, "__init_subclass__")
	})
}

// listAnnotations adds the entry that holds the annotations of the body.
func (d *Dictionary) listAnnotations() {
	c := d.class
	switch {
	case !c.isAnnotated():
		d.inheritsAnnotations = slices.ContainsFunc(c.order[1:], (*Class).isAnnotated)
	case c.Module.analysis.version < 14 || c.Module.postponesAnnotations():
		d.supply(Attribute, ByPython, "__annotations__")
	default:
		d.supply(Method, ByPython, "__annotate_func__")
	}
}

func (c *Class) isAnnotated() bool {
	return c.Node != nil && scope.Has(c.Node.Body, func(s syntax.Stmt) bool { return isNode[*syntax.AnnAssign](s) })
}

// isAddedOnReading reports whether a class gets an entry of this name when code first asks for its annotations.
func (a *Analysis) isAddedOnReading(name string) bool {
	switch name {
	case "__annotations__":
		return a.version >= 10
	case "__annotate_func__", "__annotations_cache__":
		return a.version >= 14
	}
	return false
}

// listMarks adds what the decorators of the standard library that return their class put into it.
func (d *Dictionary) listMarks() {
	c, version := d.class, d.class.Module.analysis.version
	if c.Node == nil || c.statement == nil {
		return
	}
	for _, decorator := range c.Node.Decorators {
		switch name := standardName(c.statement.at.eval(leftmost(syntax.Force(decorator)))); name {
		case "typing.runtime_checkable":
			d.supply(Attribute, ByPython, "_is_runtime_protocol")
			if version >= 12 {
				d.supply(Attribute, ByPython, "__non_callable_proto_members__")
			}
		case "typing.final":
			if version >= 11 {
				d.supply(Attribute, ByPython, "__final__")
			}
		case "typing.dataclass_transform":
			d.supply(Attribute, ByPython, "__dataclass_transform__")
		case "unittest.case.skip":
			d.supply(Attribute, "@skip", "__unittest_skip__", "__unittest_skip_why__")
		case "warnings.deprecated", "_py_warnings.deprecated", "typing.deprecated":
			d.supply(Attribute, "@deprecated", "__deprecated__")
			if !isNode[*syntax.Constant](keywordIn(syntax.Force(decorator), "category")) { // with None it doesn't warn
				d.supplyWrapper(StaticMethod, "@deprecated", "__new__")
				d.supplyWrapper(ClassMethod, "@deprecated", "__init_subclass__")
			}
		}
	}
}

// supplyWrapper adds a method that calls the inherited one, unless the class defines its own.
func (d *Dictionary) supplyWrapper(kind EntryKind, by, name string) {
	if !d.defines(name) {
		d.add(name, kind, by).Opaque = true
	}
}
