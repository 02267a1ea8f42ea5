package body

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

func (r *reader) block(body []syntax.Stmt) {
	guard, known := r.guard, len(r.memberships) // an early return extends both, to the end of the block
	for i, stmt := range body {
		from, nodes := r.now, len(r.nodes)
		r.statement(stmt)
		// Code that follows "with suppress(E): return f()" shows that the context manager may swallow an exception.
		if r.now == unreached && from != unreached && is[*syntax.With](stmt) && i < len(body)-1 {
			if r.now = from; len(r.nodes) > nodes {
				r.now = point(len(r.nodes) - 1)
			}
		}
	}
	r.guard, r.memberships = guard, r.memberships[:known]
}

func (r *reader) statement(stmt syntax.Stmt) {
	r.reading = stmt.Range().Start
	switch s := stmt.(type) {
	case *syntax.If:
		r.ifStatement(s)
	case *syntax.For:
		r.iterate(s.Iter, s.Async)
		r.mayFail()
		r.loop(s.Iter, false, func() { r.assign(s.Target, itemOf(s.Iter)); r.block(s.Body) }, s.Else)
	case *syntax.While:
		r.evaluate(s.Test, Tested)
		r.loop(s.Test, true, func() { r.block(s.Body) }, s.Else)
	case *syntax.Try:
		r.try(s)
	case *syntax.With:
		r.with(s, s.Items)
	case *syntax.Match:
		r.match(s)
	case *syntax.FuncDef:
		r.nestedFunction(s)
	case *syntax.ClassDef:
		r.skip(s)
		r.set(s.Name.Name, local{static: true})
	default:
		r.simple(stmt)
	}
}

func (r *reader) simple(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		r.expression(s.Value, Discarded)
	case *syntax.Assign:
		r.assignment(s.Value, s.Targets...)
	case *syntax.AnnAssign:
		if s.Value != nil {
			r.assignment(s.Value, s.Target)
		}
	case *syntax.AugAssign:
		r.augmented(s)
	case *syntax.Delete:
		for _, target := range scope.Targets(s) {
			r.store(target, Delete, nil)
		}
	case *syntax.Import:
		r.imports(s.Names)
	case *syntax.ImportFrom:
		r.imports(s.Names)
	case *syntax.Assert:
		r.expression(s.Test, Tested)
		r.maybe(r.condition(Else, s.Test), func() {
			r.expression(s.Message, Used)
			r.Raises = append(r.Raises, Raise{Span: s.Span, Guard: r.guard})
		})
	case *syntax.Return:
		r.evaluate(s.Value, Returned)
		if s.Value != nil && !r.guard.Inside(Function) {
			r.returns |= 1 << r.valueOf(s.Value).Kind
		}
		r.leave(&r.returned)
	case *syntax.Raise:
		r.raise(s)
	case *syntax.Break, *syntax.Continue:
		r.leave(&r.jumped)
	case *syntax.BadStmt:
		r.fail(s.Span, s.Err)
	}
	r.mayFail()
}

func (r *reader) leave(to *point) { *to, r.now = r.join(*to, r.now), unreached }

func (r *reader) imports(names []syntax.Alias) {
	for _, alias := range names {
		name, _, _ := strings.Cut(alias.Name, ".")
		if alias.As != "" {
			name = alias.As
		}
		r.set(name, local{static: true})
	}
}

func (r *reader) raise(s *syntax.Raise) {
	r.expression(s.Cause, Used)
	r.evaluate(s.Exception, Used)
	raise, class := Raise{Span: s.Span, Guard: r.guard}, s.Exception
	if call, ok := class.(*syntax.Call); ok {
		class = call.Func
	}
	if class != nil {
		raise.Exception = r.refTo(class)
	}
	if r.now != unreached {
		r.Raises = append(r.Raises, raise)
	}
	r.leave(&r.raised)
}

func (r *reader) ifStatement(s *syntax.If) {
	otherwise := func() { r.block(s.Else) }
	if len(s.Else) == 0 {
		otherwise = nil
	}
	thenEnds, otherwiseEnds := r.branch(s.Test, func() { r.block(s.Body) }, otherwise)
	if thenEnds == otherwiseEnds {
		return
	}
	r.assume(s.Test, thenEnds)
	if otherwiseEnds && !is[*syntax.Raise](s.Body[len(s.Body)-1]) {
		guard := r.condition(Unless, s.Test)
		guard.Outer, r.guard = r.guard, &guard
	}
}

// loop reads a for statement, whose header is its iterable, or a while statement.
func (r *reader) loop(header syntax.Expr, while bool, body func(), otherwise []syntax.Stmt) {
	from, outer := r.now, r.jumped
	r.jumped = unreached
	r.under(Guard{Span: header.Range(), Kind: Loop, While: while}, body)
	if constant, ok := header.(*syntax.Constant); !ok || constant.Kind != syntax.True {
		r.now = r.join(r.now, from)
	}
	inner := r.jumped
	r.jumped = outer
	r.block(otherwise)
	r.now = r.join(r.now, inner)
}

func (r *reader) try(s *syntax.Try) {
	from, failing, returned := r.now, r.failing, r.returned
	r.failing, r.returned = unreached, unreached
	guard := Guard{Kind: Try}
	for _, handler := range s.Handlers {
		guard.CatchesAll = guard.CatchesAll || handler.Type == nil
		guard.Exceptions = append(guard.Exceptions, r.refsTo(handler.Type)...)
	}
	r.under(guard, func() { r.block(s.Body) })
	caught := r.failing
	if caught == unreached {
		caught = from
	}
	r.failing = r.join(failing, caught)
	r.block(s.Else)
	end := r.now
	for _, handler := range s.Handlers {
		guard := Guard{Kind: Except}
		if r.now = caught; handler.Type != nil {
			guard.Span = handler.Type.Range()
			r.set(handler.Name.Name, local{})
		}
		r.under(guard, func() { r.block(handler.Body) })
		end = r.join(end, r.now)
	}
	if r.now = end; len(s.Finally) > 0 {
		r.finally(s.Finally, caught)
	}
	r.returned = r.join(r.returned, returned)
}

// finally reads a finally clause once, for the paths that go on and for those that return.
func (r *reader) finally(body []syntax.Stmt, caught point) {
	goingOn, returning, before := r.now, r.returned, len(r.uses)
	if r.now, r.returned = r.join(goingOn, returning), unreached; r.now == unreached {
		r.now = caught
	}
	r.block(body)
	handsOver := slices.ContainsFunc(r.uses[before:], func(use Use) bool { return use.On != Self })
	switch {
	case r.now == unreached:
	case goingOn == unreached && returning == unreached:
		r.leave(&r.raised)
	case goingOn == unreached:
		r.leave(&r.returned)
	case returning == unreached:
	case handsOver:
		r.returned = r.join(r.returned, r.now)
	default: // keep the two sets of paths apart, or a call on each would seem to be made twice
		r.now, r.returned = goingOn, r.join(r.returned, returning)
	}
}

func (r *reader) with(s *syntax.With, items []syntax.WithItem) {
	if len(items) == 0 {
		r.block(s.Body)
		return
	}
	item, enter, exit := items[0], "__enter__", "__exit__"
	if s.Async {
		enter, exit = "__aenter__", "__aexit__"
	}
	r.operand(item.Context, enter)
	before := len(r.uses)
	r.implicit(item.Context, exit) // it runs however the body ends, so it is as sure as what stands here
	exits := slices.Clone(r.uses[before:])
	r.uses = r.uses[:before]
	r.mayFail()
	if item.Target != nil {
		r.assign(item.Target, nil)
	}
	guard := Guard{Span: item.Context.Range(), Kind: With}
	if call, ok := item.Context.(*syntax.Call); ok {
		for _, arg := range call.Args {
			guard.Exceptions = append(guard.Exceptions, r.refsTo(arg.Value)...)
		}
	}
	r.under(guard, func() { r.with(s, items[1:]) })
	r.uses = append(r.uses, exits...)
}

func (r *reader) match(s *syntax.Match) {
	r.evaluate(s.Subject, Used)
	from, end := r.now, r.now
	for i, each := range s.Cases {
		if is[*syntax.Name](each.Pattern) && each.Guard == nil && i == len(s.Cases)-1 {
			end = unreached // some case always runs
		}
	}
	for _, each := range s.Cases {
		r.now = from
		r.under(Guard{Span: each.Pattern.Range(), Kind: Case}, func() {
			r.expression(each.Guard, Tested)
			r.block(each.Body)
		})
		end = r.join(end, r.now)
	}
	r.now = end
}

func (r *reader) nestedFunction(def *syntax.FuncDef) {
	for _, decorator := range def.Decorators {
		r.expression(decorator, Handed)
	}
	r.closure(def, def.Name.Span, def.Signature().Params, func() { r.visit(def, def.End, r.block) })
	r.set(def.Name.Name, local{function: true})
}

// closure reads a nested function as if it might be called where it stands, unless it has a self of its own.
func (r *reader) closure(whole syntax.Node, name syntax.Span, params []syntax.Param, body func()) {
	for _, p := range params {
		r.expression(p.Default, Handed)
	}
	if slices.ContainsFunc(params, func(p syntax.Param) bool { return p.Name.Name == r.Self && !r.isSelf(p.Default) }) {
		r.skip(whole)
		return
	}
	outer := *r
	defer r.restore(r.enterScope())
	r.returned, r.raised, r.bareSuper = unreached, unreached, InFunction
	for i, p := range params {
		if r.isSelf(p.Default) && i == 0 {
			r.bareSuper = outer.bareSuper
		}
		if p.Name.Name != r.Self {
			r.set(p.Name.Name, local{})
		}
	}
	r.maybe(Guard{Span: name, Kind: Function}, func() {
		body()
		r.now = r.join(r.now, r.returned)
	})
	r.returned, r.raised, r.bareSuper = outer.returned, outer.raised, outer.bareSuper
}

func (r *reader) assignment(value syntax.Expr, targets ...syntax.Expr) {
	result := Kept
	if slices.ContainsFunc(targets, func(target syntax.Expr) bool { return !is[*syntax.Name](target) }) {
		result = Handed
	}
	if _, unpacks := itemsOf(targets[0]); unpacks && r.isSelf(value) {
		r.iterate(value, false)
	} else {
		r.expression(value, result)
	}
	for _, target := range targets {
		r.assign(target, syntax.Force(value))
	}
}

// assign binds a target to a value, which is nil if it is unknown.
func (r *reader) assign(target, value syntax.Expr) {
	if name, ok := target.(*syntax.Name); ok {
		r.bind(name, value)
		return
	}
	targets := scope.Unpacked(target)
	if targets == nil {
		r.store(target, Write, value)
	}
	values, _ := itemsOf(value)
	for i, inner := range targets {
		switch {
		case len(values) == len(targets):
			r.assign(inner, values[i])
		case value != nil:
			r.assign(inner, itemOf(value))
		default:
			r.assign(inner, nil)
		}
	}
}

func (r *reader) augmented(s *syntax.AugAssign) {
	r.operand(s.Target, "__i"+operators[s.Op]+"__")
	r.expression(s.Value, Handed)
	if r.isSelf(s.Target) {
		return
	}
	before := len(r.uses)
	r.assign(s.Target, nil)
	for i := before; i < len(r.uses); i++ {
		r.uses[i].Augmented = r.uses[i].Action == Write
	}
}

// store reads the target of an assignment or of a del statement.
func (r *reader) store(target syntax.Expr, action Action, value syntax.Expr) {
	switch t := target.(type) {
	case *syntax.Attribute:
		use, ok := r.attribute(t)
		if !ok {
			r.expression(t.Value, Used)
			return
		}
		if use.Action = action; action == Write {
			use.Value = new(r.valueOf(value))
		}
		if use.Name == "__dict__" {
			use.Name, use.Pattern, use.Raw = "", new(Pattern), true
		}
		r.record(use)
	case *syntax.Subscript:
		method, operation := "__setitem__", Set
		if action == Delete {
			method, operation = "__delitem__", Pop
		}
		r.expression(t.Index, Used)
		switch {
		case r.isInstanceDict(t.Value):
			r.byName(Use{Span: t.Span, Action: action, Raw: true, Value: new(r.valueOf(value))}, t.Index)
		case r.isKwargs(t.Value):
			r.key(t, operation, t.Index, nil)
		default:
			r.operand(t.Value, method)
		}
	}
}
