package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/syntax"
)

// Class is one class object. It is an identity, not a name: a factory that is called twice makes two.
type Class struct {
	Module    *Module          // whose code made it; nil if Unknown
	Node      *syntax.ClassDef // the statement that made it, if one did
	Place     Place            // of that statement from the word "class" on, or of the call; zero if recorded
	Recorded  *cpython.Class   // set if it is known from the tables, not from source
	Unknown   bool             // it is a placeholder for a base of which no more than a name is known
	Metaclass *Class
	Failure   *Failure // why CPython refuses it; see Status for whether that is sure

	object
	bases       []*Class // as it was made: object if none is written
	order       []*Class // the MRO or, if there is none, a guess for descendants to build on
	name        string   // the whole name if lexical, else what goes before __name__
	bare        value    // __name__ as it was made
	lexical     bool
	doubts      []*Doubt // known when it was made
	afterImport *outcome // see outcome

	optional []OptionalBase // among its own bases

	made      point
	statement *statement
	body      *frame
	namespace value   // the dictionary given to type.__new__; nil if that is the body's own
	hooks     []value // the decorators and methods that were handed the new class
	helpers   []helper
	variables []*frame   // see noteVariable
	dataclass *dataclass // set if dataclasses.dataclass was applied
	ordered   bool       // functools.total_ordering was applied
	generic   *statement // whose bases give its type parameters, if Generic has seen them
	shape     *layout
	protocols []keyword // the answers of ownProtocol

	wrapped      bool  // it is from a stub that a binding generator wrote
	slotsInBody  bool  // its metaclass has no interest in __slots__
	addedSlots   value // by dataclass(slots=True), or by native code
	givenMembers bool  // it is an enumeration that a call made, with at least one name
}

// Status is what an answer promises.
type Status string

// The statuses.
const (
	Exact   Status = "exact"   // CPython gives this very MRO
	Error   Status = "error"   // CPython refuses the statement
	Partial Status = "partial" // a best guess
)

// Failure is why CPython refuses a class.
type Failure struct {
	Kind      FailureKind
	Message   string // the text of CPython's exception
	Exception string // the name of its class; empty for TypeError

	// The bases at fault: the one that is repeated or invalid, or the two in conflict. There are none
	// for InconsistentMRO, which c3 explains from Class.Bases, nor if the base is no class at all.
	Bases []*Class
	// For a conflict, the metaclass or the solid base that each of those brings. An explicit metaclass has a nil base.
	Causes []*Class
	// Place is the base at fault or the raise statement, where Bases can't tell.
	Place Place
	// MustBeLast is set if only the order is wrong: an order that ends with this base may cure it.
	MustBeLast *Class
	// UnwantedKeywords is set if the statement's keywords reach object.__init_subclass__.
	UnwantedKeywords bool
	// Sure is false if it rests on a guess. It can be true of a Partial class: bases in a conflicting
	// order conflict whatever they turn out to be.
	Sure bool

	raises *Class // the class of the exception, if a raise statement names it
}

// Raised spells the exception as the last line of a traceback does.
func (f *Failure) Raised() string { return f.exception() + ": " + f.Message }

func (f *Failure) exception() string { return cmp.Or(f.Exception, "TypeError") }

// FailureKind is the check that a class fails. Its value is the name of the rule that reports it.
type FailureKind string

// The kinds of failure.
const (
	InconsistentMRO   FailureKind = "inconsistent-mro"
	DuplicateBase     FailureKind = "duplicate-base"
	MetaclassConflict FailureKind = "metaclass-conflict"
	LayoutConflict    FailureKind = "layout-conflict"
	InvalidBase       FailureKind = "invalid-base"
	InvalidDataclass  FailureKind = "invalid-dataclass"
)

// Status says how far MRO can be trusted.
func (c *Class) Status() Status {
	switch {
	case len(c.Doubts()) > 0:
		return Partial
	case c.Failure != nil:
		return Error
	}
	return Exact
}

// MRO returns __mro__, or the best guess at it; nothing if the Status is Error. It must not be changed.
func (c *Class) MRO() []*Class {
	if c.Status() == Error {
		return nil
	}
	return c.outcome().order
}

// Bases returns __bases__: object if none is written. It must not be changed.
func (c *Class) Bases() []*Class { return c.outcome().bases }

// Doubts returns the root causes of a Partial status.
func (c *Class) Doubts() []*Doubt { return c.outcome().doubts }

// guessed returns the first reason why the class's ancestry is a guess; nil if it isn't.
func (c *Class) guessed() *Doubt {
	if len(c.doubts) == 0 {
		return nil
	}
	return c.doubts[0]
}

// at is the point from which the running task sees the class.
func (c *Class) at() point {
	a := c.Module.analysis
	if a.task.now.frame != nil {
		return a.task.now
	}
	return a.outside()
}

// Name returns the defining module's name and the lexical qualified name. For a class that is made by a call,
// or in a function, the last part is its __name__.
func (c *Class) Name() string {
	if c.lexical || c.Unknown {
		return c.name
	}
	return c.name + c.BareName()
}

// Callers returns where the calls stand that were under way when the class was made, the innermost first.
// They tell apart the classes that one factory makes.
func (c *Class) Callers() (places []Place) {
	for f := c.made.frame; f != nil && f.kind != moduleFrame && f.caller.frame != nil; f = f.caller.frame {
		if f.function != nil {
			places = append(places, Place{f.caller.frame.module.File, syntax.Span{Start: f.caller.pos, End: f.caller.pos}})
		}
	}
	return places
}

// BareName returns __name__.
func (c *Class) BareName() string {
	v, _ := likeliest(c.bare)
	if len(c.explicitPatches("__name__")) > 0 {
		v, _ = likeliest(ask(c.Module.analysis, func() value { return c.at().nameOf(c) }))
	}
	if name, ok := v.(str); ok {
		return string(name)
	}
	if name, ok := c.bare.(str); ok {
		return string(name)
	}
	return "<unnamed>"
}

func (at point) nameOf(c *Class) value {
	name := orElse(at.patched(c, c.explicitPatches("__name__"), "__name__"), func() value { return c.bare })
	return perhaps(name, c.helpedWith("__name__"))
}

// Repr spells the class as Python prints it: <class 'shop.Cart'>.
func (c *Class) Repr() string {
	if c.Unknown {
		return "<class '" + c.name + "'>"
	}
	text := func(get func(point) value, otherwise string) string {
		guess, _ := likeliest(ask(c.Module.analysis, func() value { return get(c.at()) }))
		if s, ok := guess.(str); ok {
			return string(s)
		}
		return otherwise
	}
	if c.inherits("enum.Enum") {
		if c.inherits("enum.Flag") && c.Module.analysis.version >= 11 {
			return "<flag '" + c.BareName() + "'>"
		}
		return "<enum '" + c.BareName() + "'>"
	}
	module := text(c.runtimeModule, c.Module.Name)
	return "<class '" + strings.TrimPrefix(module+".", "builtins.") + text(c.runtimeQualName, c.BareName()) + "'>"
}

func (c *Class) runtimeModule(at point) value {
	if c.Recorded != nil {
		return str(c.Recorded.RuntimeModule)
	}
	return orElse(c.own("__module__", at), func() value {
		if c.Module.File == nil {
			return str(c.Module.Name)
		}
		return c.Module.top().end().to(c.Place.Start).lookup(c.Module.top(), "__name__", false)
	})
}

func (c *Class) runtimeQualName(at point) value {
	if c.Recorded != nil {
		return str(c.Recorded.RuntimeQualName)
	}
	return orElse(c.own("__qualname__", at), func() value {
		if c.statement != nil {
			return str(c.statement.qualName())
		}
		return c.bare
	})
}

// IsSubclassOf reports whether other is in the MRO that the class was made with, or in the guess at that.
func (c *Class) IsSubclassOf(other *Class) bool { return slices.Contains(c.order, other) }

// BaseArg returns the argument of the class statement that supplies Bases[i]; nil if none does.
func (c *Class) BaseArg(i int) *syntax.Arg {
	if c.statement == nil {
		return nil
	}
	bases, occurrence := c.Bases(), 0
	for _, earlier := range bases[:i] {
		if earlier == bases[i] {
			occurrence++
		}
	}
	for j, base := range c.statement.bases {
		if base == value(bases[i]) {
			if occurrence--; occurrence < 0 {
				return c.statement.origins[j]
			}
		}
	}
	return nil
}

func (c *Class) inLibrary() bool { return c.Module != nil && c.Module.inLibrary }

// is reports whether this is the class of the standard library with the given name.
func (c *Class) is(name string) bool { return c.name == name && c.inLibrary() }

func (c *Class) inherits(name string) bool {
	return slices.ContainsFunc(c.order, func(c *Class) bool { return c.is(name) })
}

// typeName is tp_name.
func (c *Class) typeName() string {
	if c.Recorded != nil {
		return c.Recorded.TypeName
	}
	return c.BareName()
}

// placeholder returns a class for a base that is unknown. One name always gets the same one.
func (a *Analysis) placeholder(u *unknown, spelling string) *Class {
	c := a.placeholders[u.name]
	if c == nil {
		object := a.builtin("object")
		c = &Class{Unknown: true, name: cmp.Or(u.name, spelling), bases: []*Class{object}, Metaclass: a.builtin("type")}
		c.doubts = []*Doubt{{What: "the base " + c.name + " is unknown", Remedy: runVerify}}
		c.bare, c.order = str(dotted.Last(c.name)), []*Class{c, object}
		if u.name != "" {
			a.placeholders[u.name] = c
		}
	}
	return c
}
