package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mro/mro/internal/pythontest"
	"github.com/mro/mro/internal/syntax"
)

// Each program reaches all of its faults, so CPython gives the first one.
var namePrograms = []string{
	"class Dog: pass\nd = Dgo()\nprint(d)",
	"d = Dog()\nclass Dog: pass",
	"class A:\n    itself = A()",
	"class A:\n    @classmetod\n    def f(cls): pass",
	"class A:\n    def f(self):\n        if not self:\n            return\n        supr().f()\nA().f()",
	"class A:\n    size = 1\n    def f(self):\n        return size\nA().f()",
	"class A:\n    def f():\n        return self.x\nA.f()",
	"class A: pass\nif __name__ == '__main__':\n    print(f'{a.__mro__}')",
	"from abc import ABCmeta\nprint(ABCmeta)",
	"import abc\nabc.abstractmethd",
	"class A:\n    def f(self):\n        return B(), __class__, __name__\nclass B: pass\nA().f()",
	"for i, (j, *k) in [(1, (2, 3))]:\n    print(i, j, k, [n for n in k for m in [n] if m], lambda x: x)",
	"with open(__import__('os').devnull) as f: print(f)\nx: int\nx = 1\nx += 1\ndel x",
	"print((y := 1) + y, [z := 1 for _ in 'a'], z)",
	"try:\n    unicode\nexcept NameError as e:\n    print(e)",
	"import sys\nif sys.version_info < (3,):\n    text = unicode\ntext = str if sys.maxsize else unicode",
	"def f():\n    global made\n    made = 1\nf()\nprint(made)",
	"globals()['made'] = 1\nprint(made)",
	"exec('made = 1')\nprint(made)",
	"from os.path import *\nprint(join)",
	"from __future__ import annotations\ndef f(a: Later) -> Later: pass\nx: Later = 1",
	"match 1:\n    case int(n) if n: print(n)",
	"class A:\n    a = [1]\n    b = [n for n in a]\nprint([c.__name__ for c in Aa.__mro__])",
	"x = x + 1",
	"print(sum((d := n) * d for n in [1]))",
	"import enum, sys\nsys.modules['__main__'] = type('M', (), {})()\nsys.modules['__main__'].__dict__ = globals()\n" +
		"@enum.global_enum\nclass Day(enum.IntEnum):\n    MONDAY = 0\nprint(MONDAY)",
	"class A[T]:\n    def f[U](self): return T, U\nA().f()\ntype X = list[Y]",
	"for i in 1, 2:\n    if i == 2: print(last)\n    last = i",
	"class A:\n    print(__module__, __qualname__)",
}

func TestNameFaultsAgreeWithCPython(t *testing.T) {
	const firstFaults = `
import contextlib, io, sys
for program in sys.stdin.read().split("\0"):
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(program, {"__name__": "__main__"})
        print("none")
    except (NameError, ImportError, AttributeError) as e:
        frame = e.__traceback__
        while frame.tb_next: frame = frame.tb_next
        print(type(e).__name__, frame.tb_lineno)
`
	python := pythontest.AtLeast(t, 12) // type parameters
	wants := strings.Split(python.Run(t, strings.Join(namePrograms, "\x00"), "-c", firstFaults), "\n")
	a := analyse(t, t.TempDir(), "")
	for i, program := range namePrograms {
		var got []string
		for _, fault := range a.Main(syntax.ParseText("main.py", program)).NameFaults() {
			got = append(got, fmt.Sprint(fault.Exception, " ", fault.Place.Locate().Line))
		}
		if got == nil {
			got = []string{"none"}
		}
		if strings.Join(got, ", ") != wants[i] {
			t.Errorf("%s\ngot %v, want %s", program, got, wants[i])
		}
	}
}
