package resolve

import (
	"cmp"

	"github.com/mro/mro/internal/syntax"
)

// decide evaluates a condition. A missing package or a limit explains more than the condition itself would.
func (at point) decide(test syntax.Expr) verdict {
	switch e := test.(type) {
	case *syntax.BoolOp:
		if e.Op == syntax.Or {
			return anyOf(e.Values, at.decide)
		}
		return anyOf(e.Values, func(e syntax.Expr) verdict { return at.decide(e).not() }).not()
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return at.decide(e.Value).not()
		}
	}
	v := at.truth(at.eval(test), test)
	if v.doubt != nil && v.doubt.Kind != MissingPackage && v.doubt.Kind != PastLimit && v.doubt.Kind != Branch {
		v.doubt = at.runTimeDoubt(Branch, test, "is true")
	}
	return v
}

// anyOf is the verdict that a test holds for at least one item.
func anyOf[T any](items []T, test func(T) verdict) (result verdict) {
	for _, item := range items {
		v := test(item)
		if v.is(true) {
			return v
		}
		result = verdict{result.holds || v.holds, cmp.Or(result.doubt, v.doubt)}
	}
	return result
}

// judge applies a test to a value that may not be known. It is sure of a choice if all options agree.
func judge(v value, test func(value) verdict) verdict {
	c, ok := settle(v).(*choice)
	if !ok {
		if doubt := doubtOf(settle(v)); doubt != nil {
			return verdict{doubt: doubt}
		}
		return test(settle(v))
	}
	first := judge(c.options[0], test)
	for _, option := range c.options[1:] {
		if first.doubt == nil && judge(option, test) != first {
			first.doubt = c.doubt
		}
	}
	return first
}

func (at point) truth(v value, node syntax.Node) verdict {
	return judge(v, func(v value) verdict {
		switch v := v.(type) {
		case boolean:
			return verdict{holds: bool(v)}
		case integer:
			return verdict{holds: v != 0}
		case str:
			return verdict{holds: v != ""}
		case none:
			return verdict{}
		case *sequence:
			return verdict{len(v.items) > 0 || v.kind == "", v.doubt}
		case *mapping:
			return verdict{len(v.keys) > 0, v.doubt}
		case *instance:
			if v.class.overrides("__bool__") || v.class.overrides("__len__") {
				return verdict{true, at.computed(node)}
			}
		}
		return verdict{holds: true}
	})
}

// shortCircuit gives the value of "and" or "or".
func (at point) shortCircuit(e *syntax.BoolOp) value {
	var values []value
	var doubt *Doubt
	stopsOn := e.Op == syntax.Or
	for _, operand := range e.Values[:len(e.Values)-1] {
		v := settle(at.eval(operand))
		test := at.truth(v, operand)
		if test.is(stopsOn) {
			return join(doubt, append(values, v)...)
		}
		doubt = cmp.Or(doubt, test.doubt)
		values = append(values, replace(v, func(v value) value {
			if at.truth(v, operand).is(!stopsOn) {
				return nil
			}
			return v
		}))
	}
	return join(doubt, append(values, at.eval(e.Values[len(e.Values)-1]))...)
}

func (at point) comparison(e *syntax.Compare) verdict {
	result, left := verdict{holds: true}, at.eval(e.Values[0])
	for i, op := range e.Ops {
		right := at.eval(e.Values[i+1])
		v := at.compare(op, left, right, e)
		if v.is(false) {
			return v
		}
		result, left = verdict{result.holds && v.holds, cmp.Or(result.doubt, v.doubt)}, right
	}
	return result
}

func (at point) compare(op syntax.Op, a, b value, node syntax.Node) verdict {
	switch op {
	case syntax.Eq:
		return at.equal(a, b, node)
	case syntax.Is:
		return at.identical(a, b, node)
	case syntax.In:
		return at.contains(b, a, node)
	case syntax.NotEq:
		return at.equal(a, b, node).not()
	case syntax.IsNot:
		return at.identical(a, b, node).not()
	case syntax.NotIn:
		return at.contains(b, a, node).not()
	}
	return judgeBoth(a, b, func(a, b value) verdict {
		sign, ok := order(a, b)
		if !ok {
			return verdict{doubt: at.computed(node)}
		}
		switch op {
		case syntax.Lt:
			return verdict{holds: sign < 0}
		case syntax.LtE:
			return verdict{holds: sign <= 0}
		case syntax.Gt:
			return verdict{holds: sign > 0}
		}
		return verdict{holds: sign >= 0}
	})
}

func judgeBoth(a, b value, test func(a, b value) verdict) verdict {
	return judge(a, func(a value) verdict { return judge(b, func(b value) verdict { return test(a, b) }) })
}

// order compares numbers, strings, and tuples or lists of those.
func order(a, b value) (sign int, ok bool) {
	switch a := a.(type) {
	case integer:
		b, ok := b.(integer)
		return cmp.Compare(a, b), ok
	case str:
		b, ok := b.(str)
		return cmp.Compare(a, b), ok
	case *sequence:
		b, ok := b.(*sequence)
		if !ok || a.kind != b.kind || !a.isKnownSequence() || !b.isKnownSequence() {
			return 0, false
		}
		for i := range min(len(a.items), len(b.items)) {
			if is[*sequence](force(a.items[i])) {
				return 0, false
			}
			if sign, ok := order(force(a.items[i]), force(b.items[i])); sign != 0 || !ok {
				return sign, ok
			}
		}
		return cmp.Compare(len(a.items), len(b.items)), true
	}
	return 0, false
}

// hasIdentity reports whether two such values are the same object exactly when they are equal in Go.
func hasIdentity(v value) bool {
	switch v := v.(type) {
	case none, boolean, *Class, *Module, *function:
		return true
	case *instance:
		return v.call != nil
	}
	return false
}

func (at point) identical(a, b value, node syntax.Node) verdict {
	return judgeBoth(a, b, func(a, b value) verdict {
		x, y := at.typeOf(a), at.typeOf(b)
		typesDiffer := x != nil && y != nil && x != y
		if a == b || typesDiffer || hasIdentity(a) && hasIdentity(b) {
			return verdict{holds: a == b}
		}
		if is[none](a) || is[none](b) {
			return verdict{}
		}
		return verdict{doubt: at.computed(node)}
	})
}

func (at point) equal(a, b value, node syntax.Node) verdict {
	if x, ok := a.(str); ok {
		if y, ok := b.(str); ok {
			return verdict{holds: x == y}
		}
	}
	return judgeBoth(a, b, func(a, b value) verdict {
		x, isSequence := a.(*sequence)
		y, bothSequences := b.(*sequence)
		switch {
		case !at.analysis().spend(1):
			return verdict{doubt: exhausted.doubt}
		case isSequence && bothSequences:
			return at.equalItems(x, y, node)
		case hashed(a) == hashed(b):
			return verdict{holds: true}
		case comparesPlainly(a) && comparesPlainly(b):
			return verdict{}
		}
		return verdict{doubt: at.computed(node)}
	})
}

// comparesPlainly reports whether a value is sure to differ from any that isn't the same in Go.
func comparesPlainly(v value) bool {
	switch v := v.(type) {
	case none, boolean, integer, str, *Module, *function, *sequence:
		return true
	case *Class:
		return !v.Unknown && !v.Metaclass.overrides("__eq__")
	case *instance:
		return v.call != nil && !v.class.overrides("__eq__")
	}
	return false
}

func (at point) equalItems(a, b *sequence, node syntax.Node) verdict {
	if !a.isKnownSequence() || b.doubt != nil {
		return verdict{doubt: cmp.Or(a.doubt, b.doubt, at.computed(node))}
	}
	if a.kind != b.kind || len(a.items) != len(b.items) {
		return verdict{}
	}
	i := -1
	return anyOf(a.items, func(item value) verdict {
		i++
		return at.equal(force(item), force(b.items[i]), node).not()
	}).not()
}

func (at point) contains(container, item value, node syntax.Node) verdict {
	return judge(container, func(container value) verdict {
		switch c := container.(type) {
		case str:
			return judge(item, func(item value) verdict { return at.containsText(string(c), item, node) })
		case *mapping:
			return boundness(c.get(at, item, node))
		case *sequence:
			found := anyOf(c.items, func(each value) verdict { return at.equal(force(each), item, node) })
			return verdict{found.holds, cmp.Or(c.doubt, found.doubt)}
		}
		return verdict{doubt: at.computed(node)}
	})
}

// boundness is the verdict that a lookup found something.
func boundness(v value) verdict {
	if is[unbound](v) {
		return verdict{}
	}
	if c, ok := v.(*choice); ok && some(v, is[unbound]) {
		return verdict{!is[unbound](c.options[0]), c.doubt}
	}
	return verdict{holds: true}
}
