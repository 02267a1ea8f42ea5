package body

import (
	"slices"

	"github.com/mro/mro/internal/syntax"
)

// Possible is a use that may be about self, though the function alone doesn't show that. It is always Conditional.
// A trace lists where it may lead; no finding may rest on one.
type Possible struct {
	Use
	Reason Reason
	After  int // how many of the Uses come before it
}

// Reason is why a use is Possible.
type Reason uint8

// The reasons.
const (
	MayBeSelf      Reason = iota // the receiver is self on some paths, or the callee mostly makes this use of an argument
	CallsResult                  // it calls what self.Name() returns
	CallsParameter               // it calls the parameter Name
	CallsItem                    // it calls an item of self.Name: self.handlers[key](self)
)

func (r *reader) possibly(reason Reason, use Use) {
	if r.now == unreached || len(r.Possible) >= MaxSteps {
		return
	}
	use.at, use.Guard, use.Conditional = r.now, r.guard, true
	r.Possible = append(r.Possible, &Possible{use, reason, len(r.uses)})
}

// mayBeSelf reports whether a variable holds self on some paths only.
func (r *reader) mayBeSelf(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	if !ok {
		return false
	}
	held := r.locals.Get(name.ID).sources
	return len(held) > 1 && slices.ContainsFunc(held, func(source syntax.Expr) bool { return dotted(source) == r.Self })
}

// possibleCall notes what a call that isn't plainly on self may run.
func (r *reader) possibleCall(e *syntax.Call) {
	if method, ok := e.Func.(*syntax.Attribute); ok {
		if r.mayBeSelf(method.Value) {
			r.possibly(MayBeSelf, Use{Span: method.Span, Name: method.Attr.Name, Call: r.arguments(e)})
		}
		if name := method.Attr.Name; name == "join" || name == "extend" {
			r.mayIterate(e.Args)
		}
		return
	}
	if name := r.builtin(e.Func); name != "" {
		if name == "dict" || name == "map" || name == "filter" || name == "zip" {
			r.mayIterate(e.Args)
		}
		return
	}
	for _, source := range r.sources(e.Func) {
		if reason, name := r.calleeFrom(source); name != "" {
			r.possibly(reason, Use{Span: e.Func.Range(), Name: name, Call: r.arguments(e)})
		}
	}
}

func (r *reader) mayIterate(args []syntax.Arg) {
	for _, arg := range args {
		if arg.Keyword == "" && r.isSelf(arg.Value) {
			r.possibly(MayBeSelf, Use{Span: arg.Span, Name: "__iter__", Implicit: true})
		}
	}
}

// mayHash notes that an expression is used as a key, or as an item of a set.
func (r *reader) mayHash(e syntax.Expr) {
	if r.isSelf(e) {
		r.possibly(MayBeSelf, Use{Span: e.Range(), Name: "__hash__", Implicit: true})
	}
}

// calleeFrom tells where a value that is called comes from. The name is empty if that isn't known.
func (r *reader) calleeFrom(source syntax.Expr) (reason Reason, name string) {
	switch source := source.(type) {
	case *syntax.Name:
		if slices.ContainsFunc(r.def.Signature().Params, func(p syntax.Param) bool { return p.Name.Name == source.ID }) {
			return CallsParameter, source.ID
		}
	case *syntax.Subscript:
		return CallsItem, r.attributeOfSelf(source)
	case *syntax.Call:
		method, ok := source.Func.(*syntax.Attribute)
		switch {
		case !ok:
		case r.isSelf(method.Value):
			return CallsResult, method.Attr.Name
		case method.Attr.Name == "get" || method.Attr.Name == "pop":
			return CallsItem, r.attributeOfSelf(method.Value)
		}
	}
	return 0, ""
}
