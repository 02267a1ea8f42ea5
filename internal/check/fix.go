package check

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Fix is the cure for a finding: Message is its title, and Effects its consequences.
type Fix struct {
	explain.Fix
	Edits []Edit // in order, without overlaps, perhaps in other files; none if the fix is only advice
	Safe  bool   // it changes no class that works today

	reach []*resolve.Definition // the statements whose classes it may change
}

// Edit replaces a span of a file's Text.
type Edit = edit.Edit

// Fix searches for the cure of a finding; nil if there is nothing to suggest. It may analyse the whole project.
func (c *Checker) Fix(f *Finding) *Fix {
	fix, done := c.fixes[f]
	if !done && f.Definition != nil {
		fix = c.search(f)
		c.fixes[f] = fix
	}
	return fix
}

// FixFailure is Fix for a class that CPython is sure to refuse, whatever the rules' settings say.
func (c *Checker) FixFailure(class *resolve.Class) *Fix {
	d := definitionOf(class)
	if d == nil || !surelyFails(class) {
		return nil
	}
	if !c.analysis.Project.Installed(d.Module.Path) {
		c.checked[d.Module.Path] = d.Module
	}
	return c.search(refusal(d, class))
}

// definitionOf returns the statement that stands for a class; nil if a call made it.
func definitionOf(class *resolve.Class) *resolve.Definition {
	if class.Node != nil {
		all := class.Module.Definitions(true)
		if i := indexOf(all, class.Node); i >= 0 && all[i].Class.Same(class) {
			return all[i]
		}
	}
	return nil
}

// indexOf finds a statement among those of its module. They are in the order of the text, but for a loop's later passes.
func indexOf(definitions []*resolve.Definition, node *syntax.ClassDef) int {
	if i, found := slices.BinarySearchFunc(definitions, node.Start, func(d *resolve.Definition, pos syntax.Pos) int { return int(d.Node.Start - pos) }); found {
		return i
	}
	return slices.IndexFunc(definitions, func(d *resolve.Definition) bool { return d.Node == node })
}

func advise(message string, effects ...string) *Fix {
	if message == "" {
		return nil
	}
	return &Fix{Fix: explain.Fix{Message: message, Effects: effects}}
}

func (c *Checker) search(f *Finding) *Fix {
	class := f.Definition.Class
	if !surelyFails(class) {
		if f.wanted.first != nil {
			if fix, _ := c.repair(f); fix != nil {
				return fix
			}
		}
		return advise(f.advice)
	}
	switch class.Failure.Kind {
	case resolve.InconsistentMRO, resolve.DuplicateBase:
		fix, err := c.repair(f)
		switch {
		case fix != nil:
			return fix
		case errors.Is(err, c3.ErrNoRepair):
			return advise("none exists: no order of the bases works, here or in the ancestors that belong to the project", "inherit from fewer classes, or change a base's own ancestors")
		case errors.Is(err, c3.ErrGaveUp):
			return advise("gave up: there are too many orders to try, and one of them may work")
		case err == nil:
			return advise("gave up: each order that was tried fails in another way, or can't be written by moving bases")
		}
	case resolve.MetaclassConflict:
		if len(neededMetaclasses(class)) == 1 {
			if fix, _ := c.repair(f); fix != nil {
				return fix
			}
		}
		return combineMetaclasses(class)
	}
	return nil
}

// How many repairs one search collects, and how many of them are proved.
const (
	repairsCollected = 16
	repairsTried     = 6
)

type repair = c3.Repair[*resolve.Class]

// repair searches for another order of bases: first in the class itself, and then in its ancestors too.
// Without a result, the error is that of the search; nil if it found only what failed its proof.
func (c *Checker) repair(f *Finding) (*Fix, error) {
	class := f.Definition.Class
	if definitionOf(class) == nil {
		return nil, errors.ErrUnsupported
	}
	scopes := [][]*resolve.Class{{class}}
	if ancestors := slices.DeleteFunc(explain.Lineage(class), func(a *resolve.Class) bool { return a != class && !c.isEditable(a) }); len(ancestors) > 1 {
		scopes = append(scopes, ancestors)
	}
	var best *proof
	var err error
	for _, editable := range scopes {
		var repairs []repair
		repairs, err = c.candidates(f, editable)
		for _, r := range repairs[:min(len(repairs), repairsTried)] {
			if p := c.prove(f, r); p != nil && (best == nil || p.compare(best) < 0) {
				best = p
			}
			if best != nil && best.isIdeal(f) {
				return c.describe(f, best), nil
			}
		}
		if len(repairs) > 0 {
			err = nil
		}
	}
	if best == nil {
		return nil, err
	}
	return c.describe(f, best), nil
}

// isEditable reports whether a class has bases to reorder, in a statement that belongs to the project.
func (c *Checker) isEditable(class *resolve.Class) bool {
	return len(class.Bases) > 1 && class.Node != nil && c.owns(class.Module.Path) && definitionOf(class) != nil
}

// candidates returns the repairs that C3 accepts, the most promising first.
func (c *Checker) candidates(f *Finding, editable []*resolve.Class) (repairs []repair, err error) {
	class := f.Definition.Class
	options := c3.RepairOptions[*resolve.Class]{
		Editable: func(each *resolve.Class) bool { return slices.Contains(editable, each) },
		Goal: func(g *c3.Graph[*resolve.Class]) bool {
			if f.wanted.first != nil {
				if mro, _ := g.Linearize(class); !f.wanted.holds(mro) {
					return false
				}
			}
			return !slices.ContainsFunc(editable, func(each *resolve.Class) bool { return !isWritable(each, g.Bases(each)) })
		},
	}
	for _, d := range c.heirsOf(editable...) {
		options.Dependents = append(options.Dependents, d.Class)
	}
	for r, failure := range explain.NewGraph().Repairs(class, options) {
		if err = failure; err != nil || len(repairs) == repairsCollected || len(repairs) > 0 && r.Moves > repairs[0].Moves+1 {
			break
		}
		if len(r.Edits) > 0 {
			repairs = append(repairs, r)
		}
	}
	// Of two equal repairs, one that keeps every base leaves no import unused, and loses no type argument.
	kept := func(r repair) int { return len(r.Graph.Bases(class)) }
	slices.SortStableFunc(repairs, func(a, b repair) int {
		return cmp.Or(len(a.Failing)-len(b.Failing), a.Moves-b.Moves, min(len(a.Changed), 1)-min(len(b.Changed), 1), kept(b)-kept(a))
	})
	return repairs, err
}
