package fix_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/projecttest"
	"github.com/mro/mro/internal/pythontest"
)

func open(t *testing.T, source string) *project.Project {
	t.Helper()
	return projecttest.Open(t, "", map[string]string{"shop.py": source, "pyproject.toml": ""})
}

func apply(t *testing.T, source string, unsafe bool) (string, fix.Outcome) {
	t.Helper()
	outcome, err := fix.ApplyFixes(t.Context(), open(t, source), nil, check.Options{}, unsafe)
	if err != nil {
		t.Fatal(err)
	}
	if len(outcome.Changes) > 0 {
		source = outcome.Changes[0].Text
	}
	return source, outcome
}

func TestSafeFixes(t *testing.T) {
	const prelude = `from typing import Generic, TypeVar
T = TypeVar("T")
class A: pass
class B(A): pass
class Box(Generic[T]): pass
class Crate(Box[int]): pass
class M1(type): pass
class M2(type): pass
class M3(M1, M2): pass
class X(metaclass=M1): pass
class Y(metaclass=M2): pass
class Z(metaclass=M3): pass
pair = (A, X)
`
	for before, after := range map[string]string{
		"class C(A, B): pass":                            "class C(B, A): pass",
		"class C(object, A, metaclass=M1): pass":         "class C(A, object, metaclass=M1): pass",
		"class C((A) ,B,): pass":                         "class C(B ,(A),): pass",
		"class C(\n  A,  # one\n  B  # two\n): pass":     "class C(\n  B,  # one\n  A  # two\n): pass",
		"class C(A, A): pass":                            "class C(A): pass",
		"class C(A, X, A, A, metaclass=M1): pass":        "class C(A, X, metaclass=M1): pass",
		"class C(B, B, X): pass":                         "class C(B, X): pass",
		"class C(\r\n  A,\r\n  A,\r\n  X,\r\n): pass":    "class C(\r\n  A,\r\n  X,\r\n): pass",
		"class C(\n  A,\n  A,  # again\n): pass":         "class C(\n  A,\n  # again\n): pass",
		"class C(Generic[T], Crate): pass":               "class C(Crate, Generic[T]): pass",
		"class C[U](A, B): pass":                         "class C[U](B, A): pass",
		"class C(*pair, B): pass":                        "class C(B, *pair): pass",
		"class C(X, Y, Z): pass":                         "class C(X, Z, Y): pass",
		"def f():\n  class C(A, B): pass":                "def f():\n  class C(B, A): pass",
		"class C(A, B): pass\nclass D(B, C): pass":       "class C(B, A): pass\nclass D(C, B): pass",
		"class C(X, Y): pass":                            "class C(X, Y): pass",
		"import gone\nclass C(A, B, gone.Base): pass":    "import gone\nclass C(A, B, gone.Base): pass",
		"class C(A, B): pass  # mro: ignore[ALL]\nx = 1": "class C(A, B): pass  # mro: ignore[ALL]\nx = 1",
	} {
		if got, _ := apply(t, prelude+before, false); got != prelude+after {
			t.Errorf("%q became %q, want %q", before, strings.TrimPrefix(got, prelude), after)
		}
	}
}

func TestFixTellsOfTheChain(t *testing.T) {
	const source = `class Guard:
    def run(self): super().run()
    def close(self): pass
class View:
    def run(self): pass
class Payroll(View, Guard):
    def run(self): super().run()
`
	for method, want := range map[string][]string{
		"": {"Payroll.run would also run Guard.run"},
		"    def close(self): getattr(super(View, self), 'close', int)()": {
			"Payroll.close would no longer run Guard.close", "Payroll.run would also run Guard.run",
		},
	} {
		if _, outcome := apply(t, source+method, false); !slices.Equal(outcome.Fixes[0].Effects, want) {
			t.Errorf("the effects are %q, want %q", outcome.Fixes[0].Effects, want)
		}
	}
}

func TestBatchesShareTheEffortOfOneCause(t *testing.T) {
	const subclasses = 600
	files := map[string]string{"base.py": "class A: pass\nclass B: pass\nclass Cart(A, B): pass\nclass Payment(B, A): pass\n"}
	for i := range subclasses {
		files[fmt.Sprintf("m%03d.py", i)] = "from base import *\nclass C(Cart, Payment): pass\n"
	}
	files["z.py"] = "from base import *\nclass Own(A, Cart): pass\n"
	_, fixes, err := fix.Check(t.Context(), projecttest.Open(t, "", files), nil, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if first, own := fixes[0], fixes[subclasses]; len(first.Edits) == 0 || len(own.Edits) == 0 {
		t.Errorf("the first fix is %q, and that of another cause %q", first.Message, own.Message)
	}
	proved := len(slices.DeleteFunc(fixes, func(f *fix.Fix) bool { return len(f.Edits) == 0 }))
	if proved*subclasses > 2*fix.MaxEffort {
		t.Errorf("%d fixes were proved, each for %d subclasses", proved, subclasses)
	}
}

func TestManyFindingsWithOneCause(t *testing.T) {
	source := "class A: pass\nclass B: pass\nclass Cart(A, B): pass\nclass Payment(B, A): pass\n"
	for i := range 500 {
		source += fmt.Sprintf("class C%d(Cart, Payment): pass\n", i)
	}
	_, fixes, err := fix.Check(t.Context(), open(t, source), nil, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if first, last := fixes[0], fixes[len(fixes)-1]; len(first.Edits) == 0 || !strings.HasPrefix(last.Message, "gave up: there are too many findings") {
		t.Errorf("the first fix is %q, and the last %q", first.Message, last.Message)
	}
	if _, outcome := apply(t, source, true); outcome.Fixed != 1 || len(outcome.Left.Findings) > 0 {
		t.Errorf("%d fixes leave %d findings", outcome.Fixed, len(outcome.Left.Findings))
	}
}

func TestPrefersARepairWithoutWarnings(t *testing.T) {
	const prelude = `class Guard:
    def run(self): super().run()
class View:
    def run(self): pass
`
	got, outcome := apply(t, prelude+"class C(Guard, View, Guard): pass", false)
	if got != prelude+"class C(Guard, View): pass" || len(outcome.Left.Findings) > 0 {
		t.Errorf("got %s", got)
	}
	got, _ = apply(t, prelude+"class P(Guard, View): pass\nclass Q(View, Guard): pass  # mro: ignore\nclass C(Q, P): pass", true)
	if strings.Count(got, "(Guard, View)") != 2 {
		t.Errorf("got %s", got)
	}
}

// oracle runs the statements of each program one by one, and prints the MRO of each class that is created.
const oracle = `
import json, sys
def orders(program):
    space = {}
    for line in program.splitlines():
        try:
            exec(line, space)
        except (TypeError, NameError):
            pass
    return {name: [c.__name__ for c in kind.__mro__] for name, kind in space.items() if isinstance(kind, type)}
print(json.dumps([orders(program) for program in json.load(sys.stdin)]))
`

func TestCPythonImportsRandomRepairs(t *testing.T) {
	const trials, classes = 150, 9
	python, random := pythontest.Newest(t), rand.New(rand.NewPCG(5, 5))
	var programs []string
	var left []int
	for range trials {
		var source strings.Builder
		for i := range classes {
			var bases []string
			for range random.IntN(min(i, 3) + 1) {
				bases = append(bases, fmt.Sprint("C", random.IntN(i)))
			}
			fmt.Fprintf(&source, "class C%d(%s): pass\n", i, strings.Join(bases, ", "))
		}
		safe, some := apply(t, source.String(), false)
		unsafe, all := apply(t, source.String(), true)
		programs, left = append(programs, source.String(), safe, unsafe), append(left, -1, len(some.Left.Findings), len(all.Left.Findings))
	}
	input, _ := json.Marshal(programs)
	var orders []map[string][]string
	if err := json.Unmarshal([]byte(python.Run(t, string(input), "-c", oracle)), &orders); err != nil {
		t.Fatal(err)
	}
	broken := 0
	for i := 0; i < len(programs); i += 3 {
		if len(orders[i]) < classes {
			broken++
		}
		for name, order := range orders[i] {
			if !slices.Equal(orders[i+1][name], order) {
				t.Errorf("a safe fix changed %s:\n%s\n%s", name, programs[i], programs[i+1])
			}
		}
		if (left[i+1] == 0) != (len(orders[i+1]) == classes) || left[i+2] > 0 || len(orders[i+2]) < classes {
			t.Errorf("not repaired:\n%s\n%s\n%s", programs[i], programs[i+1], programs[i+2])
		}
	}
	if broken < trials/2 {
		t.Errorf("only %d programs were broken", broken)
	}
}

func TestAnOrderThatDisablesAMixinIsOnlyAdvice(t *testing.T) {
	const source = `class Cached:
    def save(self): pass
class Audited:
    def save(self): pass
class Cart(Cached, Audited): pass
class Payment(Audited, Cached): pass
class Checkout(Cart, Payment): pass
`
	got, outcome := apply(t, source, true)
	if advice := outcome.Fixes[0]; got != source || !strings.HasPrefix(advice.Message, "write class") || !strings.Contains(advice.Effects[0], ".save would not run in") {
		t.Errorf("the fix is %+v", advice)
	}
}

func TestFixTellsOfAnExpectedFailure(t *testing.T) {
	_, outcome := apply(t, `class Guard:
    def run(self): super().run()
class View:
    def run(self): pass
class Payroll(View, Guard): pass
try:
    class Refused(Payroll, Guard, View): pass
except TypeError:
    pass
`, false)
	if effects := strings.Join(outcome.Fixes[0].Effects, "\n"); !strings.Contains(effects, "expects it to fail") {
		t.Errorf("the effects are %q", effects)
	}
}
