package c3

import "slices"

// Cycle returns the cause of the conflict: a shortest cycle of constraints, each taken from one list of the merge and
// traced to its reasons. The After of each is the Before of the next, and that of the last is the Before of the first.
func (e *ConflictError[T]) Cycle() []Constraint[T] {
	var cycle []Constraint[T]
	for _, c := range contradiction(e.entry, &e.graph.work) {
		var prefix []T
		if c.heirs != nil {
			prefix = []T{e.Node}
		}
		cycle = append(cycle, e.graph.constraint(prefix, c.heirs, c.links))
	}
	return cycle
}

// claim is one constraint of a contradiction.
type claim struct {
	links []link
	heirs map[*entry]*entry // the ancestry of the base that it comes from; nil if it comes from the list of bases
}

// contradiction explains a merge that failed, and not for a duplicate base.
func contradiction(e *entry, work *int) []claim {
	// What a merge can take from either end is on no cycle.
	lists := reversedRemains(reversedRemains(e.lists(), work), work)

	var claims []claim
	for _, h := range newPrecedence(lists, work).cycle() {
		if int(h.list) == len(e.bases) {
			claims = append(claims, claim{links: []link{{h.before, h.after, BaseOrder, e}}})
			continue
		}
		base := e.bases[h.list]
		t := newTracer(base, work)
		claims = append(claims, claim{t.trace(nil, base, h.before, h.after), t.heirs})
	}
	return claims
}

// reversedRemains merges the lists until it sticks, and returns what remains of each, reversed in place.
func reversedRemains(lists [][]id, work *int) [][]id {
	var room smallRoom[id]
	m, _ := load(lists, &room)
	*work += 2 * len(m.items)
	starts := slices.Clone(m.cursors)
	m.run(nil)
	for i, c := range m.cursors {
		lists[i] = lists[i][c.at-starts[i].at:]
		slices.Reverse(lists[i])
	}
	return lists
}
