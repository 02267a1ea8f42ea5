package members

import (
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Assignment is a statement of a method that sets an attribute on self.
type Assignment struct {
	Name  string // as it is stored
	Place resolve.Place
	In    *Definition
}

// Assignments returns what a definition's functions assign on their first parameter, in source order.
func (x *Index) Assignments(d *Definition) []Assignment {
	found, ok := x.assignments[d]
	if !ok {
		for _, fn := range []*resolve.Function{d.Func, d.Setter, d.Deleter} {
			if fn != nil && d.Kind != resolve.StaticMethod {
				found = append(found, assignmentsIn(d, fn)...)
			}
		}
		x.assignments[d] = found
	}
	return found
}

func assignmentsIn(d *Definition, fn *resolve.Function) (found []Assignment) {
	self := selfOf(fn)
	add := func(name string, node syntax.Node) {
		found = append(found, Assignment{name, resolve.Place{File: fn.File(), Span: node.Range()}, d})
	}
	syntax.Inspect(fn.Def, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.ClassDef, *syntax.Delete, *syntax.AugAssign:
			return false
		case *syntax.Call: // setattr(self, "x", ...) or object.__setattr__(self, "x", ...)
			if len(n.Args) == 3 && isName(n.Args[0].Value, self) && strings.Contains(fn.File().Source(n.Func), "setattr") {
				if name, ok := n.Args[1].Value.(*syntax.String); ok {
					add(name.Value(), n)
				}
			}
		}
		for _, target := range scope.Targets(n) {
			if attribute, ok := target.(*syntax.Attribute); ok && isName(attribute.Value, self) {
				add(fn.Mangle(attribute.Attr.Name), attribute)
			}
		}
		return true
	})
	return found
}

// CalledOnSelf returns the names of the methods that a function calls on its first parameter, in source order.
func CalledOnSelf(fn *resolve.Function) (names []string) {
	self := selfOf(fn)
	syntax.Inspect(fn.Def, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.Call); ok {
			if method, ok := call.Func.(*syntax.Attribute); ok && isName(method.Value, self) {
				names = append(names, fn.Mangle(method.Attr.Name))
			}
		}
		return true
	})
	return names
}
