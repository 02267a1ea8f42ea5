package syntax

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// lineIndex holds the line number at every stride bytes. Counting line ends in bulk is many times
// faster than listing them, and the index is tiny.
type lineIndex struct {
	once  sync.Once
	hasCR bool
	marks []int32
}

const stride = 1024

func (f *File) lineMarks() []int32 {
	f.lines.once.Do(func() {
		f.lines.hasCR = strings.IndexByte(f.Text, '\r') >= 0
		marks := make([]int32, len(f.Text)/stride+1)
		marks[0] = 1
		for i := 1; i < len(marks); i++ {
			marks[i] = marks[i-1] + int32(f.countLineEnds((i-1)*stride, i*stride))
		}
		f.lines.marks = marks
	})
	return f.lines.marks
}

// countLineEnds counts the line ends whose last byte lies in Text[from:to].
func (f *File) countLineEnds(from, to int) int {
	count := strings.Count(f.Text[from:to], "\n")
	if f.lines.hasCR {
		count += strings.Count(f.Text[from:to], "\r") - strings.Count(f.Text[from:min(to+1, len(f.Text))], "\r\n")
	}
	return count
}

// Position returns the line and column of pos. Both count from 1, and columns count characters.
func (f *File) Position(pos Pos) (line, column int) {
	at := min(max(int(pos), 0), len(f.Text))
	line = int(f.lineMarks()[at/stride]) + f.countLineEnds(at/stride*stride, at)
	return line, utf8.RuneCountInString(f.Text[startOfLine(f.Text, at):at]) + 1
}

// LineStart returns where a line starts, or the end of the text if there is no such line.
func (f *File) LineStart(line int) Pos {
	if line <= 1 {
		return 0
	}
	marks := f.lineMarks()
	mark := sort.Search(len(marks), func(i int) bool { return int(marks[i]) >= line }) - 1
	at := mark * stride
	for n := int(marks[mark]); n < line && at < len(f.Text); n++ {
		at = pastLineEnd(f.Text, endOfLine(f.Text, at))
	}
	return Pos(at)
}

// Line returns the text of a line, without its line end.
func (f *File) Line(line int) string {
	start := int(f.LineStart(line))
	return f.Text[start:endOfLine(f.Text, start)]
}

// Source returns the text of a node.
func (f *File) Source(n Node) string {
	span := n.Range()
	return f.Text[span.Start:span.End]
}

func (f *File) errorAt(pos int, message string) *Error {
	return &Error{Path: f.Path, Location: f.Locate(Pos(pos)), Message: message, pos: Pos(min(max(pos, 0), len(f.Text)))}
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\f' }

// byteAt returns text[i], or 0 outside the text.
func byteAt(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func startOfLine(text string, i int) int {
	if byteAt(text, i) == '\n' && byteAt(text, i-1) == '\r' {
		i--
	}
	for i > 0 && !isLineEnd(text[i-1]) {
		i--
	}
	return i
}

// endOfLine returns where the next line end starts, or the end of the text.
func endOfLine(text string, i int) int {
	// Searching a window at a time keeps a file with only CRs from being searched to its end for each line.
	const window = 256
	for ; i < len(text); i += window {
		part := text[i:min(i+window, len(text))]
		lf := strings.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := strings.IndexByte(part, '\r'); cr >= 0 {
			return i + cr
		}
		if lf >= 0 {
			return i + lf
		}
	}
	return len(text)
}

// pastLineEnd steps over the line end at i.
func pastLineEnd(text string, i int) int {
	if byteAt(text, i) == '\r' && byteAt(text, i+1) == '\n' {
		return i + 2
	}
	return min(i+1, len(text))
}

// SpanOf returns the character at which one of the file's errors stands.
func (f *File) SpanOf(e *Error) Span {
	_, size := utf8.DecodeRuneInString(f.Text[e.pos:endOfLine(f.Text, int(e.pos))])
	return Span{e.pos, e.pos + Pos(size)}
}
