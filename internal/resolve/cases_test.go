package resolve_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/pythontest"
	"github.com/mro/mro/internal/resolve"
)

var record = flag.Bool("record", false, "rewrite the want section of each case from CPython 3.13")

// A case is a program and, in its last section, what CPython 3.13 makes of each class statement of main.py.
// We must get each line and be sure of it, unless it ends in a mark for partial: "~" where our guess
// is right, "?" where it needn't be.
type testCase struct {
	path    string
	archive *txtar.Archive
	want    []string
}

func eachCase(t *testing.T, test func(t *testing.T, c testCase, dir string)) {
	paths, _ := filepath.Glob("testdata/cases/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			if err := txtar.Write(archive, dir); err != nil {
				t.Fatal(err)
			}
			test(t, testCase{path, archive, lines(string(archive.Files[len(archive.Files)-1].Data))}, dir)
		})
	}
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// analyse opens a folder under an interpreter or, if that is empty, under Python 3.13 with nothing installed.
func analyse(t testing.TB, dir, python string) *resolve.Analysis {
	t.Helper()
	options := project.Options{Dir: dir, Python: python, Platform: "linux", Getenv: func(string) string { return "" }}
	if python == "" {
		options.Python, options.PythonVersion = t.TempDir(), "3.13"
		writeFile(t, filepath.Join(options.Python, "pyvenv.cfg"), "version = 3.13.0\n")
		writeFile(t, filepath.Join(options.Python, "lib", "python3.13", "site-packages", "README"), "")
	}
	p, err := project.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	return resolve.New(t.Context(), p)
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func describe(c *resolve.Class) string {
	if c.Status() == resolve.Error {
		return "TypeError: " + c.Failure.Message
	}
	var names []string
	for _, ancestor := range c.MRO() {
		names = append(names, ancestor.BareName())
	}
	return strings.Join(names, " ")
}

func checkCase(t *testing.T, c testCase, a *resolve.Analysis) {
	got := map[string]*resolve.Class{}
	for _, d := range a.Module(a.Project.Abs("main.py")).Definitions(false) {
		line, _ := d.Place().Position()
		got[fmt.Sprint(line)] = d.Class
	}
	for _, row := range c.want {
		line, want, _ := strings.Cut(row, ": ")
		want, hedged := strings.CutSuffix(want, " ~")
		want, unsure := strings.CutSuffix(want, " ?")
		partial := hedged || unsure
		switch class := got[line]; {
		case class == nil:
			t.Errorf("line %s: no answer, want %s", line, want)
		case partial && class.Status() != resolve.Partial:
			t.Errorf("line %s: %s %s, want partial", line, class.Status(), describe(class))
		case !partial && class.Status() == resolve.Partial:
			t.Errorf("line %s: partial %s (%s), want %s", line, describe(class), class.Doubts()[0].What, want)
		case !unsure && describe(class) != want:
			t.Errorf("line %s: %s, want %s", line, describe(class), want)
		}
	}
}

func TestCasesWithoutPython(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase, dir string) { checkCase(t, c, analyse(t, dir, "")) })
}

func python313(t *testing.T) pythontest.Interpreter {
	all := pythontest.All(t)
	i := slices.IndexFunc(all, func(python pythontest.Interpreter) bool { return python.Version == 13 })
	if i < 0 {
		pythontest.Missing(t, "python3.13 is not on PATH")
	}
	return all[i]
}

func TestCasesWithTheLibrarysSource(t *testing.T) {
	python := python313(t)
	eachCase(t, func(t *testing.T, c testCase, dir string) { checkCase(t, c, analyse(t, dir, python.Path)) })
}

func TestCasesHoldWhatCPythonSays(t *testing.T) {
	python := python313(t)
	oracle, _ := filepath.Abs("testdata/oracle.py")
	eachCase(t, func(t *testing.T, c testCase, dir string) {
		truth := lines(python.Run(t, "", oracle, dir))
		for i, row := range truth {
			for _, marked := range []string{row + " ?", row + " ~"} {
				if slices.Contains(c.want, marked) {
					truth[i] = marked
				}
			}
		}
		if *record {
			c.archive.Files[len(c.archive.Files)-1].Data = []byte(strings.Join(truth, "\n") + "\n")
			writeFile(t, c.path, string(txtar.Format(c.archive)))
		} else if !slices.Equal(truth, c.want) {
			t.Errorf("CPython says:\n%s", strings.Join(truth, "\n"))
		}
	})
}
