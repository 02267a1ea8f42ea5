package c3

import (
	"math"
	"slices"
)

// precedence reads each of some lists as saying that every node in it precedes all the later ones, and finds the
// shortest chains of such statements. Inside, it goes by the ids of its own merger.
type precedence struct {
	nodes  []id // by inner id
	items  []id
	places [][]place

	search  int32   // numbers the searches, so that the marks below need no clearing
	scanned []int32 // by item: the last search that passed it
	visits  []visit // by inner id
	queue   []id
	work    *int
}

type visit struct {
	search, hops int32
	from         id
	list         int32
}

// hop says that a list has one node before another.
type hop struct {
	before, after id
	list          int32
}

func newPrecedence(lists [][]id, work *int) *precedence {
	m, nodes := load(lists, new(smallRoom[id]))
	*work += nodeCost * (len(nodes) + len(m.items)/4)
	return &precedence{
		nodes:   nodes,
		items:   m.items,
		places:  m.places(),
		scanned: make([]int32, len(m.items)),
		visits:  make([]visit, len(nodes)),
		work:    work,
	}
}

// between returns the fewest hops that lead from one node of the lists to another, or nil.
func (p *precedence) between(x, y id) []hop {
	return p.chain(id(slices.Index(p.nodes, x)), id(slices.Index(p.nodes, y)), math.MaxInt)
}

// cycle returns the fewest hops that lead from any node back to itself, or nil. No list may hold a node twice.
// Among equals it prefers a cycle through the head of an early list.
func (p *precedence) cycle() []hop {
	var heads, others []id
	for at, item := range p.items {
		switch {
		case item == none:
		case at == 0 || p.items[at-1] == none:
			heads = append(heads, item)
		default:
			others = append(others, item)
		}
	}
	var best []hop
	limit := math.MaxInt
	tried := make([]bool, len(p.nodes))
	for _, start := range append(heads, others...) {
		// A shortest cycle changes lists at each of its nodes.
		if tried[start] || len(p.places[start]) < 2 {
			continue
		}
		tried[start] = true
		if hops := p.chain(start, start, limit); hops != nil {
			if best, limit = hops, len(hops)-1; len(best) == 2 {
				break
			}
		}
	}
	return best
}

// chain searches breadth-first for at most limit hops between two inner ids.
func (p *precedence) chain(from, to id, limit int) []hop {
	p.search++
	p.visits[from] = visit{search: p.search}
	p.queue = append(p.queue[:0], from)
	for i := 0; i < len(p.queue) && int(p.visits[p.queue[i]].hops) < limit; i++ {
		current := p.queue[i]
		*p.work += len(p.places[current])
		for _, place := range p.places[current] {
			// Once an item has been scanned, so has the rest of its list.
			for at := place.at + 1; p.items[at] != none && p.scanned[at] != p.search; at++ {
				p.scanned[at] = p.search
				next := p.items[at]
				arrival := visit{p.search, p.visits[current].hops + 1, current, place.list}
				if next == to {
					return p.retrace(to, arrival)
				}
				if p.visits[next].search != p.search {
					p.visits[next] = arrival
					p.queue = append(p.queue, next)
				}
			}
		}
	}
	return nil
}

func (p *precedence) retrace(to id, arrival visit) []hop {
	hops := make([]hop, arrival.hops)
	for i := range slices.Backward(hops) {
		hops[i] = hop{p.nodes[arrival.from], p.nodes[to], arrival.list}
		to, arrival = arrival.from, p.visits[arrival.from]
	}
	return hops
}
