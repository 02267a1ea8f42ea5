package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// patching is what the top levels of modules write to classes.
type patching struct {
	byModule map[*Module]*moduleWrites
	foreignPatches
}

// moduleWrites is what one module's top level writes to classes.
type moduleWrites struct {
	byClass    map[classKey][]classWrite // under the zero key, those that may go to any of its classes
	unfinished map[classKey][]handover   // the calls that took too many steps to follow
}

// classKey is equal for classes that are the Same.
type classKey struct {
	body  *frame
	class *Class
}

func keyOf(c *Class) classKey {
	if c != nil && c.body != nil {
		return classKey{body: c.body}
	}
	return classKey{class: c}
}

// mayPatchForeign reports whether a statement is of the sort that patches another module's class: it assigns an attribute,
// is a call whose result isn't used, or has a decorator such as @add_method(Imported).
func (m *Module) mayPatchForeign(stmt syntax.Stmt) bool {
	takesName := func(decorator syntax.Expr) bool {
		if m.startsWithLiteral(decorator) {
			return false
		}
		call, ok := syntax.Force(decorator).(*syntax.Call)
		return ok && len(call.Args) > 0 && call.Args[0].Keyword == "" && rootOf(call.Args[0].Value) != ""
	}
	switch s := stmt.(type) {
	case *syntax.FuncDef:
		return slices.ContainsFunc(s.Decorators, takesName)
	case *syntax.ClassDef:
		return slices.ContainsFunc(s.Decorators, takesName)
	}
	return hasEffect(stmt)
}

// writes follows the module's top level, once.
func (m *Module) writes() *moduleWrites {
	p := &m.analysis.patching
	if found := p.byModule[m]; found != nil {
		return found
	}
	if p.byModule == nil {
		p.byModule = map[*Module]*moduleWrites{}
	}
	found := new(moduleWrites)
	p.byModule[m] = found
	if m.File == nil || m.stub {
		return found
	}
	w := &follower{module: m, home: m}
	ask(m.analysis, func() bool {
		w.frame(m.top(), nil)
		w.uncalledSetters(m.top())
		return true
	})
	found.byClass, found.unfinished = map[classKey][]classWrite{}, map[classKey][]handover{}
	for _, write := range w.writes {
		found.byClass[keyOf(write.class)] = append(found.byClass[keyOf(write.class)], write)
	}
	for _, h := range w.handed {
		found.unfinished[keyOf(h.class)] = append(found.unfinished[keyOf(h.class)], h)
	}
	return found
}

// topLevel follows a statement of a module on fuel of its own. It keeps the handovers of one that doesn't finish.
func (w *follower) topLevel(at point, stmt syntax.Stmt, compound *scope.Compound, when *condition) {
	isLoop := isNode[*syntax.For](stmt) || isNode[*syntax.While](stmt)
	if compound != nil && !isLoop {
		w.compound(at, compound, when)
		return
	}
	if w.foreign && !scope.Has([]syntax.Stmt{stmt}, w.module.mayPatchForeign) {
		return
	}
	if !isLoop && !at.mayPatchIn(stmt) {
		return
	}
	a, before := at.analysis(), len(w.handed)
	ask(a, func() bool {
		if at.reached(); when.fails() {
			return false
		}
		if w.foreign {
			w.importedProcedure(at, callIn(stmt), when)
		}
		if w.statement(at, stmt, compound, when); a.task.fuel >= 0 {
			w.handed = w.handed[:before]
		}
		return true
	})
}

// importedProcedure follows a call such as patches.apply(), whose function names the classes itself. The call may be nil.
func (w *follower) importedProcedure(at point, call *syntax.Call, when *condition) {
	if call == nil || len(call.Args) > 0 || at.frame.importOf(rootOf(call.Func)) == nil {
		return
	}
	fn, ok := at.evalName(call.Func).(*function)
	if !ok || fn.def == nil || !mayWriteToClasses(fn) {
		return
	}
	home := w.home
	if w.home = fn.at.frame.module; w.inBody(fn, false) {
		w.enter(at.callWith(call), fn, nil, when)
	}
	w.home = home
}

// mayPatchIn reports whether a simple statement of a module is worth following.
func (at point) mayPatchIn(stmt syntax.Stmt) bool {
	switch s := stmt.(type) {
	case *syntax.FuncDef:
		return len(s.Decorators) > 0
	case *syntax.ClassDef:
		return len(s.Decorators) > 0 || scope.Has(s.Body, hasEffect)
	case *syntax.Assert:
		return true
	}
	return hasEffect(stmt) || scope.AssignedValue(stmt) != nil && at.mayPatch(scope.AssignedValue(stmt), false)
}

// mayPatch reports whether a decorator or an assigned value of a module is worth following. Most come from other
// modules, which needn't be read for them: such a call counts only if it may get a class as its first argument.
func (at point) mayPatch(e syntax.Expr, isDecorator bool) bool {
	if at.isRuledOutUnparsed(e) {
		return false
	}
	e = syntax.Force(e)
	call, isCall := e.(*syntax.Call)
	if !isCall && !isDecorator {
		return isNode[*syntax.Comprehension](e)
	}
	switch root := rootOf(e); {
	case root == "":
		return false
	case at.frame.importOf(root) == nil:
		return true
	case !isCall:
		return isNode[*syntax.Attribute](e) && isNode[*syntax.ImportFrom](at.frame.importOf(root)) // @Field.register
	case isNode[*syntax.Call](call.Func) && at.mayPatch(call.Func, isDecorator):
		return true
	case len(call.Args) == 0 || rootOf(call.Args[0].Value) == "":
		return false
	}
	return isDecorator || at.frame.importOf(rootOf(call.Args[0].Value)) == nil
}

// isRuledOutUnparsed reports whether the text of a skimmed expression proves that mayPatch would say no.
func (at point) isRuledOutUnparsed(e syntax.Expr) bool {
	m := at.frame.module
	switch {
	case !isNode[*syntax.Lazy](e):
		return false
	case m.isSkimmedDisplay(e):
		return !m.File.MayHold(e, "for")
	}
	text := m.File.Source(e)
	return m.startsWithLiteral(e) && at.frame.importOf(text[:syntax.NameLength(text)]) != nil
}

// isSkimmedDisplay reports whether an expression is a list, a set or a dict that hasn't been parsed, to spare that.
func (m *Module) isSkimmedDisplay(e syntax.Expr) bool {
	return isNode[*syntax.Lazy](e) && strings.IndexByte("[{", m.File.Source(e)[0]) >= 0
}

// startsWithLiteral reports whether the text of a call proves that its first argument is no name, to spare its parsing.
func (m *Module) startsWithLiteral(call syntax.Expr) bool {
	_, arguments, _ := strings.Cut(m.File.Source(call), "(")
	return strings.IndexAny(body.SkipBlanks(arguments), `"'[{0123456789`) == 0
}

// rootOf returns the variable that a chain of calls and attributes starts with; it may be empty.
func rootOf(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.ID
	case *syntax.Attribute:
		return rootOf(e.Value)
	case *syntax.Call:
		return rootOf(e.Func)
	}
	return ""
}

// importOf returns the import statement that first binds a name; nil if some other statement does, or none.
func (f *frame) importOf(name string) syntax.Stmt {
	if sites := f.index.Named(name); len(sites) > 0 && sites[0].Kind == scope.Imported {
		return sites[0].Stmt
	}
	return nil
}

// uncalledSetters follows the functions that call setattr on a class of the module by its name, where the top level
// isn't seen to call them. Such a function is there for another module to call while it is imported.
func (w *follower) uncalledSetters(top *frame) {
	for _, stmt := range top.index.Top.Body {
		def, ok := stmt.(*syntax.FuncDef)
		if !ok || !top.module.File.MayHold(def, "setattr") {
			continue
		}
		isFollowed := slices.ContainsFunc(w.writes, func(write classWrite) bool {
			return write.at.frame.function != nil && write.at.frame.function.def == def
		})
		namesClass := syntax.Any(def, func(n syntax.Node) bool {
			call, ok := n.(*syntax.Call)
			return ok && syntax.LastName(call.Func) == "setattr" && len(call.Args) > 0 && defines[*syntax.ClassDef](top, call.Args[0].Value)
		})
		if isFollowed || !namesClass {
			continue
		}
		at := top.end().to(def.Start)
		var when *condition
		when = when.perhaps(false, at.doubt(Computed, def.Name, "other code may call "+def.Name.Name))
		setter := &follower{module: top.module}
		ask(at.analysis(), func() bool { setter.frame(at.uncalled(def), when); return true })
		w.writes = append(w.writes, slices.DeleteFunc(setter.writes, func(write classWrite) bool { return write.class == nil })...)
	}
}

// defines reports whether an expression is a variable that a statement of some type binds in a scope.
func defines[T syntax.Stmt](f *frame, e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && slices.ContainsFunc(f.index.Named(name.ID), func(site *scope.Site) bool { return isNode[T](site.Stmt) })
}
