package resolve

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/scope"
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
	if v := whenBound(at.findAttribute(source, alias.Name, alias)); v != nil {
		return v
	}
	if m, ok := source.(*Module); ok {
		return &unknown{at.doubt(Computed, alias, "the module "+m.Name+" doesn't define "+alias.Name), m.Name + "." + alias.Name}
	}
	return at.unknown(alias)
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
	dir := filepath.Dir(m.Path)
	if m.isPackage() {
		dir = filepath.Dir(m.location.Dirs[0])
	}
	name := m.Name[:max(0, strings.LastIndexByte(m.Name, '.'))]
	if location, ok := m.analysis.Project.FindIn([]string{dir}, "__init__"); ok {
		location.Dirs = []string{dir}
		return m.analysis.moduleAt(location, name)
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
	var v value = unbound{}
	if m := at.analysis().topLevel(top, at.frame.module.location.Source); m != nil {
		v = m
	}
	v = orElse(v, func() value { return at.registeredByImporter(top) })
	if is[unbound](v) {
		return &unknown{at.missing(top, node), name}
	}
	return at.descend(v, top, rest, node)
}

// descend imports the submodules along a dotted path.
func (at point) descend(v value, name, path string, node syntax.Node) value {
	var above []*Module
	for path != "" {
		var part string
		part, path, _ = strings.Cut(path, ".")
		name += "." + part
		m, ok := v.(*Module)
		if !ok {
			v = at.attribute(v, part, node)
			continue
		}
		v, above = m.submodule(part, at), append(above, m)
		for _, m := range above {
			v = orElse(v, func() value { return m.registered(name, at) })
		}
		v = orElse(v, func() value { return at.registeredByImporter(name) })
		v = orElse(v, func() value { return at.hooked(above, name, part, node) })
		if is[unbound](v) {
			return &unknown{at.missing(name, node), strings.TrimSuffix(name+"."+path, ".")}
		}
	}
	return v
}

// hooked is a module that no file holds, below packages that may make it up at run time.
func (at point) hooked(above []*Module, name, part string, node syntax.Node) value {
	for _, m := range above {
		if m.load().File == nil && m.location.Compiled == "" {
			continue
		}
		if m.File == nil || m.stub || !m.inLibrary && (strings.Contains(m.File.Text, "meta_path") || strings.Contains(m.File.Text, "sys.modules")) {
			doubt := at.doubt(Computed, node, "no file holds "+name+", but "+m.Name+" may make it at run time")
			guess := above[len(above)-1].attribute(part, at, node)
			if !is[*Module](guess) {
				return &unknown{doubt, name}
			}
			return perhaps(guess, doubt)
		}
	}
	return unbound{}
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
	case env.Prefix == "":
		doubt.What, doubt.Remedy = name+" can't be found, as there is no Python environment", "pass --python"
	default:
		doubt.What, doubt.Remedy = name+" is not installed in "+env.Name, "install it, or pass --python"
	}
	return doubt
}

// topLevel finds a module that is in no package, for the file that imports it; nil if there is none.
func (a *Analysis) topLevel(name, importer string) *Module {
	record := a.version.Module(name)
	if a.version.InLibrary(name) {
		if available, known := a.version.Available(name, a.Project.Env.Platform); known && !available {
			record = nil
		} else if record != nil && record.BuiltIn || known && record == nil && a.Project.Env.Stdlib == "" {
			return a.recordedModule(name)
		}
	}
	location, found := a.Project.Find(name, importer)
	path := cmp.Or(location.Source, location.Compiled)
	switch {
	case record == nil && found:
		return a.moduleAt(location, name)
	case record == nil:
		if available, _ := a.version.Available(name, a.Project.Env.Platform); available && !a.onRecordedPlatform() {
			return a.recordedModule(name)
		}
		return nil
	case path != "" && !a.Project.Installed(path), location.Source != "" && a.Project.InStdlib(path):
		return a.moduleAt(location, name)
	case record.Native || a.Project.Env.Stdlib == "":
		return a.recordedModule(name)
	case found:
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
	var v value = unbound{}
	if location, ok := a.Project.FindIn(m.location.Dirs, name); ok {
		v = a.moduleAt(location, whole)
	} else if m.record != nil && a.version.Module(whole) != nil {
		v = a.recordedModule(whole)
	} else if m.isPackage() && m.load().File != nil && strings.Contains(m.File.Text, "__path__") {
		dirs := at.iterate(at.read(m.top(), "__path__"), nil)
		known, _ := texts(slices.DeleteFunc(slices.Clone(dirs.items), func(dir value) bool { return !is[string](force(dir)) }))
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

// registered returns what the module's top level puts into sys.modules under a name; unbound if nothing.
func (m *Module) registered(name string, at point) value {
	if m.load().File == nil || len(m.top().index.Registrations()) == 0 {
		return unbound{}
	}
	v := m.registrations[name]
	if v == nil {
		if m.registrations == nil {
			m.registrations = map[string]*scope.Variable{}
		}
		v = &scope.Variable{Name: name, Sites: m.top().index.Registrations()}
		m.registrations[name] = v
	}
	return at.valueIn(m.top(), v)
}

// registeredByImporter looks for a module that the importing one, or one of the project's that it
// has imported, puts into sys.modules.
func (at point) registeredByImporter(name string) value {
	importer := at.frame.module
	v := importer.registered(name, at)
	if importer.File == nil || at.analysis().Project.Installed(importer.Path) {
		return v
	}
	for _, stmt := range importer.File.Body {
		s, ok := stmt.(*syntax.Import)
		for i := 0; ok && s.End <= at.pos && i < len(s.Names); i++ {
			if m := at.analysis().topLevel(s.Names[i].Name, importer.Path); m != nil && !at.analysis().Project.Installed(m.Path) {
				v = orElse(v, func() value { return m.registered(name, at) })
			}
		}
	}
	return v
}

// imports reports whether one name of an import statement in this module spells the given module.
func (m *Module) imports(stmt syntax.Stmt, alias *syntax.Alias, module string) bool {
	from, ok := stmt.(*syntax.ImportFrom)
	if !ok {
		return alias.Name == module
	}
	rest := module
	if from.Level > 0 {
		base := m.packageName()
		for range from.Level - 1 {
			base = base[:max(0, strings.LastIndexByte(base, '.'))]
		}
		if rest, ok = strings.CutPrefix(module, base); !ok || !strings.HasPrefix(rest, ".") {
			return false
		}
		rest = rest[1:]
	}
	rest, ok = strings.CutPrefix(rest, from.Module)
	return ok && (rest == "" || strings.TrimPrefix(rest, ".") == alias.Name)
}

// importStar returns what "from module import *" binds to a name, which may be unbound.
func (at point) importStar(s *syntax.ImportFrom, name string) value {
	return replace(at.importSource(s), func(source value) value {
		m, ok := source.(*Module)
		if !ok {
			doubt := cmp.Or(doubtOf(source), at.computed(s))
			return join(doubt, unbound{}, &unknown{doubt, s.Module + "." + name})
		}
		all := m.exports()
		switch {
		case all.listed && all.names[name] && all.doubt == nil:
			return at.findAttribute(m, name, s)
		case all.listed && all.doubt == nil, !all.listed && name[0] == '_' && !all.names[name]:
			return unbound{}
		case m.File == nil && m.record == nil || m.stub:
			v := at.findAttribute(m, name, s)
			if u, ok := v.(*unknown); ok && !(m.stub && m.top().index.Binds(name)) {
				return at.unseenExport(m, u, name)
			}
			return v
		}
		v := m.recordedGlobal(name)
		if m.File != nil {
			v = m.global(name, at)
		}
		if all.doubt != nil && all.names[name] {
			v = orElse(v, func() value { return at.findAttribute(m, name, s) })
		}
		if all.doubt != nil {
			return join(all.doubt, v, unbound{})
		}
		return v
	})
}

// unseenExport is what a star import of a compiled module may bind. It is taken to supply the names
// that nothing else does, and to replace none.
func (at point) unseenExport(m *Module, u *unknown, name string) value {
	if at.frame.index.Binds(name) || !is[unbound](m.analysis.fromLibrary("builtins", name)) {
		return unbound{}
	}
	return join(u.doubt, unbound{}, u)
}

// exports is a module's __all__.
type exports struct {
	listed bool // the module is sure to have one
	names  map[string]bool
	doubt  *Doubt // the names are only a guess
}

func (m *Module) exports() *exports {
	a := m.analysis
	all, ok := a.once(&m.exported, func() value { return a.asTask(m.readExports) }).(*exports)
	if !ok {
		return new(exports)
	}
	return all
}

func (m *Module) readExports() value {
	all := &exports{names: map[string]bool{}}
	if m.load().File == nil {
		if all.listed = m.record != nil && m.record.All != nil; all.listed {
			for _, name := range m.record.All {
				all.names[name] = true
			}
		}
		return all
	}
	at := m.top().end()
	if !m.top().index.Binds("__all__") {
		return all
	}
	v := at.read(m.top(), "__all__")
	if is[unbound](v) {
		return all
	}
	list := at.iterate(v, nil)
	if s, ok := v.(*sequence); ok { // the order of a set doesn't matter here
		list = s
	}
	all.listed, all.doubt = !some(v, is[unbound]), list.doubt
	for _, item := range list.items {
		if name, ok := force(item).(string); ok {
			all.names[name] = true
		} else {
			all.doubt = cmp.Or(all.doubt, doubtOf(force(item)), circular.doubt)
		}
	}
	if all.doubt != nil {
		all.doubt = &Doubt{What: "the __all__ of " + m.Name + " is only known at run time", Place: all.doubt.Place, Remedy: runVerify}
	}
	return all
}
