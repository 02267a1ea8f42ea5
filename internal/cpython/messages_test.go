package cpython_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/pythontest"
)

func TestMessagesAgreeWithCPython(t *testing.T) {
	const script = `
import collections, re, sys
def new(name, *bases): return type(name, bases, {})
def crossed(names):
    heads = [new(name) for name in names]
    return [new("P", head, heads[i - 1]) for i, head in enumerate(heads)]
try:
    new("C", *eval(sys.argv[1]))
except TypeError as error:
    print(error, end="")
`
	var many []string
	for i := range 200 {
		many = append(many, fmt.Sprint("Name", i))
	}
	long := strings.Repeat("é", 600)
	for _, python := range pythontest.All(t) {
		v := python.Version
		for bases, got := range map[string]string{
			`dict, collections.OrderedDict`:                            v.InconsistentMRO([]string{"dict", "OrderedDict"}),
			`crossed([f"Name{i}" for i in range(200)])`:                v.InconsistentMRO(many),
			`crossed(["é" * 600, "B"])`:                                v.InconsistentMRO([]string{long, "B"}),
			`collections.deque, collections.deque`:                     v.DuplicateBase("deque"),
			`new("M", type)("A", (), {}), new("N", type)("B", (), {})`: v.MetaclassConflict(),
			`int, str`:                v.LayoutConflict(),
			`re.Match,`:               v.UnacceptableBase("re.Match"),
			`type("K", (), {}, a=1),`: v.UnwantedKeywords("K"),
			`int("K", (5,), {}),`:     v.NotAMetaclass("int"),
			`str("K", ("a",), {}),`:   v.NotAMetaclass("str"),
		} {
			if want := python.Run(t, "", "-c", script, bases); got != want {
				t.Errorf("Python %v, bases %s:\ngot  %q\nwant %q", v, bases, got, want)
			}
		}
	}
}

// CPython fails to decode its own message here, so it can't be the oracle.
func TestTruncationKeepsWholeCharacters(t *testing.T) {
	if got := cpython.Newest.InconsistentMRO([]string{"x" + strings.Repeat("é", 600)}); !utf8.ValidString(got) {
		t.Errorf("not UTF-8: %q", got)
	}
}
