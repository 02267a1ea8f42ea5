package cli

import (
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// printChain prints a row for each definition and, if asked, the source of those that run.
func (l *lookup) printChain(names explain.Names, chain *members.Chain) {
	rows := term.ChainRows(l.project, names, chain)
	if !l.source {
		l.out.Table("  ", rows)
		return
	}
	for i, link := range chain.Links {
		parts := link.Source()
		if i > 0 {
			l.out.Line("")
		}
		if l.out.Table("  ", rows[i:i+1]); len(parts) > 0 {
			l.out.Line("")
			l.printSource("     ", parts)
		}
	}
	if len(chain.Skipped) > 0 {
		l.out.Line("")
		l.out.Table("  ", rows[len(chain.Links):])
	}
}

// printSource prints whole statements, highlighted, each moved to stand at the indent.
func (a *app) printSource(indent term.Text, parts []resolve.Place) {
	for _, part := range parts {
		line, _ := part.Position()
		lead := part.File.Text[part.File.LineStart(line):part.Start]
		if strings.TrimSpace(lead) != "" {
			lead = ""
		}
		var source strings.Builder
		for text := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(part.File.Source(part))) {
			source.WriteString(strings.TrimPrefix(text, lead))
		}
		for _, text := range term.Highlight(source.String()) {
			if text != "" {
				text = indent + text
			}
			a.out.Line(text)
		}
	}
}
