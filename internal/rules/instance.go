package rules

import (
	"cmp"
	"iter"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// instantiations yields the calls of the project that make an instance of a class.
func (c *Context) instantiations(class *resolve.Class) iter.Seq[hierarchy.Instantiation] {
	return c.Hierarchy.Instantiations(class, func(method string) bool { return c.draft.isFactory(class, method) })
}

type instanceKey struct{ *resolve.Class }

// instanceOf returns the first place where the project makes an instance of a class; or nowhere.
func (c *Context) instanceOf(class *resolve.Class) resolve.Place {
	return share(c, instanceKey{class}, func() resolve.Place {
		for call := range c.instantiations(class) {
			return call.Place()
		}
		return resolve.Place{}
	})
}

func (c *Context) isInstantiated(class *resolve.Class) bool { return c.instanceOf(class).File != nil }

// CopyInstances notes that a class is instantiated wherever another context found its earlier self to be.
func (c *Context) CopyInstances(class *resolve.Class, from *Context, earlier *resolve.Class) {
	if place := memoFor[resolve.Place](from.draft, instanceKey{earlier}); place.known {
		*memoFor[resolve.Place](c.draft, instanceKey{class}) = *place
	}
}

// isFactory reports whether a member is a class method that calls its class.
func (c *Context) isFactory(class *resolve.Class, name string) bool {
	owner := c.binder(class.MRO(), name)
	if owner == nil || c.Index.Outline(owner).Def(name) == nil || len(c.Index.Outline(owner).Def(name).Decorators) == 0 {
		return false
	}
	if d := c.Index.Lookup(class, name).Winner(); d == nil || d.Kind != resolve.ClassMethod {
		return false
	}
	return slices.ContainsFunc(c.Index.Chain(class, name).Links, func(link *members.Link) bool {
		return link.Code != nil && slices.ContainsFunc(link.Facts().Uses, func(use *body.Use) bool {
			return use.Implicit && use.On == body.Self && use.Name == "__call__"
		})
	})
}

// makesOthers reports whether calling a class may give an instance of another, as its __new__ sees fit.
func (c *Context) makesOthers(class *resolve.Class) bool {
	return slices.ContainsFunc(c.Index.Chain(class, "__new__").Links, func(link *members.Link) bool {
		if link.Code == nil {
			return false
		}
		passesClass := func(step members.Step) bool {
			arguments := step.Arguments()
			return arguments != nil && len(arguments.Args) > 0 && arguments.Args[0].Value.Kind == body.IsSelf
		}
		return link.Facts().RebindsSelf || link.Facts().Inspects != 0 || !slices.ContainsFunc(link.Steps, passesClass)
	})
}

// hasInstances reports whether a class is meant to have instances as it stands, and is no mixin or abstract base
// that others are to complete. Frameworks make most instances, so it is enough that the class builds on one with
// a constructor, and that no subclass passes the test of completing it.
func (c *Context) hasInstances(class *resolve.Class, completes func(*resolve.Class) bool) bool {
	if c.makesOthers(class) {
		return false
	}
	if c.isInstantiated(class) {
		return true
	}
	mayComplete := func(below *resolve.Class) bool { return !c.certainty(below).complete || completes(below) }
	return c.buildsOnConstructor(class) && len(c.abstractMethods(class)) == 0 &&
		!c.hasSubclass(class, mayComplete) && !slices.ContainsFunc(subclassesFromCalls(class), mayComplete)
}

// subclassesFromCalls returns those that a class's own module makes without a statement, as type(name, bases, {}) does.
func subclassesFromCalls(class *resolve.Class) (below []*resolve.Class) {
	if class.Module == nil {
		return nil
	}
	for _, call := range class.Module.ClassCalls(resolve.CallFilter{}) {
		if !call.Class.Same(class) && call.Class.IsSubclassOf(class) {
			below = append(below, call.Class)
		}
	}
	return below
}

// buildsOnConstructor reports whether an ancestor of a class has a constructor that ends its chain, as a mixin's doesn't.
func (c *Context) buildsOnConstructor(class *resolve.Class) bool {
	return slices.ContainsFunc(class.MRO()[1:], c.hasConstructor)
}

func (c *Context) hasConstructor(class *resolve.Class) bool {
	outline := c.Index.Outline(class)
	if isObject(class) || !outline.Binds("__init__") && !outline.Binds("__new__") {
		return false
	}
	d := cmp.Or(c.Index.Own(class, "__init__"), c.Index.Own(class, "__new__"))
	if d == nil || d.Forwards {
		return false
	}
	// One that hands *args or **kwargs on to object expects another class there.
	return d.Func == nil || len(class.MRO()) > 2 || !body.Of(d.Func.Def).Kwargs.PassedOn && !body.Of(d.Func.Def).Args.PassedOn
}

// Subclasses returns the classes of the project that inherit from one, nearest first.
func (c *Context) Subclasses(class *resolve.Class) (below []*resolve.Class) {
	for _, d := range c.Hierarchy.Below(class) {
		if isSubclass(d, class) {
			below = append(below, d.Class)
		}
	}
	return below
}

// isSubclass tells, of the statements below a class, those that make a subclass from its own and from those that fail.
func isSubclass(d *resolve.Definition, of *resolve.Class) bool {
	return !d.Class.Same(of) && d.Class.MRO() != nil
}

// hasSubclass reports whether one of a class's subclasses passes a test.
func (c *Context) hasSubclass(class *resolve.Class, test func(*resolve.Class) bool) bool {
	return c.Hierarchy.AnyBelow(class, func(d *resolve.Definition) bool { return isSubclass(d, class) && test(d.Class) })
}

func (c *Context) isLeaf(class *resolve.Class) bool {
	return !c.hasSubclass(class, func(*resolve.Class) bool { return true })
}

// noteOnInstances says why a class is taken to have instances.
func (p *Pass) noteOnInstances() explain.Note {
	class := p.names().Of(p.Class)
	if made := p.instanceOf(p.Class); made.File != nil {
		return quote(made, class+" is instantiated")
	}
	return explain.Note{Message: "no subclass of " + class + " supplies it either"}
}

// instantiationsFollowed bounds the calls of one class whose arguments and results are looked at.
const instantiationsFollowed = 50

type callsKey struct{ *resolve.Class }

// callsOf returns the first calls of a class itself, without those of its factories.
func (c *Context) callsOf(class *resolve.Class) []hierarchy.Instantiation {
	return share(c, callsKey{class}, func() (calls []hierarchy.Instantiation) {
		for call := range c.Hierarchy.Instantiations(class, func(string) bool { return false }) {
			if calls = append(calls, call); len(calls) == instantiationsFollowed {
				break
			}
		}
		return calls
	})
}

// outsideUse returns the first use of an attribute of a new instance, by the code that made it, if it passes a test.
func (c *Context) outsideUse(class *resolve.Class, name string, wanted func(hierarchy.Use) bool) (hierarchy.Use, bool) {
	followed := 0
	for call := range c.Hierarchy.InstantiationsBefore(class, name) {
		if followed++; followed > instantiationsFollowed {
			break
		}
		uses := call.Uses()
		if i := slices.IndexFunc(uses, func(use hierarchy.Use) bool { return use.Name == name }); i >= 0 && wanted(uses[i]) {
			return uses[i], true
		}
	}
	return hierarchy.Use{}, false
}
