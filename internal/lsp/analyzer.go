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
	around   *hierarchy.Project // that of the checker, once there is one

	walked   func() map[string]bool
	changes  func() *changes
	outdated func() []string
	classes  func() *classView
}

func newAnalyzer(ctx context.Context, s *snapshot, known knowledge) *analyzer {
	a := &analyzer{ctx: ctx, snapshot: s, known: known, analysis: resolve.New(ctx, s.project), members: members.New()}
	a.walked, a.changes = sync.OnceValue(a.findFiles), sync.OnceValue(a.findChanges)
	a.outdated, a.classes = sync.OnceValue(a.findOutdated), sync.OnceValue(a.newView)
	for _, path := range known.rebasers {
		a.analysis.Module(path).ApplyRebasings()
	}
	return a
}

func (a *analyzer) findFiles() map[string]bool {
	if a.known.moved && a.known.mustWalk {
		return a.walk()
	}
	return a.known.walked
}

// covers reports whether a file counts as part of the folder.
func (a *analyzer) covers(path string) bool { return a.own[path] || a.known.walked[path] }

func (a *analyzer) findChanges() *changes {
	c := newChanges()
	for path, before := range a.known.edited {
		after, _ := a.project.Parse(path) // nil if it is gone
		c.add(before, after)
	}
	return c
}

// fewFiles is how many a request summarizes again rather than rely on a forecast. A test sets it to zero.
var fewFiles = 10

// findOutdated returns the files whose summaries in the table a request can't use, or that have none or shouldn't.
func (a *analyzer) findOutdated() []string {
	edited, old := slices.Collect(maps.Keys(a.known.edited)), a.known.table.files
	if len(edited) == 0 && !a.known.moved {
		return nil
	}
	added, removed := a.movedFiles()
	paths := slices.Concat(edited, added, removed)
	var others []string // that may have changed, but are unlikely to
	for b, files := range a.known.table.batches {
		readEdited, readRemoved := b.hasReadAny(edited), b.hasReadAny(removed)
		if !readEdited && !a.known.moved {
			continue
		}
		for _, path := range files {
			if s := old[path]; readRemoved || readEdited && a.changes().mayRedirect(s) || a.known.moved && s.isDoubtful {
				paths = append(paths, path)
			} else if len(others) <= fewFiles {
				others = append(others, path)
			}
		}
	}
	if len(others) <= fewFiles {
		paths = append(paths, others...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// movedFiles compares the folder's files with the table's.
func (a *analyzer) movedFiles() (added, removed []string) {
	if !a.known.moved {
		return nil, nil
	}
	for path := range a.walked() {
		if a.known.table.files[path] == nil {
			added = append(added, path)
		}
	}
	for path := range a.known.table.files {
		if !a.walked()[path] {
			removed = append(removed, path)
		}
	}
	return added, removed
}

// manyOutdated is more files than a request should summarize if the user hasn't asked for it.
const manyOutdated = 500

// isFarBehind reports whether much of the folder has yet to be read, as at the start.
func (a *analyzer) isFarBehind() bool { return len(a.outdated()) > manyOutdated }

// outdatedModules returns those of the outdated files that are part of the folder now.
func (a *analyzer) outdatedModules() []string {
	return slices.DeleteFunc(slices.Clone(a.outdated()), func(path string) bool { return !a.own[path] && !a.walked()[path] })
}

func (a *analyzer) newView() *classView {
	fresh, paths := map[string]*summary{}, a.outdatedModules()
	for _, path := range a.outdated() {
		fresh[path] = new(summary) // which hides the old one, if the file is gone
	}
	known := a.known
	known.walked = a.walked()
	var mutex sync.Mutex
	slices.Reverse(paths) // the pass starts at the other end
	inBatches(a.ctx, paths, laterBatch, func(files []string) {
		worker := a // which has evaluated most of what a few files need
		if len(paths) > laterBatch {
			worker = newAnalyzer(a.ctx, a.transient(), known)
		}
		summaries, missing := a.index.upToDate(files)
		maps.Copy(summaries, worker.summarize(missing, false))
		mutex.Lock()
		defer mutex.Unlock()
		maps.Copy(fresh, summaries)
	})
	return &classView{a.known.table, newTable(fresh), map[*classEntry][]*classEntry{}}
}

// summarize must be the analyzer's only work if the index is to keep the summaries. What other files write to a class
// is then left out, so that a summary doesn't depend on which files share its batch.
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
	if forRules {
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
		for _, path := range a.outdatedModules() {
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
