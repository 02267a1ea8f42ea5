package c3

import (
	"fmt"
	"slices"
)

// Constraint says that one node comes before another, and why.
type Constraint[T comparable] struct {
	Before, After T
	Links         []Link[T] // a chain from Before to After; never empty
}

// Link is one step in the reasons for a [Constraint].
type Link[T comparable] struct {
	Before, After T
	Cause         Cause
	Node          T // whose declaration or merge fixed the order

	// Path tells how the order was inherited. It leads from the node that was asked about to Node, both included,
	// and each has the next as a base. The paths of several links may share memory.
	Path []T
}

// Cause is the way in which a node fixes the order of two nodes.
type Cause int

const (
	// BaseOrder means that the node declares both as bases, in this order.
	BaseOrder Cause = iota
	// Inheritance means that the node is Before itself, and has After as a base.
	Inheritance
	// TieBreak means that the node's merge was free to take either first, and preferred the earlier list.
	// All its descendants are bound by that choice.
	TieBreak
)

func (c Cause) String() string {
	switch c {
	case BaseOrder:
		return "base order"
	case Inheritance:
		return "inheritance"
	case TieBreak:
		return "tie-break"
	}
	return fmt.Sprintf("Cause(%d)", int(c))
}

// Why explains the order of x and y in the linearization of node. The result's Before is whichever comes first.
//
// If declarations alone force the order, the links are a shortest chain of them. Otherwise at least one link is a
// [TieBreak], in the node that first made the choice.
//
// The error is that of [Graph.Linearize], or says that x and y are not two different nodes of the linearization.
func (g *Graph[T]) Why(node, x, y T) (Constraint[T], error) {
	e := g.resolve(g.idOf(node))
	if !e.ok() {
		return Constraint[T]{}, g.errorOf(e)
	}
	order := e.order()
	var at [2]int
	for i, wanted := range [2]T{x, y} {
		if at[i] = slices.Index(order, g.idOf(wanted)); at[i] < 0 {
			return Constraint[T]{}, fmt.Errorf("c3: %v is not an ancestor of %v", wanted, node)
		}
	}
	if x == y {
		return Constraint[T]{}, fmt.Errorf("c3: %v is neither before nor after itself", x)
	}
	t := newTracer(e, &g.work)
	return g.constraint(nil, t.heirs, t.trace(nil, e, order[min(at[0], at[1])], order[max(at[0], at[1])])), nil
}

// link is a [Link] without its path.
type link struct {
	before, after id
	cause         Cause
	entry         *entry
}

// constraint publishes a chain of links. Their paths begin with prefix, and go on as heirs says.
func (g *Graph[T]) constraint(prefix []T, heirs map[*entry]*entry, links []link) Constraint[T] {
	// A path serves for all the entries along it, and the last links tend to have the longest.
	paths := map[*entry][]T{}
	result := make([]Link[T], len(links))
	for i, l := range slices.Backward(links) {
		if paths[l.entry] == nil {
			var way []*entry
			for e := l.entry; e != nil; e = heirs[e] {
				way = append(way, e)
			}
			path := append(make([]T, 0, len(prefix)+len(way)), prefix...)
			for _, e := range slices.Backward(way) {
				path = append(path, g.values[e.node])
				paths[e] = slices.Clip(path)
			}
		}
		result[i] = Link[T]{g.values[l.before], g.values[l.after], l.cause, g.values[l.entry.node], paths[l.entry]}
	}
	return Constraint[T]{result[0].Before, result[len(result)-1].After, result}
}

// tracer finds the reasons for the order of a node's ancestors.
type tracer struct {
	entries      []*entry
	heirs        map[*entry]*entry
	declarations *precedence // list i is the node of entries[i] followed by its bases
	work         *int
}

func newTracer(e *entry, work *int) *tracer {
	t := &tracer{work: work}
	t.entries, t.heirs = e.ancestry()
	lists := make([][]id, len(t.entries))
	for i, ancestor := range t.entries {
		lists[i] = ancestor.appendBases([]id{ancestor.node})
	}
	t.declarations = newPrecedence(lists, work)
	return t
}

// trace appends the links that put x before y in the linearization of e.
func (t *tracer) trace(links []link, e *entry, x, y id) []link {
	if hops := t.declarations.between(x, y); hops != nil {
		for _, h := range hops {
			l := link{h.before, h.after, BaseOrder, t.entries[h.list]}
			if l.before == l.entry.node {
				l.cause = Inheritance
			}
			links = append(links, l)
		}
		return links
	}

	e = t.firstWithBoth(e, x, y)
	hops := newPrecedence(e.lists(), t.work).between(x, y)
	if hops == nil {
		return append(links, link{x, y, TieBreak, e})
	}
	for _, h := range hops {
		if int(h.list) == len(e.bases) {
			links = append(links, link{h.before, h.after, BaseOrder, e})
		} else {
			links = t.trace(links, e.bases[h.list], h.before, h.after)
		}
	}
	return links
}

// firstWithBoth climbs from e to where two ancestors, neither of which inherits from the other, come together.
func (t *tracer) firstWithBoth(e *entry, x, y id) *entry {
	var order []id
	hasBoth := func(base *entry) bool {
		*t.work += base.size
		order = base.appendOrder(order[:0])
		return slices.Contains(order, x) && slices.Contains(order, y)
	}
	for {
		next := 0
		if len(e.bases) > 1 {
			next = slices.IndexFunc(e.bases, hasBoth)
		}
		if next < 0 {
			return e
		}
		e = e.bases[next]
	}
}
