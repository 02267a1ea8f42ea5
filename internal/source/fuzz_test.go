package source

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mro/mro/internal/syntax"
)

func FuzzPasted(f *testing.F)   { fuzz(f, "pasted") }
func FuzzMarkdown(f *testing.F) { fuzz(f, "page.md") }
func FuzzRST(f *testing.F)      { fuzz(f, "page.rst") }
func FuzzNotebook(f *testing.F) { fuzz(f, "n.ipynb") }

// FuzzCell reaches the code of a cell sooner than changes to JSON do.
func FuzzCell(f *testing.F) {
	addSeeds(f, Other)
	f.Fuzz(func(t *testing.T, text string) {
		checkPlaces(t, "n.ipynb", NotebookOf([]Cell{{true, text}, {false, text}, {true, text}}))
	})
}

func fuzz(f *testing.F, name string) {
	addSeeds(f, KindOf(name))
	f.Fuzz(func(t *testing.T, text string) { checkPlaces(t, name, text) })
}

func addSeeds(f *testing.F, kind Kind) {
	for _, archive := range archives(f) {
		for i := 0; i < len(archive.Files); i += 2 {
			if file := archive.Files[i]; KindOf(file.Name) == kind {
				f.Add(string(file.Data))
				f.Add(byteOrderMark + strings.ReplaceAll(string(file.Data), "\n", "\r\n"))
			}
		}
	}
}

// checkPlaces checks that the keyword of each class statement leads back to where it was written, and that an edit
// of it changes those bytes of the file and no others.
func checkPlaces(t *testing.T, name, text string) {
	file := read(name, text)
	for _, e := range file.Errors {
		Translate(file, file.SpanOf(e), "\n")
	}
	for _, stmt := range file.Body {
		def, ok := stmt.(*syntax.ClassDef)
		if !ok {
			continue
		}
		if pos, ok := Offset(file, file.Locate(def.Keyword)); pos != def.Keyword || !ok {
			t.Fatalf("%d is at %v, which is at %d", def.Keyword, file.Locate(def.Keyword), pos)
		}
		span, replacement := Translate(file, syntax.Span{Start: def.Keyword, End: def.Keyword + 1}, "K")
		written := Written(file)
		if written[span.Start:span.End] != "c" {
			if KindOf(name) != Notebook && !notebookStart().MatchString(text) { // JSON has other spellings
				t.Fatalf("the class at %v was written as %q", file.Locate(def.Keyword), written[span.Start:span.End])
			}
			continue
		}
		if KindOf(name) == Other {
			continue // it is never saved
		}
		_, after, err := Encode(file, written[:span.Start]+replacement+written[span.End:], func(string) ([]byte, error) { return []byte(text), nil })
		if err != nil || len(after) != len(text) {
			t.Fatalf("saved as %q: %v", after, err)
		}
		i := 0
		for text[i] == after[i] {
			i++
		}
		if string(after) != text[:i]+"K"+text[i+1:] {
			t.Fatalf("saved as %q", after)
		}
		head := strings.TrimPrefix(text[:i], byteOrderMark)
		want := (&syntax.File{Text: head}).Locate(syntax.Pos(len(head)))
		if got := Saved(file, span.Start); got != want && utf8.ValidString(text) && !strings.Contains(strings.ReplaceAll(text, "\r\n", ""), "\r") {
			t.Fatalf("it is said to be saved at %v, not %v", got, want)
		}
	}
}
