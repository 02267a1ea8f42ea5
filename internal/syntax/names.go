package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Normalize returns a name as Python compares it, in NFKC.
func Normalize(name string) string {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return norm.NFKC.String(name)
		}
	}
	return name
}

// Mangle returns a name as Python stores it when it is written inside a class: __x in class A is _A__x.
func Mangle(class, name string) string {
	class = strings.TrimLeft(class, "_")
	if class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") || strings.Contains(name, ".") {
		return name
	}
	return "_" + class + name
}

// IsKeyword reports whether a word is reserved. Soft keywords, such as match, are not.
func IsKeyword(word string) bool { return keywordKind(word) != tName }

// NameLength returns the length in bytes of the name or keyword that text starts with, or 0.
func NameLength(text string) int {
	ascii := 0
	for ascii < len(text) && wordBytes[text[ascii]] && text[ascii] < utf8.RuneSelf {
		ascii++
	}
	if ascii > 0 && isDigit(text[0]) {
		return 0
	}
	for i, r := range text[ascii:] {
		if r < utf8.RuneSelf && !wordBytes[r] || !inName(r, ascii+i == 0) {
			return ascii + i
		}
	}
	return len(text)
}

func inName(r rune, first bool) bool {
	switch {
	case r < utf8.RuneSelf:
		return IsWordByte(byte(r)) && (!first || !isDigit(byte(r)))
	case unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start):
		return true
	case unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue),
		r == '\u200c', r == '\u200d', r == '\u30fb', r == '\uff65': // allowed since Unicode 15.1
		return !first
	}
	// Python may know a newer Unicode than Go does, so what is unassigned here may be a letter there.
	return unicode.Is(unicode.Cn, r)
}

func isDigit(c byte) bool { return c-'0' < 10 }

// IsWordByte reports whether c can be part of a name; every byte of a non-ASCII character can.
func IsWordByte(c byte) bool { return wordBytes[c] }

var wordBytes = func() (is [256]bool) {
	for c := range is {
		is[c] = byte(c|0x20)-'a' < 26 || c == '_' || isDigit(byte(c)) || c >= utf8.RuneSelf
	}
	return is
}()

// LastName returns the name of a variable, or the last name of a.b.c; nothing for any other expression.
func LastName(e Expr) string {
	switch e := e.(type) {
	case *Name:
		return e.ID
	case *Attribute:
		return e.Attr.Name
	}
	return ""
}
