package resolve

import "github.com/mro/mro/internal/syntax"

// Loaded returns the paths of the files that the analysis has read, in that order. Its answers depend on no other source.
// The result must not be changed.
func (a *Analysis) Loaded() []string { return a.loaded }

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
