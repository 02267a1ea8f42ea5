package resolve

import (
	"path/filepath"
	"strings"
)

// This file serves a caller that keeps results over edits, and must know which statements they rest on.

// Lookup is a name that an analysis has looked for, whether or not it was there.
type Lookup struct {
	Class string // the name of the statement in whose body it looked; empty for a global or a module
	Name  string
}

// LookupOf returns the lookup that finds a file or a folder as a module, and the path of all that the module holds.
func LookupOf(path string) (_ Lookup, within string) {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	if name == "__init__" {
		return LookupOf(filepath.Dir(path))
	}
	return Lookup{Name: name}, path
}

// OnLookup has a function told of each lookup from now on; nil stops that. A remembered answer makes none.
func (a *Analysis) OnLookup(note func(Lookup)) { a.onLookup = note }

func (a *Analysis) noteLookup(class, name string) {
	if a.onLookup != nil {
		a.onLookup(Lookup{class, name})
	}
}

// noteRead leaves out a function's variables: to reach those, the function itself has been looked up.
func (f *frame) noteRead(name string) {
	if f.kind == moduleFrame {
		f.module.analysis.noteLookup("", name)
	} else if f.kind == classFrame && f.statement != nil {
		f.module.analysis.noteLookup(f.statement.def.Name.Name, name)
	}
}
