package answer

import (
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// Chain is what runs when a member is read or called; for a property, also when it is set or deleted.
type Chain struct {
	Accessor members.Accessor
	Links    []Link   // in the order in which they first start
	Skipped  []Remark // the definitions that don't run
}

// Remark is a definition, with what it does or what becomes of it.
type Remark struct {
	Definition
	Fate members.Phrase
}

// Link is a definition that runs. Its Place is that of its code, which for a setter or an alias is elsewhere.
type Link struct {
	Remark
	Index    int // in the Links
	Accessor members.Accessor
	Own      bool // its code is the project's
	Cached   bool // it is a property that runs once
	Runs     members.Runs
	Calls    []Call
	Source   []resolve.Place

	Unseen    []*resolve.Doubt // why it may do other things than its Calls
	Decorator members.Quote    // in a trace, the one that can't be followed; or nothing
}

// Call is one of a link's calls.
type Call struct {
	Form   members.Form
	Name   string // of the attribute; empty if it is computed
	Callee string // self.save, super().save
	Place  resolve.Place
	To     *int   // an index of the Links; nil if it finds nothing, or that isn't known
	Fault  string // why super() itself fails; or nothing
	Doubts []*resolve.Doubt

	Conditional, InLoop, Cycle bool

	Conditions []members.Condition
	Guarded    bool          // the caller is prepared for it to find nothing
	Computed   bool          // its target is one of several that may be picked at run time
	Callback   bool          // the method is only handed on
	Through    members.Quote // the helper or the decorator that makes it, if the link's own code doesn't
}

// Chain spells a chain with some names for classes.
func (g *Gatherer) Chain(names explain.Names, chain *members.Chain) Chain {
	c := g.links(names, chain)
	for i, link := range chain.Links {
		c.Links[i].Fate = link.Fate()
	}
	c.Skipped = g.skipped(names, chain)
	return c
}

// links is Chain without the Skipped, and without the links' Fates, which a trace doesn't have.
func (g *Gatherer) links(names explain.Names, chain *members.Chain) Chain {
	c := Chain{Accessor: chain.Accessor, Links: slices.Grow([]Link(nil), len(chain.Links))}
	for _, link := range chain.Links {
		l := Link{
			Index: link.Index, Accessor: link.Accessor, Own: g.isOwn(link.Start()), Cached: link.Cached,
			Runs: link.Runs, Source: link.Source(), Unseen: link.Unseen, Decorator: link.Decorator,
		}
		l.Definition = g.Definition(names, link.Definition)
		l.Place, l.Calls = link.Start(), slices.Grow(l.Calls, len(link.Steps))
		for _, step := range link.Steps {
			l.Calls = append(l.Calls, callOf(step))
		}
		c.Links = append(c.Links, l)
	}
	return c
}

func (g *Gatherer) skipped(names explain.Names, chain *members.Chain) (skipped []Remark) {
	for _, d := range chain.Skipped {
		skipped = append(skipped, Remark{g.Definition(names, d), chain.FateOfSkipped(d)})
	}
	return skipped
}

func callOf(step members.Step) Call {
	call := Call{
		Form: step.Form, Name: step.Name, Callee: step.Spelled(), Place: step.Site(), Fault: step.Fault, Doubts: step.Doubts,
		Conditional: step.Conditional, InLoop: step.InLoop, Cycle: step.Cycle,
		Conditions: step.Conditions(), Guarded: step.Guarded, Computed: step.Picked,
	}
	if target := step.Target; target != nil {
		call.To, call.Callback = new(target.Index), step.IsCallback() && target.Kind != resolve.Property && step.Form != members.Implicit
	}
	if step.Detour != nil {
		call.Through = step.Detour.Quote
	}
	return call
}
