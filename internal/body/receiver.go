package body

import (
	"slices"

	"github.com/mro/mro/internal/syntax"
)

// This file tells what an expression stands for, as far as the function alone shows.

// local is what is known of a variable of the function.
type local struct {
	bound     bool
	parameter bool // and not yet assigned
	function  bool // a nested def
	static    bool // its value depends on no argument
	kwargs    bool // it is a dict with the items of **kwargs
	sources   []syntax.Expr
}

// hiddenLocal is a variable as it was before a nested scope bound its name.
type hiddenLocal struct {
	name  string
	local local
}

func (r *reader) set(name string, variable local) {
	held := r.locals.At(name)
	if len(r.hidden) > 0 {
		r.hidden = append(r.hidden, hiddenLocal{name, *held})
	}
	*held = variable
	held.bound = true
}

// enterScope starts a nested function or a comprehension, whose variables restore forgets.
func (r *reader) enterScope() (mark int) {
	r.hidden = append(r.hidden, hiddenLocal{})
	return len(r.hidden) - 1
}

func (r *reader) restore(mark int) {
	for _, h := range slices.Backward(r.hidden[mark+1:]) {
		*r.locals.At(h.name) = h.local
	}
	r.hidden = r.hidden[:mark]
}

// maxSources bounds the expressions that one variable is known to hold.
const maxSources = 16

// bind notes that a variable now holds a value, which is nil if it is unknown. Within a branch, it may also keep
// what it held before.
func (r *reader) bind(name *syntax.Name, value syntax.Expr) {
	if name.ID == r.Self {
		r.RebindsSelf = true // mostly to a copy, or to the new instance: of the same class either way
		return
	}
	r.escapeRest(name)
	before := r.locals.Get(name.ID)
	now := local{static: value != nil && r.isStatic(value), sources: r.sources(value)}
	if before.bound && r.guard.Within(func(g *Guard) bool { return g.Kind <= Case || g.Kind == Except }) {
		if before.sources == nil {
			before.sources = []syntax.Expr{name}
		}
		now.static, now.sources = now.static && before.static, slices.Concat(before.sources, now.sources)
	}
	if len(now.sources) > maxSources {
		now.sources = nil
	}
	r.set(name.ID, now)
}

// itemOf stands for any one item of an iterable.
func itemOf(iterable syntax.Expr) syntax.Expr {
	return &syntax.Subscript{Span: iterable.Range(), Value: syntax.Force(iterable)}
}

// sources returns the expressions that may give an expression its value, looking through variables and choices.
func (r *reader) sources(e syntax.Expr) (found []syntax.Expr) {
	var options []syntax.Expr
	switch e := syntax.Force(e).(type) {
	case nil:
		return nil
	case *syntax.Name:
		if held := r.locals.Get(e.ID).sources; held != nil {
			return held
		}
	case *syntax.IfExp:
		options = []syntax.Expr{e.Then, e.Else}
	case *syntax.BoolOp:
		options = e.Values
	case *syntax.Subscript:
		if containers := r.sources(e.Value); e.Index == nil && len(containers) == 1 {
			options, _ = itemsOf(containers[0])
		}
	case *syntax.Call:
		if r.builtin(e.Func) == "getattr" && len(e.Args) == 3 {
			return append([]syntax.Expr{e}, r.sources(e.Args[2].Value)...)
		}
		if isCast(e) {
			options = []syntax.Expr{e.Args[1].Value}
		}
	}
	for _, option := range options {
		found = append(found, r.sources(option)...)
	}
	if len(found) == 0 || len(found) > maxSources {
		return []syntax.Expr{syntax.Force(e)}
	}
	return found
}

// isCast recognises typing.cast(T, value) around super(), where it only quiets a type checker.
func isCast(e *syntax.Call) bool {
	if len(e.Args) != 2 || !is[*syntax.Call](e.Args[1].Value) || dotted(e.Args[1].Value.(*syntax.Call).Func) != "super" {
		return false
	}
	method, ok := e.Func.(*syntax.Attribute)
	return ok && method.Attr.Name == "cast" || dotted(e.Func) == "cast"
}

// source returns the one expression that gives an expression its value; else the expression itself.
func (r *reader) source(e syntax.Expr) syntax.Expr {
	switch e := syntax.Force(e).(type) {
	case *syntax.Name:
		if held := r.locals.Get(e.ID).sources; len(held) == 1 {
			return held[0]
		}
	case *syntax.Call:
		if isCast(e) {
			return e.Args[1].Value
		}
	}
	return syntax.Force(e)
}

// builtin returns the name that an expression is, unless the function binds it.
func (r *reader) builtin(e syntax.Expr) string {
	if name, ok := e.(*syntax.Name); ok && !r.locals.Get(name.ID).bound {
		return name.ID
	}
	return ""
}

func (r *reader) isSelf(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name) // source gives a name only for a name
	if ok && name.ID != r.Self {
		name, ok = r.source(e).(*syntax.Name)
	}
	return ok && name.ID == r.Self
}

// isOfSelf recognises self.attribute, and the call of a builtin that gives the same.
func (r *reader) isOfSelf(e syntax.Expr, attribute, builtin string) bool {
	switch e := r.source(e).(type) {
	case *syntax.Attribute:
		return e.Attr.Name == attribute && r.isSelf(e.Value)
	case *syntax.Call:
		return len(e.Args) == 1 && r.builtin(e.Func) == builtin && r.isSelf(e.Args[0].Value)
	}
	return false
}

func (r *reader) isOwnClass(e syntax.Expr) bool     { return r.isOfSelf(e, "__class__", "type") }
func (r *reader) isInstanceDict(e syntax.Expr) bool { return r.isOfSelf(e, "__dict__", "vars") }

// attribute returns a use of an attribute of self, of its class or of super(), yet without an action.
func (r *reader) attribute(e *syntax.Attribute) (use Use, ok bool) {
	use, ok = r.receiver(e.Value)
	use.Span, use.Owner, use.Name = e.Span, e.Value.Range(), e.Attr.Name
	return use, ok
}

func (r *reader) receiver(e syntax.Expr) (use Use, ok bool) {
	source := r.source(e)
	use.Indirect = source != e
	switch call, isCall := source.(*syntax.Call); {
	case r.isSelf(source):
		return use, true
	case r.isOwnClass(source):
		use.On, use.Indirect = OwnClass, true
		return use, true
	case r.builtin(source) == "super":
		use.On, use.Misuse, use.Builtin = Super, NotCalled, "super"
		return use, true
	case isCall && r.builtin(call.Func) == "super":
		use.Builtin = "super"
		return use, r.superCall(&use, call.Args)
	}
	return use, false
}

// superCall fills in the receiver for super(args), and reports whether that is about self.
func (r *reader) superCall(use *Use, args []syntax.Arg) bool {
	if len(args) == 0 {
		if use.On = Super; !use.Indirect { // a variable holds the super() of the place that assigned it
			use.Misuse = r.bareSuper
		}
		return true
	}
	class, instance := args[0].Value, args[len(args)-1].Value
	onSelf := r.isSelf(instance) || r.isOwnClass(instance)
	switch {
	case len(args) == 1 && args[0].Stars == 0:
		use.On, use.Misuse = Super, Unbound
	case r.isSelf(class) && r.isStatic(instance) && len(r.def.Decorators) == 0 && !takesClass(r.def.Name.Name):
		use.On, use.Misuse = Super, Swapped
	case !onSelf && r.Self != "" && !r.isStatic(instance):
		return false
	case r.builtin(class) == "__class__":
		use.On = Super
	case r.isSelf(class) || r.isOwnClass(class):
		use.On = SuperAfterOwnClass
	default:
		use.On, use.Ref = SuperAfter, r.refTo(class)
	}
	return true
}

// takesClass knows the methods whose first parameter is a class, though no decorator says so.
func takesClass(method string) bool {
	return method == "__new__" || method == "__init_subclass__" || method == "__class_getitem__"
}

// held returns the attributes of self that a variable may hold, each as a copy of a use.
func (r *reader) held(variable *syntax.Name, model Use) (uses []Use) {
	for _, source := range r.locals.Get(variable.ID).sources {
		for _, use := range r.fetched(source) {
			use.Fetched = use.Span
			use.Span, use.Action, use.Result, use.Call = variable.Span, model.Action, model.Result, model.Call
			use.Indirect, use.Repeated, use.Misuse = true, true, None
			uses = append(uses, use)
		}
	}
	return uses
}

// fetched returns the attributes that self.name or getattr(self, name) may stand for, yet without an action.
func (r *reader) fetched(e syntax.Expr) []Use {
	switch e := e.(type) {
	case *syntax.Attribute:
		if use, ok := r.attribute(e); ok && !r.isOwnClass(e) && !r.isInstanceDict(e) {
			return []Use{use}
		}
	case *syntax.Call:
		if r.builtin(e.Func) == "getattr" && len(e.Args) >= 2 {
			if use, ok := r.receiver(e.Args[0].Value); ok {
				use.Span, use.Builtin, use.Optional = e.Span, "getattr", len(e.Args) > 2
				return r.named(use, e.Args[1].Value)
			}
		}
	}
	return nil
}

// dotted spells a name or a chain of attributes on one; it is empty for any other expression.
func dotted(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.ID
	case *syntax.Attribute:
		if owner := dotted(e.Value); owner != "" {
			return owner + "." + e.Attr.Name
		}
	}
	return ""
}

// root returns what a chain of attributes starts with.
func root(e syntax.Expr) syntax.Expr {
	if attribute, ok := e.(*syntax.Attribute); ok {
		return root(attribute.Value)
	}
	return e
}

func isAncestry(attribute string) bool {
	return attribute == "__mro__" || attribute == "__bases__" || attribute == "__base__" || attribute == "mro" || attribute == "getmro"
}

// isStatic reports whether an expression depends on no argument of the function.
func (r *reader) isStatic(e syntax.Expr) bool {
	return !syntax.Any(e, func(name *syntax.Name) bool {
		variable := r.locals.Get(name.ID)
		return variable.bound && !variable.static || name.ID == "super"
	})
}

// attributeOfSelf returns the name in self.name, or in an item of that; or nothing.
func (r *reader) attributeOfSelf(e syntax.Expr) string {
	switch e := r.source(e).(type) {
	case *syntax.Attribute:
		if r.isSelf(e.Value) || r.isOwnClass(e.Value) {
			return e.Attr.Name
		}
	case *syntax.Subscript:
		if !is[*syntax.Subscript](r.source(e.Value)) {
			return r.attributeOfSelf(viewed(e.Value))
		}
	}
	return ""
}

// viewed returns the dict in d.items(), d.keys() and d.values(); else the expression itself.
func viewed(e syntax.Expr) syntax.Expr {
	if call, ok := e.(*syntax.Call); ok {
		if method, ok := call.Func.(*syntax.Attribute); ok && slices.Contains([]string{"items", "keys", "values"}, method.Attr.Name) {
			return method.Value
		}
	}
	return e
}

func (r *reader) refTo(e syntax.Expr) *Ref {
	ref, source := &Ref{Span: e.Range(), Origin: Dynamic}, r.source(e)
	name, _ := root(source).(*syntax.Name)
	switch {
	case syntax.Any(source, func(a *syntax.Attribute) bool { return isAncestry(a.Attr.Name) }):
		ref.Origin = Ancestry
	case name != nil && r.builtin(name) != "":
		ref.Origin, ref.Name = Global, dotted(source)
	case r.attributeOfSelf(source) != "":
		ref.Origin, ref.Name = OfSelf, r.attributeOfSelf(source)
	case name != nil && r.locals.Get(name.ID).parameter && name.ID != r.Self:
		ref.Origin = Parameter
	case r.isStatic(e):
		ref.Origin = Static
	}
	return ref
}

// refsTo is refTo for a class or a tuple of classes. It leaves out what depends on an argument.
func (r *reader) refsTo(e syntax.Expr) (refs []Ref) {
	items, isDisplay := itemsOf(e)
	if !isDisplay && e != nil {
		items = []syntax.Expr{e}
	}
	for _, item := range items {
		if dotted(item) != "" && r.isStatic(item) {
			refs = append(refs, *r.refTo(item))
		}
	}
	return refs
}

// valueOf describes an expression, which may be nil.
func (r *reader) valueOf(e syntax.Expr) Value {
	switch e := r.source(e).(type) {
	case *syntax.Name:
		switch variable := r.locals.Get(e.ID); {
		case e.ID == r.Self:
			return Value{Kind: IsSelf}
		case variable.kwargs:
			return Value{IsParameter, r.Kwargs.Name}
		case variable.parameter:
			return Value{IsParameter, e.ID}
		case variable.function:
			return Value{Kind: IsFunction}
		}
	case *syntax.Constant:
		if e.Kind == syntax.None {
			return Value{Kind: IsNone}
		}
		return Value{Kind: IsData}
	case *syntax.String, *syntax.FString, *syntax.Tuple, *syntax.List, *syntax.Set, *syntax.Dict, *syntax.Comprehension, *syntax.Compare:
		return Value{Kind: IsData}
	case *syntax.Lambda:
		return Value{Kind: IsFunction}
	case *syntax.Attribute:
		if r.isSelf(e.Value) {
			return Value{IsAttribute, e.Attr.Name}
		}
	case *syntax.Call:
		if r.builtin(root(e.Func)) != "" {
			return Value{IsResult, dotted(e.Func)}
		}
	}
	if reason, name := r.calleeFrom(r.source(e)); reason == CallsItem && name != "" {
		return Value{IsItem, name}
	}
	return Value{}
}
