package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/syntax"
)

func (at point) unary(e *syntax.Unary) value {
	if e.Op == syntax.Not {
		return at.decide(e).value()
	}
	return each(at.eval(e.Value), func(v value) value {
		if n, ok := v.(integer); ok && e.Op == syntax.Sub {
			return -n
		}
		return at.unknown(e)
	})
}

// augmented gives the target's new value. Unlike +, the += of a list takes any iterable.
func (at point) augmented(s *syntax.AugAssign, old value) value {
	return each(old, func(old value) value {
		if list, ok := old.(*sequence); ok && list.kind == "list" && s.Op == syntax.Add {
			return at.extended(list, at.iterate(at.eval(s.Value), s.Value))
		}
		return at.binary(s.Op, old, at.eval(s.Value), s)
	})
}

func (at point) binary(op syntax.Op, left, right value, node syntax.Node) value {
	return each(left, func(left value) value {
		if s, ok := left.(*sequence); ok && op == syntax.Add && is[*unknown](right) {
			return at.extended(s, at.iterate(right, node))
		}
		return each(right, func(right value) value { return cmp.Or(at.operate(op, left, right, node), at.unknown(node)) })
	})
}

func (at point) operate(op syntax.Op, left, right value, node syntax.Node) value {
	if op == syntax.Div && (is[*path](left) || is[*path](right)) {
		return newPath(left, right)
	}
	switch a := left.(type) {
	case integer:
		if b, ok := right.(integer); ok {
			return arithmetic(op, int64(a), int64(b))
		}
	case str:
		if b, ok := right.(str); ok && op == syntax.Add && len(a)+len(b) <= MaxItems {
			return a + b
		} else if op == syntax.Mod {
			return percentFormat(string(a), right)
		}
	case *sequence:
		if b, ok := right.(*sequence); ok && op == syntax.Add && a.kind == b.kind {
			return at.extended(a, b)
		} else if ok && op == syntax.BitOr && a.isSet() {
			return at.distinct(at.extended(a, b), node)
		} else if ok && op == syntax.Sub && a.isSet() {
			return at.without(a, b, node)
		}
		if n, ok := right.(integer); ok && op == syntax.Mult {
			return at.repeated(a, n)
		}
	case *mapping:
		if b, ok := right.(*mapping); ok && op == syntax.BitOr {
			return a.updated(b)
		}
	}
	if op == syntax.BitOr {
		return at.analysis().union(left, right)
	}
	return nil
}

// repeated is s * n; nil if that is too large.
func (at point) repeated(s *sequence, n integer) value {
	if n < 0 || n > MaxItems {
		return nil
	}
	if size := len(s.items) * int(n); size > MaxItems || !at.analysis().spend(size/copyCost) {
		return nil
	}
	return &sequence{s.kind, slices.Repeat(s.items, int(n)), s.doubt}
}

// arithmetic covers what version checks need, on numbers too small to overflow.
func arithmetic(op syntax.Op, a, b int64) value {
	if max(a, -a, b, -b) >= 1<<31 {
		return nil
	}
	switch {
	case op == syntax.Add:
		return integer(a + b)
	case op == syntax.Sub:
		return integer(a - b)
	case op == syntax.Mult:
		return integer(a * b)
	case op == syntax.BitOr:
		return integer(a | b)
	case op == syntax.BitAnd:
		return integer(a & b)
	case op == syntax.Mod && a >= 0 && b > 0:
		return integer(a % b)
	case op == syntax.FloorDiv && a >= 0 && b > 0:
		return integer(a / b)
	case op == syntax.LShift && 0 <= b && b < 32:
		return integer(a << b)
	case op == syntax.Pow && a == 2 && 0 <= b && b < 62:
		return integer(1) << b
	}
	return nil
}

func (at point) subscript(owner value, e *syntax.Subscript) value {
	switch owner := owner.(type) {
	case *unknown, *raised:
		return owner // as a base, X[T] is most likely X
	case *Class:
		return at.subscriptClass(owner, e)
	case *alias:
		return &alias{owner.kind, owner.origin, at.later(e.Index)}
	case *form:
		return at.subscriptForm(owner, e)
	case *instance:
		return at.callWith(e, at.later(e.Index)).on(at.special(owner, "__getitem__", e))
	case *mapping:
		return orElse(owner.get(at, settle(at.eval(e.Index)), e), func() value {
			return at.raises("KeyError", e, at.quote(e)+" finds no such key")
		})
	case str:
		return at.substring(string(owner), e)
	case *sequence:
		if bounds, ok := e.Index.(*syntax.Slice); ok {
			return at.slice(owner, bounds)
		}
		return each(at.eval(e.Index), func(index value) value { return at.item(owner, index, e) })
	}
	return at.unknown(e)
}

func (at point) item(s *sequence, index value, node syntax.Node) value {
	i, ok := hashed(index).(integer)
	if i < 0 {
		i += integer(len(s.items))
	}
	switch {
	case ok && 0 <= i && i < integer(len(s.items)):
		return perhaps(force(s.items[i]), s.doubt)
	case ok && s.doubt == nil:
		return at.raises("IndexError", node, at.quote(node)+" is out of range")
	}
	return &unknown{doubt: cmp.Or(s.doubt, at.computed(node))}
}

func (at point) slice(s *sequence, bounds *syntax.Slice) value {
	if bounds.Step != nil && bounds.Lower == nil && bounds.Upper == nil && at.eval(bounds.Step) == value(integer(-1)) {
		return reversed(s, s.kind)
	}
	from, to, ok := at.bounds(bounds, len(s.items))
	if !ok {
		return at.unknown(bounds)
	}
	return &sequence{s.kind, s.items[from:to:to], s.doubt}
}

func (at point) bounds(e *syntax.Slice, length int) (from, to int, ok bool) {
	ok = e.Step == nil
	bound := func(e syntax.Expr, absent int) int {
		if e == nil {
			return absent
		}
		n, known := at.eval(e).(integer)
		if ok = ok && known; n < 0 {
			n += integer(length)
		}
		return int(max(0, min(n, integer(length))))
	}
	from, to = bound(e.Lower, 0), bound(e.Upper, length)
	return from, max(from, to), ok
}
