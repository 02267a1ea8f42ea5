package view

import (
	"iter"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// omission stands for what a page leaves out.
const omission = "…"

// A redactor keeps the text of withheld files out of a site. A nil redactor withholds nothing.
//
// Pages ask it before they quote a file. That isn't enough, because values travel. In
//
//	class Page(import_module(settings.BACKEND).Base): ...
//
// the doubt is about a public line, but it names the module that a private one chose, and so does the unknown base.
// So every finished page goes through redact, which leaves only the words that are known to be public: mro's own,
// those of files that may be shown, and the names of classes and members (see public_names.go). A new field or message
// is covered without a change here.
type redactor struct {
	*policy
	analysis *resolve.Analysis

	seen     int                      // how many of the analysis's files it has taken in
	active   bool                     // one of those is withheld; until then, no text can have come from such a file
	unread   []string                 // files that may be shown, whose words aren't in public yet
	unlisted []func() []string        // each gives some names that may be shown, which aren't in public yet
	public   wordSet                  // beside the policy's
	named    map[*resolve.Class]bool  // those whose names are in public
	homes    map[*resolve.Module]bool // those whose computedNames are in public
}

// newRedactor returns one for what an analysis says.
func newRedactor(policy *policy, analysis *resolve.Analysis) *redactor {
	if policy == nil {
		return nil
	}
	return &redactor{
		policy: policy, analysis: analysis, active: policy.noSource,
		public: wordSet{}, named: map[*resolve.Class]bool{}, homes: map[*resolve.Module]bool{},
	}
}

// withholds reports whether a file's text must stay out of the site. With no file, the text may be from any.
func (r *redactor) withholds(file *syntax.File) bool {
	switch {
	case r == nil:
		return false
	case file == nil:
		r.catchUp()
		return r.active
	}
	return r.policy.withholds(file.Path)
}

// onlyQuotes reports whether a file is an installed one that defines none of the site's classes.
func (r *redactor) onlyQuotes(file *syntax.File) bool {
	if r == nil || file == nil || r.withholds(file) {
		return false
	}
	return !r.taken[file.Path] && !r.defining[file.Path]
}

// catchUp takes in the files that the analysis has read since the last call.
func (r *redactor) catchUp() {
	for loaded := r.analysis.Loaded(); r.seen < len(loaded); r.seen++ {
		if path := loaded[r.seen]; !r.policy.withholds(path) {
			r.unread = append(r.unread, path)
		} else if files.Exists(r.project.Files, path) { // the analysis also tries stubs that aren't there
			r.active = true
		}
	}
}

// allowForOtherAnalyses takes it that the text may be from any file that has been read so far.
func (r *redactor) allowForOtherAnalyses() {
	if r != nil && slices.ContainsFunc(r.reads.all(), r.policy.withholds) {
		r.active = true
	}
}

// allow makes the words of a text public.
func (r *redactor) allow(text string) {
	if r != nil {
		r.public.add(text)
	}
}

type wordSet map[string]bool

func (s wordSet) add(text string) {
	for _, word := range words(text) {
		s[word] = true
	}
}

// redact rewrites, in place, each string that a page or a part of one leads to.
func (r *redactor) redact(page any) {
	if r != nil {
		r.walk(reflect.ValueOf(page))
	}
}

func (r *redactor) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() {
			if text := r.text(v.String()); text != v.String() {
				v.SetString(text)
			}
		}
	case reflect.Pointer:
		if member, ok := reflect.TypeAssert[*Member](v); !v.IsNil() && !(ok && member.redacted) {
			r.walk(v.Elem())
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			r.walk(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				r.walk(field)
			}
		}
	}
}

// keeps reports whether a text may be shown as it is.
func (r *redactor) keeps(text string) bool { return r.text(text) == text }

// text returns a string without the machine's folders, and without all from its first private word to its last.
func (r *redactor) text(text string) string {
	if r == nil {
		return text
	}
	r.catchUp()
	text = r.withoutMachine(text)
	if !r.active {
		return text
	}
	start, end := len(text), 0
	for at, word := range words(text) {
		if !isOwnNumber(text[:at], word) && !r.isPublic(word) {
			start, end = min(start, at), at+len(word)
		}
	}
	switch {
	case end == 0:
		return text
	case text[end:] == "...": // a long value, cut within a word
		return text[:start] + "..."
	}
	return text[:start] + omission + text[end:]
}

// isOwnNumber reports whether a word, after some text, is a count or the number of a line.
func isOwnNumber(before, word string) bool {
	const longestCount, longestLine = 3, 5 // digits
	isShort := len(word) <= longestCount || len(word) <= longestLine && strings.HasSuffix(before, " line ")
	return isShort && strings.TrimLeftFunc(word, unicode.IsDigit) == ""
}

func (r *redactor) isPublic(word string) bool {
	if r.common[word] {
		return true
	}
	for !r.public[word] && len(r.unlisted) > 0 {
		for _, name := range r.unlisted[0]() {
			r.allow(name)
		}
		r.unlisted = r.unlisted[1:]
	}
	for !r.public[word] && len(r.unread) > 0 {
		if file, err := r.analysis.Project.Parse(r.unread[0]); err == nil {
			r.allow(file.Text)
			r.allow(r.project.ModuleName(file.Path))
		}
		r.unread = r.unread[1:]
	}
	return r.public[word]
}

// words yields each run of letters, digits and underscores, after its offset.
func words(text string) iter.Seq2[int, string] {
	isWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }
	return func(yield func(int, string) bool) {
		start := -1
		for i, r := range text {
			switch inWord := isWord(r); {
			case inWord && start < 0:
				start = i
			case !inWord && start >= 0:
				if !yield(start, text[start:i]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, text[start:])
		}
	}
}
