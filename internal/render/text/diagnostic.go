package text

import (
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// Diagnostic prints a message, the source that it is about, its notes and its fix.
func (p *Printer) Diagnostic(d explain.Diagnostic) {
	style, label := term.Warning, string(d.Severity)
	if d.Severity == explain.Error {
		style = term.Bad
	}
	if d.Rule != "" {
		label += "[" + d.Rule + "]"
	}
	p.out.Paragraph(style.Of(label)+": ", term.Bold, d.Message)
	if where := explain.Where(p.project, d.Place); where != "" {
		p.out.Line("  " + term.Dim.Of("-->") + term.Sprintf(" %s:%d", where, d.Place.Locate().Column))
	}
	if d.Place.File != nil {
		p.printSnippet(d.Place, style)
	}
	p.Notes(d.Notes)
	if d.Fix != nil {
		p.printFix(d.Fix)
	}
}

// printFix prints a fix, and what else it would change.
func (p *Printer) printFix(fix *explain.Fix) {
	p.out.Line("  " + term.Good.Of("fix:") + " " + term.Plain(fix.Message))
	for _, effect := range fix.Effects {
		p.out.Line("       " + term.Plain(effect))
	}
}

// Notes prints notes in columns: the claim, the code behind it, and its place.
func (p *Printer) Notes(notes []explain.Note) {
	rows := make([][]term.Text, len(notes))
	for i, note := range notes {
		rows[i] = []term.Text{term.Spaces(2*note.Depth) + term.Plain(note.Message), term.Join(highlighted(note.Code), " "), p.where(note.Place)}
	}
	p.out.Table("  ", rows)
}

// printDoubts prints, after an empty line each, what is not known, where, and what would settle it.
func (p *Printer) printDoubts(doubts []*resolve.Doubt) {
	for _, doubt := range doubts {
		p.printApart(explain.OfDoubt(doubt))
	}
}

// printApart prints each diagnostic after an empty line.
func (p *Printer) printApart(diagnostics ...explain.Diagnostic) {
	for _, d := range diagnostics {
		p.out.Line("")
		p.Diagnostic(d)
	}
}
