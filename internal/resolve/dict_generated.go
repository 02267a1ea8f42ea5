package resolve

import (
	"slices"

	"github.com/mro/mro/internal/syntax"
)

// add makes an entry that no statement binds, in place of any that one does.
func (d *Dictionary) add(name string, kind EntryKind, by string) *Entry {
	e := d.newEntry(name, kind, d.class.Place)
	e.AddedBy, d.slot(name).added = by, e
	return e
}

// supply is add for the names that the class doesn't define itself.
func (d *Dictionary) supply(kind EntryKind, by string, names ...string) {
	for _, name := range names {
		if !d.defines(name) {
			d.add(name, kind, by)
		}
	}
}

func (d *Dictionary) defines(name string) bool {
	s := d.slots.Get(name)
	return s != nil && (s.added != nil || d.initial(name, s) != nil)
}

// listGenerated adds the methods and slots that type.__new__ and the standard library put into the class.
func (d *Dictionary) listGenerated() {
	c := d.class
	ownHash := d.defines("__hash__")
	if !ownHash && d.defines("__eq__") {
		eq := d.initial("__eq__", d.slots.Get("__eq__"))
		e := d.add("__hash__", Attribute, "__eq__")
		e.None, e.Place, e.Doubts = true, eq.Place, eq.Doubts
	}
	if c.dataclass != nil {
		d.listDataclass(ownHash)
	}
	if c.ordered {
		for _, name := range []string{"__lt__", "__le__", "__gt__", "__ge__"} {
			if !c.overrides(name) {
				d.supply(Method, "@total_ordering", name)
			}
		}
	}
	if names, _, doubt := c.slotNames(); doubt == nil {
		for _, name := range names {
			if name != "__dict__" && name != "__weakref__" {
				d.add(syntax.Mangle(c.BareName(), name), Slot, "__slots__").Place = d.slotsPlace()
			}
		}
	} else {
		d.mayWriteAttributes("a computed __slots__", d.slotsPlace())
	}
	d.listProtocolInit()
}

// IsDataclass reports whether dataclasses.dataclass has been applied to the class itself.
func (c *Class) IsDataclass() bool { return c.dataclass != nil }

// IsRemade reports whether @dataclass(slots=True) puts a new class in place of the one that a statement made.
func (c *Class) IsRemade() bool {
	if c.Node == nil || len(c.Node.Decorators) == 0 || !c.IsDataclass() {
		return false
	}
	record := c.Record()
	return record != nil && record.Kind == DataclassRecord && record.Slots
}

// listProtocolInit adds the __init__ that keeps a protocol from being instantiated.
func (d *Dictionary) listProtocolInit() {
	c := d.class
	isProtocol := func(c *Class) bool { return slices.ContainsFunc(c.bases, isProtocolRoot) }
	root := slices.IndexFunc(c.bases, isProtocolRoot)
	if root < 0 {
		return
	}
	always := c.Module.analysis.version < 11 && c.bases[root].inLibrary()
	if !always && (c.overrides("__init__") || slices.ContainsFunc(c.order[1:], isProtocol)) {
		return
	}
	init := d.add("__init__", Method, "Protocol")
	if m := c.bases[root].Module; m.inLibrary {
		init.Forwards = true
	} else { // the backport's passes nothing on, and so hides the __init__ of every later base
		init.Func = functionOf(m.global("_no_init", c.at()))
	}
}

func (d *Dictionary) slotsPlace() Place {
	if s := d.slots.Get("__slots__"); s != nil && len(s.sites) > 0 {
		return d.class.body.end().place(s.sites[len(s.sites)-1].Node)
	}
	return d.class.Place
}

func (d *Dictionary) listDataclass(ownHash bool) {
	const by = "@dataclass"
	c, version := d.class, d.class.Module.analysis.version
	option := func(name string, otherwise bool) bool {
		v := c.dataclass.call.option(name, otherwise)
		if v.doubt != nil {
			d.mayWriteAnything("an option of @dataclass", c.Place)
		}
		return v.holds
	}
	eq, frozen := option("eq", true), option("frozen", false)
	if option("init", true) {
		d.supply(Method, by, "__init__")
	}
	if option("repr", true) {
		d.supply(Method, by, "__repr__")
	}
	if eq {
		d.supply(Method, by, "__eq__")
	}
	if option("order", false) {
		d.supply(Method, by, "__lt__", "__le__", "__gt__", "__ge__")
	}
	if frozen {
		d.supply(Method, by, "__setattr__", "__delattr__")
	}
	if hashable := option("unsafe_hash", false) || eq && frozen; hashable && !ownHash {
		d.add("__hash__", Method, by)
	} else if eq && !ownHash {
		d.add("__hash__", Attribute, by).None = true
	}
	if version >= 13 {
		d.supply(Method, by, "__replace__")
	}
	if version >= 10 && option("match_args", true) {
		d.supply(Attribute, by, "__match_args__")
	}
	if c.addedSlots != nil {
		d.supply(Attribute, by, "__slots__")
		if frozen {
			d.supply(Method, by, "__getstate__", "__setstate__")
		}
	}
	d.supply(Attribute, by, "__dataclass_fields__", "__dataclass_params__")
	for _, name := range c.dataclass.removed {
		d.unbind(name)
	}
	for _, f := range c.dataclass.Fields {
		if c.dataclass.Slots && f.Kind == InstanceField { // even one whose slot is an ancestor's
			d.unbind(f.Name)
		}
	}
}
