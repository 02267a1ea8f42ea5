package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// ClassCall is a call that makes a class: of type or another metaclass, of types.new_class, or of a factory.
type ClassCall struct {
	Class *Class // made for this listing, so not the very class that a variable holds
	Place Place

	at point
}

// ExpectsFailure reports whether the program catches or asserts the exception with which CPython refuses the class.
func (c *ClassCall) ExpectsFailure() bool { return c.at.expectsFailureOf(c.Class) }

// CallFilter picks some calls. The zero value picks none.
type CallFilter struct {
	Words   []string // each has one of these, so code without them needn't be parsed
	Accepts func(*syntax.Call) bool
}

// ClassCalls returns, in source order, the calls that may be reached and that make a class out of others.
// It finds calls other than of type and new_class only where they are the whole value of a statement outside
// functions, or pass a filter.
func (m *Module) ClassCalls(also CallFilter) []*ClassCall {
	if m.File == nil || m.stub {
		return nil
	}
	if also.Accepts == nil && m.classCalls != nil {
		return slices.Clone(m.classCalls)
	}
	l := callLister{module: m, also: also, found: []*ClassCall{}}
	l.collect(m.File.Body, true)
	if len(l.candidates) > 0 {
		l.list(m.top())
	}
	if also.Accepts == nil {
		m.classCalls = slices.Clone(l.found)
	}
	return l.found
}

type callLister struct {
	module     *Module
	also       CallFilter
	candidates []*syntax.Call // by position
	found      []*ClassCall
}

// collect finds the calls whose callee may make a class, without deciding any condition.
func (l *callLister) collect(body []syntax.Stmt, atImport bool) {
	file := l.module.File
	mayHaveOne := func(n syntax.Node) bool {
		return file.MayHold(n, l.also.Words...) || file.MayCallWithSeveral(n, "type") || file.MayHold(n, "new_class")
	}
	scope.Has(body, func(stmt syntax.Stmt) bool {
		switch s := stmt.(type) {
		case *syntax.FuncDef:
			if mayHaveOne(s.BodySpan) {
				l.collect(s.Body(), false)
			}
		case *syntax.ClassDef:
			l.collect(s.Body, atImport)
		default:
			whole := wholeValue(stmt)
			if !atImport {
				whole = nil
			}
			if mayHaveOne(stmt) {
				syntax.Inspect(stmt, func(n syntax.Node) bool {
					if call, ok := n.(*syntax.Call); ok && l.wants(call, whole) {
						l.consider(call)
					}
					return !isNode[*syntax.Lambda](n)
				})
			} else if call := file.AsCall(whole); call != nil {
				l.consider(call)
			}
		}
		return false
	})
}

func (l *callLister) wants(call *syntax.Call, whole syntax.Expr) bool {
	return callsTypeDirectly(call) || call == syntax.Force(whole) || l.also.Accepts != nil && l.also.Accepts(call)
}

// wholeValue returns the expression that a statement consists of, or assigns; else nil.
func wholeValue(stmt syntax.Stmt) syntax.Expr {
	if s, ok := stmt.(*syntax.ExprStmt); ok {
		return s.Value
	}
	return scope.AssignedValue(stmt)
}

func (l *callLister) consider(call *syntax.Call) {
	if !slices.ContainsFunc(call.Args, func(arg syntax.Arg) bool { return mayHoldClass(arg.Value) }) {
		return
	}
	if ask(l.module.analysis, func() bool { return l.module.top().pointIn(call.Start).makesClass(call, callsSearched) }) {
		l.candidates = append(l.candidates, call)
	}
}

func callsTypeDirectly(call *syntax.Call) bool {
	switch syntax.LastName(call.Func) {
	case "type":
		return len(call.Args) >= 3
	case "new_class":
		return len(call.Args) >= 2
	}
	return false
}

func mayHoldClass(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Constant, *syntax.String, *syntax.FString, *syntax.Dict, *syntax.Lambda, *syntax.Unary, *syntax.Compare:
		return false
	case *syntax.Tuple, *syntax.List:
		return slices.ContainsFunc(scope.Unpacked(e), mayHoldClass)
	}
	return true
}

// makesClass reports whether a call may return a new class, following factories to a depth.
func (at point) makesClass(call *syntax.Call, depth int) bool {
	if !at.namesDefinition(call.Func) {
		return false
	}
	v, _ := likeliest(at.eval(call.Func))
	if p, ok := v.(*partial); ok {
		v = p.callee
	}
	switch v := v.(type) {
	case *Class:
		return len(call.Args) > 1 && (v.inherits("builtins.type") || v.inherits("enum.Enum"))
	case *builtin:
		return v.name == "types.new_class" || v.name == "dataclasses.make_dataclass" || v.name == "builtins.type.__new__" || v.name == cachedFunction
	case *function:
		return v.def != nil && !v.at.frame.module.inLibrary && depth > 0 && v.isFactory(depth-1)
	}
	return false
}

// namesDefinition reports whether an expression is a dotted name that starts with no result of a call. The methods
// of such objects are seldom factories, and costly to find.
func (at point) namesDefinition(e syntax.Expr) bool {
	root, _, isMember := strings.Cut(at.frame.index.Dotted(e), ".")
	binder := at.frame.binder(root)
	if binder == nil || !isMember {
		return root != ""
	}
	return !slices.ContainsFunc(binder.index.Named(root), func(site *scope.Site) bool { return site.Kind == scope.Assigned })
}

// isFactory reports whether the function has a class statement, calls type, or returns what another factory makes.
func (fn *function) isFactory(depth int) bool {
	if fn.def.Mentions&syntax.MentionsClass != 0 {
		return true
	}
	return remember(fn.at.frame, fn.at.frame.memos().factories.memo(factoryKey{fn.def, depth}), func() bool {
		f := fn.at.uncalled(fn.def)
		callsType := syntax.Any(fn.def, callsTypeDirectly)
		return f != nil && (callsType || scope.Has(fn.def.Body(), func(stmt syntax.Stmt) bool {
			result, ok := stmt.(*syntax.Return)
			if !ok {
				return false
			}
			at := f.pointAt(result.Start)
			call, ok := at.aliased(result.Value).(*syntax.Call)
			return ok && at.makesClass(call, depth)
		}))
	})
}

type factoryKey struct {
	def   *syntax.FuncDef
	depth int
}

// within returns the candidates that stand in a node.
func (l *callLister) within(n syntax.Node) []*syntax.Call {
	index := func(pos syntax.Pos) int {
		i, _ := slices.BinarySearchFunc(l.candidates, pos, func(c *syntax.Call, pos syntax.Pos) int { return int(c.Start - pos) })
		return i
	}
	return l.candidates[index(n.Range().Start):index(n.Range().End)]
}

// list evaluates the candidates of a scope, in each pass of the loops around them.
func (l *callLister) list(f *frame) {
	wanted := func(c *scope.Compound) bool { return len(l.within(c.Stmt)) > 0 }
	ask(l.module.analysis, func() bool {
		return f.eachStatement(f.index.Top, wanted, func(at point, stmt syntax.Stmt) {
			calls := l.within(stmt)
			switch {
			case len(calls) == 0:
			case isNode[*syntax.ClassDef](stmt) || isNode[*syntax.FuncDef](stmt):
				if body := at.bodyOf(stmt, calls[len(calls)-1].Start); body != nil {
					l.list(body)
				}
			default:
				l.evaluate(at, stmt)
			}
		})
	})
}

func (l *callLister) evaluate(at point, within syntax.Node) {
	a := at.analysis()
	syntax.Inspect(within, func(n syntax.Node) bool {
		calls := l.within(n)
		if len(calls) == 0 {
			return false
		}
		switch n := n.(type) {
		case *syntax.Comprehension:
			for _, round := range at.roundsOrAny(n) {
				l.evaluate(round, n.Value)
			}
			return false
		case *syntax.IfExp:
			test := at.decide(n.Test)
			if !test.is(false) {
				l.evaluate(at, n.Then)
			}
			if !test.is(true) {
				l.evaluate(at, n.Else)
			}
			return false
		case *syntax.Call:
			if slices.Contains(calls, n) {
				ask(a, func() bool { return l.add(at, n) })
			}
		}
		return true
	})
}

func (l *callLister) add(at point, call *syntax.Call) bool {
	at.reached()
	v, doubt := likeliest(at.eval(call))
	class, ok := v.(*Class)
	if !ok || !at.analysis().young(class) {
		return false
	}
	if class.addDoubt(doubt); doubt != nil && class.Failure != nil {
		class.Failure.Sure = false
	}
	l.found = append(l.found, &ClassCall{class, at.place(call), at})
	return true
}

// roundsOrAny returns the rounds of a comprehension or, if they are unknown, one in which its variables are.
func (at point) roundsOrAny(e *syntax.Comprehension) (rounds []point) {
	if at.rounds(e.Clauses, &rounds) == nil || len(rounds) > 0 {
		return rounds
	}
	for _, clause := range e.Clauses {
		at = at.with(expressionFrame, at.bindTarget(clause.Target, at.unknown(clause.Iter)))
	}
	return []point{at}
}
