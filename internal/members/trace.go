package members

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
)

// TraceOf returns everything that one use of a member runs on the object itself: a Chain that follows every call
// on self too. Its links have no Runs.
func (x *Index) TraceOf(m *Member, accessor Accessor) *Chain {
	return x.walk(m, accessor, func(link *Link) []move { return x.tracedMoves(m, link) }).Chain
}

func (x *Index) tracedMoves(m *Member, link *Link) []move {
	if link.Forwards && link.Index == 0 {
		return x.passingMoves(m, link)
	}
	return x.allMoves(link)
}

// Trace is TraceOf for a method, or a property's getter.
func (x *Index) Trace(c *resolve.Class, name string) *Chain { return x.TraceOf(x.Lookup(c, name), Get) }

// allMoves returns every call that a link makes on its object.
func (x *Index) allMoves(link *Link) []move {
	if link.Code == nil {
		return x.movesWithoutCode(link)
	}
	return x.movesOf(link, x.Calls(link.Code, func(*body.Use) bool { return true }))
}

// movesOf follows some calls on a link's object.
func (x *Index) movesOf(link *Link, calls []*Call) (moves []move) {
	hasObject := link.Kind != resolve.StaticMethod || link.Name == "__new__"
	for _, call := range calls {
		switch {
		case call.Name == "":
			moves = append(moves, x.computedMoves(link, call)...)
		case call.HandsOver():
			moves = append(moves, x.tracedHandOver(link, call)...)
		case hasObject:
			moves = append(moves, x.movesOnSelf(link, call)...)
		}
	}
	for i, m := range moves {
		if m.Definition != nil {
			moves[i].Definition = x.original(m.Definition)
		}
	}
	return moves
}

func (x *Index) movesWithoutCode(link *Link) (moves []move) {
	for _, call := range x.handovers(link.Definition, link.Accessor) {
		moves = append(moves, x.handOver(link, call)...)
	}
	if link.Name == "__init__" && link.AddedBy == "@dataclass" && x.Lookup(link.Owner, "__post_init__").Winner() != nil {
		call := &Call{Name: "__post_init__", Form: OnSelf}
		moves = append(moves, move{call, x.Land(link.class, call), link.class})
	}
	return moves
}

// tracedHandOver is handOver without what runs no code of the object's.
func (x *Index) tracedHandOver(link *Link, call *Call) []move {
	use := call.Use
	if use.Action == body.Test || call.Form == Direct && !link.onClass() && !call.code.passesSelf(use) {
		return nil
	}
	return slices.DeleteFunc(x.handOver(link, call), func(m move) bool {
		return m.Definition != nil && !m.Definition.Kind.Runs() && (use.Action != body.Call || !m.Definition.Opaque)
	})
}

// onClass reports whether the link's first parameter is the class, and not an instance.
func (l *Link) onClass() bool { return l.Kind == resolve.ClassMethod || l.Kind == resolve.StaticMethod }

func (x *Index) movesOnSelf(link *Link, call *Call) (moves []move) {
	use := call.Use
	onClass := link.onClass() || use.On == body.OwnClass
	switch {
	case use.Raw:
		return nil
	case use.Implicit:
		return x.specialMoves(link, call, onClass)
	case onClass && call.Form == Implicit: // an assignment to the class runs no setter
		return nil
	case !onClass && !use.Repeated:
		moves = x.hookMoves(link, call, attributeHooks[call.Accessor])
	}
	if x.isOnlyData(link.class, call, onClass) {
		return moves
	}
	m := move{call, x.Land(link.class, call), link.class}
	if m.Definition == nil && onClass {
		if meta := x.Land(link.class.Metaclass, call); meta.Definition != nil {
			m.Landing, m.class, onClass = meta, link.class.Metaclass, false
		}
	}
	switch d := m.Definition; {
	case d == nil || !d.Kind.Runs():
		return append(moves, x.movesOnData(link, m)...)
	case !call.runs(d), d.Kind == resolve.Property && call.Accessor.Of(d) == nil && (call.Accessor != Get || !isLambda(d)):
		return moves
	case onClass && d.Kind == resolve.Method && !call.code.passesSelf(use): // it runs on another object
		return moves
	case d.Kind != resolve.Property && !onClass:
		m.Doubts = resolve.AddDoubts(m.Doubts, x.hiddenByInstance(link.class, d))
	}
	return append(moves, m.asCallback())
}

// attributeHooks holds the method that every such use of an attribute goes through.
var attributeHooks = map[Accessor]string{Get: "__getattribute__", Set: "__setattr__", Delete: "__delattr__"}

// hookMoves returns the call of a special method that Python makes for a use, if the class has one with source.
func (x *Index) hookMoves(link *Link, use *Call, hook string) []move {
	d := x.hook(link.class, hook)
	if d == nil || d.Func == nil {
		return nil
	}
	call := *use
	call.Name, call.Form, call.Accessor = hook, Implicit, Get
	return []move{{&call, x.Land(link.class, &call), link.class}}
}

// fallbacks holds the special method that Python tries where a class lacks another.
var fallbacks = map[string]string{
	"__bool__": "__len__", "__contains__": "__iter__", "__iter__": "__getitem__", "__reversed__": "__getitem__",
	"__format__": "__str__", "__str__": "__repr__", "__ne__": "__eq__", "__int__": "__index__", "__float__": "__index__",
	"__iadd__": "__add__", "__isub__": "__sub__", "__imul__": "__mul__", "__itruediv__": "__truediv__",
	"__ior__": "__or__", "__iand__": "__and__", "__ixor__": "__xor__",
}

// specialMoves follows an operator or a builtin. For a class, Python asks the metaclass.
func (x *Index) specialMoves(link *Link, use *Call, onClass bool) []move {
	class := link.class
	if onClass {
		class = class.Metaclass
	}
	for call := *use; call.Name != ""; call.Name = fallbacks[call.Name] {
		landing := x.Land(class, &call)
		if d := landing.Definition; d != nil && !Universal(d) {
			if !d.Kind.Runs() || onClass && d.Func == nil {
				return nil
			}
			return []move{{&call, landing, class}}
		}
	}
	return nil
}

// isOnlyData reports whether a use runs nothing, whichever class supplies the value. Most uses of self are such, and
// then neither their doubts nor a subclass's own value matter.
func (x *Index) isOnlyData(class *resolve.Class, call *Call, onClass bool) bool {
	d := x.firstIn(class.MRO(), call.Name)
	if d == nil && onClass || d != nil && d.Kind.Runs() || x.mayRunData(class, call) {
		return false
	}
	x.noteSearch(forCode, call.Name)
	return true
}

// mayRunData reports whether a use may run code even if it finds no method.
func (x *Index) mayRunData(class *resolve.Class, call *Call) bool {
	return call.Accessor == Get && (call.Use.Action == body.Call || x.hook(class, "__getattr__") != nil)
}

// movesOnData follows the use of a name that is no method of the class: a class attribute, one of the instance, or none.
func (x *Index) movesOnData(link *Link, m move) (moves []move) {
	if !x.mayRunData(link.class, m.Call) {
		return nil
	}
	called := m.Use.Action == body.Call
	assignments := x.Assignments(link.class, m.Name)
	switch {
	case m.Definition != nil && m.Definition.Opaque && called:
		m.Doubts = resolve.AddDoubts(m.Doubts, doubtAbout(m.Call, "what `"+m.Name+"` holds is only known at run time"))
		return []move{m}
	case m.Definition == nil && len(assignments) == 0 && !m.Use.Repeated:
		if moves = x.hookMoves(link, m.Call, "__getattr__"); moves == nil && called && !m.Use.Optional {
			m.Call = m.guarded()
			return []move{m}
		}
	case m.Definition == nil && !m.Use.Repeated && (m.Use.Action == body.Test || m.Use.Optional || x.divertsAssignments(link.class, assignments)):
		moves = x.hookMoves(link, m.sometimes(), "__getattr__")
	}
	if called {
		moves = append(moves, x.storedMethods(link, m.Call, assignments)...)
	}
	return moves
}

// divertsAssignments reports whether a class's own __setattr__ may keep some assignments out of the instance's __dict__.
func (x *Index) divertsAssignments(class *resolve.Class, assignments []Assignment) bool {
	hook := x.hook(class, "__setattr__")
	return hook != nil && hook.Func != nil && !slices.ContainsFunc(assignments, func(a Assignment) bool { return a.Use != nil && a.Use.Raw })
}

func (c *Call) guarded() *Call {
	checked := *c
	checked.Guarded = MayBeMissing(c.In, c.Use)
	return &checked
}

// hiddenByInstance returns a doubt if some method puts an attribute of the instance in front of a method.
func (x *Index) hiddenByInstance(class *resolve.Class, d *Definition) *resolve.Doubt {
	for _, a := range x.Assignments(class, d.Name) {
		what := a.In.Owner.BareName() + "." + a.In.Name + " may put an attribute of the instance in front of the method " + d.Name
		return &resolve.Doubt{What: what, Place: a.Place, Remedy: "read that method"}
	}
	return nil
}

func doubtAbout(call *Call, what string) *resolve.Doubt {
	return &resolve.Doubt{What: what, Place: call.Place, Remedy: "run the code"}
}
