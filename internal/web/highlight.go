package web

import (
	"strings"

	"github.com/mro/mro/internal/render/highlight"
	"github.com/mro/mro/internal/view"
)

// colours has classes of one letter, since a site has millions of them.
var colours = [...]literal{
	highlight.Keyword: "<span class=k>", highlight.String: "<span class=s>", highlight.Number: "<span class=d>",
	highlight.Comment: "<span class=c>", highlight.Defined: "<span class=f>", highlight.Super: "<span class=u>",
}

const indentation = " \t\f"

// python writes some code, with a margin cut from each line that has it. No element spans two lines or holds a
// line's indentation, so a script can show any run of the lines, and move them left.
func (m *markup) python(code view.Code, margin string) {
	startsLine := true
	for kind, text := range highlight.Pieces(string(code)) {
		if startsLine {
			text = strings.TrimPrefix(text, margin)
		}
		if startsLine = kind == highlight.LineEnd; startsLine || kind == highlight.Plain {
			m.text(text)
			continue
		}
		indent := indentOf(text)
		m.text(indent)
		m.raw(colours[kind])
		m.text(text[len(indent):])
		m.raw("</span>")
	}
}

func indentOf(text string) string { return text[:len(text)-len(strings.TrimLeft(text, indentation))] }

// excerpt writes some code, moved left by the indentation of its first line.
func (m *markup) excerpt(code view.Code) { m.python(code, indentOf(string(code))) }

func (m *markup) codeBlock(code view.Code) {
	m.raw("<pre>")
	m.excerpt(code)
	m.raw("</pre>")
}
