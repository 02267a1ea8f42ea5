package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

var missingMethod = &Rule{
	Name:         "missing-method",
	Severity:     explain.Warning,
	Summary:      "A class calls a method on self that doesn't exist.",
	Run:          reportMissingMethods,
	NeedsProject: true,
}

func reportMissingMethods(p *Pass) {
	if !p.certainty(p.Class).complete {
		return
	}
	found := p.binder(p.Class.MRO(), "__getattr__") == nil && p.judgeUnboundCalls()
	if !found && len(p.Class.MRO()) > 2 {
		p.judgeMangledReads()
	}
}

// judgeUnboundCalls gives one finding for all that a class lacks, as one base may well have supplied it all.
func (p *Pass) judgeUnboundCalls() (found bool) {
	var first *Finding
	for _, name := range p.unboundCalls(p.Class) {
		if first != nil && len(first.Notes) > skipsShown {
			break
		}
		u, missing := p.missingIn(p.Class, name)
		if !missing || p.isMissingAbove(p.Class, name) {
			continue
		}
		if first != nil {
			first.Notes = append(first.Notes, quote(u.Whole(), "no class defines "+name+" either"))
			continue
		}
		class := p.names().Of(p.Class)
		message := fmt.Sprintf("self.%s in %s finds nothing for an instance of %s", name, p.member(u.in.Definition), class)
		first = p.reportAt(name, message, quote(u.Whole(), "no class of the MRO defines "+name), p.noteOnInstances())
		first.Advice = fmt.Sprintf("define %s, or give %s a base that does", name, class)
		if mixin := p.mixinWith(name, p.Class); mixin != nil {
			first.Notes = append(first.Notes, explain.Note{Message: mixin.BareName() + " defines it, but is not an ancestor", Place: mixin.Place})
		} else if nearest := p.Index.Nearest(p.Class, name); len(nearest) > 0 {
			first.Advice = "did you mean " + strings.Join(nearest, " or ") + "? Else " + first.Advice
		}
	}
	return first != nil
}

// unboundCalls returns the names that the methods of an MRO may call on self, and that none of its class bodies binds.
func (c *Context) unboundCalls(class *resolve.Class) []string {
	return c.draft.memosOf(class).unboundCalls.get(c, func() (names []string) {
		add := func(name string, suppliers []*resolve.Class) {
			if c.binder(suppliers, name) == nil && !c.isAssigned(suppliers, name) {
				names = append(names, name)
			}
		}
		suppliers := class.MRO()
		for name := range c.Index.Outline(class).Mentions(body.MayCall) {
			add(name, suppliers)
		}
		if len(class.Bases()) == 1 { // the rest of the MRO is the base's
			suppliers = suppliers[:min(1, len(suppliers))]
		}
		for _, base := range class.Bases() {
			for _, name := range c.unboundCalls(base) {
				add(name, suppliers)
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	})
}

type missingKey struct {
	class *resolve.Class
	name  string
}

type missingAboveKey missingKey

// isMissingAbove reports whether an ancestor has the finding already.
func (c *Context) isMissingAbove(class *resolve.Class, name string) bool {
	return slices.ContainsFunc(class.Bases(), func(base *resolve.Class) bool {
		return c.callsUnbound(base, name) && remember(c, missingAboveKey{base, name}, func() bool {
			if c.isMissingAbove(base, name) {
				return true
			}
			_, missing := c.missingIn(base, name)
			return missing
		})
	})
}

func (c *Context) callsUnbound(class *resolve.Class, name string) bool {
	_, found := slices.BinarySearch(c.unboundCalls(class), name)
	return found
}

// missingIn returns a call of a name that runs in a class with instances, and finds nothing.
func (c *Context) missingIn(class *resolve.Class, name string) (use, bool) {
	if !c.mayLack(class, name) {
		return use{}, false
	}
	u := remember(c, missingKey{class, name}, func() (u use) {
		binds := func(below *resolve.Class) bool { return c.binder(below.MRO(), name) != nil }
		supplies := func(below *resolve.Class) bool { return !c.lacks(below, name) }
		isUnprepared := func(u use) bool {
			return u.Use.Action == body.Call && !members.MayBeMissing(u.In, u.Use) && !isPrepared(u.Call, "AttributeError") && !c.mayBePlainFunction(u.in)
		}
		isCalled := func(wanted func(use) bool) (found bool) {
			u, found = c.firstUseLike(class, class.MRO(), name, body.MayCall, wanted)
			return found
		}
		// The first test clears most mixins. The other questions about the project come last, as each may load many modules.
		isMissing := c.seemsToLack(class, name) && c.all(
			func() bool { return len(class.MRO()) > 2 || c.isInstantiated(class) },
			func() bool { return isCalled(isUnprepared) },
			func() bool { return c.isSureToLack(class, name) || c.mayBeMixinMethod(class, name) },
			func() bool { return !c.hasSubclass(class, binds) },
			func() bool { return isCalled(func(u use) bool { return isUnprepared(u) && c.isWanted(class, u) }) },
			func() bool { return c.hasInstances(class, supplies) },
			func() bool { return !c.isSetFromOutside(class, name) },
			func() bool { return c.lacks(class, name) },
		)
		if !isMissing {
			return use{}
		}
		return u
	})
	return u, u.Call != nil
}

// mayLack reports whether the outlines leave room for a class to be at fault for a name that it doesn't bind.
func (c *Context) mayLack(class *resolve.Class, name string) bool {
	return (c.mayMention(class.MRO()[:1], name, body.MayCall) || c.isUsedWithout(class, name)) && !isDeclared(class, name)
}

// isUsedWithout reports whether an ancestor always calls a name, and the class's own module makes an instance.
// A base may count on what only some subclasses supply, so it takes that much to show a use.
func (c *Context) isUsedWithout(class *resolve.Class, name string) bool {
	calls := func(ancestor *resolve.Class) bool { return c.alwaysCalls(ancestor, name) }
	return class.Node != nil && slices.ContainsFunc(class.MRO(), calls) && share(c, madeAtHomeKey{class}, func() bool {
		for range c.Hierarchy.InstantiationsIn(class.Module, class, func(string) bool { return false }) {
			return true
		}
		return false
	})
}

type madeAtHomeKey struct{ *resolve.Class }

type alwaysCallsKey missingKey

// alwaysCalls reports whether some method of a class calls self.name, whatever its arguments are.
func (c *Context) alwaysCalls(class *resolve.Class, name string) bool {
	return c.mayMention([]*resolve.Class{class}, name, body.MayCall) && remember(c, alwaysCallsKey{class, name}, func() bool {
		return slices.ContainsFunc(c.ownUsesLike(class, name, body.MayCall), func(u use) bool { return u.Use.Action == body.Call && !u.Conditional })
	})
}

// isWanted reports whether a call is the business of a class. A method may count on what only some subclasses
// supply, and a class that lacks it may simply never use that method.
func (c *Context) isWanted(class *resolve.Class, u use) bool {
	runs := func() bool { return !u.Conditional && c.isInstantiated(class) }
	if u.in.Owner != class && (!runs() || !c.isUsedBy(class, u.in)) {
		return false
	}
	if !c.isSuppliedBelow(u.in.Owner, u.Name) {
		return true
	}
	if u.Conditional || isInitializer(u.in.Name) {
		return runs()
	}
	_, used := c.outsideUse(class, u.in.Name, func(use hierarchy.Use) bool { return use.Call != nil })
	return used
}

type suppliedBelowKey missingKey

// isSuppliedBelow reports whether some subclass may have an attribute.
func (c *Context) isSuppliedBelow(class *resolve.Class, name string) bool {
	return remember(c, suppliedBelowKey{class, name}, func() bool {
		return c.hasSubclass(class, func(below *resolve.Class) bool { return !c.lacks(below, name) })
	})
}

// mayBePlainFunction reports whether a method's first parameter may be no instance: the class body puts it into
// a table, or the metaclass picks it out of the namespace by its name, as to make a static method of it.
func (c *Context) mayBePlainFunction(m members.Method) bool {
	isStored := scope.Has(m.Owner.Node.Body, func(stmt syntax.Stmt) bool {
		assign, ok := stmt.(*syntax.Assign)
		if !ok {
			return false
		}
		_, intoTable := assign.Targets[0].(*syntax.Subscript)
		_, isTable := syntax.Force(assign.Value).(*syntax.Dict)
		return (intoTable || isTable) && syntax.Any(assign.Value, func(name *syntax.Name) bool { return name.ID == m.Name })
	})
	return isStored || slices.ContainsFunc(c.Index.Chain(m.Owner.Metaclass, "__new__").Links, func(link *members.Link) bool {
		return link.Code != nil && syntax.Any(link.Code.Def, func(s *syntax.String) bool { return s.Value() == m.Name })
	})
}

// lacks reports whether nothing can give an instance of a class an attribute. Code that computes names may set
// this one, but hardly does if it is the name of some mixin's method.
func (c *Context) lacks(class *resolve.Class, name string) bool {
	return c.seemsToLack(class, name) && (c.isSureToLack(class, name) || c.mayBeMixinMethod(class, name) && c.mixinWith(name, class) != nil)
}

// seemsToLack reports whether no code that names an attribute gives it to an instance of a class.
func (c *Context) seemsToLack(class *resolve.Class, name string) bool {
	if !c.certainty(class).complete || c.binder(class.MRO(), name) != nil || isDeclared(class, name) {
		return false
	}
	if c.Index.Lookup(class, name).Winner() != nil || c.Index.Fallback(class) != nil || len(c.Index.Assignments(class, name)) > 0 {
		return false
	}
	// The call may be on a class.
	return c.Index.Lookup(class.Metaclass, name).Winner() == nil && !class.IsSubclassOf(typeOf(class)) && c.Index.Fallback(class.Metaclass) == nil
}

// isSureToLack reports whether no code that computes names can supply what a class seems to lack.
func (c *Context) isSureToLack(class *resolve.Class, name string) bool {
	mayCompute := func(ancestor *resolve.Class) bool { return c.mayComputeAttribute(ancestor, name) }
	return c.isSureOfNone(class, c.Index.Lookup(class, name).Doubts) && !slices.ContainsFunc(class.MRO(), mayCompute)
}

// mayBeMixinMethod reports whether the summaries know a mixin with a method that nothing may make for a class.
func (c *Context) mayBeMixinMethod(class *resolve.Class, name string) bool {
	topic, mark := c.topics.mixinMethods, hierarchy.MarkOf(name)
	return !c.Index.MayHaveMethod(class, name) && c.Hierarchy.Decide(func(project *hierarchy.Project) bool { return project.Count(topic, mark) > 0 })
}

// isDeclared reports whether a class body of an MRO annotates a name, and so promises that something sets it.
func isDeclared(class *resolve.Class, name string) bool {
	return slices.ContainsFunc(class.MRO(), func(ancestor *resolve.Class) bool {
		return ancestor.Node != nil && scope.Has(ancestor.Node.Body, func(stmt syntax.Stmt) bool {
			field, ok := stmt.(*syntax.AnnAssign)
			return ok && syntax.Mangle(ancestor.Node.Name.Name, syntax.LastName(field.Target)) == name
		})
	})
}

type computedWritesKey struct{ *resolve.Class }

// mayComputeAttribute reports whether a method of a class may set an attribute by a name that it computes.
func (c *Context) mayComputeAttribute(class *resolve.Class, name string) bool {
	patterns := remember(c, computedWritesKey{class}, func() (patterns []*body.Pattern) {
		mayCompute := func(def *syntax.FuncDef) bool {
			onlyRelays := def.Name.Name == "__setattr__" || def.Name.Name == "__setstate__"
			return !onlyRelays && class.Place.File.MayHold(def.BodySpan, "setattr", "__dict__", "vars")
		}
		for method := range c.Index.MethodsAmong(class, c.Index.Outline(class).LooseDefs(), mayCompute) {
			for _, use := range method.Facts().Uses {
				if use.Action == body.Write && use.Pattern != nil {
					patterns = append(patterns, use.Pattern)
				}
			}
		}
		return patterns
	})
	return slices.ContainsFunc(patterns, func(pattern *body.Pattern) bool { return pattern.Matches(name) })
}

// isSetFromOutside reports whether the modules of a class's MRO, or those that call it, assign an attribute of
// some name on any object.
func (c *Context) isSetFromOutside(class *resolve.Class, name string) bool {
	var files []*syntax.File
	for _, ancestor := range class.MRO() {
		files = append(files, ancestor.Place.File)
	}
	for _, call := range c.callsOf(class) {
		files = append(files, call.Module.File)
	}
	return slices.ContainsFunc(slices.Compact(files), func(file *syntax.File) bool {
		return file != nil && share(c, outsideWriteKey{file, name}, func() bool {
			return slices.ContainsFunc(scope.AttributeWrites(file, file, name), func(write scope.AttributeWrite) bool {
				return write.Func == nil || syntax.LastName(write.Owner) != write.Func.FirstParameter()
			})
		})
	})
}

type outsideWriteKey struct {
	file *syntax.File
	name string
}

// typeOf returns the builtin type, whose subclasses have classes for instances.
func typeOf(class *resolve.Class) *resolve.Class { return class.MRO()[len(class.MRO())-1].Metaclass }
