package resolve_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/pythontest"
	"github.com/mro/mro/internal/resolve"
)

var programs = flag.Int("programs", 150, "how many random programs each interpreter is given")

const preamble = `import abc, collections, collections.abc, dataclasses, enum, io, typing
from typing import *
T = TypeVar("T"); U = TypeVar("U")
class M1(type): pass
class M2(type): pass
class M12(M1, M2): pass
class MA(M1, abc.ABCMeta): pass
`

// runEach reads one-line statements, with a blank line between programs, and prints the outcome of each.
const runEach = `
import sys
for program in sys.stdin.read().split("\n\n"):
    scope = {"__name__": "main"}
    exec(sys.argv[1], scope)
    for i, line in enumerate(program.splitlines()):
        try:
            exec(line.replace("; class", "\nclass"), scope)
            print(*(c.__name__ for c in scope[f"C{i}"].__mro__))
        except TypeError as error:
            print("TypeError:", str(error).replace("\n", " "))
        except Exception:
            print("skip")
`

var families = [][]string{
	{"object", "abc.ABC"},
	{
		"int", "str", "tuple", "list", "dict", "set", "bytes", "float", "bool", "type", "object", "Exception", "OSError", "KeyError",
		"SyntaxError", "AttributeError", "collections.OrderedDict", "collections.deque", "io.StringIO", "io.IOBase", "property",
	},
	{
		"Generic[T]", "Generic[T]", "Generic[T, U]", "Generic[U]", "Generic[int]", "Generic", "Protocol", "Protocol[T]", "List[T]", "List[int]", "List", "Dict[T, U]",
		"Iterable[T]", "Sized", "Sequence[T]", "Mapping[str, U]", "list[T]", "dict", "collections.abc.Iterable[T]", "collections.abc.Sized",
		"collections.abc.MutableMapping", "abc.ABC", "object", "Callable[[], T]", "Type[T]",
	},
	{"NamedTuple", "TypedDict", "TypedDict", "Generic[T]", "dict", "tuple"},
	{"enum.Enum", "enum.Enum", "enum.IntEnum", "enum.Flag", "int", "str", "float"},
}

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func randomProgram(r *rand.Rand, version cpython.Version) (statements []string) {
	kind := r.IntN(len(families))
	for i := range 12 {
		var bases []string
		for range pick(r, 0, 1, 1, 2, 2, 2, 3) {
			base := pick(r, families[kind]...)
			if i > 0 && r.IntN(5) < 3 {
				earlier := r.IntN(i)
				if base = "C" + strconv.Itoa(earlier); strings.Contains(statements[earlier], "T") && kind == 2 && r.IntN(2) == 0 {
					base += pick(r, "[T]", "[int]", "[U]", "[T, U]")
				}
			}
			bases = append(bases, base)
		}
		if kind < 3 && r.IntN(6) == 0 {
			bases = append(bases, "metaclass="+pick(r, "M1", "M2", "M12", "MA", "abc.ABCMeta", "type"))
		}
		head, body := fmt.Sprintf("class C%d", i), "pass"
		switch {
		case kind < 2 && r.IntN(3) == 0:
			body = "__slots__ = " + pick(r, "()", "('a',)", "'b'", "['c', 'd']", "('__dict__',)", "('__weakref__',)")
		case kind < 2 && version >= 10 && r.IntN(6) == 0:
			head, body = "@dataclasses.dataclass(slots=True); "+head, pick(r, "pass", "x: int")
		case kind == 2 && version >= 12 && r.IntN(6) == 0:
			head += "[V]"
		case kind == 4 && r.IntN(4) == 0:
			body = fmt.Sprintf("A%d = 1", i)
		}
		statements = append(statements, fmt.Sprintf("%s(%s): %s", head, strings.Join(bases, ", "), body))
	}
	return statements
}

func TestUnionIsNoOrdinaryGenericClass(t *testing.T) {
	for _, python := range pythontest.All(t) {
		class := lastClass(t, analyse(t, t.TempDir(), python.Path), "import typing\nclass Last(typing.Union[int]): pass")
		if class.Status() == resolve.Error { // Union[int] is int
			t.Errorf("Python %v: %s", python.Version, describe(class))
		}
	}
}

func TestRandomStatementsAgreeWithEachCPython(t *testing.T) {
	for _, python := range pythontest.All(t) {
		t.Run(python.Version.String(), func(t *testing.T) {
			t.Parallel()
			r, dir := rand.New(rand.NewPCG(1, uint64(python.Version))), t.TempDir()
			var sources []string
			for i := range *programs {
				sources = append(sources, strings.Join(randomProgram(r, python.Version), "\n"))
				writeFile(t, filepath.Join(dir, strconv.Itoa(i), "main.py"), preamble+strings.ReplaceAll(sources[i], "; class", "\nclass"))
			}
			truth := lines(python.Run(t, strings.Join(sources, "\n\n"), "-c", runEach, preamble))
			a := analyse(t, dir, python.Path)
			asked, unsure := 0, 0
			for i, source := range sources {
				path := a.Project.Abs(filepath.Join(strconv.Itoa(i), "main.py"))
				m := a.Module(path)
				m.Name = "main"
				for j, d := range m.Definitions(false)[4:] {
					want, got := truth[0], strings.ReplaceAll(describe(d.Class), "\n", " ")
					if truth = truth[1:]; want == "skip" {
						continue
					}
					if asked++; d.Class.Status() == resolve.Partial {
						unsure++
					} else if got != want {
						t.Errorf("C%d is %s\nwant %s\n%s", j, got, want, strings.Join(strings.Split(source, "\n")[:j+1], "\n"))
					}
				}
			}
			if unsure*25 > asked {
				t.Errorf("unsure of %d statements in %d", unsure, asked)
			}
		})
	}
}
