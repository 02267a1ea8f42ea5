package rules

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// This file finds the uses of super() that go wrong along some MRO, for missing-super-target and super-arguments.

// miss is a call that finds nothing, or a method that can't take its arguments.
type miss struct {
	*members.Call
	in     members.Method
	target *members.Definition // or nil
	misfit string              // what is wrong with the arguments
}

// is reports whether two misses are of one call, and end in one place.
func (m miss) is(other miss) bool { return m.Use == other.Use && m.target == other.target }

// missesIn returns the calls that would go wrong for an instance of a class, if they were made.
func (c *Context) missesIn(class *resolve.Class) []miss {
	return c.memosOf(class).misses.get(c, func() (misses []miss) {
		callers := class.MRO()
		if len(class.Bases()) == 1 && c.certainty(class).complete { // the rest of the MRO is the base's
			callers, misses = callers[:1], slices.Clip(c.missesIn(class.Bases()[0]))
		}
		for i, caller := range callers {
			following := class.MRO()[i+1:]
			for method := range c.Index.Methods(caller, func(def *syntax.FuncDef) bool { return c.mayMiss(caller, def, following) }) {
				for _, call := range c.Index.SuperCalls(method.Code) {
					if m, wrong := c.try(class, method, call); wrong && !c.isWary(class, m) {
						misses = append(misses, m)
					}
				}
			}
		}
		return misses
	})
}

// mayMiss reports whether a method has a use of super() that the outlines of the following classes don't show to fit.
func (c *Context) mayMiss(caller *resolve.Class, def *syntax.FuncDef, following []*resolve.Class) bool {
	return def.Mentions&syntax.MentionsSuper != 0 && slices.ContainsFunc(body.OpeningOf(def).Uses, func(use *body.Use) bool {
		if use.On == body.SuperAfter && use.Ref.Name != caller.Node.Name.Name {
			return true
		}
		return (use.On == body.Super || use.On == body.SuperAfter) && !c.plainlyFits(def, use, following)
	})
}

func (c *Context) plainlyFits(in *syntax.FuncDef, use *body.Use, following []*resolve.Class) bool {
	for _, class := range following {
		if !c.mayDefine(class, use.Name) {
			continue
		}
		if use.Call == nil {
			return true
		}
		var params []syntax.Param
		if def := c.Index.Outline(class).Def(use.Name); def != nil && (len(def.Decorators) == 0 || len(def.Decorators) == len(in.Decorators)) && use.Name != "__new__" {
			params = def.Signature().Params
		} else if class.Node == nil && use.Name != "__new__" {
			var known bool
			if params, known = members.CallableParams(c.Index.Own(class, use.Name)); !known {
				return true
			}
		}
		return params != nil && describeMisfit(members.WithoutSelf(params), use.Call.Shape()) == ""
	}
	return false
}

// try reports whether a call is sure to go wrong for a class.
func (c *Context) try(class *resolve.Class, in members.Method, call *members.Call) (m miss, wrong bool) {
	landing := c.Index.Land(class, call)
	m = miss{Call: call, in: in, target: landing.Definition}
	switch {
	case call.Class == nil || landing.Fault != "" || !c.landsSurely(class, landing):
		return m, false
	case m.target == nil:
		return m, !call.Guarded && !call.Use.Repeated // then it is the fetch that fails
	}
	m.misfit = Misfit(in, call, m.target)
	return m, m.misfit != ""
}

// isWary reports whether a method knows that its call may not fit: it catches the error, looks first, makes the
// call only in some versions, or has another way to make it.
func (c *Context) isWary(class *resolve.Class, m miss) bool {
	exception := "TypeError"
	if m.target == nil {
		exception = "AttributeError"
	}
	if isPrepared(m.Call, exception) {
		return true
	}
	return m.Conditional && slices.ContainsFunc(c.Index.SuperCalls(m.In), func(other *members.Call) bool {
		_, wrong := c.try(class, m.in, other)
		return !wrong && other.Name == m.Name && other.Excludes(m.Call)
	})
}

// isPrepared reports whether a call stands where its exception is caught, under a condition that no argument
// decides, or after a look at what self is.
func isPrepared(call *members.Call, exception string) bool {
	inspects := body.Of(call.In.Def).Inspects
	return call.Conditional && inspects != 0 && inspects < call.Place.Start ||
		call.Use.Guard.Within(func(g *body.Guard) bool { return g.Static }) ||
		members.Catches(call.In, call.Use.Guard, exception)
}

// newMisses returns the misses that are a fault of the statement's class, and of none of its ancestors: at most
// one for each method.
func (p *Pass) newMisses(wanted func(miss) bool, matters func(*resolve.Class, miss) bool) (misses []miss) {
	isFault := func(class *resolve.Class, m miss) bool {
		misses := class == p.Class || slices.ContainsFunc(p.missesIn(class), m.is)
		return misses && matters(class, m) && p.runsIn(class, m.in) && p.isReached(class, m.in.Name)
	}
	for _, m := range p.missesIn(p.Class) {
		if !wanted(m) || slices.ContainsFunc(misses, func(other miss) bool { return other.in.Name == m.in.Name }) || !isFault(p.Class, m) {
			continue
		}
		if !slices.ContainsFunc(p.Class.MRO()[1:], func(ancestor *resolve.Class) bool { return isFault(ancestor, m) }) {
			misses = append(misses, m)
		}
	}
	return misses
}
