package c3

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
)

// search looks for repairs breadth-first, one move at a time. From a candidate that fails it tries only the moves of
// bases that have a part in the failure. Every repair must make one of those, so none is missed.
type search[T comparable] struct {
	graph    *Graph[T]
	target   *entry
	goal     func(*Graph[T]) bool
	editable []*entry // those with several bases, nearest first
	canEdit  map[id]bool
	spare    map[id]bool // the bases of the target that it also inherits through another
	working  []*entry    // what has a linearization, and must keep one
	waiting  []*entry    // the dependents that fail only because the target does

	budget int
	begun  int // graph.work at the start
	gaveUp bool
	seen   map[string]bool
	found  []candidate
}

type candidate struct {
	edits map[id][]id
	moves int
}

// verdict is how far a candidate gets.
type verdict int

const (
	fails   verdict = iota
	partial         // only waiting dependents still fail
	works
)

func newSearch[T comparable](g *Graph[T], target *entry, options RepairOptions[T]) *search[T] {
	s := &search[T]{
		graph: g, target: target, goal: options.Goal,
		canEdit: map[id]bool{}, spare: map[id]bool{}, seen: map[string]bool{},
	}
	editable := options.Editable
	if editable == nil {
		editable = func(node T) bool { return node == g.values[target.node] }
	}
	ancestry, _ := target.ancestry()
	listed := map[*entry]bool{}
	for _, e := range ancestry {
		listed[e] = true
		if e.ok() {
			s.working = append(s.working, e)
		}
		if e != target {
			for _, base := range e.bases {
				s.spare[base.node] = true
			}
		}
		if len(e.bases) > 1 && editable(g.values[e.node]) {
			s.editable = append(s.editable, e)
			s.canEdit[e.node] = true
		}
	}

	curable := map[*entry]bool{target: true}
	for _, dependent := range options.Dependents {
		switch e := g.resolve(g.idOf(dependent)); {
		case listed[e]:
		case e.ok():
			s.working, listed[e] = append(s.working, e), true
		case isCurable(e, curable):
			s.waiting, listed[e] = append(s.waiting, e), true
		}
	}
	s.budget, s.begun = cmp.Or(options.Budget, DefaultBudget), g.work
	return s
}

// isCurable reports whether all the faults that e inherits are in entries already known as curable.
func isCurable(e *entry, known map[*entry]bool) bool {
	curable, asked := known[e]
	if !asked {
		known[e] = false // for a cycle
		curable = e.ok() || e.failedBase() != nil &&
			!slices.ContainsFunc(e.bases, func(base *entry) bool { return !isCurable(base, known) })
		known[e] = curable
	}
	return curable
}

// solutions yields the candidates that work, smallest first, and then the partial ones.
func (s *search[T]) solutions(yield func(candidate) bool) {
	if s.hopeless() {
		return
	}
	var queue, partials []candidate
	accept := func(c candidate) bool {
		s.found = append(s.found, c)
		// Publishing a repair is charged at a flat rate, so that what the caller then asks of it is free.
		work := s.graph.work + nodeCost*len(s.working)
		more := yield(c)
		s.graph.work = work
		return more
	}
	try := func(c candidate) bool {
		if s.isDetour(c) || !s.isNew(c) || s.extendsFound(c) {
			return true
		}
		switch v, _ := s.judge(s.graph.with(c.edits)); v {
		case works:
			return accept(c)
		case partial:
			partials = append(partials, c)
		case fails:
		}
		queue = append(queue, c)
		return true
	}

	if !try(candidate{}) {
		return
	}
	for ; len(queue) > 0 && !s.giveUp(); queue = queue[1:] {
		for c := range s.successors(queue[0]) {
			if s.giveUp() {
				break
			}
			if !try(c) {
				return
			}
		}
	}
	if s.gaveUp && len(s.found)+len(partials) == 0 {
		if c, ok := s.sorted(); ok && !try(c) {
			return
		}
	}
	for _, c := range partials {
		if !s.extendsFound(c) && (!accept(c) || s.giveUp()) {
			return
		}
	}
}

// giveUp ends the search if its budget is spent.
func (s *search[T]) giveUp() bool {
	s.gaveUp = s.graph.work-s.begun > s.budget
	return s.gaveUp
}

// judge tests an edited graph. It also returns the first entry that fails, which is nil if the goal says no.
func (s *search[T]) judge(g *Graph[T]) (verdict, *entry) {
	firstFailure := func(entries ...*entry) *entry {
		for _, old := range entries {
			if e := g.resolve(old.node); !e.ok() {
				return e
			}
		}
		return nil
	}
	if e := firstFailure(s.target); e != nil {
		return fails, e
	}
	if e := firstFailure(s.working...); e != nil {
		return fails, e
	}
	if s.goal != nil {
		if g.work += goalCost; !s.goal(g) {
			return fails, nil
		}
	}
	if e := firstFailure(s.waiting...); e != nil {
		return partial, e
	}
	return works, nil
}

func (s *search[T]) isNew(c candidate) bool {
	var key []byte
	for _, n := range slices.Sorted(maps.Keys(c.edits)) {
		key = binary.AppendUvarint(key, uint64(n))
		key = binary.AppendUvarint(key, uint64(len(c.edits[n])))
		for _, base := range c.edits[n] {
			key = binary.AppendUvarint(key, uint64(base))
		}
	}
	s.graph.work += 2*nodeCost + len(key)
	if s.seen[string(key)] {
		return false
	}
	s.seen[string(key)] = true
	return true
}

// isDetour reports whether fewer moves make the same edits. If they are needed, the search makes them in that way.
func (s *search[T]) isDetour(c candidate) bool {
	if c.moves < 2 {
		return false
	}
	moves := 0
	for n, bases := range c.edits {
		s.graph.work += nodeCost / 4 * len(bases)
		moves += distance(s.graph.basesOf(n), bases)
	}
	return moves < c.moves
}

// extendsFound reports whether c makes all the edits of a repair that has been found.
func (s *search[T]) extendsFound(c candidate) bool {
	s.graph.work += nodeCost / 4 * len(s.found)
	return slices.ContainsFunc(s.found, func(found candidate) bool {
		for n, bases := range found.edits {
			if !slices.Equal(bases, c.edits[n]) {
				return false
			}
		}
		return true
	})
}

// hopeless reports whether the ancestors that no edit can reach already disagree.
// The search would find that out too, but might first try every order of the others.
func (s *search[T]) hopeless() bool {
	var fixed [][]id
	reachable := map[*entry]bool{}
	listed := map[*entry]bool{}
	var visit func(e *entry) bool
	visit = func(e *entry) bool {
		if known, visited := reachable[e]; visited {
			return known
		}
		reachable[e] = s.canEdit[e.node] || e == s.target
		for _, base := range e.bases {
			reachable[e] = visit(base) || reachable[e]
		}
		for _, base := range e.bases {
			if reachable[e] && !reachable[base] && !listed[base] {
				fixed, listed[base] = append(fixed, base.order()), true
			}
		}
		return reachable[e]
	}
	visit(s.target)
	_, err := Merge(fixed...)
	return err != nil
}

// sorted is the last resort when there are too many moves to search: it puts the bases of the target in the order
// that their own linearizations merge to. That ends the conflict if any order of them does.
func (s *search[T]) sorted() (candidate, bool) {
	lists := s.target.lists()
	order, err := Merge(lists[:len(lists)-1]...)
	if err != nil || !s.canEdit[s.target.node] {
		return candidate{}, false
	}
	old := s.target.appendBases(nil)
	isBase := map[id]bool{}
	for _, base := range old {
		isBase[base] = true
	}
	bases := slices.DeleteFunc(order, func(n id) bool { return !isBase[n] })
	return candidate{map[id][]id{s.target.node: bases}, distance(old, bases)}, true
}

// reordered reports whether an entry of an edited graph has another linearization than its node had.
func (s *search[T]) reordered(e *entry, known map[*entry]bool) bool {
	old := s.graph.resolve(e.node)
	if e == old {
		return false
	}
	result, asked := known[e]
	if !asked {
		result = slices.ContainsFunc(e.bases, func(base *entry) bool { return s.reordered(base, known) }) ||
			len(old.bases) > 1 && !slices.Equal(e.order(), old.order())
		known[e] = result
	}
	return result
}
