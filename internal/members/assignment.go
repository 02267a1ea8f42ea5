package members

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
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
func (x *Index) AssignmentsIn(d *Definition, accessor Accessor) []Assignment {
	return x.assignmentsIn(d, accessor, func(*body.Use) bool { return true })
}

func (x *Index) assignmentsIn(d *Definition, accessor Accessor, wanted func(*body.Use) bool) (found []Assignment) {
	fn := accessor.Of(d)
	if fn == nil {
		return x.fieldAssignments(d)
	}
	for _, call := range x.Calls(fn, func(use *body.Use) bool { return use.Action == body.Write && !use.Augmented && wanted(use) }) {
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

// Assignments returns the places where the methods of a class's MRO set an attribute, whether they run or not.
func (x *Index) Assignments(c *resolve.Class, name string) (found []Assignment) {
	x.noteSearch(forAssignment, name)
	for _, ancestor := range c.MRO() {
		found = append(found, x.ownAssignments(ancestor, name)...)
	}
	return found
}

func (x *Index) ownAssignments(c *resolve.Class, name string) []Assignment {
	if c.Node == nil {
		return nil
	}
	o := x.Outline(c)
	loose, mayBeGenerated := o.looseDefsFor(name), o.Binds("__init__") && o.Def("__init__") == nil
	if len(loose) == 0 && !mayBeGenerated && o.Mention(name)&body.MayWrite == 0 {
		return nil
	}
	found, done := x.assignments[ownKey{c, name}]
	if done {
		return found
	}
	if mayBeGenerated {
		if d := x.Own(c, "__init__"); d != nil && d.Func == nil {
			found = x.fieldAssignments(d)
		}
	}
	isNamed := func(use *body.Use) bool { return strings.HasSuffix(name, use.Name) } // as it is written, or mangled
	for _, def := range o.defsAssigning(name, loose) {
		if m, kept := x.MethodOf(c, def); kept && m.Kind != resolve.StaticMethod {
			found = append(found, x.assignmentsIn(m.Definition, m.Accessor, isNamed)...)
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
