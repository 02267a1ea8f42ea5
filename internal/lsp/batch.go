package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/resolve"
)

// batch records what the results for some files rest on. They came from one analysis, which has been dropped.
// They hold until a file that it read changes, or the answer to a question that it asked about the folder.
type batch struct {
	files []string // sorted; only its tracker uses them
	read  []string // sorted
	asked hierarchy.Questions

	lookups []hierarchy.Mark // sorted; those that its summaries of classes rest on
}

func markOf(l resolve.Lookup) hierarchy.Mark {
	return hierarchy.MarkOf(l.Class).With(body.Unmangled(l.Name))
}

func (b *batch) hasLookedUp(l resolve.Lookup) bool {
	_, found := slices.BinarySearch(b.lookups, markOf(l))
	return found
}

// restsOnPath reports whether it has read a file, or any below a folder, or has looked for a module of that name.
func (b *batch) restsOnPath(path string) bool {
	lookup, path := resolve.LookupOf(path)
	i, _ := slices.BinarySearch(b.read, path+string(filepath.Separator))
	return b.hasRead(path) || i < len(b.read) && files.Within(path, b.read[i]) || b.hasLookedUp(lookup)
}

func (b *batch) hasRead(path string) bool {
	_, found := slices.BinarySearch(b.read, path)
	return found
}

func (b *batch) hasReadAny(paths []string) bool { return slices.ContainsFunc(paths, b.hasRead) }

// maxWorkers bounds the batches that are under way at once, and so the memory and the cores that the server takes.
const maxWorkers = 4

// inBatches shares out some files over several cores, until ctx is cancelled. It reports whether no batch has panicked.
func inBatches(ctx context.Context, paths []string, size int, work func(files []string)) (finished bool) {
	batches, places := slices.Collect(slices.Chunk(paths, size)), make(chan struct{}, maxWorkers)
	var panicked atomic.Bool
	parallel.Each(len(batches), func(i int) {
		places <- struct{}{}
		defer func() { <-places }()
		if ctx.Err() == nil && !crash.Guard(ctx, nil, func() { work(batches[i]) }) {
			panicked.Store(true)
		}
	})()
	return !panicked.Load()
}

// tracker knows for which files one kind of result is out of date.
type tracker struct {
	batches []*batch // those that hold
	stale   map[string]bool
}

func newTracker() tracker { return tracker{stale: map[string]bool{}} }

// invalidate makes the files of some batches stale, and returns them.
func (t *tracker) invalidate(test func(*batch) bool) (files []string) {
	t.batches = slices.DeleteFunc(t.batches, func(b *batch) bool {
		if !test(b) {
			return false
		}
		files = append(files, b.files...)
		return true
	})
	for _, path := range files {
		t.stale[path] = true
	}
	return files
}

func (t *tracker) invalidateAll() { t.invalidate(func(*batch) bool { return true }) }

// redo makes some files stale, whatever they rest on. The others of their batches stay as they are.
func (t *tracker) redo(paths ...string) {
	for _, path := range paths {
		t.stale[path] = true
	}
}

// done records a batch. An earlier one gives up the files that are in it.
func (t *tracker) done(next *batch) {
	for _, path := range next.files {
		delete(t.stale, path)
	}
	isRedone := func(path string) bool { _, found := slices.BinarySearch(next.files, path); return found }
	t.batches = slices.DeleteFunc(t.batches, func(b *batch) bool {
		overlaps := b.files[0] <= next.files[len(next.files)-1] && next.files[0] <= b.files[len(b.files)-1]
		if overlaps {
			b.files = slices.DeleteFunc(b.files, isRedone)
		}
		return len(b.files) == 0
	})
	t.batches = append(t.batches, next)
}

func (t *tracker) staleFiles() []string { return slices.Sorted(maps.Keys(t.stale)) }
