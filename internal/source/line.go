package source

import (
	"strings"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// line is a line that was written, on its way to being a line of Python.
type line struct {
	text   string // without its line end
	number int32  // in the Python, from 1
	shift  int32  // a column of the code, plus this, is the column as written
}

// splitLines splits a text wherever Python ends a line, and numbers the lines from first.
func splitLines(text string, first int) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	for more := true; more; {
		var head, end string
		head, end, text = cutLine(text)
		lines, more = append(lines, line{text: head, number: int32(first + len(lines))}), end != ""
	}
	return lines
}

// cutLine returns a text's first line, its line end, and the rest.
func cutLine(text string) (head, end, rest string) {
	i := strings.IndexAny(text, "\r\n")
	switch {
	case i < 0:
		return text, "", ""
	case strings.HasPrefix(text[i:], "\r\n"):
		return text[:i], "\r\n", text[i+2:]
	}
	return text[:i], text[i : i+1], text[i+1:]
}

// cut removes the line's first n bytes.
func (l *line) cut(n int) {
	l.shift += int32(utf8.RuneCountInString(l.text[:n]))
	l.text = l.text[n:]
}

// unindent removes at most n bytes of indentation.
func (l *line) unindent(n int) { l.cut(min(n, l.indent())) }

func (l *line) indent() int { return len(l.text) - len(strings.TrimLeft(l.text, " \t")) }

func (l *line) trimmed() string { return strings.Trim(l.text, " \t\f") }

func (l *line) isBlank() bool { return l.trimmed() == "" }

// hasCode reports whether the line is neither blank nor a comment.
func (l *line) hasCode() bool { return !l.isBlank() && l.trimmed()[0] != '#' }

// scanner follows Python a line at a time, to tell where a statement may start. The lexer can't do that here,
// as whether a line is Python at all depends on the lines before it.
type scanner struct {
	quote    string // that closes the string which is open
	brackets int
	last     byte // of the code so far
}

func (s *scanner) inString() bool { return s.quote != "" }

// inStatement reports whether the next line goes on with the last.
func (s *scanner) inStatement() bool { return s.inString() || s.brackets > 0 || s.last == '\\' }

func (s *scanner) opensBlock() bool { return !s.inStatement() && s.last == ':' }

func (s *scanner) read(text string) {
	if s.last == '\\' {
		s.last = 0
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case s.inString() && c == '\\':
			if i++; i == len(text) {
				return // the string goes on
			}
		case s.inString():
			if strings.HasPrefix(text[i:], s.quote) {
				i, s.quote = i+len(s.quote)-1, ""
			}
		case c == '#':
			return
		case c == '"' || c == '\'':
			s.quote, s.last = text[i:i+1], c
			if triple := text[i:min(i+3, len(text))]; strings.Count(triple, s.quote) == 3 {
				i, s.quote = i+2, triple
			}
		case c == '(' || c == '[' || c == '{':
			s.brackets, s.last = s.brackets+1, c
		case c == ')' || c == ']' || c == '}':
			s.brackets, s.last = max(s.brackets-1, 0), c
		case c != ' ' && c != '\t':
			s.last = c
		}
	}
	if len(s.quote) == 1 {
		s.quote = ""
	}
}

// anyOutsideStrings reports whether a line that doesn't start in a string passes a test.
func anyOutsideStrings(lines []line, test func(text string) bool) bool {
	var s scanner
	for _, l := range lines {
		if !s.inString() && test(l.text) {
			return true
		}
		s.read(l.text)
	}
	return false
}
