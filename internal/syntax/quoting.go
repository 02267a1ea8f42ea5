package syntax

import (
	"cmp"
	"strings"
)

// quoting is the prefix and the quotes of a string literal. Its methods are the one definition of
// where a string's text ends, for the skimmer, the lexer and the parser alike. With four fields or fewer, Go keeps it in registers.
type quoting struct {
	quote  byte
	form   byte // 'b', 'f' or 't'; 'u' for any other prefix; 0 without one
	triple bool
	raw    bool
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// quotingAt reads the opening quote at i, and the prefix before it.
func quotingAt(text string, i int) quoting {
	c := text[i]
	q := quoting{quote: c, triple: byteAt(text, i+1) == c && byteAt(text, i+2) == c}
	start := i
	for i-start <= 2 && IsWordByte(byteAt(text, start-1)) {
		start--
	}
	if start == i {
		return q
	}
	prefixed := q
	for _, letter := range []byte(text[start:i]) {
		switch letter |= 0x20; {
		case letter == 'r' && !prefixed.raw:
			prefixed.raw = true
		case (letter == 'b' || letter == 'f' || letter == 't') && prefixed.form == 0:
			prefixed.form = letter
		case letter != 'u' || i-start > 1:
			return q // a word that touches the quote, as in if"a"in b
		}
	}
	prefixed.form = cmp.Or(prefixed.form, 'u')
	return prefixed
}

// width is the length of the opening quote, and of the closing one.
func (q quoting) width() int {
	if q.triple {
		return 3
	}
	return 1
}

func (q quoting) hasFields() bool { return q.form == 'f' || q.form == 't' }

func (q quoting) closesAt(text string, i int) bool {
	return !q.triple || byteAt(text, i+1) == q.quote && byteAt(text, i+2) == q.quote
}

var stopsText = [256]bool{'"': true, '\'': true, '\\': true, '\n': true, '\r': true, '{': true, '}': true}

// textEnd steps over literal text, and returns the byte that ends it: the closing quote, a brace of
// a replacement field, or 0 if the string is never closed. In a format, braces are not doubled.
func (q quoting) textEnd(text string, i int, inFormat bool) (end int, stop byte) {
	if q.triple && !q.hasFields() {
		return q.longTextEnd(text, i)
	}
	for ; i < len(text); i++ {
		c := text[i]
		if !stopsText[c] {
			continue
		}
		switch c {
		case q.quote:
			if q.closesAt(text, i) {
				return i, c
			}
		case '\\':
			i = q.escapeEnd(text, i) - 1
		case '\n', '\r':
			if !q.triple {
				return i, 0
			}
		case '{', '}':
			if !q.hasFields() {
				continue
			}
			if inFormat || byteAt(text, i+1) != c {
				return i, c
			}
			i++
		}
	}
	return len(text), 0
}

// longTextEnd is textEnd for docstrings and their like, which can be searched for quotes alone.
func (q quoting) longTextEnd(text string, i int) (end int, stop byte) {
	for ; ; i++ {
		n := strings.IndexByte(text[i:], q.quote)
		if n < 0 {
			return len(text), 0
		}
		i += n
		backslashes := 0
		for text[i-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 && q.closesAt(text, i) {
			return i, q.quote
		}
	}
}

// escapeEnd steps over the backslash at i, and over whatever it takes the meaning from.
func (q quoting) escapeEnd(text string, i int) int {
	switch c := byteAt(text, i+1); {
	case c == '{' || c == '}':
		return i + 1
	case c == 'N' && !q.raw:
		if name := characterName(text[i+2:]); name != "" {
			return i + len(name) + len(`\N{}`)
		}
	}
	return pastLineEnd(text, i+1)
}

// characterName returns NAME if text starts with {NAME}.
func characterName(text string) string {
	end := 1
	for c := byteAt(text, end); IsWordByte(c) || c == ' ' || c == '-'; c = byteAt(text, end) {
		end++
	}
	if byteAt(text, 0) != '{' || byteAt(text, end) != '}' {
		return ""
	}
	return text[1:end]
}
