package members

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Assignment is a place where a method sets an attribute on self.
type Assignment struct {
	Name  string // as it is stored; empty if it is computed
	Place resolve.Place
	In    *Definition

	Accessor Accessor          // of In
	Code     *resolve.Function // nil, as is Use, for a field that a generated initializer sets
	Use      *body.Use
}

// AssignmentsIn returns what one of a definition's functions assigns on self, in order. An augmented assignment
// needs the attribute to be there already, and is left out.
func (x *Index) AssignmentsIn(d *Definition, accessor Accessor) (found []Assignment) {
	fn := accessor.Of(d)
	if fn == nil {
		return x.fieldAssignments(d)
	}
	for _, call := range x.Calls(fn, func(use *body.Use) bool { return use.Action == body.Write && !use.Augmented }) {
		if !call.HandsOver() {
			found = append(found, Assignment{call.Name, call.Place, d, accessor, fn, call.Use})
		}
	}
	return found
}

// fieldAssignments returns what a generated initializer sets.
func (x *Index) fieldAssignments(d *Definition) (found []Assignment) {
	if d.Name != "__init__" || d.AddedBy == "" || d.Owner.Record() == nil {
		return nil
	}
	for _, field := range d.Owner.Record().Fields {
		if field.Kind == resolve.InstanceField && (field.Init || field.Optional) {
			found = append(found, Assignment{Name: field.Name, Place: field.Place, In: d})
		}
	}
	return found
}

// MayAssign reports whether some method of a class's MRO may have a plain assignment of self.name.
func (x *Index) MayAssign(c *resolve.Class, name string) bool {
	x.noteSearch(forPlainAssignment, name)
	return x.mayAssign.get(c, name, func() bool {
		return slices.ContainsFunc(c.MRO(), func(ancestor *resolve.Class) bool {
			return x.Outline(ancestor).Mention(name)&body.MayWrite != 0
		})
	})
}

// Assignments returns the places where the methods of a class's MRO set an attribute, whether they run or not.
func (x *Index) Assignments(c *resolve.Class, name string) (found []Assignment) {
	x.noteSearch(forAssignment, name)
	for _, ancestor := range c.MRO() {
		found = append(found, x.ownAssignments(ancestor, name)...)
	}
	return found
}

func (x *Index) ownAssignments(c *resolve.Class, name string) []Assignment {
	found, done := x.assignments[ownKey{c, name}]
	if done || c.Node == nil {
		return found
	}
	o := x.Outline(c)
	if o.Binds("__init__") && o.Def("__init__") == nil {
		if d := x.Own(c, "__init__"); d != nil && d.Func == nil {
			found = x.fieldAssignments(d)
		}
	}
	for m := range x.MethodsAmong(c, o.DefsNaming(name), func(def *syntax.FuncDef) bool { return o.Assigns(def, name) }) {
		if m.Kind != resolve.StaticMethod {
			found = append(found, x.AssignmentsIn(m.Definition, m.Accessor)...)
		}
	}
	found = slices.DeleteFunc(found, func(a Assignment) bool { return a.Name != name })
	x.assignments[ownKey{c, name}] = found
	return found
}

// MayRun reports whether anything can run one of a definition's functions on an instance of a class.
func (x *Index) MayRun(c *resolve.Class, d *Definition, accessor Accessor) bool {
	if x.Lookup(c, d.Name).Winner() == d {
		return true
	}
	if chain := x.chain(c, d.Name, accessor); chain.LinkOf(d) != nil || len(chain.Doubts) > 0 {
		return true
	}
	return x.IsRelayedTo(c, d)
}

// IsRelayedTo reports whether a member of another name runs a definition, through super() or by naming its class.
func (x *Index) IsRelayedTo(c *resolve.Class, d *Definition) bool {
	for _, ancestor := range c.MRO() {
		for _, relay := range x.relays(ancestor, d.Name) {
			trace := x.TraceOf(x.Lookup(c, relay.Name), relay.Accessor)
			if slices.ContainsFunc(trace.Links, func(link *Link) bool { return link.Definition == d }) {
				return true
			}
		}
	}
	return false
}

// Construction returns the links that run as an instance of a class is made, in order, and the doubts about them.
func (x *Index) Construction(c *resolve.Class) (links []*Link, doubts []*resolve.Doubt) {
	for _, name := range []string{"__new__", "__init__"} {
		trace := x.Trace(c, name)
		links, doubts = append(links, trace.Links...), resolve.AddDoubts(doubts, trace.Doubts...)
	}
	return links, doubts
}
