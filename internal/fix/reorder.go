package fix

import (
	"cmp"
	"slices"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// This file searches for the orders of bases that may cure a finding.

// How many repairs one search collects, and how many of them are proved.
const (
	repairsCollected = 16
	repairsTried     = 6
)

// warningBudget allows a few moves. A class that works is not worth more, and many warnings have no such cure.
const warningBudget = c3.DefaultBudget / 10

type repair = c3.Repair[*resolve.Class]

// reorderings returns the searches for another order of bases: in the class itself, and then in its ancestors too.
func (x *Fixer) reorderings(f *rules.Finding) []generator {
	class := f.Definition.Class
	if !mayReorder(f) || !isWritten(class) {
		return nil
	}
	generators := []generator{x.reordering(f, []*resolve.Class{class})}
	lineage := slices.DeleteFunc(explain.Lineage(class), func(a *resolve.Class) bool { return a != class && !x.isEditable(a) })
	if len(lineage) > 1 {
		generators = append(generators, x.reordering(f, lineage))
	}
	return generators
}

// mayReorder reports whether another order of bases may cure a finding.
func mayReorder(f *rules.Finding) bool {
	class := f.Definition.Class
	if !explain.SurelyFails(class) {
		return f.Wanted.First != nil
	}
	switch class.Failure.Kind {
	case resolve.InconsistentMRO, resolve.DuplicateBase:
		return true
	case resolve.MetaclassConflict:
		return len(neededMetaclasses(class)) == 1
	case resolve.InvalidBase:
		return class.Failure.MustBeLast != nil
	}
	return false
}

// isEditable reports whether a class has bases to reorder, in a statement that belongs to the project.
func (x *Fixer) isEditable(class *resolve.Class) bool {
	return len(class.Bases()) > 1 && isWritten(class) && x.checker.Hierarchy.Owns(class.Module.Path)
}

// isWritten reports whether a class is what its own statement stands for, and not one of many that a factory makes.
func isWritten(class *resolve.Class) bool {
	d := hierarchy.DefinitionOf(class)
	return d != nil && d.Node == class.Node
}

// reordering returns the search for other bases of some classes, the finding's own among them.
func (x *Fixer) reordering(f *rules.Finding, editable []*resolve.Class) generator {
	return func() (candidates []candidate, effort int, err error) {
		// An ancestor may have thousands of dependents, so they are loaded only once a repair would edit it.
		var repairs []repair
		var watched []*resolve.Class
		for more := []*resolve.Class{f.Definition.Class}; len(more) > 0; more = editedBeyond(repairs, watched) {
			watched = append(watched, more...)
			dependents, ok := x.dependentsOf(watched[0], watched[1:])
			if !ok {
				return nil, effort, errTooMany
			}
			repairs, err = repairsOf(f, editable, dependents)
			effort += len(dependents)
		}
		for _, r := range repairs[:min(len(repairs), repairsTried)] {
			candidates, err = append(candidates, x.candidateOf(f, r)), nil
		}
		return candidates, effort, err
	}
}

// dependentsOf returns those of a class and some of its ancestors. When an ancestor's fault shows in a thousand subclasses,
// the search for each one's repair goes over them all, in every batch. So all batches share one budget for that.
func (x *Fixer) dependentsOf(class *resolve.Class, ancestors []*resolve.Class) (dependents []dependent, ok bool) {
	again := 0
	for _, ancestor := range ancestors {
		again = max(again, x.watched[ancestor])
	}
	if again > x.rework {
		return nil, false
	}
	x.rework -= again
	dependents = x.checker.Hierarchy.Dependents(append([]*resolve.Class{class}, ancestors...)...)
	for _, ancestor := range ancestors {
		x.watched[ancestor] = len(dependents)
	}
	return dependents, true
}

// editedBeyond returns the classes that some repairs edit, other than the known ones.
func editedBeyond(repairs []repair, known []*resolve.Class) (others []*resolve.Class) {
	for _, r := range repairs {
		for _, e := range r.Edits {
			if !slices.Contains(known, e.Node) && !slices.Contains(others, e.Node) {
				others = append(others, e.Node)
			}
		}
	}
	return others
}

// repairsOf returns the repairs that C3 accepts, the most promising first.
func repairsOf(f *rules.Finding, editable []*resolve.Class, dependents []dependent) (repairs []repair, err error) {
	class := f.Definition.Class
	options := c3.RepairOptions[*resolve.Class]{
		Editable: func(each *resolve.Class) bool { return slices.Contains(editable, each) },
		Goal: func(g *c3.Graph[*resolve.Class]) bool {
			return cures(g, f) && !slices.ContainsFunc(editable, func(each *resolve.Class) bool { return !isWritable(each, g.Bases(each)) })
		},
	}
	if f.Severity == explain.Warning {
		options.Budget = warningBudget
	}
	for _, d := range dependents {
		options.Dependents = append(options.Dependents, d.Class)
	}
	for r, failure := range explain.NewGraph().Repairs(class, options) {
		tooLarge := len(repairs) > 0 && r.Moves > repairs[0].Moves+1
		if err = failure; err != nil || tooLarge || len(repairs) == repairsCollected {
			break
		}
		if len(r.Edits) > 0 {
			repairs = append(repairs, r)
		}
	}
	// Of two equal repairs, one that keeps every base leaves no import unused, and loses no type argument.
	kept := func(r repair) int { return len(r.Graph.Bases(class)) }
	slices.SortStableFunc(repairs, func(a, b repair) int {
		if order := cmp.Or(len(a.Failing)-len(b.Failing), a.Moves-b.Moves, compareAny(a.Changed, b.Changed), kept(b)-kept(a)); order != 0 {
			return order
		}
		return swaps(a) - swaps(b)
	})
	return repairs, err
}

// swaps counts the pairs of bases whose written order a repair reverses.
func swaps(r repair) (count int) {
	for _, e := range r.Edits {
		written := map[*resolve.Class]int{}
		for i, base := range slices.Backward(e.Node.Bases()) {
			written[base] = i
		}
		for i, base := range e.Bases {
			for _, later := range e.Bases[i+1:] {
				if written[later] < written[base] {
					count++
				}
			}
		}
	}
	return count
}

// cures reports whether a graph in which a finding's class has an MRO also has the order that the finding asks for.
func cures(g *c3.Graph[*resolve.Class], f *rules.Finding) bool {
	class := f.Definition.Class
	if class.Failure != nil && class.Failure.MustBeLast != nil {
		bases := g.Bases(class)
		return bases[len(bases)-1] == class.Failure.MustBeLast
	}
	if f.Wanted.First == nil {
		return true
	}
	mro, _ := g.Linearize(class)
	return f.Wanted.Holds(mro)
}

// candidateOf turns a repair of the graph into edits of the source.
func (x *Fixer) candidateOf(f *rules.Finding, r repair) candidate {
	c := candidate{edits: editsOf(r), size: r.Moves, reordered: r.Changed}
	var headers []string
	for _, e := range r.Edits {
		header := headerAfter(e)
		if e.Node.Module != f.Definition.Module {
			header += " in " + explain.Where(x.checker.Analysis.Project, e.Node.Place)
		}
		headers, c.edited = append(headers, header), append(c.edited, e.Node)
		c.dropsBase = c.dropsBase || len(e.Bases) < len(e.Node.Bases())
		if reordersEffects(e) {
			c.risks = append(c.risks, "the expressions that give "+e.Node.BareName()+" its bases would run in another order")
		}
	}
	c.title = "write " + explain.List(headers)
	return c
}
