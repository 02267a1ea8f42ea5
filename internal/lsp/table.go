package lsp

import (
	"cmp"
	"strings"
)

// table links the classes of some summaries to their subclasses. It never changes.
type table struct {
	files   map[string]*summary
	batches map[*batch][]string // the files whose summaries came from each
	listed  map[classID]*classEntry
	below   map[classID][]*classEntry // the direct subclasses, listed or not
}

func newTable(files map[string]*summary) *table {
	t := &table{files, map[*batch][]string{}, map[classID]*classEntry{}, map[classID][]*classEntry{}}
	for path, file := range files {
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

func compareClasses(a, b *classEntry) int {
	if a.home == b.home {
		return cmp.Or(a.rank-b.rank, strings.Compare(a.name(), b.name()))
	}
	return strings.Compare(a.home, b.home)
}
