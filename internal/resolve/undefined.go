package resolve

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/spelling"
	"github.com/mro/mro/internal/syntax"
)

// A base whose name isn't found gets a placeholder and a doubt, so that the rest of the class can still be shown.
// This file decides whether the name is also missing on other platforms and with other packages, and so is a mistake.

// Undefined is a name that a class statement needs, and that surely doesn't exist.
type Undefined struct {
	Name    string
	Module  *Module // that lacks it; nil for a variable
	Place   Place   // where it is asked for, which may be an import in another module
	Similar []string

	OnlyForTypeCheckers Place // where it is bound under TYPE_CHECKING, if it is
	Later               Place // where it is bound too late, if it is
}

// absence is a name that evaluation didn't find.
type absence struct {
	at        point
	node      syntax.Node
	stmt      syntax.Stmt // the import statement, if it is one that asks
	exception string
	module    *Module // nil for a variable
	name      string
}

func (at point) notFound(lack absence, what string) *raised {
	lack.at = at
	doubt := at.doubt(Computed, lack.node, what)
	doubt.absent = &lack
	return &raised{exception: at.analysis().builtin(lack.exception), doubt: doubt}
}

// absenceIn returns the name for want of which a value is sure not to be made; else nil.
func absenceIn(v value) *absence {
	doubt := doubtOf(v)
	if doubt == nil || doubt.absent == nil || doubt.absent.node == nil {
		return nil
	}
	if is[*raised](v) || doubt.absent.exception == "ImportError" { // a failed import stops its module, whatever uses the name
		return doubt.absent
	}
	return nil
}

// UndefinedBase returns the name that stops the statement; nil unless it is sure to, and nothing expects that.
func (d *Definition) UndefinedBase() *Undefined {
	if len(d.Class.doubts) == 0 {
		return nil
	}
	return ask(d.Module.analysis, func() *Undefined {
		s := d.at.classStatement(d.Node)
		if s == nil || s.absent == nil {
			return nil
		}
		lack := s.absent
		for _, at := range []point{lack.at, d.at} {
			if !at.surelyRuns() || at.expects(at.analysis().builtin(lack.exception), "'"+lack.name+"'") {
				return nil
			}
		}
		return lack.confirm()
	})
}

// surelyRuns reports whether no undecided condition stands before this point, given that its function is called.
func (at point) surelyRuns() bool {
	for ; at.frame != nil; at = at.frame.outer {
		if at.frame.kind > functionFrame {
			continue
		}
		if firstJump(at.frame.index.Top) < at.pos {
			return false
		}
		for arm := at.arm; arm.Compound != nil; arm = arm.Parent() {
			if !at.frame.surelyEnters(arm) {
				return false
			}
		}
	}
	return true
}

func (f *frame) surelyEnters(arm *scope.Arm) bool {
	c := arm.Compound
	if branch, ok := c.Stmt.(*syntax.If); ok && testsMain(branch.Test) {
		return true
	}
	switch c.Stmt.(type) {
	case *syntax.If, *syntax.Match:
		taken := f.branches(c)
		return taken.doubt == nil && slices.Contains(taken.arms, arm)
	}
	return arm == c.Arms[0]
}

// confirm returns the name as undefined, unless some code that we didn't follow may bind it.
func (lack *absence) confirm() *Undefined {
	at, a := lack.at, lack.at.analysis()
	s := bindingSearch{&Undefined{Name: lack.name, Module: lack.module, Place: at.place(lack.node)}, map[*Module]bool{}}
	if lack.stmt != nil {
		s.Place = at.place(lack.stmt)
	}
	if at.frame.module.stub || at.frame.module.assignsAttribute(lack.name) {
		return nil
	}
	if m := lack.module; m != nil {
		s.Similar = spelling.Nearest(lack.name, m.Names())
		// A package may lack a submodule only because that is yet to be generated or compiled.
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(lack.name, "_"))
		mayBeSubmodule := m.isPackage() && !m.inLibrary && !unicode.IsUpper(first)
		if mayBeSubmodule || s.inModule(m) || lack.mayBeGiven() {
			return nil
		}
		return s.Undefined
	}
	if lack.name == "WindowsError" || a.inOtherVersions("builtins", lack.name, +1) {
		return nil
	}
	names := a.version.Module("builtins").Names()
	for f := at.frame; f != nil; f = f.outer.frame {
		if !at.frame.seesStatementsOf(f) {
			continue
		}
		if s.inScope(f, at) {
			return nil
		}
		names = slices.Concat(f.names(), names)
	}
	if s.Later.File == nil && s.OnlyForTypeCheckers.File == nil {
		s.Similar = spelling.Nearest(lack.name, names)
	}
	return s.Undefined
}

// mayBeGiven reports whether the asker, or a package around the module, may put the name into that module:
// it assigns such an attribute, or hands the module to a function, as in copy_names(PyQt6.QtCore, QtCore).
func (lack *absence) mayBeGiven() bool {
	name := dotted.Last(lack.module.Name)
	handsOver := func(n syntax.Node) bool {
		call, ok := n.(*syntax.Call)
		return ok && slices.ContainsFunc(call.Args, func(arg syntax.Arg) bool { return syntax.LastName(arg.Value) == name })
	}
	others := []*Module{lack.at.frame.module}
	for m := lack.module; strings.Contains(m.Name, ".") && m.parent(lack.at) != nil; m = m.parent(lack.at) {
		others = append(others, m.parent(lack.at))
	}
	return slices.ContainsFunc(others, func(m *Module) bool {
		m.load()
		return m.File != nil && (m.assignsAttribute(lack.name) || m.File.Find(m.File, []string{name}, handsOver) != nil)
	})
}

// assignsAttribute reports whether the module assigns an attribute of this name, as in builtins.Base = object.
func (m *Module) assignsAttribute(name string) bool { return len(m.assignments(name)) > 0 }

// inOtherVersions reports whether a newer Python (step +1) or an older one (step -1) has a global in a module of its library.
func (a *Analysis) inOtherVersions(module, name string, step cpython.Version) bool {
	for v := a.version + step; cpython.Oldest <= v && v <= cpython.Newest; v += step {
		if record := v.Module(module); record != nil {
			if _, found := record.Lookup(name); found {
				return true
			}
		}
	}
	return false
}

// bindingSearch looks, in every branch, for code that may bind a name at run time.
type bindingSearch struct {
	*Undefined
	seen map[*Module]bool
}

func (s bindingSearch) inModule(m *Module) bool {
	if s.seen[m] {
		return false
	}
	s.seen[m] = true
	a := m.analysis
	switch m.load(); {
	case m.inLibrary && a.inOtherVersions(m.Name, s.Name, +1):
		return true
	case m.inLibrary && m.File == nil: // the name may be another platform's, unless it is a slip or has been removed
		return !isSlip(s.Name, m.Names()) && !a.inOtherVersions(m.Name, s.Name, -1)
	case m.File == nil, m.stub, m.location.Compiled != "", len(m.File.Errors) > 0:
		return true
	case m.inLibrary: // its record has the names that it makes at run time
	case m.top().index.Binds("__getattr__"), scope.DynamicCode(m.File) != nil, m.isFilledByOthers():
		return true
	}
	return s.inScope(m.top(), a.outside())
}

// isSlip reports whether a name is like one of some others, and starts as that does: ProactorEventLoop is no slip
// for SelectorEventLoop.
func isSlip(name string, others []string) bool {
	return slices.ContainsFunc(spelling.Nearest(name, others), func(other string) bool {
		return strings.EqualFold(other[:min(2, len(other))], name[:min(2, len(name))])
	})
}

// inScope reports whether a statement of the frame may have bound the name by a point.
func (s bindingSearch) inScope(f *frame, at point) bool {
	if f.kind == moduleFrame && f.module == at.frame.module && f.module.isFilledByOthers() {
		return true
	}
	variable := f.index.Variable(s.Name)
	if variable == nil {
		return false
	}
	then, running := at.moment(f)
	return variable.Shared != nil || slices.ContainsFunc(variable.Sites, func(site *scope.Site) bool {
		there := point{f, site.Arm, site.Stmt.Range().Start}
		var reason *Place
		switch {
		case forTypeCheckers(site.Arm):
			reason = &s.OnlyForTypeCheckers
		case running && site.Pos > then.pos && !inLoop(then.frame):
			reason = &s.Later
		case site.Kind == scope.Starred:
			source, known := there.importSource(site.Stmt.(*syntax.ImportFrom)).(*Module)
			return !known || source.mayExport(s.Name) && s.inModule(source)
		default:
			return true
		}
		if site.Name != "" {
			*reason = there.place(site.Stmt)
			if def, ok := site.Stmt.(*syntax.ClassDef); ok {
				reason.Span = header(def)
			}
		}
		return false
	})
}

// mayExport reports whether a star import may take a name from the module, on any platform.
func (m *Module) mayExport(name string) bool {
	all := m.exports()
	fixed := all.listed && all.doubt == nil && m.File != nil && len(m.top().index.Tracked("__all__").Sites) == 1
	return !fixed || all.names[name]
}

// isFilledByOthers reports whether the top level runs code that may add to the module: a call such as install(__name__),
// or a decorator or a function that reaches for its caller's globals.
func (m *Module) isFilledByOthers() bool {
	return scope.Has(m.File.Body, func(stmt syntax.Stmt) bool {
		_, callees := definedBy(stmt)
		if call := callIn(stmt); call != nil {
			if slices.Contains(handed(call, len(call.Args)), "__name__") {
				return true
			}
			callees = []syntax.Expr{call.Func}
		}
		return slices.ContainsFunc(callees, func(e syntax.Expr) bool {
			callee, _ := likeliest(speculate(m.analysis, func() value { return m.top().pointAt(e.Range().Start).eval(e) }))
			return slices.ContainsFunc(functionsIn(callee), (*function).reachesForGlobals)
		})
	})
}

func (fn *function) reachesForGlobals() bool {
	return !fn.at.frame.module.inLibrary && syntax.Any(fn.def, func(e *syntax.Attribute) bool {
		return slices.Contains([]string{"f_globals", "f_locals", "__globals__", "modules"}, e.Attr.Name)
	})
}

// forTypeCheckers reports whether an arm stands under "if TYPE_CHECKING:".
func forTypeCheckers(arm *scope.Arm) bool {
	for ; arm.Compound != nil; arm = arm.Parent() {
		branch, ok := arm.Compound.Stmt.(*syntax.If)
		if ok && arm == arm.Compound.Arms[0] && holdsForTypeCheckers(branch.Test) {
			return true
		}
	}
	return false
}

func holdsForTypeCheckers(test syntax.Expr) bool {
	if either, ok := test.(*syntax.BoolOp); ok && either.Op == syntax.Or {
		return slices.ContainsFunc(either.Values, holdsForTypeCheckers)
	}
	return syntax.LastName(test) == "TYPE_CHECKING"
}
