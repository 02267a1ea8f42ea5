package term

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// Printer buffers lines for one stream. An error in writing is kept until Flush.
type Printer struct {
	*bufio.Writer
	Terminal bool
	Colour   bool
	Columns  int // the width to fit long lines to
}

const defaultColumns = 120

// NewPrinter returns a printer that uses colour if w is a terminal, and the user hasn't set NO_COLOR.
func NewPrinter(w io.Writer) *Printer {
	p := &Printer{Writer: bufio.NewWriterSize(w, 64<<10), Columns: defaultColumns}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.Terminal = true
		p.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableStyles(file)
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			p.Columns = columns
		}
	}
	return p
}

// Like returns a printer for text that will later be written to this one.
func (p *Printer) Like(w io.Writer) *Printer {
	like := *p
	like.Writer = bufio.NewWriter(w)
	return &like
}

// Line prints one line.
func (p *Printer) Line(text Text) { p.end(p.add(p.AvailableBuffer(), text)) }

// add appends a text to a line, with its styles if there is colour.
func (p *Printer) add(line []byte, text Text) []byte {
	if p.Colour {
		return append(line, text...)
	}
	return text.appendUnstyled(line)
}

func (p *Printer) end(line []byte) { _, _ = p.Write(append(bytes.TrimRight(line, " "), '\n')) }

// Table prints rows in aligned columns. A row's last cell that isn't empty takes no part in the alignment.
func (p *Printer) Table(indent Text, rows [][]Text) {
	var widths []int
	for _, row := range rows {
		for i, cell := range aligned(row) {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cell.Width())
		}
	}
	for _, row := range rows {
		line, padded := p.add(p.AvailableBuffer(), indent), len(aligned(row))
		for i, cell := range row {
			if line = p.add(line, cell); i < padded && widths[i] > 0 {
				line = append(line, Spaces(widths[i]-cell.Width()+2)...)
			}
		}
		p.end(line)
	}
}

func aligned(row []Text) []Text {
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row[:max(len(row)-1, 0)]
}

// Paragraph prints a sentence in a style, after a label. Only on a terminal does it break between words.
func (p *Printer) Paragraph(label Text, style Style, sentence string) {
	if !p.Terminal {
		p.Line(label + style.Of(sentence))
		return
	}
	var words []Text
	for word := range strings.SplitSeq(sentence, " ") {
		words = append(words, style.Of(word))
	}
	p.Wrap(label, "    ", words)
}

// Wrap prints words with spaces between, in as many lines as Columns needs, each but the first after indent.
func (p *Printer) Wrap(first, indent Text, words []Text) {
	start, used := 0, first.Width()-1
	for i, word := range words {
		width := word.Width()
		if used += 1 + width; used > p.Columns && i > start {
			p.Line(first + Join(words[start:i], " "))
			first, start, used = indent, i, indent.Width()+width
		}
	}
	p.Line(first + Join(words[start:], " "))
}
