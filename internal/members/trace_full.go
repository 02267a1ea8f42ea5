package members

import (
	"math"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Detour is a function outside the class that gets a method's object: a helper that the method calls, or a wrapper
// that a decorator has put around it.
type Detour struct {
	Quote             // that names it in the method: "validate", "@checked"
	Guard *body.Guard // around that place
}

// FullTrace is TraceOf for showing. It also follows what is only body.Possible, and the object into Detours, so a step's Use may belong to another
// function than its link's. And it doubts each link whose decorator or source is beyond us.
func (x *Index) FullTrace(m *Member, accessor Accessor) *Chain {
	return x.walk(m, accessor, func(link *Link) []move { return x.fullMoves(m, link) }).withUnseen()
}

// FirstLevel returns a FullTrace that starts at a definition, and in which only that has its Steps.
func (x *Index) FirstLevel(c *resolve.Class, d *Definition, accessor Accessor) *Chain {
	m := From(c, d)
	return x.walk(m, accessor, func(link *Link) []move {
		if link.Index > 0 {
			return nil
		}
		return x.fullMoves(m, link)
	}).withUnseen()
}

func (w *walk) withUnseen() *Chain {
	for _, link := range w.Links {
		if doubt := decoratorDoubt(link); doubt != nil {
			link.Decorator, link.Unseen = quoteDecorator(doubt.Place), resolve.AddDoubts(link.Unseen, doubt)
		}
		link.Unseen = resolve.AddDoubts(link.Unseen, withoutSource(link))
		w.doubt(link.Unseen...)
	}
	return w.Chain
}

func (x *Index) fullMoves(m *Member, link *Link) []move {
	if link.Code == nil || link.Kind == resolve.StaticMethod {
		return x.tracedMoves(m, link)
	}
	return slices.Concat(x.wrapperMoves(link), x.movesWithHelpers(link, link.code, maxHelpers), x.secondSelfMoves(link))
}

// Caller is a function, with those of its steps that lead to some other.
type Caller struct {
	Method
	Steps []Step
}

// Callers returns the functions of some classes of an MRO that can run for its class, and that then call one function
// of a definition.
func (x *Index) Callers(c *resolve.Class, among []*resolve.Class, d *Definition, accessor Accessor) (callers []Caller) {
	leadsElsewhere := func(step Step) bool {
		return step.Target == nil || step.Target.Definition != x.original(d) || step.Target.Accessor != accessor
	}
	for _, ancestor := range among {
		for m := range x.Methods(ancestor, func(*syntax.FuncDef) bool { return true }) {
			steps := slices.DeleteFunc(x.FirstLevel(c, m.Definition, m.Accessor).Links[0].Steps, leadsElsewhere)
			if len(steps) > 0 && x.MayRun(c, m.Definition, m.Accessor) {
				callers = append(callers, Caller{m, steps})
			}
		}
	}
	return callers
}

// FullTraces returns the member's FullTrace, and those of a property's setter and deleter.
func (x *Index) FullTraces(m *Member) (traces []*Chain) {
	for _, accessor := range m.accessors() {
		traces = append(traces, x.FullTrace(m, accessor))
	}
	return traces
}

// maxHelpers bounds how many helpers may stand between a method and a call on its object.
const maxHelpers = 2

// movesWithHelpers returns the moves of some code, each helper's in the place of its call.
func (x *Index) movesWithHelpers(link *Link, c *code, depth int) (moves []move) {
	possible := c.Possible
	possibleBefore := func(i int) {
		for ; len(possible) > 0 && possible[0].After <= i; possible = possible[1:] {
			moves = append(moves, x.possibleMoves(link, c, possible[0])...)
		}
	}
	for i, use := range c.Uses {
		possibleBefore(i)
		moves = append(moves, x.movesOf(link, c.callsOf(i))...)
		if depth == 0 || use.Action != body.Escape && use.On != body.Named {
			continue
		}
		if helper := c.helperOf(use); helper != nil && !helper.RebindsSelf {
			detour := &Detour{QuoteOf(c.place(use.Span)), use.Guard}
			moves = append(moves, detour.of(x.movesWithHelpers(link, helper, depth-1), use.Conditional)...)
		}
	}
	possibleBefore(math.MaxInt)
	return moves
}

// wrapperMoves returns the calls that the wrappers around a link's function make on its object.
func (x *Index) wrapperMoves(link *Link) (moves []move) {
	for _, wrapper := range link.code.wrappers() {
		calls := x.Calls(wrapper.Function, func(use *body.Use) bool { return use.Action != body.Escape && use.On != body.Named })
		detour := &Detour{Quote: quoteDecorator(wrapper.Decorator)}
		moves = append(moves, detour.of(x.movesOf(link, calls), false)...)
	}
	return moves
}

// of marks the moves of a detour. Such code serves many classes, so a call that finds nothing in this one is dropped.
func (d *Detour) of(moves []move, conditional bool) []move {
	moves = found(moves)
	for i, m := range moves {
		call := *m.Call
		call.Detour, call.Conditional = d, call.Conditional || conditional
		moves[i].Call = &call
	}
	return moves
}

// withoutSource returns a doubt if a link may run Python code that can't be read.
func withoutSource(link *Link) *resolve.Doubt {
	switch {
	case link.Code != nil:
	case link.Opaque && (link.Kind.Runs() || link.Index == 0):
		return opaqueDoubt(link)
	case isLambda(link.Definition):
		return &resolve.Doubt{What: label(link.Definition) + " is a lambda, whose calls aren't followed", Place: link.Place, Remedy: "write it with def"}
	case link.Recorded != nil && link.Kind.Runs() && !link.Owner.Recorded.Native && link.Owner.Recorded.Statement:
		return &resolve.Doubt{What: "the source of " + link.Owner.Name() + " isn't available", Remedy: "name an environment with --python"}
	}
	return nil
}

// isLambda reports whether a method, or a property, is written as a lambda that uses its object.
func isLambda(d *Definition) (found bool) {
	if d.Func != nil || d.Value == nil || !d.Kind.Runs() {
		return false
	}
	syntax.Inspect(d.Value, func(n syntax.Node) bool {
		if lambda, ok := n.(*syntax.Lambda); ok && len(lambda.Params) > 0 {
			found = found || slices.Contains(namesIn(lambda.Body), lambda.Params[0].Name.Name)
		}
		return !found
	})
	return found
}

// Unreached returns the methods of some classes of the MRO that none of the traces runs.
func (x *Index) Unreached(traces []*Chain, wanted func(*resolve.Class) bool) (unreached []*Definition) {
	ran := map[*Definition]bool{}
	for _, trace := range traces {
		for _, link := range trace.Links {
			ran[link.Definition] = true
		}
	}
	for _, ancestor := range traces[0].Class.MRO() {
		if !wanted(ancestor) {
			continue
		}
		for _, name := range x.OwnNames(ancestor) {
			d := x.Own(ancestor, name)
			if d != nil && d.Func != nil && d.Kind.Runs() && !ran[d] && !ran[x.original(d)] {
				unreached = append(unreached, d)
			}
		}
	}
	return unreached
}

// IsOverride reports whether a definition is written to take the place of another in an MRO, object's aside:
// it overrides that, or it would if the bases were in another order.
func (x *Index) IsOverride(c *resolve.Class, d *Definition) bool {
	return slices.ContainsFunc(x.Lookup(c, d.Name).Definitions, func(other *Definition) bool {
		return !other.Owner.IsSubclassOf(d.Owner) && !Universal(other)
	})
}
