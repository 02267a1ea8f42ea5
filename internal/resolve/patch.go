package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

func (at point) newObject() object { return object{born: at.analysis().task.id} }

func objectOf(v value) *object {
	switch v := v.(type) {
	case *Class:
		return &v.object
	case *function:
		return &v.object
	case *instance:
		return &v.object
	}
	return nil
}

// young reports whether the running task made the value. Only then may the value still be added to:
// no other question has seen it.
func (a *Analysis) young(v value) bool {
	o := objectOf(v)
	return o != nil && o.born == a.task.id && o.born != 0
}

// adopt notes that a new object is bound to a variable whose attributes the frame assigns, and returns it.
func (f *frame) adopt(name string, v value) value {
	if !f.index.Stores(name) {
		return v
	}
	some(v, func(v value) bool {
		o := objectOf(v)
		if !f.module.analysis.young(v) || slices.Contains(o.patches, patch{f, name}) {
			return false
		}
		o.patches = append(o.patches, patch{f, name})
		if class, ok := v.(*Class); ok {
			class.addDoubt(f.rebases(name))
			class.protocols = nil
		}
		return false
	})
	return v
}

// rebases returns a doubt if the frame assigns __bases__ through this variable.
func (f *frame) rebases(name string) *Doubt {
	if v := f.index.Variable(name + ".__bases__"); v != nil {
		for _, site := range v.Sites {
			if strings.Contains(f.module.File.Source(site.Node), "__bases__") {
				return f.end().rebasing(site.Stmt)
			}
		}
	}
	return nil
}

func (at point) rebasing(node syntax.Node) *Doubt {
	return at.doubt(Reordered, node, at.quote(node)+" changes the bases of a class")
}

// patched returns what the patches have made of an attribute by this point: unbound if they leave it alone.
func (at point) patched(owner value, patches []patch, name string) value {
	if len(patches) == 0 {
		return unbound{}
	}
	last := patches[len(patches)-1]
	return orElse(at.stored(last, name, owner), func() value { return at.patched(owner, patches[:len(patches)-1], name) })
}

// stored returns what a frame has assigned to an attribute of the owner, through one variable.
func (at point) stored(p patch, name string, owner value) value {
	f := p.frame
	all := f.index.Variable(p.name + "." + name)
	if all == nil {
		return unbound{}
	}
	root, _, _ := strings.Cut(p.name, ".")
	_, isParam := f.local(root)
	if holder := f.index.Variable(root); holder == nil || root != p.name || len(holder.Sites) == 1 && !isParam {
		return at.valueIn(f, all)
	}
	// The variable is rebound, so some of these stores may go to other objects.
	ours, ok := f.once(cellKey{owner, all}, func() value {
		return &scope.Variable{Name: all.Name, Sites: slices.DeleteFunc(slices.Clone(all.Sites), func(site *scope.Site) bool {
			then := point{f, site.Arm, site.Stmt.Range().Start}
			return !some(then.read(f, root), func(v value) bool { return v == owner || is[*unknown](v) })
		})}
	}).(*scope.Variable)
	if !ok {
		return circular
	}
	return at.valueIn(f, ours)
}

// rebased finds the classes whose bases a module changes without having made them under that name:
// through an alias or an import, in a loop, or by calling a helper.
func (m *Module) rebased() map[*Class]*Doubt {
	if m.rebasings != nil || m.File == nil {
		return m.rebasings
	}
	m.rebasings = map[*Class]*Doubt{}
	ask(m.analysis, func() bool {
		mentions := func(c *scope.Compound) bool { return strings.Contains(m.File.Source(c.Stmt), "__bases__") }
		m.top().eachStatement(m.top().index.Top, mentions, m.noteRebasing)
		return true
	})
	return m.rebasings
}

func (m *Module) noteRebasing(at point, stmt syntax.Stmt) {
	note := func(e syntax.Expr) {
		some(at.eval(e), func(v value) bool {
			if class, ok := v.(*Class); ok {
				m.rebasings[class] = at.rebasing(stmt)
			}
			return false
		})
	}
	for _, target := range scope.Targets(stmt) {
		if attribute, ok := target.(*syntax.Attribute); ok && attribute.Attr.Name == "__bases__" {
			note(attribute.Value)
		}
	}
	s, ok := stmt.(*syntax.ExprStmt)
	if !ok || is[*syntax.String](s.Value) {
		return
	}
	call, ok := syntax.Force(s.Value).(*syntax.Call)
	if !ok || len(call.Args) == 0 {
		return
	}
	if m.File.Source(call.Func) == "setattr" && strings.Contains(m.File.Source(call), "__bases__") {
		note(call.Args[0].Value)
	}
	definedHere := func(arg syntax.Arg) bool { return m.defines(arg.Value) }
	if (m.defines(call.Func) || slices.ContainsFunc(call.Args, definedHere)) && assignsBases(at.eval(call.Func)) {
		for _, arg := range call.Args {
			note(arg.Value)
		}
	}
}

// defines reports whether an expression is a name that one of the module's def or class statements binds.
func (m *Module) defines(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && slices.ContainsFunc(m.top().index.Named(name.ID), func(site *scope.Site) bool { return site.Kind == scope.Defined })
}

// assignsBases reports whether a callable's own body assigns to some __bases__.
func assignsBases(callee value) bool {
	if p, ok := callee.(*partial); ok {
		callee = p.callee
	}
	fn, ok := callee.(*function)
	return ok && fn.def != nil && len(scope.AttributeWrites(fn.at.frame.module.File, []syntax.Stmt{fn.def}, "__bases__")) > 0
}
