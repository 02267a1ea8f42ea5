package resolve_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// repeated formats a line for each i from 1 to n, with i as its first operand and i-1 as its second.
func repeated(n int, format string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, format, i, i-1)
	}
	return text.String()
}

func lastClass(t *testing.T, a *resolve.Analysis, source string) *resolve.Class {
	t.Helper()
	m := a.Main(syntax.ParseText("main.py", source))
	if class := m.Find("Last"); class != nil {
		return class
	}
	t.Fatalf("no class Last; errors: %v", m.File.Errors)
	return nil
}

func TestLargeProgramsAreAnswered(t *testing.T) {
	for name, test := range map[string]struct {
		source string
		length int
	}{
		"chain":    {"class C0: pass\n" + repeated(3000, "class C%[1]d(C%[2]d): pass\n") + "class Last(C3000): pass", 3003},
		"bases":    {repeated(2000, "class B%[1]d: pass\n") + "class Last(" + repeated(2000, "B%[1]d,") + "): pass", 2002},
		"diamonds": {"class D0: pass\n" + repeated(300, "class L%[1]d(D%[2]d): pass\nclass R%[1]d(D%[2]d): pass\nclass D%[1]d(L%[1]d, R%[1]d): pass\n") + "class Last(D300): pass", 903},
		"aliases":  {"class A0: pass\n" + repeated(3000, "A%[1]d = A%[2]d\n") + "class Last(A3000): pass", 3},
		"branches": {"import sys\nclass A: pass\nB = A\n" + repeated(2000, "if len(sys.argv) > %[1]d: B = A\nelif sys.argv: pass\n") + "class Last(B): pass", 3},
		"literal":  {"DATA = [" + strings.Repeat("1,", 10_000_000) + "]\nclass Last(dict): pass", 3},
	} {
		t.Run(name, func(t *testing.T) {
			class := lastClass(t, analyse(t, t.TempDir(), ""), test.source)
			if class.Status() != resolve.Exact || len(class.MRO()) != test.length {
				t.Errorf("%s with %d classes, want exact with %d", class.Status(), len(class.MRO()), test.length)
			}
		})
	}
}

func TestChainPastTheLimitIsRefused(t *testing.T) {
	source := "class C0: pass\n" + repeated(resolve.MaxAncestors+5, "class C%[1]d(C%[2]d): pass\n") + fmt.Sprintf("class Last(C%d): pass", resolve.MaxAncestors+5)
	class := lastClass(t, analyse(t, t.TempDir(), ""), source)
	if class.Status() != resolve.Partial || class.Doubts()[0].Kind != resolve.PastLimit {
		t.Errorf("%s with %d classes, want partial", class.Status(), len(class.MRO()))
	}
}

func TestLongRunOfReexports(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "m0.py"), "class Base(dict): pass")
	for i := 1; i <= 3000; i++ {
		writeFile(t, filepath.Join(dir, fmt.Sprintf("m%d.py", i)), fmt.Sprintf("from m%d import %s", i-1, []string{"Base", "*"}[i%2]))
	}
	class := lastClass(t, analyse(t, dir, ""), "from m3000 import Base\nclass Last(Base): pass")
	if got := describe(class); got != "Last Base dict object" || class.Status() != resolve.Exact {
		t.Errorf("%s %s", class.Status(), got)
	}
}

func TestModulesThatAllStarImportEachOther(t *testing.T) {
	dir := t.TempDir()
	for i := 1; i <= 40; i++ {
		writeFile(t, filepath.Join(dir, fmt.Sprintf("m%d.py", i)), repeated(40, "from m%[1]d import *\n"))
	}
	if class := lastClass(t, analyse(t, dir, ""), "from m1 import *\nclass Last(dict): pass"); describe(class) != "Last dict object" {
		t.Errorf("%s %s", class.Status(), describe(class))
	}
}

func TestManyPathsThroughImportsThatMayFail(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "m0.py"), "import os\nif os.environ.get('X'): raise ImportError")
	for i := 1; i <= 60; i++ {
		writeFile(t, filepath.Join(dir, fmt.Sprintf("m%d.py", i)), fmt.Sprintf("import m%[1]d\nimport m%[1]d as again", i-1))
	}
	source := "try:\n import m60\n B = int\nexcept ImportError:\n B = str\nclass Last(B): pass"
	if class := lastClass(t, analyse(t, dir, ""), source); describe(class) != "Last int object" || class.Status() != resolve.Partial {
		t.Errorf("%s %s", class.Status(), describe(class))
	}
}

func TestRunawayProgramsBecomeDoubts(t *testing.T) {
	for name, source := range map[string]string{
		"recursion":      "def make(): return make()\nclass Last(make()): pass",
		"forking":        "def make(n): return type('X', (make(n + 1), make(n + 1)), {})\nclass Last(make(0)): pass",
		"inner class":    "def make():\n class Inner(make(), make()): pass\n return Inner\nclass Last(make()): pass",
		"doubling tuple": "t = (int,)\n" + strings.Repeat("t = t + t\n", 60) + "class Last(*t): pass",
		"nesting tuple":  "t = (int,)\n" + strings.Repeat("t = (t, t)\n", 60) + "class Last(int if isinstance('', t) else str): pass",
		"doubling text":  "s = 'x'\n" + strings.Repeat("s = f'{s}{s}' + s\n", 60) + "class Last(type(s, (), {})): pass",
		"nested loops":   "n = range(4000)\nclass Last(*[int for a in n for b in n for c in n]): pass",
		"huge literal":   "DATA = [" + strings.Repeat("1,", 10_000_000) + "]\nclass Last(dict if DATA[0] else list): pass",
		"own call":       "class Loop:\n def __call__(self): return self()\nLoop.__call__ = Loop()\nclass Last(Loop()()): pass",
		"endless chain":  "class A0: pass\n" + repeated(100_000, "A%[1]d = A%[2]d\n") + "class Last(A100000): pass",
	} {
		t.Run(name, func(t *testing.T) {
			if class := lastClass(t, analyse(t, t.TempDir(), ""), source); class.Status() != resolve.Partial {
				t.Errorf("%s, want partial", class.Status())
			}
		})
	}
}

func TestCancelledAnalysisGivesUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	a := resolve.New(ctx, analyse(t, t.TempDir(), "").Project)
	if class := lastClass(t, a, "class Last(dict): pass"); class.Status() != resolve.Partial {
		t.Errorf("%s, want partial", class.Status())
	}
}

// FuzzResolve checks that any program gets answers that keep the promises of their status.
func FuzzResolve(f *testing.F) {
	paths, _ := filepath.Glob("testdata/cases/*.txtar")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		for _, file := range txtar.Parse(data).Files {
			f.Add(string(file.Data))
		}
	}
	f.Add("class A:\n def __init_subclass__(): pass\nclass B(A):\n def __init_subclass__(A): super\nclass C(B): pass")
	f.Add("class M(type): pass\nclass A(metaclass=M): pass\nM.__new__ = staticmethod(M)\nclass B(A): pass")
	p := analyse(f, f.TempDir(), "").Project
	f.Fuzz(func(t *testing.T, source string) {
		m := resolve.New(t.Context(), p).Main(syntax.ParseText("main.py", source))
		for _, d := range m.Definitions(true) {
			class, order := d.Class, d.Class.MRO()
			d.ExpectsFailure()
			if status := class.Status(); (status == resolve.Error) != (len(order) == 0) || (status == resolve.Partial) != (len(class.Doubts()) > 0) {
				t.Fatalf("%s is %s with %d classes and %d doubts", d.Name, status, len(order), len(class.Doubts()))
			}
			if len(order) > 0 && (order[0] != class || order[len(order)-1].Name() != "builtins.object") {
				t.Fatalf("%s: %s", class.Repr(), describe(class))
			}
		}
	})
}
