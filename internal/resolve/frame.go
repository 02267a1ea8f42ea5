package resolve

import (
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// frame is one run of a scope, or one pass through a loop in it. It runs nothing: it remembers
// what has been asked of it.
type frame struct {
	kind   frameKind
	module *Module
	index  *scope.Index
	run    *frame // the frame itself or, for a pass, that of the whole scope
	outer  point  // where the scope is written
	caller point  // where it was entered from
	calls  int    // how many calls deep it is
	locals []keyword
	asked  *memos // see memos

	function  *function  // of a function's frame
	statement *statement // of a class's frame
	building  *statement // the class statement whose metaclass led to this call
	pass      *pass
	lasting   bool // it runs once, at import: a module, or a class body in one
}

type frameKind uint8

const (
	moduleFrame frameKind = iota
	classFrame
	functionFrame
	expressionFrame // a lambda or a comprehension: it has locals, and no statements
	typeParamsFrame // like that, but it can see into an enclosing class
)

// memos are the questions that have been asked of a frame. A table is made when it is first needed.
type memos struct {
	values     table[valueKey, value]
	assigned   table[syntax.Stmt, value] // the right side of an assignment with several targets
	classes    table[*syntax.ClassDef, *statement]
	uncalled   table[*syntax.FuncDef, *frame]
	branches   table[*scope.Compound, *branches]
	loops      table[*scope.Compound, *loop]
	attempts   table[*scope.Compound, *attempt]
	attributes table[attributeKey, *scope.Variable]
	factories  table[factoryKey, bool]
	setsByName table[*syntax.ClassDef, bool]
	stars      memo[*starIndex]
	dictionary *mapping // of a class body; making it evaluates nothing
	dictMemos
}

// valueKey asks what a variable holds after a site, after a compound statement, or at the end of an arm.
// With none of those it asks about the start of this pass through a loop.
type valueKey struct {
	variable *scope.Variable // nil if the site gives the same to all that it binds
	site     *scope.Site
	compound *scope.Compound
	arm      *scope.Arm
}

// attributeKey asks which of the assignments to an attribute go to one object.
type attributeKey struct {
	owner     value
	attribute *scope.Variable
}

// point is a moment in a frame's run.
type point struct {
	frame *frame
	arm   *scope.Arm
	pos   syntax.Pos
}

func (at point) analysis() *Analysis { return at.frame.module.analysis }

// reached records this point as the present of a task that starts here: later statements have not run yet.
func (at point) reached() {
	if at.frame.lasting {
		at.analysis().task.now = at
	}
}

// to moves within the statement.
func (at point) to(pos syntax.Pos) point { return point{at.frame, at.arm, pos} }

func (f *frame) end() point { return point{f, f.index.Top, f.index.Top.End} }

func (f *frame) head(c *scope.Compound) point { return point{f, c.Parent, c.Head()} }

// pointAt returns the point at a position of the frame's source, in no particular pass of any loop.
func (f *frame) pointAt(pos syntax.Pos) point {
	at := point{f, f.index.Top, pos}
	for inner := at.arm; inner != nil; inner = inner.Branch(pos) {
		at.arm = inner
	}
	return at
}

// enter makes the frame of a scope that is written at outer and entered from this point.
func (at point) enter(kind frameKind, outer point, index *scope.Index) *frame {
	f := &frame{kind: kind, module: outer.frame.module, index: index, outer: outer, caller: at}
	f.run = f
	if at.frame != nil {
		f.calls, f.building = at.frame.calls, at.frame.building
	}
	return f
}

// with returns this point inside an expression that binds some names of its own.
func (at point) with(kind frameKind, locals []keyword) point {
	f := at.enter(kind, at, at.frame.index)
	f.locals = locals
	return point{f, at.arm, at.pos}
}

// remember is once for a question about a frame. At the top level, each such question is a task.
func remember[T any](f *frame, m *memo[T], compute func() T) T {
	if f.lasting {
		return onceAsTask(f.module.analysis, m, compute)
	}
	return once(f.module.analysis, m, compute)
}

func (f *frame) rememberValue(key valueKey, compute func() value) value {
	return remember(f, f.memos().values.memo(key), compute)
}

func (f *frame) memos() *memos {
	if f.asked == nil {
		f.asked = new(memos)
	}
	return f.asked
}

func (f *frame) local(name string) (value, bool) {
	for i := len(f.locals) - 1; i >= 0; i-- {
		if f.locals[i].name == name {
			return f.locals[i].value, true
		}
	}
	return nil, false
}

// moment returns where f stood when this point was reached. It reports false if f was not running then.
func (at point) moment(f *frame) (point, bool) {
	for p := at; p.frame != nil && f != nil; p = p.frame.caller {
		if p.frame.run == f.run {
			return p, true
		}
	}
	return point{}, false
}

// within reports whether a call of the function is under way at this point.
func (at point) within(fn *function) bool {
	return at.frame != nil && (at.frame.function == fn || at.frame.caller.within(fn))
}

// recursesOverUnknown reports whether a call of the function is under way, and has reached this point in a loop over
// unknown items. Calling it again would go down a structure of which nothing is known, so nothing would end that.
func (at point) recursesOverUnknown(fn *function) bool {
	overUnknown := false
	for f := at.frame; f != nil; f = f.caller.frame {
		for p := f.pass; p != nil; p = p.around.pass {
			overUnknown = overUnknown || p.repeats != nil
		}
		if f.function == fn {
			return overUnknown
		}
	}
	return false
}

// lookup finds a name as Python does, from scope f outwards. The result may be unbound.
func (at point) lookup(f *frame, name string, seesClass bool) value {
	further := func() value { return at.lookup(f.outer.frame, name, seesClass && f.kind == typeParamsFrame) }
	switch f.kind {
	case moduleFrame:
		v := perhaps(at.read(f, name), at.assignedByCaller(f.module, name))
		return f.module.orMadeAtRunTime(orElse(v, func() value { return f.module.implicit(name, at) }), name, at)
	case classFrame:
		if seesClass {
			if f.outer.frame.kind == functionFrame && f.index.Binds(name) { // what a class binds skips the functions around it
				further = func() value { return at.lookup(f.module.top(), name, false) }
			}
			return orElse(orElse(at.read(f, name), func() value { return f.statement.preset(name) }), further)
		}
		if name == "__class__" && f.statement.class != nil {
			return f.statement.class
		}
	case functionFrame:
		if global, nonlocal := f.index.Declared(name); global || nonlocal {
			return orElse(at.read(f, name), further)
		}
		if _, isParam := f.local(name); isParam || f.index.Binds(name) {
			return at.read(f, name)
		}
	default:
		if v, ok := f.local(name); ok {
			return force(v)
		}
	}
	return further()
}

// binder returns the frame, from this one outwards, that has a variable of this name; nil if none spells it out.
func (f *frame) binder(name string) *frame {
	for outer := f; outer != nil; outer = outer.outer.frame {
		if _, isLocal := outer.local(name); isLocal {
			return outer
		}
		global, nonlocal := outer.index.Declared(name)
		if f.seesStatementsOf(outer) && outer.index.Binds(name) && !global && !nonlocal {
			return outer
		}
	}
	return nil
}

// seesStatementsOf reports whether a name in this frame can mean what the statements of one around it bind.
// Those of a class body are seen only from that body.
func (f *frame) seesStatementsOf(outer *frame) bool {
	return outer.kind == moduleFrame || outer.kind == functionFrame || outer.kind == classFrame && outer == f
}

// read returns what one of f's own variables holds when this point is reached.
func (at point) read(f *frame, name string) value {
	f.noteRead(name)
	variable := f.variable(name)
	var v value
	if variable == nil {
		v = f.entry(name)
	} else {
		v = at.valueIn(f, variable)
	}
	if mutable(v) {
		tracked := f.index.Tracked(name)
		if v = at.valueIn(f, tracked); tracked.Shared != nil {
			v = doubted(v, f.end().changedBy(tracked.Shared, name))
		}
	}
	if s, ok := v.(*sequence); ok && s.kind == "" && s.doubt == nil {
		v = &sequence{items: s.items, doubt: at.consumed(f, variable, name)}
	}
	if variable != nil && len(f.module.File.Errors) > 0 {
		v = perhaps(v, f.disputed(name))
	}
	if variable != nil && variable.Shared != nil {
		v = perhaps(v, f.end().changedBy(variable.Shared, name))
	}
	return v
}

// consumed returns a doubt if code may have taken items from the iterator in a variable before this point.
func (at point) consumed(f *frame, variable *scope.Variable, name string) *Doubt {
	then, running := at.moment(f)
	since := syntax.Span{Start: f.index.Top.Start, End: then.pos}
	if variable != nil && variable.Last(then.pos) != nil {
		since.Start = variable.Last(then.pos).Pos
	}
	if running && at.frame.calls == f.calls && then.frame.pass == nil && !f.index.UsedIn(name, since) {
		return nil
	}
	return at.doubt(Computed, nil, "the iterator "+name+" may have been used before")
}

func (at point) changedBy(node syntax.Node, name string) *Doubt {
	return at.keptDoubt(Computed, node, doubtKey{changed: name}, func() string { return at.quote(node) + " may change " + name })
}

func (at point) valueIn(f *frame, variable *scope.Variable) (v value) {
	if f.module.stub && f.kind == moduleFrame { // a stub may use a name before it defines it
		v = f.end().before(variable)
	} else if then, ok := at.moment(f); ok {
		v = then.before(variable)
	} else {
		v = f.run.finally(variable)
	}
	if v == nil {
		return circular
	}
	return v
}

// entry is what a variable holds before any statement of the frame has run.
func (f *frame) entry(name string) value {
	if v, ok := f.local(name); ok {
		return f.adopt(name, force(v))
	}
	if f.kind == moduleFrame && name == "__path__" && f.module.isPackage() {
		return &sequence{kind: "list", items: strs(f.module.location.Dirs)}
	}
	return unbound{}
}
