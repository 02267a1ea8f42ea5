package sketch

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mro/mro/internal/syntax"
)

// mention is a name, normalised as Python would, at its offset in the sketch.
type mention struct {
	name string
	at   int
}

// entry is "A(B,C)", "A()" or, defining nothing, "A".
type entry struct {
	mention
	defines bool
	bases   []mention
}

// The punctuation, with its full-width and ideographic forms.
const (
	openers    = "(（"
	closers    = ")）"
	commas     = ",，、､"
	separators = ";；" + commas
)

type reader struct {
	text string
	at   int
}

func (r *reader) entries() (entries []entry, err error) {
	for {
		if r.accept(separators) {
			continue
		}
		if r.at == len(r.text) {
			return entries, nil
		}
		var e entry
		if e.mention, err = r.name(); err != nil {
			return nil, err
		}
		if e.defines = r.accept(openers); e.defines {
			if e.bases, err = r.bases(); err != nil {
				return nil, err
			}
		}
		entries = append(entries, e)
	}
}

// bases reads through the closing bracket.
func (r *reader) bases() (bases []mention, err error) {
	for !r.accept(closers) {
		base, err := r.name()
		if err != nil {
			return nil, err
		}
		bases = append(bases, base)
		if r.accept(closers) {
			break
		}
		if !r.accept(commas) {
			return nil, r.expected("',' or ')'")
		}
	}
	return bases, nil
}

// accept steps over white space and comments, and then, if it comes next, over one of the marks.
func (r *reader) accept(marks string) bool {
	rest := skipSpace(r.text[r.at:])
	r.at = len(r.text) - len(rest)
	next, size := utf8.DecodeRuneInString(rest)
	if !strings.ContainsRune(marks, next) {
		return false
	}
	r.at += size
	return true
}

func skipSpace(text string) string {
	inComment := false
	return strings.TrimLeftFunc(text, func(c rune) bool {
		inComment = c == '#' || c == '＃' || inComment && c != '\n' && c != '\r'
		return inComment || unicode.IsSpace(c) || c == '\uFEFF'
	})
}

func (r *reader) name() (mention, error) {
	length := syntax.NameLength(r.text[r.at:])
	m := mention{syntax.Normalize(r.text[r.at : r.at+length]), r.at}
	switch {
	case length == 0 || syntax.NameLength(m.name) != len(m.name):
		return m, r.expected("the name of a class")
	case syntax.IsKeyword(m.name):
		return m, errorAt(r.text, r.at, fmt.Sprintf("'%s' is a keyword of Python; a sketch has only names, as in A(B,C)", m.name))
	}
	r.at += length
	return m, nil
}

func (r *reader) expected(what string) error {
	found := "the end of the sketch"
	if next, size := utf8.DecodeRuneInString(r.text[r.at:]); size > 0 {
		found = fmt.Sprintf("%q", next)
	}
	return errorAt(r.text, r.at, fmt.Sprintf("expected %s, found %s", what, found))
}
