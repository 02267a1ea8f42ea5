package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/syntax"
)

// value is what an expression gives: a bool, an int64, a string, a *Class, a *Module, or one of the types
// in this file. Values never change: changing a list gives its variable a new one. A nil value belongs
// to a path that is never taken.
type value any

type (
	none    struct{} // None
	unbound struct{} // what a name holds before its first binding
	deleted struct{} // what an attribute holds after del
)

// unknown is a value that only running the code would tell.
type unknown struct {
	doubt *Doubt
	name  string // the dotted name that it was imported under, which is then its identity
}

// choice is one of several values, the likeliest first.
type choice struct {
	options []value
	doubt   *Doubt
}

// raised stands for the exception that evaluation certainly ends in.
type raised struct {
	exception *Class
	message   string // empty if unknown
	doubt     *Doubt
}

// thunk is a value that hasn't been needed yet. Only arguments and the items of containers are thunks.
type thunk struct {
	cell
	at      point
	expr    syntax.Expr
	compute func() value // if there is no expr
}

// sequence is a tuple, a list, a set, a range, a view of a dict or an iterator.
type sequence struct {
	kind  string // the name of its builtin class; empty for an iterator
	items []value
	doubt *Doubt // if set, the items are only a guess
}

// mapping is a dict.
type mapping struct {
	keys, values []value
	doubt        *Doubt                    // if set, the items are only a guess
	body         *frame                    // the class body that it began as
	view         func(point, string) value // answers in place of the items, for globals() and sys.modules
	class        *Class                    // its type, if that is a subclass of dict
}

// object is the part of a class, function or instance that code can assign attributes to.
type object struct {
	born    int // the task that made it, the only one that may add patches
	patches []patch
}

// patch is a variable through which a scope assigns an object's attributes.
type patch struct {
	frame *frame
	name  string
}

// function is made by a def statement or a lambda.
type function struct {
	object
	def      *syntax.FuncDef
	lambda   *syntax.Lambda
	at       point
	name     value // __name__, if it isn't the statement's
	defaults map[syntax.Expr]value
	results  cache // if it keeps them in a table
}

// builtin is a function of the standard library. Its result is unknown unless it has a model.
type builtin struct {
	name  string
	model model
}

// partial is a callable with its first arguments filled in: a bound method, or functools.partial.
type partial struct {
	callee   value
	args     []value
	keywords []keyword
}

// descriptor is a function wrapped in classmethod, staticmethod or property.
type descriptor struct {
	class   *Class
	wrapped value
}

// superProxy is what super() returns.
type superProxy struct {
	after *Class
	self  value
}

// instance is an object of any class that has no other form here.
type instance struct {
	object
	class *Class
	call  *call // that made it; nil if we didn't see that
	inits cell
}

// verdict is the truth of a condition or, with a doubt, a guess at it.
type verdict struct {
	holds bool
	doubt *Doubt
}

func (v verdict) not() verdict { return verdict{!v.holds, v.doubt} }

func (v verdict) is(holds bool) bool { return v.holds == holds && v.doubt == nil }

func (v verdict) value() value {
	if v.doubt == nil {
		return v.holds
	}
	return &choice{[]value{v.holds, !v.holds}, v.doubt}
}

func force(v value) value {
	t, ok := v.(*thunk)
	if !ok {
		return v
	}
	result := t.at.analysis().once(&t.cell, func() value {
		if t.expr == nil {
			return t.compute()
		}
		return settle(t.at.eval(t.expr))
	})
	if result == nil {
		return circular
	}
	return result
}

func (at point) lazily(compute func() value) value { return &thunk{at: at, compute: compute} }

func tuple(items ...value) *sequence { return &sequence{kind: "tuple", items: items} }

func valuesOf[T any](items []T) []value {
	values := make([]value, len(items))
	for i, item := range items {
		values[i] = item
	}
	return values
}

// optionsKept bounds a choice, which would otherwise double at each undecided branch.
const optionsKept = 8

// join gives the value that is one of the options. It is no choice if they agree.
func join(doubt *Doubt, values ...value) value {
	var options []value
	add := func(v value) {
		for i, option := range options {
			if both := merge(option, v, doubt); both != nil {
				options[i] = both
				return
			}
		}
		if len(options) < optionsKept {
			options = append(options, v)
		} else {
			options[optionsKept-1] = &unknown{doubt: cmp.Or(doubt, exhausted.doubt)}
		}
	}
	for _, v := range values {
		if inner, ok := v.(*choice); ok {
			doubt = cmp.Or(doubt, inner.doubt)
			for _, option := range inner.options {
				add(option)
			}
		} else if v != nil {
			add(v)
		}
	}
	switch len(options) {
	case 0:
		return nil
	case 1:
		return options[0]
	}
	return &choice{options, cmp.Or(doubt, circular.doubt)}
}

// merge returns one value that stands for both, or nil if they are better kept apart.
func merge(a, b value, doubt *Doubt) value {
	if a == b {
		return a
	}
	switch a := a.(type) {
	case *unknown:
		if b, ok := b.(*unknown); ok {
			if a.name == b.name {
				return a
			}
			return &unknown{doubt: a.doubt}
		}
	case *raised:
		if b, ok := b.(*raised); ok && a.exception == b.exception {
			return a
		}
	case *alias:
		if b, ok := b.(*alias); ok && a.kind == b.kind && a.origin == b.origin {
			return a
		}
	case *sequence:
		if b, ok := b.(*sequence); ok && a.kind == b.kind && a.kind != "tuple" {
			return &sequence{a.kind, a.items, cmp.Or(a.doubt, b.doubt, doubt)}
		}
	case *mapping:
		if b, ok := b.(*mapping); ok {
			return doubted(a, cmp.Or(b.doubt, doubt))
		}
	}
	return nil
}

// perhaps makes a guess of a value.
func perhaps(v value, doubt *Doubt) value {
	if doubt == nil {
		return v
	}
	return join(doubt, v, &unknown{doubt: doubt})
}

// doubted makes a guess of the contents of a container.
func doubted(v value, doubt *Doubt) value {
	return replace(v, func(v value) value {
		switch v := v.(type) {
		case *sequence:
			if v.doubt == nil && mutable(v) {
				return &sequence{v.kind, v.items, doubt}
			}
		case *mapping:
			if v.doubt == nil {
				guess := *v
				guess.doubt = doubt
				return &guess
			}
		}
		return v
	})
}

func mutable(v value) bool {
	return some(v, func(v value) bool {
		s, isSequence := v.(*sequence)
		m, isMapping := v.(*mapping)
		return isMapping && m.view == nil || isSequence && (s.kind == "list" || s.kind == "set")
	})
}

// replace applies f to a value, or to each option of a choice.
func replace(v value, f func(value) value) value {
	c, ok := v.(*choice)
	if !ok {
		return f(v)
	}
	results := make([]value, len(c.options))
	for i, option := range c.options {
		results[i] = f(option)
	}
	return join(c.doubt, results...)
}

// each is replace for an operation, through which exceptions and unknown values pass.
func each(v value, f func(value) value) value {
	return replace(v, func(v value) value {
		switch v := v.(type) {
		case *raised:
			return v
		case *unknown:
			return &unknown{doubt: v.doubt}
		}
		return f(v)
	})
}

func some(v value, test func(value) bool) bool {
	if c, ok := v.(*choice); ok {
		return slices.ContainsFunc(c.options, test)
	}
	return test(v)
}

func is[T any](v value) bool {
	_, ok := v.(T)
	return ok
}

// orElse replaces the possibility that a name is unbound.
func orElse(v value, fallback func() value) value {
	if !some(v, is[unbound]) {
		return v
	}
	return replace(v, func(v value) value {
		if is[unbound](v) {
			return fallback()
		}
		return v
	})
}

// whenBound drops the possibility that a name is unbound, for a use that would then raise; nil if no other is left.
func whenBound(v value) value {
	return orElse(v, func() value { return nil })
}

// settle drops the options that would raise: a program that got any further didn't take them.
func settle(v value) value {
	c, ok := v.(*choice)
	if !ok || !some(v, is[*raised]) {
		return v
	}
	if rest := join(c.doubt, slices.DeleteFunc(slices.Clone(c.options), is[*raised])...); rest != nil {
		return rest
	}
	return c.options[0]
}

// doubtOf says why a value isn't known; nil if it is.
func doubtOf(v value) *Doubt {
	switch v := v.(type) {
	case *unknown:
		return v.doubt
	case *choice:
		return v.doubt
	case *raised:
		return v.doubt
	}
	return nil
}

// likeliest returns the best guess at a value, a class if it can be one, and why it is only a guess.
func likeliest(v value) (value, *Doubt) {
	c, ok := settle(v).(*choice)
	if !ok {
		return settle(v), nil
	}
	for _, fits := range []func(value) bool{
		func(v value) bool { return is[*Class](v) || is[*alias](v) },
		func(v value) bool { return !is[*unknown](v) && !is[none](v) && !is[unbound](v) },
		is[*unknown],
	} {
		if i := slices.IndexFunc(c.options, fits); i >= 0 {
			return c.options[i], c.doubt
		}
	}
	return c.options[0], c.doubt
}
