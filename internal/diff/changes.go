package diff

import (
	"bytes"
	"path/filepath"
	"slices"
	"sync"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
)

// changes is how the work tree's files differ from a revision's.
type changes struct {
	paths      map[string]bool         // the files that differ, and the folders that have come or gone
	modules    map[resolve.Lookup]bool // those that have come or gone
	configures bool                    // any import may lead elsewhere

	disk     files.FS
	included sync.Map // by path, the answer of include
}

func changesOf(tree *files.Revision, disk files.FS) *changes {
	c := &changes{paths: map[string]bool{}, modules: map[resolve.Lookup]bool{}, disk: disk}
	for _, path := range slices.Concat(tree.Changed, tree.Added) {
		if source.KindOf(path) != source.Other && hasSameContent(tree, disk, path) {
			continue // git's index is out of date
		}
		c.paths[path] = true
		c.configures = c.configures || project.Configures(path) || slices.Contains([]string{".toml", ".ini", ".cfg"}, filepath.Ext(path))
		for moved := !files.IsFile(tree, path) || !files.IsFile(disk, path); moved; moved = files.IsDir(tree, path) != files.IsDir(disk, path) {
			lookup, within := resolve.LookupOf(path)
			c.modules[lookup], c.paths[within], path = true, true, filepath.Dir(path)
		}
	}
	return c
}

func hasSameContent(before, after files.FS, path string) bool {
	old, err := before.ReadFile(path)
	if err != nil {
		return false
	}
	now, err := after.ReadFile(path)
	return err == nil && bytes.Equal(old, now)
}

// include reports whether a file differs, is a link to one that does, or is in a package that has come or gone.
func (c *changes) include(path string) bool {
	if answer, known := c.included.Load(path); known {
		return answer.(bool)
	}
	answer := c.paths[c.disk.RealPath(path)]
	for above := path; !answer && above != filepath.Dir(above); above = filepath.Dir(above) {
		answer = c.paths[above]
	}
	c.included.Store(path, answer)
	return answer
}
