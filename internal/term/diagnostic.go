package term

import (
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/project"
)

// Diagnostic prints a message, the source that it is about, its notes and its fix.
func (p *Printer) Diagnostic(in *project.Project, d explain.Diagnostic) {
	style, label := Warning, string(d.Severity)
	if d.Severity == explain.Error {
		style = Bad
	}
	if d.Rule != "" {
		label += "[" + d.Rule + "]"
	}
	p.Paragraph(style.Of(label)+": ", Bold, d.Message)
	if where := explain.Where(in, d.Place); where != "" {
		_, column := d.Place.Position()
		p.Line("  " + Dim.Of("-->") + Sprintf(" %s:%d", where, column))
	}
	if d.Place.File != nil {
		p.Snippet(d.Place, style)
	}
	p.Notes(in, d.Notes)
	if d.Fix != nil {
		p.Fix(*d.Fix)
	}
}

// Fix prints a cure, and what else it would change.
func (p *Printer) Fix(fix explain.Fix) {
	p.Line("  " + Good.Of("fix:") + " " + Plain(fix.Message))
	for _, effect := range fix.Effects {
		p.Line("       " + Plain(effect))
	}
}

// Notes prints notes in columns: the claim, the code behind it, and its place.
func (p *Printer) Notes(in *project.Project, notes []explain.Note) {
	rows := make([][]Text, len(notes))
	for i, note := range notes {
		rows[i] = []Text{Spaces(2*note.Depth) + Plain(note.Message), Join(Highlight(note.Code), " "), Dim.Of(explain.Where(in, note.Place))}
	}
	p.Table("  ", rows)
}
