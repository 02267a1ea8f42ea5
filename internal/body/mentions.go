package body

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mro/mro/internal/syntax"
)

// This file searches text, only to spare the reading of functions that can't matter. What it doesn't find isn't
// among the facts. What it finds may be a comment or a string, so no answer may rest on it.

// MayName reports whether a function may use a name. A private name may be given as it is stored.
func MayName(def *syntax.FuncDef, name string) bool {
	return syntax.Index(normalized(def), Unmangled(name)) >= 0
}

// MayAssign reports whether a function may assign an attribute of a name, on any object.
func MayAssign(def *syntax.FuncDef, name string) bool {
	text := normalized(def)
	for _, spelling := range slices.Compact([]string{name, Unmangled(name)}) {
		for at := range syntax.Words(text, spelling) {
			if isQuoted(text[:at]) || mentionBefore(text[at+len(spelling):])&MayWrite != 0 && mayFollowDot(text[:at]) {
				return true
			}
		}
	}
	return false
}

func mayFollowDot(text string) bool {
	return strings.HasSuffix(strings.TrimRight(text, blanks), ".") || followsComment(text)
}

// MostHandovers bounds how often a function uses a name on something other than self, such as super().
func MostHandovers(def *syntax.FuncDef, name string) (most int) {
	text, name := normalized(def), Unmangled(name)
	for at := range syntax.Words(text, name) {
		before := strings.TrimRight(text[:at], blanks)
		if owner, dotted := strings.CutSuffix(before, "."); dotted {
			if WordBefore(owner) != def.FirstParameter() || strings.HasSuffix(strings.TrimSuffix(owner, def.FirstParameter()), ".") {
				most++
			}
		} else if isQuoted(before) || followsComment(text[:at]) {
			most++
		}
	}
	return most
}

// MayEndAt reports whether a position may be the end of a function's last expression.
func MayEndAt(def *syntax.FuncDef, pos syntax.Pos) bool {
	rest := SkipBlanks(def.Text()[pos-def.BodySpan.Start:])
	return rest == "" || rest[0] == ';'
}

const blanks = " \t\f\r\n\\"

func isQuoted(before string) bool {
	return strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'")
}

// followsComment reports whether the last thing in some text may be a comment, which hides the token before it.
func followsComment(text string) bool {
	trimmed := strings.TrimRight(text, blanks)
	return strings.ContainsAny(text[len(trimmed):], "\r\n") && strings.Contains(trimmed[strings.LastIndexAny(trimmed, "\r\n")+1:], "#")
}

// WordBefore returns the name that some text ends in; or nothing.
func WordBefore(text string) string {
	start := len(text)
	for start > 0 && syntax.IsWordByte(text[start-1]) {
		start--
	}
	return text[start:]
}

// Unmangled returns a name as it may be written in a class: __x for _A__x.
func Unmangled(name string) string {
	if i := strings.LastIndex(name, "__"); i > 0 && name[0] == '_' && !strings.HasSuffix(name, "__") {
		return name[i:]
	}
	return name
}

// normalized returns a function's body with its names as Python compares them.
func normalized(def *syntax.FuncDef) string {
	if def.Mentions&syntax.MentionsNonASCII == 0 {
		return def.Text()
	}
	return norm.NFKC.String(def.Text())
}

// Mention is the ways in which a function may use self.name.
type Mention uint8

// The ways. Any mention may be a Read.
const (
	MayCall Mention = 1 << iota
	MayWrite
	MayRead
)

// Mentions yields the names that a function may use on self, perhaps several times each. They cover every one
// of its Uses that is on Self, and not Indirect. An empty name stands for self on its own, as in f(self).
func Mentions(def *syntax.FuncDef) iter.Seq2[string, Mention] {
	return func(yield func(string, Mention) bool) {
		self, text := def.FirstParameter(), def.Text()
		for at := range syntax.Words(text, self) {
			after := text[at+len(self):]
			isPlain := strings.HasPrefix(after, ".")
			if !isPlain && !yield("", MayRead) {
				return
			}
			rest, dotted := strings.CutPrefix(SkipBlanks(after), ".")
			if !dotted {
				continue
			}
			rest = SkipBlanks(rest)
			length := syntax.NameLength(rest)
			how := mentionBefore(rest[length:])
			if how == MayWrite && isPlain && !mayStartTarget(text[:at]) {
				how = 0
			}
			if length > 0 && !yield(syntax.Normalize(rest[:length]), how|MayRead) {
				return
			}
		}
	}
}

// mayStartTarget is false if the end of some text shows that no target of an assignment can follow, as "if" and "f(x," do.
func mayStartTarget(text string) bool {
	endsInKeyword := func(text string) bool { return strings.HasSuffix(text, "for") || strings.HasSuffix(text, "as") }
	if text = strings.TrimRight(text, " "); WordBefore(text) != "" {
		return endsInKeyword(text)
	}
	for items := 0; items < maxItems && strings.HasSuffix(text, ","); items++ {
		text = strings.TrimRight(text[:len(text)-1], " ")
		for text != "" && (syntax.IsWordByte(text[len(text)-1]) || text[len(text)-1] == '.') {
			text = text[:len(text)-1]
		}
		text = strings.TrimRight(text, " ")
	}
	callee, inCall := strings.CutSuffix(text, "(")
	return !inCall || WordBefore(callee) == "" || endsInKeyword(callee)
}

// maxItems bounds the arguments that mayStartTarget steps back over.
const maxItems = 8

// SkipBlanks steps over all that may stand between two tokens, and over closing parentheses.
func SkipBlanks(text string) string {
	for text != "" {
		switch text[0] {
		case ' ', '\t', '\f', '\n', '\r', '\\', ')':
			text = text[1:]
		case '#':
			end := strings.IndexAny(text, "\r\n")
			if end < 0 {
				return ""
			}
			text = text[end:]
		default:
			return text
		}
	}
	return text
}

// mentionBefore tells what may become of an attribute from the text that follows it.
func mentionBefore(text string) Mention {
	rest := SkipBlanks(text)
	switch {
	case rest == "" || rest[0] == '.' || rest[0] == '[':
		return 0
	case rest[0] == '(':
		return MayCall
	case rest[0] == '=':
		if strings.HasPrefix(rest, "==") {
			return 0
		}
		return MayWrite
	case strings.IndexByte(",:]", rest[0]) >= 0, strings.HasPrefix(rest, "in"):
		return MayWrite // unpacking, an annotation, "as self.x:", "for self.x in"
	}
	if operator := strings.TrimLeft(rest, "+-*/%@&|^<>"); len(operator) < len(rest) && strings.HasPrefix(operator, "=") {
		return MayWrite
	}
	return 0
}
