package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/projecttest"
	"github.com/mro/mro/internal/syntax"
)

// report returns all that a user would learn from a check.
func report(t *testing.T, p *project.Project, batchSize int) []string {
	t.Helper()
	result, fixes, err := fix.Check(t.Context(), p, nil, check.Options{BatchSize: batchSize})
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{fmt.Sprint(result.Totals.Files, result.Totals.Classes, result.Totals.Unchecked)}
	for i, cure := range fixes {
		f := result.Findings[i]
		line := fmt.Sprintf("%s:%d %s: %s", filepath.Base(f.Path), f.Line, f.Rule, f.Message)
		for _, note := range f.Notes {
			line += "; " + note.Message
		}
		if cure != nil {
			line += fmt.Sprint("; ", cure.Message, cure.Effects, cure.Safe)
		}
		lines = append(lines, line)
	}
	for _, mistake := range result.Totals.Mistakes {
		lines = append(lines, mistake.Error())
	}
	return append(lines, fmt.Sprint(check.Groups(result.Findings), len(result.Totals.Refused)))
}

func compareScreened(t *testing.T, files map[string]string) []string {
	t.Helper()
	p := projecttest.Open(t, "", files)
	whole := report(t, p, len(files))
	for _, size := range []int{1, 3} {
		if screened := report(t, p, size); !slices.Equal(screened, whole) {
			t.Errorf("in batches of %d:\n%s\n\nin one analysis:\n%s", size, strings.Join(screened, "\n"), strings.Join(whole, "\n"))
		}
	}
	return whole
}

// The rules' own cases, with each statement in a module of its own, so that subclasses and calls are in other batches.
func TestScreeningChangesNoFinding(t *testing.T) {
	paths, _ := filepath.Glob("../rules/testdata/*.py")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			file, files, header := syntax.Parse(path, text), map[string]string{}, ""
			for i, stmt := range file.Body {
				files[fmt.Sprintf("m%03d.py", i)] = header + file.Source(stmt) + "\n"
				header = fmt.Sprintf("from m%03d import *\n", i)
			}
			if lines := compareScreened(t, files); len(lines) < 3 && strings.Contains(file.Text, "# want:") {
				t.Error("no finding is left to compare")
			}
		})
	}
}

func TestScreeningSeesOtherBatches(t *testing.T) {
	lines := compareScreened(t, map[string]string{
		"a.py": "class Base:\n    def __init__(self): pass\nclass Other: pass\nclass Moved(Base): pass\n",
		"b.py": "from a import *\nclass Patched(Base):\n    def run(self): self.added()\n" +
			"class Lacking(Base):\n    def run(self): self.absent()\n",
		"c.py": "from a import *\nclass Below(Moved): pass\n",
		"d.py": "import b\nb.Patched.added = lambda self: 1\n",
		"e.py": "import a\na.Moved.__bases__ = (a.Other,)\n",
		"f.py": "x = 1  # mro: ignore[no-such-rule]\n",
		"g.py": "def broken(:\n",
		"h.py": "from a import *\nMade = type('Made', (Base, Base), {})\n",
		"i.py": "import nowhere\nclass First(nowhere.Base): pass\n",
		"j.py": "import nowhere\nclass Second(nowhere.Base): pass\n",
	})
	all := strings.Join(lines, "\n")
	for _, wanted := range []string{"10 8 ", "bases or an order that code changes 2", "self.absent", "no-such-rule", "g.py:1 unreadable-file", "h.py:2 duplicate-base", "i.py:2 missing-package"} {
		if !strings.Contains(all, wanted) {
			t.Errorf("%q is not in\n%s", wanted, all)
		}
	}
	if strings.Contains(all, "self.added") || strings.Contains(all, "j.py") {
		t.Errorf("too much is found:\n%s", all)
	}
}
