package c3

import "fmt"

// MergeError reports lists that no single order agrees with.
type MergeError[T comparable] struct {
	Merged []T // the result so far
	Heads  []T // the distinct heads of the lists that remain, in list order; each is in some tail
}

func (e *MergeError[T]) Error() string {
	return fmt.Sprintf("c3: no consistent order for %v", e.Heads)
}

// ConflictError reports a node whose bases can each be linearized, but not merged. It wraps a [*MergeError].
type ConflictError[T comparable] struct {
	Node T
	MergeError[T]

	graph *Graph[T]
	entry *entry
}

func (e *ConflictError[T]) Error() string {
	return fmt.Sprintf("c3: the bases of %v allow no consistent order for %v", e.Node, e.Heads)
}

func (e *ConflictError[T]) Unwrap() error { return &e.MergeError }

// DuplicateBaseError reports a node that declares a base twice.
type DuplicateBaseError[T comparable] struct {
	Node T
	Base T // the first base that comes again later
}

func (e *DuplicateBaseError[T]) Error() string {
	return fmt.Sprintf("c3: %v has the base %v twice", e.Node, e.Base)
}

// CycleError reports a node that is its own ancestor.
type CycleError[T comparable] struct {
	Cycle []T // each has the next as a base, and the last has the first
}

func (e *CycleError[T]) Error() string {
	return fmt.Sprintf("c3: %v inherits from itself: %v", e.Cycle[0], e.Cycle)
}
