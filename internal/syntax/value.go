package syntax

import (
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Docstring returns the docstring of a module, class or function, with its indentation as written.
func Docstring(body []Stmt) (string, bool) {
	if len(body) == 0 {
		return "", false
	}
	if first, ok := body[0].(*ExprStmt); ok {
		if s, ok := Force(first.Value).(*String); ok && !s.Bytes {
			return s.Value(), true
		}
	}
	return "", false
}

// Value returns what the literal stands for. A lone surrogate becomes U+FFFD, and an escape that is
// malformed, or names a character by an alias or as a Hangul syllable, stays as written.
func (s *String) Value() string {
	var value []byte
	l := lexer{text: s.source, open: 1}
	for l.scan(0); l.tok == tString; l.next() {
		q, inner := literalAt(s.source, l.start)
		text := s.source[inner : l.end-q.width()]
		if l.end-l.start == len(s.source) && !strings.Contains(text, `\`) && !strings.Contains(text, "\r") {
			return text
		}
		value = q.appendDecoded(value, text)
	}
	return string(value)
}

// appendDecoded appends the value of literal text.
func (q quoting) appendDecoded(value []byte, text string) []byte {
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case c == '\r':
			value, i = append(value, '\n'), pastLineEnd(text, i)
		case c == '\\' && !q.raw:
			value, i = q.appendEscape(value, text, i)
		case (c == '{' || c == '}') && q.hasFields():
			value, i = append(value, c), i+2
		default:
			value, i = append(value, c), i+1
		}
	}
	return value
}

func (q quoting) appendEscape(value []byte, text string, i int) (extended []byte, end int) {
	c := byteAt(text, i+1)
	if isLineEnd(c) {
		return value, pastLineEnd(text, i+1)
	}
	if n := strings.IndexByte(`\'"abfnrtv`, c); n >= 0 {
		return append(value, "\\'\"\a\b\f\n\r\t\v"[n]), i + 2
	}
	switch r, size := codeEscape(text[i+1:], q.form == 'b'); {
	case size == 0:
		end = q.escapeEnd(text, i)
		return append(value, text[i:end]...), end
	case q.form == 'b':
		return append(value, byte(r)), i + 1 + size
	default:
		return utf8.AppendRune(value, r), i + 1 + size
	}
}

// codeEscape reads what follows a backslash, if it gives a character by number or name. Else size is 0.
func codeEscape(text string, inBytes bool) (r rune, size int) {
	for ; size < 3 && byteAt(text, size)-'0' < 8; size++ {
		r = r*8 + rune(text[size]-'0')
	}
	switch c := byteAt(text, 0); {
	case c == 'x':
		size = len("x00")
	case inBytes:
		return r, size
	case c == 'u':
		size = len("u0000")
	case c == 'U':
		size = len("U00000000")
	case c == 'N':
		name := characterName(text[1:])
		if r, ok := characters.lookup(name); ok {
			return r, len(name) + len("N{}")
		}
		return 0, 0
	default:
		return r, size
	}
	code, err := strconv.ParseUint(text[1:min(size, len(text))], 16, 31)
	if err != nil || size > len(text) {
		return 0, 0
	}
	return rune(code), size
}

var characters characterIndex

// characterIndex finds characters by name. It is filled only as far as needed, since the names in use
// come early and the whole takes longer than a query should.
type characterIndex struct {
	mutex  sync.Mutex
	byName map[string]rune
	next   rune
}

func (x *characterIndex) lookup(name string) (r rune, ok bool) {
	name = strings.ToUpper(name)
	if digits, numbered := strings.CutPrefix(name, "CJK UNIFIED IDEOGRAPH-"); numbered {
		code, err := strconv.ParseUint(digits, 16, 31)
		return rune(code), err == nil
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.byName == nil {
		x.byName = map[string]rune{}
	}
	for r, ok = x.byName[name]; !ok && name != "" && x.next <= unicode.MaxRune; x.next++ {
		if found := unicodeName(x.next); found != "" {
			x.byName[found] = x.next
			r, ok = x.next, found == name
		}
	}
	return r, ok
}
