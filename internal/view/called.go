package view

import (
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// calledClasses returns the classes that a module or its classes make by a call and keep in a variable, as in
//
//	Point = namedtuple("Point", "x y")
func calledClasses(module *resolve.Module) (classes []*resolve.Class) {
	if module.File == nil {
		return nil
	}
	search := func(body []syntax.Stmt, prefix string) {
		scope.Has(body, func(stmt syntax.Stmt) bool {
			call := module.File.AsCall(scope.AssignedValue(stmt))
			if call == nil || !mayMakeClass(module, call) {
				return false
			}
			for _, name := range assignedNames(stmt) {
				if class := module.Find(prefix + name); class != nil && class.Node == nil && class.Place.File != nil {
					classes = append(classes, class)
				}
			}
			return false
		})
	}
	module.Guard(func() {
		search(module.File.Body, "")
		for _, d := range module.Definitions(false) {
			search(d.Node.Body, catalog.QualName(d)+".")
		}
	})
	return classes
}

// mayMakeClass spares evaluating most calls. One that makes a class is given its name, and mostly more.
func mayMakeClass(module *resolve.Module, call *syntax.Call) bool {
	if len(call.Args) == 0 {
		return false
	}
	if _, isString := syntax.Force(call.Args[0].Value).(*syntax.String); !isString && len(call.Args) == 1 {
		return false
	}
	callee := module.ReferentAt(call.Func.Range())
	if class := callee.Class(); class != nil {
		return slices.ContainsFunc(class.MRO(), func(c *resolve.Class) bool { return c.Name() == "builtins.type" || c.Name() == "enum.Enum" })
	}
	return callee.Doubt == nil
}

// assignedNames returns the variables that a statement assigns its whole value to.
func assignedNames(stmt syntax.Stmt) (names []string) {
	for _, target := range scope.Targets(stmt) {
		if name, ok := target.(*syntax.Name); ok {
			names = append(names, name.ID)
		}
	}
	return names
}
