package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// index is what outlives an edit: a summary of each file of a folder, and a record of whose summaries and diagnostics
// still hold. The main goroutine tells it of changes, and the pass over the latest snapshot brings it up to date.
type index struct {
	mutex sync.Mutex
	known knowledge

	summaries  map[string]*summary // the latest, which the table may not have yet
	summarized tracker
	checked    tracker
	superseded int // how many summaries the survey holds in vain

	findings    map[string][]diagnostic // of the files that have any
	firstToMiss map[string]string       // by package, the one closed file that tells of its absence
}

// knowledge is what a request or a pass may know of the whole folder. A copy stays as it is, but for the survey,
// which only gets newer.
type knowledge struct {
	table    *table
	survey   *hierarchy.Survey // nil before the first table
	walked   map[string]bool
	rebasers []string // the files that give other bases to the classes of others

	// What has happened since the table was made.
	edited map[string]*syntax.File // each as it was then, or nil
	moved  []string                // the files and folders that have come or gone

	mustWalk bool // walked may be out of date
}

// hasMoves reports whether the table may be of other files than the folder has.
func (k knowledge) hasMoves() bool { return k.survey == nil || len(k.moved) > 0 }

// manyEdits is more edited files than typing makes. So many come from a program, and nobody waits for one of them.
const manyEdits = 16

func newIndex() *index {
	return &index{
		known:     knowledge{table: newTable(nil), mustWalk: true},
		summaries: map[string]*summary{}, summarized: newTracker(), checked: newTracker(), findings: map[string][]diagnostic{},
	}
}

func (x *index) knowledge() knowledge {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	return x.known
}

// upToDate returns the summaries of some files that the pass has already made, and the files that have none.
// Any summary may depend on the rebasers, so the pass must have the same ones, and have been through them.
func (x *index) upToDate(paths, rebasers []string) (summaries map[string]*summary, missing []string) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	summaries = map[string]*summary{}
	if !slices.Equal(rebasers, x.known.rebasers) || slices.ContainsFunc(rebasers, func(path string) bool { return x.summarized.stale[path] }) {
		return summaries, paths
	}
	for _, path := range paths {
		if s := x.summaries[path]; s != nil && !x.summarized.stale[path] {
			summaries[path] = s
		} else {
			missing = append(missing, path)
		}
	}
	return summaries, missing
}

func (x *index) hasFindings(path string) bool {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	return len(x.findings[path]) > 0
}

// update runs some work of a pass, unless an edit has cancelled that. An edit cancels before it tells the index.
func (x *index) update(ctx context.Context, work func()) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if ctx.Err() == nil {
		work()
	}
}

// edited takes in a new text of a file that was there before. The tree of the old one may be nil.
func (x *index) edited(path string, before *syntax.File) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.noteEdits(before, path)
	x.invalidateReaders(path)
}

func (x *index) noteEdits(before *syntax.File, paths ...string) {
	edited := map[string]*syntax.File{}
	for _, path := range paths {
		edited[path] = before
	}
	maps.Copy(edited, x.known.edited)
	x.known.edited = edited
	x.summarized.redo(paths...)
	x.checked.redo(paths...)
}

func (x *index) invalidateReaders(paths ...string) {
	if len(paths) == 0 {
		return
	}
	x.summarized.invalidate(func(b *batch) bool { return b.hasReadAny(paths) })
	x.checked.invalidate(func(b *batch) bool { return b.hasReadAny(paths) || b.asked.SearchedAll() })
}

// toggled takes in that a file was opened or closed with the text that is saved.
func (x *index) toggled(path string, file *syntax.File) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.checked.redo(path); !x.known.walked[path] {
		x.noteEdits(file, path) // it belongs to the folder while it is open
	}
}

// recheck has every file checked again.
func (x *index) recheck() {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.checked.invalidateAll()
}

// moved takes in that some files or folders have come or gone. Any import may now lead elsewhere.
func (x *index) moved(paths ...string) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.known.moved, x.known.mustWalk = slices.Concat(x.known.moved, paths), true
	x.summarized.invalidateAll()
	x.checked.invalidateAll()
}

// changedOnDisk takes in what has happened to some paths, as a project that has taken it in sees it.
func (x *index) changedOnDisk(p *project.Project, paths []string) {
	var edited, moved []string
	walked := x.knowledge().walked
	for _, path := range paths {
		isFile := files.IsFile(p.Files, path)
		if isFile && source.KindOf(path) != source.Other {
			edited = append(edited, path)
		}
		if walked[path] && !isFile || !walked[path] && mayAffectImports(p, path) {
			moved = append(moved, path)
		}
	}
	if len(moved) > 0 {
		x.moved(moved...)
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.known.mustWalk = x.known.mustWalk || len(edited) < len(paths) // one may say what a walk takes
	x.noteEdits(nil, edited...)
	x.invalidateReaders(edited...)
}

func mayAffectImports(p *project.Project, path string) bool {
	name := filepath.Base(path)
	if name == "__pycache__" || strings.HasPrefix(name, ".") || filepath.Base(filepath.Dir(path)) == ".git" {
		return false
	}
	kind := source.KindOf(path)
	isModule := kind.Walked() || kind == source.Stub || slices.Contains([]string{"", ".pyc", ".pyd", ".so"}, filepath.Ext(path))
	return isModule || files.IsDir(p.Files, path)
}

// setWalked takes in a new list of the folder's files. The caller holds the lock, as for all that follows.
func (x *index) setWalked(walked map[string]bool) {
	moved := slices.Clip(x.known.moved)
	for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(walked)), maps.Keys(x.known.walked)) {
		if walked[path] != x.known.walked[path] {
			moved = append(moved, path)
			x.summarized.redo(path)
			x.checked.redo(path)
		}
		if !walked[path] {
			x.summarized.invalidate(func(b *batch) bool { return b.hasRead(path) }) // they have left members to its summary
		}
	}
	x.known.walked, x.known.moved, x.known.mustWalk = walked, moved, false
}

// setSummary takes in a file's new summary, or with nil forgets the file. It returns the files whose diagnostics
// rest on what has changed in that.
func (x *index) setSummary(path string, now *summary) (affected []string) {
	before, after := new(summary), new(summary)
	if old := x.summaries[path]; old != nil {
		before = old
	}
	if delete(x.summaries, path); now != nil {
		x.summaries[path], after = now, now
	}
	if !slices.Equal(before.rebased, after.rebased) {
		x.known.rebasers = slices.DeleteFunc(slices.Clone(x.known.rebasers), func(other string) bool { return other == path })
		if len(after.rebased) > 0 {
			x.known.rebasers = slices.Sorted(slices.Values(append(x.known.rebasers, path)))
		}
		x.invalidateReaders(slices.Concat(before.rebased, after.rebased)...)
	}
	if x.known.survey == nil {
		return nil // nothing has been checked for good yet
	}
	changed := hierarchy.Changed(before.forRules, after.forRules)
	switch {
	case after.forRules == nil:
		x.known.survey.Remove(path)
	case changed.Any() || before.forRules == nil:
		x.known.survey.Add(now.forRules)
		x.superseded++
	default:
		now.forRules = before.forRules // so that only one copy is kept
	}
	return x.checked.invalidate(func(b *batch) bool { return b.asked.Overlap(changed) })
}

// setFindings takes in a file's diagnostics.
func (x *index) setFindings(path string, diagnostics []diagnostic) {
	if x.findings[path] = diagnostics; len(diagnostics) == 0 {
		delete(x.findings, path)
	}
}
