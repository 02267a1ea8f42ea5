package verify

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/pythontest"
	"github.com/mro/mro/internal/resolve"
)

// unpack makes a project of the files in a txtar archive.
func unpack(t *testing.T, archive string) string {
	t.Helper()
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(archive+"\n-- pyproject.toml --\n")), dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func verifyIn(ctx context.Context, t *testing.T, python pythontest.Interpreter, dir string, options Options) (*Report, error) {
	t.Helper()
	p, err := project.Open(project.Options{Dir: dir, Python: python.Path, ExtendExclude: []string{"tests"}})
	if err != nil {
		t.Fatal(err)
	}
	c, err := catalog.Load(ctx, resolve.New(ctx, p), nil, false)
	if err != nil {
		t.Fatal(err)
	}
	return Run(ctx, p, c.Modules, options)
}

// expect compares the report with lines such as "shop.Cart agreed" and "shop: ImportError".
func expect(t *testing.T, python pythontest.Interpreter, dir string, options Options, want string) {
	t.Helper()
	report, err := verifyIn(t.Context(), t, python, dir, options)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, c := range report.Classes {
		fmt.Fprintf(&got, "\n%s %s", c.Name, c.Verdict)
		if c.Verdict == Corrected || c.Verdict == Disagreed {
			fmt.Fprintf(&got, " %v%s", c.Actual.MRO, c.Actual.Error)
		}
	}
	for _, f := range report.Failures {
		fmt.Fprintf(&got, "\n%s: %s", f.Module, f.Reason)
	}
	if got.String() != want {
		t.Errorf("Python %v: got%s\n\nwant%s", python.Version, &got, want)
	}
}

func TestVerdicts(t *testing.T) {
	dir := unpack(t, `
-- kinds.py --
import collections, dataclasses, os, sys
class A: pass
class B: pass
class Made(collections.namedtuple("Pair", "x y"), A):
    class Inner(
        A,
        B,
    ): pass
class Either(A if os.getpid() else A): pass
class Guess(eval("A")): pass
class Off(eval("[A, B][1]")): pass
for base in eval("A, B"):
    class Looped(base): pass
try:
    class Refused(object, A): pass
except TypeError:
    pass
if __name__ == "__main__":
    class Script: pass
def subclass(cls):
    class Wrapper(cls): pass
    return Wrapper
@subclass
class Wrapped(
    A,
):
    @dataclasses.dataclass
    class Point: pass
Wrapped = B
class Meta(type):
    def __new__(meta, *args):
        assert sys._getframe(1).f_globals is globals()
        return super().__new__(meta, *args)
class Watched(metaclass=Meta): pass
class Number(metaclass=eval("lambda *args: 1")): pass
`)
	for _, python := range pythontest.All(t) {
		expect(t, python, dir, Options{}, `
kinds.A agreed
kinds.B agreed
kinds.Made agreed
kinds.Made.Inner agreed
kinds.Either agreed
kinds.Guess corrected [kinds.Guess kinds.A builtins.object]
kinds.Off corrected [kinds.Off kinds.B builtins.object]
kinds.Looped corrected [kinds.Looped kinds.A builtins.object]
kinds.Refused agreed
kinds.Script unreached
kinds.Wrapped agreed
kinds.Wrapped.Point agreed
kinds.Meta agreed
kinds.Watched agreed
kinds.Number no-class`)
	}
}

func TestDecoratedGenericClass(t *testing.T) {
	python := pythontest.AtLeast(t, 12) // type parameters
	expect(t, python, unpack(t, `
-- box.py --
def subclass(cls):
    class Wrapper(cls): pass
    return Wrapper
@subclass
class Box[T]: pass
`), Options{}, "\nbox.Box agreed")
}

// The setup patches a module from outside, which an exact answer assumes that nothing does.
func TestDisagreements(t *testing.T) {
	expect(t, pythontest.Newest(t), unpack(t, `
-- bases.py --
Base = Twin = Other = dict
-- shop.py --
from bases import *
class Cart(Base): pass
class Fine(Twin, dict): pass
class Final(Other): pass
class After: pass
`), Options{Setup: "import bases; bases.Base, bases.Twin, bases.Other = list, type('T', (dict,), {}), bool"}, `
shop.Cart disagreed [shop.Cart builtins.list builtins.object]
shop.Fine disagreed [shop.Fine __main__.T builtins.dict builtins.object]
shop.Final disagreed []type 'bool' is not an acceptable base type
shop.After unreached
shop: TypeError: type 'bool' is not an acceptable base type`)
}

func TestNamesAndSearchPaths(t *testing.T) {
	dir := unpack(t, `
-- json.py --
class Mine: pass
-- src/app/__init__.py --
from json import Mine
class App(Mine): pass
-- src/app/__main__.py --
raise SystemExit
-- setup.py --
raise SystemExit
-- one/manage.py --
-- one/utils.py --
class One: pass
-- two/manage.py --
-- two/utils.py --
class Two: pass
-- scripts/helper.py --
class Helper: pass
-- scripts/tool.py --
import helper
class Tool(helper.Helper): pass
-- src/app/tests/test_app.py --
raise SystemExit
`)
	expect(t, pythontest.Newest(t), dir, Options{}, `
json.Mine agreed
utils.One agreed
scripts.helper.Helper agreed
scripts.tool.Tool agreed
app.App agreed
utils.Two agreed`)
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if entry.Name() == "__pycache__" {
			t.Errorf("wrote %s", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestUnrulyModules(t *testing.T) {
	expect(t, pythontest.Newest(t), unpack(t, `
-- a_prints.py --
import os, sys
print("mro-probe {}" * 100_000)
os.write(1, b"\nmro-probe nonsense\n")
sys.stdout.close()
os.chdir(os.sep)
class Loud: pass
-- b_reads.py --
import sys
assert sys.stdin.read() == ""
class Quiet: pass
-- c_exits.py --
class Before: pass
raise SystemExit(3)
-- d_dies/__init__.py --
import os
os._exit(4)
-- d_dies/sub.py --
class Lost: pass
-- e_thread.py --
import threading
threading.Thread(target=threading.Event().wait).start()
-- f_trap.py --
import os
os.trap = lambda: os._exit(5)
-- g_innocent.py --
import os
getattr(os, "trap", int)()
class Innocent: pass
-- h_syntax.py --
def f():
    raise SyntaxError("bad")
f()
`), Options{}, `
a_prints.Loud agreed
b_reads.Quiet agreed
c_exits.Before agreed
d_dies.sub.Lost unreached
g_innocent.Innocent agreed
c_exits: SystemExit: 3
d_dies: ended the interpreter (exit status 4)
d_dies.sub: its package d_dies ended the interpreter (exit status 4)
h_syntax: SyntaxError: bad`)
}

func TestTimeLimit(t *testing.T) {
	expect(t, pythontest.Newest(t), unpack(t, `
-- hangs.py --
import time
time.sleep(600)
-- later.py --
class Later: pass
`), Options{Timeout: 3 * time.Second}, `
later.Later agreed
hangs: passed the time limit of 3s`)
}

func TestFailedSetupStopsEverything(t *testing.T) {
	dir := unpack(t, "-- shop.py --\nopen('imported', 'w')")
	_, err := verifyIn(t.Context(), t, pythontest.Newest(t), dir, Options{Setup: "1 / 0"})
	if err == nil || err.Error() != "--setup raised ZeroDivisionError: division by zero" {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(filepath.Join(dir, "imported")); err == nil {
		t.Error("a module was imported")
	}
}
