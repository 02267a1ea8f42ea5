package body

import (
	"slices"

	"github.com/mro/mro/internal/syntax"
)

func (r *reader) call(e *syntax.Call, result Result) {
	if name := r.builtin(e.Func); name != "" && r.builtinCall(name, e, result) {
		return
	}
	if method, ok := e.Func.(*syntax.Attribute); ok && (r.kwargsMethod(e, method) || r.instanceDictMethod(e, method)) {
		return
	}
	uses := r.callees(e)
	for _, arg := range e.Args {
		r.argument(arg, len(uses) > 0)
	}
	if len(uses) == 0 && slices.ContainsFunc(e.Args, func(arg syntax.Arg) bool { return arg.Stars == 0 && r.isSelf(arg.Value) }) {
		uses = []Use{{Span: e.Func.Range(), Action: Escape, Ref: r.refTo(e.Func)}}
	}
	if len(uses) == 0 || uses[0].Action == Escape || uses[0].On == Named || uses[0].Repeated {
		r.possibleCall(e)
	}
	if len(uses) == 0 {
		return
	}
	arguments := r.arguments(e)
	for i := range uses {
		uses[i].Call, uses[i].Result = arguments, result
	}
	r.recordOneOf(uses)
	if uses[0].Name == "__setattr__" {
		r.rawWrite(e, uses[0].On)
	}
}

// callees reads what a call calls, and returns the uses of which the call is one; none if it is on another object.
func (r *reader) callees(e *syntax.Call) []Use {
	if r.isSelf(e.Func) || r.isOwnClass(e.Func) {
		use, _ := r.receiver(e.Func)
		use.Span, use.Name, use.Implicit, use.Indirect = e.Func.Range(), "__call__", true, true
		return r.only(use)
	}
	switch callee := e.Func.(type) {
	case *syntax.Name:
		if uses := r.held(callee, Use{}); len(uses) > 0 {
			return uses
		}
	case *syntax.Call:
		if uses := r.fetched(callee); len(uses) > 0 {
			r.expression(callee.Args[1].Value, Used)
			if len(callee.Args) > 2 {
				r.expression(callee.Args[2].Value, Handed)
			}
			return uses
		}
	case *syntax.Attribute:
		if uses := r.methods(e, callee); len(uses) > 0 {
			return uses
		}
	}
	r.expression(e.Func, Used)
	return nil
}

// only returns a list of one use, in the reader's room.
func (r *reader) only(use Use) []Use {
	r.singles = append(r.singles, use)
	return slices.Clip(r.singles[len(r.singles)-1:])
}

// methods is callees for a call of an attribute.
func (r *reader) methods(e *syntax.Call, callee *syntax.Attribute) (uses []Use) {
	part := ""
	if inner, ok := callee.Value.(*syntax.Attribute); ok && isPart(callee.Attr.Name) && r.passesSelf(e) {
		part, callee = callee.Attr.Name, inner
	}
	if use, ok := r.attribute(callee); ok {
		use.Part = part
		return r.only(use)
	}
	sameName := callee.Attr.Name == r.def.Name.Name && r.isStatic(callee.Value) && dotted(callee.Value) != ""
	if !r.passesSelf(e) && !sameName {
		return nil
	}
	r.expression(callee.Value, Used)
	for _, class := range r.sources(callee.Value) {
		uses = append(uses, Use{Span: callee.Span, On: Named, Name: callee.Attr.Name, Part: part, Ref: r.refTo(class)})
	}
	return uses
}

// isPart knows the attributes that lead from a descriptor to a function in it.
func isPart(name string) bool {
	switch name {
	case "fget", "fset", "fdel", "__get__", "__set__", "__delete__", "__func__", "func", "__wrapped__":
		return true
	}
	return false
}

func (r *reader) passesSelf(e *syntax.Call) bool {
	if len(e.Args) == 0 {
		return false
	}
	first := e.Args[0]
	if r.Self == "" { // def m(*args)
		return first.Stars == 1 && r.isArgs(first.Value)
	}
	return first.Stars == 0 && (first.Keyword == "" || first.Keyword == r.Self) && r.isSelf(first.Value)
}

// argument reads one argument. In a call that is recorded, *args and **kwargs are passed on, and don't escape.
func (r *reader) argument(arg syntax.Arg, recorded bool) {
	switch dict, isDict := arg.Value.(*syntax.Dict); {
	case arg.Stars == 1 && recorded && r.isArgs(arg.Value):
		r.Args.PassedOn = true
	case arg.Stars == 2 && recorded && r.isKwargs(arg.Value):
		r.Kwargs.PassedOn = true
	case arg.Stars == 2 && isDict:
		for _, item := range dict.Items {
			r.expression(item.Key, Used)
			r.argument(argumentIn(item), recorded)
		}
	case arg.Stars == 2:
		r.operand(arg.Value, "__getitem__")
	case arg.Stars == 1:
		r.iterate(arg.Value, false)
	case !r.isSelf(arg.Value):
		r.expression(arg.Value, Handed)
	}
}

// argumentIn returns the argument that an item of **{...} amounts to.
func argumentIn(item syntax.DictItem) syntax.Arg {
	arg := syntax.Arg{Span: item.Value.Range(), Value: item.Value}
	if key, ok := item.Key.(*syntax.String); ok {
		arg.Keyword = key.Value()
	} else if item.Key == nil {
		arg.Stars = 2
	}
	return arg
}

func (r *reader) arguments(e *syntax.Call) *Arguments {
	all := &Arguments{Span: e.Span, Args: make([]Arg, 0, len(e.Args))}
	for _, arg := range e.Args {
		dict, isDict := arg.Value.(*syntax.Dict)
		if arg.Stars != 2 || !isDict {
			all.Args = append(all.Args, Arg{Span: arg.Span, Keyword: arg.Keyword, Stars: arg.Stars, Value: r.valueOf(arg.Value)})
			continue
		}
		for _, item := range dict.Items {
			inner := argumentIn(item)
			if inner.Keyword == "" && inner.Stars == 0 { // a computed key
				inner.Stars, inner.Value = 2, nil
			}
			all.Args = append(all.Args, Arg{arg.Span, inner.Keyword, inner.Stars, r.valueOf(inner.Value), true})
		}
	}
	return all
}

// rawWrite records the attribute that a call of __setattr__ sets.
func (r *reader) rawWrite(e *syntax.Call, on Receiver) {
	args := e.Args
	if on == Named {
		args = args[min(1, len(args)):]
	}
	if len(args) == 2 {
		r.byName(Use{Span: e.Span, Action: Write, Raw: true, Value: new(r.valueOf(args[1].Value))}, args[0].Value)
	}
}

// instanceDictMethod reads a call such as self.__dict__.update(...), and reports whether it is one.
func (r *reader) instanceDictMethod(e *syntax.Call, method *syntax.Attribute) bool {
	if !r.isInstanceDict(method.Value) {
		return false
	}
	for _, arg := range e.Args {
		r.expression(arg.Value, Used)
	}
	switch name := method.Attr.Name; {
	case name == "update" || name == "__setitem__":
		r.writeAny(e.Span)
	case len(e.Args) == 0:
	case name == "setdefault":
		r.byName(Use{Span: e.Span, Action: Write, Raw: true, Value: new(Value)}, e.Args[0].Value)
	case name == "get" || name == "pop":
		r.byName(Use{Span: e.Span, Action: Test, Raw: true}, e.Args[0].Value)
	}
	return true
}

// builtinCall reads the call of a builtin that looks into self, and reports whether it is one.
func (r *reader) builtinCall(name string, e *syntax.Call, result Result) bool {
	if name == "locals" || name == "vars" && len(e.Args) == 0 {
		r.Ignored = nil
		r.Args.escape(e.Span)
		r.Kwargs.escape(e.Span)
	}
	if len(e.Args) == 0 || e.Args[0].Stars > 0 {
		return false
	}
	if len(e.Args) == 1 && r.isKwargs(e.Args[0].Value) && (name == "dict" || specialMethod(name) != "") {
		r.Kwargs.show(e.Args[0].Span)
		return true
	}
	use, ok := r.receiver(e.Args[0].Value)
	if !ok && (name == "callable" || name == "isinstance" || name == "type") && is[*syntax.Attribute](e.Args[0].Value) {
		for _, arg := range e.Args { // a method that is only examined is no callback
			r.expression(arg.Value, Used)
		}
		return true
	}
	if !ok {
		made, isCall := r.source(e.Args[0].Value).(*syntax.Call)
		if name == "setattr" && len(e.Args) == 3 && isCall && r.isSelf(made.Func) && !is[*syntax.String](e.Args[1].Value) {
			r.SetsOnResult = e.Span
		}
		return false
	}
	use.Span, use.Builtin, use.Result = e.Span, name, result
	rest := e.Args[1:]
	readRest := func() {
		for _, arg := range rest {
			r.expression(arg.Value, Used)
		}
	}
	switch action, byName := attributeBuiltin(name); {
	case byName && len(rest) > 0:
		r.attributeByName(use, action, rest)
	case name == "isinstance" || name == "issubclass":
		r.inspect(e.Start)
		readRest()
	case name == "vars" && result == Handed:
		r.writeAny(e.Span)
	case name == "type" || name == "id" || name == "vars" || name == "super" || name == "callable":
		readRest()
	case use.On == Self && specialMethod(name) != "":
		readRest()
		use.Name, use.Implicit, use.Indirect = specialMethod(name), true, true
		r.record(use)
	default:
		return false
	}
	return true
}

// attributeByName reads getattr and its like, given the arguments after the first.
func (r *reader) attributeByName(use Use, action Action, args []syntax.Arg) {
	use.Action = action
	r.expression(args[0].Value, Used)
	switch {
	case action == Write && len(args) > 1:
		r.expression(args[1].Value, Handed)
		use.Value = new(r.valueOf(args[1].Value))
	case action == Write:
		use.Value = new(Value)
	case action == Read && len(args) > 1:
		r.expression(args[1].Value, use.Result)
		use.Optional = true
	}
	if action == Test || use.Optional {
		r.inspect(use.Start)
	}
	r.byName(use, args[0].Value)
}

func attributeBuiltin(name string) (action Action, ok bool) {
	switch name {
	case "getattr":
		return Read, true
	case "setattr":
		return Write, true
	case "delattr":
		return Delete, true
	case "hasattr":
		return Test, true
	}
	return 0, false
}

// specialMethod returns the method that a builtin calls on its first argument; or nothing.
func specialMethod(builtin string) string {
	switch builtin {
	case "len", "iter", "next", "aiter", "anext", "str", "repr", "bytes", "format", "hash", "bool", "int", "float", "complex",
		"abs", "round", "divmod", "pow", "reversed", "dir":
		return "__" + builtin + "__"
	case "list", "tuple", "set", "frozenset", "sorted", "enumerate", "zip", "sum", "any", "all", "min", "max":
		return "__iter__"
	case "print":
		return "__str__"
	case "ascii":
		return "__repr__"
	}
	return ""
}
