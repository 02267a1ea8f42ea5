package scope

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// isNamespace reports whether e is the dictionary of this very scope.
func (b *builder) isNamespace(e syntax.Expr) bool {
	if !b.writable {
		return false
	}
	if name, ok := e.(*syntax.Name); ok {
		return slices.Contains(b.namespaces, name.ID)
	}
	getter := NamespaceGetter(e)
	return getter != "" && (getter != "globals" || b.class == "")
}

// NamespaceGetter returns the builtin in globals(), locals() or vars(); nothing for any other expression.
func NamespaceGetter(e syntax.Expr) string {
	isGetter := func(name string) bool { return name == "globals" || name == "locals" || name == "vars" }
	if lazy, ok := e.(*syntax.Lazy); ok && !isGetter(lazy.Head()) {
		return ""
	}
	if call, ok := syntax.Force(e).(*syntax.Call); ok && len(call.Args) == 0 && isGetter(nameOf(call.Func)) {
		return nameOf(call.Func)
	}
	return ""
}

// nameOf returns the name of a variable; nothing for any other expression.
func nameOf(e syntax.Expr) string {
	if name, ok := e.(*syntax.Name); ok {
		return name.ID
	}
	return ""
}

// isSelf reports whether e is the module whose top level this is.
func (b *builder) isSelf(e syntax.Expr) bool {
	if !b.writable || b.class != "" {
		return false
	}
	if lazy, ok := e.(*syntax.Lazy); ok && !strings.HasSuffix(lazy.Head(), ".modules") {
		return false
	}
	if item, ok := syntax.Force(e).(*syntax.Subscript); ok {
		return IsModuleTable(item.Value) && nameOf(item.Index) == "__name__"
	}
	return slices.Contains(b.selves, nameOf(e))
}

// IsModuleTable reports whether a node is sys.modules, under a name for sys such as _sys too.
func IsModuleTable(n syntax.Node) bool {
	table, ok := n.(*syntax.Attribute)
	return ok && table.Attr.Name == "modules" && strings.HasSuffix(syntax.LastName(table.Value), "sys")
}

// dynamicCall adds a site for a call that binds names without spelling them as targets.
func (b *builder) dynamicCall(e syntax.Expr) {
	if lazy, ok := e.(*syntax.Lazy); ok && !b.mayBeDynamic(lazy) {
		return
	}
	call, ok := syntax.Force(e).(*syntax.Call)
	if !ok {
		return
	}
	method, isMethod := call.Func.(*syntax.Attribute)
	byName := (SetsAttribute(call.Func) || nameOf(call.Func) == "delattr") && len(call.Args) > 1
	switch {
	case isMethod && b.isNamespace(method.Value),
		slices.ContainsFunc(call.Args, func(arg syntax.Arg) bool { return arg.Stars == 0 && b.isNamespace(arg.Value) }),
		nameOf(call.Func) == "exec" && b.writable && len(call.Args) == 1,
		byName && b.isSelf(call.Args[0].Value):
		b.add("", call.End, Dynamic, call)
	case byName && b.Dotted(call.Args[0].Value) != "":
		b.store(b.Dotted(call.Args[0].Value), "*", call.End, SetAttr, call)
	}
}

// mayBeDynamic spares most long calls from being parsed.
func (b *builder) mayBeDynamic(call *syntax.Lazy) bool {
	if head := call.Head(); head == "exec" || strings.Contains(head, "attr") {
		return true
	}
	return b.writable && (b.file.MayHold(call, "globals", "locals", "vars") || b.file.MayHold(call, b.namespaces...))
}

// DynamicCode returns the first code, at any depth, that may bind a file's globals without spelling their names; or nil.
func DynamicCode(file *syntax.File) syntax.Node {
	type dynamicCode struct{ node syntax.Node }
	return syntax.Derived(file, func(file *syntax.File) dynamicCode { return dynamicCode{findDynamicCode(file)} }).node
}

func findDynamicCode(file *syntax.File) syntax.Node {
	return file.Find(file, []string{"globals", "locals", "vars", "modules", "exec", "__dict__"}, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Subscript:
			return IsModuleTable(n.Value)
		case *syntax.Call:
			if method, ok := n.Func.(*syntax.Attribute); ok {
				return method.Attr.Name == "update" && syntax.LastName(method.Value) == "__dict__"
			}
			return nameOf(n.Func) == "exec" || NamespaceGetter(n) != ""
		}
		return false
	})
}

// rebinder returns a function or class that may rebind the name: through global or nonlocal, or as globals()["name"].
func (x *Index) rebinder(name string) syntax.Node {
	if len(x.sharers) == 0 {
		return nil
	}
	kept := &x.answers().rebinders
	if kept.Load() == nil {
		kept.Store(new(x.findRebinders()))
	}
	return (*kept.Load())[name]
}

func (x *Index) findRebinders() map[string]syntax.Node {
	found := map[string]syntax.Node{}
	for _, def := range slices.Backward(x.sharers) { // so that the first wins
		syntax.Inspect(def, func(n syntax.Node) bool {
			if _, isExpr := n.(syntax.Expr); isExpr || !x.file.MayHold(n, "global", "nonlocal") {
				return false
			}
			if s, ok := n.(*syntax.Global); ok {
				for _, name := range s.Names {
					found[name.Name] = def
				}
			}
			for _, target := range Targets(n) {
				if item, ok := target.(*syntax.Subscript); ok && NamespaceGetter(item.Value) == "globals" {
					syntax.Inspect(item.Index, func(n syntax.Node) bool {
						if key, ok := n.(*syntax.String); ok && x.Binds(key.Value()) {
							found[key.Value()] = def
						}
						return true
					})
				}
			}
			return true
		})
	}
	return found
}

func mentionsGlobal(stmt syntax.Stmt) bool {
	switch s := stmt.(type) {
	case *syntax.Global:
		return true
	case *syntax.FuncDef:
		return s.Mentions&syntax.MentionsGlobal != 0
	}
	return false
}

// SetsAttribute reports whether a callee takes an object, a name and a value to assign, as setattr does.
func SetsAttribute(callee syntax.Expr) bool {
	method, ok := callee.(*syntax.Attribute)
	if !ok {
		return nameOf(callee) == "setattr"
	}
	switch nameOf(method.Value) {
	case "type", "object":
		return method.Attr.Name == "__setattr__"
	case "builtins":
		return method.Attr.Name == "setattr"
	}
	return false
}
