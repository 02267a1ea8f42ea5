// Package resolve says what a name holds at a point of a program, and so which class a statement makes:
// its bases, its metaclass, its MRO, or why CPython refuses it. It evaluates only what an answer needs,
// runs nothing, and turns whatever it can't know into a Doubt.
package resolve

import (
	"context"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/syntax"
)

// Analysis answers questions about one snapshot of a project. It and all that it returns, whose methods
// evaluate on demand, belong to one goroutine at a time.
type Analysis struct {
	Project *project.Project
	evaluation

	ctx          context.Context
	patching     patching
	version      cpython.Version
	release      *sequence // sys.version_info
	finders      []finder  // see startupFinders
	nowhere      *Module
	loaded       []string // see Loaded
	onLookup     func(Lookup)
	byPath       map[string]*Module
	byName       map[string]*Module // those without a file: recorded ones and namespace packages
	bodies       map[*syntax.FuncDef]*functionBody
	recorded     map[*cpython.Class]*Class
	rebasings    map[*Class]rebasing        // see ApplyRebasings
	changed      map[moduleAttribute]*Doubt // see unlessChanged
	placeholders map[string]*Class
	doubts       map[doubtKey]*Doubt // see runTimeDoubt
	library      map[[2]string]value // by module and name

	distributions map[*project.Environment]map[string]string // see distribution
	sources       map[string][]string                        // see sourcesUnder
	subscripted   map[subscriptKey]*Class                    // see parametrized
	classMakers   table[classMakerKey, bool]
}

// New starts an analysis. Once ctx is cancelled it answers at once, and its answers mean nothing.
func New(ctx context.Context, p *project.Project) *Analysis {
	return &Analysis{
		ctx:           ctx,
		Project:       p,
		evaluation:    evaluation{cancelled: ctx.Done(), met: noLevel},
		version:       p.Env.Version,
		byPath:        map[string]*Module{},
		byName:        map[string]*Module{},
		bodies:        map[*syntax.FuncDef]*functionBody{},
		recorded:      map[*cpython.Class]*Class{},
		rebasings:     map[*Class]rebasing{},
		changed:       map[moduleAttribute]*Doubt{},
		placeholders:  map[string]*Class{},
		doubts:        map[doubtKey]*Doubt{},
		distributions: map[*project.Environment]map[string]string{},
		sources:       map[string][]string{},
		subscripted:   map[subscriptKey]*Class{},
		library:       map[[2]string]value{},
	}
}

// outside is a point after all imports, in no module of the program.
func (a *Analysis) outside() point {
	if a.nowhere == nil {
		a.nowhere = a.Main(syntax.ParseText("", ""))
		a.nowhere.Name, a.nowhere.top().lasting = "", false
	}
	return a.nowhere.top().end()
}
