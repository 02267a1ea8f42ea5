package resolve

import (
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// NameFault is a use of a name that raises an exception whenever it is reached.
type NameFault struct {
	*Undefined
	Exception string // NameError, ImportError, or AttributeError for a module's attribute
}

// NameFaults returns the first use of each name that surely doesn't exist, anywhere in the module, unless the program
// expects the exception. It evaluates every name, so it is for short texts.
func (m *Module) NameFaults() (faults []NameFault) {
	type key struct {
		module *Module
		name   string
	}
	told := map[key]bool{}
	for _, name := range boundInPassing(m.File) {
		told[key{nil, name}] = true
	}
	for _, span := range readsOf(m.File) {
		if fault := ask(m.analysis, func() NameFault { return m.nameFaultAt(span) }); fault.Undefined != nil && !told[key{fault.Module, fault.Name}] {
			told[key{fault.Module, fault.Name}], faults = true, append(faults, fault)
		}
	}
	return faults
}

func (m *Module) nameFaultAt(span syntax.Span) NameFault {
	for _, v := range m.top().valuesAt(span) {
		lack := absenceIn(v)
		if lack == nil || lack.at.frame.module != m || lack.node.Range().End != span.End {
			continue // the name exists, though its value may come from one that doesn't
		}
		at := m.top().innermost(span.Start)
		if !at.mayRun() || at.expects(m.analysis.builtin(lack.exception), "'"+lack.name+"'") {
			break
		}
		if u := lack.confirm(); u != nil && (u.Later.File == nil || !isRepeated(at.arm)) {
			u.Place = at.place(span)
			return NameFault{u, lack.exception}
		}
	}
	return NameFault{}
}

// isRepeated reports whether an arm is within a loop, where what is bound later is there on the next pass.
func isRepeated(arm *scope.Arm) bool {
	for ; arm.Compound != nil; arm = arm.Parent() {
		switch arm.Compound.Stmt.(type) {
		case *syntax.For, *syntax.While:
			return true
		}
	}
	return false
}

// mayRun reports whether no condition around this point is known to rule it out.
func (at point) mayRun() bool {
	for ; at.frame != nil; at = at.frame.outer {
		if at.frame.kind <= functionFrame && !at.frame.mayEnter(at.arm) {
			return false
		}
	}
	return true
}

func (f *frame) mayEnter(arm *scope.Arm) bool {
	for ; arm.Compound != nil; arm = arm.Parent() {
		if branch, ok := arm.Compound.Stmt.(*syntax.If); ok && !testsMain(branch.Test) && !slices.Contains(f.branches(arm.Compound).arms, arm) {
			return false
		}
	}
	return true
}

// boundInPassing returns the names that := binds, in the midst of a statement, and those that enum.global_enum copies.
func boundInPassing(file *syntax.File) (names []string) {
	syntax.Inspect(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Named:
			names = append(names, n.Target.ID)
		case *syntax.ClassDef:
			if slices.ContainsFunc(n.Decorators, func(e syntax.Expr) bool { return syntax.LastName(e) == "global_enum" }) {
				for _, stmt := range n.Body {
					for _, target := range scope.Targets(stmt) {
						names = append(names, syntax.LastName(target))
					}
				}
			}
		}
		return true
	})
	return names
}

// readsOf returns the names, attributes and imported names that are read whenever their statement runs.
func readsOf(file *syntax.File) (reads []syntax.Span) {
	skipped := map[syntax.Node]bool{}
	skip := func(exprs ...syntax.Expr) {
		for _, e := range exprs {
			skipped[syntax.Force(e)] = true
		}
	}
	stores := map[syntax.Node]bool{}
	var assigned func(targets ...syntax.Expr)
	assigned = func(targets ...syntax.Expr) {
		for _, target := range targets {
			stores[target] = true
			assigned(scope.Unpacked(target)...)
		}
	}
	syntax.Inspect(file, func(n syntax.Node) bool {
		if skipped[n] {
			return false
		}
		switch n := n.(type) {
		case *syntax.Name:
			if !stores[n] && !isDunder(n.ID) { // Python provides some of those
				reads = append(reads, n.Span)
			}
		case *syntax.Attribute:
			if !stores[n] {
				reads = append(reads, n.Span)
			}
		case *syntax.ImportFrom:
			for _, alias := range n.Names {
				reads = append(reads, alias.Span)
			}
		case *syntax.Assign:
			assigned(n.Targets...)
		case *syntax.AnnAssign:
			assigned(n.Target)
			skip(n.Annotation)
		case *syntax.For:
			assigned(n.Target)
		case *syntax.With:
			for _, item := range n.Items {
				assigned(item.Target)
			}
		case *syntax.FuncDef:
			skip(n.Signature().Returns)
			for _, p := range n.Signature().Params {
				skip(p.Annotation)
			}
			return len(n.Signature().TypeParams) == 0
		case *syntax.ClassDef:
			return len(n.TypeParams) == 0
		case *syntax.Match:
			for _, c := range n.Cases {
				skip(c.Pattern, c.Guard)
			}
		case *syntax.IfExp:
			skip(n.Then, n.Else)
		case *syntax.BoolOp:
			skip(n.Values[1:]...)
		case *syntax.TypeAlias:
			return false
		}
		return true
	})
	return reads
}
