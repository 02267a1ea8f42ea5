package source

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mro/mro/internal/syntax"
)

// This file leads edits of the Python back to the text that it was taken from.

// Written returns a file's text as it was written, which is what ParseText takes and Encode saves.
// For a notebook that is only an outline, with the source of each cell.
func Written(file *syntax.File) string {
	if d, converted := file.Origin.(*document); converted {
		return d.written.Text
	}
	return file.Text
}

// Translate turns an edit of a file's Text into the same edit of its Written text.
func Translate(file *syntax.File, span syntax.Span, text string) (syntax.Span, string) {
	d, converted := file.Origin.(*document)
	if !converted {
		return span, text
	}
	line, _ := file.Position(span.Start)
	text = AsWritten(file, span.Start, text)
	if c := d.cellAt(line); c != nil {
		text = escape(text, d.written.Text[c.start:c.end])
	}
	return syntax.Span{Start: d.offset(file, span.Start), End: d.offset(file, span.End)}, text
}

// AsWritten gives code that is to stand at pos the line ends, and the margin or prompt, that the lines there have.
func AsWritten(file *syntax.File, pos syntax.Pos, code string) string {
	d, converted := file.Origin.(*document)
	if !converted || !strings.Contains(code, "\n") {
		return code
	}
	line, _ := file.Position(pos)
	var written strings.Builder
	end := "\n"
	for at := d.startOfLine(line); ; {
		r, next := d.next(line, at)
		if next == at || r == '\n' {
			break
		}
		if at = next; r == '\r' {
			end = "\r\n"
			break
		}
		written.WriteRune(r)
	}
	margin := written.String()[:offsetOfColumn(written.String(), d.shift(line)+1)]
	return strings.ReplaceAll(code, "\n", end+continuation(margin))
}

// offset returns where a position of the Python is in the written text.
func (d *document) offset(file *syntax.File, pos syntax.Pos) syntax.Pos {
	line, column := file.Position(pos)
	at := d.startOfLine(line)
	for range column + d.shift(line) - 1 {
		_, at = d.next(line, at)
	}
	return syntax.Pos(at)
}

// startOfLine returns where a line of the Python starts in the written text.
func (d *document) startOfLine(line int) int {
	c := d.cellAt(line)
	switch {
	case c != nil:
		starts := c.lineStarts()
		return starts[min(line-c.firstLine, len(starts)-1)]
	case line == 1 && strings.HasPrefix(d.written.Text, byteOrderMark):
		return len(byteOrderMark)
	}
	return int(d.written.LineStart(line))
}

// next returns the character at an offset of the written text, which is on a line of the Python, and the offset after it.
// At the end the offset stays.
func (d *document) next(line, at int) (r rune, after int) {
	if c := d.cellAt(line); c != nil {
		return nextInSource(d.written.Text[:c.end], at)
	}
	r, size := utf8.DecodeRuneInString(d.written.Text[at:])
	return r, at + size
}

// nextInSource is next within a cell's source, with which the JSON ends. It steps from one string of a list to the next.
func nextInSource(json string, at int) (r rune, after int) {
	if at >= len(json) || json[at] == '"' {
		return 0, at
	}
	r, size := utf8.DecodeRuneInString(json[at:])
	if r == '\\' {
		r, size = unescape(json[at:], 2)
		if json[at+1] == 'u' {
			r, size = unescape(json[at:], 6)
		}
		if pair, _ := unescape(json[at:], 12); size == 6 && utf16.RuneLen(pair) == 2 {
			r, size = pair, 12
		}
	}
	return r, skipQuotes(json, at+size)
}

// unescape returns the first character that some bytes of a JSON string stand for.
func unescape(json string, size int) (rune, int) {
	text, _ := jsontext.AppendUnquote(nil, `"`+json[:min(size, len(json))]+`"`)
	r, _ := utf8.DecodeRune(text)
	return r, size
}

// skipQuotes steps from the end of a string of a source to the next character, if there is one.
func skipQuotes(json string, at int) int {
	for at < len(json) && json[at] == '"' {
		gap := strings.IndexByte(json[at+1:], '"')
		if gap < 0 {
			break
		}
		at += gap + 2
	}
	return at
}

// findLineStarts returns where the lines of a source start. It begins at an offset, and the JSON ends with it.
func findLineStarts(json string, start int) []int {
	starts := []int{skipQuotes(json, start+strings.IndexByte(json[start:], '"')+1)}
	var last rune
	for at := starts[0]; ; {
		r, next := nextInSource(json, at)
		switch {
		case next == at:
			return starts
		case r == '\n' && last == '\r':
			starts[len(starts)-1] = next
		case r == '\n' || r == '\r':
			starts = append(starts, next)
		}
		at, last = next, r
	}
}

// escape spells text for the inside of a cell's source. In a list each line gets a string of its own, as Jupyter saves it.
func escape(text, source string) string {
	var escaped []byte
	for line := range strings.Lines(text) {
		quoted, _ := jsontext.AppendQuote(nil, line) // what isn't UTF-8 becomes U+FFFD
		escaped = append(escaped, quoted[1:len(quoted)-1]...)
		if gap, _, ok := strings.Cut(source[1:], `"`); ok && source[0] == '[' && strings.HasSuffix(line, "\n") {
			escaped = append(escaped, `",`+gap+`"`...)
		}
	}
	return string(escaped)
}

// Saved returns where an offset of the Written text is in the saved file. In a notebook that is a place in the JSON.
func Saved(file *syntax.File, offset syntax.Pos) syntax.Location {
	d, converted := file.Origin.(*document)
	if !converted {
		return file.Locate(offset)
	}
	at := d.written.Locate(offset)
	after, _ := slices.BinarySearchFunc(d.cells, int(offset)+1, func(c cell, offset int) int { return c.start - offset })
	if after == 0 {
		if at.Line == 1 && strings.HasPrefix(d.written.Text, byteOrderMark) {
			at.Column--
		}
		return at
	}
	c := d.cells[after-1]
	start := d.written.Locate(syntax.Pos(c.start))
	if at.Line == start.Line {
		at.Column += c.saved.Column - start.Column
	}
	at.Line += c.saved.Line - start.Line
	return at
}

// ErrChanged is the error for a file that is no longer the one that an edit was made for.
var ErrChanged = errors.New("it has changed since it was read")

// Encode returns a file's bytes as they were read, and as they are with its Written text edited.
// It calls read for the parts of a notebook that weren't kept.
func Encode(file *syntax.File, edited string, read func(path string) ([]byte, error)) (before, after []byte, err error) {
	d, converted := file.Origin.(*document)
	switch {
	case !converted:
		if before, err = file.Encode(file.Text); err == nil {
			after, err = file.Encode(edited)
		}
		return before, after, err
	case KindOf(file.Path) != Notebook:
		return []byte(d.written.Text), []byte(edited), nil
	}
	if before, err = read(file.Path); err != nil {
		return nil, nil, err
	}
	saved, err := readNotebook(before)
	if outline, _ := outlineOf(saved); err != nil || outline != d.written.Text {
		return nil, nil, ErrChanged
	}
	cells, err := readNotebook([]byte(edited))
	if err != nil {
		return nil, nil, err
	}
	from := 0
	for i, c := range saved {
		if c.isCode {
			after = append(append(after, before[from:c.start]...), cells[i].source...)
			from = c.start + len(c.source)
		}
	}
	return before, append(after, before[from:]...), nil
}
