package view

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// A site shows the names of classes and members, even from a withheld file. But a name may be a private value:
//
//	Table = type(settings.CUSTOMER, (), {})
//	setattr(Table, settings.COLUMN, None)
//
// So a name is public only if the code that gives it writes it out, or if it can be computed without the private files.

// allowNames makes public the names of a class, of its members, and those of its ancestors.
func (b *builder) allowNames(class *resolve.Class) {
	r := b.redactor
	if r == nil || class == nil || class.Unknown || r.named[class] {
		return
	}
	r.named[class] = true
	r.allow(strings.TrimSuffix(class.Name(), class.BareName())) // its module, and the statements around it
	if isNamedInCode(class) {
		r.allow(class.BareName())
	}
	r.unlisted = append(r.unlisted, func() []string { return b.publicNames(class) })
	for _, base := range class.Bases() {
		if base.Unknown {
			r.allowImported(base.Name(), class.Place.File)
		}
		b.allowNames(base)
	}
	b.allowNames(class.Metaclass)
}

// publicNames returns the names of a class and of its members that are known to hold no private value.
func (b *builder) publicNames(class *resolve.Class) (names []string) {
	if class.Recorded != nil {
		return b.index.OwnNames(class)
	}
	file, someAreComputed := outermostPlace(class).File, false
	home := b.analysis.Module(file.Path)
	if name := class.BareName(); isNamedInCode(class) || scope.OfModule(file).Binds(name) && home.Find(name) == class {
		names = append(names, name)
	} else {
		someAreComputed = true
	}
	for _, d := range b.definitionsOf(class) {
		if b.isWrittenOut(d) {
			names = append(names, d.Name)
		} else if !b.redactor.common[d.Name] {
			someAreComputed = true
		}
	}
	if r := b.redactor; someAreComputed && !r.homes[home] {
		r.homes[home], names = true, append(names, r.computedNames(home.Path)...)
	}
	return names
}

// outermostPlace returns where a class is made or, if a function makes it, where a module's own code calls that.
func outermostPlace(class *resolve.Class) resolve.Place {
	if callers := class.Callers(); len(callers) > 0 {
		return callers[len(callers)-1]
	}
	return class.Place
}

// isNamedInCode reports whether a class has the name that stands in its statement, or in the call that makes it.
func isNamedInCode(class *resolve.Class) bool {
	switch {
	case class.Recorded != nil:
		return true
	case class.Node != nil:
		return class.BareName() == class.Node.Name.Name
	}
	return strings.Contains(textAt(class.Place), class.BareName())
}

// isWrittenOut reports whether a member's name stands in the code that binds it.
func (b *builder) isWrittenOut(d *resolve.Entry) bool {
	place := d.Place
	if slots := b.index.Own(d.Owner, "__slots__"); d.Kind == resolve.Slot && slots != nil && slots.Value != nil {
		place = resolve.Place{File: slots.Place.File, Span: slots.Value.Range()}
	} else if place == d.Owner.Place && d.Owner.Node != nil { // that is the whole class, with its values
		return false
	}
	for _, word := range words(textAt(place)) {
		if syntax.Mangle(d.Owner.BareName(), word) == d.Name || word == d.Name {
			return true
		}
	}
	return false
}

func textAt(place resolve.Place) string {
	if place.File == nil {
		return ""
	}
	return place.File.Source(place.Span)
}

// computedNames returns the names of a module's classes, their ancestors and their members, as they come out
// if the private files are empty.
func (p *policy) computedNames(path string) []string {
	if names, known := p.computed.Load(path); known {
		return names.([]string)
	}
	var names []string
	if public, err := p.withoutPrivate(); err == nil {
		module, seen := resolve.New(p.ctx, public.Transient()).Module(path), map[*resolve.Class]bool{nil: true}
		for queue := madeBy(module); len(queue) > 0; queue = queue[1:] {
			if class := queue[0]; !seen[class] {
				seen[class], queue = true, append(queue, parentsOf(class)...)
				for _, name := range append(class.Dictionary().AllNames(), class.BareName()) {
					names = append(names, strings.Clone(name))
				}
			}
		}
	}
	p.computed.Store(path, names)
	return names
}

// emptiedFiles is a file system in which some source files read as empty.
type emptiedFiles struct {
	files.FS
	isEmptied func(path string) bool
}

func (e emptiedFiles) ReadFile(path string) ([]byte, error) {
	content, err := e.FS.ReadFile(path)
	if err == nil && source.KindOf(path) != source.Other && e.isEmptied(path) {
		return nil, nil
	}
	return content, err
}

// allowImported makes public the name of an unknown base, as far as the file of its subclass spells it in names.
// The rest of it may be an expression, or come from a value.
func (r *redactor) allowImported(name string, file *syntax.File) {
	parts := strings.Split(name, ".")
	isExpression := slices.ContainsFunc(parts, func(part string) bool { return syntax.NameLength(part) != len(part) })
	if isExpression || file == nil || !r.withholds(file) {
		return
	}
	if !slices.ContainsFunc(parts, func(part string) bool { return !r.public[part] && !r.common[part] }) {
		return
	}
	spelled := syntax.Derived(file, namesSpelledIn)
	for _, part := range parts {
		if spelled[part] {
			r.allow(part)
		}
	}
}

// spelledNames is those that a file has outside its strings and comments.
type spelledNames map[string]bool

func namesSpelledIn(file *syntax.File) spelledNames {
	names := spelledNames{}
	for token := range syntax.Tokens(file.Text) {
		if token.Kind == syntax.NameToken {
			names[file.Source(token.Span)] = true
		}
	}
	return names
}
