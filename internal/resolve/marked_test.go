package resolve_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// marksOf describes, by line, all that is notable about a module's classes other than their MROs.
func marksOf(m *resolve.Module) map[int]string {
	marks := map[int]string{}
	add := func(place resolve.Place, mark string) {
		line, _ := place.Position()
		marks[line] = strings.TrimPrefix(marks[line]+"; "+mark, "; ")
	}
	for _, d := range m.Definitions(true) {
		for _, base := range d.Class.OptionalBases() {
			if base.Missing {
				add(d.Place(), "stand-in for "+base.Package)
			} else {
				add(d.Place(), "optional "+base.Package)
			}
		}
		if undefined, ok := explain.UndefinedBase(d); ok {
			add(d.Place(), undefined.Message)
		}
		if doubts := d.Class.Doubts(); len(doubts) > 0 && doubts[0].Kind == resolve.Ambiguous {
			add(d.Place(), "two files")
		}
		switch {
		case !explain.SurelyFails(d.Class):
		case d.ExpectsFailure():
			add(d.Place(), "expected")
		case d.Class.Failure.MustBeLast != nil:
			add(d.Place(), explain.Diagnose(d.Class).Message)
		default:
			add(d.Place(), "refused")
		}
	}
	for _, call := range m.ClassCalls(resolve.CallFilter{Words: []string{"("}, Accepts: func(*syntax.Call) bool { return true }}) {
		if call.Class.Failure == nil {
			add(call.Place, "makes "+call.Class.BareName())
		}
	}
	for _, d := range explain.RefusedCalls(m) {
		add(d.Place, d.Rule)
	}
	return marks
}

// In the files of testdata/marked, a comment "#: ..." gives the marks of its line, and other lines have none.
func TestMarks(t *testing.T) {
	paths, _ := filepath.Glob("testdata/marked/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		if err := txtar.Write(archive, dir); err != nil {
			t.Fatal(err)
		}
		check := func(t *testing.T, python string) {
			a := analyse(t, dir, python)
			for _, file := range archive.Files {
				got := marksOf(a.Module(a.Project.Abs(file.Name)))
				for i, line := range strings.Split(string(file.Data), "\n") {
					if code, want, _ := strings.Cut(line, "  #: "); got[i+1] != want {
						t.Errorf("%s: %s\n got %q\nwant %q", fmt.Sprint(file.Name, ":", i+1), code, got[i+1], want)
					}
				}
			}
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Run("without Python", func(t *testing.T) { check(t, "") })
			t.Run("with the library's source", func(t *testing.T) { check(t, python313(t).Path) })
		})
	}
}
