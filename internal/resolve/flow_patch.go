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

// young reports whether the running task made the object. Only such an object may still be changed, since no
// remembered answer rests on it yet.
func (a *Analysis) young(v value) bool {
	o := objectOf(v)
	return o != nil && o.born == a.task.id && o.born != 0
}

// adopt returns v. If that is a new object, it first records the variable as one through which the frame may set its attributes.
func (f *frame) adopt(name string, v value) value {
	some(v, func(v value) bool {
		o := objectOf(v)
		if !f.module.analysis.young(v) || slices.Contains(o.patches, patch{f, name}) {
			return false
		}
		class, isClass := v.(*Class)
		if isClass && f.kind == functionFrame && !f.module.inLibrary {
			f.noteHelpers(name, class)
			class.noteVariable(f, name)
		}
		if f.index.Stores(name) {
			if o.patches = append(o.patches, patch{f, name}); isClass {
				class.addDoubt(f.rebases(name))
				class.protocols = nil
			}
		}
		return false
	})
	return v
}

// helper is a function that a new class is passed to for the sake of its effects, which we don't follow.
type helper struct {
	call Place
	fn   *function
}

func (f *frame) noteHelpers(name string, class *Class) {
	for _, site := range f.index.Tracked(name).Sites {
		call, ok := site.Node.(*syntax.Call)
		if !ok || site.Kind != scope.Passed || !isNode[*syntax.ExprStmt](site.Stmt) {
			continue
		}
		at := point{f, site.Arm, call.Start}
		if f.index.Dotted(call.Args[0].Value) == name && at.callsLibrary(call, "functools.update_wrapper") {
			class.bare = perhaps(class.bare, at.changedBy(call, "the name of "+class.BareName()))
		}
		if !isNode[*syntax.Name](call.Func) {
			continue
		}
		fn, ok := speculate(f.module.analysis, func() value { return at.eval(call.Func) }).(*function)
		if h := (helper{at.place(call), fn}); ok && fn.def != nil && !slices.Contains(class.helpers, h) {
			if class.helpers = append(class.helpers, h); fn.writes("__bases__") {
				class.addDoubt(at.rebasing(call))
			}
		}
	}
}

// renamed returns a doubt if a call statement beside the def may change the function's __name__ or __qualname__.
// Evaluation never meets a call that is there only for its effect.
func (fn *function) renamed(attribute string) *Doubt {
	f := fn.at.frame
	variable := f.index.Mangle(fn.def.Name.Name)
	for _, site := range f.index.Tracked(variable).Sites {
		if site.Kind != scope.Passed {
			continue
		}
		call := callIn(site.Stmt)
		if call == nil || len(call.Args) == 0 {
			continue
		}
		at, isFirst := point{f, site.Arm, call.Start}, f.index.Dotted(call.Args[0].Value) == variable
		var renames bool
		if inner, ok := call.Func.(*syntax.Call); ok {
			renames = isFirst && at.callsLibrary(inner, "functools.wraps")
		} else if f.index.Dotted(call.Func) != "" {
			helper, ok := speculate(at.analysis(), func() value { return at.eval(call.Func) }).(*function)
			renames = ok && helper.writes(attribute) || isFirst && at.callsLibrary(call, "functools.update_wrapper")
		}
		if renames {
			return at.changedBy(call, "the name of "+fn.def.Name.Name)
		}
	}
	return nil
}

// writes reports whether the function's own body assigns an attribute of this name, on any object.
func (fn *function) writes(name string) bool {
	return fn.def != nil && len(scope.AttributeWrites(fn.at.frame.module.File, fn.def, name)) > 0
}

// helpedWith returns a doubt if a helper may have assigned this attribute of the class.
func (c *Class) helpedWith(name string) *Doubt {
	for _, h := range c.helpers {
		if h.fn.writes(name) {
			return &Doubt{What: h.fn.def.Name.Name + " may change " + name, Place: h.call, Remedy: runVerify}
		}
	}
	return nil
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
	holder := f.index.Variable(root)
	rebound := holder != nil && (isParam || len(holder.Sites) != 1)
	if !rebound || root != p.name {
		return at.valueIn(f, all)
	}
	// The variable is rebound, so some of these stores may go to other objects.
	ours := remember(f, f.memos().attributes.memo(attributeKey{owner, all}), func() *scope.Variable {
		return &scope.Variable{Name: all.Name, Sites: slices.DeleteFunc(slices.Clone(all.Sites), func(site *scope.Site) bool {
			then := point{f, site.Arm, site.Stmt.Range().Start}
			return !some(then.read(f, root), func(v value) bool { return v == owner || is[*unknown](v) })
		})}
	})
	if ours == nil {
		return circular
	}
	return at.valueIn(f, ours)
}

// topLevel returns the point of a module's top level that has led to this one; zero if none has.
func (at point) topLevel() point {
	for at.frame != nil && at.frame.kind != moduleFrame {
		at = at.frame.caller
	}
	return at
}

// assignedByCaller returns a doubt if another module has assigned one of this one's globals, and then called the
// function that reads it at this point:
//
//	settings.DEBUG = True
//	class View(settings.base_view()): ...
func (at point) assignedByCaller(m *Module, name string) *Doubt {
	top := at.topLevel()
	if top.frame == nil || top.frame.module == m {
		return nil
	}
	index := top.frame.index
	for _, owner := range index.Owners() {
		for _, site := range index.Named(owner + "." + name) {
			then := point{top.frame.run, site.Arm, site.Stmt.Range().Start}
			target, isAttribute := site.Node.(*syntax.Attribute)
			if isAttribute && site.Pos <= top.pos && some(then.eval(target.Value), func(v value) bool { return v == value(m) }) {
				return then.changedBy(site.Stmt, name)
			}
		}
	}
	return nil
}
