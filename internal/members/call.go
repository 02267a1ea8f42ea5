package members

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Form is the way in which a call names the next class.
type Form string

// The forms of call.
const (
	Super     Form = "super"      // super().m()
	SuperFrom Form = "super-from" // super(X, self).m()
	Direct    Form = "direct"     // Base.m(self)
)

// Accessor picks one of a property's functions. Any other member has only Get.
type Accessor string

// The accessors.
const (
	Get    Accessor = ""
	Set    Accessor = "setter"
	Delete Accessor = "deleter"
)

// Of returns a definition's function for this accessor; nil if it has none that can be read.
func (a Accessor) Of(d *Definition) *resolve.Function {
	switch a {
	case Set:
		return d.Setter
	case Delete:
		return d.Deleter
	}
	return d.Func
}

// Call is a place where a function hands over to another class's definition. It is the same for every subclass.
type Call struct {
	Name     string // of the attribute, as it is stored
	Accessor Accessor
	Form     Form
	Place    resolve.Place // of super().m, without the arguments; zero in a recorded method
	// Node has the arguments, self among them in the Direct form. It is nil where the attribute is only read:
	// a property, or a method that is kept for later.
	Node *syntax.Call
	// Unwrapped tells that it calls the function inside a descriptor, as Base.size.fset(self, 1) does: with self.
	Unwrapped bool

	// Class is the one that super() starts after, or the one named. It is nil if OfInstance, or with a Doubt.
	Class      *resolve.Class
	OfInstance bool // super(type(self), self)
	Doubt      *resolve.Doubt

	Conditional bool // the function can return without making it
	InLoop      bool
	Guarded     bool // by hasattr(super(), ...), getattr with a default, or except AttributeError

	index     int
	previous  []*Call // that may be the last before it; nil among them for none
	dominator *Call   // the last that is sure to come before it
}

// Excludes reports whether one run of the function can't make both calls, as with the arms of one if.
func (c *Call) Excludes(other *Call) bool {
	if c.index < other.index {
		c, other = other, c
	}
	seen := map[*Call]bool{c: true}
	for pending := []*Call{c}; len(pending) > 0; pending = pending[1:] {
		for _, p := range pending[0].previous {
			if p != nil && !seen[p] {
				seen[p], pending = true, append(pending, p)
			}
		}
	}
	return !seen[other]
}

// Follows reports whether every path to the call has made the other.
func (c *Call) Follows(other *Call) bool {
	for c != nil && c.dominator != other {
		c = c.dominator
	}
	return c != nil
}

// SuperCalls returns a function's uses of super(), for any name, in the order in which they run.
func (x *Index) SuperCalls(fn *resolve.Function) []*Call { return x.flow(flowKey{fn: *fn}).Calls }

// Flow returns the calls by which a definition passes its own name on. One without code has none.
func (x *Index) Flow(d *Definition, accessor Accessor) *Flow {
	if fn := accessor.Of(d); fn != nil {
		return x.flow(flowKey{*fn, d.Name, accessor})
	}
	if d.Recorded != nil && d.Recorded.CallsSuper && accessor == Get {
		return passingOn(d)
	}
	return noCalls()
}

// passingOn is the flow of a method without source that calls super().
func passingOn(d *Definition) *Flow {
	call := &Call{Name: d.Name, Form: Super, Class: d.Owner, previous: []*Call{nil}}
	return &Flow{Calls: []*Call{call}, ends: []*Call{call}}
}

// Landing is where a call arrives for one class.
type Landing struct {
	Definition *Definition // nil if it finds nothing
	Doubts     []*resolve.Doubt
}

// Land follows a call that is made on an instance of the class.
func (x *Index) Land(c *resolve.Class, call *Call) Landing {
	var searched []*resolve.Class
	switch {
	case call.OfInstance:
		searched = c.MRO()[min(1, len(c.MRO())):]
	case call.Class == nil:
		return Landing{Doubts: []*resolve.Doubt{call.Doubt}}
	case call.Form == Direct:
		c, searched = call.Class, call.Class.MRO()
	default:
		if i := slices.IndexFunc(c.MRO(), call.Class.Same); i >= 0 {
			searched = c.MRO()[i+1:]
		}
	}
	var found *Definition
	for i := 0; i < len(searched) && found == nil; i++ {
		found = x.Own(searched[i], call.Name)
	}
	return Landing{found, addDoubts(x.doubts(c, searched, call.Name, found), call.Doubt)}
}

// recognizer tells which expressions of a function are calls that a flow is about.
type recognizer struct {
	flowKey
	self    string                  // the first parameter
	proxies map[string]*syntax.Call // the variables that hold super()
}

func selfOf(fn *resolve.Function) string {
	if params := fn.Def.Signature().Params; len(params) > 0 && params[0].Kind <= syntax.PositionalOrKeyword {
		return params[0].Name.Name
	}
	return ""
}

// wants reports whether the flow follows an attribute. An alias passes on the name that its function was written with.
func (r *recognizer) wants(name string) bool {
	return r.name == "" || name == r.name || name == r.fn.Mangle(r.fn.Def.Name.Name)
}

// recognize returns the call that an expression makes, or nil. The expression is the callee of node, if there is one.
func (r *recognizer) recognize(e syntax.Expr, node *syntax.Call) *Call {
	attribute, ok := e.(*syntax.Attribute)
	if !ok {
		return nil
	}
	accessor, unwrapped := Get, false
	if inner, ok := attribute.Value.(*syntax.Attribute); ok && node != nil {
		if accessor, unwrapped = accessorNamed(attribute.Attr.Name); unwrapped {
			attribute = inner
		}
	}
	name := r.fn.Mangle(attribute.Attr.Name)
	if !r.wants(name) || r.name != "" && accessor != r.accessor {
		return nil
	}
	call := r.throughSuper(attribute.Value)
	if call == nil && node != nil && r.name != "" {
		call = r.direct(attribute.Value, node)
	}
	if call != nil {
		call.Name, call.Accessor, call.Place = name, accessor, resolve.Place{File: r.fn.File(), Span: attribute.Span}
		call.Node, call.Unwrapped = node, unwrapped
	}
	return call
}

// accessorNamed knows the attributes that lead from a descriptor to its function.
func accessorNamed(name string) (Accessor, bool) {
	switch name {
	case "fset", "__set__":
		return Set, true
	case "fdel", "__delete__":
		return Delete, true
	}
	return Get, name == "fget" || name == "__get__" || name == "__func__" || name == "func" || name == "__wrapped__"
}

// byName recognises getattr(super(), "m").
func (r *recognizer) byName(node *syntax.Call) *Call {
	if !isName(node.Func, "getattr") || len(node.Args) < 2 {
		return nil
	}
	name, ok := node.Args[1].Value.(*syntax.String)
	if !ok || !r.wants(name.Value()) || r.accessor != Get {
		return nil
	}
	call := r.throughSuper(node.Args[0].Value)
	if call != nil {
		call.Name, call.Place, call.Guarded = name.Value(), resolve.Place{File: r.fn.File(), Span: node.Span}, len(node.Args) > 2
	}
	return call
}

// superIn returns the call of super that an expression is, or that its variable holds; else nil.
func (r *recognizer) superIn(e syntax.Expr) *syntax.Call {
	switch e := syntax.Force(e).(type) {
	case *syntax.Name:
		return r.proxies[e.ID]
	case *syntax.Call:
		if isName(e.Func, "super") {
			return e
		} else if len(e.Args) == 2 && strings.HasSuffix(r.fn.File().Source(e.Func), "cast") {
			return r.superIn(e.Args[1].Value)
		}
	}
	return nil
}

func (r *recognizer) throughSuper(receiver syntax.Expr) *Call {
	proxy := r.superIn(receiver)
	switch {
	case proxy == nil:
		return nil
	case len(proxy.Args) == 0 || isName(proxy.Args[0].Value, "__class__"):
		return r.settled(&Call{Form: Super, Class: r.fn.Class()}, proxy)
	case r.isOwnClass(proxy.Args[0].Value):
		return &Call{Form: SuperFrom, OfInstance: true}
	}
	call := &Call{Form: SuperFrom}
	call.Class, call.Doubt = r.fn.ClassAt(proxy.Args[0].Value)
	return r.settled(call, proxy)
}

// settled gives a doubt to a call whose class is unknown.
func (r *recognizer) settled(call *Call, receiver syntax.Expr) *Call {
	if call.Class == nil && (call.Doubt == nil || call.Doubt.Kind != resolve.MissingPackage) {
		place := resolve.Place{File: r.fn.File(), Span: receiver.Range()}
		what := "which class `" + oneLine(place.File.Source(receiver)) + "` leads to is only known at run time"
		call.Doubt = &resolve.Doubt{What: what, Place: place, Remedy: "name the class"}
	}
	return call
}

// isOwnClass recognises type(self), self.__class__, and the cls of a class method.
func (r *recognizer) isOwnClass(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Attribute:
		return e.Attr.Name == "__class__" && isName(e.Value, r.self)
	case *syntax.Call:
		return isName(e.Func, "type") && len(e.Args) == 1 && isName(e.Args[0].Value, r.self)
	}
	return isName(e, r.self)
}

// direct recognises Base.m(self), and Base.m() for an ancestor's class or static method.
func (r *recognizer) direct(receiver syntax.Expr, node *syntax.Call) *Call {
	passesSelf := len(node.Args) > 0 && (isName(node.Args[0].Value, r.self) || r.self == "" && node.Args[0].Stars == 1)
	if r.isOwnClass(receiver) || !passesSelf && !r.takesNoInstance() {
		return nil
	}
	class, doubt := r.fn.ClassAt(receiver)
	call := &Call{Form: Direct, Class: class, Doubt: doubt}
	switch own := r.fn.Class(); {
	case class == nil:
		// An unknown receiver is mostly some other object that takes self as an argument.
		if body := r.fn.File().Source(r.fn.Def.BodySpan); passesSelf && doubt != nil && (strings.Contains(body, "mro") || strings.Contains(body, "__base")) {
			return r.settled(call, receiver)
		}
	case passesSelf, own != nil && !own.Same(class) && own.IsSubclassOf(class):
		return call
	}
	return nil
}

func (r *recognizer) takesNoInstance() bool {
	return r.name == "__init_subclass__" || r.name == "__class_getitem__" || slices.ContainsFunc(r.fn.Def.Decorators, func(e syntax.Expr) bool {
		return isName(e, "classmethod") || isName(e, "staticmethod")
	})
}

func isName(e syntax.Expr, id string) bool {
	name, ok := syntax.Force(e).(*syntax.Name)
	return ok && name.ID == id
}
