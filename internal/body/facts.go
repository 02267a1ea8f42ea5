// Package body reads a function once, into a few plain facts with their places and conditions: what it does with
// its first parameter, with super() and with its *args and **kwargs, and what it raises.
//
// The facts know nothing of any class or import, and don't point into the tree. So they can be read
// on any core, and stay true when another file changes. Package members resolves them in one class.
// Names are as written, not mangled. Nothing here may be changed once it is returned.
package body

import "github.com/mro/mro/internal/syntax"

// MaxSteps bounds the uses and branches of one function. Past it, the facts have a Problem.
const MaxSteps = 20_000

// Facts is what one function does. Below, "self" is its first parameter, whatever its name.
type Facts struct {
	Self     string      // empty if it has no positional parameter
	Uses     []*Use      // in the order in which they run, with those of nested functions where these stand
	Raises   []Raise     // and asserts
	Possible []*Possible // in the same order

	Ignored      []string // the named parameters that it never reads, self aside
	Args, Kwargs Rest
	Keys         []Key // the uses of single keys of **kwargs, in order

	Shape        Shape
	Statements   int  // at its top level, but for a docstring
	Generator    bool // it yields
	AlwaysRaises bool // no path returns
	RebindsSelf  bool
	// Inspects is where it first asks what self is or has, as hasattr and isinstance do; or zero.
	Inspects syntax.Pos

	// SetsOnResult is where it calls setattr, with a computed name, on the result of self(...); or empty.
	// A class method can so give a new instance methods that its class lacks.
	SetsOnResult syntax.Span

	Problem *Problem // why these facts are incomplete; or nil

	returns uint16 // a bit for each ValueKind
	nodes   []node
	end     point
}

// Of returns the facts of a function. It is safe for concurrent use, and reads each function once.
func Of(def *syntax.FuncDef) *Facts {
	return syntax.Derived(def, func(def *syntax.FuncDef) *Facts { return read(def, def.FirstParameter(), def.End) })
}

// ReturnsOnly reports whether every return statement gives None, or a value of one of some kinds.
func (f *Facts) ReturnsOnly(kinds ...ValueKind) bool {
	rest := f.returns &^ (1 << IsNone)
	for _, kind := range kinds {
		rest &^= 1 << kind
	}
	return rest == 0
}

// About returns the facts of a function that gets the object in question as any one of its parameters.
func About(def *syntax.FuncDef, parameter string) *Facts {
	if parameter == def.FirstParameter() {
		return Of(def)
	}
	return read(def, parameter, def.End)
}

// Problem is a syntax error in the function or, if Err is nil, its being longer than MaxSteps.
type Problem struct {
	syntax.Span
	Err *syntax.Error
}

// Shape tells the functions that do next to nothing from the rest.
type Shape uint8

// The shapes. A docstring doesn't count.
const (
	Works           Shape = iota
	Empty                 // pass, "...", or a return of None
	OnlyRaises            // see Facts.Raises
	ReturnsConstant       // a literal or an empty display
	ReturnsArgument       // one of its parameters, unchanged
)

// Use is one thing that a function does with self.
type Use struct {
	syntax.Span             // of self.m or super().m, without any arguments
	Owner       syntax.Span // of what stands before the dot; empty if there is none
	Action      Action
	On          Receiver
	Result      Result
	Misuse      Misuse

	// Conditional tells that the function can return without it. A path that only raises doesn't count.
	Conditional bool
	Implicit    bool // an operator or a builtin calls this special method: self[k], len(self)
	Indirect    bool // it isn't spelled self.name: it goes through a local variable, getattr or the like
	Repeated    bool // the attribute was fetched by an earlier Read, into a local variable
	Optional    bool // the attribute may be missing: getattr has a default
	Augmented   bool // it is the Write of "+=" or its like, after a Read
	Raw         bool // it goes to the instance's __dict__, past any property or __setattr__

	Statement syntax.Pos  // where the innermost statement around it starts
	Fetched   syntax.Span // where that was, if it is Repeated
	Name      string      // of the attribute; empty if it is computed, and for an Escape
	Pattern   *Pattern    // what is known of a computed name
	Part      string      // in Base.size.fset(self, 1), the "fset"
	Builtin   string      // the name that is taken to mean the builtin, such as "len"; or empty
	Ref       *Ref        // the class of SuperAfter and Named; the callee of an Escape, if it has one
	Call      *Arguments  // nil if it is no call, or its arguments aren't written out
	Value     *Value      // of a Write
	Guard     *Guard      // the innermost; or nil

	at point
}

// Action is what a Use does.
type Action uint8

// The actions.
const (
	Call Action = iota
	Read
	Write
	Delete
	Test   // of whether the attribute exists
	Escape // self is handed to other code, or stored
)

// Receiver is whom a Use asks for the attribute.
type Receiver uint8

// The receivers.
const (
	Self               Receiver = iota
	OwnClass                    // type(self), self.__class__
	Super                       // super()
	SuperAfter                  // super(X, self)
	SuperAfterOwnClass          // super(type(self), self)
	Named                       // X.m(self); or X.m(), within a function m. X may turn out to be no class.
)

// IsSuper reports whether the receiver is some form of super().
func (r Receiver) IsSuper() bool { return r == Super || r == SuperAfter || r == SuperAfterOwnClass }

// Result is what becomes of the value of a Call or a Read.
type Result uint8

// The results.
const (
	Used      Result = iota // by an operator, a subscript or an attribute
	Discarded               // it is a statement of its own
	Tested                  // for truth
	Kept                    // in a local variable
	Handed                  // to other code, or stored
	Returned
	Awaited
)

// Misuse is why a use of super can't work.
type Misuse uint8

// The misuses.
const (
	None            Misuse = iota
	NotCalled              // super.m
	Unbound                // super(X).m
	Swapped                // super(self, X).m
	InFunction             // super() in a nested function or a lambda
	InGenerator            // super() in a generator expression
	InComprehension        // super() in any other comprehension, which works from Python 3.12
)

// Ref is an expression that names a class or a function. What it means is for package resolve to say.
type Ref struct {
	syntax.Span
	Origin Origin
	Name   string // dotted, if it is Global; the attribute, if OfSelf
}

// Origin is where the value of a Ref comes from.
type Origin uint8

// The origins.
const (
	Global    Origin = iota // a name from outside the function, or attributes of one
	OfSelf                  // an attribute of self, or an item of one
	Parameter               // a parameter, or attributes of one
	Ancestry                // __mro__, __bases__ and their like
	Static                  // any other expression that depends on no argument
	Dynamic                 // the rest
)

// Arguments is those of a call.
type Arguments struct {
	syntax.Span // of the whole call
	Args        []Arg
}

// Shape returns how many arguments there are, and which keywords.
func (a *Arguments) Shape() syntax.Arguments {
	args := make([]syntax.Arg, 0, 16)
	for _, arg := range a.Args {
		args = append(args, syntax.Arg{Keyword: arg.Keyword, Stars: arg.Stars})
	}
	return syntax.ArgumentsOf(args)
}

// Arg is one argument. A display after ** is taken apart into its keywords.
type Arg struct {
	syntax.Span
	Keyword string
	Stars   int
	Value   Value
	Default bool // it is a keyword that **kwargs may override, as in **{"a": 1, **kwargs}
}

// Value is the little that is known of an argument, or of what is assigned.
type Value struct {
	Kind ValueKind
	Name string // of the parameter or the attribute; the dotted name of the callee
}

// ValueKind is the sort of a Value.
type ValueKind uint8

// The kinds of value.
const (
	Other       ValueKind = iota
	IsSelf                // self
	IsNone                // None
	IsData                // any other literal, a display or a comprehension
	IsParameter           // one of the function's own, *args and **kwargs among them
	IsAttribute           // of self
	IsResult              // of calling a global name
	IsFunction            // a lambda or a nested function
	IsItem                // of an attribute of self: self.table[key], self.stack.pop()
)

// Guard is a statement or an expression that decides whether, when or how often the code within it runs.
type Guard struct {
	syntax.Span // of its test, iterable, pattern, exception, context, or function's name; it may be empty
	Kind        GuardKind
	Static      bool        // its test depends on no argument
	Negated     syntax.Span // what follows the "not", if its test starts with one
	Absent      syntax.Span // the x of a test "x is None"
	While       bool        // a Loop is a while statement
	Exceptions  []Ref       // that a Try catches, or that a With's context manager is given
	CatchesAll  bool        // a Try has a bare except
	Outer       *Guard
}

// GuardKind is the sort of a Guard.
type GuardKind uint8

// The kinds of guard.
const (
	If     GuardKind = iota // the test holds
	Else                    // it doesn't
	Unless                  // it doesn't, as the function would have returned
	Case
	Loop
	Try
	Except
	With
	Function // a nested function, a lambda or a generator expression: it runs later, if at all
)

// Within reports whether this guard, or one around it, passes a test. A nil guard passes none.
func (g *Guard) Within(test func(*Guard) bool) bool {
	for ; g != nil; g = g.Outer {
		if test(g) {
			return true
		}
	}
	return false
}

// Needs reports whether the guarded code runs just when a use gives a false value: after "if not self.x", or in
// the else of "if self.x".
func (g *Guard) Needs(use *Use) bool {
	return g.Kind == Else && g.Span == use.Span || g.Kind == If && (g.Negated == use.Span || g.Absent == use.Span)
}

// Inside reports whether this guard, or one around it, is of a kind.
func (g *Guard) Inside(kind GuardKind) bool {
	return g.Within(func(g *Guard) bool { return g.Kind == kind })
}

// Raise is a raise statement, or an assert.
type Raise struct {
	syntax.Span
	Exception *Ref // its class; nil for an assert, or if it raises again
	Guard     *Guard
}
