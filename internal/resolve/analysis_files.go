package resolve

import (
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/syntax"
)

// Loaded returns the paths of the files that the analysis has read, in that order. Its answers depend on no other source.
// The result must not be changed.
func (a *Analysis) Loaded() []string { return a.loaded }

// mayMention is false if the module's source surely lacks a name. It leaves the module unparsed.
func (m *Module) mayMention(name string) bool {
	if m.Path == "" {
		return false
	}
	if !m.loaded && !m.searched {
		m.searched, m.analysis.loaded = true, append(m.analysis.loaded, m.Path)
	}
	return m.analysis.Project.Vocabulary(m.Path).MayHave(project.WordOf(name))
}

// Trees returns those of the files that the analysis has read.
func (a *Analysis) Trees() (trees []*syntax.File) {
	for _, m := range a.byPath {
		if m.File != nil {
			trees = append(trees, m.File)
		}
	}
	return trees
}

// Rebased returns the paths of the other modules to whose classes ApplyRebasings gives new bases.
func (m *Module) Rebased() (paths []string) {
	for class := range m.rebasings {
		if class.Module != nil && class.Module != m && m.analysis.rebasings[class].doubt != nil {
			paths = append(paths, class.Module.Path)
		}
	}
	return paths
}
