package resolve

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// writeSummary is what a function, with those that it passes its variables to, may do to a class among its arguments,
// whatever they are. It stands in where a follower gets lost.
type writeSummary struct {
	assigns       map[string]bool // the attributes that it assigns by name
	assignsWithin map[string]bool // and those that it assigns on an attribute, as in cls.Meta.name = 1
	computed      patterns        // the names that it computes
	methods       patterns        // those of them under which it stores a function
	strings       map[string]bool // the literals that a computed name may come from

	callees     []*function
	methodCalls []string // the methods that it calls on its variables
	isPartial   bool     // it hands a variable to a callee that only a follower can find
}

func newSummary() *writeSummary {
	return &writeSummary{assigns: map[string]bool{}, assignsWithin: map[string]bool{}, strings: map[string]bool{}}
}

func (s *writeSummary) isEmpty() bool { return len(s.computed)+len(s.assigns) == 0 }

// allows reports whether the code could write a name.
func (s *writeSummary) allows(name string) bool {
	return s.isPartial || s.assigns[name] || s.computed.match(name)
}

// functionsSummarized bounds the search from one hook.
const functionsSummarized = 40

func summaryOf(callee value) *writeSummary {
	roots := functionsIn(callee)
	if len(roots) == 0 {
		if doubtOf(callee) != nil {
			return &writeSummary{computed: anyName()}
		}
		return &writeSummary{isPartial: is[*function](callee)} // a lambda
	}
	f := roots[0].at.frame
	whole := remember(f, f.memos().summaries.memo(roots[0].def), func() *writeSummary {
		s := newSummary()
		s.callees = roots
		for i := 0; i < min(len(s.callees), functionsSummarized); i++ {
			s.include(s.callees[i].ownSummary())
		}
		s.isPartial = roots[0].ownSummary().isPartial
		slices.Sort(s.methodCalls)
		s.methodCalls = slices.Compact(s.methodCalls)
		return s
	})
	if whole == nil {
		return &writeSummary{computed: anyName()}
	}
	return whole
}

func (s *writeSummary) include(other *writeSummary) {
	s.computed, s.methods = append(s.computed, other.computed...), append(s.methods, other.methods...)
	s.methodCalls = append(s.methodCalls, other.methodCalls...)
	maps.Copy(s.strings, other.strings)
	maps.Copy(s.assigns, other.assigns)
	maps.Copy(s.assignsWithin, other.assignsWithin)
	for _, fn := range other.callees {
		if !slices.ContainsFunc(s.callees, func(seen *function) bool { return seen.def == fn.def }) {
			s.callees = append(s.callees, fn)
		}
	}
}

// functionsIn returns the def statements that calling a value runs.
func functionsIn(callee value) []*function {
	switch callee := callee.(type) {
	case *function:
		if callee.def != nil {
			return []*function{callee}
		}
	case *descriptor:
		return functionsIn(callee.wrapped)
	case *partial:
		return functionsIn(callee.callee)
	case *instance:
		return functionsIn(callee.class.protocol("__call__"))
	case *Class:
		if !callee.inLibrary() {
			return functionsIn(callee.protocol("__init__"))
		}
	}
	return nil
}

// longestName bounds the literals that are kept as possible names.
const longestName = 64

// ownSummary reads one function. Any variable of its own may hold the class, but for the self of an ordinary method.
func (fn *function) ownSummary() *writeSummary {
	s := remember(fn.at.frame, fn.at.frame.memos().ownSummaries.memo(fn.def), func() *writeSummary {
		return fn.summarize(nil)
	})
	if s == nil {
		return &writeSummary{computed: anyName()}
	}
	return s
}

// summarize reads the function for the call that entered a frame or, without one, for any call.
func (fn *function) summarize(called *frame) *writeSummary {
	r := summaryReader{newSummary(), fn, &Function{fn.def, fn.at}, fn.instanceParam(), called}
	syntax.Inspect(fn.def, r.visit)
	return r.writeSummary
}

// instanceParam returns the name of the first parameter, if that is an instance and no class; else nothing.
func (fn *function) instanceParam() string {
	if fn.at.frame.kind != classFrame || len(fn.params()) == 0 {
		return ""
	}
	class := (&Function{fn.def, fn.at}).Class()
	isClassLevel := slices.ContainsFunc(fn.def.Decorators, func(e syntax.Expr) bool {
		decorator, ok := fn.at.evalName(e).(*Class)
		return ok && (wrapperKind(decorator) == ClassMethod || wrapperKind(decorator) == StaticMethod)
	})
	if isClassLevel || impliedKind(fn.def.Name.Name) != Method || class != nil && class.inherits("builtins.type") {
		return ""
	}
	return fn.params()[0].Name.Name
}

type summaryReader struct {
	*writeSummary
	fn     *function
	code   *Function
	self   string // see instanceParam
	called *frame // see summarize
}

func (r *summaryReader) isSelf(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && name.ID == r.self
}

func (r *summaryReader) isVariable(name string) bool {
	return r.fn.body().index.Binds(name) || slices.ContainsFunc(r.fn.params(), func(p syntax.Param) bool { return p.Name.Name == name })
}

// isInnerFunction reports whether a callee is defined in the function, and so is read with it.
func (r *summaryReader) isInnerFunction(callee syntax.Expr) bool {
	return slices.ContainsFunc(r.fn.body().index.Named(rootOf(callee)), func(site *scope.Site) bool { return site.Kind == scope.Defined })
}

// isInstance reports whether an expression is self, or a variable that only ever gets a new instance of some class.
func (r *summaryReader) isInstance(e syntax.Expr) bool {
	index := r.fn.body().index
	sites := index.Named(index.Dotted(e))
	return r.isSelf(e) || len(sites) > 0 && !slices.ContainsFunc(sites, func(site *scope.Site) bool {
		call, ok := syntax.Force(scope.AssignedValue(site.Stmt)).(*syntax.Call)
		if !ok || index.Dotted(call.Func) == "" {
			return true
		}
		class, ok := asTask(r.fn.at.analysis(), func() value { return r.code.eval(call.Func) }).(*Class)
		return !ok || class.inherits("builtins.type")
	})
}

func (r *summaryReader) visit(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Raise:
		return false
	case *syntax.String:
		if text := n.Value(); len(text) <= longestName {
			r.strings[text] = true
		}
	case *syntax.Call:
		r.call(n)
	}
	for _, target := range scope.Targets(n) {
		switch target := target.(type) {
		case *syntax.Attribute:
			switch {
			case r.isSelf(target.Value):
				return false // its strings are some other object's data
			case isNode[*syntax.Name](target.Value):
				r.assigns[target.Attr.Name] = true
			default:
				r.assignsWithin[target.Attr.Name] = true
			}
		case *syntax.Subscript:
			if r.isNamespace(target.Value) && scope.AssignedValue(n.(syntax.Stmt)) != nil {
				r.byName(target.Value, target.Index, scope.AssignedValue(n.(syntax.Stmt)))
			}
		}
	}
	return true
}

// isNamespace reports whether an expression is the parameter in which the __new__ of a metaclass gets the class body.
func (r *summaryReader) isNamespace(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	params := r.fn.params()
	return ok && r.fn.def.Name.Name == "__new__" && len(params) > 3 && params[3].Name.Name == name.ID
}

// byName notes a write under a name that is an expression. The value is nil for a deletion.
func (r *summaryReader) byName(owner, name, stored syntax.Expr) {
	if literal, ok := name.(*syntax.String); ok {
		r.assigns[literal.Value()] = true
		return
	}
	f := cmp.Or(r.called, r.fn.at.uncalled(r.fn.def))
	if f == nil {
		r.computed = anyName()
		return
	}
	asTask(r.fn.at.analysis(), func() bool {
		at := f.pointAt(name.Range().Start)
		if names, known := at.possibleNames(name); known {
			for _, name := range names {
				r.assigns[name] = true
			}
			return true
		}
		pattern := patternOf(at.later(name), variablesFollowed)
		r.computed = append(r.computed, pattern)
		if stored != nil && natureOf(at.later(stored)) == code && !at.isKeyOf(owner, name) {
			r.methods = append(r.methods, pattern)
		}
		return true
	})
}

// possibleNames returns the strings that an expression gives whatever the function's arguments are, and whether
// those are known: it is a variable of a closure, or that of a loop over constants.
func (at point) possibleNames(e syntax.Expr) (names []string, known bool) {
	if name, ok := at.eval(e).(str); ok {
		return []string{string(name)}, true
	}
	site := at.bindingOf(e)
	if site == nil || site.Kind != scope.Looped {
		return nil, false
	}
	items := at.frame.head(site.Arm.Compound).itemsOf(site.Stmt.(*syntax.For).Iter)
	var taken []value
	for _, item := range items.items {
		taken = append(taken, at.unpack(site.Node.(syntax.Expr), site.Name, force(item)))
	}
	names, known = texts(taken)
	return names, known && items.doubt == nil
}

func (r *summaryReader) call(call *syntax.Call) {
	// In the __new__ of a metaclass, an argument such as super().__new__(...) is the class too.
	getsNewClass := slices.ContainsFunc(call.Args, func(arg syntax.Arg) bool {
		inner, ok := arg.Value.(*syntax.Call)
		return ok && syntax.LastName(inner.Func) == "__new__"
	})
	if !getsNewClass && !slices.ContainsFunc(operandsOf(call), func(e syntax.Expr) bool { return r.isVariable(rootOf(e)) }) {
		return
	}
	if method, ok := call.Func.(*syntax.Attribute); ok && r.isVariable(rootOf(method.Value)) {
		r.methodCalls = append(r.methodCalls, method.Attr.Name)
		if class := r.code.Class(); class != nil && isNode[*syntax.Name](method.Value) {
			r.callees = append(r.callees, functionsIn(class.protocol(method.Attr.Name))...)
		}
		return
	}
	callee, _ := likeliest(asTask(r.fn.at.analysis(), func() value { return r.code.eval(call.Func) }))
	if setsAttribute(callee) || syntax.LastName(call.Func) == "__setattr__" {
		r.setAttr(call)
		return
	}
	if !getsNewClass && !slices.ContainsFunc(handed(call, len(call.Args)), r.isVariable) {
		return
	}
	r.isPartial = r.isPartial || r.isVariable(rootOf(call.Func)) && !r.isInnerFunction(call.Func) && len(functionsIn(callee)) == 0
	for _, arg := range call.Args { // a function that it passes along may be called with the class
		if top := r.fn.at.frame.module.top(); defines[*syntax.FuncDef](top, arg.Value) {
			r.callees = append(r.callees, functionsIn(asTask(top.module.analysis, func() value { return r.code.eval(arg.Value) }))...)
		}
	}
	if class, ok := callee.(*Class); ok {
		r.callees = append(r.callees, class.builderMethods()...)
	}
	if helper := r.helperGivenName(call, callee); helper != nil {
		r.include(helper.function.summarize(helper))
		return
	}
	for _, next := range functionsIn(callee) {
		if !next.at.frame.module.inLibrary || r.fn.at.frame.module.inLibrary {
			r.callees = append(r.callees, next)
		}
	}
}

// helperGivenName returns the frame of a call such as wrap(cls, "save"), whose callee may pass that string to setattr; else nil.
func (r *summaryReader) helperGivenName(call *syntax.Call, callee value) *frame {
	helper, ok := callee.(*function)
	if !ok || helper.def == nil || r.called != nil || !helper.at.frame.module.File.MayHold(helper.def, "setattr") {
		return nil
	}
	if !slices.ContainsFunc(call.Args, func(arg syntax.Arg) bool { return isNode[*syntax.String](arg.Value) }) {
		return nil
	}
	caller := r.fn.at.uncalled(r.fn.def)
	if caller == nil {
		return nil
	}
	return asTask(r.fn.at.analysis(), func() *frame { return caller.pointAt(call.Start).frameCalledBy(call) })
}

func (r *summaryReader) setAttr(call *syntax.Call) {
	args := call.Args
	switch {
	case len(args) == 3 && !r.isInstance(args[0].Value):
		r.byName(args[0].Value, args[1].Value, args[2].Value)
	case len(args) == 2 && syntax.LastName(call.Func) == "__setattr__" && r.self == "": // super().__setattr__(name, value)
		r.byName(nil, args[0].Value, args[1].Value)
	case len(args) == 2 && !r.isInstance(args[0].Value) && syntax.LastName(call.Func) != "__setattr__":
		r.byName(args[0].Value, args[1].Value, nil)
	}
}

// builderMethods returns the methods of a class whose instances may keep a class and write to it later; else nil.
func (c *Class) builderMethods() (methods []*function) {
	if c.Node == nil || c.body == nil || c.inLibrary() || !c.Module.File.MayHold(c.Node, "setattr") {
		return nil
	}
	var setter []*function
	for _, stmt := range c.Node.Body {
		def, ok := stmt.(*syntax.FuncDef)
		if !ok {
			continue
		}
		fn := &function{def: def, at: c.body.end().to(def.Start)}
		methods = append(methods, fn)
		if setter == nil && c.Module.File.MayHold(def, "setattr") && len(fn.ownSummary().computed) > 0 {
			setter = []*function{fn}
		}
	}
	if setter == nil {
		return nil
	}
	return append(setter, methods...) // first, to be within functionsSummarized
}

// handed returns the variables that a call gets as its receiver, or among its first few arguments.
func handed(call *syntax.Call, arguments int) (names []string) {
	if method, ok := call.Func.(*syntax.Attribute); ok {
		if receiver, ok := method.Value.(*syntax.Name); ok {
			names = append(names, receiver.ID)
		}
	}
	for _, arg := range call.Args[:min(arguments, len(call.Args))] {
		if name, ok := arg.Value.(*syntax.Name); ok && arg.Stars == 0 {
			names = append(names, name.ID)
		}
	}
	return names
}
