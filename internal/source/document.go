package source

import (
	"iter"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/mro/mro/internal/syntax"
)

// block is code that is run by itself: a cell, a block of a page, or what was typed before some output.
type block struct {
	lines  []line
	output string // of running it, if that was saved; of a cell, only its error
}

var (
	syntaxError    = pattern(`(?m)^(Syntax|Indentation|Tab)Error: `)
	raiseStatement = pattern(`^raise([ (]|$)`)
)

// wasRefused reports whether the block has a syntax error that its saved output shows. Then none of it ran.
func (b block) wasRefused() bool {
	if b.output == "" || !syntaxError().MatchString(b.output) {
		return false
	}
	file := parseLines(b.lines)
	return len(file.Errors) > 0 || syntax.Any(file, func(*syntax.BadStmt) bool { return true })
}

func parseLines(lines []line) *syntax.File {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text + "\n")
	}
	return syntax.ParseText("", text.String())
}

// endAtRaise drops a raise statement that ends a block, and the rest of the block. In one module it would end all.
func endAtRaise(lines []line) {
	var s scanner
	for i, l := range lines {
		if !s.inStatement() && strings.HasPrefix(l.text, "raise") && raiseStatement().MatchString(l.text) {
			blank(lines[i:])
			return
		}
		s.read(l.text)
	}
}

// document is the Origin of every converted file.
type document struct {
	written *syntax.File // never parsed: only its Text and its lines are used
	shifts  []int32      // of each line of the Python
	cells   []cell       // a notebook's code cells

	parts   []syntax.Span // of each block, in the Python
	outputs []string      // of each block
}

func newDocument(written string) *document { return &document{written: &syntax.File{Text: written}} }

// parse joins blocks into one module. The lines between them are left blank.
func (d *document) parse(path string, blocks []block) *syntax.File {
	var python strings.Builder
	for i, b := range blocks {
		if len(b.lines) == 0 || b.wasRefused() {
			continue
		}
		if i < len(blocks)-1 {
			endAtRaise(b.lines)
		}
		for len(d.shifts)+1 < int(b.lines[0].number) {
			python.WriteByte('\n')
			d.shifts = append(d.shifts, 0)
		}
		start := python.Len()
		for _, l := range b.lines {
			if !utf8.ValidString(l.text) {
				l.text = string([]rune(l.text)) // U+FFFD for each byte, so that columns stay
			}
			python.WriteString(l.text)
			python.WriteByte('\n')
			d.shifts = append(d.shifts, l.shift)
		}
		d.parts = append(d.parts, syntax.Span{Start: syntax.Pos(start), End: syntax.Pos(python.Len() - 1)})
		d.outputs = append(d.outputs, b.output)
	}
	return syntax.ParseParts(path, python.String(), d.parts, d)
}

// Locate implements syntax.Origin.
func (d *document) Locate(line, column int) syntax.Location {
	at := syntax.Location{Line: line, Column: max(column+d.shift(line), 1)}
	if c := d.cellAt(line); c != nil {
		at.Cell, at.Line = c.number, line-c.firstLine+1
	}
	return at
}

func (d *document) shift(line int) int {
	if line < 1 || line > len(d.shifts) {
		return 0
	}
	return int(d.shifts[line-1])
}

// cellAt returns the cell that a line of the Python is from; nil if this is no notebook.
func (d *document) cellAt(line int) *cell {
	if i := sort.Search(len(d.cells), func(i int) bool { return d.cells[i].firstLine > line }); i > 0 {
		return &d.cells[i-1]
	}
	return nil
}

// Offset is the inverse of File.Locate. A column outside the line's code gives the nearer end of that.
// It fails if the file has no such line, or no such code cell.
func Offset(file *syntax.File, at syntax.Location) (pos syntax.Pos, ok bool) {
	line, column := at.Line, at.Column
	if d, converted := file.Origin.(*document); converted {
		if line, ok = d.lineOf(at); !ok {
			return 0, false
		}
		column -= d.shift(line)
	} else if last, _ := file.Position(file.Range().End); at.Cell != 0 || line < 1 || line > last {
		return 0, false
	}
	return file.LineStart(line) + syntax.Pos(offsetOfColumn(file.Line(line), column)), true
}

// lineOf returns the line of the Python that a location is on.
func (d *document) lineOf(at syntax.Location) (line int, ok bool) {
	if at.Cell == 0 {
		return at.Line, len(d.cells) == 0 && at.Line >= 1 && at.Line <= len(d.shifts)
	}
	i, found := sort.Find(len(d.cells), func(i int) int { return at.Cell - d.cells[i].number })
	if !found || at.Line < 1 || at.Line > d.cells[i].lines {
		return 0, false
	}
	return d.cells[i].firstLine + at.Line - 1, true
}

func offsetOfColumn(text string, column int) int {
	for offset := range text {
		if column--; column <= 0 {
			return offset
		}
	}
	return len(text)
}

// Blocks yields, in order, what BlockAt returns for each block of a converted file.
func Blocks(file *syntax.File) iter.Seq2[syntax.Span, string] {
	return func(yield func(syntax.Span, string) bool) {
		d, converted := file.Origin.(*document)
		for i := 0; converted && i < len(d.parts) && yield(d.parts[i], d.outputs[i]); i++ {
		}
	}
}

// BlockAt returns the cell, or the block of a page or a session, that holds pos, and what was saved of its output.
// A file of plain Python is one block.
func BlockAt(file *syntax.File, pos syntax.Pos) (span syntax.Span, output string) {
	if d, converted := file.Origin.(*document); converted {
		if i := sort.Search(len(d.parts), func(i int) bool { return d.parts[i].End >= pos }); i < len(d.parts) {
			return d.parts[i], d.outputs[i]
		}
	}
	return file.Range(), ""
}
