package lsp

import (
	"maps"
	"slices"
)

// This file finds the summaries in the table that a request can't use. The pass makes all those again whose batch has
// read an edited file, which for a much imported one takes longer than a request may. So a request goes by the names
// that the batch has looked up.

// fewFiles is how many a request summarizes, beside the edited ones, if the user hasn't asked for it.
const fewFiles = 16

// isFarBehind reports whether more than that have yet to be read, as at the start.
func (a *analyzer) isFarBehind() bool {
	return len(a.known.edited) > manyEdits || len(a.outdated()) > len(a.known.edited)+fewFiles
}

func (a *analyzer) findChanges() (changes []*change) {
	for _, path := range slices.Sorted(maps.Keys(a.known.edited)) {
		after, _ := a.project.Parse(path) // nil if it is gone
		changes = append(changes, changeOf(path, a.known.edited[path], after))
	}
	return changes
}

// editedOrMoved returns the edited files, and those that the table has and the folder hasn't, or the reverse.
func (a *analyzer) editedOrMoved() []string {
	paths := slices.Collect(maps.Keys(a.known.edited))
	if a.known.hasMoves() {
		for path := range a.walked() {
			if a.known.table.files[path] == nil {
				paths = append(paths, path)
			}
		}
		for path := range a.known.table.files {
			if !a.walked()[path] && !a.own[path] {
				paths = append(paths, path)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// findRebasers returns the files that may now give other bases to the classes of others.
func (a *analyzer) findRebasers() []string {
	paths := slices.Clone(a.known.rebasers)
	if a.known.survey != nil && (len(a.known.edited) > 0 || a.known.hasMoves()) {
		for _, path := range a.covered(slices.Concat(a.known.table.rebasers, a.editedOrMoved())) {
			if a.analysis.Module(path).AssignsBases() {
				paths = append(paths, path)
			}
		}
	}
	return a.covered(slices.Compact(slices.Sorted(slices.Values(paths))))
}

// reached returns the files of the batches that have looked for a name which has changed, or for a module that has come or gone.
func (a *analyzer) reached() (paths []string) {
	if a.known.survey == nil {
		return nil
	}
	return a.known.table.filesOf(func(b *batch) bool {
		return slices.ContainsFunc(a.changes(), func(c *change) bool { return c.reaches(b) }) || slices.ContainsFunc(a.known.moved, b.restsOnPath)
	})
}

// findOutdated returns the files whose summaries in the table may no longer be true, or that have none or shouldn't.
func (a *analyzer) findOutdated() []string {
	paths, old := slices.Concat(a.editedOrMoved(), a.reached()), a.known.table
	if a.known.survey == nil {
		return paths
	}
	for _, c := range a.changes() {
		if !c.isNone() {
			paths = append(paths, a.edited().staleCopies(c.path)...)
		}
	}
	for _, path := range slices.Concat(old.rebasers, a.rebasers) {
		if slices.Contains(paths, path) {
			rebased := a.analysis.Module(path).Rebased()
			if s := old.files[path]; s != nil {
				rebased = append(rebased, s.rebased...)
			}
			paths = append(paths, old.filesOf(func(b *batch) bool { return b.hasReadAny(rebased) })...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// staleCopies returns the files whose entries hold something of an edited file that the view can't replace: a place in
// it, or an ancestor that has lost its entry or its MRO.
func (v *classView) staleCopies(path string) (paths []string) {
	old := newClassView(v.old, newTable(nil))
	addBelow := func(c *classEntry) {
		for _, below := range old.descendants(c.id) {
			paths = append(paths, below.home)
		}
	}
	for _, c := range v.old.placedIn[path] {
		if c.home != "" {
			paths = append(paths, c.home)
		} else if v.fresh.listed[c.id] == nil {
			addBelow(c)
		}
	}
	if s := v.old.files[path]; s != nil {
		for _, was := range s.classes {
			if is := v.fresh.listed[was.id]; is == nil || is.exact != was.exact || len(is.mro) != len(was.mro) {
				addBelow(was)
			}
		}
	}
	return paths
}
