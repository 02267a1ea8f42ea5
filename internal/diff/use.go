package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// findLostUses adds the uses of a member that is gone, and the calls that it no longer takes.
func (x *comparison) findLostUses() {
	for _, name := range x.namesAtRisk() {
		was := x.before.supplier(x.pair.before, name)
		if was == nil {
			continue
		}
		wasOurs := !x.before.isInstalled(was.Owner)
		for _, ancestor := range x.pair.after.MRO() {
			if !wasOurs && !x.isOurs(ancestor) {
				continue
			}
			for _, u := range x.usesOf(ancestor, name) {
				x.judgeUse(u)
			}
		}
		x.findOutsideUses(name, was)
	}
}

// namesAtRisk returns, sorted, the members that may differ, and the attributes that those used to assign.
func (x *comparison) namesAtRisk() []string {
	names := slices.Clone(x.names)
	for _, name := range x.names {
		for _, d := range x.before.index.Lookup(x.pair.before, name).Definitions {
			for _, a := range x.before.index.AssignmentsIn(d, members.Get) {
				if a.Name != "" {
					names = append(names, a.Name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// supplier returns the definition by which instances of a class have an attribute: its own, or else a method that assigns it.
func (s *Side) supplier(class *resolve.Class, name string) *members.Definition {
	if d := s.index.Lookup(class, name).Winner(); d != nil {
		return d
	}
	if assignments := s.index.Assignments(class, name); len(assignments) > 0 {
		return assignments[len(assignments)-1].In
	}
	return nil
}

// use is a place where a method needs an attribute of its own object.
type use struct {
	*members.Call
	in members.Method
}

type usesKey struct {
	class *resolve.Class
	name  string
}

// usesOf returns the uses of a name in the methods of a new class itself, but for those that are prepared for its absence.
func (c *comparer) usesOf(class *resolve.Class, name string) []use {
	uses, known := c.uses[usesKey{class, name}]
	if known {
		return uses
	}
	for method := range c.after.index.MethodsNaming(class, name) {
		needs := func(u *body.Use) bool {
			isRead := u.Action == body.Call || u.Action == body.Read
			return isRead && !u.Implicit && !u.Raw && method.Code.Mangle(u.Name) == name && !members.MayBeMissing(method.Code, u)
		}
		for _, call := range c.after.index.Calls(method.Code, needs) {
			uses = append(uses, use{call, method})
		}
	}
	c.uses[usesKey{class, name}] = uses
	return uses
}

// judgeUse follows one use on both sides.
func (x *comparison) judgeUse(u use) {
	oldCall := &members.Call{Name: u.Name, Form: u.Form, OfInstance: u.OfInstance, Class: x.oldOf[u.Class]}
	if u.HandsOver() && !u.OfInstance && oldCall.Class == nil {
		return
	}
	before, after := x.before.index.Land(x.pair.before, oldCall), x.after.index.Land(x.pair.after, u.Call)
	doubt := first(after.Doubts, before.Doubts)
	switch {
	case after.Definition == nil && after.Fault == "":
		x.judgeLoss(u, before.Definition, doubt)
	case after.Definition != nil && before.Definition != nil:
		x.judgeArguments(u, before.Definition, after.Definition, doubt)
	}
}

// judgeLoss looks at a use for which no class has a definition now. was is the one that it found before; or nil.
func (x *comparison) judgeLoss(u use, was *members.Definition, doubt *resolve.Doubt) {
	if !u.HandsOver() {
		if x.has(x.pair.after, u.Name) || x.libraryExpects(u.Name) {
			return
		}
		was = x.before.supplier(x.pair.before, u.Name)
		doubt = cmp.Or(doubt, x.otherSupplier(u.Name, was))
	}
	if was == nil {
		return
	}
	if all, newly := x.subclassesSupply(u); newly {
		return
	} else if all && doubt == nil {
		what := x.pair.after.BareName() + " may have no instances, and its subclasses supply " + u.Name
		doubt = &resolve.Doubt{What: what, Place: x.After.Place(), Remedy: "look for its instances"}
	}
	x.addUse(u, fmt.Sprintf("%s uses %s, which is gone", member(u.in.Definition), u.Spelled()), x.blameLoss(was), doubt)
}

// judgeArguments looks at a call of the user's that finds a definition on both sides. Where a library calls, the
// fault is an override's, and the rules find it.
func (x *comparison) judgeArguments(u use, was, is *members.Definition, doubt *resolve.Doubt) {
	misfit := rules.Misfit(u.in, u.Call, is)
	if misfit == "" || rules.Misfit(u.in, u.Call, was) != "" || !x.isOurs(u.in.Owner) || members.Catches(u.In, u.Use.Guard, "TypeError") {
		return
	}
	if u.HandsOver() || len(x.after.index.Assignments(x.pair.after, u.Name)) == 0 {
		x.addUse(u, fmt.Sprintf("%s calls %s, which now %s", member(u.in.Definition), member(is), misfit), x.blameDefinitions(was, is), doubt)
	}
}

// addUse adds a use that fails, if its method can run. One in a library is filed under the class.
func (x *comparison) addUse(u use, message string, cause Cause, doubt *resolve.Doubt) {
	if !x.after.index.MayRun(x.pair.after, u.in.Definition, u.in.Accessor) {
		return
	}
	fault := explain.Diagnostic{Message: message, Place: u.Place}
	if !x.isOurs(u.in.Owner) {
		fault.Place, fault.Notes = x.After.Place(), []explain.Note{{Message: "the use", Code: explain.Excerpt(u.Whole()), Place: u.Place}}
	}
	x.addFault(Fails, u.Name, fault, cause, cmp.Or(doubt, versionTest(u)))
}

// libraryExpects reports whether a library's method used to assign an attribute that the library still needs. It
// then sets that in some way that isn't followed.
func (x *comparison) libraryExpects(name string) bool {
	was := x.before.supplier(x.pair.before, name)
	return was != nil && was.Name != name && x.before.isInstalled(was.Owner) && slices.ContainsFunc(x.pair.after.MRO(), func(class *resolve.Class) bool {
		return !x.isOurs(class) && len(x.usesOf(class, name)) > 0
	})
}

// isInstalled reports whether a class is the standard library's or a package's.
func (s *Side) isInstalled(class *resolve.Class) bool {
	return class.Node == nil || class.Module.InLibrary() || s.Project.Installed(class.Module.Path)
}

// versionTest returns a doubt if a use stands under a test that depends on no argument, as one of a library's version does.
func versionTest(u use) (doubt *resolve.Doubt) {
	u.Use.Guard.Within(func(g *body.Guard) bool {
		if g.Static && (g.Kind == body.If || g.Kind == body.Else || g.Kind == body.Unless) {
			place := resolve.Place{File: u.Place.File, Span: g.Span}
			doubt = &resolve.Doubt{What: "`" + explain.Excerpt(place) + "` may keep it from running", Place: place, Remedy: "read that test"}
		}
		return doubt != nil
	})
	return doubt
}

// has reports whether a new class, its metaclass or its instances have an attribute.
func (c *comparer) has(class *resolve.Class, name string) bool {
	return c.after.supplier(class, name) != nil || c.after.index.Lookup(class.Metaclass, name).Winner() != nil
}

// otherSupplier returns a doubt if other code may supply an attribute that the class has lost.
func (x *comparison) otherSupplier(name string, was *members.Definition) *resolve.Doubt {
	if d := x.after.index.Fallback(x.pair.after); d != nil {
		return &resolve.Doubt{What: member(d) + " may supply it", Place: d.Place, Remedy: "read that method"}
	}
	if was == nil || was.Name == name {
		return nil
	}
	if was.Name != "__init__" {
		return &resolve.Doubt{What: member(was) + " used to set it, and code outside the class may now", Place: was.Place, Remedy: "run the code"}
	}
	links, _ := x.after.index.Construction(x.pair.after)
	for _, link := range links {
		if link.Code == nil {
			continue
		}
		for _, u := range link.Facts().Uses {
			if u.Action == body.Escape && u.Ref != nil && mayAssign(members.Referent(link.Code, u.Ref).Function, name) {
				place := resolve.Place{File: link.Code.File(), Span: u.Span}
				return &resolve.Doubt{What: "a function that " + member(link.Definition) + " hands self to may set it", Place: place, Remedy: "read it"}
			}
		}
	}
	return nil
}

func mayAssign(fn *resolve.Function, name string) bool {
	return fn != nil && body.MayAssign(fn.Def, name)
}

// subclassesSupply reports whether the class has subclasses, and a use still works in each of them; and if so,
// whether one has only now been given the member, as when a method moves down.
func (x *comparison) subclassesSupply(u use) (all, newly bool) {
	for _, class := range x.checker.Subclasses(x.pair.after) {
		d := x.after.index.Land(class, u.Call).Definition
		if !u.HandsOver() {
			d = x.after.supplier(class, u.Name)
		}
		if d == nil {
			return false, false
		}
		old, owner := x.before.find(class.Name()), x.before.find(d.Owner.Name())
		all, newly = true, newly || old == nil || owner == nil || !old.IsSubclassOf(owner) || x.before.own(owner, d.Name) == nil
	}
	return all, newly
}

// findOutsideUses adds the uses of a lost member by other code: Cart.create(), and cart.flush() after cart = Cart().
func (x *comparison) findOutsideUses(name string, was *members.Definition) {
	class := x.pair.after
	if class.Node == nil || x.has(class, name) || x.libraryExpects(name) {
		return
	}
	report := func(place resolve.Place) {
		fault := explain.Diagnostic{Message: fmt.Sprintf("this uses %s.%s, which is gone", class.BareName(), name), Place: place}
		if !x.failsAt(place) {
			x.addFault(Fails, name, fault, x.blameLoss(was), cmp.Or(first(x.after.index.Lookup(class, name).Doubts), x.otherSupplier(name, was)))
		}
	}
	for call := range x.checker.Hierarchy.InstantiationsNaming(class, name) {
		if call.Module.Expects(call.Call.Span, "AttributeError", "'"+name+"'") {
			continue
		}
		if call.Method != "" {
			report(call.Place())
			continue
		}
		for _, u := range call.Uses() {
			if u.Name == name {
				if !u.Store && !call.Module.Expects(u.Place.Span, "AttributeError", "'"+name+"'") {
					report(u.Place)
				}
				break
			}
		}
	}
}
