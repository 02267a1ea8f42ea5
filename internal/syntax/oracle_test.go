package syntax

import (
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/pythontest"
)

var folders = flag.String("folders", "", "Python code to compare and to time in place of the standard library, listed as in PATH")

// libraryFiles lists the Python files of the newest standard library, or of the folders given.
func libraryFiles(t testing.TB) (paths []string) {
	roots := filepath.SplitList(*folders)
	if len(roots) == 0 {
		roots = []string{pythontest.Newest(t).Run(t, "", "-c", "import sysconfig; print(end=sysconfig.get_path('stdlib'))")}
	}
	for _, root := range roots {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case path != root && (entry.Name() == "site-packages" || entry.Name() == "test" && entry.IsDir() && *folders == ""):
				return fs.SkipDir
			case strings.HasSuffix(path, ".py") || strings.HasSuffix(path, ".pyi"):
				paths = append(paths, path)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func readFile(t testing.TB, path string) []byte {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestLibraryAgainstCPython(t *testing.T) {
	if testing.Short() {
		t.Skip("compares a whole standard library")
	}
	for batch := range slices.Chunk(libraryFiles(t), 100) {
		t.Run(filepath.Base(batch[0]), func(t *testing.T) {
			t.Parallel()
			compareWithCPython(t, batch)
		})
	}
}

// TestGrammarAgainstCPython covers the corners that a library lacks, with each kind of line end.
func TestGrammarAgainstCPython(t *testing.T) {
	var paths []string
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		for _, snippet := range snippets(t) {
			path := filepath.Join(t.TempDir(), "snippet.py")
			if err := os.WriteFile(path, []byte(strings.ReplaceAll(snippet, "\n", lineEnd)), 0o600); err != nil {
				t.Fatal(err)
			}
			if errs := allErrors(Parse(path, readFile(t, path))); errs != nil {
				t.Errorf("%v in\n%s", errs, snippet)
			}
			paths = append(paths, path)
		}
	}
	compareWithCPython(t, paths)
}

func snippets(t testing.TB) []string {
	return strings.Split(string(readFile(t, "testdata/grammar.txt")), "\n----\n")
}

// compareWithCPython compares the trees of those files that the newest interpreter accepts.
func compareWithCPython(t *testing.T, paths []string) {
	answers := json.NewDecoder(strings.NewReader(pythontest.Newest(t).Run(t, strings.Join(paths, "\n"), "testdata/outline.py")))
	for _, path := range paths {
		var want []string
		if err := answers.Decode(&want); err != nil {
			t.Fatal(err)
		}
		f := Parse(path, readFile(t, path))
		if want == nil {
			t.Logf("CPython refuses %s; our errors: %v", path, allErrors(f))
			continue
		}
		if len(f.Errors) > 0 {
			t.Error(f.Errors[0])
		}
		checkTree(t, f)
		got := outline(f)
		if len(got) != len(want) {
			t.Errorf("%s: %d nodes, want %d", path, len(got), len(want))
		}
		for i := range min(len(got), len(want)) {
			if unplaced, ok := strings.CutPrefix(want[i], "?"); got[i] != want[i] && (!ok || !strings.HasSuffix(got[i], unplaced)) {
				t.Errorf("%s:\n got %.300s\nwant %.300s", path, got[i], want[i])
				break
			}
		}
	}
}

// allErrors forces everything, and returns the errors of the file and then those found within.
func allErrors(f *File) []*Error {
	errs := slices.Clone(f.Errors)
	inspectFile(f, func(n Node) bool {
		var err *Error
		switch n := n.(type) {
		case *BadStmt:
			err = n.Err
		case *BadExpr:
			err = n.Err
		}
		if err != nil && !slices.ContainsFunc(errs, func(e *Error) bool { return e.Line == err.Line && e.Column == err.Column }) {
			errs = append(errs, err)
		}
		return true
	})
	return errs
}

func inspectFile(f *File, visit func(Node) bool) {
	for _, s := range f.Body {
		Inspect(s, visit)
	}
}

// checkTree checks that spans nest and are in order, and that the skim missed no telling word.
func checkTree(t *testing.T, f *File) {
	var check func(nodes []Node, within Span) Mentions
	check = func(nodes []Node, within Span) (all Mentions) {
		for _, n := range nodes {
			span := n.Range()
			if span.Start < within.Start || span.End < span.Start || span.End > within.End {
				t.Fatalf("%s: %T at %v is not within %v", f.Path, n, span, within)
			}
			within.Start = span.End
			inner := children(n)
			if d, ok := n.(*FuncDef); ok {
				header := len(inner) - len(d.Body())
				all |= check(inner[:header], Span{span.Start, d.BodySpan.Start})
				found := check(inner[header:], d.BodySpan)
				if found&^d.Mentions != 0 && len(f.Errors) == 0 && allErrors(f) == nil {
					t.Errorf("%s: %s mentions %b, but the skim found %b", f.Path, d.Name.Name, found, d.Mentions)
				}
				all |= found
			} else {
				all |= check(inner, span) | mentionOf(f, n)
			}
		}
		return all
	}
	check(children(&If{Body: f.Body}), spanOf(0, len(f.Text)))
}

func mentionOf(f *File, n Node) Mentions {
	switch n := n.(type) {
	case *ClassDef:
		return MentionsClass
	case *Name:
		if f.Source(n) == "super" {
			return MentionsSuper
		} else if f.Source(n) == "globals" {
			return MentionsGlobal
		}
	case *Global:
		if !n.Nonlocal {
			return MentionsGlobal
		}
	}
	return 0
}
