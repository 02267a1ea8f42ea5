package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

func (s raiseSearch) inImport(at point, stmt *syntax.Import) (raises []raiseSite) {
	for _, alias := range stmt.Names {
		if !certain(raises) && !stmt.Lazy {
			raises = append(raises, s.ofModule(at, at.importModule(alias.Name, stmt), stmt)...)
		}
	}
	return raises
}

func (s raiseSearch) inImportFrom(at point, stmt *syntax.ImportFrom) []raiseSite {
	if stmt.Lazy {
		return nil
	}
	source := at.importSource(stmt)
	raises := s.ofModule(at, source, stmt)
	m, ok := source.(*Module)
	for i := 0; ok && i < len(stmt.Names) && !certain(raises); i++ {
		alias := &stmt.Names[i]
		if alias.Name == "*" {
			break
		}
		if s.modulesOnly || s.inImported && !m.mayLack(alias.Name) {
			mayBeModule := stmt.Module == "" || s.inImported && m.isPackage() && m.installed
			if !mayBeModule {
				continue
			}
			if sub, ok := m.submodule(alias.Name, at).(*Module); ok {
				raises = append(raises, s.ofModule(at, sub, stmt)...)
			}
			continue
		}
		v := m.attribute(alias.Name, at, alias)
		if found := boundness(v); !found.is(true) {
			if !m.inLibrary {
				at.asksFor(m.Name, true, stmt)
			}
			raises = append(raises, raiseSite{at: at, exception: at.analysis().builtin("ImportError"), doubt: found.doubt})
		} else if is[*Module](v) {
			raises = append(raises, s.ofModule(at, v, stmt)...)
		}
	}
	return raises
}

// ofModule finds how importing a module may fail: it is missing, or its own top level raises.
func (s raiseSearch) ofModule(at point, imported value, node syntax.Node) []raiseSite {
	a := at.analysis()
	m, ok := imported.(*Module)
	if !ok {
		h := raiseSite{at: at, exception: a.builtin("ModuleNotFoundError"), doubt: doubtOf(imported)}
		if h.doubt == nil {
			return nil
		}
		if h.doubt.Kind == MissingPackage {
			at.asksFor(h.doubt.Package, true, node)
		}
		// With no environment to look in, only the standard library is sure to lack a module.
		searched := a.Project.Env.Prefix != "" || a.version.InLibrary(h.doubt.Package)
		if searched && h.doubt.Kind == MissingPackage && is[*unknown](imported) {
			h.doubt = nil
		}
		return []raiseSite{h}
	}
	importer, depth := at.frame.module, s.imports
	if !s.modulesOnly && !s.inImported {
		at.asksFor(m.Name, false, node)
	}
	if m.installed {
		// We assume that the packages which an installed one needs are there, and work.
		if depth--; depth < 0 || s.modulesOnly && topName(m) != topName(importer) {
			return nil
		}
	}
	if m.Path == "" || m.stub || m.surelyImports() {
		return nil
	}
	var raises []raiseSite
	if parent := m.parent(at); strings.Contains(m.Name, ".") && parent != nil && !strings.HasPrefix(importer.Name+".", parent.Name+".") {
		raises = s.ofModule(at, parent, node)
	}
	if _, started := at.moment(m.load().frame); certain(raises) || started {
		return raises
	}
	if s.modulesOnly || m.installed {
		return append(raises, movedTo(at, m.failure(depth))...)
	}
	return append(raises, movedTo(at, m.ownFailure(s.importsOnly))...)
}

// armThatImports decides a branch at the top level of an installed module, which is assumed to work: if one arm
// imports a package that is missing, it returns the other. Else it gives nil.
func (f *frame) armThatImports(c *scope.Compound) *scope.Arm {
	m := f.module
	if f.kind != moduleFrame || !m.installed || m.inLibrary || m.stub || c.Holds&scope.Import == 0 {
		return nil
	}
	for arm := c.Parent; arm.Compound != nil; arm = arm.Parent() {
		if !isNode[*syntax.If](arm.Compound.Stmt) { // a handler may catch the error
			return nil
		}
	}
	switch first, second := f.importsMissingPackage(c.Arms[0]), f.importsMissingPackage(c.Arms[1]); {
	case first == second:
		return nil
	case first:
		return c.Arms[1]
	}
	return c.Arms[0]
}

// importsMissingPackage reports whether one of an arm's own statements imports a package that isn't installed.
func (f *frame) importsMissingPackage(arm *scope.Arm) bool {
	return slices.ContainsFunc(arm.Body, func(stmt syntax.Stmt) bool {
		var name string
		if s, ok := stmt.(*syntax.Import); ok && !s.Lazy {
			name = s.Names[0].Name
		} else if s, ok := stmt.(*syntax.ImportFrom); ok && !s.Lazy && s.Level == 0 {
			name = s.Module
		}
		top, _, _ := strings.Cut(name, ".")
		if top == "" {
			return false
		}
		absent, ok := point{f, arm, stmt.Range().Start}.importModule(top, stmt).(*unknown)
		return ok && absent.doubt.Kind == MissingPackage
	})
}

func topName(m *Module) string {
	top, _, _ := strings.Cut(m.Name, ".")
	return top
}

// mayLack reports whether it is worth asking if the module has a name: it is the project's, and no statement spells the name out.
func (m *Module) mayLack(name string) bool {
	return m.load().File != nil && !m.installed && !m.top().index.Binds(name)
}

// failure finds how the module's imports and raise statements may stop it, following installed imports to the given depth.
func (m *Module) failure(depth int) []raiseSite {
	return m.searchTopLevel(raiseSearch{importsOnly: true, modulesOnly: true, imports: depth})
}

// ownFailure is failure for a module of the project, which is not assumed to work: any of its statements may raise.
func (m *Module) ownFailure(importsOnly bool) []raiseSite {
	return m.searchTopLevel(raiseSearch{importsOnly: importsOnly, inImported: true, calls: callsSearched, imports: importsSearched})
}

func (m *Module) searchTopLevel(search raiseSearch) []raiseSite {
	a := m.analysis
	if doubt := m.unreadable(); doubt != nil {
		return []raiseSite{{noImportError: true, doubt: doubt}}
	}
	return onceAsTask(a, m.failures.memo(search), func() []raiseSite {
		found, optional := tracked(a, func() []raiseSite { return search.inArm(m.top(), m.top().index.Top) })
		found = slices.DeleteFunc(found, func(h raiseSite) bool {
			if m.installed {
				return h.doubt != nil // its checks on the machine and on versions are assumed to pass
			}
			return search.importsOnly && h.noImportError
		})
		if len(found) > 0 {
			a.dependOn(optional)
		}
		return firstOfEachKind(found)
	})
}

// firstOfEachKind drops the raise sites that a handler would treat like an earlier one. A module inherits the sites of
// what it imports, so they would otherwise multiply with the paths through the imports.
func firstOfEachKind(raises []raiseSite) (kept []raiseSite) {
	for _, h := range raises {
		if !slices.ContainsFunc(kept, func(k raiseSite) bool {
			return k.exception == h.exception && k.noImportError == h.noImportError && (k.doubt == nil) == (h.doubt == nil)
		}) {
			kept = append(kept, h)
		}
	}
	return kept
}

// loadingCall returns the call that is a statement's whole value, if it may import a module or raise ImportError:
// it goes to import_module, or to a function that uses that or has an import or a raise statement.
func (at point) loadingCall(stmt syntax.Stmt) *syntax.Call {
	e := wholeValue(stmt)
	if result, ok := stmt.(*syntax.Return); ok {
		e = result.Value
	}
	call := at.frame.module.File.AsCall(e)
	if call == nil || !at.namesDefinition(call.Func) {
		return nil
	}
	switch callee := at.eval(call.Func).(type) {
	case *builtin:
		if callee.importsByName() {
			return call
		}
	case *function:
		file := callee.at.frame.module.File
		if callee.def == nil || callee.at.frame.module.installed || !file.MayHold(callee.def, "import", "raise") {
			return nil
		}
		if callee.body().index.Top.Holds&(scope.Import|scope.Raise) != 0 || file.Refers(callee.def, "import_module") || file.Refers(callee.def, "__import__") {
			return call
		}
	}
	return nil
}

func (b *builtin) importsByName() bool {
	return b.name == "importlib.import_module" || b.name == "builtins.__import__"
}
