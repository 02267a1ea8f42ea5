package view

import (
	"path"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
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
	p, file := e.fileAt(slug)
	if file == nil {
		return nil
	}
	page := &Source{Module: e.project.ModuleName(file.Path), Path: p.path(file.Path), Text: p.quote(file, source.Listing(file))}
	page.Lines, page.Cells, page.Errors = p.linesAddress(file), cellsOf(file, page.Text), p.errorsIn(file)
	for _, class := range e.defined[file.Path] {
		page.Classes = append(page.Classes, Card{Text: class.name, Href: classHref(class.slug), Where: class.line})
	}
	return page
}

// fileAt returns the file whose page has a slug, and the part that has read it; or nil.
func (e *Explorer) fileAt(slug Address) (*part, *syntax.File) {
	path := e.sources.pathAt(slug)
	if path == "" {
		return nil, nil
	}
	p := e.filePart()
	return p, p.analysis.Module(path).File
}

// SourceSlugs returns those of the files that the pages gathered so far lead to.
func (e *Explorer) SourceSlugs() (slugs []Address) {
	for _, path := range e.sources.paths() {
		if slug := e.sources.show(path); slug != "" {
			slugs = append(slugs, slug)
		}
	}
	return slugs
}

// PathAt returns that of the file which the page at an address shows; nothing for any other page.
func (e *Explorer) PathAt(address string) string {
	if folder, name := path.Split(address); folder == "source/" && path.Ext(name) == ".html" {
		return e.sources.pathAt(Address(strings.TrimSuffix(name, ".html")))
	}
	return ""
}

func cellsOf(file *syntax.File, listing Code) (cells []Cell) {
	if file.Origin == nil {
		return nil
	}
	for line, last := 1, strings.Count(string(listing), "\n"); line <= last; line++ {
		if cell := file.Origin.Locate(line, 1).Cell; cell > 0 && (cells == nil || cells[len(cells)-1].Number != cell) {
			cells = append(cells, Cell{cell, line})
		}
	}
	return cells
}

// Lines returns the text of the file that a Statement's Lines names, and whether there is one.
func (e *Explorer) Lines(address Address) (Code, bool) {
	slug := strings.TrimSuffix(string(address), path.Ext(string(address)))
	p, file := e.fileAt(Address(slug))
	if file == nil || p.linesAddress(file) != address {
		return "", false
	}
	return p.quote(file, source.Listing(file)), true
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
