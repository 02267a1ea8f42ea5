package hierarchy

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Dependent is a class statement, or a call that makes a class, which an edit of another class may affect.
type Dependent struct {
	ID        ID
	Class     *resolve.Class
	Module    *resolve.Module
	Statement *resolve.Definition // nil for a call

	search *callSearch // that found a call
}

// ID identifies a Dependent across edits that add or remove no class.
type ID struct {
	path  string
	call  string // the source of a call; empty for a statement
	index int    // among the module's statements, or among its calls with that source
}

// DependentOf returns a statement as a Dependent.
func DependentOf(d *resolve.Definition) Dependent {
	id := ID{path: d.Module.Path, index: IndexOf(d.Module.Definitions(true), d.Node)}
	return Dependent{ID: id, Class: d.Class, Module: d.Module, Statement: d}
}

// Name returns the bare name that a statement binds, or that of the class which a call makes.
func (d Dependent) Name() string {
	if d.Statement != nil {
		return d.Statement.Node.Name.Name
	}
	return d.Class.BareName()
}

// Dependents returns what an edit of some classes may affect. Beyond Below, that is the statements in files that are excluded
// or ignored, and after them the calls that make a subclass and are quick to find. HiddenCalls finds the others.
func (p *Project) Dependents(classes ...*resolve.Class) (dependents []Dependent) {
	var origins []*resolve.Class
	var calls []Dependent
	for _, d := range p.below(everywhere, classes) {
		dependents, origins = append(dependents, DependentOf(d)), append(origins, d.Class)
	}
	for module := range p.marked(everywhere, madeTopic, originMarks(origins)...) {
		calls = append(calls, p.callsIn(module, nil)...)
	}
	return append(dependents, inheritingFrom(dependents, calls)...)
}

func (p *Project) madeMarks(module *resolve.Module) []Mark {
	var classes []*resolve.Class
	for _, call := range p.callsIn(module, nil) {
		classes = append(classes, call.Class)
	}
	return originMarks(withAncestors(classes))
}

// Counterpart finds, in an edited module of this project, a dependent of the project as it was.
func (p *Project) Counterpart(old Dependent, module *resolve.Module) (now Dependent, found bool) {
	if old.Statement == nil {
		calls := p.callsIn(module, old.search)
		if i := slices.IndexFunc(calls, func(call Dependent) bool { return call.ID == old.ID }); i >= 0 {
			return calls[i], true
		}
		return now, false
	}
	statements := module.Definitions(true)
	if old.ID.index < 0 || len(statements) != len(old.Module.Definitions(true)) {
		return now, false
	}
	return DependentOf(statements[old.ID.index]), true
}

// UnreachedBelow returns the modules with a class statement that only another version or platform may reach,
// and that has a base named like one of some dependents.
func (p *Project) UnreachedBelow(dependents []Dependent) []*resolve.Module {
	names := make([]Mark, len(dependents))
	for i, d := range dependents {
		names[i] = MarkOf(d.Name())
	}
	return slices.Collect(p.marked(everywhere, unreachedTopic, names...))
}

func unreachedMarks(module *resolve.Module) (marks []Mark) {
	var note func(syntax.Stmt) bool
	note = func(stmt syntax.Stmt) bool {
		switch s := stmt.(type) {
		case *syntax.ClassDef:
			if IndexOf(module.Definitions(true), s) < 0 {
				for i := range s.Args {
					marks = append(marks, MarkOf(writtenName(&s.Args[i])))
				}
			}
			scope.Has(s.Body, note)
		case *syntax.FuncDef:
			if s.Mentions&syntax.MentionsClass != 0 {
				scope.Has(s.Body(), note)
			}
		}
		return false
	}
	scope.Has(module.File.Body, note)
	return marks
}
