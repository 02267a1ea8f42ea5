package c3_test

import (
	"slices"
	"testing"
)

// largeCase is a hierarchy at the limit of what users bring, with a class that fails.
type largeCase struct {
	name, failing string
	hierarchy     hierarchy
	cycle, moves  int
}

func largeCases() []largeCase {
	reversed := chain(300)
	for i := range 300 {
		reversed["Bad"] = append(reversed["Bad"], numbered("C", i))
	}
	shared := chain(1000)
	for i := range 2000 {
		shared[numbered("B", i)] = []string{"Top"}
		shared["Bad"] = append(shared["Bad"], numbered("B", i))
	}
	return []largeCase{
		{"2000 bases on a chain of 1000", "Bad", shared.with("B1999", []string{"Y", "X"}), 2, 1},
		{"chain of 3000", "Bad", chain(3000).opposed("X", "Y"), 2, 1},
		{"root before a chain of 3000", "Bad", chain(3000).with("Bad", []string{"X", "Top"}), 2, 1},
		{"2000 bases", "Bad", wide(2000, 1).opposed("B0", "B1999"), 2, 1},
		{"2000 bases, the first too early", "Top", wide(2000, 1).with("B1999", []string{"B0"}), 2, 1},
		{"2000 bases in a ring", "Top", ring(2000), 2000, 1},
		{"300 diamonds", "Bad", diamonds(300).opposed("X", "Y"), 2, 1},
		{"300 diamonds and a tie-break", "Bad", diamonds(300).with("X", []string{"W"}).opposed("W", "Y"), 2, 1},
		{"300 bases in reverse", "Bad", reversed, 2, 299},
	}
}

// askEverything puts every kind of question to a new graph.
func (c largeCase) askEverything(t testing.TB) {
	t.Helper()
	g := c.hierarchy.graph()
	if cycle := cycleOf(g, c.failing); len(cycle) != c.cycle {
		t.Fatalf("the cycle has %d constraints, want %d", len(cycle), c.cycle)
	}
	repair, err := firstRepair(g, c.failing, options{Editable: everything, Dependents: c.hierarchy.names()})
	if err != nil || repair.Moves != c.moves {
		t.Fatalf("the repair has %d moves, want %d; error: %v", repair.Moves, c.moves, err)
	}
	order, err := repair.Graph.Linearize(c.failing)
	if err != nil {
		t.Fatal(err)
	}
	if why, err := repair.Graph.Why(c.failing, order[len(order)-2], order[1]); err != nil || why.Before != order[1] {
		t.Fatalf("Why puts %s first, want %s; error: %v", why.Before, order[1], err)
	}
	if walk, err := g.Shortcut(c.failing); !slices.Equal(slices.Sorted(slices.Values(walk.Order)), slices.Sorted(slices.Values(order))) {
		t.Fatalf("the shortcut has %d classes, C3 %d; error: %v", len(walk.Order), len(order), err)
	}
}

func TestLargeHierarchies(t *testing.T) {
	for _, c := range largeCases() {
		t.Run(c.name, func(t *testing.T) { c.askEverything(t) })
	}
}
