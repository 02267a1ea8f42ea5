package syntax

import (
	"strings"
	"unicode/utf8"
)

// skimmer steps over code by tracking only strings, comments, brackets and indentation. It gives up on
// anything odd, and leaves it to the parser to say what is wrong.
type skimmer struct {
	text     string
	mentions Mentions
	fields   int // how many replacement fields are open
}

// line skims the logical line that starts at i. It returns the end of the last token, and where
// the line ends or, if not ok, where it gave up.
func (s *skimmer) line(i int) (last, end int, ok bool) { return s.lines(i, noMargin) }

// lines is line that may take the next lines too, while they are ordinary and have at least margin spaces.
func (s *skimmer) lines(i, margin int) (last, end int, ok bool) {
	if wordAt(s.text, i, "class") {
		s.mentions |= MentionsClass
	}
	return s.code(i, 0, margin)
}

// code is lines or, if i is inside a bracket, skims only past the end of that bracket.
func (s *skimmer) code(i, inside, margin int) (last, end int, ok bool) {
	text, open := s.text, 0
	for i < len(text) {
		if i, open = s.plain(i, open, margin); uint(open) > MaxBrackets {
			return i, i, open == -inside
		} else if i == len(text) {
			break
		}
		switch c := text[i]; c {
		case '"', '\'':
			if end, ok = s.skipString(i); !ok {
				return i, i, false
			}
			i = end
		case '#', '\n', '\r':
			end = i
			if c == '#' {
				end = endOfLine(text, i)
			}
			if open+inside == 0 {
				return trimSpace(text, i), end, true
			}
			if i = skipSpaces(text, pastLineEnd(text, end)); startsStatement(text, i) {
				return end, end, false
			}
		case '\\':
			if !isLineEnd(byteAt(text, i+1)) {
				return i, i, false
			}
			i = pastLineEnd(text, i+1)
		case ';':
			if open+inside > 0 {
				return i, i, false
			}
			i++
		default:
			if c < utf8.RuneSelf {
				return i, i, false
			}
			s.mentions |= MentionsNonASCII
			i++
		}
	}
	return trimSpace(text, i), i, open+inside == 0
}

// noteWord records the telling word, if any, whose last letter is at i.
func (s *skimmer) noteWord(i int) {
	switch {
	case wordAt(s.text, i+1-len("super"), "super"):
		s.mentions |= MentionsSuper
	case wordAt(s.text, i+1-len("global"), "global") || wordAt(s.text, i+1-len("global"), "globals"):
		s.mentions |= MentionsGlobal
	}
}

func wordAt(text string, i int, word string) bool {
	return byteAt(text, i) == word[0] && strings.HasPrefix(text[i:], word) &&
		!IsWordByte(byteAt(text, i-1)) && !IsWordByte(byteAt(text, i+len(word)))
}

// startsStatement recognises the commonest lines that can't be inside brackets.
func startsStatement(text string, i int) bool {
	switch byteAt(text, i) {
	case 'c':
		return wordAt(text, i, "class")
	case 'd':
		return wordAt(text, i, "def")
	case '<', '=', '>':
		return isConflictMarker(text[i:])
	}
	return false
}

// trimSpace steps back from the end of a logical line to the end of its last token.
func trimSpace(text string, i int) int {
	for i > 0 && (isBlank(text[i-1]) || isLineEnd(text[i-1]) || text[i-1] == '\\') {
		i--
	}
	return i
}

func skipSpaces(text string, i int) int {
	for len(text)-i >= 4 && text[i:i+4] == "    " {
		i += 4
	}
	for i < len(text) && text[i] == ' ' {
		i++
	}
	return i
}

// skipString steps over the string whose opening quote is at i.
func (s *skimmer) skipString(i int) (end int, ok bool) {
	q := quotingAt(s.text, i)
	end, stop := s.skipParts(q, i+q.width(), false)
	return end + q.width(), stop == q.quote
}

// skipParts steps over text and replacement fields, up to the end of the string or of the format.
func (s *skimmer) skipParts(q quoting, i int, inFormat bool) (end int, stop byte) {
	for {
		if i, stop = q.textEnd(s.text, i, inFormat); stop != '{' {
			return i, stop
		}
		s.fields++
		i, stop = s.skipField(q, i+1)
		s.fields--
		if stop != '}' {
			return i, 0
		}
		i++
	}
}

// skipField steps to the closing brace of a replacement field.
func (s *skimmer) skipField(q quoting, i int) (end int, stop byte) {
	for open := 0; i < len(s.text) && s.fields <= MaxBrackets; i++ {
		switch c := s.text[i]; c {
		case '(', '[', '{':
			open++
		case ')', ']', '}':
			if open--; open < 0 {
				return i, c
			}
		case ':':
			if open == 0 {
				return s.skipParts(q, i+1, true)
			}
		case '"', '\'':
			end, ok := s.skipString(i)
			if !ok {
				return i, 0
			}
			i = end - 1
		case '#':
			i = endOfLine(s.text, i)
		case 'r', 'l':
			s.noteWord(i)
		default:
			if c >= utf8.RuneSelf {
				s.mentions |= MentionsNonASCII
			}
		}
	}
	return i, 0
}

// block skims the lines from i on that are indented more than parent, and returns their span.
func (s *skimmer) block(i int, parent indent) (span Span, next lineHead, ok bool) {
	next = nextLine(s.text, i)
	span.Start = Pos(next.start)
	first, margin := next.indent, noMargin
	if first.column == first.bytes {
		margin = int(first.column)
	}
	for next.start < len(s.text) && next.indent.column > parent.column {
		if !next.indent.alike(first) || next.indent.column < first.column || isPython2Statement(s.text, next.start) {
			return span, next, false
		}
		last, end, ok := s.lines(next.start, margin)
		if !ok {
			return span, next, false
		}
		span.End = Pos(last)
		next = nextLine(s.text, pastLineEnd(s.text, end))
	}
	return span, next, span.End > span.Start && first.bytes > parent.bytes
}

// mentionsIn finds the telling words in text that may be broken.
func mentionsIn(text string) Mentions {
	s := skimmer{text: text}
	for i := 0; i < len(text); {
		_, end, _ := s.line(i)
		i = nextLine(text, endOfLine(text, end)).start
	}
	return s.mentions
}
