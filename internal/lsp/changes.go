package lsp

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// change is what some edits did to a file, as an analysis of other files can see it.
type change struct {
	anything bool             // any answer that has read the file may differ
	lookups  []resolve.Lookup // else, those that have looked for one of these
	classes  map[string]bool  // the names of the classes whose bodies are edited

	path          string
	before, after *syntax.File
}

// changeOf compares two versions of a file. Either is nil if it isn't known.
func changeOf(path string, before, after *syntax.File) *change {
	c := &change{anything: true, classes: map[string]bool{}, path: path, before: before, after: after}
	if before != nil && after != nil {
		c.anything = !c.isNone() && (isOpenEnded(before) != isOpenEnded(after) || !c.compare("", before.Body, after.Body))
	}
	return c
}

func (c *change) isNone() bool {
	return c.before != nil && c.after != nil && c.before.Text == c.after.Text
}

// isOpenEnded reports whether a module may have names that none of its statements is seen to bind.
func isOpenEnded(file *syntax.File) bool {
	return len(file.Errors) > 0 || scope.DynamicCode(file) != nil
}

// reaches reports whether the summaries of a batch may rest on what has changed.
func (c *change) reaches(b *batch) bool {
	return b.hasRead(c.path) && (c.anything || slices.ContainsFunc(c.lookups, b.hasLookedUp))
}

// isAbout reports whether the statement of a class, or one that binds its name, may be among what has changed.
func (c *change) isAbout(class string) bool {
	return c.anything || c.classes[class] || slices.Contains(c.lookups, resolve.Lookup{Name: class})
}

// mayConflict reports whether a subclass of an edited class is of the sort that breaks most often. If members are
// edited, that is one which overrides any of them; otherwise, one with several bases.
func (c *change) mayConflict(class, subclass *classEntry) bool {
	if !c.classes[class.bareName] {
		return len(subclass.bases) > 1
	}
	return slices.ContainsFunc(c.lookups, func(l resolve.Lookup) bool { return l.Class == class.bareName && subclass.binds(l.Name) })
}

// binding is a statement of a module or of a class body.
type binding struct {
	name string // all that it binds; empty if it may do more than bind one name
	text string // of a class, only the header
	stmt syntax.Stmt
}

func bindingsIn(file *syntax.File, body []syntax.Stmt) (all []binding) {
	for _, stmt := range body {
		b := binding{text: file.Source(stmt), stmt: stmt}
		switch s := stmt.(type) {
		case *syntax.ClassDef:
			b.name, b.text = s.Name.Name, file.Source(syntax.Span{Start: s.Start, End: max(s.Name.End, s.Parens.End)})
		case *syntax.FuncDef:
			if s.Mentions&syntax.MentionsGlobal == 0 {
				b.name = s.Name.Name
			}
		case *syntax.Assign:
			if name, ok := s.Targets[0].(*syntax.Name); ok && len(s.Targets) == 1 {
				b.name = name.ID
			}
		case *syntax.AnnAssign:
			if name, ok := s.Target.(*syntax.Name); ok {
				b.name = name.ID
			}
		default:
			if _, isString := syntax.Docstring([]syntax.Stmt{stmt}); isString {
				b.name = "__doc__"
			}
		}
		all = append(all, b)
	}
	return all
}

func textsByName(bindings []binding) map[string][]string {
	texts := map[string][]string{}
	for _, b := range bindings {
		texts[b.name] = append(texts[b.name], b.text)
	}
	return texts
}

// compare adds the lookups that have other answers in two versions of the module's body, or of a class's. It reports
// whether that is all that differs.
func (c *change) compare(class string, before, after []syntax.Stmt) bool {
	olds, news := bindingsIn(c.before, before), bindingsIn(c.after, after)
	was, is := textsByName(olds), textsByName(news)
	isEdited := func(b binding) bool { return !slices.Equal(was[b.name], is[b.name]) }
	for _, b := range slices.Concat(olds, news) {
		if !isEdited(b) {
			continue
		}
		// Whether a body has a special name is also asked without a lookup.
		if b.name == "" || strings.HasSuffix(b.name, "__") && len(was[b.name]) != len(is[b.name]) {
			return false
		}
		c.lookups = append(c.lookups, resolve.Lookup{Class: class, Name: b.name})
		c.addMutated(b.text)
	}
	// What is left is the same, unless a statement has moved.
	return slices.EqualFunc(slices.DeleteFunc(olds, isEdited), slices.DeleteFunc(news, isEdited), func(old, now binding) bool {
		before, wasClass := old.stmt.(*syntax.ClassDef)
		after, isClass := now.stmt.(*syntax.ClassDef)
		if old.text == now.text && wasClass && isClass && c.before.Source(before) != c.after.Source(after) {
			c.classes[now.name] = true
			if !c.compare(now.name, before.Body, after.Body) || !slices.Equal(fieldsOf(c.before, before), fieldsOf(c.after, after)) {
				c.lookups = append(c.lookups, resolve.Lookup{Class: class, Name: now.name})
			}
		}
		return old.text == now.text
	})
}

// fieldsOf returns the annotated attributes of a class, which may be those of a dataclass. Its subclasses have to fit them.
func fieldsOf(file *syntax.File, def *syntax.ClassDef) (fields []string) {
	for _, stmt := range def.Body {
		if _, ok := stmt.(*syntax.AnnAssign); ok {
			fields = append(fields, file.Source(stmt))
		}
	}
	return fields
}

// addMutated adds the module's variables that some code names, as it may change what they hold.
func (c *change) addMutated(text string) {
	isAssigned := func(site *scope.Site) bool { return site.Kind == scope.Assigned }
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 0x80 && !syntax.IsWordByte(byte(r)) }) {
		if slices.ContainsFunc(scope.OfModule(c.after).Named(word), isAssigned) {
			c.lookups = append(c.lookups, resolve.Lookup{Name: word})
		}
	}
}
