// Package ci prints the findings of check for the services that run it: as SARIF, or as GitHub's annotations.
package ci

import (
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
	"github.com/mro/mro/internal/term"
)

// Printer prints findings.
type Printer struct {
	out     *term.Printer
	project *project.Project
}

// New returns a printer for the findings in a project. It gives paths from the top of the repository.
func New(out *term.Printer, in *project.Project) *Printer {
	return &Printer{out, in.FromRepositoryTop()}
}

// savedLocation returns where to mark a finding. The services know nothing of cells, so in a notebook it is in the JSON.
func savedLocation(f *check.Finding) syntax.Location {
	at, file := f.Pointer, f.Place.File
	if at.Cell == 0 {
		return at
	}
	if f.Statement != nil {
		file = f.Statement.Header.File
	}
	pos, _ := source.Offset(file, at)
	return saved(file, pos)
}

func saved(file *syntax.File, pos syntax.Pos) syntax.Location {
	span, _ := source.Translate(file, syntax.Span{Start: pos, End: pos}, "")
	return source.Saved(file, span.Start)
}

// findingLines returns a finding as plain lines: its message, its notes with their places, and its fix.
func (p *Printer) findingLines(f *check.Finding, fix *fix.Fix) []string {
	lines := []string{f.Message}
	for _, note := range f.Notes {
		if where := explain.Where(p.project, note.Place); where != "" {
			note.Message += " (" + where + ")"
		}
		lines = append(lines, note.Message)
	}
	if fix != nil {
		lines = append(append(lines, "fix: "+fix.Message), fix.Effects...)
	}
	return lines
}
