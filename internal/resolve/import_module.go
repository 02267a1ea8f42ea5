package resolve

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Module is a Python module: one with source, a compiled one, or a namespace package.
type Module struct {
	Name string
	Path string       // of its source or stub; empty if it has neither
	File *syntax.File // nil without a Path, or if Err is set
	Err  error        // why the file couldn't be read

	analysis  *Analysis
	location  project.Location
	record    *cpython.Module // stands in for missing source
	inLibrary bool
	installed bool // it is in the standard library or in site-packages
	stub      bool // File is a .pyi or a .pxd: a guess at a compiled module
	loaded    bool
	searched  bool // see mayMention

	frame         *frame
	submodules    map[string]value
	enclosing     *Module  // the regular package that it is in, once parent has found that
	metaclass     *Class   // see wrapperType
	starts        []string // see startFolders
	registrations map[string]*scope.Variable

	rebasings    map[*Class]rebasing
	scanned      bool             // for rebasings
	definitions  [2][]*Definition // without and with those in functions
	classCalls   []*ClassCall     // ClassCalls without a filter, once that has been asked
	makesModules memo[bool]
	callers      table[*syntax.FuncDef, []*syntax.Call] // see topLevelCalls
	supplied     table[suppliedKey, value]              // see replacedAttribute
	declarations table[string, declaration]
	allNames     table[*Class, []value]
	ownChanges   memo[[]pathChange]
	pathChanges  memo[[]pathChange]
	exported     memo[*exports]
	failures     table[raiseSearch, []raiseSite] // see searchTopLevel
}

// Module returns the module in the source file at path.
func (a *Analysis) Module(path string) *Module {
	m := a.byPath[path]
	if m == nil {
		m = a.moduleAt(a.Project.LocationOf(path), "")
	}
	return m.load()
}

// Main returns a module called __main__, for source that isn't in a file of the project.
func (a *Analysis) Main(file *syntax.File) *Module {
	return &Module{Name: "__main__", Path: file.Path, File: file, analysis: a, loaded: true}
}

// moduleAt returns the module at a location, without reading it. The name serves where there is no source.
func (a *Analysis) moduleAt(location project.Location, name string) *Module {
	key := cmp.Or(location.Source, location.Compiled, strings.Join(location.Dirs, "\x00"))
	m := a.byPath[key]
	if m == nil {
		m = &Module{Name: name, Path: location.Source, analysis: a, location: location}
		if m.Path != "" {
			m.Name, m.inLibrary = a.Project.ModuleName(m.Path), a.Project.InStdlib(m.Path)
		} else if location.Compiled != "" {
			m.Path = a.Project.StubOf(name, location)
			m.stub = m.Path != ""
		}
		m.installed = a.Project.Installed(m.Path)
		a.byPath[key] = m
	}
	return m
}

func (m *Module) load() *Module {
	if !m.loaded && m.Path != "" {
		m.analysis.loaded = append(m.analysis.loaded, m.Path)
	}
	switch {
	case m.loaded, m.Path == "":
	case m.stub && filepath.Ext(m.Path) == ".pxd":
		m.loadDeclarations()
	default:
		m.File, m.Err = m.analysis.Project.Parse(m.Path)
	}
	m.loaded = true
	return m
}

// top returns the frame of the module's top level; it must have a File.
func (m *Module) top() *frame {
	if m.frame == nil {
		m.frame = &frame{kind: moduleFrame, module: m, index: scope.OfModule(m.File), lasting: true}
		m.frame.run = m.frame
	}
	return m.frame
}

// binds reports whether a statement of the module's source spells out a global.
func (m *Module) binds(name string) bool {
	return m.File != nil && !m.stub && m.top().index.Binds(name)
}

func (m *Module) isPackage() bool { return len(m.location.Dirs) > 0 }

func (m *Module) packageName() string {
	if m.isPackage() {
		return m.Name
	}
	return dotted.Parent(m.Name)
}

// intrinsic returns a global that the import system sets; nil for any other name.
func (m *Module) intrinsic(name string, at point) value {
	switch name {
	case "__name__":
		return str(m.Name)
	case "__package__":
		return str(m.packageName())
	case "__file__":
		if m.location.Source != "" {
			return str(m.location.Source)
		}
		return at.opaque("str")
	case "__spec__":
		return at.namespace(keyword{"name", str(m.Name)}, keyword{"parent", str(m.packageName())})
	case "__doc__", "__loader__", "__builtins__", "__annotations__", "__cached__":
		return &unknown{doubt: at.doubt(Computed, nil, name+" is only known at run time")}
	}
	return nil
}

// implicit is the value, within the module, of a name that none of its statements binds.
func (m *Module) implicit(name string, at point) value {
	if v := m.presetByIPython(name, at); v != nil {
		return v
	}
	if v := m.intrinsic(name, at); v != nil {
		return v
	}
	if v := m.analysis.fromLibrary("builtins", name); !is[unbound](v) {
		return v
	}
	if m.isPackage() { // importing a submodule binds its name
		return m.submodule(name, at)
	}
	return unbound{}
}

// orMadeAtRunTime allows for a global that no statement is seen to bind, but that code may have made by this point.
func (m *Module) orMadeAtRunTime(seen value, name string, at point) value {
	if !is[unbound](seen) {
		return seen
	}
	if _, inside := at.moment(m.top()); !inside && len(m.File.Errors) > 0 {
		return &unknown{m.unreadable(), m.Name + "." + name}
	}
	if v := m.unboundBySource(name); !is[unbound](v) || m.fullyRecorded() && name[0] != '_' {
		return v
	}
	dynamic := scope.DynamicCode(m.File)
	if then, inside := at.moment(m.top()); dynamic == nil || inside && then.pos < dynamic.Range().Start {
		return unbound{}
	}
	doubt := m.top().end().doubt(Computed, dynamic, "no statement of "+m.Name+" defines "+name+", but its code makes names at run time")
	return join(doubt, unbound{}, &unknown{doubt, m.Name + "." + name})
}

// attribute returns module.name as code at this point sees it, which may be unbound.
func (m *Module) attribute(name string, at point, node syntax.Node) value {
	if name == "__dict__" {
		return m.globals(at, node)
	}
	if m.load().File == nil {
		return m.attributeWithoutSource(name, at, node)
	}
	if m.inLibrary && m.modelled(name) != nil {
		return m.modelled(name)
	}
	if _, inside := at.moment(m.top()); inside {
		return m.ownAttribute(name, at, node)
	}
	replacement := m.registered(m.Name, at)
	if v := m.declaredEitherWay(replacement, name, at, node); v != nil {
		return v
	}
	return replace(replacement, func(other value) value {
		if is[unbound](other) || other == value(m) {
			return m.orHiddenSubmodule(m.ownAttribute(name, at, node), name, at)
		}
		return m.replacedAttribute(other, name, at, node)
	})
}

// orHiddenSubmodule allows for a package's global that hides a submodule: the first import of that takes the name back.
func (m *Module) orHiddenSubmodule(v value, name string, at point) value {
	if !m.isPackage() || is[*Module](v) || !m.top().index.Binds(name) {
		return v
	}
	sub, ok := m.submodule(name, at).(*Module)
	if !ok {
		return v
	}
	before := at.frame.module.top().end().pos
	if then, running := at.moment(at.frame.module.top()); running {
		before = then.pos
	}
	if m.importsBefore(sub, m.top().end().pos) || !at.frame.module.importsBefore(sub, before) {
		return v
	}
	if m.top().index.Top.Holds&scope.Import != 0 { // those may have led to the submodule already
		return join(importOrder, v, sub)
	}
	return sub
}

// importsBefore reports whether a statement of the top level, up to a position, imports the other module by its full name.
func (m *Module) importsBefore(other *Module, pos syntax.Pos) bool {
	return slices.ContainsFunc(m.top().index.Sites(), func(site scope.Site) bool {
		alias, ok := site.Node.(*syntax.Alias)
		if isNode[*syntax.ImportFrom](site.Stmt) {
			alias = &syntax.Alias{Name: "*"} // a name that the package has is not imported
		}
		return ok && site.Pos <= pos && m.imports(site.Stmt, alias, other.Name) && m.top().reaches(site.Arm).is(true)
	})
}

func (m *Module) ownAttribute(name string, at point, node syntax.Node) value {
	v := orElse(m.global(name, at), func() value { return cmp.Or(m.intrinsic(name, at), m.submodule(name, at)) })
	if m.top().index.Binds("__getattr__") {
		v = orElse(v, func() value { return m.lazyAttribute(name, at, node) })
	}
	v = m.orMadeAtRunTime(v, name, at)
	if m.stub {
		return m.stubAttribute(v, name, at, node)
	}
	return m.settledByTables(name, v)
}

// global returns what the module's statements have bound to a name, as seen from a point in any module.
func (m *Module) global(name string, at point) value {
	top := m.top()
	v := at.read(top, name)
	variable := top.variable(name)
	rebound := variable != nil && len(variable.Sites) > 1
	duringImport := at.frame != nil && at.frame.lasting
	if _, inside := at.moment(top); inside || !rebound || !duringImport {
		return v
	}
	// In an import cycle the asker may have seen an earlier binding. A package is always the first to start.
	asker := at.frame.module
	then, ok := m.importOf(asker, variable)
	if !ok {
		return v
	}
	early := orElse(then.read(top, name), func() value { return v })
	if strings.HasPrefix(asker.Name, m.Name+".") {
		return early
	}
	return join(circular.doubt, v, early)
}

// importOf finds where this module first imports another, if that is between two bindings of the variable.
func (m *Module) importOf(other *Module, v *scope.Variable) (point, bool) {
	sites, top := m.top().index.Sites(), m.top()
	for i := range sites {
		site := &sites[i]
		if site.Pos > v.Sites[len(v.Sites)-1].Pos {
			break
		}
		if alias, ok := site.Node.(*syntax.Alias); ok && m.imports(site.Stmt, alias, other.Name) && top.reaches(site.Arm).is(true) {
			return point{top, site.Arm, site.Stmt.Range().Start}, site.Pos > v.Sites[0].Pos
		}
	}
	return point{}, false
}

func (m *Module) attributeWithoutSource(name string, at point, node syntax.Node) value {
	switch {
	case m.Err != nil:
		return &unknown{m.unreadable(), m.Name + "." + name}
	case name == "__name__":
		return str(m.Name)
	case name == "__path__" && m.isPackage():
		return &sequence{kind: "list", items: strs(m.location.Dirs)}
	}
	return orElse(m.recordedGlobal(name), func() value {
		return orElse(m.submodule(name, at), func() value {
			if m.location.Compiled != "" || m.inLibrary && m.record == nil && m.analysis.onRecordedPlatform() {
				return m.compiled(name, at, node)
			}
			return cmp.Or(m.intrinsic(name, at), value(unbound{}))
		})
	})
}

func (m *Module) compiled(name string, at point, node syntax.Node) *unknown {
	return &unknown{at.doubt(Compiled, node, name+" comes from "+m.Name+", a compiled module"), m.Name + "." + name}
}

// globals is the module's dictionary.
func (m *Module) globals(at point, node syntax.Node) *mapping {
	return &mapping{doubt: at.computed(node), view: func(_ point, name string) value {
		if m.load().File == nil {
			return m.attributeWithoutSource(name, at, node)
		}
		return cmp.Or(m.intrinsic(name, at), m.orMadeAtRunTime(at.read(m.top(), name), name, at))
	}}
}
