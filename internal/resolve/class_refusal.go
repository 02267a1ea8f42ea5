package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// refusal returns the exception that a hook or a metaclass is sure to raise in this call; else nil.
// An undecided check that only raises is passed over: the class fails either way if a later one is sure to.
//
// An installed package is assumed to work, so for its classes only the hook's own TypeErrors are looked at,
// which the package may well catch.
func (f *frame) refusal() *raised {
	a := f.module.analysis
	s := refusalSearch{calls: helpersSearched}
	maker := f.caller.frame.module
	if f.building != nil {
		maker = f.building.at.frame.module
	}
	if maker.installed {
		s = refusalSearch{onlyTypeErrors: true}
	}
	if s.calls == 0 && f.index.Top.Holds&scope.Raise == 0 {
		return nil
	}
	return speculate(a, func() *raised { return s.inFunction(f) })
}

// refusalBy is refusal for a hook that is handed this class. Evaluation doesn't see what helpers assign, so a check
// of the class's attributes proves nothing where one of those may assign any.
func (c *Class) refusalBy(hook *frame) *raised {
	r := hook.refusal()
	if r == nil || !slices.ContainsFunc(body.Of(hook.function.def).Uses, mayReadAttribute) {
		return r
	}
	for _, earlier := range c.hooks {
		if slices.ContainsFunc(functionsIn(earlier), func(fn *function) bool { return c.helperMayAssign(fn, callsSearched) }) {
			return nil
		}
	}
	if slices.ContainsFunc(c.order, func(ancestor *Class) bool { return ancestor.mayBeChangedFor(c) }) {
		return nil
	}
	return r
}

// mayBeChangedFor reports whether code other than hooks may have set an attribute of the class by the time that
// a subclass is made: a descriptor's __set_name__, or a call that gets the class in the module of either.
func (c *Class) mayBeChangedFor(subclass *Class) bool {
	if c.body == nil || c.inLibrary() {
		return false
	}
	passesClass := func(stmt syntax.Stmt) bool {
		call := callIn(stmt)
		return call != nil && slices.Contains(handed(call, len(call.Args)), c.BareName())
	}
	if c != subclass && (scope.Has(c.Module.File.Body, passesClass) || scope.Has(subclass.Module.File.Body, passesClass)) {
		return true
	}
	return slices.ContainsFunc(c.body.index.Sites(), func(site scope.Site) bool {
		if site.Name == "" {
			return true
		}
		return some(speculate(c.Module.analysis, func() value { return c.written(site.Name, c.at()) }), func(v value) bool {
			descriptor, ok := v.(*instance)
			if !ok {
				return false
			}
			provider, _ := descriptor.class.provider("__set_name__")
			return provider != nil && !provider.inLibrary()
		})
	})
}

func mayReadAttribute(use *body.Use) bool {
	return !use.On.IsSuper() && use.Action != body.Write && use.Name != "__name__" && use.Name != "__bases__"
}

// helperMayAssign reports whether a function hands one of its variables to code that may assign an attribute.
func (c *Class) helperMayAssign(fn *function, depth int) bool {
	f := fn.at.uncalled(fn.def)
	return f == nil || syntax.Any(fn.def, func(call *syntax.Call) bool {
		if !slices.ContainsFunc(handed(call, len(call.Args)), func(name string) bool { return f.binder(name) == f }) {
			return false
		}
		callee := speculate(fn.at.analysis(), func() value { return f.pointAt(call.Start).eval(call.Func) })
		if method, ok := call.Func.(*syntax.Attribute); ok && doubtOf(callee) != nil && isNode[*syntax.Name](method.Value) {
			callee = cmp.Or(whenBound(c.protocol(method.Attr.Name)), c.Metaclass.protocol(method.Attr.Name))
		}
		return is[*unknown](callee) || slices.ContainsFunc(functionsIn(callee), func(helper *function) bool {
			if helper.at.frame.module.inLibrary {
				return false
			}
			return helper.body().index.StoresAny() || depth == 0 || c.helperMayAssign(helper, depth-1)
		})
	})
}

const (
	helpersSearched = 2 // how far the search for a refusal follows calls such as cls._validate()
	// stepsPerCheck is the fuel for one statement. A hook runs for every subclass, and nearly always accepts it.
	// Only a statement that raises TypeError, as Python does to refuse a class, gets all of the search's fuel.
	stepsPerCheck = 200
)

func (s refusalSearch) inFunction(f *frame) *raised {
	scope.Has(f.index.Top.Body, func(stmt syntax.Stmt) bool {
		if s.isCheck(f, stmt) {
			s.checks = append(s.checks, stmt)
		}
		return false
	})
	if len(s.checks) == 0 {
		return nil
	}
	r, _ := s.inArm(f, f.index.Top)
	return r
}

func (s refusalSearch) isCheck(f *frame, stmt syntax.Stmt) bool {
	if s.onlyTypeErrors {
		return f.raisesTypeError(stmt)
	}
	return isNode[*syntax.Raise](stmt) || s.calls > 0 && f.pointAt(stmt.Range().Start).callsChecker(stmt)
}

// callsChecker reports whether a statement is a call of a function that has a raise statement.
func (at point) callsChecker(stmt syntax.Stmt) bool {
	call := callIn(stmt)
	if call == nil || at.frame.index.Dotted(call.Func) == "" {
		return false
	}
	// Finding the very method may take all that a metaclass does to the namespace, so first see the ones that are written.
	if method, ok := call.Func.(*syntax.Attribute); ok {
		if class, ok := at.eval(method.Value).(*Class); ok && class.writesNoChecker(at.frame.index.Mangle(method.Attr.Name)) {
			return false
		}
	}
	return isChecker(at.eval(call.Func))
}

// writesNoChecker reports whether a method is written in the class or its metaclass, and is no checker in either.
// One that isn't written may be added by the metaclass.
func (c *Class) writesNoChecker(name string) bool {
	own, meta := c.protocol(name), c.Metaclass.protocol(name)
	return some(cmp.Or(whenBound(own), meta), isCode) && !some(own, isChecker) && !some(meta, isChecker)
}

// isChecker reports whether calling a value runs a def statement, outside the standard library, that has a raise statement.
func isChecker(callee value) bool {
	switch fn := callee.(type) {
	case *partial:
		return isChecker(fn.callee)
	case *descriptor:
		return isChecker(fn.wrapped)
	case *function:
		m := fn.at.frame.module
		return fn.def != nil && !m.inLibrary && m.File.MayHold(fn.def, "raise") && !fn.suspends() && fn.body().index.Top.Holds&scope.Raise != 0
	}
	return false
}

// refusalSearch follows one call for as long as it is sure which way that goes.
type refusalSearch struct {
	checks         []syntax.Stmt // the statements that may raise, in order
	calls          int
	onlyTypeErrors bool
}

// inArm returns what an arm is sure to raise. If nothing, goesOn tells that it surely doesn't return either.
func (s refusalSearch) inArm(f *frame, arm *scope.Arm) (r *raised, goesOn bool) {
	last := s.checks[len(s.checks)-1].Range().Start
	for stmt, c := range arm.Steps() {
		at := point{f, arm, stmt.Range().Start}
		switch stmt := stmt.(type) {
		case *syntax.Raise:
			r, _ := at.raisedBy(stmt).(*raised)
			return r, false
		case *syntax.Return:
			return nil, false
		case *syntax.Break, *syntax.Continue:
			return nil, true
		}
		if at.pos > last && f.pass == nil {
			return nil, false
		}
		jumps, checks := c != nil && c.Holds&scope.Jump != 0, s.checksIn(stmt)
		if !jumps && len(checks) == 0 {
			continue
		}
		fuel := stepsPerCheck
		if slices.ContainsFunc(checks, f.raisesTypeError) {
			fuel = speculation
		}
		goesOn := speculateWith(at.analysis(), fuel, func() (goesOn bool) {
			if c == nil {
				r = s.inCall(at, stmt)
				return r == nil
			}
			r, goesOn = s.inCompound(f, c)
			return goesOn
		})
		if !goesOn {
			return r, false
		}
		if jumps && f.pass != nil && !f.through(c, walk{follow: scope.Jump, until: arm.End}).completes {
			break // it ends this pass
		}
	}
	return nil, true
}

func (s refusalSearch) checksIn(stmt syntax.Stmt) (checks []syntax.Stmt) {
	for _, check := range s.checks {
		if stmt.Range().Contains(check.Range().Start) {
			checks = append(checks, check)
		}
	}
	return checks
}

func (f *frame) raisesTypeError(stmt syntax.Stmt) bool {
	raise, ok := stmt.(*syntax.Raise)
	if !ok {
		return false
	}
	class := f.run.pointAt(raise.Start).classRaisedBy(raise)
	return class != nil && class.inherits("builtins.TypeError")
}

func (s refusalSearch) inCall(at point, stmt syntax.Stmt) *raised {
	if f := at.frameCalledBy(callIn(stmt)); f != nil && !f.function.suspends() {
		return refusalSearch{calls: s.calls - 1}.inFunction(f)
	}
	return nil
}

func (s refusalSearch) inCompound(f *frame, c *scope.Compound) (r *raised, goesOn bool) {
	switch c.Stmt.(type) {
	case *syntax.For, *syntax.While:
		if l := f.unrolled(c); l.doubt == nil {
			for _, pass := range l.passes {
				if r, goesOn := s.inArm(pass, c.Arms[0]); !goesOn {
					return r, false
				}
			}
			if l.finishes {
				return s.inArm(f, c.Arms[1])
			}
			return nil, true
		}
	case *syntax.Try, *syntax.With:
		if arm := f.sureClause(c); arm != nil {
			return s.inArm(f, arm)
		}
	default:
		if taken := f.branches(c); taken.doubt == nil {
			return s.inArm(f, taken.arms[0])
		}
	}
	return nil, !scope.Has([]syntax.Stmt{c.Stmt}, func(stmt syntax.Stmt) bool { return isNode[*syntax.Return](stmt) })
}

// sureClause returns the one arm of a try or with statement that decides how it ends; nil if that is not known.
func (f *frame) sureClause(c *scope.Compound) *scope.Arm {
	t := f.attempted(c)
	success, handlers := clausesOf(c)
	switch {
	case len(t.caught) == 0:
		return c.Arms[0]
	case t.doubt != nil || handlers == nil || c.Arms[0].Holds&scope.Jump != 0:
		return nil
	}
	if i := slices.IndexFunc(t.caught, func(raises []raiseSite) bool { return len(raises) > 0 }); i >= 0 {
		return handlers[i]
	}
	return success
}
