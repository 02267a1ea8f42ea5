package web

import (
	"html/template"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

type sourceView struct {
	Module, Path string
	Classes      []card
	text         string
}

func (b *book) source(file *syntax.File) sourceView {
	view := sourceView{Module: b.project.ModuleName(file.Path), Path: b.path(file.Path), text: file.Text}
	for _, class := range b.defined[file] {
		_, name := split(class)
		line, _ := class.Place.Position()
		view.Classes = append(view.Classes, card{Text: name, Href: b.classHref(class), Remark: "line " + strconv.Itoa(line)})
	}
	return view
}

// Listing returns the whole file, with an anchor for each line.
func (v sourceView) Listing() template.HTML {
	var listing strings.Builder
	for i, line := range highlight(strings.TrimRight(v.text, "\r\n")) {
		listing.WriteString(`<span id="L` + strconv.Itoa(i+1) + `">`)
		listing.WriteString(string(line))
		listing.WriteString("</span>\n")
	}
	return template.HTML(listing.String())
}

// longestColoured is the size in bytes past which a file is data rather than code, and the rest is left plain.
const longestColoured = 2 << 20

// highlight returns the lines of some Python as HTML. No element spans two lines or holds a line's indentation,
// so any run of them can be shown, and moved left, by itself.
func highlight(source string) (lines []template.HTML) {
	source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	var line strings.Builder
	add := func(class, text string) {
		for {
			piece, rest, ends := strings.Cut(text, "\n")
			if word := strings.TrimLeft(piece, " \t\f"); class == "" || word == "" {
				line.WriteString(template.HTMLEscapeString(piece))
			} else {
				line.WriteString(piece[:len(piece)-len(word)] + `<span class=` + class + `>` + template.HTMLEscapeString(word) + "</span>")
			}
			if !ends {
				return
			}
			lines, text = append(lines, template.HTML(line.String())), rest
			line.Reset()
		}
	}
	done, previous := syntax.Pos(0), ""
	for token := range syntax.Tokens(source) {
		if token.End > longestColoured {
			break
		}
		text := source[token.Start:token.End]
		if class := tokenClass(token.Kind, text, previous); class != "" {
			add("", source[done:token.Start])
			add(class, text)
			done = token.End
		}
		previous = text
	}
	add("", source[done:])
	return append(lines, template.HTML(line.String()))
}

// tokenClass returns a token's CSS class. They are one letter long, since a site has millions.
func tokenClass(kind syntax.TokenKind, text, previous string) string {
	switch {
	case kind == syntax.KeywordToken:
		return "k"
	case kind == syntax.StringToken:
		return "s"
	case kind == syntax.NumberToken:
		return "d"
	case kind == syntax.CommentToken:
		return "c"
	case previous == "class" || previous == "def":
		return "f"
	case text == "super":
		return "u"
	}
	return ""
}

func joinLines(lines []template.HTML) template.HTML {
	var joined strings.Builder
	for i, line := range lines {
		if i > 0 {
			joined.WriteByte('\n')
		}
		joined.WriteString(string(line))
	}
	return template.HTML(joined.String())
}

// body is a statement: its Text or, where that is left out of the page, its lines in a Source.
type body struct {
	Text, Source string
	First, Last  int
}

// longestInline is the size in bytes past which neither a statement nor the whole of a class is put in a page.
const longestInline = 64 << 10

// bodies shows statements. Unless they are wanted inline, they are left for the browser to fetch, since the
// same inherited code would otherwise fill hundreds of pages.
func (a *author) bodies(parts []resolve.Place, inline bool) (bodies []body) {
	for _, part := range parts {
		b := body{Source: a.fileSlug(part.File)}
		b.First, _ = part.Position()
		b.Last, _ = part.File.Position(max(part.End-1, part.Start))
		text := part.File.Text[part.File.LineStart(b.First):part.File.LineStart(b.Last+1)]
		if len(text) <= longestInline && (inline || b.Source == "") {
			b.Text = strings.TrimRight(text, "\r\n")
		}
		if b.Text != "" || b.Source != "" {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

// Code returns the Text highlighted, and moved to the left edge.
func (b body) Code() template.HTML {
	lines, indent := highlight(b.Text), b.Text[:len(b.Text)-len(strings.TrimLeft(b.Text, " \t\f"))]
	for i, line := range lines {
		lines[i] = template.HTML(strings.TrimPrefix(string(line), indent))
	}
	return joinLines(lines)
}

// docstring splits a class's docstring into its first paragraph, with what is in backticks as code, and the rest.
func docstring(class *resolve.Class) (summary template.HTML, rest string) {
	if class.Node == nil {
		return "", ""
	}
	text, _ := syntax.Docstring(class.Node.Body)
	lines := strings.Split(strings.TrimSpace(text), "\n")
	end := 0
	for end < len(lines) && strings.TrimSpace(lines[end]) != "" {
		end++
	}
	var html strings.Builder
	pieces := strings.Split(strings.ReplaceAll(strings.Join(lines[:end], " "), "``", "`"), "`")
	for i, piece := range pieces {
		if piece = template.HTMLEscapeString(piece); i%2 == 1 && i < len(pieces)-1 {
			piece = "<code>" + piece + "</code>"
		} else if i%2 == 1 {
			piece = "`" + piece
		}
		html.WriteString(piece)
	}
	return template.HTML(html.String()), dedent(lines[end:])
}

func dedent(lines []string) string {
	margin := -1
	for _, line := range lines {
		if indent := len(line) - len(strings.TrimLeft(line, " \t")); indent < len(line) && (margin < 0 || indent < margin) {
			margin = indent
		}
	}
	for i, line := range lines {
		lines[i] = line[min(max(margin, 0), len(line)):]
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}
