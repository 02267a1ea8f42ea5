package check

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

// How many repairs one search collects, and how many of them are proved.
const (
	repairsCollected = 16
	repairsTried     = 6
)

type repair = c3.Repair[*resolve.Class]

// quest is the search for an order of bases that cures one finding.
type quest struct {
	*Finding
	scopes  [][]*resolve.Class // the classes to edit, still to be searched: itself, and then its ancestors too
	untried []*proof
	best    *proof
	err     error // of the last search; nil if that found only what failed its proof
}

// mayReorder reports whether another order of bases may cure a finding.
func mayReorder(f *Finding) bool {
	class := f.Definition.Class
	if !explain.SurelyFails(class) {
		return f.wanted.first != nil
	}
	kind := class.Failure.Kind
	return kind == resolve.InconsistentMRO || kind == resolve.DuplicateBase || kind == resolve.MetaclassConflict && len(neededMetaclasses(class)) == 1
}

func (c *Checker) newQuest(f *Finding) *quest {
	class := f.Definition.Class
	if !mayReorder(f) || definitionOf(class) == nil {
		return &quest{Finding: f, err: errors.ErrUnsupported}
	}
	q := &quest{Finding: f, scopes: [][]*resolve.Class{{class}}}
	if ancestors := slices.DeleteFunc(explain.Lineage(class), func(a *resolve.Class) bool { return a != class && !c.isEditable(a) }); len(ancestors) > 1 {
		q.scopes = append(q.scopes, ancestors)
	}
	return q
}

// MaxFixEffort bounds one search for fixes, over all its findings: the classes that it may merge or analyse anew.
const MaxFixEffort = 100_000

var errTooMany = errors.New("too many findings")

// pursue takes the quests to their ends, the first ones first if the effort runs out. A trial analyses whole files
// anew, so repairs that have no class in common share one.
func (c *Checker) pursue(quests []*quest) {
	effort := 0
	for len(quests) > 0 && c.ctx.Err() == nil {
		var round, unfinished []*quest
		var edits []edit.Edit
		taken := claims{}
		for _, q := range quests {
			if effort > MaxFixEffort {
				q.err = errTooMany
				continue
			}
			if !taken[q.Definition] && !c.advance(q, &effort) {
				continue
			}
			if unfinished = append(unfinished, q); !taken[q.Definition] && taken.claim(q.untried[0].reach) {
				round, edits = append(round, q), append(edits, q.untried[0].edits...)
			}
		}
		effort += c.attempt(round, edits)
		quests = slices.DeleteFunc(unfinished, (*quest).isOver)
	}
}

// attempt proves the next repair of each quest, and returns how many classes that took.
func (c *Checker) attempt(round []*quest, edits []edit.Edit) (classes int) {
	if len(round) == 0 {
		return 0
	}
	shared := c.newTrial(edits)
	for _, q := range round {
		p, t := q.untried[0], shared
		if q.untried = q.untried[1:]; len(round) > 1 && t.spoils(p) {
			t = c.newTrial(p.edits) // it may be another's doing
		}
		if t.prove(q.Finding, p) && (q.best == nil || p.compare(q.best) < 0) {
			q.best = p
		}
	}
	for _, module := range shared.modules {
		classes += len(module.Definitions(true))
	}
	return classes
}

func (q *quest) isOver() bool {
	return q.best != nil && q.best.isIdeal(q.Finding) || len(q.untried) == 0 && len(q.scopes) == 0
}

// advance reports whether a quest has a repair that is worth a trial, and searches for more if need be.
func (c *Checker) advance(q *quest, effort *int) bool {
	for ; len(q.untried) == 0 && len(q.scopes) > 0; q.scopes = q.scopes[1:] {
		var repairs []repair
		dependents := c.heirsOf(q.scopes[0]...)
		repairs, q.err = c.candidates(q.Finding, q.scopes[0], dependents)
		*effort += len(dependents)
		for _, r := range repairs[:min(len(repairs), repairsTried)] {
			q.untried, q.err = append(q.untried, c.newProof(q.Finding, r)), nil
		}
	}
	return len(q.untried) > 0
}

// claims is the statements that some repairs may change.
type claims map[*resolve.Definition]bool

// claim adds the statements that one more repair reaches, and reports whether it could: none was taken.
func (taken claims) claim(reach []*resolve.Definition) bool {
	if slices.ContainsFunc(reach, func(d *resolve.Definition) bool { return taken[d] }) {
		return false
	}
	for _, d := range reach {
		taken[d] = true
	}
	return true
}

// isEditable reports whether a class has bases to reorder, in a statement that belongs to the project.
func (c *Checker) isEditable(class *resolve.Class) bool {
	return len(class.Bases) > 1 && class.Node != nil && c.owns(class.Module.Path) && definitionOf(class) != nil
}

// candidates returns the repairs that C3 accepts, the most promising first.
func (c *Checker) candidates(f *Finding, editable []*resolve.Class, dependents []*resolve.Definition) (repairs []repair, err error) {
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
	for _, d := range dependents {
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
