package text

import (
	"strings"

	"github.com/mro/mro/internal/render/highlight"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/sketch"
	"github.com/mro/mro/internal/term"
)

const (
	tab           = "    "
	snippetLines  = 6   // of a long span, only the first are shown
	snippetMargin = 160 // bytes kept of a long line on each side of the span's start
)

var pythonStyles = [...]term.Style{
	highlight.Keyword: term.Magenta, highlight.String: term.Green, highlight.Number: term.Cyan,
	highlight.Comment: term.Dim, highlight.Defined: term.Blue, highlight.Super: term.Warning,
}

// highlighted returns the lines of a fragment of Python, coloured, with each tab as four spaces.
func highlighted(source string) (lines []term.Text) {
	var line strings.Builder
	for kind, text := range highlight.Pieces(strings.ReplaceAll(strings.ReplaceAll(source, "\t", tab), "\f", "")) {
		if kind == highlight.LineEnd {
			lines = append(lines, term.Text(line.String()))
			line.Reset()
		} else {
			line.WriteString(string(pythonStyles[kind].Of(text)))
		}
	}
	return append(lines, term.Text(line.String()))
}

// printSource prints whole statements, highlighted, each moved to stand at the indent.
func (p *Printer) printSource(indent term.Text, statements ...resolve.Place) {
	for _, statement := range statements {
		file := statement.File
		line, _ := statement.Position()
		lead := file.Text[file.LineStart(line):statement.Start]
		if strings.TrimSpace(lead) != "" { // it follows another on its line
			lead = ""
		}
		var source strings.Builder
		for text := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.Source(statement))) {
			source.WriteString(strings.TrimPrefix(text, lead))
		}
		for _, text := range highlighted(source.String()) {
			p.out.Line(indent + text)
		}
	}
}

// printSnippet prints the numbered lines of a place, with carets in a style under the place itself.
func (p *Printer) printSnippet(place resolve.Place, style term.Style) {
	first, _ := place.Position()
	last, _ := place.File.Position(max(place.End-1, place.Start))
	shown := min(last, first+snippetLines-1)
	skipped := first - place.Locate().Line // the lines of earlier cells
	margin := term.Spaces(term.Ordinal(shown-skipped, shown-skipped).Width()) + term.Dim.Of(" |") + " "
	for number := first; number <= shown; number++ {
		line, offset := place.File.Line(number), place.File.LineStart(number)
		indent := len(line) - len(strings.TrimLeft(line, " \t\f"))
		start := min(max(int(place.Start-offset), indent), len(line))
		end := min(max(int(place.End-offset), start), len(line))
		before, marked, after := clip(line, start, end)
		numbered := term.Ordinal(number-skipped, shown-skipped) + term.Dim.Of(" |") + " "
		if place.File.Path == sketch.Path { // its user never saw these lines
			numbered, margin = "  ", "  "
		}
		p.out.Line(numbered + highlighted(before + marked + after)[0])
		if marked != "" || number == first {
			carets := strings.Repeat("^", max(highlighted(marked)[0].Width(), 1))
			p.out.Line(margin + term.Spaces(highlighted(before)[0].Width()) + style.Of(carets))
		}
	}
	if shown < last {
		p.out.Line(margin + term.Dim.Of("..."))
	}
}

// clip splits a line around line[start:end], and shortens it if it is very long.
func clip(line string, start, end int) (before, marked, after string) {
	from, to := max(start-snippetMargin, 0), min(start+snippetMargin, len(line))
	end = min(end, to)
	before, marked, after = line[from:start], line[start:end], line[end:to]
	if from > 0 {
		before = "..." + before
	}
	if to < len(line) {
		after += "..."
	}
	return strings.ToValidUTF8(before, ""), strings.ToValidUTF8(marked, ""), strings.ToValidUTF8(after, "")
}
