package answer

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// Trace is everything that one use of a member runs on the object itself. The links of its Chains have no Runs or Fate.
type Trace struct {
	Lookup
	TraceOptions
	Trees     []*Node      // one for each of the Chains; nil where no path leads to To
	Mixed     bool         // both the project and a library have a part in it
	Unreached []Definition // the project's overrides that it never runs
}

// TraceOptions says which part of a trace its Trees show.
type TraceOptions struct {
	Depth int    // how many levels of calls to open; 0 for as many as can be read at a glance
	To    string // keep only the paths to this method, given as NAME or CLASS.NAME
}

// Trace follows a member through every call on its object.
func (g *Gatherer) Trace(member *members.Member, options TraceOptions) Trace {
	names, traces := explain.NamesOf(member.Class), g.index.FullTraces(member)
	t := Trace{Lookup: g.lookupWithoutChains(names, member), TraceOptions: options}
	t.Doubts = members.DoubtsOf(traces)
	own, library := false, false
	for _, trace := range traces {
		chain := g.links(names, trace)
		chain.Skipped = g.skipped(names, trace)
		t.Chains, t.Trees = append(t.Chains, chain), append(t.Trees, fold(trace, chain, options))
		for _, link := range chain.Links {
			own, library = own || link.Own, library || !link.Own && link.Place.File != nil
		}
	}
	t.Mixed = own && library
	if member.Winner() == nil || !member.Winner().Kind.Runs() {
		return t
	}
	for _, d := range g.index.Unreached(traces, func(class *resolve.Class) bool { return g.isOwn(class.Place) }) {
		// A library calls its hooks by name, so a public method that overrides nothing may be meant as one.
		isPublic := !strings.HasPrefix(d.Name, "_") && g.index.Lookup(member.Class, d.Name).Winner() == d
		if g.index.IsOverride(member.Class, d) || library && isPublic {
			t.Unreached = append(t.Unreached, g.Definition(names, d))
		}
	}
	return t
}

// FirstLevel returns the tree of a definition's own calls, as they go for a class; nil if it makes none.
func (g *Gatherer) FirstLevel(names explain.Names, class *resolve.Class, d *members.Definition, accessor members.Accessor) *Node {
	trace := g.index.FirstLevel(class, d, accessor)
	if len(trace.Links[0].Steps) == 0 {
		return nil
	}
	return fold(trace, g.links(names, trace), TraceOptions{Depth: 1})
}

// isOwn reports whether a place is in the project, and not in an installed package or the standard library.
func (g *Gatherer) isOwn(place resolve.Place) bool {
	return place.File != nil && !g.project.Installed(place.File.Path)
}

// Shown returns the nodes of the Trees that aren't folded away, in order.
func (t Trace) Shown() (nodes []*Node) {
	for _, tree := range t.Trees {
		if tree != nil {
			nodes = slices.AppendSeq(nodes, tree.Shown)
		}
	}
	return nodes
}
