package diff

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
)

// changes is how the work tree's files differ from a revision's.
type changes struct {
	paths   map[string]bool         // the files that differ, and the folders that have come or gone
	modules map[resolve.Lookup]bool // those that have come or gone

	// What an analysis of the work tree reads and looks for may not show that they affect it.
	untraceable bool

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
		isNew, isGone := !files.IsFile(tree, path), !files.IsFile(disk, path)
		// A module that is gone may have been reached under another name, as through a link.
		c.untraceable = c.untraceable || isSetting(path) || (isNew || isGone) && marksRoot(path) || isGone && source.KindOf(path) != source.Other
		for moved := isNew || isGone; moved; moved = files.IsDir(tree, path) != files.IsDir(disk, path) {
			lookup, within := resolve.LookupOf(path)
			c.modules[lookup], c.paths[within], path = true, true, filepath.Dir(path)
		}
	}
	return c
}

// isSetting reports whether a file may hold settings, or say what is installed.
func isSetting(path string) bool {
	isMetadata := slices.ContainsFunc([]string{".dist-info", ".egg"}, func(suffix string) bool { return strings.Contains(path, suffix) })
	return isMetadata || project.Configures(path) || slices.Contains([]string{".toml", ".ini", ".cfg"}, filepath.Ext(path))
}

// marksRoot reports whether a file, by being there, decides where the imports of those around it start.
func marksRoot(path string) bool {
	return slices.Contains([]string{"conftest.py", "manage.py", "setup.py", "requirements.txt", "Pipfile"}, filepath.Base(path))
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
