package members

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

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
