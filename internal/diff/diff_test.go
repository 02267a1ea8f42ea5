package diff

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/pythontest"
	"github.com/mro/mro/internal/resolve"
)

// run commits one set of files, puts another in their place, and compares the two. A set is a txtar
// archive, whose opening text is m.py. Screening each file alone must give the same result.
func run(t testing.TB, before, after string, paths ...string) *Report {
	t.Helper()
	options := prepare(t, before, after, paths)
	inBatches := func(size int) (*Report, string) {
		options.BatchSize = size
		report, err := Run(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		return report, fmt.Sprintln(summarize(report), report.Compared, report.Guessed, len(report.Unreadable), report.After.Problems)
	}
	report, want := inBatches(math.MaxInt)
	if _, got := inBatches(1); got != want {
		t.Errorf("screened:\n%s\nnot screened:\n%s", got, want)
	}
	return report
}

func prepare(t testing.TB, before, after string, paths []string) Options {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		pythontest.Missing(t, "git is not on PATH")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	dir := t.TempDir()
	git := func(args ...string) {
		if output, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	write(t, dir, "-- m.py --\n"+before)
	git("init", "-q")
	git("add", ".")
	git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "test")
	git("rm", "-qr", ".")
	write(t, dir, "-- m.py --\n"+after)
	return Options{Revision: "HEAD", Project: project.Options{Dir: dir, Paths: paths, PythonVersion: "3.13", Getenv: func(string) string { return "" }}}
}

func write(t testing.TB, dir, archive string) {
	t.Helper()
	if err := txtar.Write(txtar.Parse([]byte(archive)), dir); err != nil {
		t.Fatal(err)
	}
}

func bareNames(classes []*resolve.Class) string {
	names := make([]string, len(classes))
	for i, class := range classes {
		names[i] = class.BareName()
	}
	return strings.Join(names, ",")
}

var editNames = []string{"rebased", "renamed", "added", "removed", "rerouted", "rewritten", "unseen", "indirect"}

var kindNames = []string{"broken", "fails", "bypassed", "orphan", "clash", "owner", "chain", "runs", "value", "repaired", "order"}

// summarize gives a line for each entry: the cause, the effects, and how many classes it reaches.
func summarize(report *Report) string {
	var lines []string
	for _, e := range report.Entries {
		line := editNames[e.Edit] + " " + e.Class.BareName() + " " + e.Name + ":"
		for _, effect := range e.Effects {
			line += " " + kindNames[effect.Kind] + " " + effect.Name + " " + string(effect.Accessor)
			if len(effect.Before)+len(effect.After) > 0 {
				line += " " + bareNames(effect.Before) + ">" + bareNames(effect.After)
			}
		}
		if e.Doubt != nil {
			line += " ?"
		}
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprintf("%s x%d", line, len(e.Changes))), " "))
	}
	return strings.Join(lines, "\n")
}

func TestEdits(t *testing.T) {
	const (
		a     = "class A:\n def f(self): ...\n"
		b     = "class B:\n def f(self): ...\n"
		below = "class C(A):\n def f(self): super().f()\n"
	)
	for _, test := range []struct{ name, before, after, want string }{
		{"moved lines", a + b + "class C(A, B): ...", "\n" + b + a + "class C(A, B):\n '''Words.'''", ""},
		{"line ends", a + below, strings.ReplaceAll(a+below, "\n", "\r\n"), ""},
		{"lone members", a + "class C(A): ...", "class A:\n def g(self): ...\nclass C(A):\n x = 1\n __slots__ = ()", ""},
		{"a call spelled anew", a + below, a + strings.Replace(below, "super().f()", "A.f(self)", 1), ""},
		{"a redundant base", a + "class C(A, object): ...", a + "class C(A): ...", ""},
		{"moved", a + below, "from n import A\n" + below + "-- n.py --\n" + a, ""},
		{"module to package", "from n import A\n" + below + "-- n.py --\n" + a, "from n import A\n" + below + "-- n/__init__.py --\n" + a, ""},
		{"moved and edited", a + b + "class C(A, B): ...", a + b + "-- n.py --\nfrom m import *\nclass C(B, A): ...", "rebased C : owner f A>B order x1"},
		{"strangers of one name", a + "-- x.py --\nfrom m import A\nclass C(A):\n x = 1", a + "-- y.py --\nclass C(dict):\n y = 1", ""},
		{"renamed", a + below, strings.ReplaceAll(a+below, "A", "Z"), "renamed Z : order x1"},
		{
			"another class of one name",
			"from x import A\nclass C(A): ...\n-- x.py --\n" + a + "-- y.py --\n" + a,
			"from y import A\nclass C(A): ...\n-- x.py --\n" + a + "-- y.py --\n" + a,
			"rebased C : owner f A>A order x1",
		},
		{"one name twice in a file", a + "X = A\n" + a + "class C(X, A): ...", a + "X = A\n" + a + "class C(A, X): ...", "rebased C : owner f A>A order x1"},
		{
			"one name twice, reordered and reformatted",
			"class A:\n f='f'\nX = A\nclass A:\n g=1\nclass C(X): ...",
			"class A:  # second\n g = 1\nclass A():\n f = \"f\"\nX = A\nclass C(X): ...",
			"",
		},
		{"an override", a + "class C(A): ...\nclass D(C): ...", a + below + "class D(C): ...", "added C f: owner f A>C x2"},
		{"an orphan", a + below + "class D(C): ...", "class A: ...\n" + below + "class D(C): ...", "removed A f: fails f x2"},
		{"an orphan by its bases", a + below, a + strings.Replace(below, "(A)", "", 1), "rebased C : fails f order x1"},
		{"a dropped call", a + below, a + strings.Replace(below, "super().f()", "...", 1), "rerouted C f: chain f A> x1"},
		{
			"a setter's chain",
			"class A:\n @property\n def p(self): ...\n @p.setter\n def p(self, v): ...\nclass C(A):\n @property\n def p(self): ...\n @p.setter\n def p(self, v): A.p.fset(self, v)",
			"class A:\n @property\n def p(self): ...\n @p.setter\n def p(self, v): ...\nclass C(A):\n @property\n def p(self): ...\n @p.setter\n def p(self, v): ...",
			"rerouted C p: chain p setter A> x1",
		},
		{
			"a flag in another file",
			"from n import ON\n" + a + "class C(A):\n if ON:\n  def f(self): ...\n-- n.py --\nON = False",
			"from n import ON\n" + a + "class C(A):\n if ON:\n  def f(self): ...\n-- n.py --\nON = True",
			"added C f: owner f A>C x1",
		},
		{
			"a metaclass",
			"class M(type): ...\nclass N(M): ...\nclass A(metaclass=M): ...\nclass B(metaclass=N): ...\nclass C(A, B): ...",
			"class M(type): ...\nclass N(type): ...\nclass A(metaclass=M): ...\nclass B(metaclass=N): ...\nclass C(A, B): ...",
			"indirect C : broken >C x1\nrebased N : order x1",
		},
		{
			"a wrapper around an inherited method",
			a + below,
			a + "def wrap(f):\n def wrapper(*args): return f(*args)\n return wrapper\nclass C(A): ...\nC.f = wrap(C.f)",
			"rerouted C f: chain f A> ? x1",
		},
		{"a syntax error", a + below, "class A:\n def f(self: ...\n" + below, "removed A f: fails f ? x1"},
		{"a deleted base", "from n import A\n" + below + "-- n.py --\n" + a, "from n import A\n" + below, "unseen A : order ? x1"},
		{"still broken", a + "class C(A, A): ...", a + b + "class C(B, B): ...", ""},
		{"a guess", "from absent import X, Y\nclass C(X, Y): ...", "from absent import X, Y\nclass C(Y, X): ...", "rebased C : order ? x1"},
		{"the same guess", "from absent import X\nclass C(X): ...", "from absent import X\n\nclass C(X): ...", ""},
		{
			"an orphan before an unknown base",
			"from absent import X\n" + a + "class C(A, X):\n def f(self): ...",
			"from absent import X\nclass A: ...\nclass C(A, X):\n def f(self): ...",
			"removed A f: orphan f A>C ? x1",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := summarize(run(t, test.before, test.after)); got != test.want {
				t.Errorf("got\n%s\nwant\n%s", got, test.want)
			}
		})
	}
}

// The file of the class is the same on both sides in each of these.
func TestWritesFromOtherFiles(t *testing.T) {
	const (
		classes = "from n import *\nclass A(Root):\n def f(self): ...\nclass B(A): ...\nclass C(B): ...\nsetup(B)\n-- n.py --\n"
		root    = "class Root: ...\n"
		setup   = "def setup(c): ...\n"
		patch   = "-- patch.py --\nfrom m import B\ndef f(self): ...\n"
		hook    = "class Root:\n def __init_subclass__(cls):\n  cls.f = lambda self: 1\n"
		plain   = classes + root + setup
	)
	for _, test := range []struct {
		name, before, after, want string
		paths                     []string
	}{
		{"a patch comes", plain + patch, plain + patch + "B.f = f", "added B f: owner f A>B ? x2", nil},
		{"a patch goes", plain + patch + "B.f = f", plain + patch, "removed B f: owner f B>A ? x2", nil},
		{"a new file patches", plain, plain + patch + "B.f = f", "added B f: owner f A>B ? x2", nil},
		{"a patch outside the paths comes", plain + patch, plain + patch + "B.f = f", "added B f: owner f A>B ? x2", []string{"m.py"}},
		{"a patch outside the paths stays", plain + patch + "B.f = f", plain + patch + "B.f = f # why", "", []string{"m.py"}},
		{"a patch under another name", plain + "-- p.py --\nfrom m import B as Z", plain + "-- p.py --\nfrom m import B as Z\n-- q.py --\nfrom p import Z\nZ.f = 1", "added B f: owner f A>B ? x2", nil},
		{"a helper writes", plain, classes + root + "def setup(c): c.f = lambda self: 1", "added B f: owner f A>B x2", nil},
		{"a hook writes", plain, classes + hook + setup, "added Root __init_subclass__: owner __init_subclass__ object>Root x4\n" +
			"added B f: owner f A>B x1\nadded C f: owner f A>C x1", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := summarize(run(t, test.before, test.after, test.paths...)); got != test.want {
				t.Errorf("got\n%s\nwant\n%s", got, test.want)
			}
		})
	}
}

func TestClassMovedIntoTheNamedFile(t *testing.T) {
	const bases = "class A: ...\nclass B: ...\n"
	report := run(t, bases+"class C(A, B): ...", bases+"-- n.py --\nfrom m import *\nclass C(B, A): ...", "n.py")
	if got := summarize(report); got != "rebased C : order x1" || report.Compared != 1 {
		t.Errorf("%d compared: %s", report.Compared, got)
	}
}

func TestEditableInstallLeadsIntoTheRevision(t *testing.T) {
	const app = "from lib import A\nclass C(A):\n def f(self): ...\n-- .gitignore --\n.venv\n-- libs/one/lib.py --\n"
	options := prepare(t, app+"class A:\n def f(self): ...", app+"class A: ...", []string{"m.py"})
	venv := filepath.Join(options.Project.Dir, ".venv")
	write(t, venv, "-- pyvenv.cfg --\nversion = 3.13.1\n-- lib/python3.13/site-packages/lib.pth --\n../../../../libs/one\n")
	report, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if got := summarize(report); got != "removed A f: orphan f A>C x1" || !slices.Equal(report.Before.Project.Env.SearchPath, report.After.Project.Env.SearchPath) {
		t.Errorf("%s\n%v", got, report.Before.Project.Env.SearchPath)
	}
}

func BenchmarkDeepChain(b *testing.B) {
	var chain strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&chain, "class C%d(C%d):\n def g%[1]d(self): ...\n", i+1, i)
	}
	const bases = "class A:\n def f(self): ...\nclass B:\n def f(self): ...\n"
	options := prepare(b, bases+"class C0(A, B): ...\n"+chain.String(), bases+"class C0(B, A): ...\n"+chain.String(), nil)
	for b.Loop() {
		if _, err := Run(b.Context(), options); err != nil {
			b.Fatal(err)
		}
	}
}
