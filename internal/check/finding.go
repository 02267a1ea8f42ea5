package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/syntax"
)

// Finding is a rules.Finding as plain data, which outlives its analysis.
type Finding struct {
	explain.Diagnostic
	Statement *Statement // where it first arises; nil for a file, or a class that a call makes

	Path            string
	syntax.Location                 // where to file it
	Pointer         syntax.Location // where to point the reader; see rules.Finding.Locate
	Subject         string

	rank    rank
	cause   cause
	details any // see RunWith
}

// Statement is a class statement.
type Statement struct {
	Name, BareName string // with and without its module and the statements around it
	Header         resolve.Place

	span    syntax.Span
	address address
}

func (c *Checker) plain(f *rules.Finding) *Finding {
	kept := &Finding{
		Diagnostic: f.Diagnostic, Path: f.Path, Location: f.Location, Pointer: f.Locate(), Subject: f.Subject,
		rank: rankOf(f), cause: c.causeOf(f),
	}
	kept.Place, kept.Notes = c.Keep(f.Place), slices.Clone(f.Notes)
	for i, note := range f.Notes {
		kept.Notes[i].Place = c.Keep(note.Place)
	}
	if d := f.Definition; d != nil {
		kept.Statement = &Statement{d.Name, d.Node.Name.Name, c.Keep(d.Place()), d.Node.Span, addressOf(d)}
	}
	return kept
}

func (c *Checker) plainAll(findings []*rules.Finding) []*Finding {
	all := make([]*Finding, len(findings))
	for i, f := range findings {
		all[i] = c.plain(f)
	}
	return all
}

// rank puts findings in the order of the source.
type rank struct {
	path       string
	cell, line int
	inBody     syntax.Pos
}

func rankOf(f *rules.Finding) rank { return rank{f.Path, f.Cell, f.Line, placeInBody(f)} }

func (r rank) compare(other rank) int {
	return cmp.Or(strings.Compare(r.path, other.path), r.cell-other.cell, r.line-other.line, cmp.Compare(r.inBody, other.inBody))
}

// placeInBody returns where in its class's body a finding points; zero if it is about the statement as a whole.
func placeInBody(f *rules.Finding) syntax.Pos {
	if d := f.Definition; d != nil && f.Place.File == d.Module.File && f.Place.Start >= d.Place().End {
		return f.Place.Start
	}
	return 0
}
