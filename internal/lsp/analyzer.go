package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// analyzer is one analysis of a snapshot, for a request or a batch. It learns of the rest of the folder from the
// index, and makes up for what edits have outdated there. It belongs to one goroutine.
type analyzer struct {
	ctx context.Context
	*snapshot
	known    knowledge
	analysis *resolve.Analysis
	members  *members.Index
	rebasers []string           // sorted; the files whose rebasings count
	around   *hierarchy.Project // that of the checker, once there is one

	walked   func() map[string]bool
	changes  func() []*change
	edited   func() *classView // with new summaries of the edited files alone
	outdated func() []string
	classes  func() *classView
}

func newAnalyzer(ctx context.Context, s *snapshot, known knowledge) *analyzer {
	a := &analyzer{ctx: ctx, snapshot: s, known: known, analysis: resolve.New(ctx, s.project), members: members.New()}
	a.walked, a.changes = sync.OnceValue(a.findFiles), sync.OnceValue(a.findChanges)
	a.edited = sync.OnceValue(func() *classView { return a.viewWith(nil, slices.Collect(maps.Keys(known.edited))) })
	a.outdated, a.classes = sync.OnceValue(a.findOutdated), sync.OnceValue(a.newView)
	return a
}

// applyRebasings must come before any other work.
func (a *analyzer) applyRebasings(paths []string) {
	a.rebasers = paths
	for _, path := range paths {
		a.analysis.Module(path).ApplyRebasings()
	}
}

func (a *analyzer) findFiles() map[string]bool {
	if a.known.hasMoves() && a.known.mustWalk {
		return a.walk()
	}
	return a.known.walked
}

// covers reports whether a file counts as part of the folder.
func (a *analyzer) covers(path string) bool { return a.own[path] || a.known.walked[path] }

// covered returns those of some files that are part of the folder now.
func (a *analyzer) covered(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !a.own[path] && !a.walked()[path] })
}

func (a *analyzer) newView() *classView {
	view := a.edited()
	if more := slices.DeleteFunc(slices.Clone(a.outdated()), func(path string) bool { return view.fresh.files[path] != nil }); len(more) > 0 {
		view = a.viewWith(view.fresh.files, more)
	}
	// Before the first pass has ended, it isn't known which files give other bases to the classes of others.
	isKnown := func(path string) bool {
		return slices.Contains(a.rebasers, path) || len(view.fresh.files[path].rebased) == 0
	}
	if found := slices.DeleteFunc(slices.Clone(view.fresh.rebasers), isKnown); len(found) > 0 {
		a.rebasers = slices.Sorted(slices.Values(slices.Concat(a.rebasers, found)))
		return a.viewWith(nil, a.outdated())
	}
	return view
}

// viewWith lays some new summaries over the table, and makes those of some more files.
func (a *analyzer) viewWith(done map[string]*summary, more []string) *classView {
	fresh, paths := map[string]*summary{}, a.covered(more)
	maps.Copy(fresh, done)
	for _, path := range more {
		fresh[path] = new(summary) // which hides the old one, if the file is gone
	}
	known := a.known
	known.walked = a.walked()
	var mutex sync.Mutex
	slices.Sort(paths)
	slices.Reverse(paths) // the pass starts at the other end
	inBatches(a.ctx, paths, laterBatch, func(files []string) {
		worker := newAnalyzer(a.ctx, a.snapshot, known)
		if len(paths) > laterBatch {
			worker = newAnalyzer(a.ctx, a.transient(), known)
		}
		worker.applyRebasings(a.rebasers)
		summaries, missing := a.index.upToDate(files, a.rebasers)
		maps.Copy(summaries, worker.summarize(missing, false))
		mutex.Lock()
		defer mutex.Unlock()
		maps.Copy(fresh, summaries)
	})
	return newClassView(a.known.table, newTable(fresh))
}

// summarize must be the analyzer's only work. What other files write to a class is then left out,
// so that a summary doesn't depend on which files share its batch.
func (a *analyzer) summarize(paths []string, forRules bool) map[string]*summary {
	var modules []*resolve.Module
	for path := range a.project.ParseAhead(a.ctx, paths) {
		modules = append(modules, a.analysis.Module(path))
		modules[len(modules)-1].ApplyRebasings()
	}
	x, summaries := newDescriber(a.snapshot, a.known.walked), map[string]*summary{}
	for _, module := range modules {
		summaries[module.Path] = new(summary)
		module.Guard(func() { summaries[module.Path] = x.summarize(module) })
	}
	if a.analysis.OnLookup(nil); forRules {
		for _, s := range check.SummarizeModules(a.ctx, a.analysis, modules) {
			if a.isCheckable(s.Path) { // or a fix might edit a library that is open
				summaries[s.Path].forRules = s
			}
		}
	}
	return summaries
}

// checker returns one that knows the folder. Before that has been summarized, a pass goes without it.
func (a *analyzer) checker() (*check.Checker, error) {
	options := check.Options{Index: a.members, Survey: a.known.survey, Known: func() *catalog.Catalog {
		held := new(catalog.Catalog)
		for _, path := range a.covered(a.outdated()) {
			held.Modules = append(held.Modules, a.analysis.Module(path))
		}
		return held
	}}
	checker, err := check.New(a.ctx, a.analysis, options)
	if err == nil {
		a.around = checker.Hierarchy
		a.countPatches(a.around)
	}
	return checker, err
}

// countPatches lets what the folder's files write to each other's classes count.
func (a *analyzer) countPatches(around *hierarchy.Project) {
	if a.known.survey != nil {
		around.CountPatches()
	}
	for path := range a.known.edited {
		if a.covers(path) && len(a.known.edited) <= manyEdits {
			a.analysis.Module(path).CountPatches()
		}
	}
}

// batch returns the record of what the analyzer has done for some files.
func (a *analyzer) batch(files []string) *batch {
	b := &batch{files: slices.Sorted(slices.Values(files)), read: slices.Sorted(slices.Values(a.analysis.Loaded()))}
	if a.around != nil {
		b.asked = a.around.Asked()
	}
	return b
}
