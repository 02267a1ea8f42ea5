package body

import (
	"cmp"

	"github.com/mro/mro/internal/syntax"
)

// Rest is what becomes of a function's *args or **kwargs as a whole.
type Rest struct {
	Name     string      // empty if it has no such parameter
	PassedOn bool        // with its stars, by a call that is among the Uses
	Tested   syntax.Pos  // where it is last tested for being empty; or zero
	Escapes  syntax.Span // its first use of any other sort, single keys aside; or empty
	Changes  syntax.Span // the first of those that may take an item out, or put one in; or empty
}

// Escaped reports whether code that the facts don't show may look into it.
func (r Rest) Escaped() bool { return r.Escapes != syntax.Span{} }

// show notes a use that only reads the items.
func (r *Rest) show(span syntax.Span) {
	if r.Name != "" {
		r.Escapes = cmp.Or(r.Escapes, span)
	}
}

func (r *Rest) escape(span syntax.Span) {
	if r.show(span); r.Name != "" {
		r.Changes = cmp.Or(r.Changes, span)
	}
}

// Key is a use of one key of **kwargs.
type Key struct {
	syntax.Span
	Name      string
	Operation Operation
	Optional  bool        // the key may be missing
	Negated   bool        // a Has is spelled "not in"
	Default   syntax.Span // what stands in for it then; empty for None
	Guard     *Guard
}

// Operation is what a function does with a Key.
type Operation uint8

// The operations.
const (
	Get     Operation = iota // kwargs["k"], kwargs.get("k")
	Has                      // "k" in kwargs
	Pop                      // kwargs.pop("k"), del kwargs["k"]
	Set                      // kwargs["k"] = v, kwargs.update(k=v)
	Default                  // kwargs.setdefault("k", v)
)

func (r *reader) isArgs(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && name.ID == r.Args.Name && r.locals.Get(name.ID).parameter
}

func (r *reader) isKwargs(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	if !ok || r.Kwargs.Name == "" {
		return false
	}
	variable := r.locals.Get(name.ID)
	return variable.kwargs || variable.parameter && name.ID == r.Kwargs.Name
}

// escapeRest notes a use of *args or **kwargs that isn't followed, and reports whether the name is one of them.
func (r *reader) escapeRest(name *syntax.Name) bool {
	switch {
	case r.isArgs(name):
		r.Args.escape(name.Span)
	case r.isKwargs(name):
		r.Kwargs.escape(name.Span)
	default:
		return false
	}
	return true
}

// key records a use of a key of **kwargs. A fallback is what stands in for a missing key.
func (r *reader) key(use syntax.Node, operation Operation, name, fallback syntax.Expr) {
	for _, pattern := range r.patterns(name) {
		switch {
		case pattern.exact:
			key := Key{Span: use.Range(), Name: pattern.Prefix, Operation: operation, Guard: r.guard}
			if test, ok := use.(*syntax.Compare); ok {
				key.Negated = test.Ops[0] == syntax.NotIn
			}
			if key.Optional = fallback != nil || operation == Has; fallback != nil {
				key.Default = fallback.Range()
			}
			r.Keys = append(r.Keys, key)
		case operation == Get || operation == Has:
			r.Kwargs.show(use.Range())
		default:
			r.Kwargs.escape(use.Range())
		}
	}
}

// kwargsMethod reads a call of a method of **kwargs, or one that copies it into a local dict. It reports whether
// the call is one of those.
func (r *reader) kwargsMethod(e *syntax.Call, method *syntax.Attribute) bool {
	if !r.isKwargs(method.Value) {
		return r.mergeKwargs(e, method)
	}
	var fallback, none syntax.Expr = nil, &syntax.Constant{Kind: syntax.None}
	if len(e.Args) == 2 {
		fallback = e.Args[1].Value
	}
	for _, arg := range e.Args {
		r.expression(arg.Value, Handed)
	}
	switch name := method.Attr.Name; {
	case name == "update":
		r.updateKwargs(e)
	case name == "items" || name == "keys" || name == "values" || name == "copy":
		r.Kwargs.show(e.Span)
	case len(e.Args) == 0:
		r.Kwargs.escape(e.Span)
	case name == "pop":
		r.key(e, Pop, e.Args[0].Value, fallback)
	case name == "get":
		r.key(e, Get, e.Args[0].Value, cmp.Or(fallback, none))
	case name == "setdefault":
		r.key(e, Default, e.Args[0].Value, cmp.Or(fallback, none))
	default:
		r.Kwargs.escape(e.Span)
	}
	return true
}

func (r *reader) updateKwargs(e *syntax.Call) {
	for _, arg := range e.Args {
		dict, isDict := arg.Value.(*syntax.Dict)
		switch {
		case arg.Keyword != "":
			r.Keys = append(r.Keys, Key{Span: arg.Span, Name: arg.Keyword, Operation: Set, Guard: r.guard})
		case isDict:
			for _, item := range dict.Items {
				r.key(e, Set, item.Key, nil)
			}
		default:
			r.Kwargs.escape(e.Span)
		}
	}
}

// mergeKwargs reads defaults.update(kwargs), after which a dict that was written out stands for **kwargs.
func (r *reader) mergeKwargs(e *syntax.Call, method *syntax.Attribute) bool {
	variable, isName := method.Value.(*syntax.Name)
	dict, isDict := r.source(method.Value).(*syntax.Dict)
	if !isName || !isDict || method.Attr.Name != "update" || len(e.Args) != 1 || !r.isKwargs(e.Args[0].Value) {
		return false
	}
	for _, item := range dict.Items {
		r.key(item.Value, Default, item.Key, item.Value)
	}
	r.set(variable.ID, local{kwargs: true})
	return true
}
