package sketch

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mro/mro/internal/syntax"
)

func isBuiltin(name string) bool { return name == "dict" || name == "object" }

var readable = []struct{ sketch, classes string }{
	{"A(B,C) B(D,E) C(E,F)", "D|E|B(D, E)|F|C(E, F)|A(B, C)"},
	{"X Y B(Y) A(X)", "X|Y|B(Y)|A(X)"},
	{" A ( B , C , ) ;\r\n\tB();; C(),D(A)E(A)", "B|C|A(B, C)|D(A)|E(A)"},
	{"甲（乙，丙、丁）；\u3000乙（丁）", "丁|乙(丁)|丙|甲(乙, 丙, 丁)"},
	{"Ａ(ﬁ) B(A) fi()", "fi|A(fi)|B(A)"},
	{"O A(O) B(object)", "A(object)|B(object)"},
	{"# it's X(Y)\nA(B, # first\r C)#\nB() ＃ 注", "B|C|A(B, C)"},
	{"A(O) O()", "O|A(O)"},
	{"A(dict)", "A(dict)"},
	{"A(dict) dict(B)", "B|dict(B)|A(dict)"},
	{"A(B,B)", "B|A(B, B)"},
	{"match(type)", "type|match(type)"},
}

func TestPython(t *testing.T) {
	for _, test := range readable {
		want := "class " + strings.ReplaceAll(test.classes, "|", ": pass\nclass ") + ": pass\n"
		if got, err := Python(test.sketch, isBuiltin); got != want || err != nil {
			t.Errorf("%q gives %v\n%s\nwant\n%s", test.sketch, err, got, want)
		}
	}
}

var unreadable = []struct{ sketch, want string }{
	{" ; ", "1:1: the sketch has no class of its own; write one such as A(B,C)"},
	{"A(A)", "1:3: A inherits from itself: A -> A"},
	{"Z(A) A(B)\nB(C) C(X,A)", "2:10: A inherits from itself: A -> B -> C -> A"},
	{"A(B)B(C)C(D)D(E)E(F)F(G)G(H)H(I)I(J)J(A)", "1:39: A inherits from itself: A -> B -> C -> D -> ... -> G -> H -> I -> J -> A"},
	{"甲(B) 甲(C)", "1:6: 甲 is defined twice"},
	{"object(A)", "1:1: object is the root of every class, and can't be defined"},
	{"A(B", "1:4: expected ',' or ')', found the end of the sketch"},
	{"A(B C)", "1:5: expected ',' or ')', found 'C'"},
	{"A(B(C))", "1:4: expected ',' or ')', found '('"},
	{"A(abc.ABC)", "1:6: expected ',' or ')', found '.'"},
	{"A(,)", "1:3: expected the name of a class, found ','"},
	{"A(B))", "1:5: expected the name of a class, found ')'"},
	{"1A", "1:1: expected the name of a class, found '1'"},
	{"A\xff", "1:2: expected the name of a class, found '\uFFFD'"},
	{"class A(B): pass", "1:1: 'class' is a keyword of Python; a sketch has only names, as in A(B,C)"},
}

func TestErrors(t *testing.T) {
	for _, test := range unreadable {
		if _, err := Python(test.sketch, isBuiltin); fmt.Sprint(err) != Path+":"+test.want {
			t.Errorf("%q gives %v, want %s", test.sketch, err, test.want)
		}
	}
}

func TestLargeSketch(t *testing.T) {
	var chain, bases strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&chain, "C%d(C%d) ", i, i+1)
	}
	for i := range 2000 {
		fmt.Fprintf(&bases, "B%d,", i)
	}
	source, err := Python(chain.String()+"Wide("+bases.String()+")", isBuiltin)
	if err != nil || !strings.HasPrefix(source, "class C3000: pass\nclass C2999(C3000)") || strings.Count(source, "\n") != 5002 {
		t.Errorf("got %v and %d lines: %.80s", err, strings.Count(source, "\n"), source)
	}
}

// FuzzPython checks that a sketch gives either a located error or source that defines each name before its use.
func FuzzPython(f *testing.F) {
	for _, test := range readable {
		f.Add(test.sketch)
	}
	for _, test := range unreadable {
		f.Add(test.sketch)
	}
	f.Fuzz(func(t *testing.T, sketch string) {
		source, err := Python(sketch, isBuiltin)
		if err != nil {
			if located, ok := errors.AsType[*syntax.Error](err); !ok || located.Line < 1 || located.Column < 1 {
				t.Fatalf("no place in %v", err)
			}
			return
		}
		file := syntax.ParseText(Path, source)
		if len(file.Errors) > 0 {
			t.Fatalf("%v in\n%s", file.Errors[0], source)
		}
		defined := map[string]bool{}
		for _, s := range file.Body {
			class := s.(*syntax.ClassDef)
			for _, arg := range class.Args {
				if base := arg.Value.(*syntax.Name).ID; !defined[base] && !isBuiltin(base) {
					t.Fatalf("%s is used too early in\n%s", base, source)
				}
			}
			if defined[class.Name.Name] {
				t.Fatalf("%s is defined twice in\n%s", class.Name.Name, source)
			}
			defined[class.Name.Name] = true
		}
	})
}
