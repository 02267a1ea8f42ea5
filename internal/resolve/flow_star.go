package resolve

import (
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Any star import may bind any name, so each is a site of every variable, and is asked in turn. That reads no module
// too many. But a module with thousands of them would ask each for each name, so there we list what they export.

// manyWildcards is the number from which a module's star imports are listed.
const manyWildcards = 64

// starIndex sorts a module's wildcard sites by the names that they may bind.
type starIndex struct {
	byName    map[string][]*scope.Site
	anyName   []*scope.Site
	variables map[string]*scope.Variable
}

// variable returns the sites that may bind a name in the frame; nil if none may.
func (f *frame) variable(name string) *scope.Variable {
	if f.kind != moduleFrame || len(f.index.Wildcards()) < manyWildcards {
		return f.index.Variable(name)
	}
	a := f.module.analysis
	// A name's own site is evaluated again, and notes the optional package that it depends on.
	stars, _ := tracked(a, func() *starIndex { return onceAsTask(a, &f.run.memos().stars, f.run.indexStars) })
	if stars == nil {
		return f.index.Variable(name)
	}
	v, known := stars.variables[name]
	if !known {
		v = f.index.VariableAmong(name, stars.byName[name], stars.anyName)
		stars.variables[name] = v
	}
	return v
}

func (f *frame) indexStars() *starIndex {
	stars := &starIndex{byName: map[string][]*scope.Site{}, variables: map[string]*scope.Variable{}}
	for _, site := range f.index.Wildcards() {
		var names map[string]bool
		if site.Kind == scope.Starred {
			at := point{f, site.Arm, site.Stmt.Range().Start}
			names = ask(at.analysis(), func() map[string]bool { return starNames(at.importSource(site.Stmt.(*syntax.ImportFrom))) })
		}
		if names == nil {
			stars.anyName = append(stars.anyName, site)
		}
		for name := range names {
			stars.byName[name] = append(stars.byName[name], site)
		}
	}
	return stars
}

// starNames returns all the names that a star import of a value may bind; nil if they can't be listed.
func starNames(source value) map[string]bool {
	m, ok := source.(*Module)
	if !ok || m.load().File == nil || m.stub {
		return nil
	}
	switch all := m.exports(); {
	case all.doubt != nil:
		return nil
	case all.listed:
		return all.names
	}
	return m.top().index.Names()
}
