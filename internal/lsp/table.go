package lsp

import (
	"cmp"
	"slices"
	"strings"
)

// table links the classes of some summaries to their subclasses. It never changes.
type table struct {
	files   map[string]*summary
	batches map[*batch][]string // the files whose summaries came from each
	listed  map[classID]*classEntry
	below   map[classID][]*classEntry // the direct subclasses, listed or not

	// By path, the entries that have places in a file which doesn't list them, such as the products of its factories.
	placedIn map[string][]*classEntry
	rebasers []string // the files that assign to some __bases__
}

func newTable(files map[string]*summary) *table {
	t := &table{
		files: files, batches: map[*batch][]string{},
		listed: map[classID]*classEntry{}, below: map[classID][]*classEntry{}, placedIn: map[string][]*classEntry{},
	}
	for path, file := range files {
		if file.assignsBases {
			t.rebasers = append(t.rebasers, path)
		}
		t.batches[file.batch] = append(t.batches[file.batch], path)
		for _, c := range file.classes {
			if other := t.listed[c.id]; other == nil || compareClasses(c, other) < 0 {
				t.listed[c.id] = c
			}
		}
	}
	linked := map[classID]bool{}
	var link func(*classEntry)
	link = func(c *classEntry) {
		for _, path := range append(slices.Clip(c.elsewhere), c.id.Value().path) {
			if path != c.home && path != "" {
				t.placedIn[path] = append(t.placedIn[path], c)
			}
		}
		for _, base := range c.bases {
			if t.below[base.id] = append(t.below[base.id], c); t.listed[base.id] == nil && !linked[base.id] {
				linked[base.id] = true
				link(base)
			}
		}
	}
	for _, c := range t.listed {
		link(c)
	}
	return t
}

// filesOf returns those of the batches that pass a test, in no order.
func (t *table) filesOf(test func(*batch) bool) (paths []string) {
	for b, files := range t.batches {
		if test(b) {
			paths = append(paths, files...)
		}
	}
	return paths
}

func compareClasses(a, b *classEntry) int {
	if a.home == b.home {
		return cmp.Or(a.rank-b.rank, strings.Compare(a.name(), b.name()))
	}
	return strings.Compare(a.home, b.home)
}
