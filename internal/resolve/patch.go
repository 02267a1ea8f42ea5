package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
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
