package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Evaluation follows the attributes that are assigned through the variable that an object is first bound to.
// This file finds the other assignments, by a function or through another name, and makes doubts of them.

// unlessAssigned makes a guess of an attribute that this point's module may assign in a way that isn't followed.
func (at point) unlessAssigned(v, owner value, name string) value {
	o, m := objectOf(owner), at.frame.module
	if o == nil || m.inLibrary || at.analysis().young(owner) {
		return v
	}
	if isMethod := is[*function](v) || is[*partial](v); isMethod || isDunder(name) || doubtOf(v) != nil {
		return v
	}
	then, running := at.moment(m.top())
	for _, write := range m.assignments(name) {
		if write.Func == nil && running && write.Target.Range().Start >= then.pos {
			continue
		}
		if !at.follows(write, owner) && m.mayWriteTo(write, owner) {
			top := m.top().end()
			return perhaps(v, top.doubt(Computed, write.Target, "whether the assignment to "+top.quote(write.Target)+" changes this "+name+" is only known at run time"))
		}
	}
	return v
}

// moduleAttribute is an attribute's name, as one module uses it.
type moduleAttribute struct {
	module *Module
	name   string
}

// assignments returns where the module assigns an attribute of this name, on any object but self.
func (m *Module) assignments(name string) []scope.AttributeWrite {
	if m.File == nil {
		return nil
	}
	return scope.Assignments(m.File, name)
}

// holders returns the objects in which an attribute of the owner may be found.
func holders(owner value) []value {
	switch owner := owner.(type) {
	case *Class:
		return valuesOf(owner.order)
	case *instance:
		return append(valuesOf(owner.class.order), owner)
	}
	return []value{owner}
}

// follows reports whether reading the owner's attributes takes a write into account.
func (at point) follows(write scope.AttributeWrite, owner value) bool {
	file := at.frame.module.File
	return slices.ContainsFunc(holders(owner), func(holder value) bool {
		return slices.ContainsFunc(objectOf(holder).patches, func(p patch) bool {
			body := syntax.Span{Start: p.frame.index.Top.Start, End: p.frame.index.Top.End}
			inFrame := p.frame.module.File == file && body.Contains(write.Target.Range().Start) && (write.Func == nil) == p.frame.lasting
			return inFrame && p.name == p.frame.index.Dotted(write.Owner)
		})
	})
}

// mayWriteTo reports whether a write may go to the owner: either it surely does, or its object is unknown and the top level runs it.
func (m *Module) mayWriteTo(write scope.AttributeWrite, owner value) bool {
	candidates := holders(owner)
	isOwner := func(v value) bool { return slices.Contains(candidates, v) }
	target := m.ownerOf(write)
	if some(target, isOwner) {
		return true
	}
	return some(target, is[*unknown]) && (write.Func == nil || m.callsAtTopLevel(write.Func, isOwner))
}

// ownerOf evaluates the object that a write goes to, for any call of the function that it is in.
func (m *Module) ownerOf(write scope.AttributeWrite) value {
	return speculate(m.analysis, func() value {
		if write.Func == nil {
			return m.top().pointAt(write.Owner.Range().Start).eval(write.Owner)
		}
		return (&Function{write.Func, m.top().pointAt(write.Func.Start)}).eval(write.Owner)
	})
}

// callsAtTopLevel reports whether the top level calls something of the function's name, on or with a wanted value.
func (m *Module) callsAtTopLevel(def *syntax.FuncDef, wanted func(value) bool) bool {
	return slices.ContainsFunc(m.topLevelCalls(def), func(call *syntax.Call) bool {
		at := m.top().pointAt(call.Start)
		return slices.ContainsFunc(handed(call, len(call.Args)), func(name string) bool { return some(at.lookup(m.top(), name, false), wanted) })
	})
}

// topLevelCalls returns the calls, outside functions, of something that has the function's name.
func (m *Module) topLevelCalls(def *syntax.FuncDef) []*syntax.Call {
	return once(m.analysis, m.callers.memo(def), func() []*syntax.Call { return m.findCalls(def) })
}

func (m *Module) findCalls(def *syntax.FuncDef) (calls []*syntax.Call) {
	m.File.Search(m.File, []string{def.Name.Name}, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.Call); ok && syntax.LastName(call.Func) == def.Name.Name {
			calls = append(calls, call)
		}
		return !isNode[*syntax.FuncDef](n)
	})
	return calls
}

// unlessChanged makes a guess of a container read from an attribute, if this module changes the container
// in some attribute of that name: we don't follow whose it is.
func (m *Module) unlessChanged(container value, name string) value {
	key := moduleAttribute{m, name}
	doubt, seen := m.analysis.changed[key]
	if !seen && m.File != nil {
		for _, write := range scope.AttributeWrites(m.File, m.File, name) {
			if write.InPlace {
				doubt = cmp.Or(doubt, m.top().end().changedBy(write.Target, name))
			}
		}
		m.analysis.changed[key] = doubt
	}
	if doubt == nil {
		return container
	}
	return doubted(container, doubt)
}
