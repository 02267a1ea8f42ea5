package members

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// code is a function's facts, with the names in them resolved as far as that needs no class of an instance.
type code struct {
	*body.Facts
	fn    *resolve.Function
	calls [][]*Call // of each use, once it has been asked for

	// These remember what takes evaluation.
	helpers    map[*body.Use]*code
	decoration *resolve.Decoration
	wrapped    []resolve.Wrapper // not nil once it is known
}

// unfollowed returns the place of the first decorator that can't be followed; or nowhere.
func (c *code) unfollowed() resolve.Place {
	if c.decoration == nil {
		c.decoration = new(c.fn.Decoration())
	}
	return c.decoration.Unfollowed
}

func (c *code) wrappers() []resolve.Wrapper {
	if c.wrapped == nil {
		c.wrapped = append([]resolve.Wrapper{}, c.fn.Wrappers()...)
	}
	return c.wrapped
}

func (x *Index) codeOf(fn *resolve.Function) *code {
	c := x.codes[*fn]
	if c == nil {
		c = newCode(fn, body.Of(fn.Def))
		x.codes[*fn] = c
	}
	return c
}

func newCode(fn *resolve.Function, facts *body.Facts) *code {
	return &code{Facts: facts, fn: fn, calls: make([][]*Call, len(facts.Uses))}
}

// Calls returns the calls of a function for the uses that pass a test, in the order in which they run.
func (x *Index) Calls(fn *resolve.Function, wanted func(*body.Use) bool) []*Call {
	return x.codeOf(fn).where(wanted)
}

// SuperCalls returns a function's uses of super(), for any name, in the order in which they run.
func (x *Index) SuperCalls(fn *resolve.Function) []*Call {
	if fn.Def.Mentions&syntax.MentionsSuper == 0 {
		return nil
	}
	return x.Calls(fn, func(use *body.Use) bool { return use.On.IsSuper() && use.Action != body.Test && use.Name != "" })
}

func (c *code) where(wanted func(*body.Use) bool) (calls []*Call) {
	for i, use := range c.Uses {
		if wanted(use) {
			calls = append(calls, c.callsOf(i)...)
		}
	}
	return calls
}

// callsOf returns the calls that one of the Uses may be.
func (c *code) callsOf(i int) []*Call {
	if c.calls[i] == nil {
		if c.calls[i] = c.resolve(c.Uses[i]); c.calls[i] == nil {
			c.calls[i] = []*Call{}
		}
	}
	return c.calls[i]
}

func (c *code) place(span syntax.Span) resolve.Place {
	return resolve.Place{File: c.fn.File(), Span: span}
}

// resolve returns the calls that a use may be; none if it turns out to be about another object.
func (c *code) resolve(use *body.Use) []*Call {
	if use.Builtin != "" && !use.On.IsSuper() && c.fn.Rebinds(use.Builtin) {
		return nil
	}
	call := &Call{
		Name: c.fn.Mangle(use.Name), Accessor: accessorOf(use), Place: c.place(use.Span), In: c.fn, Use: use,
		Conditional: use.Conditional, InLoop: use.Guard.Inside(body.Loop), code: c,
	}
	if use.Builtin == "getattr" || use.Raw {
		call.Name = use.Name // a string isn't mangled
	}
	switch {
	case use.Action == body.Escape:
		return c.throughFunction(call)
	case use.On == body.Named:
		return c.throughClass(call)
	case use.On.IsSuper():
		c.throughSuper(call)
	case use.Implicit || call.Accessor != Get && use.Part == "":
		call.Form = Implicit
	default:
		call.Form = OnSelf
	}
	return []*Call{call}
}

func accessorOf(use *body.Use) Accessor {
	switch {
	case use.Action == body.Write, use.Part == "fset", use.Part == "__set__":
		return Set
	case use.Action == body.Delete, use.Part == "fdel", use.Part == "__delete__":
		return Delete
	}
	return Get
}

func (c *code) throughSuper(call *Call) {
	use := call.Use
	call.Guarded = MayBeMissing(c.fn, use)
	switch use.On {
	case body.SuperAfterOwnClass:
		call.Form, call.OfInstance = SuperFrom, true
	case body.SuperAfter:
		referent := c.referent(use.Ref)
		call.Form, call.Class, call.Doubt = SuperFrom, referent.Class(), referent.Doubt
	default:
		call.Form, call.Class, call.Fault = Super, c.fn.Class(), c.faultOf(use)
		if call.Fault == "" && call.Class.IsRemade() {
			c.inRemadeClass(call)
		}
	}
	switch {
	case c.fn.Rebinds("super"):
		call.Fault, call.Doubt = "", &resolve.Doubt{What: "super is not the builtin here", Place: call.Place, Remedy: "read what it is"}
	case call.Class == nil && !call.OfInstance && call.Fault == "":
		doubtClass(call)
	}
}

// faultOf says why a use of super can't work; or nothing.
func (c *code) faultOf(use *body.Use) string {
	switch use.Misuse {
	case body.NotCalled:
		return "super is never called"
	case body.Unbound:
		return "super() with one argument is bound to no object"
	case body.Swapped:
		return "the arguments of super() are swapped"
	case body.InFunction:
		if !slices.ContainsFunc(c.Uses, callsValueWithSelf) { // it works if the function's own first argument is self
			return "super() without arguments doesn't work in a nested function"
		}
	case body.InGenerator:
		return "super() without arguments doesn't work in a generator expression"
	case body.InComprehension:
		if c.fn.Version() < 12 {
			return "super() without arguments doesn't work in a comprehension before Python 3.12"
		}
	}
	switch class := c.fn.Class(); {
	case class == nil:
		return "super() without arguments doesn't work outside a class statement"
	case c.Self == "":
		return "super() without arguments doesn't work in a function that has no first parameter"
	}
	return ""
}

// callsValueWithSelf recognises f(self), where f is no global, and so may be a nested function or a wrapper of one.
func callsValueWithSelf(use *body.Use) bool {
	isGlobal := use.Ref != nil && use.Ref.Origin == body.Global
	return use.Action == body.Escape && !isGlobal && use.Call != nil && len(use.Call.Args) > 0 && use.Call.Args[0].Value.Kind == body.IsSelf
}

// inRemadeClass marks a bare super() that still refers to the old class. A later release of 3.13 mended that.
func (c *code) inRemadeClass(call *Call) {
	switch version := c.fn.Version(); {
	case version < 13:
		call.Fault = "super() without arguments doesn't work in a dataclass with slots=True, in Python 3.12 and before"
	case version == 13:
		call.Doubt = &resolve.Doubt{
			What:  "super() without arguments fails in a dataclass with slots=True, in the earlier releases of Python 3.13",
			Place: call.Place, Remedy: "write super(" + call.Class.BareName() + ", " + c.Self + ")",
		}
	}
}

// doubtClass gives a doubt to a call whose class is unknown.
func doubtClass(call *Call) {
	if call.Doubt == nil || call.Doubt.Kind != resolve.MissingPackage {
		what := "which class `" + oneLine(call.Place.File.Source(call.Place)) + "` leads to is only known at run time"
		call.Doubt = &resolve.Doubt{What: what, Place: call.Place, Remedy: "name the class"}
	}
}

// Referent says what a Ref of a function stands for, unless that depends on an argument.
func Referent(fn *resolve.Function, ref *body.Ref) resolve.Referent {
	switch ref.Origin {
	case body.Global:
		return fn.Global(ref.Name)
	case body.Static, body.Ancestry:
		return fn.ReferentAt(ref.Span)
	}
	return resolve.Referent{}
}

func (c *code) referent(ref *body.Ref) resolve.Referent { return Referent(c.fn, ref) }

// throughClass resolves X.m(self). If X is an attribute of self, that is left to Index.throughAttribute.
func (c *code) throughClass(call *Call) []*Call {
	call.Form = Direct
	if call.Use.Ref.Origin == body.OfSelf {
		return []*Call{call}
	}
	return c.throughReferent(call, c.referent(call.Use.Ref))
}

// throughReferent returns a call for each class that a receiver may be, or may be an item of.
func (c *code) throughReferent(model *Call, receiver resolve.Referent) (calls []*Call) {
	classes := receiver.Classes
	for _, item := range receiver.Items {
		classes = append(slices.Clip(classes), item.Classes...)
	}
	for _, class := range classes {
		if own := c.fn.Class(); c.passesSelf(model.Use) || own != nil && !own.Same(class) && own.IsSubclassOf(class) {
			call := *model
			call.Class, call.Doubt, call.Conditional = class, receiver.Doubt, model.Conditional || len(classes) > 1
			calls = append(calls, &call)
		}
	}
	if len(classes) == 0 && c.looksUnbound(model.Use, receiver) {
		call := *model
		call.Doubt = receiver.Doubt
		doubtClass(&call)
		calls = append(calls, &call)
	}
	return calls
}

func (c *code) passesSelf(use *body.Use) bool {
	if use.Call == nil || len(use.Call.Args) == 0 {
		return false
	}
	first := use.Call.Args[0]
	return first.Value.Kind == body.IsSelf || c.Self == "" && first.Stars == 1
}

// looksUnbound reports whether x.m(self, ...) within m may call a class's function, when x is unknown. Mostly x is
// another object, as in parent.add(self): then the arguments fit a method that has its own self.
func (c *code) looksUnbound(use *body.Use, receiver resolve.Referent) bool {
	if use.Name != c.fn.Def.Name.Name || !c.passesSelf(use) {
		return false
	}
	if use.Ref.Origin == body.Ancestry {
		return true
	}
	params, given := c.fn.Def.Signature().Params, use.Call.Shape()
	if unbound := syntax.Bind(params, given); !unbound.Fits() {
		return false
	}
	given.Positional++
	bound := syntax.Bind(params, given)
	return !bound.Fits() || receiver.Doubt != nil
}

// throughFunction resolves original(self), where the callee is a method that was saved under another name.
func (c *code) throughFunction(call *Call) []*Call {
	if call.Use.Ref == nil {
		return nil
	}
	if c.callsAliasOfSuper(call.Use) { // the facts don't say what is asked of it
		call.Form, call.Name = SuperFrom, c.fn.Mangle(c.fn.Def.Name.Name)
		doubtClass(call)
		return []*Call{call}
	}
	if !c.passesSelf(call.Use) {
		return nil
	}
	callee := c.referent(call.Use.Ref)
	if callee.Function == nil || callee.Function.Class() == nil {
		return nil
	}
	call.Form, call.Class, call.Doubt = Direct, callee.Function.Class(), callee.Doubt
	call.Name = callee.Function.Mangle(callee.Function.Def.Name.Name)
	return []*Call{call}
}

// callsAliasOfSuper recognises parent(C, self), after parent = super.
func (c *code) callsAliasOfSuper(use *body.Use) bool {
	return use.Call != nil && len(use.Call.Args) == 2 && use.Call.Args[1].Value.Kind == body.IsSelf &&
		c.referent(use.Ref).Class() == c.fn.Builtin("super")
}

// helperOf returns the plain function that an Escape hands self to, with its facts about self; or nil.
func (c *code) helperOf(use *body.Use) *code {
	if use.Call == nil || use.Ref == nil {
		return nil
	}
	helper, known := c.helpers[use]
	if !known {
		if c.helpers == nil {
			c.helpers = map[*body.Use]*code{}
		}
		helper = c.findHelper(use)
		c.helpers[use] = helper
	}
	return helper
}

func (c *code) findHelper(use *body.Use) *code {
	ref := *use.Ref
	if use.On == body.Named {
		if ref.Origin != body.Global {
			return nil
		}
		ref.Name += "." + use.Name
	}
	fn := c.referent(&ref).Function
	if fn == nil || fn.Class() != nil {
		return nil
	}
	params := fn.Def.Signature().Params
	for i, arg := range use.Call.Args {
		switch {
		case arg.Value.Kind != body.IsSelf:
		case arg.Keyword != "":
			return newCode(fn, body.About(fn.Def, arg.Keyword))
		case i < len(params) && params[i].Kind.ByPosition():
			return newCode(fn, body.About(fn.Def, params[i].Name.Name))
		}
	}
	return nil
}

// problem returns why the facts are incomplete; or nil.
func (c *code) problem() *resolve.Doubt {
	p, name := c.Problem, c.fn.Def.Name.Name
	switch {
	case p == nil:
		return nil
	case p.Err == nil:
		return &resolve.Doubt{Kind: resolve.PastLimit, What: name + " is too long to follow", Place: c.place(p.Span), Remedy: "split it"}
	}
	place := resolve.Place{File: c.fn.File(), Span: c.fn.File().SpanOf(p.Err)}
	return &resolve.Doubt{Kind: resolve.Unreadable, What: name + " has a syntax error: " + p.Err.Message, Place: place, Remedy: "mend it", Path: p.Err.Path}
}

// MayBeMissing reports whether a function is prepared for the attribute of a use not to exist.
func MayBeMissing(fn *resolve.Function, use *body.Use) bool {
	tests := func(other *body.Use) bool {
		return (other.Action == body.Test || other.Optional) && (other.Name == use.Name || other.Name == "")
	}
	return use.Optional || slices.ContainsFunc(body.Of(fn.Def).Uses, tests) || Catches(fn, use.Guard, "AttributeError")
}

// Catches reports whether a guard, or one around it, catches or expects a builtin exception.
func Catches(fn *resolve.Function, guard *body.Guard, exception string) bool {
	covers := func(ref body.Ref) bool {
		raised, caught := fn.Builtin(exception), Referent(fn, &ref)
		return slices.ContainsFunc(caught.Classes, raised.IsSubclassOf) ||
			slices.ContainsFunc(caught.Items, func(item resolve.Referent) bool { return slices.ContainsFunc(item.Classes, raised.IsSubclassOf) })
	}
	return guard.Within(func(g *body.Guard) bool { return g.CatchesAll || slices.ContainsFunc(g.Exceptions, covers) })
}
