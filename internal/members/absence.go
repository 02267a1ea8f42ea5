package members

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/spelling"
	"github.com/mro/mro/internal/syntax"
)

// Absence is what else may answer for a name that no class of the MRO defines.
type Absence struct {
	Fallback    *Definition // the __getattr__, or an overridden __getattribute__, that an instance would ask
	OnMetaclass *Definition // that the class itself would give, though not an instance: the name, or a __getattr__
	Nearest     []string    // spellings
}

// Explain looks around for a name that Lookup didn't find.
func (x *Index) Explain(c *resolve.Class, name string) Absence {
	a := Absence{Fallback: x.Fallback(c)}
	if a.OnMetaclass = x.Lookup(c.Metaclass, name).Winner(); a.OnMetaclass == nil {
		a.OnMetaclass = x.Fallback(c.Metaclass)
	}
	a.Nearest = x.Nearest(c, name)
	return a
}

// LiveAssignments returns the assignments of an attribute that can run for a class: the first of each method.
// The initial ones, which run as an instance is made, come first.
func (x *Index) LiveAssignments(c *resolve.Class, name string) (live []Assignment, initial int) {
	var all []Assignment
	for _, ancestor := range c.MRO() {
		all = append(all, x.ownAssignments(ancestor, syntax.Mangle(ancestor.BareName(), name))...)
	}
	if len(all) == 0 {
		return nil, 0
	}
	take := func(wanted func(Assignment) bool) {
		for _, a := range all {
			if !slices.ContainsFunc(live, func(other Assignment) bool { return other.In == a.In }) && wanted(a) {
				live = append(live, a)
			}
		}
	}
	links, _ := x.Construction(c)
	for _, link := range links {
		take(func(a Assignment) bool { return a.In == link.Definition && a.Accessor == link.Accessor })
	}
	initial = len(live)
	take(func(a Assignment) bool { return x.MayRun(c, a.In, a.Accessor) })
	return live, initial
}

// Field returns the field of a dataclass, or of another record, that a name is for a class; or nil.
func (x *Index) Field(m *Member) *resolve.Field {
	for i, ancestor := range m.Class.MRO() {
		if record := recordAt(m.Class.MRO(), i); record != nil {
			if field := record.Field(m.Name); field != nil && field.Kind == resolve.InstanceField {
				return field
			}
		}
		if d := m.Winner(); d != nil && d.Owner == ancestor && d.Kind.Runs() {
			break
		}
	}
	return nil
}

// Nearest returns the attributes of a class and of its instances whose spellings are nearest to a name.
func (x *Index) Nearest(c *resolve.Class, name string) []string {
	var names []string
	for _, ancestor := range c.MRO() {
		names = append(names, x.OwnNames(ancestor)...)
		for mentioned := range x.Outline(ancestor).Mentions(body.MayRead) {
			names = append(names, mentioned)
		}
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(other string) bool {
		if other == name || len(spelling.Nearest(name, []string{other})) == 0 {
			return true
		}
		return x.Lookup(c, other).Winner() == nil && len(x.Assignments(c, other)) == 0
	})
	return spelling.Nearest(name, names)
}

// Fallback returns the __getattr__, or the overridden __getattribute__, that an instance would ask; or nil.
func (x *Index) Fallback(c *resolve.Class) *Definition {
	if d := x.hook(c, "__getattribute__"); d != nil && d.Func != nil {
		return d
	}
	return x.hook(c, "__getattr__")
}
