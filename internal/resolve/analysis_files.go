package resolve

import "github.com/mro/mro/internal/syntax"

// Loaded returns the paths of the files that the analysis has read, in no order. Its answers depend on no other source.
func (a *Analysis) Loaded() (paths []string) {
	for _, m := range a.byPath {
		if m.loaded && m.Path != "" {
			paths = append(paths, m.Path)
		}
	}
	return paths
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
