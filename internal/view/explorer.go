package view

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

// Explorer is the pages of one snapshot of a project. A class or a file is known by its slug, which names its page.
// It keeps only a directory of the classes: each page, or batch of pages, gets an analysis of its own. So its memory
// hardly grows with the project, and several goroutines may use it at once.
type Explorer struct {
	*directory
	ctx     context.Context
	project *project.Project
	paths   []string
	policy  *policy // nil if everything may be shown
	terse   bool    // a page with too many ancestors to draw lists neither them nor the members

	sources      *sourcePages
	checking     *lazyCheck
	faultless    *textSet           // the texts that have been parsed in full without an error, in any snapshot
	earlierPaths map[Address]string // of the classes that earlier snapshots had, and this one lacks
}

// New lists the classes at and below paths for the project's own developer: the pages may show any source.
func New(ctx context.Context, p *project.Project, paths []string) (*Explorer, error) {
	return load(ctx, p, paths, func([]string) *policy { return nil })
}

func load(ctx context.Context, p *project.Project, paths []string, policyFor func(walked []string) *policy) (*Explorer, error) {
	analysis := resolve.New(ctx, p.Transient())
	walked, problems, err := catalog.Walk(analysis, paths)
	if err != nil {
		return nil, err
	}
	if _, err := check.New(ctx, analysis, checkOptions()); err != nil { // a setting is wrong
		return nil, err
	}
	e := &Explorer{
		ctx: ctx, project: p, paths: paths, policy: policyFor(walked),
		faultless: new(textSet), earlierPaths: map[Address]string{},
	}
	e.directory = newDirectory(catalog.Gather(ctx, &catalog.Batches{Project: p}, walked, func(a *resolve.Analysis, batch *catalog.Catalog) listing {
		return newBuilder(a, e.policy, nil).list(batch)
	}))
	e.problems = append(problems, e.problems...)
	e.sources, e.checking = newSourcePages(p, e.policy, e.directory), e.newCheck()
	return e, ctx.Err()
}

// Project returns the snapshot that the pages are of.
func (e *Explorer) Project() *project.Project { return e.project }

// Name returns that of the project's folder, unless the pages are of one package, or of installed ones.
func (e *Explorer) Name() string {
	var tops []string
	for _, module := range e.modules {
		if top, _, _ := strings.Cut(module.name, "."); module.hasClasses {
			tops = append(tops, top)
		}
	}
	slices.Sort(tops)
	switch tops = slices.Compact(tops); {
	case len(tops) == 1:
		return tops[0]
	case len(tops) == 2 && e.project.Installed(e.modules[0].path):
		return tops[0] + " and " + tops[1]
	case len(tops) > 2 && e.project.Installed(e.modules[0].path):
		return tops[0] + " and " + strconv.Itoa(len(tops)-1) + " more"
	}
	return filepath.Base(e.project.Root)
}

// Succeed takes over from an earlier snapshot, since a browser may still be on any of its pages.
// Call it before any page is asked for.
func (e *Explorer) Succeed(earlier *Explorer) {
	earlier.checking.cancel()
	for _, path := range earlier.sources.paths() {
		e.sources.show(path)
	}
	e.faultless = earlier.faultless
	maps.Copy(e.earlierPaths, earlier.earlierPaths)
	for slug, class := range earlier.bySlug {
		if e.bySlug[slug] == nil && class.path != "" {
			e.earlierPaths[slug] = class.path
		}
	}
}

// PageOf returns the address, from the top, of the page for a class of any analysis of the same snapshot.
// It is empty if the class has no page.
func (e *Explorer) PageOf(class *resolve.Class) Address {
	return fromTop(classHref(e.slugOf(writtenKey(class))))
}
