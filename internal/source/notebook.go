package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mro/mro/internal/syntax"
)

// Cell is one cell of a notebook, as an editor has it.
type Cell struct {
	IsCode bool
	Text   string
}

// NotebookOf returns a notebook with these cells, to give to ParseText or to a project as a buffer.
func NotebookOf(cells []Cell) string {
	saved := make([]savedCell, len(cells))
	for i, c := range cells {
		source, _ := json.Marshal(c.Text) // a string always can be
		saved[i] = savedCell{isCode: c.IsCode, source: source}
	}
	outline, _ := outlineOf(saved)
	return outline
}

// cell is a code cell of a document.
type cell struct {
	number           int // among all cells, from 1
	firstLine, lines int // in the Python
	start, end       int // of its source, which is a JSON string or a list of them, in the outline

	saved      syntax.Location // of its source, in the file
	lineStarts func() []int    // in the outline
}

// parseNotebook makes one module of a notebook's code cells. A blank line stands between them.
func parseNotebook(path string, content []byte) *syntax.File {
	saved, err := readNotebook(content)
	if err != nil {
		var at syntax.Pos
		if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			at, err = syntax.Pos(e.ByteOffset), fmt.Errorf("the notebook is not valid JSON: %w", e.Err)
		}
		line, column := (&syntax.File{Text: string(content)}).Position(at)
		return syntax.Unreadable(path, line, column, err.Error())
	}
	outline, cells := outlineOf(saved)
	d := newDocument(outline)
	d.cells = cells
	var blocks []block
	next, at, passed := 1, syntax.Location{Line: 1, Column: 1}, len(content)-len(bytes.TrimPrefix(content, []byte(byteOrderMark)))
	for i := range d.cells {
		c := &d.cells[i]
		at, passed = advance(at, content[passed:saved[c.number-1].start]), saved[c.number-1].start
		c.saved, c.lineStarts = at, sync.OnceValue(func() []int { return findLineStarts(outline[:c.end], c.start) })
		lines := splitLines(decodeSource(outline[c.start:c.end]), next)
		c.firstLine, c.lines, next = next, len(lines), next+len(lines)+1
		for _, b := range cellBlocks(lines) {
			blocks = append(blocks, block{b.lines, saved[c.number-1].raised})
		}
	}
	return d.parse(path, blocks)
}

// Listing returns a file's text as it is to be shown. For a notebook, that has the lines of the Python as they are
// written in the cells, with their magics.
func Listing(file *syntax.File) string {
	d, converted := file.Origin.(*document)
	if !converted || len(d.cells) == 0 {
		return file.Text
	}
	var lines []string
	for _, c := range d.cells {
		lines = append(lines, make([]string, c.firstLine-1-len(lines))...)
		for _, l := range splitLines(decodeSource(d.written.Text[c.start:c.end]), c.firstLine) {
			lines = append(lines, l.text)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// advance returns the location after some text.
func advance(at syntax.Location, text []byte) syntax.Location {
	if ends := bytes.Count(text, []byte("\n")); ends > 0 {
		at, text = syntax.Location{Line: at.Line + ends, Column: 1}, text[bytes.LastIndexByte(text, '\n')+1:]
	}
	at.Column += utf8.RuneCount(text)
	return at
}

// cellBlocks makes Python of a cell. IPython, too, removes a common indent and prompts.
func cellBlocks(lines []line) []block {
	if anyOutsideStrings(lines, hasPrompt) {
		return codeBlocks(lines)
	}
	replaceMagics(lines, true)
	dedent(lines)
	return []block{{lines: lines}}
}

// outlineOf returns a notebook with only what mro reads, so that saved images cost no memory. Each source is as it was saved.
func outlineOf(saved []savedCell) (outline string, cells []cell) {
	var text strings.Builder
	text.WriteString(`{"cells":[`)
	for i, c := range saved {
		if i > 0 {
			text.WriteByte(',')
		}
		if !c.isCode {
			text.WriteString("{}")
			continue
		}
		text.WriteString(`{"cell_type":"code","source":`)
		cells = append(cells, cell{number: i + 1, start: text.Len(), end: text.Len() + len(c.source)})
		text.Write(c.source)
		if name, value, ok := strings.Cut(c.raised, ": "); ok {
			outputs, _ := json.Marshal([]map[string]string{{"ename": name, "evalue": value}}) // strings always can be
			text.WriteString(`,"outputs":` + string(outputs))
		}
		text.WriteByte('}')
	}
	return text.String() + "]}", cells
}

// decodeSource joins a source that readNotebook has accepted: a string, or a list of them.
func decodeSource(source string) string {
	if source[0] == '"' {
		source = "[" + source + "]"
	}
	var lines []string
	_ = json.Unmarshal([]byte(source), &lines)
	return strings.Join(lines, "")
}
