package view

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mro/mro/internal/project"
)

const diamond = `class A:
    def f(self): print("A")
class B(A):
    def f(self):
        print("B")
        super().f()
class C(A):
    def f(self): print("C")
class D(B, C): pass
`

// summarize gives an answer's problems, MRO and runs, with bars between.
func summarize(v *Answer) string {
	var parts []string
	if v.Python2 != "" {
		parts = append(parts, "Python 2")
	}
	for _, p := range v.Problems {
		parts = append(parts, fmt.Sprintf("%s %d:%d", p.Kind, p.At.Line, p.At.Column))
	}
	if v.Class != nil {
		order := v.Class.Name + ":"
		for _, ancestor := range v.Class.Order {
			order += " " + ancestor.Class.Text
		}
		parts = append(parts, order)
	}
	for _, run := range v.Runs {
		line := run.Name + ":"
		for _, turn := range run.Turns {
			if line += " " + turn.Label; turn.Maybe {
				line += "?"
			}
		}
		if run.Skipped != nil {
			line += " not " + strings.Join(run.Skipped, " ")
		}
		if run.Partial {
			line += ", partial"
		}
		parts = append(parts, line)
	}
	return strings.Join(parts, " | ")
}

func TestPlay(t *testing.T) {
	p, err := project.Open(project.Options{Dir: t.TempDir(), Getenv: func(string) string { return "" }})
	if err != nil {
		t.Fatal(err)
	}
	const answer = "D: D B C A object | f: B C not A"
	edited := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(diamond) }
	for _, c := range []struct{ name, code, chosen, want string }{
		{"plain", diamond, "", answer},
		{"chosen", diamond, "B", "B: B A object | f: B A"},
		{"a last class with no base", diamond + "class Helper: pass", "", answer},
		{"in a function", "def main():\n    class A: pass\n    class B(A): pass", "", "main.<locals>.B: B A object"},
		{"a sketch", "A(B,C) # class\nB(D)", "", "A: A B D C object"},
		{"only a comment", "# A(B)", "", ""},

		{"full-width brackets", edited("super()", "super（）"), "", "SyntaxError 6:14"},
		{"one space too many", edited("        super", "         super"), "", "SyntaxError 6:10"},
		{"a return out of place", edited("        super().f()", "    return 1"), "", "SyntaxError 6:5"},
		{"a class that can't be read", edited("C(A):", "C(A)"), "", "SyntaxError 7:11"},
		{"output after the code", diamond + "[<class 'D'>, <class 'B'>]", "", "SyntaxError 10:2 | " + answer + ", partial"},
		{"a session", ">>> class A: pass\n...\n>>> class B(A): pass\n>>> Bb()\nTraceback", "", "NameError 4:5 | B: B A object"},
		{"Python 2", diamond + "print D.__bases__", "", "Python 2 | " + answer},
		{"Python 2 in a method", edited("super()", "print super(B, self)"), "", "Python 2 | " + answer},
		{"Python 2 on the line of a def", edited(`print("C")`, `print "C"`), "", "Python 2 | " + answer},

		{"a conflict elsewhere", diamond + "class E(A, B): pass", "D", "inconsistent-mro 10:9 | " + answer},
		{"a conflict that is caught", diamond + "try:\n    class E(A, B): pass\nexcept TypeError: pass", "D", "inconsistent-mro 11:13 | " + answer},
		{"a conflict in a call", diamond + "E = type('E', (A, B), {})", "", "inconsistent-mro 10:5 | " + answer},
		{"a conflict in a sketch", "X(A,B) B(A) Y(A)", "Y", "inconsistent-mro 0:0 | Y: Y A object"},
		{"no such base elsewhere", diamond + "class E(Dd): pass", "D", "NameError 10:9 | " + answer},
		{"no such base", edited("C(A)", "C(a)"), "", "NameError 7:9 | D:"},

		{
			"a base that runs twice", edited("super().f()", "A.f(self)", `print("C")`, "A.f(self)", "pass", "\n    def f(self): B.f(self); C.f(self)"), "",
			"repeated-call 9:9 | D: D B C A object | f: D B A C A",
		},
		{"a call on a condition", edited("super()", "if self.x: super()"), "", "D: D B C A object | f: B C? not A"},
		{"an unknown base", "import far\nclass A(far.Base):\n    def f(self): super().f()", "", "A: A Base object | f: A unknown, partial"},
	} {
		v, err := Play(t.Context(), p, c.code, c.chosen)
		if err != nil {
			t.Fatal(err)
		}
		if got := summarize(v); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}
