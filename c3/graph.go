package c3

import "slices"

// Graph linearizes the nodes of a hierarchy, each at most once. It reads only the part of the hierarchy that a
// question needs.
//
// A Graph is not safe for concurrent use, nor is it together with the graphs and errors that come from it.
type Graph[T comparable] struct {
	*hierarchy[T]
	entries map[id]*entry

	// A graph made by With differs from its origin in the bases of some nodes.
	origin *Graph[T]
	edited map[id][]id
}

// hierarchy is what a graph shares with its edited variants.
type hierarchy[T comparable] struct {
	read     func(T) []T
	ids      map[T]id
	values   []T
	declared [][]id // by id; nil until read
	scratch  merger
	work     int // the steps spent so far, for the budget of Repairs
}

// NewGraph returns the graph in which bases gives the direct bases of each node, most important first.
// The function is called at most once for a node, and must not use the graph. Its result is not changed or kept.
func NewGraph[T comparable](bases func(T) []T) *Graph[T] {
	return &Graph[T]{hierarchy: &hierarchy[T]{read: bases, ids: map[T]id{}}, entries: map[id]*entry{}}
}

// Edit gives a node other bases.
type Edit[T comparable] struct {
	Node  T
	Bases []T
}

// With returns the graph as it would be after the edits. It leaves g as it is, and reuses the results of g that the
// edits don't reach.
func (g *Graph[T]) With(edits ...Edit[T]) *Graph[T] {
	edited := map[id][]id{}
	for _, edit := range edits {
		edited[g.idOf(edit.Node)] = g.idsOf(edit.Bases)
	}
	return g.with(edited)
}

func (g *Graph[T]) with(edited map[id][]id) *Graph[T] {
	return &Graph[T]{hierarchy: g.hierarchy, entries: map[id]*entry{}, origin: g, edited: edited}
}

// Bases returns the direct bases of a node.
func (g *Graph[T]) Bases(node T) []T {
	bases := g.basesOf(g.idOf(node))
	return valuesOf(g.values, bases)
}

// Linearize returns the node and then its ancestors, in C3 order, in a new slice.
//
// The error is a [*ConflictError], a [*DuplicateBaseError] or a [*CycleError]. If a base can't be linearized, it is
// the error of the first such base, so it names the node that is at fault.
func (g *Graph[T]) Linearize(node T) ([]T, error) {
	e := g.resolve(g.idOf(node))
	if !e.ok() {
		return nil, g.errorOf(e)
	}
	return valuesOf(g.values, e.order()), nil
}

// Lists returns the lists that are merged for a node: the linearization of each base, and then the bases.
// Pass them to [Steps] to see the merge, even one that fails. The error is that of a base that can't be linearized.
func (g *Graph[T]) Lists(node T) ([][]T, error) {
	e := g.resolve(g.idOf(node))
	if e.failedBase() != nil {
		return nil, g.errorOf(e)
	}
	var lists [][]T
	for _, list := range e.lists() {
		lists = append(lists, valuesOf(g.values, list))
	}
	return lists, nil
}

func (h *hierarchy[T]) idOf(node T) id {
	n, known := h.ids[node]
	if !known {
		n = id(len(h.values))
		h.ids[node] = n
		h.values = append(h.values, node)
		h.declared = append(h.declared, nil)
	}
	return n
}

func (h *hierarchy[T]) idsOf(nodes []T) []id {
	ids := make([]id, len(nodes))
	for i, node := range nodes {
		ids[i] = h.idOf(node)
	}
	return ids
}

func (g *Graph[T]) basesOf(n id) []id {
	for variant := g; variant != nil; variant = variant.origin {
		if bases, edited := variant.edited[n]; edited {
			return bases
		}
	}
	if g.declared[n] == nil {
		bases := g.idsOf(g.read(g.values[n]))
		g.declared[n] = bases
	}
	return g.declared[n]
}

// resolve linearizes a node and all its ancestors. A node that is met again on the way is not yet ok, which rightly
// fails every node of the cycle.
func (g *Graph[T]) resolve(n id) *entry {
	if e := g.entries[n]; e != nil {
		return e
	}
	g.work += nodeCost
	bases := g.basesOf(n)
	e := &entry{node: n, bases: make([]*entry, len(bases))}
	g.entries[n] = e
	for i, base := range bases {
		e.bases[i] = g.resolve(base)
	}
	if e.failedBase() != nil {
		return e
	}
	if g.origin != nil {
		if old := g.origin.resolve(n); slices.Equal(old.bases, e.bases) {
			g.entries[n] = old
			return old
		}
	}
	switch len(e.bases) {
	case 0:
		e.size = 1
	case 1:
		e.size = 1 + e.bases[0].size
	default:
		g.merge(e)
	}
	return e
}

// merge merges the lists of a node with several bases.
func (h *hierarchy[T]) merge(e *entry) {
	m := &h.scratch
	m.items, m.cursors = m.items[:0], m.cursors[:0]
	for _, base := range e.bases {
		m.cursors = append(m.cursors, cursor{at: int32(len(m.items))})
		m.items = append(base.appendOrder(m.items), none)
	}
	m.cursors = append(m.cursors, cursor{at: int32(len(m.items))})
	m.items = append(e.appendBases(m.items), none)
	m.tallies = append(m.tallies, make([]tally, len(h.values)-len(m.tallies))...)
	m.ready = append(m.ready[:0], make([]uint64, words(len(m.cursors)))...)
	h.work += len(m.items)

	m.start()
	e.merged = m.run(make([]id, 0, e.bases[0].size+len(e.bases)))
	if e.heads = m.heads(); e.heads == nil {
		e.size = 1 + len(e.merged)
		return
	}
	for _, item := range m.items {
		if item != none {
			m.tallies[item] = tally{}
		}
	}
}

func (g *Graph[T]) errorOf(e *entry) error {
	culprit, cycle := e.fault()
	if cycle != nil {
		return &CycleError[T]{valuesOf(g.values, cycle)}
	}
	node := g.values[culprit.node]
	if base := culprit.duplicate(); base != none {
		return &DuplicateBaseError[T]{node, g.values[base]}
	}
	stuck := MergeError[T]{valuesOf(g.values, culprit.merged), valuesOf(g.values, culprit.heads)}
	return &ConflictError[T]{node, stuck, g, culprit}
}
