package view

import (
	"math"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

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
