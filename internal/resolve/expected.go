package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// ExpectsFailure reports whether the program catches or asserts the exception with which CPython refuses the class.
func (d *Definition) ExpectsFailure() bool { return d.at.expectsFailureOf(d.Class) }

func (at point) expectsFailureOf(c *Class) bool {
	if c.Failure == nil { // its statement may still have a keyword that is refused
		return at.expects(c.exception(), "keyword")
	}
	return at.expects(c.exception(), c.Failure.Message)
}

// exception returns the class of what is raised if CPython refuses this class.
func (c *Class) exception() *Class {
	if c.Failure == nil {
		return c.Module.analysis.builtin("TypeError")
	}
	return cmp.Or(c.Failure.raises, c.Module.analysis.builtin(c.Failure.exception()))
}

// expects reports whether an exception that is raised at this point is caught or asserted: around the point,
// or around a use in this module of the function that it is in. A cell expects the error that its saved output
// shows, if that has these words of the message.
func (at point) expects(exception *Class, words string) bool {
	return ask(at.analysis(), func() bool { return expectation{exception, words, map[syntax.Node]bool{}}.at(at) })
}

// expectation is the search for code that expects one exception.
type expectation struct {
	exception *Class
	words     string
	seen      map[syntax.Node]bool // the uses and the contexts that have been looked at
}

func (x expectation) firstVisit(n syntax.Node) bool {
	first := !x.seen[n]
	x.seen[n] = true
	return first
}

func (x expectation) at(at point) bool {
	fn, escaping := x.escapes(at)
	if x.exception = escaping; escaping == nil {
		return true
	}
	if fn == nil {
		return at.showsError(x.exception, x.words)
	}
	return x.ofFunction(fn)
}

// escapes returns the exception that leaves the function around a point, or its module; nil if it is caught.
func (x expectation) escapes(at point) (*function, *Class) {
	for ; at.frame != nil; at = at.frame.outer {
		for arm := at.arm; arm != nil && arm.Compound != nil; arm = arm.Parent() {
			if arm != arm.Compound.Arms[0] {
				continue
			}
			if x.exception = x.leaving(at.frame, arm.Compound); x.exception == nil {
				return nil, nil
			}
		}
		if fn := at.frame.function; fn != nil && fn.def != nil {
			return fn, x.exception
		}
	}
	return nil, x.exception
}

// leaving returns what a statement raises when its body raises the exception; nil if nothing.
func (x expectation) leaving(f *frame, c *scope.Compound) *Class {
	at := f.head(c)
	switch s := c.Stmt.(type) {
	case *syntax.With:
		if slices.ContainsFunc(s.Items, func(item syntax.WithItem) bool { return x.inContext(at, item.Context) }) {
			return nil
		}
	case *syntax.Try:
		for i, handler := range at.catchers(s) {
			if handler.catches(raiseSite{exception: x.exception}).holds {
				return x.endsRaising(f, c.Arms[1+i], callsSearched)
			}
		}
	}
	return x.exception
}

// endsRaising returns the exception with which a handler is sure to end; nil if it may end otherwise, or skips a test.
func (x expectation) endsRaising(f *frame, arm *scope.Arm, calls int) *Class {
	for stmt, c := range arm.Steps() {
		at := point{f, arm, stmt.Range().Start}
		var exception *Class
		switch s := stmt.(type) {
		case *syntax.Raise:
			r, known := at.raisedBy(s).(*raised)
			if !known {
				return x.exception
			} else if r.exception.inherits("unittest.case.SkipTest") {
				return nil
			}
			return r.exception
		case *syntax.Assert:
			if at.decide(s.Test).is(false) {
				exception = at.analysis().builtin("AssertionError")
			}
		case *syntax.If:
			if x.endsRaising(f, c.Arms[1], calls) != nil {
				exception = x.endsRaising(f, c.Arms[0], calls)
			}
		case *syntax.ExprStmt:
			exception = x.raisedByCall(at, callIn(s), calls)
		}
		if exception != nil || c != nil && c.Holds&scope.Jump != 0 {
			return exception
		}
	}
	return nil
}

// raisedByCall returns the exception of a call that never returns, such as sys.exit(1); else nil.
func (x expectation) raisedByCall(at point, call *syntax.Call, calls int) *Class {
	if call == nil {
		return nil
	}
	callee := at.calleeOf(call.Func)
	switch callee.name {
	case "exit", "quit", "_exit", "abort":
		return at.analysis().builtin("SystemExit")
	case "fail":
		return at.analysis().builtin("AssertionError")
	}
	if f := callee.frame(); f != nil && calls > 0 && callee.name == "" && !callee.fn.suspends() {
		return x.endsRaising(f, f.index.Top, calls-1)
	}
	return nil
}

// ofFunction reports whether a decorator of the function, or a use of it, expects it to raise.
func (x expectation) ofFunction(fn *function) bool {
	for _, decorator := range fn.def.Decorators {
		call, isCall := syntax.Force(decorator).(*syntax.Call)
		if isCall && x.assertedBy(fn.at, call) {
			return true
		}
		callee := fn.at.calleeOf(decorator)
		if callee.asserts() || x.ofParameter(callee, syntax.Arguments{Positional: 1}, 0) {
			return true
		}
	}
	return x.ofName(fn.at.frame, fn.def.Name.Name)
}

// ofName reports whether some use of a scope's variable expects the function in it to raise.
func (x expectation) ofName(f *frame, name string) bool {
	within := f
	if f.kind == classFrame { // a method is reached as an attribute, from anywhere
		within = f.module.top()
	}
	found := false
	for _, stmt := range within.index.Top.Body {
		syntax.InspectPath(stmt, func(n syntax.Node, around []syntax.Node) bool {
			if !found && within.refersTo(n, f, name) && x.firstVisit(n) {
				found = x.ofUse(within.pointIn(n.Range().Start), n, around)
			}
			return !found
		})
	}
	return found
}

// refersTo reports whether a node in this frame may read a variable of the owner.
func (f *frame) refersTo(n syntax.Node, owner *frame, name string) bool {
	switch n := n.(type) {
	case *syntax.Attribute:
		return owner.kind == classFrame && n.Attr.Name == name
	case *syntax.Name:
		if n.ID == name {
			binder := f.pointIn(n.Start).frame.binder(name)
			return binder != nil && binder.index.Top.Start == owner.index.Top.Start
		}
	}
	return false
}

// ofUse looks at one use of a function, within the nodes around it: it is called there, or handed on.
func (x expectation) ofUse(at point, use syntax.Node, around []syntax.Node) bool {
	deferred := true // what the nodes so far give is the function, or something that will call it
	for _, n := range slices.Backward(around) {
		switch n := n.(type) {
		case *syntax.Call:
			i := slices.IndexFunc(n.Args, func(arg syntax.Arg) bool { return arg.Contains(use.Range().Start) })
			if i < 0 {
				deferred = false
			} else if deferred && x.ofArgument(at, n, i) {
				return true
			}
		case *syntax.Attribute: // as in define.__name__
			deferred = false
		case *syntax.Lambda:
			deferred = true
		case syntax.Stmt:
			return x.at(at) || deferred && x.ofTargets(at.frame, n)
		}
	}
	return false
}

// ofTargets follows a function into the variables that a statement binds.
func (x expectation) ofTargets(f *frame, stmt syntax.Stmt) bool {
	return slices.ContainsFunc(f.index.Sites(), func(site scope.Site) bool {
		return site.Stmt == stmt && site.Kind != scope.Defined && x.ofName(f, site.Name)
	})
}

// ofArgument reports whether a call expects the function among its arguments to raise.
func (x expectation) ofArgument(at point, call *syntax.Call, i int) bool {
	if x.assertedBy(at, call) {
		return true
	}
	given := syntax.ArgumentsOf(call.Args)
	index := syntax.ArgumentsOf(call.Args[:i]).Positional
	if keyword := call.Args[i].Keyword; keyword != "" {
		index = given.Positional + slices.Index(given.Keywords, keyword)
	}
	return x.ofParameter(at.calleeOf(call.Func), given, index)
}

// ofParameter follows an argument, by its index in a syntax.Binding, into the callee.
func (x expectation) ofParameter(callee callee, given syntax.Arguments, index int) bool {
	f := callee.frame()
	if f == nil {
		return false
	}
	given.Positional += callee.bound
	params := callee.fn.params()
	i := slices.Index(syntax.Bind(params, given).From, index+callee.bound)
	if i >= 0 {
		return x.ofName(f, params[i].Name.Name)
	}
	return slices.ContainsFunc(params, func(p syntax.Param) bool {
		return (p.Kind == syntax.VarPositional || p.Kind == syntax.VarKeyword) && x.ofName(f, p.Name.Name)
	})
}

// assertedBy reports whether a call such as pytest.raises(TypeError) allows for the exception.
func (x expectation) assertedBy(at point, call *syntax.Call) bool {
	if !at.calleeOf(call.Func).asserts() {
		return false
	}
	if len(call.Args) == 0 {
		return true
	}
	allowed := at.catcherOf(at.eval(call.Args[0].Value), call)
	return allowed.catches(raiseSite{exception: x.exception}).holds
}

// inContext reports whether a context manager swallows the exception.
func (x expectation) inContext(at point, e syntax.Expr) bool {
	call, ok := at.aliased(e).(*syntax.Call)
	if !ok {
		return false
	}
	if x.assertedBy(at, call) {
		return true
	}
	callee := at.calleeOf(call.Func)
	if callee.class != nil {
		if callee.class.is("contextlib.suppress") {
			return at.catcherOf(tuple(at.arguments(call, call.Args).args...), call).catches(raiseSite{exception: x.exception}).holds
		}
		exit, ok := callee.class.protocol("__exit__").(*function)
		return ok && exit.def != nil && !exit.at.frame.module.inLibrary && exit.mayReturnTrue()
	}
	f := callee.frame()
	if f == nil || !x.firstVisit(callee.fn.def) {
		return false
	}
	defer delete(x.seen, callee.fn.def)
	swallowsAtYield := syntax.Any(callee.fn.def, func(y *syntax.Yield) bool {
		_, escaping := x.escapes(f.pointIn(y.Start))
		return escaping == nil
	})
	return swallowsAtYield || syntax.Any(callee.fn.def, func(r *syntax.Return) bool {
		return r.Value != nil && x.inContext(f.pointIn(r.Start), r.Value)
	})
}

func (fn *function) mayReturnTrue() bool {
	return syntax.Any(fn.def, func(r *syntax.Return) bool {
		if constant, ok := r.Value.(*syntax.Constant); ok {
			return constant.Kind != syntax.False && constant.Kind != syntax.None
		}
		return r.Value != nil
	})
}
