// Package edit changes source files, and leaves every byte that it isn't asked to change.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// Edit replaces a span of a file's Text.
type Edit struct {
	resolve.Place
	Text string
}

// Sort puts edits in the order of their files' paths, and then of their places.
func Sort(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(strings.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Start, b.Start))
	})
}

// Change is a new text for a file, in the form that source.Written gives.
type Change struct {
	File *syntax.File
	Text string
}

// Apply returns the new text of each file, by path. The edits must not overlap.
func Apply(edits []Edit) (changes []Change) {
	edits = slices.Clone(edits)
	Sort(edits)
	for len(edits) > 0 {
		var text strings.Builder
		file, from := edits[0].File, syntax.Pos(0)
		written := source.Written(file)
		for ; len(edits) > 0 && edits[0].File == file; edits = edits[1:] {
			span, replacement := source.Translate(file, edits[0].Span, edits[0].Text)
			text.WriteString(written[from:span.Start] + replacement)
			from = span.End
		}
		changes = append(changes, Change{file, text.String() + written[from:]})
	}
	return changes
}

// Preview returns the project as it would be after the changes.
func Preview(p *project.Project, changes []Change) *project.Project {
	texts := map[string]string{}
	for _, change := range changes {
		texts[change.File.Path] = change.Text
	}
	return p.WithBuffers(texts)
}

// Compose returns the effect of some changes and then of others, which were made to their Preview.
func Compose(first, then []Change) []Change {
	all := slices.Clone(first)
	for _, change := range then {
		i, found := slices.BinarySearchFunc(all, change.File.Path, func(c Change, path string) int { return strings.Compare(c.File.Path, path) })
		if found {
			all[i].Text = change.Text
		} else {
			all = slices.Insert(all, i, change)
		}
	}
	return all
}
