package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/pythontest"
)

// faultCases are edits of a module. An edit is the text to replace, "=>", and the new text.
// Where there is a probe, CPython runs it after both versions: it must pass before, and fail after just if
// something sure is wanted.
var faultCases = []struct{ name, source, edit, probe, want string }{
	{"a dropped mixin", "class M:\n def f(self): ...\nclass C(M):\n def g(self): self.f()", "C(M)=>C", "C().g()", "fails f:4 rebased C"},
	{"a renamed method", "class A:\n def f(self): ...\nclass C(A):\n def g(self): super().f()", "def f=>def h", "C().g()", "fails f:4 removed A"},
	{"a method named with its class", "class A:\n def f(self): ...\nclass C(A):\n def g(self): A.f(self)", "def f=>def h", "C().g()", "fails f:4 removed A"},
	{"a use in another spelling", "class C:\n def flush(self): ...\ndef g(): C().\ufb02ush()", "def flush=>def h", "g()", "fails flush:3 removed C"},
	{"a class attribute", "class A:\n x = 1\nclass C(A):\n @classmethod\n def g(cls): return cls.x", "x = 1=>y = 1", "C.g()", "fails x:5 removed A"},
	{
		"an attribute of the instance", "class A:\n def __init__(self): self.x = 1\nclass C(A):\n def g(self): return self.x",
		"x = 1=>y = 1", "C().g()", "fails x:4 rewritten A",
	},
	{
		"an attribute that a helper sets now", "def init(o): o.x = 1\nclass A:\n def __init__(self): self.x = 1\nclass C(A):\n def g(self): return self.x",
		"self.x = 1=>init(self)", "C().g()", "fails x:5 rewritten A ?",
	},
	{"an attribute that moved to instances", "class A:\n x = 1\nclass C(A):\n def g(self): return self.x", " x = 1=> def __init__(s): s.x = 1", "C().g()", ""},
	{"a guarded use", "class A:\n x = 1\nclass C(A):\n def g(self): return hasattr(self, 'x') and self.x", "x = 1=>y = 1", "C().g()", ""},
	{
		"a use under a version test", "OLD = True\nclass A:\n x = 1\nclass C(A):\n def g(self):\n  if OLD: self.x",
		"True\nclass A:\n x=>False\nclass A:\n y", "C().g()", "fails x:6 removed A ?",
	},
	{
		"a fallback", "class A:\n x = 1\n def __getattr__(self, n): ...\nclass C(A):\n def g(self): return self.x",
		"x = 1=>y = 1", "C().g()", "fails x:5 removed A ?",
	},
	{
		"a method that moved down", "class A:\n def g(self): self.f()\n def f(self): ...\nclass C(A):\n pass",
		" def f(self): ...\nclass C(A):\n pass=>class C(A):\n def f(self): ...", "C().g()", "",
	},
	{
		"a method that each subclass overrides", "class A:\n def g(self): self.f()\n def f(self): 1\nclass C(A):\n def f(self): 2",
		"f(self): 1=>h(self): 1", "C().g()", "fails f:2 removed A ?",
	},
	{"a use on a new instance", "class A:\n def f(self): ...\nclass C(A): ...\ndef g():\n c = C()\n c.f()", "def f=>def h", "g()", "fails f:6 removed A"},
	{"a use on the class", "class A:\n @classmethod\n def f(cls): ...\nclass C(A): ...\ndef g(): C.f()", "def f=>def h", "g()", "fails f:5 removed A"},
	{"a call on self", "class A:\n def f(self, a): ...\nclass C(A):\n def g(self): self.f(a=1)", "self, a=>self, b", "C().g()", "fails f:4 rewritten A"},
	{
		"a super() call", "class A:\n def __init__(self): ...\nclass C(A):\n def __init__(self):\n  super().__init__()",
		"(self): ...=>(self, a): ...", "C()", "fails __init__:5 rewritten A",
	},
	{
		"a hook that gets an argument", "class A:\n def g(self): self.f()\n def f(self): ...\nclass C(A):\n def f(self): ...",
		"self.f()\n def f(self)=>self.f(1)\n def f(self, a=0)", "C().g()", "fails f:5 rewritten A",
	},
	{
		"a hook that another object calls", "def g(o): o.f()\nclass A:\n def f(self): ...\nclass C(A):\n def f(self): ...",
		"o.f()\nclass A:\n def f(self)=>o.f(1)\nclass A:\n def f(self, a)", "g(C())", "fails f:5 rewritten A",
	},
	{"a new option", "class A:\n def f(self): 1\nclass C(A):\n def f(self): 2", "(self): 1=>(self, a=0): 1", "C().f()", "fails f:4 rewritten A ?"},
	{"an open override", "class A:\n def f(self): 1\nclass C(A):\n def f(self, *a): 2", "(self): 1=>(self, a): 1", "C().f()", ""},
	{
		"a new abstract method", "import abc\nclass A(abc.ABC):\n pass\nclass C(A): ...",
		" pass=> @abc.abstractmethod\n def f(self): ...", "C()", "fails f:5 added A",
	},
	{
		"state that the base needs now", "class A:\n def g(self): ...\nclass C(A):\n def __init__(self): self.y = 1\ndef h(): C().g()",
		" def g(self): ...=> def __init__(self): self.x = []\n def g(self): return self.x", "h()", "fails __init__:5 added A",
	},
	{
		"a new property", "class A:\n pass\nclass C(A):\n def __init__(self): self.x = 1",
		" pass=> @property\n def x(self): return 0", "C()", "fails x:5 added A",
	},
	{
		"a name that the base takes", "class A:\n def g(self): return 1\nclass C(A):\n def f(self): return 2",
		"return 1=>return self.f()\n def f(self): return 1", "assert C().g() == 1", "clash f:5 added A",
	},
	{"a default for a hook", "class A:\n def g(self): self.f()\nclass C(A):\n def f(self): ...", "self.f()=>self.f()\n def f(self): ...", "C().g()", ""},
	{
		"a hook that isn't called", "class A:\n def g(self): return self.f()\n def f(self): ...\nclass C(A):\n def f(self): return 1",
		"self.f()=>None", "assert C().g()", "bypassed f:5 rewritten A",
	},
	{
		"a caller that is overridden", "class A:\n def g(self): return self.f()\nclass B(A):\n pass\nclass C(B):\n def f(self): return 1",
		" pass=> def g(self): ...", "assert C().g()", "bypassed f:6 added B",
	},
	{
		"a call that moved to a helper", "class A:\n def g(self): return self.f()\nclass C(A):\n def f(self): return 1",
		"self.f()=>self.h()\n def h(self): return self.f()", "assert C().g()", "",
	},
	{
		"a hook that is only looked at", "class A:\n def g(self): return self.f()\n def f(self): ...\nclass C(A):\n def f(self): return 1",
		"self.f()=>None\n def __init__(self): self.own = type(self).f is not A.f", "assert C().g()", "bypassed f:6 rewritten A",
	},
	{
		"a call that moved to the caller", "class A:\n def g(self): return self.h()\n def h(self): return self.f()\nclass C(A):\n def f(self): return 1",
		"self.h()\n def h(self): return self.f()=>self.h() or self.f()\n def h(self): ...", "assert C().g()", "",
	},
	{
		"a method whose documentation was copied", "class A:\n @classmethod\n def g(cls): repr(cls.f)\nclass C(A):\n def f(self): ...",
		"repr(cls.f)=>pass", "C.g()", "",
	},
	{"a base that is gone", "import n\nclass C(n.A): ...\n-- n.py --\nclass A: ...", "class A=>class B", "", "fails :2 unseen A"},
	{"a fault that was there", "class A:\n x = 1\nclass C(A):\n def g(self): self.f()\nC()", "x = 1=>y = 1", "", ""},
	{
		"a silenced finding", "class A:\n def g(self): ...\nclass C(A):  # mro: ignore[missing-super-call]\n def __init__(self): self.y = 1\nC().g()",
		" def g(self): ...=> def __init__(self): self.x = []\n def g(self): return self.x", "", "",
	},
}

func edited(t *testing.T, source, edit string) string {
	t.Helper()
	old, replacement, _ := strings.Cut(edit, "=>")
	if !strings.Contains(source, old) {
		t.Fatalf("no %q to replace", old)
	}
	return strings.Replace(source, old, replacement, 1)
}

func TestFaults(t *testing.T) {
	for _, test := range faultCases {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, e := range run(t, test.source, edited(t, test.source, test.edit)).Entries {
				for _, effect := range slices.DeleteFunc(e.Effects, func(effect *Effect) bool { return effect.Fault == nil }) {
					line, _ := effect.Place.Position()
					got = append(got, fmt.Sprintf("%s %s:%d %s %s", kindNames[effect.Kind], effect.Name, line, editNames[e.Edit], e.Class.BareName()))
					if e.Doubt != nil {
						got = append(got, "?")
					}
				}
			}
			if got := strings.Join(got, " "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestFaultsAgainstCPython(t *testing.T) {
	const oracle = `
import sys
for source in sys.stdin.read().split("\0"):
    try:
        exec(source, {})
        print("passes")
    except (AssertionError, AttributeError, TypeError):
        print("fails")
`
	var sources, want []string
	for _, test := range faultCases {
		if test.probe != "" {
			outcome := "fails"
			if test.want == "" || strings.HasSuffix(test.want, "?") {
				outcome = "passes"
			}
			sources = append(sources, test.source+"\n"+test.probe, edited(t, test.source, test.edit)+"\n"+test.probe)
			want = append(want, "passes", outcome)
		}
	}
	got := strings.Fields(pythontest.Newest(t).Run(t, strings.Join(sources, "\x00"), "-c", oracle))
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("this %s:\n%s", got[i], sources[i])
		}
	}
}

func TestRunsAndValues(t *testing.T) {
	const chain = "class A:\n def f(self): ...\nclass C(A):\n def f(self):\n  if self.x: pass\n  super().f()\n"
	const guard = "class P: ...\nclass Q: ...\nclass A:\n x = [P]\nclass C(A): ...\n"
	for _, test := range []struct{ name, source, edit, want string }{
		{"conditional", chain, "pass=>return", "rerouted C f: runs f A>A x1"},
		{"twice", chain, "pass=>super().f()", "rerouted C f: runs f A>A x1"},
		{"in a loop", chain, "  super=>  for _ in self.x: super", "rerouted C f: runs f A>A x1"},
		{"once in each arm", chain, "pass=>return super().f()", ""},
		{"a value", guard, "[P]=>[Q]", "rewritten A x: value x A>A x1"},
		{"a value reformatted", guard + "class B:\n y = {'a': 1}\nclass D(B): ...", "{'a': 1}=>{\n  \"a\":1,  # why\n }", ""},
		{"a value wrapped", "class B:\n y = f('a b', (1, 2), 3)\nclass D(B): ...", "'a b', (1, 2), 3)=>'a '\n 'b', (1, 2,), (3),)", ""},
		{"a tuple no more", "class B:\n y = (1,)\nclass D(B): ...", "(1,)=>(1)", "rewritten B y: value y B>B x1"},
		{"a value under another name", guard, "class A:\n x = [P]=>R = P\nclass A:\n x = [R]", ""},
		{"a value that is overridden", guard + "class D(A):\n x = []", "[P]=>[]", "rewritten A x: value x A>A x1"},
		{"a constant", "N = 1\nclass A:\n x = N\nclass C(A): ...", "N = 1=>N = 2", "rewritten A x: value x A>A x1"},
		{"a number elsewhere", "from n import N as M\nclass A:\n x = M\nclass C(A): ...\n-- n.py --\nN = 1", "N = 1=>N = 2", "rewritten A x: value x A>A x1"},
		{"a constant elsewhere", "from n import N\nclass A:\n x = N\nclass C(A): ...\n-- n.py --\nN = 'a'", "'a'=>'b'", "rewritten A x: value x A>A x1"},
		{
			"one edit in siblings", "class A: ...\nclass M: ...\nclass C(A): ...\nclass D(int): ...",
			"C(A): ...\nclass D(int)=>C(M, A): ...\nclass D(M, int)", "rebased C : order x2",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := summarize(run(t, test.source, edited(t, test.source, test.edit))); got != test.want {
				t.Errorf("got\n%s\nwant\n%s", got, test.want)
			}
		})
	}
}
