package cursor

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// spelled returns "a.b.c" for a name or a chain of attributes on one, and else nothing.
func spelled(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.ID
	case *syntax.Attribute:
		if value := spelled(e.Value); value != "" {
			return value + "." + e.Attr.Name
		}
	}
	return ""
}

// binder returns the innermost function, class or comprehension whose variable a name is at the spot; nil for a global.
func (s *spot) binder(name string) syntax.Node {
	isParam := func(p syntax.Param) bool { return p.Name.Name == name }
	isTarget := func(c syntax.Clause) (found bool) {
		syntax.Inspect(c.Target, func(n syntax.Node) bool {
			variable, ok := n.(*syntax.Name)
			found = found || ok && variable.ID == name
			return !found
		})
		return found
	}
	file, innermost := s.module.File, true
	for _, n := range slices.Backward(s.nodes) {
		binds := false
		switch n := n.(type) {
		case *syntax.FuncDef:
			if n.BodySpan.Contains(s.pos) {
				innermost, binds = false, slices.ContainsFunc(n.Signature().Params, isParam) || scope.OfFunction(file, n, "").Binds(name)
			}
		case *syntax.ClassDef:
			if s.inBody(n) { // the scopes within a class don't see its variables
				innermost, binds = false, innermost && scope.OfClass(file, n).Binds(name)
			}
		case *syntax.Lambda:
			binds = slices.ContainsFunc(n.Params, isParam)
		case *syntax.Comprehension:
			binds = slices.ContainsFunc(n.Clauses, isTarget)
		}
		if binds {
			return n
		}
	}
	return nil
}

// global returns the class that a dotted name of the module's, or a builtin one, stands for at pos.
// It knows what a name ends up holding, so it gives nothing where the name is yet to be bound again.
func (s *spot) global(dotted string, pos syntax.Pos) *resolve.Class {
	root, _, _ := strings.Cut(dotted, ".")
	sites := scope.OfModule(s.module.File).Named(root)
	deferred := slices.ContainsFunc(s.nodes, func(n syntax.Node) bool {
		def, ok := n.(*syntax.FuncDef)
		return ok && def.BodySpan.Contains(pos)
	})
	if len(sites) > 1 && !deferred && sites[len(sites)-1].Pos > pos {
		return nil
	}
	class := s.module.Find(dotted)
	if class == nil && len(sites) == 0 {
		class, _ = s.analysis.Find("builtins." + dotted)
	}
	return class
}
