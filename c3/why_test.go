package c3_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/c3"
)

func describe(constraints ...c3.Constraint[string]) string {
	var parts []string
	for _, constraint := range constraints {
		var links []string
		for _, link := range constraint.Links {
			links = append(links, fmt.Sprintf("%s<%s %v %s", link.Before, link.After, link.Cause, strings.Join(link.Path, ".")))
		}
		parts = append(parts, strings.Join(links, ", "))
	}
	return strings.Join(parts, "; ")
}

func cycleOf(g *c3.Graph[string], node string) []c3.Constraint[string] {
	_, err := g.Linearize(node)
	if conflict, ok := errors.AsType[*c3.ConflictError[string]](err); ok && conflict.Node == node {
		return conflict.Cycle()
	}
	return nil
}

func TestCycleNamesTheDeclarations(t *testing.T) {
	for sketch, want := range map[string]string{
		"A(X,Y) B(Y,X) Z(A,B)":           "X<Y base order Z.A; Y<X base order Z.B",
		"B(A) Z(A,B)":                    "A<B base order Z; B<A inheritance Z.B",
		"C(B) B(A) Z(A,C)":               "A<C base order Z; C<B inheritance Z.C, B<A inheritance Z.C.B",
		"Z(object,A)":                    "object<A base order Z; A<object inheritance Z.A",
		"A(X,Y) B(Y,W) C(W,X) Z(A,B,C)":  "X<Y base order Z.A; Y<W base order Z.B; W<X base order Z.C",
		"P(X) A(P,Y) Q(A) B(Y,X) Z(Q,B)": "X<Y tie-break Z.Q.A; Y<X base order Z.B",
		// The merge sticks at a cycle of three, but a shorter one lies behind it.
		"A(X,Y,P,Q) B(Y,W,Q,P) C(W,X) Z(A,B,C)": "P<Q base order Z.A; Q<P base order Z.B",
	} {
		if got := describe(cycleOf(parse(sketch).graph(), "Z")...); got != want {
			t.Errorf("%s:\n got %s\nwant %s", sketch, got, want)
		}
	}
}

func TestWhy(t *testing.T) {
	for _, test := range []struct{ sketch, x, y, want string }{
		{"Z(A,B,C)", "C", "A", "A<C base order Z"},
		{"Z(A) A(B)", "Z", "B", "Z<A inheritance Z, A<B inheritance Z.A"},
		{"Z(A) A(P,Y) P(X)", "X", "Y", "X<Y tie-break Z.A"},
		{"Z(A,B) A(P,Y) P(X) B(X,Y)", "X", "Y", "X<Y base order Z.B"},
		{"Z(B,A) A(P,Y) P(X) B(Y,W)", "X", "W", "X<Y tie-break Z.A, Y<W base order Z.B"},
		{"Z(A)", "A", "Q", "c3: Q is not an ancestor of Z"},
		{"Z(A)", "A", "A", "c3: A is neither before nor after itself"},
	} {
		constraint, err := parse(test.sketch).graph().Why("Z", test.x, test.y)
		got := describe(constraint)
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%v: got %s", test, got)
		}
	}
}

// distances gives the fewest steps from one name to another, where a step goes forward in one list.
func distances(lists [][]string) map[[2]string]int {
	steps := map[[2]string]int{}
	for _, list := range lists {
		for i, x := range list {
			for _, y := range list[i+1:] {
				steps[[2]string{x, y}] = 1
			}
		}
	}
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
	for _, via := range names {
		for _, x := range names {
			for _, y := range names {
				first, second, direct := steps[[2]string{x, via}], steps[[2]string{via, y}], steps[[2]string{x, y}]
				if first > 0 && second > 0 && (direct == 0 || first+second < direct) {
					steps[[2]string{x, y}] = first + second
				}
			}
		}
	}
	return steps
}

// checkConstraint tests that the links form a chain, and that each is true of the hierarchy.
func checkConstraint(t *testing.T, h hierarchy, node string, constraint c3.Constraint[string]) {
	t.Helper()
	at := constraint.Before
	for _, link := range constraint.Links {
		pair := []string{link.Before, link.After}
		valid := link.Before == at && link.Path[0] == node && link.Path[len(link.Path)-1] == link.Node
		for i, base := range link.Path[1:] {
			valid = valid && slices.Contains(h.bases(link.Path[i]), base)
		}
		switch link.Cause {
		case c3.BaseOrder:
			valid = valid && isSubsequence(pair, h.bases(link.Node))
		case c3.Inheritance:
			valid = valid && link.Before == link.Node && slices.Contains(h.bases(link.Node), link.After)
		case c3.TieBreak:
			lists, _ := h.graph().Lists(link.Node)
			valid = valid && isSubsequence(pair, h.textbook(link.Node)) && distances(lists)[[2]string(pair)] == 0
		}
		if !valid {
			t.Fatalf("%v: in %s, %+v has the false link %+v", h, node, constraint, link)
		}
		at = link.After
	}
	if at != constraint.After {
		t.Fatalf("%v: in %s, the links of %+v end elsewhere", h, node, constraint)
	}
}

func TestWhyIsTrueAndBlamesTheTieBreakOnlyIfItMust(t *testing.T) {
	for h := range randomHierarchies(150, 11, 3) {
		g, order := h.graph(), h.textbook("K")
		var declarations [][]string
		for _, name := range order {
			declarations = append(declarations, append([]string{name}, h.bases(name)...))
		}
		declared := distances(declarations)
		for i, x := range order {
			for _, y := range order[i+1:] {
				constraint, err := g.Why("K", y, x)
				if err != nil || constraint.Before != x || constraint.After != y {
					t.Fatalf("%v: Why(%s, %s) = %v, %v", h, y, x, constraint, err)
				}
				checkConstraint(t, h, "K", constraint)
				tied := slices.ContainsFunc(constraint.Links, func(l c3.Link[string]) bool { return l.Cause == c3.TieBreak })
				if want := declared[[2]string{x, y}]; tied != (want == 0) || !tied && len(constraint.Links) != want {
					t.Fatalf("%v: got %s, but the shortest declared chain has %d links", h, describe(constraint), want)
				}
			}
		}
	}
}

func TestCycleIsTrueAndShortest(t *testing.T) {
	lengths := map[int]int{}
	for h := range randomHierarchies(1000, 12, 4) {
		g := h.graph()
		for name := range h {
			cycle := cycleOf(g, name)
			if cycle == nil {
				continue
			}
			lengths[len(cycle)]++
			lists, _ := g.Lists(name)
			steps := distances(lists)
			for i, constraint := range cycle {
				checkConstraint(t, h, name, constraint)
				if constraint.After != cycle[(i+1)%len(cycle)].Before || steps[[2]string{constraint.Before, constraint.After}] != 1 {
					t.Fatalf("%v: %s is no cycle of the lists of %s", h, describe(cycle...), name)
				}
			}
			for pair, length := range steps {
				if pair[0] == pair[1] && length < len(cycle) {
					t.Fatalf("%v: got %s, but %s is on a cycle of %d", h, describe(cycle...), pair[0], length)
				}
			}
		}
	}
	if lengths[2] == 0 || lengths[3] == 0 {
		t.Errorf("the cycles are too uniform to test much: %v", lengths)
	}
}
