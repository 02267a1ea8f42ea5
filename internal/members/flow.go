package members

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Flow is the calls of one function, and the paths through it. Each condition may go either way, and a loop
// runs at most once. A path that ends in raise counts only if all do, so a guard makes no call conditional.
type Flow struct {
	Calls []*Call // in the order in which they run

	ends []*Call // that may be the last; nil among them for a path without any
}

// passesOn reports whether every path makes some call.
func (f *Flow) passesOn() bool { return !slices.Contains(f.ends, nil) }

func noCalls() *Flow { return &Flow{ends: []*Call{nil}} }

// The limits of a chain.
const (
	MaxRuns  = 1_000_000 // where counts of runs stop growing
	MaxCalls = 200       // that are followed in one function
)

// count returns the least and the most that the calls of one path add up to.
func (f *Flow) count(of func(call int) Runs) Runs {
	if len(f.Calls) == 0 {
		return Runs{}
	}
	upTo := make([]Runs, len(f.Calls))
	after := func(last []*Call) Runs {
		runs := Runs{Least: MaxRuns}
		for _, call := range last {
			var path Runs
			if call != nil {
				path = upTo[call.index]
			}
			runs = Runs{min(runs.Least, path.Least), max(runs.Most, path.Most)}
		}
		return runs
	}
	most := 0
	for i, call := range f.Calls {
		before, own := after(call.previous), of(i)
		upTo[i] = Runs{min(before.Least+own.Least, MaxRuns), min(before.Most+own.Most, MaxRuns)}
		most = max(most, upTo[i].Most)
	}
	return Runs{after(f.ends).Least, most}
}

type flowKey struct {
	fn       resolve.Function
	name     string // empty for every use of super()
	accessor Accessor
}

func (x *Index) flow(key flowKey) *Flow {
	f := x.flows[key]
	if f == nil {
		f = readFlow(key)
		x.flows[key] = f
	}
	return f
}

func readFlow(key flowKey) *Flow {
	def := key.fn.Def
	body := key.fn.File().Source(def.BodySpan)
	if def.Mentions&syntax.MentionsSuper == 0 && (key.name == "" || !strings.Contains(body, "."+key.name) && !strings.Contains(body, "."+def.Name.Name)) {
		return noCalls()
	}
	w := walker{recognizer: recognizer{flowKey: key, self: selfOf(&key.fn)}, now: state{last: []*Call{nil}}}
	w.guarded = strings.Contains(body, "hasattr(super(")
	w.block(def.Body())
	end := w.now.or(w.returned)
	if !end.reached() {
		end = w.raised
	}
	for call := end.sure; call != nil; call = call.dominator {
		call.Conditional = false
	}
	if !end.reached() { // a stray break
		end.last = []*Call{nil}
	}
	return &Flow{w.calls, end.last}
}

// state is what the paths to some point have done. The zero state is never reached.
type state struct {
	last []*Call // that may have been made last; nil among them for none
	sure *Call   // the last that all of them made
}

func (s state) reached() bool { return len(s.last) > 0 }

// or is the state where two sets of paths meet.
func (s state) or(other state) state {
	if !s.reached() {
		return other
	}
	if !other.reached() {
		return s
	}
	for s.sure != other.sure {
		if s.sure.rank() > other.sure.rank() {
			s.sure = s.sure.dominator
		} else {
			other.sure = other.sure.dominator
		}
	}
	both := slices.Concat(s.last, other.last)
	slices.SortFunc(both, func(a, b *Call) int { return a.rank() - b.rank() })
	return state{slices.Compact(both), s.sure}
}

func (c *Call) rank() int {
	if c == nil {
		return -1
	}
	return c.index
}

// walker goes through a body in the order in which it runs.
type walker struct {
	recognizer
	calls           []*Call
	now             state
	returned        state
	raised          state
	jumped          state // by break or continue
	failing         state // from where an exception may reach the innermost try
	inLoop, guarded bool
}

func (w *walker) record(call *Call) {
	if !w.now.reached() {
		return
	}
	if len(w.calls) == MaxCalls {
		w.calls[MaxCalls-1].Doubt = &resolve.Doubt{Kind: resolve.PastLimit, What: "the function makes too many calls to follow", Place: call.Place, Remedy: "split it"}
		return
	}
	call.index, call.previous, call.dominator = len(w.calls), w.now.last, w.now.sure
	call.Conditional, call.InLoop, call.Guarded = true, w.inLoop, call.Guarded || w.guarded
	w.calls, w.now = append(w.calls, call), state{[]*Call{call}, call}
}

// either walks arms of which one runs.
func (w *walker) either(arms ...func()) {
	start, end := w.now, state{}
	for _, arm := range arms {
		w.now = start
		arm()
		end = end.or(w.now)
	}
	w.now = end
}

func (w *walker) maybe(arm func()) { w.either(arm, func() {}) }

func (w *walker) block(body []syntax.Stmt) {
	for _, stmt := range body {
		w.statement(stmt)
	}
}

func (w *walker) statement(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.If:
		w.evaluate(s.Test)
		w.either(func() { w.block(s.Body) }, func() { w.block(s.Else) })
	case *syntax.For:
		w.evaluate(s.Iter)
		w.loop(s.Body, s.Else, false)
	case *syntax.While:
		w.evaluate(s.Test)
		constant, ok := s.Test.(*syntax.Constant)
		w.loop(s.Body, s.Else, ok && constant.Kind == syntax.True)
	case *syntax.Try:
		w.try(s)
	case *syntax.With:
		for _, item := range s.Items {
			w.evaluate(item.Context)
		}
		w.block(s.Body)
	case *syntax.Match:
		w.match(s)
	case *syntax.FuncDef:
		w.closure(s.Signature().Params, func() { w.block(s.Body()) })
	case *syntax.ClassDef:
	default:
		w.simple(stmt)
	}
}

func (w *walker) simple(stmt syntax.Stmt) {
	w.evaluate(stmt)
	switch s := stmt.(type) {
	case *syntax.Return:
		w.returned, w.now = w.returned.or(w.now), state{}
	case *syntax.Raise:
		w.raised, w.now = w.raised.or(w.now), state{}
	case *syntax.Break, *syntax.Continue:
		w.jumped, w.now = w.jumped.or(w.now), state{}
	case *syntax.Assign:
		if name, ok := s.Targets[0].(*syntax.Name); ok && w.superIn(s.Value) != nil {
			if w.proxies == nil {
				w.proxies = map[string]*syntax.Call{}
			}
			w.proxies[name.ID] = w.superIn(s.Value)
		}
	}
}

func (w *walker) loop(body, otherwise []syntax.Stmt, endless bool) {
	start, jumped, inLoop := w.now, w.jumped, w.inLoop
	w.jumped, w.inLoop = state{}, true
	w.block(body)
	if w.inLoop = inLoop; !endless {
		w.now = w.now.or(start)
	}
	inner := w.jumped
	w.jumped = jumped
	w.block(otherwise)
	w.now = w.now.or(inner)
}

func (w *walker) try(s *syntax.Try) {
	failing, returned, guarded := w.failing, w.returned, w.guarded
	w.failing, w.returned = state{}, state{}
	w.guarded = guarded || slices.ContainsFunc(s.Handlers, func(h syntax.Handler) bool {
		return h.Type == nil || isName(h.Type, "Exception") || strings.Contains(w.fn.File().Source(h.Type), "AttributeError")
	})
	w.block(s.Body)
	caught := w.failing
	w.failing, w.guarded = failing.or(caught), guarded
	w.block(s.Else)
	end := w.now
	for _, handler := range s.Handlers {
		w.now = caught
		w.block(handler.Body)
		end = end.or(w.now)
	}
	if w.now = end; len(s.Finally) > 0 {
		returning := w.returned
		w.now, w.returned = end.or(returning), state{}
		if !w.now.reached() {
			w.now = caught
		}
		before := len(w.calls)
		w.block(s.Finally)
		if len(w.calls) == before && w.now.reached() {
			w.now, w.returned = end, w.returned.or(returning)
		} else if returning.reached() {
			w.returned = w.returned.or(w.now)
		}
		if !end.reached() {
			w.raised, w.now = w.raised.or(w.now), state{}
		}
	}
	w.returned = w.returned.or(returned)
}

func (w *walker) match(s *syntax.Match) {
	w.evaluate(s.Subject)
	var arms []func()
	exhaustive := false
	for _, each := range s.Cases {
		_, captures := each.Pattern.(*syntax.Name)
		exhaustive = exhaustive || captures && each.Guard == nil
		arms = append(arms, func() { w.expression(each.Guard); w.block(each.Body) })
	}
	if !exhaustive {
		arms = append(arms, func() {})
	}
	w.either(arms...)
}

// closure walks a nested function as if it might be called where it stands, unless it has a self of its own.
func (w *walker) closure(params []syntax.Param, body func()) {
	if slices.ContainsFunc(params, func(p syntax.Param) bool { return p.Name.Name == w.self }) {
		return
	}
	returned := w.returned
	w.returned = state{}
	w.maybe(func() {
		body()
		w.now = w.now.or(w.returned)
	})
	w.returned = returned
}

// evaluate walks a simple statement, or the header of a compound one.
func (w *walker) evaluate(n syntax.Node) {
	w.expression(n)
	w.failing = w.failing.or(w.now)
}

func (w *walker) expression(n syntax.Node) {
	if n != nil {
		syntax.Inspect(n, w.visit)
	}
}

func (w *walker) visit(n syntax.Node) bool {
	switch e := n.(type) {
	case *syntax.Call:
		call := w.recognize(e.Func, e)
		if call == nil {
			call = w.byName(e)
		}
		if call == nil {
			w.expression(e.Func)
		}
		for _, arg := range e.Args {
			w.expression(arg.Value)
		}
		if call != nil {
			w.record(call)
		}
	case *syntax.Attribute:
		call := w.recognize(e, nil)
		if call == nil {
			return true
		}
		w.record(call)
	case *syntax.IfExp:
		w.expression(e.Test)
		w.either(func() { w.expression(e.Then) }, func() { w.expression(e.Else) })
	case *syntax.BoolOp:
		var decided state
		for _, operand := range e.Values {
			w.expression(operand)
			decided = decided.or(w.now)
		}
		w.now = decided
	case *syntax.Lambda:
		w.closure(e.Params, func() { w.expression(e.Body) })
	case *syntax.Comprehension:
		w.comprehension(e)
	default:
		return true
	}
	return false
}

func (w *walker) comprehension(e *syntax.Comprehension) {
	w.expression(e.Clauses[0].Iter)
	inLoop := w.inLoop
	w.inLoop = true
	w.maybe(func() {
		for i, clause := range e.Clauses {
			if i > 0 {
				w.expression(clause.Iter)
			}
			for _, test := range clause.Ifs {
				w.expression(test)
			}
		}
		w.expression(e.Key)
		w.expression(e.Value)
	})
	w.inLoop = inLoop
}
