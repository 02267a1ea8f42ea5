package view

import (
	"cmp"
	_ "embed"
	"iter"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// vocabulary is every word of the string literals from which mro's messages are made, one on a line.
//
//go:generate go test -run TestVocabulary -update
//go:embed vocabulary.txt
var vocabulary string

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
// those of files that may be shown, and the names of classes and members. A new field or message is covered
// without a change here.
type redactor struct {
	project    *project.Project
	taken      map[string]bool // the files that the walk took
	noSource   bool
	localPaths []string // pairs: what would tell of the machine, and what stands for it
	reads      *readLog

	withheld map[string]bool   // remembers withholdsPath
	active   bool              // the analysis has read a withheld file; until then, no text can have come from one
	unread   []string          // files that may be shown, whose words aren't in public yet
	unlisted []func() []string // each gives the names of a class's members, which aren't in public yet
	public   map[string]bool
	named    map[*resolve.Class]bool // those whose names are in public
	defining map[*syntax.File]bool   // the files of those classes
}

func newRedactor(p *project.Project, reads *readLog, taken []*resolve.Module, noSource bool) *redactor {
	r := &redactor{
		project: p, taken: map[string]bool{}, noSource: noSource, active: noSource, localPaths: localPathsOf(p), reads: reads,
		withheld: map[string]bool{}, public: map[string]bool{}, named: map[*resolve.Class]bool{}, defining: map[*syntax.File]bool{},
	}
	r.allow(vocabulary)
	for _, module := range taken {
		r.taken[module.Path] = true
		r.allow(module.Name)
	}
	for _, rule := range p.Settings.BaseOrder {
		r.allow(rule.Reason) // it is written to be shown in findings
	}
	return r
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
	return r.withholdsPath(file.Path)
}

func (r *redactor) withholdsPath(path string) bool {
	withheld, known := r.withheld[path]
	if !known {
		publishable := r.taken[path] || r.installed(path)
		withheld = r.noSource || !publishable
		r.withheld[path] = withheld
	}
	return withheld
}

// onlyQuotes reports whether a file is an installed one that defines none of the site's classes.
func (r *redactor) onlyQuotes(file *syntax.File) bool {
	if r == nil || file == nil || r.withholds(file) {
		return false
	}
	return !r.taken[file.Path] && !r.defining[file]
}

// installed is false for a project that is only linked into site-packages, as some editable installs are.
func (r *redactor) installed(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	return err == nil && r.project.Installed(path) && r.project.Installed(target)
}

// catchUp takes in the files that the analysis has read since the last call.
func (r *redactor) catchUp() {
	for _, path := range r.reads.take() {
		if r.withholdsPath(path) {
			r.active = true
		} else {
			r.unread = append(r.unread, path)
		}
	}
}

// allow makes the words of a text public.
func (r *redactor) allow(text string) {
	if r != nil {
		for _, word := range words(text) {
			r.public[word] = true
		}
	}
}

// allowNames makes public the names of a class, of its members, and those of its ancestors.
func (b *builder) allowNames(class *resolve.Class) {
	r := b.redactor
	if r == nil || class == nil || class.Unknown || r.named[class] {
		return
	}
	r.named[class], r.defining[class.Place.File] = true, true
	r.allow(class.Name())
	r.allow(class.BareName())
	r.unlisted = append(r.unlisted, func() []string { return b.index.OwnNames(class) })
	for _, base := range class.Bases() {
		if base.Unknown {
			r.allowImported(base.Name(), class.Place.File)
		}
		b.allowNames(base)
	}
	b.allowNames(class.Metaclass)
}

// allowImported makes public the name of an unknown base, as far as the file of its subclass spells it in names.
// The rest of it may be an expression, or come from a value.
func (r *redactor) allowImported(name string, file *syntax.File) {
	parts := strings.Split(name, ".")
	isExpression := slices.ContainsFunc(parts, func(part string) bool { return syntax.NameLength(part) != len(part) })
	if isExpression || file == nil || !r.withholds(file) {
		return
	}
	if !slices.ContainsFunc(parts, func(part string) bool { return !r.public[part] }) {
		return
	}
	for token := range syntax.Tokens(file.Text) {
		if text := file.Source(token.Span); token.Kind == syntax.NameToken && slices.Contains(parts, text) {
			r.allow(text)
		}
	}
}

// redact rewrites, in place, each string that a page or a part of one leads to.
func (r *redactor) redact(page any) {
	if r != nil {
		r.catchUp()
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
		if member, ok := v.Interface().(*Member); !v.IsNil() && !(ok && member.redacted) {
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

// text returns a string without the machine's folders, and without all from its first private word to its last.
func (r *redactor) text(text string) string {
	for i := 0; i < len(r.localPaths); i += 2 {
		if local := r.localPaths[i]; len(local) <= len(text) {
			text = strings.ReplaceAll(text, local, r.localPaths[i+1])
		}
	}
	if !r.active {
		return text
	}
	start, end := len(text), 0
	for at, word := range words(text) {
		if !r.isPublic(word) {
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

func (r *redactor) isPublic(word string) bool {
	const longestCount = 3 // digits
	if len(word) <= longestCount && strings.Trim(word, "0123456789") == "" {
		return true
	}
	for !r.public[word] && len(r.unlisted) > 0 {
		for _, name := range r.unlisted[0]() {
			r.allow(name)
		}
		r.unlisted = r.unlisted[1:]
	}
	for !r.public[word] && len(r.unread) > 0 {
		if file, err := r.project.Parse(r.unread[0]); err == nil {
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

// localPathsOf lists what would tell where the project and its environment are, the longest first.
func localPathsOf(p *project.Project) []string {
	dirs := slices.Concat([]string{p.Root, p.Env.Prefix, p.Env.Stdlib}, p.Env.SearchPath)
	slices.SortFunc(dirs, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, dir := range dirs {
		if dir != filepath.Dir(dir) && dir != "" {
			pairs = append(pairs, dir+string(filepath.Separator), "")
		}
	}
	if p.Env.Name != "" {
		pairs = append(pairs, " in "+p.Env.Name, " in the environment")
	}
	return pairs
}
