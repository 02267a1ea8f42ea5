package rules

import (
	"fmt"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

var repeatedCall = &Rule{
	Name:     "repeated-call",
	Severity: explain.Warning,
	Summary:  "One call runs an ancestor's method twice.",
	Run:      reportRepeatedCalls,
}

// repetition is a definition that two calls of one function both lead to.
type repetition struct {
	*members.Link
	fork   *members.Link
	routes [2][]members.Step // from the fork to it
}

// reportRepeatedCalls reports each method that runs an ancestor's twice, as it does in none of the bases.
func reportRepeatedCalls(p *Pass) {
	var names []string
	for _, ancestor := range p.Class.MRO() {
		if names = append(names, p.forksOf(ancestor)...); len(p.Class.Bases()) < 2 {
			break
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		for _, r := range p.repetitionsOf(p.Class, name) {
			if !slices.ContainsFunc(p.Class.Bases(), func(base *resolve.Class) bool {
				return slices.ContainsFunc(p.repetitionsOf(base, name), func(old repetition) bool { return old.Definition == r.Definition })
			}) {
				p.reportRepetition(r)
				break
			}
		}
	}
}

// mayFork returns the methods that may use their own name twice: those that mention super, or extend an ancestor's.
func (c *Context) mayFork(class *resolve.Class) (defs []*syntax.FuncDef) {
	for _, def := range c.Index.Outline(class).Defs() {
		if def.Mentions&syntax.MentionsSuper != 0 {
			defs = append(defs, def)
		}
	}
	for _, o := range c.extensionsIn(class) {
		if o.def.Mentions&syntax.MentionsSuper == 0 {
			defs = append(defs, o.def)
		}
	}
	return defs
}

// forksOf returns the methods of a class itself that use their own name twice, on super() or on named classes.
func (c *Context) forksOf(class *resolve.Class) []string {
	if class.Node == nil {
		return nil
	}
	return c.draft.memosOf(class).forks.get(c, func() (names []string) {
		outline := c.Index.Outline(class)
		for _, def := range c.mayFork(class) {
			if countHandovers(def) > 1 {
				names = append(names, outline.Mangle(def.Name.Name))
			}
		}
		return names
	})
}

func countHandovers(def *syntax.FuncDef) (count int) {
	for _, use := range body.OpeningOf(def).Uses {
		if use.Name == def.Name.Name && (use.On.IsSuper() || use.On == body.Named) {
			count++
		}
	}
	return count
}

type repetitionsKey struct {
	class *resolve.Class
	name  string
}

func (c *Context) repetitionsOf(class *resolve.Class, name string) []repetition {
	for len(class.Bases()) == 1 && !c.Index.Outline(class).Binds(name) {
		class = class.Bases()[0]
	}
	return remember(c, repetitionsKey{class, name}, func() []repetition {
		chain := c.Index.Chain(class, name)
		return slices.DeleteFunc(repetitionsIn(chain), func(r repetition) bool { return !c.isSure(class, chain.Doubts, r.Owner) })
	})
}

func repetitionsIn(chain *members.Chain) (found []repetition) {
	for _, fork := range chain.Links {
		for i, second := range fork.Steps {
			for _, first := range fork.Steps[:i] {
				if r, ok := meet(fork, first, second); ok {
					found = append(found, r)
				}
			}
		}
	}
	return found
}

// meet returns the first definition with any effect that two calls of a function both lead to.
func meet(fork *members.Link, first, second members.Step) (r repetition, ok bool) {
	if !areJoint(fork, first, second) {
		return r, false
	}
	spreads := [2]*spread{newSpread(first), newSpread(second)}
	for i := 0; i < max(len(spreads[0].links), len(spreads[1].links)); i++ {
		for side, s := range spreads {
			if i >= len(s.links) {
				continue
			}
			link := s.links[i]
			// A class method that is reached with two classes for cls has two links.
			if other, both := spreads[1-side].arrivals[link.Definition]; both && (link.Runs.Most > 1 || other.step.Target != link) && hasEffect(link) {
				return repetition{link, fork, [2][]members.Step{spreads[0].route(link), spreads[1].route(link)}}, true
			}
			s.expand(link)
		}
	}
	return r, false
}

// hasEffect reports whether running a definition twice may matter. A native initializer just sets its state again.
func hasEffect(link *members.Link) bool {
	if link.Code != nil {
		return !hasShape(link.Code, body.Empty)
	}
	return !isObject(link.Owner) && (link.Recorded == nil || !isInitializer(link.Name))
}

// areJoint reports whether two calls are meant as parts of one job. Two of the same method are made knowingly,
// unless they are a plain slip; and so is one that stands in for another that failed.
func areJoint(fork *members.Link, first, second members.Step) bool {
	if first.Arguments() == nil || second.Arguments() == nil || first.Target == nil || second.Target == nil || first.Excludes(second.Call) {
		return false
	}
	if !first.HandsOver() || !second.HandsOver() {
		return false
	}
	if first.Form == second.Form && first.Class == second.Class {
		return isInitializer(fork.Name) && !first.Conditional && !second.Conditional && sameArguments(first.Call, second.Call)
	}
	if first.Conditional && second.Conditional && !second.Follows(first.Call) {
		return false // their conditions may well exclude each other
	}
	return !second.Use.Guard.Inside(body.Except)
}

func sameArguments(a, b *members.Call) bool {
	return slices.EqualFunc(a.Arguments().Args, b.Arguments().Args, func(x, y body.Arg) bool {
		return x.Keyword == y.Keyword && x.Stars == y.Stars && x.Value == y.Value
	})
}

// spread is the definitions that one step is so far known to lead to.
type spread struct {
	links    []*members.Link // nearest first
	arrivals map[*members.Definition]arrival
}

// arrival is how a definition is first reached.
type arrival struct {
	step members.Step
	from *members.Link // nil at the start
}

func newSpread(start members.Step) *spread {
	return &spread{[]*members.Link{start.Target}, map[*members.Definition]arrival{start.Target.Definition: {step: start}}}
}

func (s *spread) expand(link *members.Link) {
	for _, step := range link.Steps {
		if step.Target != nil && !step.Cycle && s.arrivals[step.Target.Definition].step.Call == nil {
			s.arrivals[step.Target.Definition], s.links = arrival{step, link}, append(s.links, step.Target)
		}
	}
}

func (s *spread) route(link *members.Link) (steps []members.Step) {
	for ; link != nil; link = s.arrivals[link.Definition].from {
		steps = append(steps, s.arrivals[link.Definition].step)
	}
	slices.Reverse(steps)
	return steps
}

func (p *Pass) reportRepetition(r repetition) {
	names := p.names()
	message := fmt.Sprintf("one call of %s.%s runs %s twice", names.Of(p.Class), r.fork.Name, names.Member(r.Definition))
	f := p.report(r.fork.Name, message)
	for i, route := range r.routes {
		caller := r.fork
		for depth, step := range route {
			text := names.Member(caller.Definition) + " calls " + names.Member(step.Target.Definition)
			if depth == 0 {
				text = [...]string{"first ", "then "}[i] + text
			}
			note := quote(step.Whole(), text)
			note.Depth, caller = min(depth, 1), step.Target
			f.Notes = append(f.Notes, note)
		}
	}
	f.Advice = fmt.Sprintf("call super().%s() once in %s, and in each method that it leads to", r.fork.Name, names.Member(r.fork.Definition))
}
