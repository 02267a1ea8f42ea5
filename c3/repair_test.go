package c3_test

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/c3"
)

type options = c3.RepairOptions[string]

func everything(string) bool { return true }

func only(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, name) }
}

func allRepairs(g *c3.Graph[string], node string, o options) ([]c3.Repair[string], error) {
	var repairs []c3.Repair[string]
	for repair, err := range g.Repairs(node, o) {
		if err != nil {
			return repairs, err
		}
		repairs = append(repairs, repair)
	}
	return repairs, nil
}

func firstRepair(g *c3.Graph[string], node string, o options) (c3.Repair[string], error) {
	next, stop := iter.Pull2(g.Repairs(node, o))
	defer stop()
	repair, err, _ := next()
	return repair, err
}

func precedes(node, x, y string) func(*c3.Graph[string]) bool {
	return func(g *c3.Graph[string]) bool {
		order, _ := g.Linearize(node)
		return slices.Index(order, x) < slices.Index(order, y)
	}
}

const noOrderWorks = "N4(N2,N1) N5(N3,N1) N6(N3,N2) N7(N4,N3) N8(N5,N2) N9(N6,N1) Z(N9,N8,N7)"

func TestRepairs(t *testing.T) {
	const crossed, none, gaveUp = "A(X,Y) B(Y,X) Z(A,B)", "c3: no repair exists", "c3: gave up the search for a repair"
	for name, test := range map[string]struct {
		sketch  string
		options options
		want    string
	}{
		"nothing wrong":     {"Z(A,B)", options{}, "0"},
		"reorder, or drop":  {"B(A) Z(A,B)", options{}, "1 Z(B,A); 1 Z(B)"},
		"duplicate":         {"Z(A,B,A)", options{}, "1 Z(A,B); 1 Z(B,A)"},
		"drop and reorder":  {"B(A) Z(A,B,B)", options{}, "2 Z(B,A); 2 Z(B)"},
		"node not editable": {"B(A) Z(A,B)", options{Editable: only("B")}, none},
		"node alone":        {crossed, options{}, none},
		"one ancestor":      {crossed, options{Editable: only("A")}, "1 A(Y,X) changes [A]"},
		"either ancestor":   {crossed, options{Editable: everything}, "1 B(X,Y) changes [B]; 1 A(Y,X) changes [A]"},
		"behind a tie-break": {
			"P(X) A(P,Y) B(Y,X) Z(A,B)", options{Editable: only("A")}, "1 A(Y,P) changes [A]",
		},
		"a dependent forbids one": {
			crossed + " W(B,Y,X)", options{Editable: only("A", "B"), Dependents: []string{"W"}}, "1 A(Y,X) changes [A]",
		},
		"a dependent follows": {
			crossed + " W(B) V(X)", options{Editable: only("B"), Dependents: []string{"V", "W", "W", "Z"}},
			"1 B(X,Y) changes [B W]",
		},
		"a waiting dependent decides": {
			crossed + " W(Z,Y,X)", options{Editable: everything, Dependents: []string{"W"}},
			"1 A(Y,X) changes [A]; 1 B(X,Y) changes [B] fails [W]",
		},
		"dependents with other faults": {
			crossed + " V(X,X) W(Z,V) U(Z,U)", options{Editable: only("B"), Dependents: []string{"U", "V", "W"}},
			"1 B(X,Y) changes [B]",
		},
		"two ancestors": {
			"A(X,Y) B(Y,X) C(Y,X) Z(A,B,C)", options{Editable: only("B", "C")}, "2 B(X,Y) C(X,Y) changes [B C]",
		},
		"goal in an ancestor": {
			"A(View,Mixin) Z(A)", options{Editable: everything, Goal: precedes("Z", "Mixin", "View")},
			"1 A(Mixin,View) changes [Z A]",
		},
		"goal against inheritance": {"B(A) Z(B,C)", options{Goal: precedes("Z", "A", "B")}, none},
		"no order works":           {noOrderWorks, options{Editable: everything}, none},
		"too small a budget":       {noOrderWorks, options{Editable: everything, Budget: 5000}, gaveUp},
		"fixed ancestors disagree": {
			"A(X,Y) B(Y,W) C(W,X) Z(M1,M2,M3,M4,M5,M6,M7,M8,M9,A,B,C) M9(M8) M8(M7) M7(M6) M6(M5)", options{Budget: 1}, none,
		},
		"last resort": {
			"B(A) C(B) D(C) E(D) Z(M,A,B,C,D,A,E,N)", options{Budget: 1}, "4 Z(M,E,D,C,B,A,N); " + gaveUp,
		},
		"fault in a base": {"A(X,X) Z(A)", options{Editable: everything}, "c3: A has the base X twice"},
	} {
		t.Run(name, func(t *testing.T) {
			repairs, err := allRepairs(parse(test.sketch).graph(), "Z", test.options)
			var got []string
			for _, repair := range repairs {
				text := fmt.Sprint(repair.Moves)
				for _, edit := range repair.Edits {
					text += fmt.Sprintf(" %s(%s)", edit.Node, strings.Join(edit.Bases, ","))
				}
				if repair.Changed != nil {
					text += fmt.Sprint(" changes ", repair.Changed)
				}
				if repair.Failing != nil {
					text += fmt.Sprint(" fails ", repair.Failing)
				}
				got = append(got, text)
			}
			if err != nil {
				got = append(got, err.Error())
			}
			if got := strings.Join(got, "; "); got != test.want {
				t.Errorf("\n got %s\nwant %s", got, test.want)
			}
		})
	}
}

// rewrites gives every list of bases that moves can make of a declaration, with the fewest moves that do.
func (h hierarchy) rewrites(name string, mayDrop bool) map[string]int {
	moves := map[string]int{strings.Join(h.bases(name), ","): 0}
	for queue := [][]string{h.bases(name)}; len(queue) > 0; queue = queue[1:] {
		reach := func(bases []string) {
			if _, seen := moves[strings.Join(bases, ",")]; !seen {
				moves[strings.Join(bases, ",")] = moves[strings.Join(queue[0], ",")] + 1
				queue = append(queue, bases)
			}
		}
		for i, base := range queue[0] {
			rest := slices.Delete(slices.Clone(queue[0]), i, i+1)
			for to := range queue[0] {
				reach(slices.Insert(slices.Clone(rest), to, base))
			}
			if mayDrop && slices.ContainsFunc(rest, func(other string) bool { return slices.Contains(h.depthFirst(other), base) }) {
				reach(rest)
			}
		}
	}
	return moves
}

// fewestMoves tries every rewrite of the editable classes. It returns -1 if none is good.
func (h hierarchy) fewestMoves(node string, editable []string, good func(hierarchy) bool) int {
	if len(editable) == 0 {
		return map[bool]int{true: 0, false: -1}[good(h)]
	}
	best := -1
	for bases, moves := range h.rewrites(editable[0], editable[0] == node) {
		more := h.with(editable[0], strings.Split(bases, ",")).fewestMoves(node, editable[1:], good)
		if more >= 0 && (best < 0 || moves+more < best) {
			best = moves + more
		}
	}
	return best
}

// checkRepairs compares the search with trying everything, and returns the size of the smallest repair, or -1.
func checkRepairs(t *testing.T, h hierarchy, node string, goal func(*c3.Graph[string]) bool) int {
	t.Helper()
	var editable, working []string
	for i, name := range h.names() {
		if h.textbook(name) != nil {
			working = append(working, name)
		}
		if name == node || i%2 > 0 && slices.Contains(h.depthFirst(node), name) {
			editable = append(editable, name)
		}
	}
	good := func(edited hierarchy) bool {
		g := edited.graph()
		return !slices.ContainsFunc(append(working, node), func(name string) bool {
			_, err := g.Linearize(name)
			return err != nil
		}) && (goal == nil || goal(g))
	}
	want := h.fewestMoves(node, editable, good)
	repairs, err := allRepairs(h.graph(), node, options{Editable: only(editable...), Dependents: working, Goal: goal})
	if want < 0 && !errors.Is(err, c3.ErrNoRepair) || want >= 0 && (err != nil || repairs[0].Moves != want) {
		t.Fatalf("%v: repairs of %s in %v are %v, %v; the smallest has %d moves", h, node, editable, repairs, err, want)
	}
	for i, repair := range repairs {
		edited, moves := h, 0
		for _, edit := range repair.Edits {
			edited = edited.with(edit.Node, edit.Bases)
			moves += h.rewrites(edit.Node, edit.Node == node)[strings.Join(edit.Bases, ",")]
		}
		changed := slices.DeleteFunc(slices.Clone(working), func(name string) bool {
			return slices.Equal(h.textbook(name), edited.textbook(name))
		})
		order, _ := repair.Graph.Linearize(node)
		if !good(edited) || moves != repair.Moves || moves < repairs[max(i-1, 0)].Moves ||
			!slices.Equal(changed, slices.Sorted(slices.Values(repair.Changed))) || !slices.Equal(order, edited.textbook(node)) {
			t.Fatalf("%v: repair %d of %s is wrong: %+v", h, i, node, repair)
		}
	}
	return want
}

func TestRepairsAreProvedSmallestAndComplete(t *testing.T) {
	ofFaults, forGoals := map[int]int{}, map[int]int{}
	for h := range randomHierarchies(1500, 9, 3) {
		for _, name := range h.names() {
			if _, err := h.graph().Lists(name); err == nil && h.textbook(name) == nil {
				ofFaults[checkRepairs(t, h, name, nil)]++
			}
		}
		if order := h.textbook("G"); len(order) > 4 {
			forGoals[checkRepairs(t, h, "G", precedes("G", order[len(order)-2], order[2]))]++
		}
	}
	for _, sizes := range []map[int]int{ofFaults, forGoals} {
		if sizes[-1] == 0 || sizes[1] == 0 || sizes[2] == 0 {
			t.Errorf("the repairs are too uniform to test much: %v", sizes)
		}
	}
}
