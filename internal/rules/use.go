package rules

import (
	"iter"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// This file finds where methods use self.name, and which names a class overrides.

// use is a place where a method says self.name.
type use struct {
	*members.Call
	in members.Method
}

type ownUsesKey struct {
	class *resolve.Class
	name  string
	how   body.Mention
}

// ownUses returns the uses of a name in the methods of a class itself.
func (c *Context) ownUses(class *resolve.Class, name string) []use {
	return c.ownUsesLike(class, name, body.MayRead)
}

// ownUsesLike is ownUses, but only for the methods that may use the name in one of some ways.
func (c *Context) ownUsesLike(class *resolve.Class, name string, how body.Mention) []use {
	outline := c.Index.Outline(class)
	if outline.Mention(name)&how == 0 {
		return nil
	}
	return remember(c, ownUsesKey{class, name, how}, func() (uses []use) {
		isPlain := func(u *body.Use) bool {
			return u.On == body.Self && !u.Indirect && !u.Raw && outline.Mangle(u.Name) == name
		}
		isSound := func(def *syntax.FuncDef) bool { return body.Of(def).Problem == nil }
		for method := range c.Index.MethodsAmong(class, outline.DefsMentioning(name, how), isSound) {
			if method.Kind != resolve.StaticMethod {
				for _, call := range c.Index.Calls(method.Code, isPlain) {
					uses = append(uses, use{call, method})
				}
			}
		}
		return uses
	})
}

// firstUse returns the first use of a name that passes a test, in a method of some classes that runs in one class.
func (c *Context) firstUse(class *resolve.Class, among []*resolve.Class, name string, wanted func(use) bool) (use, bool) {
	return c.firstUseLike(class, among, name, body.MayRead, wanted)
}

// firstUseLike is firstUse for a test that only some ways of use can pass.
func (c *Context) firstUseLike(class *resolve.Class, among []*resolve.Class, name string, how body.Mention, wanted func(use) bool) (use, bool) {
	for _, ancestor := range among {
		for _, u := range c.ownUsesLike(ancestor, name, how) {
			if wanted(u) && c.runsIn(class, u.in) && c.isReached(class, u.in.Name) {
				return u, true
			}
		}
	}
	return use{}, false
}

// runsIn reports whether a method is sure to be part of its name's chain in a class.
func (c *Context) runsIn(class *resolve.Class, m members.Method) bool {
	member := c.Index.Lookup(class, m.Name)
	if member.Winner() == m.Definition {
		return c.isSure(class, member.Doubts, m.Owner)
	}
	chain := c.Index.ChainOf(member, m.Accessor)
	return chain.LinkOf(m.Definition) != nil && c.isSure(class, chain.Doubts, m.Owner)
}

type reachedKey struct {
	class *resolve.Class
	name  string
}

// isReached reports whether anything may use a member on an instance of a class. A private one isn't reached if
// the methods that use it have all been replaced.
func (c *Context) isReached(class *resolve.Class, name string) bool {
	if !dotted.IsPrivate(name) {
		return true
	}
	m := memoFor[bool](c, reachedKey{class, name})
	if m.known {
		return m.value
	}
	m.known = true // and false for now: methods that only call each other aren't reached
	_, reached := c.firstUse(class, class.MRO(), name, func(use) bool { return true })
	m.value = reached || !slices.ContainsFunc(class.MRO(), func(ancestor *resolve.Class) bool { return len(c.ownUses(ancestor, name)) > 0 })
	return m.value
}

// isUsedBy reports whether a class's own methods, or the code that makes an instance of it, use a member.
func (c *Context) isUsedBy(class *resolve.Class, m members.Method) bool {
	if m.Owner == class || isInitializer(m.Name) || len(c.ownUses(class, m.Name)) > 0 {
		return true
	}
	_, used := c.outsideUse(class, m.Name, func(hierarchy.Use) bool { return true })
	return used
}

// mayMention reports whether the methods of some classes may use self.name in one of some ways.
func (c *Context) mayMention(classes []*resolve.Class, name string, how body.Mention) bool {
	return slices.ContainsFunc(classes, func(class *resolve.Class) bool { return c.Index.Outline(class).Mention(name)&how != 0 })
}

// isAssigned reports whether a method of some classes has a plain assignment of self.name.
func (c *Context) isAssigned(classes []*resolve.Class, name string) bool {
	return slices.ContainsFunc(classes, func(class *resolve.Class) bool {
		outline := c.Index.Outline(class)
		assigns := func(def *syntax.FuncDef) bool { return outline.Assigns(def, name) }
		return slices.ContainsFunc(outline.DefsMentioning(name, body.MayWrite), assigns)
	})
}

// binder returns the first of some classes whose body binds a name; or nil.
func (c *Context) binder(classes []*resolve.Class, name string) *resolve.Class {
	for _, class := range classes {
		if c.Index.Outline(class).Binds(name) {
			return class
		}
	}
	return nil
}

// mayDefine reports whether the body of a class binds a name, or @dataclass may.
func (c *Context) mayDefine(class *resolve.Class, name string) bool {
	outline := c.Index.Outline(class)
	return outline.Binds(name) && (!outline.IsGuess(name) || class.IsDataclass())
}

// override is a name that a class binds, and that an ancestor other than object binds too.
type override struct {
	name     string
	def      *syntax.FuncDef // nil if something else binds it
	ancestor *resolve.Class  // the nearest that binds it
}

// overridesIn returns those of a class, as far as the outlines show them.
func (c *Context) overridesIn(class *resolve.Class) []override {
	mro := class.MRO()
	if len(mro) <= 2 {
		return nil
	}
	return c.draft.memosOf(class).overrides.get(c, func() (found []override) {
		own, above := c.Index.Outline(class), make([]*members.Outline, 0, 16)
		for _, ancestor := range mro[1 : len(mro)-1] {
			above = append(above, c.Index.Outline(ancestor))
		}
		for _, name := range own.Names() {
			if i := slices.IndexFunc(above, func(o *members.Outline) bool { return o.Binds(name) }); i >= 0 {
				found = append(found, override{name, own.Def(name), mro[i+1]})
			}
		}
		return found
	})
}

// extensionsIn returns the overrides of a class that pass the call on.
func (c *Context) extensionsIn(class *resolve.Class) []override {
	overrides := c.overridesIn(class)
	if len(overrides) == 0 {
		return nil
	}
	return c.draft.memosOf(class).extensions.get(c, func() (found []override) {
		for _, o := range overrides {
			if passesOn(o.def) {
				found = append(found, o)
			}
		}
		return found
	})
}

// handovers yields the calls by which the overrides of the statement's class pass their own names on, each with the
// definition that it is sure to reach. The test picks the uses that are worth following.
func (p *Pass) handovers(wanted func(*syntax.FuncDef, *body.Use) bool) iter.Seq2[use, *members.Definition] {
	return func(yield func(use, *members.Definition) bool) {
		for _, o := range p.extensionsIn(p.Class) {
			isWanted := func(u *body.Use) bool {
				return u.Name == o.name && u.Call != nil && (u.On.IsSuper() || u.On == body.Named) && wanted(o.def, u)
			}
			if !slices.ContainsFunc(body.OpeningOf(o.def).Uses, isWanted) {
				continue
			}
			method, kept := p.Index.MethodOf(p.Class, o.def)
			if !kept {
				continue
			}
			for _, call := range p.Index.Calls(method.Code, isWanted) {
				landing := p.Index.Land(p.Class, call)
				if landing.Definition != nil && p.landsSurely(p.Class, landing) && !yield(use{call, method}, landing.Definition) {
					return
				}
			}
		}
	}
}

// inheritsDef reports whether an ancestor has a def statement of a name that passes a test.
func (p *Pass) inheritsDef(name string, wanted func(*syntax.FuncDef) bool) bool {
	return slices.ContainsFunc(p.Class.MRO()[1:], func(ancestor *resolve.Class) bool {
		def := p.Index.Outline(ancestor).Def(name)
		return def != nil && wanted(def)
	})
}

// bringsTogether reports whether a class is the first to have all of some ancestors: none of its bases does.
func bringsTogether(class *resolve.Class, ancestors ...*resolve.Class) bool {
	return !slices.ContainsFunc(class.Bases(), func(base *resolve.Class) bool {
		return !slices.ContainsFunc(ancestors, func(ancestor *resolve.Class) bool { return !base.IsSubclassOf(ancestor) })
	})
}
