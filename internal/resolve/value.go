package resolve

import (
	"github.com/mro/mro/internal/syntax"
)

// value is what an expression gives. Values never change: changing a list gives its variable a new one.
// A nil value belongs to a path that is never taken.
type value interface{ isValue() }

// Constants.
func (none) isValue()    {}
func (boolean) isValue() {}
func (integer) isValue() {}
func (str) isValue()     {}

// Objects.
func (*Class) isValue()      {}
func (*Module) isValue()     {}
func (*sequence) isValue()   {}
func (*mapping) isValue()    {}
func (*function) isValue()   {}
func (*builtin) isValue()    {}
func (*partial) isValue()    {}
func (*descriptor) isValue() {}
func (*superProxy) isValue() {}
func (*instance) isValue()   {}
func (*path) isValue()       {}
func (*alias) isValue()      {}
func (*form) isValue()       {}

// What stands in the place of an object that is absent, not known, or not yet worked out.
func (unbound) isValue()  {}
func (deleted) isValue()  {}
func (*unknown) isValue() {}
func (*choice) isValue()  {}
func (*raised) isValue()  {}
func (*thunk) isValue()   {}

type (
	none    struct{} // None
	boolean bool
	integer int64
	str     string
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
	memo[value]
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
	qualName value // __qualname__, likewise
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
	inits memo[[]patch]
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
		return boolean(v.holds)
	}
	if v.holds {
		return &choice{likelyTrue, v.doubt}
	}
	return &choice{likelyFalse, v.doubt}
}

var likelyTrue, likelyFalse = []value{boolean(true), boolean(false)}, []value{boolean(false), boolean(true)}

func force(v value) value {
	t, ok := v.(*thunk)
	if !ok {
		return v
	}
	result := once(t.at.analysis(), &t.memo, func() value {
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

func valuesOf[T value](items []T) []value {
	values := make([]value, len(items))
	for i, item := range items {
		values[i] = item
	}
	return values
}

// strs returns Go strings as values.
func strs(texts []string) []value {
	values := make([]value, len(texts))
	for i, text := range texts {
		values[i] = str(text)
	}
	return values
}

func isNode[T syntax.Node](n syntax.Node) bool {
	_, ok := n.(T)
	return ok
}

func is[T value](v value) bool {
	_, ok := v.(T)
	return ok
}

// constantOf returns a nil, bool, int64 or string of Go as a value.
func constantOf(constant any) value {
	switch c := constant.(type) {
	case bool:
		return boolean(c)
	case int64:
		return integer(c)
	case string:
		return str(c)
	}
	return none{}
}
