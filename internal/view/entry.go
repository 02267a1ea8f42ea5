package view

import (
	"path"
	"slices"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// An entry is what the directory knows of a class. Its strings are copies, so that it keeps no file's text in memory.
type entry struct {
	key                classKey
	module, name, bare string // the dotted name in two parts, redacted; and __name__
	unknown            bool
	path               string // of its file, if it has one
	start              syntax.Pos
	where, line        Location // with the file's name, and without
	bases              []classKey
	metaclass          classKey
	next               []classKey // see SearchEntry
	depth              int        // the length of its MRO
	unsureBases        []string

	// Another analysis finds the class among those that the home module makes, or as a base or the metaclass of another.
	home string
	via  *entry

	slug       Address // empty if it has no page
	rank       int     // among the asked classes, from 1
	subclasses []*entry
}

func (c *entry) dottedName() string { return strings.TrimPrefix(c.module+"."+c.name, ".") }

// A moduleEntry is what the directory knows of a file that was asked for.
type moduleEntry struct {
	path, name string
	folder     Location // that its name starts from
	text       textKey
	hasClasses bool
	hasErrors  bool     // outside function bodies
	rebases    bool     // it gives new bases to a class of another module
	patched    []string // the paths of the other modules to whose classes it writes
}

// A listing holds the entries of one batch of files.
type listing struct {
	modules         []moduleEntry
	written, called []*entry // the classes that those make by a statement, and by a call
	ancestors       []*entry // of both, with the metaclasses
	problems        []error
}

func (b *builder) list(batch *catalog.Catalog) listing {
	l, seen := listing{problems: batch.Problems}, map[classKey]bool{}
	var queue []*resolve.Class
	add := func(entries *[]*entry, classes []*resolve.Class, home string) {
		for _, class := range classes {
			if key := b.keyOf(class); key != 0 && !seen[key] {
				seen[key], queue = true, append(queue, class)
				*entries = append(*entries, b.newEntry(class, home))
			}
		}
	}
	for _, module := range batch.Modules {
		before := len(l.written)
		add(&l.written, writtenClasses(module), module.Path)
		l.modules = append(l.modules, b.newModuleEntry(module, len(l.written) > before))
	}
	for _, module := range batch.Modules {
		add(&l.called, calledClasses(module), module.Path)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		add(&l.ancestors, parentsOf(queue[0]), "")
	}
	return l
}

func writtenClasses(module *resolve.Module) (classes []*resolve.Class) {
	module.Guard(func() { classes = catalog.Of(module, false).Classes() })
	return classes
}

// madeBy returns the classes that a module makes, by a statement or by a call.
func madeBy(module *resolve.Module) []*resolve.Class {
	return slices.Concat(writtenClasses(module), calledClasses(module))
}

// parentsOf returns a class's bases and its metaclass, which may be nil.
func parentsOf(class *resolve.Class) []*resolve.Class {
	return append(slices.Clone(class.Bases()), class.Metaclass)
}

func (b *builder) newEntry(class *resolve.Class, home string) *entry {
	b.allowNames(class)
	module, name := splitName(class)
	c := &entry{
		key: b.keyOf(class), module: strings.Clone(b.redactor.text(module)), name: strings.Clone(b.redactor.text(name)),
		bare: strings.Clone(class.BareName()), unknown: class.Unknown, home: home,
		metaclass: b.keyOf(class.Metaclass), depth: len(class.MRO()),
	}
	if class.Place.File != nil {
		c.path, c.start = class.Place.File.Path, class.Place.Start
		c.where, c.line = b.locate(class.Place), spellLine(class.Place.Locate())
	}
	for _, base := range class.Bases() {
		c.bases = append(c.bases, b.keyOf(base))
	}
	for order := class.MRO(); len(order) > 1; {
		order = order[1:]
		if c.next = append(c.next, b.keyOf(order[0])); slices.Equal(order[0].MRO(), order) {
			break
		}
	}
	for _, name := range hierarchy.UnsureBases(class) {
		c.unsureBases = append(c.unsureBases, strings.Clone(name))
	}
	return c
}

func (b *builder) newModuleEntry(module *resolve.Module, hasClasses bool) moduleEntry {
	folder := path.Dir(string(b.path(module.Path)))
	for range strings.Count(module.Name, ".") {
		folder = path.Dir(folder)
	}
	if isPackage(module.Path) {
		folder = path.Dir(folder)
	}
	m := moduleEntry{path: module.Path, name: strings.Clone(module.Name), folder: Location(folder + "/"), hasClasses: hasClasses}
	if module.File != nil {
		m.text, m.hasErrors, m.rebases = keyOfText(module.File), len(module.File.Errors) > 0, len(module.Rebased()) > 0
		module.Guard(func() { m.patched = module.Patched() })
	}
	return m
}
