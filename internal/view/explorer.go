package view

import (
	"context"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// MostOfOneName is how many classes of one dotted name get a page. A factory that calls itself makes thousands.
const MostOfOneName = 200

// Explorer is the pages of one snapshot of a project. A class or a file is known by its slug, which names its page.
type Explorer struct {
	*builder
	ctx      context.Context
	analysis *resolve.Analysis

	asked      []*resolve.Class // those that the catalog's modules make, by a statement or a call
	classes    []*resolve.Class // those with a page: the asked ones, then their ancestors and metaclasses
	classSlugs map[*resolve.Class]Address
	borrowers  map[*resolve.Class]int // how many subclasses may yet ask for its rowTable
	defined    map[*syntax.File][]*resolve.Class

	// These never change, so the playground may read them on its own goroutine.
	classBySlug map[Address]*resolve.Class
	namesakes   map[Address][]*resolve.Class // see firstSlug

	// A file gets a page when another page first leads to it.
	files      []*syntax.File
	fileSlugs  map[*syntax.File]Address // empty for a file that is withheld
	fileBySlug map[Address]*syntax.File
	lines      map[*syntax.File]Address // remembers linesAddress
	errors     map[*syntax.File][]*syntax.Error

	earlierPaths map[Address]string // of the classes that earlier snapshots had, and this one lacks
}

// New analyses the files at and below paths for the project's own developer: the pages may show any source.
func New(ctx context.Context, p *project.Project, paths []string) (*Explorer, error) {
	e, err := load(ctx, p, paths)
	if err != nil {
		return nil, err
	}
	e.addClasses()
	return e, nil
}

func load(ctx context.Context, p *project.Project, paths []string) (*Explorer, error) {
	analysis := resolve.New(ctx, p)
	classes, err := catalog.Load(ctx, analysis, paths, false)
	if err != nil {
		return nil, err
	}
	e := &Explorer{
		ctx: ctx, analysis: analysis, errors: map[*syntax.File][]*syntax.Error{}, earlierPaths: map[Address]string{},
		classSlugs: map[*resolve.Class]Address{}, classBySlug: map[Address]*resolve.Class{}, defined: map[*syntax.File][]*resolve.Class{},
		namesakes: map[Address][]*resolve.Class{}, borrowers: map[*resolve.Class]int{},
		fileSlugs: map[*syntax.File]Address{}, fileBySlug: map[Address]*syntax.File{}, lines: map[*syntax.File]Address{},
	}
	e.builder, err = newBuilder(ctx, analysis, classes, e)
	return e, err
}

// addClasses gives a page to each class of the catalog, and then to their ancestors and metaclasses.
func (e *Explorer) addClasses() {
	e.asked = e.askedClasses()
	e.graph = hierarchy.NewGraph(e.asked)
	var classes []*resolve.Class
	seen, counts := map[*resolve.Class]bool{}, map[string]int{}
	for queue := slices.Clone(e.asked); len(queue) > 0; queue = queue[1:] {
		class := queue[0]
		if class == nil || class.Unknown || seen[class] || counts[class.Name()] == MostOfOneName {
			continue
		}
		if counts[class.Name()]++; counts[class.Name()] == 1 {
			slug := slugOf(class.Name())
			e.namesakes[slug] = append(e.namesakes[slug], class)
		}
		seen[class], classes = true, append(classes, class)
		queue = append(append(queue, class.Bases()...), class.Metaclass)
	}
	maps.DeleteFunc(e.namesakes, func(_ Address, classes []*resolve.Class) bool { return len(classes) == 1 })
	e.counts = map[string]int{}
	for _, class := range classes {
		e.add(class)
	}
}

func (e *Explorer) askedClasses() []*resolve.Class {
	classes, seen := e.catalog.Classes(), map[*resolve.Class]bool{}
	for _, class := range classes {
		seen[class] = true
	}
	for _, module := range e.catalog.Modules {
		for _, class := range calledClasses(module) {
			if !seen[class] {
				seen[class], classes = true, append(classes, class)
			}
		}
	}
	return classes
}

// ClassCount returns how many classes the files at and below the paths make.
func (e *Explorer) ClassCount() int { return len(e.asked) }

// firstSlug returns that of the first class with a dotted name. Where several names come to one slug, as URL and Url
// do, that one offers the choice. If either class had it, adding the other could turn old links to the wrong page.
func (e *Explorer) firstSlug(name string) Address {
	slug := slugOf(name)
	if e.namesakes[slug] != nil {
		slug += "~" + Fingerprint([]byte(name))
	}
	return slug
}

// Namesakes is the page at a slug that the names of several classes come to.
type Namesakes struct {
	Title   string
	Classes []Card
}

// Namesakes returns the page with a slug, or nil.
func (e *Explorer) Namesakes(slug Address) *Namesakes {
	if e.namesakes[slug] == nil {
		return nil
	}
	page := new(Namesakes)
	var names []string
	byName := func(a, b *resolve.Class) int { return strings.Compare(a.Name(), b.Name()) }
	for _, class := range slices.SortedFunc(slices.Values(e.namesakes[slug]), byName) {
		card := e.card(class)
		page.Classes, names = append(page.Classes, card), append(names, card.Text)
	}
	page.Title = strings.Join(names, " or ")
	e.redactor.redact(page)
	return page
}

func (e *Explorer) add(class *resolve.Class) {
	e.allowNames(class)
	slug := firstFree(e.firstSlug(class.Name()), func(slug Address) bool {
		other := e.classBySlug[slug]
		return other != nil && !other.Same(class)
	})
	e.classSlugs[class] = slug
	if e.classBySlug[slug] != nil { // the same class, seen with other doubts
		return
	}
	e.classes, e.classBySlug[slug] = append(e.classes, class), class
	e.counts[class.Name()]++
	if file := class.Place.File; file != nil {
		e.fileSlug(file)
		e.defined[file] = append(e.defined[file], class)
	}
}

// Project returns the snapshot that the pages are of.
func (e *Explorer) Project() *project.Project { return e.project }

// Catalog returns the classes that were asked for.
func (e *Explorer) Catalog() *catalog.Catalog { return e.catalog }

// Name returns that of the project's folder, unless the pages are of one package, or of installed ones.
func (e *Explorer) Name() string {
	var tops []string
	for _, d := range e.catalog.Definitions {
		top, _, _ := strings.Cut(d.Module.Name, ".")
		tops = append(tops, top)
	}
	slices.Sort(tops)
	switch tops = slices.Compact(tops); {
	case len(tops) == 1:
		return tops[0]
	case len(tops) == 2 && e.project.Installed(e.catalog.Modules[0].Path):
		return tops[0] + " and " + tops[1]
	case len(tops) > 2 && e.project.Installed(e.catalog.Modules[0].Path):
		return tops[0] + " and " + strconv.Itoa(len(tops)-1) + " more"
	}
	return filepath.Base(e.project.Root)
}

func (e *Explorer) namesakeSlugs() []Address { return slices.Sorted(maps.Keys(e.namesakes)) }

// Files yields the slug of each file that the pages gathered so far lead to, and the address of its Lines.
func (e *Explorer) Files() iter.Seq2[Address, Address] {
	return func(yield func(slug, lines Address) bool) {
		for _, file := range e.files {
			if !yield(e.fileSlugs[file], e.linesAddress(file)) {
				return
			}
		}
	}
}

// Succeed takes over from an earlier snapshot, since a browser may still be on any of its pages.
func (e *Explorer) Succeed(earlier *Explorer) {
	for _, shown := range earlier.files {
		if file, err := e.project.Parse(shown.Path); err == nil {
			e.fileSlug(file)
		}
	}
	for file, errors := range earlier.errors {
		if now, _ := e.project.Parse(file.Path); now == file {
			e.errors[file] = errors
		}
	}
	maps.Copy(e.earlierPaths, earlier.earlierPaths)
	for slug, class := range earlier.classBySlug {
		if e.classBySlug[slug] == nil && class.Place.File != nil {
			e.earlierPaths[slug] = class.Place.File.Path
		}
	}
}

func (e *Explorer) classHref(class *resolve.Class) Address { return classHref(e.classSlugs[class]) }

func (e *Explorer) fileSlug(file *syntax.File) Address {
	slug, known := e.fileSlugs[file]
	if known {
		return slug
	}
	if !e.redactor.withholds(file) {
		slug = firstFree(slugOf(e.project.ModuleName(file.Path)), func(slug Address) bool { return e.fileBySlug[slug] != nil })
		e.files, e.fileBySlug[slug] = append(e.files, file), file
	}
	e.fileSlugs[file] = slug
	return slug
}

// linesAddress names the script that holds a file's lines. Pages refer to those by number, so the name changes with
// the text: a browser can't pair a new page with the lines that it has cached.
func (e *Explorer) linesAddress(file *syntax.File) Address {
	if slug := e.fileSlug(file); slug != "" && e.lines[file] == "" {
		e.lines[file] = slug + "." + Fingerprint([]byte(strings.ReplaceAll(file.Text, "\r\n", "\n")))
	}
	return e.lines[file]
}
