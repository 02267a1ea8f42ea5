package view

import (
	"strings"

	"github.com/mro/mro/internal/diagram"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

// mostAncestors is how many classes a page draws, and lists with their members. Without a limit,
// the site of one long chain would grow as its square.
const mostAncestors = 200

func isDrawable(class *resolve.Class) bool { return len(class.MRO()) <= mostAncestors }

// Class is the page of a class.
type Class struct {
	Slug              Address
	Name              string
	Module, Metaclass Link
	Where             Place
	Bases             []Link
	Status            resolve.Status // empty if it is exact
	Withheld          bool           // its source is left out of the site
	Docstring         Docstring
	Errors            []Notice // of its file
	Notices           []Notice
	Inherited         []InheritedFinding
	Unchecked         bool // it lacks its findings: see Explorer.Check

	Diagram  *diagram.Diagram // nil past mostAncestors
	Order    []Ancestor
	Omitted  int // from the Order
	Merge    *Merge
	Shortcut *Shortcut // in the playground

	Constructor *Signature
	Rows
	Script             Address // that holds the Details of all rows
	Subclasses         []Card
	PossibleSubclasses []Card // through a base that isn't known
}

// Ancestor is a row of an MRO.
type Ancestor struct {
	Class   Link
	Origin  string
	Unknown bool
}

// class returns a class's page, redacted, without what other classes and the rest of its file add to it.
// The findings may be nil.
func (b *builder) class(class *resolve.Class, found *findings) *Class {
	b.allowNames(class)
	var names explain.Names
	order := class.MRO()[:min(len(class.MRO()), mostAncestors)]
	terse := b.terse && !isDrawable(class)
	if terse {
		names, order = explain.NamesAmong(class.Bases()), nil
	} else {
		names = explain.NamesOf(class)
	}
	v := &Class{Where: b.origin(class), Notices: b.doubtsOf(class)}
	v.Module.Text, v.Name = splitName(class)
	source, _, _ := strings.Cut(string(v.Where.Href), "#")
	v.Module.Href, v.Docstring = Address(source), b.docstring(class)
	v.Withheld = class.Place.File != nil && b.redactor.withholds(class.Place.File)
	if class.Status() != resolve.Exact {
		v.Status = class.Status()
	}
	for i, base := range class.Bases() {
		if listsBase(class, i) {
			v.Bases = append(v.Bases, b.linkTo(base, names.Of(base)))
		}
	}
	if meta := class.Metaclass; meta != nil && class.Status() != resolve.Error && meta.Name() != "builtins.type" {
		v.Metaclass = b.linkTo(meta, meta.BareName())
	}
	if !terse && len(names) <= mostAncestors {
		v.Diagram = b.diagram(class)
		v.Merge = b.merge(class, v.Diagram)
	}
	v.Omitted = len(class.MRO()) - len(order)
	for i, ancestor := range order {
		v.Order = append(v.Order, b.ancestor(ancestor, names.Of(ancestor), v.Module.Text, i == 0))
	}
	if !terse {
		v.Constructor = b.constructor(b.index.Lookup(class, "__init__"))
		v.Rows = b.rows(class, order, names)
	}
	b.redactor.redact(v)
	if v.Unchecked = found == nil; v.Unchecked {
		found = new(findings)
	}
	v.Notices = append(b.faultsOf(class, found), v.Notices...)
	v.Inherited = b.inheritedFindings(class, order, names, found)
	return v
}

// listsBase is false for the object that a class inherits from when it names no base.
func listsBase(class *resolve.Class, i int) bool {
	base := class.Bases()[i]
	isObject := !base.Unknown && len(base.Bases()) == 0
	return !isObject || len(class.Bases()) > 1 || class.BaseArg(i) != nil
}

func (b *builder) diagram(class *resolve.Class) *diagram.Diagram {
	d := diagram.Of(class)
	d.Notes = nil // the page's notices say more
	d.LinkAncestors(func(ancestor *resolve.Class) diagram.URL { return diagram.URL(b.classHref(ancestor)) })
	return d
}

// ancestor returns a row of the MRO, for the page of a class in the module from.
func (b *builder) ancestor(class *resolve.Class, name, from string, itself bool) Ancestor {
	row := Ancestor{Class: Link{Text: name}, Origin: "unknown", Unknown: class.Unknown}
	if !class.Unknown {
		module, _ := splitName(class)
		row.Origin = relative(strings.TrimPrefix(module, "__main__"), from)
	}
	if !itself {
		row.Class.Href = b.classHref(class)
	}
	return row
}

// relative spells a module of the same package as an import in another would: .base
func relative(module, from string) string {
	dot := strings.LastIndexByte(from, '.')
	if dot >= 0 && strings.HasPrefix(module, from[:dot+1]) {
		return module[dot:]
	}
	return module
}
