package view

import (
	"math"
	"path"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Source is the page of a file.
type Source struct {
	Module  string
	Path    Location
	Errors  []Notice
	Classes []Card
	Text    Code
	Lines   Address
	Cells   []Cell // of a notebook
}

// Cell is where a code cell starts among the lines of a notebook.
type Cell struct {
	Number int `json:"number"`
	First  int `json:"first"`
}

// Source returns the page with a slug, or nil.
func (e *Explorer) Source(slug Address) *Source {
	file := e.fileBySlug[slug]
	if file == nil {
		return nil
	}
	page := &Source{Module: e.project.ModuleName(file.Path), Path: e.path(file.Path), Text: e.quote(file, file.Text)}
	page.Lines, page.Cells, page.Errors = e.linesAddress(file), cellsOf(file), e.errorsIn(file)
	for _, class := range e.defined[file] {
		_, name := splitName(class)
		page.Classes = append(page.Classes, Card{Text: name, Href: e.classHref(class), Where: spellLine(class.Place.Locate())})
	}
	e.redactor.redact(page)
	return page
}

func cellsOf(file *syntax.File) (cells []Cell) {
	if file.Origin == nil {
		return nil
	}
	last, _ := file.Position(file.Range().End)
	for line := 1; line <= last; line++ {
		if cell := file.Origin.Locate(line, 1).Cell; cell > 0 && (cells == nil || cells[len(cells)-1].Number != cell) {
			cells = append(cells, Cell{cell, line})
		}
	}
	return cells
}

// Lines returns the text of the file that a Statement's Lines names, and whether there is one.
func (e *Explorer) Lines(address Address) (Code, bool) {
	slug := strings.TrimSuffix(string(address), path.Ext(string(address)))
	file := e.fileBySlug[Address(slug)]
	if file == nil || e.linesAddress(file) != address {
		return "", false
	}
	return e.quote(file, file.Text), true
}

// Statement is source under a member: its Text or, where the browser is to fetch that, its numbers among some Lines.
type Statement struct {
	Text        Code
	Lines       Address
	First, Last int
}

// longestInline is the size in bytes past which a statement is not put in a page.
const longestInline = 64 << 10

// statements leaves their text for the browser to fetch, if their file has a page.
func (b *builder) statements(places []resolve.Place) (statements []Statement) {
	for _, place := range places {
		file := place.File
		s := Statement{Lines: b.linesAddress(file)}
		s.First, _ = place.Position()
		s.Last, _ = file.Position(max(place.End-1, place.Start))
		if s.Lines == "" && place.End-place.Start <= longestInline {
			s.Text = b.quote(file, strings.TrimRight(file.Text[file.LineStart(s.First):file.LineStart(s.Last+1)], "\r\n"))
		}
		if s.Text != "" || s.Lines != "" {
			statements = append(statements, s)
		}
	}
	return statements
}

// Docstring is a class's docstring.
type Docstring struct {
	Summary []Words // the first paragraph
	Rest    Code
}

// Words is a part of a docstring's summary.
type Words struct {
	Text        Code
	InBackticks bool
}

func (b *builder) docstring(class *resolve.Class) (doc Docstring) {
	if class.Node == nil {
		return doc
	}
	text, _ := syntax.Docstring(class.Node.Body)
	text = strings.TrimSpace(string(b.quote(class.Place.File, text)))
	if text == "" {
		return doc
	}
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	end := 0
	for end < len(lines) && strings.TrimSpace(lines[end]) != "" {
		end++
	}
	pieces := strings.Split(strings.ReplaceAll(strings.Join(lines[:end], " "), "``", "`"), "`")
	for i, piece := range pieces {
		quoted := i%2 == 1
		if quoted && i == len(pieces)-1 { // the backtick is never closed
			piece, quoted = "`"+piece, false
		}
		if !quoted && i+2 < len(pieces) {
			piece = withoutRole(piece)
		}
		doc.Summary = append(doc.Summary, Words{Code(piece), quoted})
	}
	doc.Rest = Code(dedent(lines[end:]))
	return doc
}

// withoutRole cuts from a text the role that Sphinx gives the backticks after it, such as ":class:".
func withoutRole(text string) string {
	word := text[strings.LastIndexAny(text, " (")+1:]
	if len(word) > 2 && word[0] == ':' && word[len(word)-1] == ':' {
		return strings.TrimSuffix(text, word)
	}
	return text
}

func dedent(lines []string) string {
	margin := math.MaxInt
	for _, line := range lines {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			margin = min(margin, len(line)-len(text))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}
