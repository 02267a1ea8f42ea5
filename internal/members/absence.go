package members

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/spelling"
	"github.com/mro/mro/internal/syntax"
)

// Absence is what else may answer for a name that no class of the MRO defines.
type Absence struct {
	Assignments []Assignment // of that name on self
	Fallback    *Definition  // the __getattr__, or an overridden __getattribute__, that an instance would ask
	OnMetaclass *Definition  // that the class itself would give, though not an instance: the name, or a __getattr__
	Nearest     []string     // spellings
}

// Explain looks around for a name that Lookup didn't find.
func (x *Index) Explain(c *resolve.Class, name string) Absence {
	var a Absence
	var names []string
	for _, ancestor := range c.MRO() {
		stored := syntax.Mangle(ancestor.BareName(), name)
		for _, own := range x.OwnNames(ancestor) {
			d := x.Own(ancestor, own)
			if d == nil {
				continue
			}
			names = append(names, own)
			for _, assignment := range x.Assignments(d) {
				if assignment.Name != name && assignment.Name != stored {
					names = append(names, assignment.Name)
				} else if !slices.ContainsFunc(a.Assignments, func(other Assignment) bool { return other.In == d || other.Place == assignment.Place }) {
					a.Assignments = append(a.Assignments, assignment)
				}
			}
		}
	}
	slices.Sort(names)
	a.Nearest, a.Fallback = spelling.Nearest(name, slices.Compact(names)), x.fallback(c)
	if a.OnMetaclass = x.Lookup(c.Metaclass, name).Winner(); a.OnMetaclass == nil {
		a.OnMetaclass = x.fallback(c.Metaclass)
	}
	return a
}

func (x *Index) fallback(c *resolve.Class) *Definition {
	if d := x.Lookup(c, "__getattribute__").Winner(); d != nil && d.Func != nil {
		return d
	}
	return x.Lookup(c, "__getattr__").Winner()
}
