package term

import (
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/sketch"
	"github.com/mro/mro/internal/syntax"
)

const (
	tab           = "    "
	snippetLines  = 6   // of a long span, only the first are shown
	snippetMargin = 160 // bytes kept of a long line on each side of the span's start
)

// Highlight returns the lines of a fragment of Python, coloured, with each tab as four spaces.
func Highlight(source string) []Text {
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", tab, "\f", "").Replace(source)
	var lines []Text
	var line strings.Builder
	add := func(style Style, text string) {
		for {
			piece, rest, ends := strings.Cut(text, "\n")
			line.WriteString(string(style.Of(piece)))
			if !ends {
				return
			}
			lines, text = append(lines, Text(line.String())), rest
			line.Reset()
		}
	}
	done, previous := syntax.Pos(0), ""
	for token := range syntax.Tokens(source) {
		text := source[token.Start:token.End]
		add("", source[done:token.Start])
		add(tokenStyle(token.Kind, text, previous), text)
		done, previous = token.End, text
	}
	add("", source[done:])
	return append(lines, Text(line.String()))
}

func tokenStyle(kind syntax.TokenKind, text, previous string) Style {
	switch {
	case kind == syntax.KeywordToken:
		return Magenta
	case kind == syntax.StringToken:
		return Green
	case kind == syntax.NumberToken:
		return Cyan
	case kind == syntax.CommentToken:
		return Dim
	case previous == "class" || previous == "def":
		return Blue
	case text == "super":
		return Warning
	}
	return ""
}

// Snippet prints the numbered lines of a place, with carets in a style under the place itself.
func (p *Printer) Snippet(place resolve.Place, style Style) {
	first, _ := place.Position()
	last, _ := place.File.Position(max(place.End-1, place.Start))
	shown := min(last, first+snippetLines-1)
	margin := Spaces(Ordinal(shown, shown).Width()) + Dim.Of(" |") + " "
	for number := first; number <= shown; number++ {
		line, offset := place.File.Line(number), place.File.LineStart(number)
		indent := len(line) - len(strings.TrimLeft(line, " \t\f"))
		start := min(max(int(place.Start-offset), indent), len(line))
		end := min(max(int(place.End-offset), start), len(line))
		before, marked, after := clip(line, start, end)
		numbered := Ordinal(number, shown) + Dim.Of(" |") + " "
		if place.File.Path == sketch.Path { // its user never saw these lines
			numbered, margin = "  ", "  "
		}
		p.Line(numbered + Highlight(before + marked + after)[0])
		if marked != "" || number == first {
			carets := strings.Repeat("^", max(Highlight(marked)[0].Width(), 1))
			p.Line(margin + Spaces(Highlight(before)[0].Width()) + style.Of(carets))
		}
	}
	if shown < last {
		p.Line(margin + Dim.Of("..."))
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

// Fence returns a run of at least n backticks that is longer than any in a text, to quote that in Markdown.
func Fence(text string, n int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		n = max(n, run+1)
	}
	return strings.Repeat("`", n)
}
