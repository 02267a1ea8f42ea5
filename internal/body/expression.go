package body

import (
	"github.com/mro/mro/internal/syntax"
)

// operators holds the stem of each operator's special method.
var operators = [...]string{
	syntax.Add: "add", syntax.Sub: "sub", syntax.Mult: "mul", syntax.MatMult: "matmul", syntax.Div: "truediv",
	syntax.FloorDiv: "floordiv", syntax.Mod: "mod", syntax.Pow: "pow", syntax.LShift: "lshift", syntax.RShift: "rshift",
	syntax.BitOr: "or", syntax.BitXor: "xor", syntax.BitAnd: "and",
}

// comparisons holds the special method of each, and the one that Python tries with the operands swapped.
var comparisons = [...]struct{ method, mirror string }{
	syntax.Eq: {"__eq__", "__eq__"}, syntax.Lt: {"__lt__", "__gt__"}, syntax.LtE: {"__le__", "__ge__"},
	syntax.NotEq: {"__ne__", "__ne__"}, syntax.Gt: {"__gt__", "__lt__"}, syntax.GtE: {"__ge__", "__le__"},
}

// expression reads an expression, which may be nil, and is told what becomes of its value.
func (r *reader) expression(e syntax.Expr, result Result) {
	switch e := syntax.Force(e).(type) {
	case *syntax.Name:
		r.name(e, result)
	case *syntax.Attribute:
		r.read(e, result)
	case *syntax.Call:
		r.call(e, result)
	case *syntax.Subscript:
		r.subscript(e)
	case *syntax.Await:
		if !r.implicit(e.Value, "__await__") {
			r.expression(e.Value, Awaited)
		}
	case *syntax.IfExp:
		r.branch(e.Test, func() { r.expression(e.Then, result) }, func() { r.expression(e.Else, result) })
	case *syntax.BoolOp:
		r.shortCircuit(e, result)
	case *syntax.Named:
		r.assignment(e.Value, e.Target)
	case *syntax.Lambda:
		r.closure(e, syntax.Span{}, e.Params, func() { r.expression(e.Body, Returned) })
	case *syntax.Comprehension:
		r.comprehension(e)
	case *syntax.Yield:
		if r.Generator = r.Generator || !r.guard.Inside(Function); e.From {
			r.iterate(e.Value, false)
		} else {
			r.expression(e.Value, Returned)
		}
	case *syntax.BadExpr:
		r.fail(e.Span, e.Err)
	default:
		r.operation(e)
	}
}

// operation reads an operator or a display.
func (r *reader) operation(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Unary:
		r.unary(e)
	case *syntax.Binary:
		r.binary(e)
	case *syntax.Compare:
		r.compare(e)
	case *syntax.FString:
		r.fields(e.Parts)
	case *syntax.Starred:
		r.iterate(e.Value, false)
	case *syntax.Slice:
		r.expression(e.Lower, Used)
		r.expression(e.Upper, Used)
		r.expression(e.Step, Used)
	case *syntax.Dict:
		for _, item := range e.Items {
			r.mayHash(item.Key)
			r.expression(item.Key, Handed)
			r.expression(item.Value, Handed)
		}
	default:
		items, _ := itemsOf(e)
		for _, item := range items {
			if is[*syntax.Set](e) {
				r.mayHash(item)
			}
			r.expression(item, Handed)
		}
	}
}

func (r *reader) name(e *syntax.Name, result Result) {
	r.noteRead(e)
	switch {
	case r.isSelf(e) && result == Tested:
		r.implicit(e, "__bool__")
	case r.isSelf(e) && result == Handed:
		r.record(Use{Span: e.Span, Action: Escape})
	case r.isKwargs(e) && result == Tested:
		r.Kwargs.Tested = e.Start
	case r.escapeRest(e):
	case result == Handed || result == Returned:
		r.recordOneOf(r.held(e, Use{Action: Read, Result: result}))
		if r.isInstanceDict(e) {
			r.writeAny(e.Span)
		}
	}
}

func (r *reader) read(e *syntax.Attribute, result Result) {
	if isAncestry(e.Attr.Name) {
		r.inspect(e.Start)
	}
	use, ok := r.attribute(e)
	switch {
	case !ok:
		if r.expression(e.Value, Used); r.mayBeSelf(e.Value) {
			r.possibly(MayBeSelf, Use{Span: e.Span, Name: e.Attr.Name, Action: Read})
		}
	case r.isInstanceDict(e):
		if result == Handed {
			r.writeAny(e.Span)
		}
	case !r.isOwnClass(e):
		use.Action, use.Result = Read, result
		r.record(use)
	}
}

// writeAny records that code gets hold of the instance's __dict__, and so may set any attribute.
func (r *reader) writeAny(span syntax.Span) {
	r.record(Use{Span: span, Action: Write, Pattern: new(Pattern), Value: new(Value), Indirect: true, Raw: true})
}

func (r *reader) inspect(pos syntax.Pos) {
	if r.Inspects == 0 {
		r.Inspects = pos
	}
}

func (r *reader) subscript(e *syntax.Subscript) {
	r.mayHash(e.Index)
	r.expression(e.Index, Used)
	switch {
	case r.isInstanceDict(e.Value):
		r.byName(Use{Span: e.Span, Action: Read, Raw: true}, e.Index)
	case r.isKwargs(e.Value):
		r.key(e, Get, e.Index, nil)
	default:
		r.operand(e.Value, "__getitem__")
	}
}

// implicit records the call of a special method if the operand is self, and reports whether it is.
func (r *reader) implicit(operand syntax.Expr, method string) bool {
	switch {
	case r.isSelf(operand):
		r.record(Use{Span: operand.Range(), Name: method, Implicit: true, Indirect: true})
		return true
	case r.mayBeSelf(operand):
		r.possibly(MayBeSelf, Use{Span: operand.Range(), Name: method, Implicit: true})
	}
	return false
}

// operand reads an expression on which Python calls a special method.
func (r *reader) operand(e syntax.Expr, method string) {
	switch {
	case r.implicit(e, method):
	case r.isKwargs(e) && method != "__ior__":
		r.Kwargs.show(e.Range())
	default:
		r.expression(e, Used)
	}
}

// rightOperand is operand for a method that runs only if the left operand declines.
func (r *reader) rightOperand(e syntax.Expr, method string) {
	from := r.now
	if r.implicit(e, method) {
		r.now = r.join(from, r.now)
	} else {
		r.expression(e, Used)
	}
}

func (r *reader) iterate(e syntax.Expr, async bool) {
	if async {
		r.operand(e, "__aiter__")
	} else {
		r.operand(e, "__iter__")
	}
}

func (r *reader) unary(e *syntax.Unary) {
	switch e.Op {
	case syntax.Not:
		r.expression(e.Value, Tested)
	case syntax.Sub:
		r.operand(e.Value, "__neg__")
	case syntax.Add:
		r.operand(e.Value, "__pos__")
	default:
		r.operand(e.Value, "__invert__")
	}
}

func (r *reader) binary(e *syntax.Binary) {
	switch {
	case e.Op == syntax.Mod && is[*syntax.String](e.Left):
		r.formatted(e.Left.(*syntax.String).Value(), e.Right)
	case r.isSelf(e.Left):
		r.expression(e.Right, Used)
		r.implicit(e.Left, "__"+operators[e.Op]+"__")
	case r.isSelf(e.Right):
		r.expression(e.Left, Used)
		r.rightOperand(e.Right, "__r"+operators[e.Op]+"__")
	default:
		r.expression(e.Left, Used)
		r.expression(e.Right, Used)
	}
}

// formatted reads the values of "..." % values.
func (r *reader) formatted(format string, values syntax.Expr) {
	items := []syntax.Expr{values}
	if tuple, ok := values.(*syntax.Tuple); ok {
		items = tuple.Items
	}
	_, conversions := splitFormat(format)
	for i, item := range items {
		if i < len(conversions) && conversions[i] == 'r' {
			r.operand(item, "__repr__")
		} else {
			r.operand(item, "__str__")
		}
	}
}

func (r *reader) fields(parts []syntax.FStringPart) {
	for _, part := range parts {
		switch part.Conversion {
		case 'r', 'a':
			r.operand(part.Value, "__repr__")
		case 's':
			r.operand(part.Value, "__str__")
		default:
			r.operand(part.Value, "__format__")
		}
		r.fields(part.Format)
	}
}

func (r *reader) compare(e *syntax.Compare) {
	left, right := e.Values[0], e.Values[1]
	switch op := e.Ops[0]; {
	case op == syntax.Is || op == syntax.IsNot:
		if r.isOwnClass(left) || r.isSelf(left) {
			r.inspect(e.Start)
		}
		r.expression(left, Used)
		r.expression(right, Used)
	case op == syntax.In || op == syntax.NotIn:
		r.expression(left, Used)
		r.mayHash(left)
		r.contains(e, left, right)
	case r.isSelf(left):
		r.expression(right, Used)
		r.implicit(left, comparisons[op].method)
	default:
		r.expression(left, Used)
		r.rightOperand(right, comparisons[op].mirror)
	}
	for _, further := range e.Values[2:] {
		r.expression(further, Used)
	}
}

func (r *reader) contains(e *syntax.Compare, item, container syntax.Expr) {
	switch {
	case r.isInstanceDict(container):
		r.byName(Use{Span: e.Span, Action: Test, Raw: true}, item)
	case r.isKwargs(container):
		r.key(e, Has, item, nil)
	default:
		r.operand(container, "__contains__")
	}
}

// shortCircuit reads a run of "and" or of "or", in which each operand guards the next.
func (r *reader) shortCircuit(e *syntax.BoolOp, result Result) {
	guard, known, decided := r.guard, len(r.memberships), unreached
	kind := If
	if e.Op == syntax.Or {
		kind = Else
	}
	for i, operand := range e.Values {
		if i == len(e.Values)-1 || e.Op == syntax.Or && result != Discarded && !r.isSelf(operand) {
			r.expression(operand, result)
		} else {
			r.expression(operand, Tested)
		}
		decided = r.join(decided, r.now)
		if i < len(e.Values)-1 {
			r.assume(operand, kind == If)
			next := r.condition(kind, operand)
			next.Outer, r.guard = r.guard, &next
		}
	}
	r.now, r.guard, r.memberships = decided, guard, r.memberships[:known]
}

func (r *reader) comprehension(e *syntax.Comprehension) {
	first := e.Clauses[0]
	r.iterate(first.Iter, first.Async)
	outer := *r
	defer r.restore(r.enterScope())
	r.bareSuper = InComprehension
	if e.Kind == syntax.GeneratorExp {
		r.bareSuper = InGenerator
	}
	if outer.bareSuper != None && outer.bareSuper != InComprehension {
		r.bareSuper = outer.bareSuper
	}
	r.maybe(Guard{Span: first.Iter.Range(), Kind: Loop}, func() {
		for i, clause := range e.Clauses {
			if i > 0 {
				r.iterate(clause.Iter, clause.Async)
			}
			r.assign(clause.Target, itemOf(clause.Iter))
			for _, test := range clause.Ifs {
				r.expression(test, Tested)
				r.assume(test, true)
			}
		}
		r.expression(e.Key, Handed)
		r.expression(e.Value, Handed)
	})
	r.bareSuper, r.memberships = outer.bareSuper, outer.memberships
}
