package body

import (
	"cmp"
	"slices"
	"sync"

	"github.com/mro/mro/internal/nametable"
	"github.com/mro/mro/internal/syntax"
)

// reader goes through a function in the order in which it runs.
type reader struct {
	Facts
	def     *syntax.FuncDef
	locals  nametable.Table[local]
	uses    []Use         // they become the Uses
	singles []Use         // see only
	hidden  []hiddenLocal // what the open nested scopes have replaced, after a mark for each

	now      point
	returned point
	raised   point
	jumped   point // by break or continue
	failing  point // from where an exception may reach the innermost try

	reading     syntax.Pos // the start of the statement
	guard       *Guard
	bareSuper   Misuse       // what super() without arguments would be here
	memberships []membership // that the conditions around this place have established

	// names holds what was known of each computed name where it stands. The attribute may be called much later.
	names map[syntax.Expr][]Pattern
}

// readers keeps the room of a reader for the next function.
var readers = sync.Pool{New: func() any { return new(reader) }}

// read returns the facts of the statements that start up to a position. They are nil if those leave a variable by
// which a later statement may use super() or **kwargs.
func read(def *syntax.FuncDef, self string, upTo syntax.Pos) (facts *Facts) {
	r := readers.Get().(*reader)
	r.Self, r.def = self, def
	if r.function(upTo) {
		facts = r.finish()
	}
	r.clear()
	readers.Put(r)
	return facts
}

// finish copies the facts out of the reader's room.
func (r *reader) finish() *Facts {
	f, uses := r.Facts, slices.Clone(r.uses)
	f.nodes, f.Ignored, f.Uses = slices.Clone(f.nodes), append([]string(nil), f.Ignored...), make([]*Use, len(uses))
	for i := range uses {
		f.Uses[i] = &uses[i]
	}
	f.markConditional()
	return &f
}

// clear keeps the room, but nothing in it that would keep a file in memory.
func (r *reader) clear() {
	r.locals.Clear()
	*r = reader{Facts: Facts{nodes: r.nodes[:0], Ignored: emptied(r.Ignored)}, locals: r.locals, uses: emptied(r.uses), singles: emptied(r.singles)}
}

func emptied[T any](list []T) []T { return slices.Delete(list, 0, len(list)) }

func (r *reader) function(upTo syntax.Pos) (ok bool) {
	r.returned, r.raised, r.jumped, r.failing = unreached, unreached, unreached, unreached
	r.now = r.add(node{unreached, unreached, unreached})
	r.declare(r.def.Signature().Params)
	r.visit(r.def, upTo, func(statements []syntax.Stmt) {
		r.block(statements)
		r.noteShape(statements)
		ok = upTo == r.def.End || !slices.ContainsFunc(r.locals.Values, local.mayHandOver)
	})

	if r.end = r.join(r.now, r.returned); r.end == unreached {
		r.end, r.AlwaysRaises = max(r.raised, start), true
	}
	r.Ignored = slices.DeleteFunc(r.Ignored, func(name string) bool { return name == r.Args.Name || name == r.Kwargs.Name })
	if len(r.nodes) > MaxSteps && r.Problem == nil {
		r.Problem = &Problem{Span: r.def.Name.Span}
	}
	return ok
}

func (r *reader) declare(params []syntax.Param) {
	for _, p := range params {
		if r.set(p.Name.Name, local{parameter: true}); p.Name.Name != r.Self {
			r.Ignored = append(r.Ignored, p.Name.Name)
		}
		switch p.Kind {
		case syntax.VarPositional:
			r.Args.Name = p.Name.Name
		case syntax.VarKeyword:
			r.Kwargs.Name = p.Name.Name
		}
	}
}

// noteRead takes a parameter off the list of those that are ignored.
func (r *reader) noteRead(name *syntax.Name) {
	if i := slices.Index(r.Ignored, name.ID); i >= 0 {
		r.Ignored = slices.Delete(r.Ignored, i, i+1)
	}
}

func (r *reader) visit(def *syntax.FuncDef, upTo syntax.Pos, read func([]syntax.Stmt)) {
	def.Visit(upTo, func(statements []syntax.Stmt, err *syntax.Error) {
		if err != nil {
			r.fail(def.Name.Span, err)
		}
		read(statements)
	})
}

func (r *reader) fail(span syntax.Span, err *syntax.Error) {
	r.Problem = cmp.Or(r.Problem, &Problem{span, err})
}

// skip passes over code that has a self of its own, and only looks for syntax errors in it.
func (r *reader) skip(n syntax.Node) {
	syntax.Inspect(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.BadStmt:
			r.fail(n.Span, n.Err)
		case *syntax.BadExpr:
			r.fail(n.Span, n.Err)
		case *syntax.Name:
			r.noteRead(n)
			r.escapeRest(n)
		}
		return true
	})
}

// record adds a use at the present point, unless that is never reached.
func (r *reader) record(use Use) {
	if r.now == unreached || len(r.nodes) > MaxSteps {
		return
	}
	r.now = r.add(node{r.now, unreached, r.now})
	use.at, use.Guard, use.Statement = r.now, r.guard, r.reading
	r.uses = append(r.uses, use)
}

// recordOneOf adds uses of which one is made.
func (r *reader) recordOneOf(uses []Use) {
	from, end := r.now, unreached
	for _, use := range uses {
		r.now = from
		r.record(use)
		end = r.join(end, r.now)
	}
	if len(uses) > 0 {
		r.now = end
	}
}

// under reads some code within a guard.
func (r *reader) under(guard Guard, read func()) {
	outer := r.guard
	guard.Outer, r.guard = outer, &guard
	read()
	r.guard = outer
}

// maybe reads code that may be left out.
func (r *reader) maybe(guard Guard, read func()) {
	from := r.now
	r.under(guard, read)
	r.now = r.join(from, r.now)
}

// branch reads a test and its two arms, of which the second may be nil. It reports whether the end of each arm is reached.
func (r *reader) branch(test syntax.Expr, then, otherwise func()) (thenEnds, otherwiseEnds bool) {
	r.evaluate(test, Tested)
	from, known := r.now, len(r.memberships)
	r.assume(test, true)
	r.under(r.condition(If, test), then)
	end := r.now
	if r.now, r.memberships = from, r.memberships[:known]; otherwise != nil {
		r.assume(test, false)
		r.under(r.condition(Else, test), otherwise)
	}
	thenEnds, otherwiseEnds = end != unreached, r.now != unreached
	r.now, r.memberships = r.join(end, r.now), r.memberships[:known]
	return thenEnds, otherwiseEnds
}

func (r *reader) condition(kind GuardKind, test syntax.Expr) Guard {
	guard := Guard{Span: test.Range(), Kind: kind, Static: r.isStatic(test)}
	switch test := test.(type) {
	case *syntax.Unary:
		if test.Op == syntax.Not {
			guard.Negated = test.Value.Range()
		}
	case *syntax.Compare:
		if len(test.Ops) == 1 && test.Ops[0] == syntax.Is && r.valueOf(test.Values[1]).Kind == IsNone {
			guard.Absent = test.Values[0].Range()
		}
	}
	return guard
}

// evaluate reads a whole expression of a statement, after which an exception may come.
func (r *reader) evaluate(e syntax.Expr, result Result) {
	r.expression(e, result)
	r.mayFail()
}

func (r *reader) mayFail() {
	if r.guard.Inside(Try) {
		r.failing = r.join(r.failing, r.now)
	}
}

func (r *reader) noteShape(statements []syntax.Stmt) {
	var last syntax.Stmt
	for _, stmt := range statements {
		if !doesNothing(stmt) {
			r.Statements, last = r.Statements+1, stmt
		}
	}
	switch {
	case r.Problem != nil || r.Statements > 1:
	case last == nil:
		r.Shape = Empty
	default:
		r.Shape = r.shapeOf(last)
	}
}

func doesNothing(stmt syntax.Stmt) bool {
	switch s := stmt.(type) {
	case *syntax.Pass:
		return true
	case *syntax.ExprStmt:
		return is[*syntax.Constant](s.Value) || is[*syntax.String](s.Value)
	}
	return false
}

func (r *reader) shapeOf(only syntax.Stmt) Shape {
	switch s := only.(type) {
	case *syntax.Raise:
		return OnlyRaises
	case *syntax.Return:
		switch value := syntax.Force(s.Value); {
		case r.ReturnsOnly():
			return Empty
		case is[*syntax.Constant](value) || is[*syntax.String](value) || isEmptyDisplay(value):
			return ReturnsConstant
		case r.valueOf(value).Kind == IsParameter || r.isSelf(value):
			return ReturnsArgument
		}
	}
	return Works
}

func isEmptyDisplay(e syntax.Expr) bool {
	if dict, ok := e.(*syntax.Dict); ok {
		return len(dict.Items) == 0
	}
	items, isDisplay := itemsOf(e)
	return isDisplay && len(items) == 0
}

// itemsOf returns those of a tuple, a list or a set that is written out.
func itemsOf(e syntax.Expr) (items []syntax.Expr, ok bool) {
	switch e := syntax.Force(e).(type) {
	case *syntax.Tuple:
		return e.Items, true
	case *syntax.List:
		return e.Items, true
	case *syntax.Set:
		return e.Items, true
	}
	return nil, false
}

func is[T syntax.Node](n syntax.Node) bool {
	_, ok := n.(T)
	return ok
}
