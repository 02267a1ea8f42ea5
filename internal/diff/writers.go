package diff

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
)

// fileWrite tells that one file patches a class of another, or gives it new bases.
type fileWrite struct {
	by, to  string
	rebases bool
}

func writesOf(a *resolve.Analysis, paths []string) (writes []fileWrite) {
	for _, path := range paths {
		module := a.Module(path)
		module.Guard(func() {
			module.ApplyRebasings()
			for _, other := range module.Rebased() {
				writes = append(writes, fileWrite{path, other, true})
			}
			for _, other := range module.Patched() {
				writes = append(writes, fileWrite{path, other, false})
			}
		})
	}
	return writes
}

// writers is the files of one side that write to the classes of others.
type writers struct {
	rebasers []string
	patchers map[string][]string // by the file of the class
}

func (x *writers) add(w fileWrite) {
	if x.patchers == nil {
		x.patchers = map[string][]string{}
	}
	if !w.rebases {
		x.patchers[w.to] = append(x.patchers[w.to], w.by)
	} else if !slices.Contains(x.rebasers, w.by) {
		x.rebasers = append(x.rebasers, w.by)
	}
}

// count lets their writes count in an analysis, as if they were cataloged.
func (x *writers) count(a *resolve.Analysis) {
	for _, path := range x.rebasers {
		a.Module(path).ApplyRebasings()
	}
	a.CountPatchesFrom(func(path string) []string { return x.patchers[path] })
}
