package resolve

// Loaded returns the paths of the files that the analysis has read, in no order. Its answers depend on no other source.
func (a *Analysis) Loaded() (paths []string) {
	for _, m := range a.byPath {
		if m.loaded && m.Path != "" {
			paths = append(paths, m.Path)
		}
	}
	return paths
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
