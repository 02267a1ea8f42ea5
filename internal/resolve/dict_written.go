package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// written returns the entry that the class body leaves after these sites, or nil.
func (d *Dictionary) written(name string, sites []*scope.Site) *Entry {
	if len(sites) == 0 {
		return nil
	}
	body := d.class.body
	var doubt *Doubt
	if sites[len(sites)-1].Arm != body.index.Top {
		sites, doubt = d.reached(name, sites)
	}
	e := d.bound(name, sites)
	if e != nil {
		e.Doubts = AddDoubts(e.Doubts, doubt)
	}
	return e
}

// reached cuts a name's sites down to those that run, the likeliest to be in effect last.
func (d *Dictionary) reached(name string, sites []*scope.Site) ([]*scope.Site, *Doubt) {
	body := d.class.body
	v := d.class.written(name, d.class.at())
	sites = slices.DeleteFunc(slices.Clone(sites), func(site *scope.Site) bool {
		return body.reaches(site.Arm).is(false) || site.Kind == scope.Deleted
	})
	if is[unbound](v) || len(sites) == 0 {
		return nil, nil
	}
	guess, doubt := likeliest(v)
	if fn, ok := guess.(*function); ok && fn.def != nil {
		if i := slices.IndexFunc(sites, func(site *scope.Site) bool { return site.Node == syntax.Node(fn.def) }); i >= 0 {
			return sites[:i+1], doubt
		}
	}
	if !some(v, is[unbound]) {
		doubt = body.reaches(sites[len(sites)-1].Arm).doubt
	}
	return sites, doubt
}

// bound describes what the last of the sites binds.
func (d *Dictionary) bound(name string, sites []*scope.Site) *Entry {
	if len(sites) == 0 || sites[len(sites)-1].Kind == scope.Deleted {
		return nil
	}
	site, earlier := sites[len(sites)-1], sites[:len(sites)-1]
	at := point{d.class.body, site.Arm, site.Stmt.Range().Start}
	e := d.newEntry(name, Attribute, at.place(site.Node))
	e.Parts = []Place{at.place(site.Stmt)}
	switch stmt := site.Stmt.(type) {
	case *syntax.FuncDef:
		e.Kind, e.Place, e.Func = Method, at.place(stmt.Name), &Function{stmt, at}
		d.decorated(e, site, earlier)
	case *syntax.ClassDef:
		e.Kind, e.Place = NestedClass, at.place(stmt.Name)
	case *syntax.Assign:
		d.assignedValue(e, site, stmt.Value)
	case *syntax.AnnAssign:
		d.assignedValue(e, site, stmt.Value)
	case *syntax.ImportFrom:
		e.hold(d.valueAfter(site))
	}
	return e
}

// valueAfter is frame.bound on the caller's small fuel.
func (d *Dictionary) valueAfter(site *scope.Site) value {
	body := d.class.body
	return settle(point{body, site.Arm, site.Pos - 1}.bind(site, body.index.Variable(site.Name)))
}

func (d *Dictionary) assignedValue(e *Entry, site *scope.Site, source syntax.Expr) {
	if site.Kind != scope.Assigned {
		return
	}
	if scope.Unpacked(site.Node.(syntax.Expr)) != nil {
		e.hold(d.valueAfter(site))
		return
	}
	e.Value = source
	at := point{d.class.body, site.Arm, site.Stmt.Range().Start}
	if at.frame.module.isSkimmedDisplay(source) {
		return
	}
	switch source := syntax.Force(source).(type) {
	case *syntax.Constant:
		e.None = source.Kind == syntax.None
	case *syntax.Name, *syntax.Attribute:
		if original := d.referredTo(at, source); original != nil && original.Kind.Runs() {
			e.copyCode(original)
		} else {
			e.hold(d.valueAfter(site))
		}
	case *syntax.Call:
		d.assignedCall(e, site, source)
	case *syntax.Lambda, *syntax.IfExp, *syntax.Subscript:
		e.hold(d.valueAfter(site))
	}
}

func (d *Dictionary) assignedCall(e *Entry, site *scope.Site, source *syntax.Call) {
	at := point{d.class.body, site.Arm, site.Stmt.Range().Start}
	c := at.arguments(source, source.Args)
	if role, property := accessorOf(source.Func); role != "" && len(c.args) == 1 { // size = Base.size.setter(resize)
		e.replaceAccessor(d.referredTo(at, property), role, functionOf(c.arg(0)))
		return
	}
	if class, ok := at.eval(source.Func).(*Class); ok && wrapperKind(class) == "" && !class.overrides("__get__") {
		return // a plain instance
	}
	v := d.valueAfter(site)
	if e.hold(v); is[*descriptor](v) && e.Kind == Property {
		e.Setter, e.Deleter = functionOf(c.param(1, "fset")), functionOf(c.param(2, "fdel"))
	}
}

// referredTo returns the entry that an expression in the class body gives unchanged: an earlier def statement's,
// or another class's method or property. It is nil for anything else.
func (d *Dictionary) referredTo(at point, e syntax.Expr) *Entry {
	switch e := e.(type) {
	case *syntax.Name:
		return d.boundBefore(at.frame.index.Mangle(e.ID), at.pos)
	case *syntax.Attribute:
		name := at.frame.index.Mangle(e.Attr.Name)
		class, ok := at.eval(e.Value).(*Class)
		if !ok {
			return nil
		}
		provider, _ := class.provider(name)
		if provider == nil || provider.body == nil || provider.Same(d.class) || len(provider.explicitPatches(name)) > 0 {
			return nil
		}
		written := &Dictionary{class: provider}
		written.listWritten()
		if s := written.slots.Get(name); s != nil {
			if original := written.written(name, s.sites); original != nil && (original.Kind == Method || original.Kind == Property) {
				return original
			}
		}
	}
	return nil
}

// copyCode makes the entry run what another does.
func (e *Entry) copyCode(from *Entry) {
	e.From, e.Kind, e.Func, e.Setter, e.Deleter = from, from.Kind, from.Func, from.Setter, from.Deleter
	e.Abstract, e.Cached, e.Opaque, e.Fixed = from.Abstract, from.Cached, from.Opaque, from.Fixed
}

// boundBefore returns what a def statement, and no branch after it, has bound to a name by some place of the body.
func (d *Dictionary) boundBefore(name string, pos syntax.Pos) *Entry {
	s := d.slots.Get(name)
	if s == nil {
		return nil
	}
	last := (&scope.Variable{Sites: s.sites}).Last(pos)
	if last == nil || last.Kind != scope.Defined || last.Arm.Compound != nil {
		return nil
	}
	return d.bound(name, s.sites[:slices.Index(s.sites, last)+1])
}

// hold describes the entry by its value.
func (e *Entry) hold(v value) {
	v, _ = likeliest(v)
	e.Kind, e.Func = cmp.Or(kindOf(v), Attribute), functionOf(v)
	e.None, e.Opaque = is[none](v), doubtOf(v) != nil
	switch v := v.(type) {
	case *function:
		e.Opaque = v.lambda != nil && usesAttribute(v.lambda, e.Name) // it may pass the call on, and has no Func to show that
	case *instance:
		e.holdWrapper(v)
	}
}

// holdWrapper finds the function in an instance such as cached_property(f) or partialmethod(f, 1).
func (e *Entry) holdWrapper(wrapper *instance) {
	c := wrapper.call
	if c == nil || !e.Kind.Runs() {
		return
	}
	e.Func, e.Cached = functionOf(c.arg(0)), cachesResult(wrapper.class)
	if !wrapper.class.inherits("functools.partialmethod") {
		return
	}
	written, ok := c.node.(*syntax.Call)
	if !ok || e.Func == nil || slices.ContainsFunc(written.Args, func(arg syntax.Arg) bool { return arg.Stars > 0 }) {
		e.Func, e.Opaque = nil, true
		return
	}
	e.Kind = kindOf(c.arg(0))
	for _, arg := range written.Args[1:] {
		e.Fixed = append(e.Fixed, FixedArgument{arg.Keyword, c.at.place(arg.Value)})
	}
}

// usesAttribute reports whether some code reads or assigns an attribute of this name, on any object.
func usesAttribute(code syntax.Node, name string) (found bool) {
	syntax.Inspect(code, func(n syntax.Node) bool {
		attribute, ok := n.(*syntax.Attribute)
		found = found || ok && attribute.Attr.Name == name
		return !found
	})
	return found
}

// cachesResult reports whether a descriptor keeps what it computes in the instance's __dict__.
func cachesResult(descriptor *Class) bool {
	if descriptor.inherits("functools.cached_property") {
		return true
	}
	get := functionOf(descriptor.protocol("__get__"))
	return get != nil && usesAttribute(get.Def, "__dict__")
}

// kindOf returns the kind of a value that is a function or wraps one in a known way; else nothing.
func kindOf(v value) EntryKind {
	switch v := v.(type) {
	case *function, *builtin:
		return Method
	case *descriptor:
		return wrapperKind(v.class)
	case *instance:
		return wrapperKind(v.class)
	}
	return ""
}

func wrapperKind(c *Class) EntryKind {
	for _, ancestor := range c.order {
		if !ancestor.inLibrary() {
			continue
		}
		switch ancestor.name {
		case "builtins.classmethod":
			return ClassMethod
		case "builtins.staticmethod":
			return StaticMethod
		case "builtins.property", "functools.cached_property", "types.DynamicClassAttribute":
			return Property
		case "functools.partialmethod", "functools.singledispatchmethod":
			return Method
		}
	}
	return ""
}

// decorated applies the decorators of a def statement to its entry.
func (d *Dictionary) decorated(e *Entry, site *scope.Site, earlier []*scope.Site) {
	def, at := e.Func.Def, e.Func.at
	for _, decorator := range slices.Backward(def.Decorators) {
		decorator = syntax.Force(decorator)
		if role, property := accessorOf(decorator); role != "" {
			d.accessor(e, role, property, earlier)
			return
		}
		switch callee, _ := likeliest(at.eval(decorator)); callee := callee.(type) {
		case *builtin:
			e.Abstract = e.Abstract || callee.name == "abc.abstractmethod"
		case *Class:
			e.Abstract = e.Abstract || callee.inLibrary() && strings.HasPrefix(callee.name, "abc.abstract")
			e.wrapIn(callee)
		case *function:
			switch v, _ := likeliest(d.valueAfter(site)); v := v.(type) {
			case *descriptor:
				e.wrapIn(v.class)
			case *instance:
				e.wrapIn(v.class)
			}
		}
	}
	first := len(earlier)
	for first > 0 && at.isOverload(earlier[first-1].Node) {
		first--
	}
	for i, overload := range earlier[first:] {
		e.Parts = slices.Insert(e.Parts, i, at.place(overload.Stmt))
	}
}

// wrapIn sets the kind of a function that a class wraps. A descriptor that can't be called, around a function
// of one parameter, is a property of the home-made sort.
func (e *Entry) wrapIn(class *Class) {
	if kind := wrapperKind(class); kind != "" {
		e.Kind = kind
	} else if class.overrides("__get__") && !class.overrides("__call__") && len(e.Func.Def.Signature().Params) == 1 {
		e.Kind = Property
	}
	e.Cached = e.Kind == Property && cachesResult(class)
}

func (at point) isOverload(node syntax.Node) bool {
	def, ok := node.(*syntax.FuncDef)
	return ok && slices.ContainsFunc(def.Decorators, func(e syntax.Expr) bool {
		return some(at.eval(e), func(v value) bool { return standardName(v) == "typing.overload" })
	})
}

// accessorOf takes apart an expression such as size.setter. The role is empty for any other.
func accessorOf(e syntax.Expr) (role string, property syntax.Expr) {
	if method, ok := e.(*syntax.Attribute); ok {
		if role := method.Attr.Name; role == "getter" || role == "setter" || role == "deleter" {
			return role, method.Value
		}
	}
	return "", nil
}

// accessor applies a decorator such as @size.setter or @Base.size.getter.
func (d *Dictionary) accessor(e *Entry, role string, property syntax.Expr, earlier []*scope.Site) {
	fn := e.Func
	if fn.at.frame.index.Dotted(property) != e.Name {
		e.replaceAccessor(d.referredTo(fn.at, property), role, fn)
		return
	}
	before := d.bound(e.Name, earlier)
	if e.replaceAccessor(before, role, fn); before != nil {
		e.From, e.Place, e.Parts = before.From, before.Place, append(before.Parts, e.Parts...)
	}
}

// replaceAccessor makes the entry a copy of a property, which is nil if it is unknown, with one function replaced.
func (e *Entry) replaceAccessor(property *Entry, role string, fn *Function) {
	abstract := e.Abstract
	if property != nil {
		e.copyCode(property)
	} else {
		e.Func, e.Opaque = nil, true
	}
	e.Kind, e.Abstract = Property, abstract || e.Abstract && role != "getter"
	switch role {
	case "getter":
		e.Func = fn
	case "setter":
		e.Setter = fn
	default:
		e.Deleter = fn
	}
}
