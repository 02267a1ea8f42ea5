package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/syntax"
)

// alias is a subscripted class, or one of typing's names for a class.
type alias struct {
	kind   aliasKind
	origin value
	index  value // what stands in the brackets; nil if nothing does
}

type aliasKind uint8

const (
	builtinAlias aliasKind = iota // list[int]
	typingAlias                   // Generic[T], and Box[int] for a subclass of that
	namedAlias                    // typing.List, with or without brackets
)

// arguments returns the items in the alias's brackets.
func (v *alias) arguments() []value {
	if v.index == nil {
		return nil
	}
	if several, ok := force(v.index).(*sequence); ok && several.kind == "tuple" {
		return several.items
	}
	return []value{v.index}
}

// union is left | right, for two types; nil for other operands.
func (a *Analysis) union(left, right value) value {
	isType := func(v value) bool {
		switch v := v.(type) {
		case *Class:
			return !v.Metaclass.overridesBeyond("__or__", "builtins.type") && !v.Metaclass.overridesBeyond("__ror__", "builtins.type")
		case *instance:
			return v.class.is("typing.TypeVar")
		}
		return is[*alias](v) || is[none](v)
	}
	if a.version < 10 || left == right || !isType(left) || !isType(right) {
		return nil
	}
	return &alias{typingAlias, &form{"Union"}, tuple(left, right)}
}

// unionMembers flattens nested unions. Any other type is its own one member.
func (a *Analysis) unionMembers(v value) (members []value) {
	union, ok := force(v).(*alias)
	if !ok || !a.spend(1) {
		return []value{v}
	}
	kind, ok := union.origin.(*form)
	if !ok || kind.name != "Union" && kind.name != "Optional" {
		return []value{v}
	}
	for _, argument := range union.arguments() {
		members = append(members, a.unionMembers(argument)...)
	}
	if kind.name == "Optional" {
		members = append(members, none{})
	}
	return members
}

// form is one of typing's special forms, by its name.
type form struct{ name string }

func (a *Analysis) typingGlobal(name string) value {
	e, ok := a.lookupExport("typing", name)
	switch {
	case !ok:
		return nil
	case name == "NamedTuple" || name == "TypedDict" || name == "Annotated":
		return &form{name}
	case e.Kind == cpython.ExportAlias:
		return &alias{kind: namedAlias, origin: a.recordedClass(e.Class)}
	case e.Kind == cpython.ExportInstance && strings.HasSuffix(e.Class.Name, "SpecialForm"):
		return &form{name}
	}
	return nil
}

// isTypingExtensions reports whether a module is typing's backport, or a vendored copy of it.
func isTypingExtensions(m *Module) bool { return strings.HasSuffix(m.Name, "typing_extensions") }

func (at point) subscriptClass(c *Class, e *syntax.Subscript) value {
	index := at.later(e.Index)
	if c.Unknown || c.is("builtins.type") {
		return &alias{builtinAlias, c, index}
	}
	if provider, _ := c.Metaclass.provider("__getitem__"); provider != nil {
		return at.callWith(e, index).on(at.special(c, "__getitem__", e))
	}
	provider, hook := c.provider("__class_getitem__")
	switch {
	case provider == nil && c.guessed() != nil:
		return &alias{typingAlias, c, index}
	case provider == nil:
		return perhaps(&alias{builtinAlias, c, index}, at.doubt(Computed, e, c.BareName()+" can't be subscripted, unless other code patches it"))
	}
	if d, ok := hook.(*descriptor); ok {
		hook = d.wrapped
	}
	return at.subscriptByHook(c, hook, e)
}

// subscriptModel is the __class_getitem__ of a class of the library.
func (c *Class) subscriptModel(call *call) value {
	if len(call.args) != 2 {
		return nil
	}
	return each(call.arg(0), func(origin value) value {
		class, ok := origin.(*Class)
		switch {
		case !ok:
			return call.unknown()
		case c.bare == str("Callable") && !isSignature(call.arg(1)):
			return call.at.raises("TypeError", call.node, "Callable takes a list of parameters and a result")
		case c.is("typing.Union"): // a class since 3.14, though what it gives is no alias of itself
			return &alias{typingAlias, &form{"Union"}, call.args[1]}
		case !c.is("typing.Generic"):
			return &alias{builtinAlias, origin, call.args[1]}
		}
		if message := class.misfitArguments(call.args[1]); message != "" {
			return &raised{c.Module.analysis.builtin("TypeError"), message, call.at.doubt(Computed, call.node, message)}
		}
		return &alias{typingAlias, origin, call.args[1]}
	})
}

// isSignature reports whether an index can be Callable's: parameters, which aren't a lone type, and a result.
func isSignature(index value) bool {
	pair, ok := index.(*sequence)
	if !ok || len(pair.items) != 2 {
		return doubtOf(index) != nil
	}
	variable, _ := force(pair.items[0]).(*instance)
	return !is[*Class](force(pair.items[0])) && (variable == nil || !variable.class.is("typing.TypeVar"))
}

func (at point) subscriptForm(f *form, e *syntax.Subscript) value {
	if args, ok := e.Index.(*syntax.Tuple); ok && f.name == "Annotated" && len(args.Items) > 0 {
		return each(at.eval(args.Items[0]), func(annotated value) value { return &alias{typingAlias, annotated, nil} })
	}
	return &alias{typingAlias, f, at.later(e.Index)}
}

// aliasEntries is __mro_entries__ of the alias that is written as the i-th base.
func (s *statement) aliasEntries(base *alias, i int, node syntax.Node) (*sequence, *Failure) {
	generic, later := s.at.analysis().libraryClass("typing", "Generic"), s.written[i+1:]
	isTypingAlias := func(v value) bool { other, ok := v.(*alias); return ok && other.kind != builtinAlias }
	switch {
	case is[*form](base.origin):
		s.doubt(s.at.doubt(Computed, node, s.at.quote(node)+" is a type, but not a class"))
		return tuple(), &Failure{Kind: InvalidBase}
	case base.kind == namedAlias:
		entries := tuple()
		if !slices.Contains(s.written, base.origin) {
			entries.items = append(entries.items, base.origin)
		}
		if !slices.ContainsFunc(later, func(v value) bool { return isTypingAlias(v) || s.bringsGeneric(v, generic) }) {
			entries.items = append(entries.items, generic)
		}
		return entries, nil
	case base.kind == typingAlias && base.origin == value(generic):
		// Subscripting is cached, so the same Generic[T] twice is one object, which doesn't drop itself.
		isSelf := func(v value) bool {
			other, ok := v.(*alias)
			if !ok || other.origin != base.origin {
				return false
			}
			return other == base || s.at.equal(force(other.index), force(base.index), node).is(true)
		}
		later = s.written[slices.IndexFunc(s.written, isSelf)+1:]
		otherAliasFollows := slices.ContainsFunc(later, func(v value) bool { return isTypingAlias(v) && !isSelf(v) })
		if otherAliasFollows || slices.ContainsFunc(classesAmong(s.written), isProtocolRoot) {
			return tuple(), nil
		}
	}
	return tuple(base.origin), nil
}

func (s *statement) bringsGeneric(v value, generic *Class) bool {
	if other, ok := v.(*alias); ok {
		v = other.origin
	}
	class, ok := v.(*Class)
	return ok && class.IsSubclassOf(generic)
}

func (s *statement) formEntries(f *form) (*sequence, *Failure) {
	a := s.at.analysis()
	if f.name == "NamedTuple" && len(s.written) > 1 && a.version < 11 {
		return tuple(), &Failure{Kind: InvalidBase, Message: "Multiple inheritance with NamedTuple is not supported"}
	}
	if f.name == "NamedTuple" || f.name == "TypedDict" {
		return tuple(a.fromLibrary("typing", "_"+f.name)), nil
	}
	return tuple(), &Failure{Kind: InvalidBase, Message: "Cannot subclass typing." + f.name}
}
