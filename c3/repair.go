package c3

import (
	"errors"
	"iter"
)

var (
	// ErrNoRepair means that the search was complete, and that no allowed edits will do.
	ErrNoRepair = errors.New("c3: no repair exists")
	// ErrGaveUp means that the budget ran out, so there may be repairs that were not found.
	ErrGaveUp = errors.New("c3: gave up the search for a repair")
)

// DefaultBudget is enough to try about ten thousand candidates in a small hierarchy, in a fraction of a second.
const DefaultBudget = 20_000_000

// A step of the budget is the work of merging one element of one list. Other work is counted in the same unit.
const (
	nodeCost = 32   // looking at a node
	goalCost = 1000 // a call of the goal, besides what it asks of the graph
)

// RepairOptions bounds and directs [Graph.Repairs]. The zero value edits only the node itself.
type RepairOptions[T comparable] struct {
	// Editable tells whose bases may be changed. It is asked about the node itself too, and about its ancestors.
	// If it is nil, only the node is editable.
	Editable func(T) bool

	// Dependents are the nodes that a repair must not break: the known descendants of the node and of its editable
	// ancestors. Those that have or inherit another fault than the node's are ignored.
	Dependents []T

	// Goal, if not nil, is a further test of the edited graph. It sees only graphs in which the node, and the
	// dependents that had a linearization, have one. Where it says no, the search goes on with further moves.
	Goal func(*Graph[T]) bool

	// Budget bounds the search, in steps that are each about the work of merging one element of one list.
	// Zero means [DefaultBudget].
	Budget int
}

// Repair is a set of edits after which a node has a linearization that meets the goal.
type Repair[T comparable] struct {
	Edits []Edit[T] // nearest node first
	Moves int       // the size of the repair: how many bases are moved or dropped
	Graph *Graph[T] // the graph after the edits

	// Changed holds those of the node, its ancestors and the dependents that had a linearization, and now have
	// another. If it is empty, the repair changes nothing that worked.
	Changed []T

	// Failing holds the dependents that inherited the node's fault, and still have no linearization.
	Failing []T
}

// Repairs searches for edits that give a node a linearization, or one that meets a goal. A move puts one base of an
// editable node in another place, or drops from the node itself a base that it has twice or inherits through another
// base. So no repair changes what any node inherits from.
//
// Repairs come smallest first, except that those with Failing dependents come after all the others. The caller can
// stop at the first, or rank several. The search doesn't build on a repair that it has yielded: to refuse one and have
// it extended, use the goal. A node that needs no repair gets one without edits.
//
// An error ends the sequence. It is [ErrNoRepair] if there is no repair at all, or [ErrGaveUp] if the budget ran out,
// whether or not some were found; the last repair before that may not be the smallest. If a base can't be linearized,
// the error is that of [Graph.Linearize]: repair the node that it names first.
func (g *Graph[T]) Repairs(node T, options RepairOptions[T]) iter.Seq2[Repair[T], error] {
	return func(yield func(Repair[T], error) bool) {
		target := g.resolve(g.idOf(node))
		if target.failedBase() != nil {
			yield(Repair[T]{}, g.errorOf(target))
			return
		}
		s := newSearch(g, target, options)
		for c := range s.solutions {
			if !yield(s.publish(c), nil) {
				return
			}
		}
		switch {
		case s.gaveUp:
			yield(Repair[T]{}, ErrGaveUp)
		case len(s.found) == 0:
			yield(Repair[T]{}, ErrNoRepair)
		}
	}
}

func (s *search[T]) publish(c candidate) Repair[T] {
	g := s.graph.with(c.edits)
	repair := Repair[T]{Moves: c.moves, Graph: g}
	for _, e := range s.editable {
		if bases, edited := c.edits[e.node]; edited {
			repair.Edits = append(repair.Edits, Edit[T]{g.values[e.node], valuesOf(g.values, bases)})
		}
	}
	known := map[*entry]bool{}
	for _, old := range s.working {
		if s.reordered(g.resolve(old.node), known) {
			repair.Changed = append(repair.Changed, g.values[old.node])
		}
	}
	for _, old := range s.waiting {
		if !g.resolve(old.node).ok() {
			repair.Failing = append(repair.Failing, g.values[old.node])
		}
	}
	return repair
}
