package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// A lazy package imports a name when that is first asked for: in its __getattr__, or in that of an object which takes
// its place in sys.modules. For type checkers it declares the same names, under TYPE_CHECKING or in a stub.

// lazyAttribute asks the module's __getattr__.
func (m *Module) lazyAttribute(name string, at point, node syntax.Node) value {
	c, loader := at.callWith(node, str(name)), at.read(m.top(), "__getattr__")
	v := each(loader, func(hook value) value {
		if is[unbound](hook) {
			return hook
		}
		if fn, ok := hook.(*function); ok {
			return cmp.Or(c.run(fn, (*frame).outcome), c.unknown())
		}
		return c.on(hook)
	})
	return m.orDeclared(missingAsUnbound(v), loader, name, at, node)
}

// MayBeReplaced reports whether the module writes to sys.modules. Asking it for a name may then run a loader, which is slow.
func (m *Module) MayBeReplaced() bool { return m.File != nil && len(m.top().index.Registrations()) > 0 }

// replacedAttribute is attribute for a module that has put another object in its place in sys.modules.
func (m *Module) replacedAttribute(other value, name string, at point, node syntax.Node) value {
	// Thousands of modules may import one name. A sure answer is the same for all; a doubt points at each.
	if _, inside := at.moment(m.top()); !inside && is[*instance](other) {
		a := m.analysis
		v := onceAsTask(a, m.supplied.memo(suppliedKey{other, name}), func() value { return m.askReplacement(other, name, a.outside(), nil) })
		if v != nil && doubtOf(v) == nil {
			return v
		}
	}
	return m.askReplacement(other, name, at, node)
}

type suppliedKey struct {
	loader value
	name   string
}

func (m *Module) askReplacement(other value, name string, at point, node syntax.Node) (v value) {
	if module, ok := other.(*Module); ok && module.load().File != nil { // two modules may swap places
		v = module.ownAttribute(name, at, node)
	} else {
		v = speculateWith(m.analysis, MaxSteps/2, func() value { return at.findAttribute(other, name, node) })
	}
	if sub := m.submodule(name, at); !is[unbound](sub) && (doubtOf(v) != nil || is[unbound](v)) {
		return sub
	}
	return m.orDeclared(v, other, name, at, node)
}

// declaredEitherWay answers for a package that either runs the imports which it declares, as under
// "if TYPE_CHECKING or EAGER", or else puts a loader in its place. It gives nil for any other.
func (m *Module) declaredEitherWay(replacement value, name string, at point, node syntax.Node) value {
	either, ok := replacement.(*choice)
	if !ok || len(either.options) != 2 || !some(either, is[unbound]) {
		return nil
	}
	d := m.declaration(name)
	if !d.listed {
		return nil
	}
	if eager, _ := likeliest(m.global(name, at)); eager != d.value || m.replacedAttribute(whenBound(either), name, at, node) != d.value {
		return nil
	}
	return d.value
}

// orDeclared improves what a loader supplies, where that couldn't be followed, with what the module declares.
func (m *Module) orDeclared(supplied, loader value, name string, at point, node syntax.Node) value {
	if doubtOf(supplied) == nil || is[*raised](supplied) {
		return supplied
	}
	d, home := m.declaration(name), homeOf(loader)
	guess, _ := likeliest(supplied)
	hasRival := some(supplied, func(v value) bool { return v != d.value && !isFallback(v, home) })
	// A loader that is written for many packages can only look the name up in the table that this one gives it.
	if d.listed && home != nil && home != m && !hasRival {
		return d.value
	}
	if !is[*unknown](guess) && (d.value == nil || hasRival) {
		return supplied
	}
	doubt := at.doubt(Computed, node, m.Name+" supplies "+name+" at run time")
	return perhaps(cmp.Or(d.value, value(&unknown{doubt, m.Name + "." + name})), doubt)
}

// homeOf returns the module in which a loader is written; nil if that isn't known.
func homeOf(loader value) *Module {
	switch loader := loader.(type) {
	case *function:
		return loader.at.frame.module
	case *instance:
		return loader.class.Module
	}
	return nil
}

// isFallback reports whether a loader's result is unknown, a failure, or a stand-in that it makes itself.
func isFallback(v value, loader *Module) bool {
	switch v := v.(type) {
	case *unknown, *raised, unbound, none:
		return true
	case *Class:
		return v.Module == loader && !v.lexical
	}
	return false
}

// declaration is what a module tells type checkers about a name.
type declaration struct {
	value   value // nil if it tells them nothing
	listed  bool  // its stub or its table has the name, and the declared import works
	starred bool  // it comes by a star import, whose source's __all__ serves as the table
}

func (m *Module) declaration(name string) declaration {
	return onceAsTask(m.analysis, m.declarations.memo(name), func() declaration {
		if m.load().File == nil {
			return declaration{}
		}
		d := m.importedAs(name)
		if d.value != nil {
			d.listed = d.listed && (d.starred || m.lists(name))
		} else if stub := m.stubBeside(); stub != nil {
			if d = stub.importedAs(name); d.value == nil {
				d.value = whenBound(stub.top().end().read(stub.top(), name))
			}
		}
		return d
	})
}

// lists reports whether the top level has the name as a string, in code that no missing package keeps from running.
func (m *Module) lists(name string) bool {
	top := m.top()
	return m.File.Find(m.File, []string{name}, func(n syntax.Node) bool {
		text, ok := n.(*syntax.String)
		if !ok || text.Value() != name {
			return false
		}
		runs, optional := tracked(m.analysis, func() bool { return top.mayRun(top.pointAt(text.Start).arm) })
		return runs && (optional == nil || !optional.Missing)
	}) != nil
}

// mayRun reports whether an arm may be reached, and is no handler.
func (f *frame) mayRun(arm *scope.Arm) bool {
	for inner := arm; inner.Compound != nil; inner = inner.Parent() {
		if !isNode[*syntax.Try](inner.Compound.Stmt) {
			continue
		}
		if _, handlers := clausesOf(inner.Compound); slices.Contains(handlers, inner) || !f.attempted(inner.Compound).completes {
			return false
		}
	}
	return f.reaches(arm).holds
}

// stubBeside returns the .pyi of a module that has source; nil if there is none.
func (m *Module) stubBeside() *Module {
	if m.stub {
		return nil
	}
	stub := m.analysis.moduleAt(project.Location{Source: m.Path + "i", Dirs: m.location.Dirs}, "").load()
	if stub.File == nil {
		return nil
	}
	stub.Name, stub.stub = m.Name, true
	return stub
}

// importedAs returns what the module's imports would bind to a name, whether or not they run.
// The last that spells the name out counts, or else the last star import that has it.
func (m *Module) importedAs(name string) declaration {
	top := m.top()
	variable := top.variable(name)
	if variable == nil {
		return declaration{}
	}
	for _, site := range slices.Backward(variable.Sites) {
		if site.Kind == scope.Imported {
			v := whenBound(top.bound(site, variable))
			return declaration{value: v, listed: v != nil && doubtOf(v) == nil && m.declaresAlone(site)}
		}
	}
	for _, site := range slices.Backward(variable.Sites) {
		if site.Kind != scope.Starred {
			continue
		}
		if d := (point{top, site.Arm, site.Pos - 1}).declaredByStar(site.Stmt.(*syntax.ImportFrom), name); d.value != nil {
			return declaration{value: d.value, listed: d.listed && forTypeCheckers(site.Arm), starred: true}
		}
	}
	return declaration{}
}

// declaresAlone reports whether an import is there for type checkers, is the one binding of its name, and would work.
func (m *Module) declaresAlone(site *scope.Site) bool {
	if !m.stub && !forTypeCheckers(site.Arm) || len(m.top().index.Named(site.Name)) > 1 {
		return false
	}
	search := raiseSearch{importsOnly: true, modulesOnly: true, imports: importsSearched}
	return len(search.inStatement(point{m.top(), site.Arm, site.Stmt.Range().Start}, site.Stmt)) == 0
}

// declaredByStar returns what a star import gives a type checker under a name.
func (at point) declaredByStar(s *syntax.ImportFrom, name string) declaration {
	source, ok := at.importSource(s).(*Module)
	switch {
	case !ok || !source.isPackage() && !source.mayMention(name) || source.load().File == nil:
		return declaration{}
	case source.isPackage() && (len(source.top().index.Registrations()) > 0 || source.binds("__getattr__")):
		return source.declaration(name)
	}
	v := whenBound(at.importStar(s, name))
	class, ok := v.(*Class)
	return declaration{value: v, listed: ok && class.Module == source && source.exports().names[name] && class.hasItsFramework()}
}

// hasItsFramework reports whether a class builds on another package, and nothing says that it needs one that is
// missing. A loader that scans its package's files may supply a stand-in for any other class, by rules of its own.
func (c *Class) hasItsFramework() bool {
	m := c.Module
	isForeign := func(ancestor *Class) bool {
		return ancestor.Node != nil && !ancestor.inLibrary() && topName(ancestor.Module) != topName(m)
	}
	if c.Node == nil || !slices.ContainsFunc(c.order, isForeign) || len(m.failure(0)) > 0 {
		return false
	}
	namesMissingPackage := func(text *syntax.String) bool { // as in @requires("scipy>=1.9")
		return !strings.Contains(text.Value(), " ") && !m.top().end().isInstalled(text.Value())
	}
	return !slices.ContainsFunc(c.Node.Decorators, func(e syntax.Expr) bool { return syntax.Any(e, namesMissingPackage) })
}
