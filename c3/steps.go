package c3

import (
	"iter"
	"slices"
)

// Step is one round of a merge: the state that it starts from, the heads that it passes over and the head that it
// takes. Lists are named by their index among the arguments of [Steps].
type Step[T comparable] struct {
	Merged  []T       // the result before this step; it shares memory with that of later steps
	Cursors []int     // what remains of list i before this step is lists[i][Cursors[i]:]
	Skipped []Skip[T] // in list order; a value that heads several lists is there once
	Taken   T         // the zero value if the merge is stuck
	List    int       // the first list that Taken heads, or -1 if the merge is stuck
}

// Stuck reports whether the step could take no head, so that the merge fails here.
func (s Step[T]) Stuck() bool { return s.List == none }

// Skip is a head that has to wait.
type Skip[T comparable] struct {
	Head    T
	List    int // the first list that it heads
	Blocker int // the first list that has it in its tail
}

// Steps yields the steps that [Merge] takes on the lists, one for each value of the result.
// If the merge fails, the last step is the one at which it is stuck.
func Steps[T comparable](lists ...[]T) iter.Seq[Step[T]] {
	return func(yield func(Step[T]) bool) {
		m, values := load(lists, new(smallRoom[T]))
		starts := slices.Clone(m.cursors)
		places := m.places()
		skippedIn := make([]int, len(values))
		merged := make([]T, 0, len(values))
		for round := 1; round <= len(values); round++ {
			step := Step[T]{Merged: slices.Clip(merged), Cursors: make([]int, len(lists)), List: m.choose()}
			for list, c := range m.cursors {
				step.Cursors[list] = int(c.at - starts[list].at)
				head := m.head(list)
				if head == none || skippedIn[head] == round || !step.Stuck() && list >= step.List {
					continue
				}
				skippedIn[head] = round
				// Cursors only advance, so a place that has left its tail is never needed again.
				for places[head][0].at <= m.cursors[places[head][0].list].at {
					places[head] = places[head][1:]
				}
				step.Skipped = append(step.Skipped, Skip[T]{values[head], list, int(places[head][0].list)})
			}
			if !step.Stuck() {
				step.Taken = values[m.take(step.List)]
				merged = append(merged, step.Taken)
			}
			if !yield(step) || step.Stuck() {
				return
			}
		}
	}
}
