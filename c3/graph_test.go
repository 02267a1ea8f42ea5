package c3_test

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/pythontest"
)

func TestKnownOrders(t *testing.T) {
	const (
		shared  = "B1(A1,A2) B2(A2) B3(A2,A3) C1(B1) C2(B1,B2) C3(B2,B3) D(C1,C2,C3)"
		stepped = "B1(A1,A2) B2(A2,A3) B3(A3) C(B1,B2,B3) C1(B1) C2(B1,B2) C3(B2,B3) D(C1,C2,C3)"
	)
	for _, test := range []struct{ sketch, order, otherShortcut string }{
		{"B(D,E) C(E,F) A(B,C)", "A B D C E F", ""},
		{shared, "D C1 C2 B1 A1 C3 B2 B3 A2 A3", ""},
		{shared, "C3 B2 B3 A2 A3", ""},
		{stepped, "C B1 A1 B2 A2 B3 A3", ""},
		{stepped, "D C1 C2 B1 A1 C3 B2 A2 B3 A3", ""},
		{"C(A,B) D(C,A)", "D C A B", "D C B A"},
		{"C(A) D(A,B) E(D,C)", "E D C A B", "E D B C A"},
		{
			"Add(Expr,AssocOp) Expr(Basic,EvalfMixin) AssocOp(Basic) Basic(Printable)", // sympy.Add
			"Add Expr AssocOp Basic Printable EvalfMixin", "Add Expr EvalfMixin AssocOp Basic Printable",
		},
	} {
		t.Run(test.order, func(t *testing.T) {
			g, want := parse(test.sketch).graph(), strings.Fields(test.order+" object")
			if got, err := g.Linearize(want[0]); !slices.Equal(got, want) {
				t.Errorf("Linearize = %v, %v", got, err)
			}
			if test.otherShortcut != "" {
				want = strings.Fields(test.otherShortcut + " object")
			}
			if walk, err := g.Shortcut(want[0]); !slices.Equal(walk.Order, want) {
				t.Errorf("Shortcut = %v, %v; want %v", walk.Order, err, want)
			}
		})
	}
}

func TestErrorsNameTheNodeAtFault(t *testing.T) {
	for sketch, want := range map[string]string{
		"A(X,Y) B(Y,X) Z(A,B)":      "c3: the bases of Z allow no consistent order for [X Y]",
		"B(A) C(A,B) Z(Y,C)":        "c3: the bases of C allow no consistent order for [A B]",
		"Z(A,B,B,A)":                "c3: Z has the base A twice",
		"C(A,A) Z(C,C)":             "c3: C has the base A twice",
		"Z(Z)":                      "c3: Z inherits from itself: [Z]",
		"Z(X,A) A(B) B(X,C) C(A,X)": "c3: A inherits from itself: [A B C]",
	} {
		if order, err := parse(sketch).graph().Linearize("Z"); err == nil || err.Error() != want || order != nil {
			t.Errorf("%s: got %v, %v; want %s", sketch, order, err, want)
		}
	}
}

func TestConflictWrapsTheFailedMerge(t *testing.T) {
	_, err := parse("A(X,Y) B(Y,X) Z(A,B)").graph().Linearize("Z")
	got, _ := errors.AsType[*c3.MergeError[string]](err)
	if want := (&c3.MergeError[string]{Merged: []string{"A", "B"}, Heads: []string{"X", "Y"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestQuestionsAboutACycleFail(t *testing.T) {
	g := parse("Z(A,X) A(B) B(A)").graph()
	for _, node := range []string{"Z", "A"} {
		errs := map[string]error{}
		_, errs["Lists"] = g.Lists(node)
		_, errs["Shortcut"] = g.Shortcut(node)
		_, errs["Why"] = g.Why(node, "A", "B")
		for _, errs["Repairs"] = range g.Repairs(node, c3.RepairOptions[string]{}) {
			break
		}
		for question, err := range errs {
			if _, ok := errors.AsType[*c3.CycleError[string]](err); !ok {
				t.Errorf("%s(%s) gives %v", question, node, err)
			}
		}
	}
}

func isSubsequence(part, whole []string) bool {
	return slices.Equal(part, slices.DeleteFunc(slices.Clone(whole), func(s string) bool { return !slices.Contains(part, s) }))
}

func TestLinearizationIsTheTextbooksMonotonicAndKeepsLocalOrder(t *testing.T) {
	for h := range randomHierarchies(300, 10, 4) {
		g := h.graph()
		for name := range h {
			order, err := g.Linearize(name)
			if want := h.textbook(name); !slices.Equal(order, want) || (err == nil) != (want != nil) {
				t.Fatalf("%v: %s has %v, %v; want %v", h, name, order, err, want)
			}
			if err != nil {
				continue
			}
			lists, _ := g.Lists(name)
			if !slices.Equal(lists[len(lists)-1], g.Bases(name)) {
				t.Fatalf("%v: the lists of %s, %v, don't end with its bases", h, name, lists)
			}
			for _, list := range lists {
				if !isSubsequence(list, order) {
					t.Fatalf("%v: %v doesn't keep %v", h, order, list)
				}
			}
		}
	}
}

func TestOrdersAndHeadsAreCPythons(t *testing.T) {
	const script = `
import json, sys
for line in sys.stdin:
    made = {}
    for name, bases in json.loads(line).items():
        if all(base in made for base in bases or ()):
            try:
                made[name] = type(name, tuple(made[base] for base in bases or ()), {})
                print(*(c.__name__ for c in made[name].__mro__))
            except TypeError as error:
                print(*str(error).replace(",", "").split("bases ")[-1].split())
`
	var input strings.Builder
	var want []string
	for h := range randomHierarchies(200, 10, 4) {
		if err := json.NewEncoder(&input).Encode(h); err != nil {
			t.Fatal(err)
		}
		g := h.graph()
		for _, name := range h.names() {
			if _, err := g.Lists(name); err != nil {
				continue
			}
			words, err := g.Linearize(name)
			if conflict, ok := errors.AsType[*c3.ConflictError[string]](err); ok {
				words = conflict.Heads
			} else if twice, ok := errors.AsType[*c3.DuplicateBaseError[string]](err); ok {
				words = []string{"duplicate base class", twice.Base}
			}
			want = append(want, strings.Join(words, " "))
		}
	}
	got := strings.Split(strings.TrimSpace(pythontest.Newest(t).Run(t, input.String(), "-c", script)), "\n")
	for i := range want {
		if i == len(got) || strings.TrimSpace(got[i]) != want[i] {
			t.Fatalf("class %d: we give %q, CPython %q", i, want[i], got[i:min(i+1, len(got))])
		}
	}
}

// answers asks about the nodes in a random order.
func answers(g *c3.Graph[string], names []string, random *rand.Rand) map[string]string {
	result := map[string]string{}
	for _, i := range random.Perm(len(names)) {
		order, err := g.Linearize(names[i])
		if result[names[i]] = strings.Join(order, " "); err != nil {
			result[names[i]] = err.Error()
		}
	}
	return result
}

func TestAnswersDependOnNeitherEarlierQuestionsNorEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for h := range randomHierarchies(300, 8, 3) {
		names, g := h.names(), h.graph()
		for range 3 { // any edit, so some make or break cycles
			edit := c3.Edit[string]{Node: names[random.IntN(len(names))]}
			for range 1 + random.IntN(2) {
				edit.Bases = append(edit.Bases, names[random.IntN(len(names))])
			}
			edited := g.With(edit)
			got := answers(edited, names, random)
			if before, want := answers(g, names, random), answers(h.graph(), names, random); !maps.Equal(before, want) {
				t.Fatalf("%v: after With(%v) the origin gives %v, want %v", h, edit, before, want)
			}
			h, g = h.with(edit.Node, edit.Bases), edited
			if want := answers(h.graph(), names, random); !maps.Equal(got, want) {
				t.Fatalf("%v: With(%v) gives %v, want %v", h, edit, got, want)
			}
		}
	}
}

func TestBasesAreReadOnce(t *testing.T) {
	h, reads := diamonds(5).opposed("X", "Y"), map[string]int{}
	g := c3.NewGraph(func(name string) []string {
		reads[name]++
		return h.bases(name)
	})
	if _, err := g.Shortcut("Bad"); err != nil {
		t.Fatal(err)
	}
	if _, err := allRepairs(g, "Bad", c3.RepairOptions[string]{Editable: everything}); err != nil {
		t.Fatal(err)
	}
	for name, count := range reads {
		if count != 1 {
			t.Errorf("the bases of %s were read %d times", name, count)
		}
	}
}

func TestShortcutKeepsLastOccurrences(t *testing.T) {
	for h := range randomHierarchies(300, 9, 3) {
		listing := h.depthFirst("I")
		var want []string
		arrows := 0
		for i, name := range listing {
			if !slices.Contains(listing[i+1:], name) {
				want = append(want, name)
				arrows += len(h.bases(name))
			}
		}
		walk, err := h.graph().Shortcut("I")
		followed := []string{"I"}
		for _, arrow := range walk.Arrows {
			if arrow.Followed() {
				followed = append(followed, arrow.To)
			}
		}
		if !slices.Equal(walk.Order, want) || !slices.Equal(followed, want) || len(walk.Arrows) != arrows {
			t.Fatalf("%v: got %v, %v; want %v and %d arrows", h, walk, err, want, arrows)
		}
	}
}
