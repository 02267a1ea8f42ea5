package view

import (
	"strings"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// A part gathers some of an explorer's pages, with an analysis of its own. It belongs to one goroutine.
type part struct {
	*builder
	explorer *Explorer

	searched map[string]bool // the homes whose classes are in found
	found    map[classKey]*resolve.Class
	lines    map[*syntax.File]Address // remembers linesAddress
	errors   map[*syntax.File][]*syntax.Error
}

// newPart reads its files through a project, which is the explorer's or else a Transient of it.
func (e *Explorer) newPart(files *project.Project) *part {
	analysis := resolve.New(e.ctx, files)
	analysis.CountPatchesFrom(func(path string) []string { return e.patchers[path] })
	for _, path := range e.rebasers {
		analysis.Module(path).ApplyRebasings()
	}
	return e.partOn(analysis)
}

// filePart returns one that only reads files, and asks about no class.
func (e *Explorer) filePart() *part { return e.partOn(resolve.New(e.ctx, e.project.Transient())) }

func (e *Explorer) partOn(analysis *resolve.Analysis) *part {
	p := &part{
		explorer: e, searched: map[string]bool{}, found: map[classKey]*resolve.Class{},
		lines: map[*syntax.File]Address{}, errors: map[*syntax.File][]*syntax.Error{},
	}
	p.builder = newBuilder(analysis, e.policy, p)
	p.terse = e.terse
	return p
}

// find returns the class of an entry; nil if a file has changed since that was listed.
func (p *part) find(wanted *entry) *resolve.Class {
	var candidates []*resolve.Class
	switch {
	case p.found[wanted.key] != nil:
	case wanted.via != nil:
		if child := p.find(wanted.via); child != nil {
			candidates = parentsOf(child)
		}
	case !p.searched[wanted.home]:
		p.searched[wanted.home], candidates = true, madeBy(p.analysis.Module(wanted.home))
	}
	for _, class := range candidates { // one class may be seen with other doubts from elsewhere
		listed := p.explorer.byKey[p.keyOf(class)]
		if listed != nil && listed.home == wanted.home && listed.via == wanted.via && p.found[listed.key] == nil {
			p.found[listed.key] = class
		}
	}
	return p.found[wanted.key]
}

// Class returns the page with a slug; nil if there is none, or if gathering it crashed, which is reported.
func (e *Explorer) Class(slug Address) *Class {
	listed := e.bySlug[slug]
	if listed == nil {
		return nil
	}
	p := e.newPart(e.project)
	if class := p.find(listed); class != nil {
		return p.page(class, listed)
	}
	return nil
}

func (p *part) page(class *resolve.Class, listed *entry) (page *Class) {
	e := p.explorer
	if !class.Guard(func() { page = p.class(class, e.findings()) }) {
		return nil
	}
	page.Slug, page.Script, page.Errors = listed.slug, listed.slug, p.errorsIn(class.Place.File)
	page.Subclasses, page.PossibleSubclasses = e.cards(listed.subclasses), e.cards(e.possibleDescendants(listed))
	return page
}

func (p *part) classHref(class *resolve.Class) Address {
	return classHref(p.explorer.slugOf(p.keyOf(class)))
}

func (p *part) fileSlug(file *syntax.File) Address { return p.explorer.sources.show(file.Path) }

// linesAddress names the script that holds a file's lines. Pages refer to those by number, so the name changes with
// the text: a browser can't pair a new page with the lines that it has cached.
func (p *part) linesAddress(file *syntax.File) Address {
	address, known := p.lines[file]
	if known {
		return address
	}
	if slug := p.fileSlug(file); slug != "" {
		address = slug + "." + Fingerprint([]byte(strings.ReplaceAll(source.Listing(file), "\r\n", "\n")))
	}
	p.lines[file] = address
	return address
}
