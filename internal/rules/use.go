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
}

// ownUses returns the uses of a name in the methods of a class itself.
func (c *Context) ownUses(class *resolve.Class, name string) []use {
	outline := c.Index.Outline(class)
	if outline.Mention(name) == 0 {
		return nil
	}
	return remember(c, ownUsesKey{class, name}, func() (uses []use) {
		mentions := func(def *syntax.FuncDef) bool {
			for mentioned := range body.Mentions(def) {
				if outline.Mangle(mentioned) == name {
					return true
				}
			}
			return false
		}
		for method := range c.Index.MethodsAmong(class, outline.DefsNaming(name), mentions) {
			isPlain := func(u *body.Use) bool {
				return u.On == body.Self && !u.Indirect && !u.Raw && outline.Mangle(u.Name) == name
			}
			if method.Kind != resolve.StaticMethod && method.Facts().Problem == nil {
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
	for _, ancestor := range among {
		for _, u := range c.ownUses(ancestor, name) {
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
	if known, ok := c.memos[reachedKey{class, name}]; ok {
		return known.value.(bool)
	}
	c.memos[reachedKey{class, name}] = memo{value: false} // methods that only call each other aren't reached
	_, reached := c.firstUse(class, class.MRO(), name, func(use) bool { return true })
	reached = reached || !slices.ContainsFunc(class.MRO(), func(ancestor *resolve.Class) bool { return len(c.ownUses(ancestor, name)) > 0 })
	c.memos[reachedKey{class, name}] = memo{value: reached}
	return reached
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
		return outline.Mention(name)&body.MayWrite != 0 && slices.ContainsFunc(outline.DefsNaming(name), assigns)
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

// override is a name that a class binds, and that an ancestor other than object binds too.
type override struct {
	name     string
	def      *syntax.FuncDef // nil if something else binds it
	ancestor *resolve.Class  // the nearest that binds it
}

type overridesKey struct{ *resolve.Class }

// overridesIn returns those of a class, as far as the outlines show them.
func (c *Context) overridesIn(class *resolve.Class) []override {
	mro := class.MRO()
	if len(mro) <= 2 {
		return nil
	}
	return share(c, overridesKey{class}, func() (found []override) {
		own, above := c.Index.Outline(class), make([]*members.Outline, len(mro)-2)
		for i := range above {
			above[i] = c.Index.Outline(mro[i+1])
		}
		for _, name := range own.Names() {
			if i := slices.IndexFunc(above, func(o *members.Outline) bool { return o.Binds(name) }); i >= 0 {
				found = append(found, override{name, own.Def(name), mro[i+1]})
			}
		}
		return found
	})
}

type extensionsKey struct{ *resolve.Class }

// extensionsIn returns the overrides of a class that pass the call on.
func (c *Context) extensionsIn(class *resolve.Class) []override {
	overrides := c.overridesIn(class)
	if len(overrides) == 0 {
		return nil
	}
	return share(c, extensionsKey{class}, func() (found []override) {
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
			if !slices.ContainsFunc(body.Of(o.def).Uses, isWanted) {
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

// superUsers yields the methods of a class itself that mention super.
func (c *Context) superUsers(class *resolve.Class, wanted func(*body.Facts) bool) iter.Seq[members.Method] {
	return c.Index.Methods(class, func(def *syntax.FuncDef) bool {
		return def.Mentions&syntax.MentionsSuper != 0 && wanted(body.Of(def))
	})
}

// bringsTogether reports whether a class is the first to have all of some ancestors: none of its bases does.
func bringsTogether(class *resolve.Class, ancestors ...*resolve.Class) bool {
	return !slices.ContainsFunc(class.Bases(), func(base *resolve.Class) bool {
		return !slices.ContainsFunc(ancestors, func(ancestor *resolve.Class) bool { return !base.IsSubclassOf(ancestor) })
	})
}
