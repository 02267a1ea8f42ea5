package c3

// Walk is the outcome of [Graph.Shortcut].
type Walk[T comparable] struct {
	Order  []T        // the nodes as the walk reaches them
	Arrows []Arrow[T] // every arrow from one of them to a base, as the walk meets them
}

// Arrow leads from a node to one of its bases.
type Arrow[T comparable] struct {
	From, To T
	Later    int // how many more arrows to the same base the walk has yet to meet
}

// Followed reports whether the walk follows the arrow, which it does if no later one leads to the same base.
func (a Arrow[T]) Followed() bool { return a.Later == 0 }

// Shortcut orders the ancestors of a node by a rule of thumb: walk up depth-first, left to right, but pass over a
// base unless this is the last arrow to it. That equals a full depth-first listing in which only the last occurrence
// of each node is kept, but takes linear time.
//
// It is a teaching aid. It often agrees with [Graph.Linearize] but not always, and it gives an order even where C3
// finds a conflict. It fails only if there is a cycle, with the error of Linearize.
func (g *Graph[T]) Shortcut(node T) (Walk[T], error) {
	start := g.idOf(node)
	unmet := map[id]int{start: 0} // arrows, by the node that they lead to
	for todo := []id{start}; len(todo) > 0; todo = todo[1:] {
		for _, base := range g.basesOf(todo[0]) {
			if _, seen := unmet[base]; !seen {
				todo = append(todo, base)
			}
			unmet[base]++
		}
	}

	var walk Walk[T]
	var visit func(n id)
	visit = func(n id) {
		walk.Order = append(walk.Order, g.values[n])
		for _, base := range g.basesOf(n) {
			unmet[base]--
			walk.Arrows = append(walk.Arrows, Arrow[T]{g.values[n], g.values[base], unmet[base]})
			if unmet[base] == 0 {
				visit(base)
			}
		}
	}
	if unmet[start] == 0 {
		visit(start)
	}
	if len(walk.Order) < len(unmet) { // the nodes of a cycle wait for each other
		return Walk[T]{}, g.errorOf(g.resolve(start))
	}
	return walk, nil
}
