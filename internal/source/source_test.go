package source

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/syntax"
)

var update = flag.Bool("update", false, "accept new results in testdata")

// read parses a case: as pasted text, unless its name gives it a kind.
func read(name, text string) *syntax.File {
	if KindOf(name) == Other {
		return Pasted(name, text)
	}
	return Parse(name, []byte(text))
}

// describe lists each line of code with the place where it was written, and then the errors.
func describe(file *syntax.File) string {
	var out strings.Builder
	start := 0
	for text := range strings.Lines(file.Text) {
		if code := strings.TrimLeft(text, " \t"); strings.TrimSpace(code) != "" {
			fmt.Fprintf(&out, "%-11s|%s\n", file.Locate(syntax.Pos(start+len(text)-len(code))), strings.TrimRight(text, " \n"))
		}
		start += len(text)
	}
	for _, e := range file.Errors {
		fmt.Fprintf(&out, "%s: %s\n", e.Location, e.Message)
	}
	return out.String()
}

// archives returns those of testdata by path. In each, a text is followed by what describe should say of it.
func archives(t testing.TB) map[string]*txtar.Archive {
	paths, _ := filepath.Glob("testdata/*.txtar")
	found := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		found[path] = archive
	}
	return found
}

func TestCases(t *testing.T) {
	for path, archive := range archives(t) {
		for i := 0; i < len(archive.Files); i += 2 {
			name, text, want := archive.Files[i].Name, string(archive.Files[i].Data), &archive.Files[i+1].Data
			if *update {
				*want = []byte(describe(read(name, text)))
			}
			for _, end := range []string{"\n", "\r\n"} {
				if got := describe(read(name, strings.ReplaceAll(text, "\n", end))); got != string(*want) {
					t.Errorf("%s, with %q:\n%swant:\n%s", name, end, got, *want)
				}
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestNotebookOfCells(t *testing.T) {
	file := ParseText("n.ipynb", NotebookOf([]Cell{{false, "# Title"}, {true, "%ls\r\nx = 'é'\n"}, {true, ""}, {true, "  class A(\"é\", B): pass"}}))
	pos := syntax.Pos(strings.Index(file.Text, "B)"))
	at := syntax.Location{Cell: 4, Line: 1, Column: 16}
	if got := file.Locate(pos); got != at {
		t.Errorf("B is at %v, want %v", got, at)
	}
	if got, ok := Offset(file, at); got != pos || !ok {
		t.Errorf("%v is at %d, %v; want %d", at, got, ok, pos)
	}
	for _, absent := range []syntax.Location{{Cell: 1, Line: 1}, {Cell: 2, Line: 4}, {Cell: 5, Line: 1}, {Line: 1}} {
		if _, ok := Offset(file, absent); ok {
			t.Errorf("found %v", absent)
		}
	}
}

func TestIsPython2(t *testing.T) {
	for text, want := range map[string]bool{
		"print 'a'": true,
		"class A:\n  def f(self):\n    x = = 1\n    print 'A'\n": true,
		"class A:\n  def f(self):\n    print ('A')\n":            false,
		"'''\nprint 'a'\n'''\nx = = 1":                           false,
	} {
		if got := IsPython2(Pasted("", text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
