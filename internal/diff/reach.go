package diff

import (
	"maps"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/syntax"
)

// reach tells which classes of unchanged files the changed ones may alter.
type reach struct {
	changed bool     // some file has
	names   []string // of the top-level functions and variables that were edited
}

// maxNames is the number of edited names past which a search for them spares nothing.
const maxNames = 64

// newReach compares the two versions of some files.
func newReach(before, after *project.Project, paths []string) *reach {
	r, edited := new(reach), map[string]bool{}
	for _, path := range paths {
		old, _ := before.Parse(path) // nil if there is none
		now, _ := after.Parse(path)
		r.changed = r.changed || old != now
		if old != now && old != nil && now != nil {
			addEdited(edited, old, now)
			addEdited(edited, now, old)
		}
	}
	r.names = slices.Collect(maps.Keys(edited))
	return r
}

// addEdited adds the functions and variables of a file whose statements its other version lacks.
func addEdited(names map[string]bool, file, other *syntax.File) {
	kept := map[string]bool{}
	for stmt := range bindings(other) {
		kept[other.Source(stmt)] = true
	}
	for stmt, name := range bindings(file) {
		if !kept[file.Source(stmt)] {
			names[name] = true
		}
	}
}

// mayUseEdited reports whether a function that both sides share may pass a call on in another way now: it has a
// decorator, or names a helper or a variable that was edited.
func (r *reach) mayUseEdited(def *syntax.FuncDef) bool {
	return len(def.Decorators) > 0 || len(r.names) > maxNames || slices.ContainsFunc(r.names, func(name string) bool { return body.MayName(def, name) })
}

// isWithinReach reports whether a class is patched on either side, or its file may use something that was edited.
func (c *comparer) isWithinReach(p pair) bool {
	r := c.reach
	if !r.changed {
		return false
	}
	file := p.after.Place.File
	mentions, known := c.mentions[file]
	if !known {
		mentions = len(r.names) > maxNames || len(r.names) > 0 && file.MayHold(file, r.names...)
		c.mentions[file] = mentions
	}
	return mentions || p.before.IsWrittenTo() || p.after.IsWrittenTo()
}
