package catalog

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// A batch ends after so many files, or once it has so much source. A larger one needs more memory, and a smaller
// one more time, as each evaluates for itself the bases that it shares with the others.
const (
	batchFiles = 128
	batchBytes = 4 << 20
)

// Batches catalogs many files a few at a time, on every core. Each batch has an analysis of its own, which is then
// dropped, so memory doesn't grow with the number of files. What a batch holds doesn't depend on the number of cores.
type Batches struct {
	Project *project.Project
	Locals  bool // take the classes in functions too
	Size    int  // the most files in a batch; zero for the usual number

	// Prepare is called with the analysis of each batch, before it does any work; or is nil.
	Prepare func(*resolve.Analysis)

	rebasers map[string][]string // by the path of a module, those of the others that assign __bases__ of its classes

	mutex  sync.Mutex
	needed [][]*syntax.File // see keep
}

func (b *Batches) size() int { return cmp.Or(b.Size, batchFiles) }

func (b *Batches) newAnalysis(ctx context.Context) *resolve.Analysis {
	a := resolve.New(ctx, b.Project.Transient())
	if b.Prepare != nil {
		b.Prepare(a)
	}
	return a
}

// Splits reports whether some files make more than one batch.
func (b *Batches) Splits(files []string) bool { return len(files) > b.size() }

// Gather returns what a function makes of each batch of some files, in order. Its results must not lead back to the
// analysis, and it may be called again for a batch whose classes turn out to get other bases from another batch.
func Gather[T any](ctx context.Context, b *Batches, files []string, gather func(*resolve.Analysis, *Catalog) T) (results []T) {
	if !b.Splits(files) && b.rebasers == nil {
		a, classes := b.newAnalysis(ctx), new(Catalog)
		classes.AddFiles(ctx, a, files, b.Locals)
		return []T{gather(a, classes)}
	}
	chunks := slices.Collect(slices.Chunk(files, b.size()))
	batches := make([][]*batch[T], len(chunks))
	parallel.Each(len(chunks), func(i int) {
		for rest := chunks[i]; len(rest) > 0 && ctx.Err() == nil; {
			next := runBatch(ctx, b, rest, nil, gather)
			batches[i], rest = append(batches[i], next), rest[len(next.files):]
		}
	})()
	all := slices.Concat(batches...)
	for _, done := range all {
		b.noteRebasers(done.rebasings)
	}
	parallel.Each(len(all), func(i int) {
		if others := b.rebasersOf(all[i].loaded, all[i].files); len(others) > 0 {
			all[i] = runBatch(ctx, b, all[i].files, others, gather)
		}
	})()
	b.needed = nil
	for _, done := range all {
		results = append(results, done.result)
	}
	return results
}

type batch[T any] struct {
	files     []string
	loaded    []string
	rebasings []rebasing
	result    T
}

// rebasing tells that one module assigns __bases__ of a class of another.
type rebasing struct{ by, of string }

// runBatch catalogs as many of some files as fit in a batch.
func runBatch[T any](ctx context.Context, b *Batches, files, rebasers []string, gather func(*resolve.Analysis, *Catalog) T) *batch[T] {
	a, classes, done := b.newAnalysis(ctx), new(Catalog), new(batch[T])
	for _, path := range rebasers {
		a.Module(path).ApplyRebasings()
	}
	for size := 0; len(done.files) < len(files) && !isFull(size, len(files)-len(done.files)); {
		path := files[len(done.files)]
		done.files = files[:len(done.files)+1]
		crash.Guard(ctx, func() crash.Place { return crash.Place{Path: path, Line: 1, Column: 1} }, func() {
			_, _ = a.Project.Parse(path) // the error is remembered
		})
		module := a.Module(path)
		if classes.Add(Of(module, b.Locals)); module.File != nil {
			size += len(module.File.Text)
		}
		for _, other := range module.Rebased() {
			done.rebasings = append(done.rebasings, rebasing{path, other})
		}
	}
	crash.Guard(ctx, nil, func() { done.result = gather(a, classes) })
	done.loaded = a.Loaded()
	b.keep(slices.DeleteFunc(a.Trees(), func(tree *syntax.File) bool {
		_, own := slices.BinarySearch(done.files, tree.Path)
		return own
	}))
	return done
}

// isFull reports whether a batch of some size is to end. It takes a few more files, if they are the last.
func isFull(bytes, filesLeft int) bool {
	return bytes >= batchBytes && filesLeft >= batchFiles/4 || bytes >= 2*batchBytes
}

// keep holds on to the trees that a batch needed from elsewhere, until the next batches have had the chance to use them.
func (b *Batches) keep(trees []*syntax.File) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.needed = append(b.needed, trees); len(b.needed) > runtime.GOMAXPROCS(0) {
		b.needed = slices.Delete(b.needed, 0, 1)
	}
}

func (b *Batches) noteRebasers(rebasings []rebasing) {
	if b.rebasers == nil {
		b.rebasers = map[string][]string{}
	}
	for _, r := range rebasings {
		b.rebasers[r.of] = append(b.rebasers[r.of], r.by)
	}
}

// rebasersOf returns the modules that give new bases to classes of the loaded ones, unless all are among some files.
func (b *Batches) rebasersOf(loaded, files []string) (paths []string) {
	for _, path := range loaded {
		paths = append(paths, b.rebasers[path]...)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	if !slices.ContainsFunc(paths, func(path string) bool { return !slices.Contains(files, path) }) {
		return nil
	}
	return paths
}

// ApplyRebasings gives an analysis the new bases that the files of all batches so far assign.
func (b *Batches) ApplyRebasings(a *resolve.Analysis) {
	for _, path := range b.rebasersOf(slices.Collect(maps.Keys(b.rebasers)), nil) {
		a.Module(path).ApplyRebasings()
	}
}
