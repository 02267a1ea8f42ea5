package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/syntax"
)

// importAlias returns what an import statement binds for one of its names.
func (at point) importAlias(stmt syntax.Stmt, alias *syntax.Alias) value {
	from, ok := stmt.(*syntax.ImportFrom)
	if !ok {
		name := alias.Name
		if alias.As == "" {
			name, _, _ = strings.Cut(name, ".")
			return at.importModule(name, stmt)
		}
		// "import a.b as c" reads the attribute, which a function called b may have taken.
		if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
			return orElse(at.findAttribute(at.importModule(name[:dot], stmt), name[dot+1:], alias), func() value {
				return at.importModule(name, stmt)
			})
		}
		return at.importModule(name, stmt)
	}
	source := at.importSource(from)
	v := orElse(at.storedOnModule(source, alias.Name), func() value { return at.findAttribute(source, alias.Name, alias) })
	if v = whenBound(v); mutable(v) {
		return at.frame.module.unlessChanged(v, alias.Name)
	} else if v != nil {
		return v
	}
	if m, ok := source.(*Module); ok {
		lack := absence{exception: "ImportError", module: m, name: alias.Name, node: alias, stmt: stmt}
		return &unknown{at.notFound(lack, "the module "+m.Name+" doesn't define "+alias.Name).doubt, m.Name + "." + alias.Name}
	}
	return at.unknown(alias)
}

// storedOnModule returns what this scope has assigned to an attribute of a module, under any name for it; it may be unbound.
func (at point) storedOnModule(module value, name string) value {
	f := at.frame
	for _, owner := range f.index.Owners() {
		if f.index.Binds(owner+"."+name) && !strings.Contains(owner, ".") && at.read(f, owner) == module {
			if v := at.stored(patch{f, owner}, name, module); !some(v, is[deleted]) {
				return v
			}
		}
	}
	return unbound{}
}

// importSource returns the module that a from statement reads.
func (at point) importSource(s *syntax.ImportFrom) value {
	if s.Level == 0 {
		return at.importModule(s.Module, s)
	}
	m := at.frame.module
	if !m.isPackage() {
		m = m.parent(at)
	}
	for range s.Level - 1 {
		m = m.parent(at)
	}
	if m == nil {
		return &unknown{doubt: at.doubt(Computed, s, "this relative import leads out of the package"), name: s.Module}
	}
	return at.descend(m, m.Name, s.Module, s)
}

// parent returns the package that the module's file is in; nil if there is none.
func (m *Module) parent(at point) *Module {
	if m == nil || !filepath.IsAbs(m.Path) && !m.isPackage() {
		return nil
	}
	if m.enclosing != nil {
		return m.enclosing
	}
	dir := filepath.Dir(m.Path)
	if m.isPackage() {
		dir = filepath.Dir(m.location.Dirs[0])
	}
	name := dotted.Parent(m.Name)
	if location, ok := m.analysis.Project.FindIn([]string{dir}, "__init__"); ok {
		location.Dirs = []string{dir}
		m.enclosing = m.analysis.moduleAt(location, name)
		return m.enclosing
	}
	if name != "" { // a namespace package may have portions elsewhere
		if whole, ok := at.importModule(name, nil).(*Module); ok && slices.Contains(whole.location.Dirs, dir) {
			return whole
		}
	}
	return m.analysis.moduleAt(project.Location{Dirs: []string{dir}}, name)
}

// importModule returns the module with an absolute dotted name, or an unknown value that says why not.
func (at point) importModule(name string, node syntax.Node) value {
	top, rest, _ := strings.Cut(name, ".")
	if top == "__main__" {
		return &unknown{at.doubt(Computed, node, "which module is __main__ is only known at run time"), name}
	}
	var v value = unbound{}
	if m := at.analysis().topLevel(top, at.frame.module.location.Source); m != nil {
		v = m.unlessPlatformLacks(at.orSibling(m, top, node))
	}
	v = at.alongAddedPaths(v, top)
	v = at.unlessRedirected(orElse(v, func() value { return at.registeredByImporter(top) }), top, node)
	if is[unbound](v) {
		return &unknown{at.missing(top, node), name}
	}
	return at.descend(v, top, rest, node)
}

// descend imports the submodules along a dotted path.
func (at point) descend(v value, name, path string, node syntax.Node) value {
	var packages []*Module
	for path != "" {
		var part string
		part, path, _ = strings.Cut(path, ".")
		name += "." + part
		m, ok := v.(*Module)
		if guess, doubt := likeliest(v); doubt != nil && is[*Module](guess) {
			return perhaps(at.descend(guess, name[:len(name)-len(part)-1], strings.TrimSuffix(part+"."+path, "."), node), doubt)
		} else if !ok {
			v = at.attribute(v, part, node)
			continue
		}
		v, packages = m.submodule(part, at), append(packages, m)
		for _, m := range packages {
			v = orElse(v, func() value { return m.registered(name, at) })
		}
		v = orElse(v, func() value { return at.registeredByImporter(name) })
		v = orElse(v, func() value { return at.hooked(packages, name, part, node) })
		if is[unbound](v) {
			return &unknown{at.missing(name, node), strings.TrimSuffix(name+"."+path, ".")}
		}
	}
	return v
}

func (at point) missing(name string, node syntax.Node) *Doubt {
	a := at.analysis()
	top, _, isSubmodule := strings.Cut(name, ".")
	doubt := &Doubt{Kind: MissingPackage, Place: at.place(node), Package: name}
	doubt.Unconditional = at.frame.kind == moduleFrame && at.arm != nil && at.arm.Compound == nil
	switch env := a.Project.Env; {
	case a.version.InLibrary(top) && !isSubmodule:
		doubt.What = "Python " + a.version.String() + " on " + env.Platform + " has no module " + name
		doubt.Remedy, doubt.Unconditional = "pass --platform or --python-version", false
	case isSubmodule:
		doubt.What, doubt.Remedy = "there is no module "+name, "check the import, or pass --python with an environment that has it"
	default:
		doubt.What, doubt.Remedy = a.Project.WhyMissing(name, at.frame.module.location.Source)
	}
	return doubt
}

// topLevel finds a module that is in no package, for the file that imports it; nil if there is none.
func (a *Analysis) topLevel(name, importer string) *Module {
	a.noteLookup("", name)
	if a.version.InLibrary(name) {
		return a.libraryTopLevel(name, importer)
	}
	if location, found := a.Project.Find(name, importer); found {
		return a.moduleAt(location, name)
	}
	return nil
}

// submodule finds a module of this package; unbound if there is none.
func (m *Module) submodule(name string, at point) value {
	if v, ok := m.submodules[name]; ok {
		return v
	}
	a, whole := m.analysis, m.Name+"."+name
	a.noteLookup("", name)
	var v value = unbound{}
	if location, ok := a.Project.FindIn(m.location.Dirs, name); ok {
		v = a.moduleAt(location, whole)
	} else if m.record != nil {
		v = a.recordedSubmodule(whole)
	} else if m.isPackage() && m.load().File != nil && m.File.MayHold(m.File, "__path__") {
		dirs := at.iterate(at.read(m.top(), "__path__"), nil)
		known, _ := texts(slices.DeleteFunc(slices.Clone(dirs.items), func(dir value) bool { return !is[str](force(dir)) }))
		if location, ok := a.Project.FindIn(known, name); ok {
			return perhaps(a.moduleAt(location, whole), dirs.doubt)
		}
		return v
	}
	if m.submodules == nil {
		m.submodules = map[string]value{}
	}
	m.submodules[name] = v
	return v
}

// imports reports whether one name of an import statement in this module spells the given module.
func (m *Module) imports(stmt syntax.Stmt, alias *syntax.Alias, module string) bool {
	from, ok := stmt.(*syntax.ImportFrom)
	if !ok {
		return alias.Name == module
	}
	if !strings.Contains(module, from.Module) {
		return false
	}
	source := m.SourceOf(from)
	return module == source || module == source+"."+alias.Name
}

// SourceOf returns the absolute name of the module that one of this module's from statements reads.
func (m *Module) SourceOf(from *syntax.ImportFrom) string {
	return dotted.Absolute(m.packageName(), from.Level, from.Module)
}
