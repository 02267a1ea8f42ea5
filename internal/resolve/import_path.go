package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// pathChange is a statement that adds folders to sys.path.
type pathChange struct {
	at      point
	stmt    syntax.Node
	from    syntax.Pos      // where it has run by, at the top level of the module that asks
	within  *syntax.FuncDef // the function that it stands in, or nil
	added   syntax.Expr     // one folder or, if several is set, a list
	several bool
	last    bool // they go at the end, and so hide nothing
}

// alongAddedPaths is a top-level module, given the folders that the project has added to sys.path by this point.
// Whether one of those hides the usual module depends on what was imported first.
func (at point) alongAddedPaths(usual value, name string) value {
	m := at.frame.module
	if m.analysis.version.InLibrary(name) || !at.hasAddedPaths() {
		return usual
	}
	then, running := at.moment(m.top())
	for _, change := range m.pathChangesSeen() {
		inSameCall := change.within != nil && change.at.frame.module == m && change.within.Contains(at.pos) && change.stmt.Range().End <= at.pos
		hasRun := change.from != never && (!running || change.from <= then.pos)
		if (inSameCall || hasRun) && change.mayRun() {
			for _, folder := range change.folders() {
				usual = change.search(folder, name, usual)
			}
		}
	}
	return usual
}

// hasAddedPaths reports whether this point's module sees any change to sys.path. Source that is no file of the
// project, such as a playground's, can't lead to other folders.
func (at point) hasAddedPaths() bool {
	m := at.frame.module
	return m.location.Source != "" && m.File != nil && !m.installed && len(m.pathChangesSeen()) > 0
}

// never is the position by which a function that the top level doesn't call has run.
const never = syntax.Pos(-1)

// search returns the module of a name, once a folder has been added to the places where the usual one was found.
func (change pathChange) search(folder value, name string, usual value) value {
	a := change.at.analysis()
	doubt := change.at.changedBy(change.stmt, "where "+name+" is found")
	dir, known := pathText(force(folder))
	if !known {
		if is[unbound](usual) {
			return &unknown{doubt, name}
		} else if change.last {
			return usual
		}
		return perhaps(usual, doubt)
	}
	dirs := []string{filepath.Clean(dir)}
	if !filepath.IsAbs(dir) { // it is relative to wherever Python starts
		dirs = []string{filepath.Join(filepath.Dir(change.at.frame.module.Path), dir), filepath.Join(a.Project.Root, dir)}
	}
	location, found := a.Project.FindIn(dirs, name)
	switch {
	case is[unbound](usual) && !filepath.IsAbs(dir):
		if found {
			return perhaps(a.moduleAt(location, name), doubt)
		}
		return &unknown{doubt, name}
	case found && is[unbound](usual):
		return a.moduleAt(location, name)
	case found && !change.last && (location.Source != "" || location.Compiled != ""):
		return join(doubt, a.moduleAt(location, name), usual)
	}
	return usual
}

// pathChangesSeen returns the module's own changes, and those of its packages and of the project's modules
// that it imports with a plain import statement, as one does for a module's effects.
func (m *Module) pathChangesSeen() []pathChange {
	a := m.analysis
	return onceAsTask(a, &m.pathChanges, func() (changes []pathChange) {
		include := func(other *Module, from syntax.Pos) {
			if other == nil || other == m || other.location.Source == "" || other.installed {
				return
			}
			for _, change := range other.load().ownPathChanges() {
				if change.from != never {
					change.from = from
					changes = append(changes, change)
				}
			}
		}
		for pkg := m; strings.Contains(pkg.Name, "."); {
			if pkg = pkg.parent(a.outside()); pkg == nil {
				break
			}
			include(pkg, 0)
		}
		for _, stmt := range m.File.Body {
			if s, ok := stmt.(*syntax.Import); ok {
				for _, alias := range s.Names {
					if !a.version.InLibrary(alias.Name) && !strings.Contains(alias.Name, ".") {
						include(a.topLevel(alias.Name, m.Path), s.End)
					}
				}
			}
		}
		changes = append(changes, m.ownPathChanges()...)
		slices.SortStableFunc(changes, func(x, y pathChange) int { return int(x.from - y.from) })
		return changes
	})
}

// ownPathChanges finds the module's statements that add to sys.path, under any name for that, outside classes.
// It evaluates nothing of the project, since that would need the imports that wait for it.
func (m *Module) ownPathChanges() []pathChange {
	return once(m.analysis, &m.ownChanges, m.findPathChanges)
}

func (m *Module) findPathChanges() (changes []pathChange) {
	if m.File == nil || !m.File.MayHold(m.File, "sys", "addsitedir") || !m.File.MayHold(m.File, "path", "addsitedir") {
		return nil
	}
	words, renamed := []string{"sys", "addsitedir"}, false
	for _, site := range m.top().index.Sites() {
		if name := m.importedAt(&site); site.Name != "sys" && (name == "sys" || name == "sys.path") {
			words, renamed = append(words, site.Name), true
		}
	}
	m.File.Search(m.File, words, func(n syntax.Node) bool {
		stmt, ok := n.(syntax.Stmt)
		if !ok || isNode[*syntax.ClassDef](stmt) {
			return false
		}
		if !renamed && !m.File.MayHold(stmt, "path", "addsitedir") {
			return false
		}
		if isNode[*syntax.ExprStmt](stmt) || len(scope.Targets(stmt)) > 0 {
			if change := m.top().pointIn(stmt.Range().Start).pathChangeBy(stmt); change.added != nil {
				change.locate()
				changes = append(changes, change)
			}
		}
		return true
	})
	return changes
}

// locate works out when the change runs.
func (change *pathChange) locate() {
	change.from = change.stmt.Range().End
	for f := change.at.frame; f.kind == functionFrame; f = f.outer.frame {
		change.within, change.from = f.function.def, never
	}
	if change.within != nil {
		if calls := change.at.frame.module.topLevelCalls(change.within); len(calls) > 0 {
			change.from = calls[0].End
		}
	}
}

func (change pathChange) mayRun() bool {
	return underMainGuard(change.at.arm) || !change.at.frame.reaches(change.at.arm).is(false)
}

func (change pathChange) folders() []value {
	if change.several {
		return change.at.foldersIn(change.added)
	}
	return []value{change.at.later(change.added)}
}

func underMainGuard(arm *scope.Arm) bool {
	for ; arm.Compound != nil; arm = arm.Parent() {
		if branch, ok := arm.Compound.Stmt.(*syntax.If); ok && testsMain(branch.Test) {
			return true
		}
	}
	return false
}

// pathChangeBy reads one statement. The result has nothing added if the statement is no such change.
func (at point) pathChangeBy(stmt syntax.Stmt) pathChange {
	change := pathChange{at: at, stmt: stmt}
	switch s := stmt.(type) {
	case *syntax.AugAssign:
		if at.isSysPath(s.Target) {
			change.added, change.several, change.last = s.Value, true, true
		}
	case *syntax.Assign:
		target := s.Targets[0]
		if item, ok := target.(*syntax.Subscript); ok {
			if target = item.Value; !isNode[*syntax.Slice](item.Index) && at.isSysPath(target) {
				change.added = s.Value
				return change
			}
		} else if isNode[*syntax.Name](target) {
			break
		}
		if at.isSysPath(target) {
			sum, isSum := syntax.Force(s.Value).(*syntax.Binary)
			change.added, change.several, change.last = s.Value, true, isSum && at.isSysPath(sum.Left)
		}
	case *syntax.ExprStmt:
		call := callIn(s)
		if call == nil || len(call.Args) == 0 {
			break
		}
		method, _ := call.Func.(*syntax.Attribute)
		switch name, given := syntax.LastName(call.Func), call.Args[len(call.Args)-1].Value; {
		case name == "addsitedir" && at.callsLibrary(call, "site.addsitedir"):
			change.added, change.last = call.Args[0].Value, true
		case name != "insert" && name != "append" && name != "extend", method == nil, !at.isSysPath(method.Value):
		case name == "extend":
			change.added, change.several, change.last = given, true, true
		default:
			change.added, change.last = given, name == "append"
		}
	}
	return change
}

// isSysPath reports whether an expression is sys.path, or a name that is imported or assigned from it.
func (at point) isSysPath(e syntax.Expr) bool {
	switch e := at.aliased(e).(type) {
	case *syntax.Attribute:
		if e.Attr.Name != "path" || !isNode[*syntax.Name](e.Value) {
			return false
		}
		return at.imported(e.Value.(*syntax.Name)) == "sys"
	case *syntax.Name:
		return at.imported(e) == "sys.path"
	}
	return false
}

// imported returns the dotted name that an import statement binds a variable to; nothing if none does.
func (at point) imported(name *syntax.Name) string {
	f := at.frame.binder(name.ID)
	if f == nil {
		return ""
	}
	for _, site := range f.index.Named(name.ID) {
		if site.Kind == scope.Imported {
			return f.module.importedAt(site)
		}
	}
	return ""
}

// importedAt returns the absolute name of what a site imports; nothing for any other site.
func (m *Module) importedAt(site *scope.Site) string {
	if site.Kind != scope.Imported {
		return ""
	}
	name := site.Node.(*syntax.Alias).Name
	if from, ok := site.Stmt.(*syntax.ImportFrom); ok {
		return m.SourceOf(from) + "." + name
	}
	return name
}

// foldersIn returns the items of a list that is added to sys.path, leaving out sys.path itself.
func (at point) foldersIn(e syntax.Expr) (folders []value) {
	switch e := syntax.Force(e).(type) {
	case *syntax.Binary:
		return append(at.foldersIn(e.Left), at.foldersIn(e.Right)...)
	case *syntax.List, *syntax.Tuple:
		for _, item := range scope.Unpacked(e) {
			if starred, ok := item.(*syntax.Starred); ok {
				folders = append(folders, at.foldersIn(starred.Value)...)
			} else {
				folders = append(folders, at.later(item))
			}
		}
		return folders
	}
	if syntax.Any(e, at.isSysPath) { // all of it or some, as a filter gives
		return nil
	}
	items := at.iterate(at.eval(e), e)
	if items.doubt != nil {
		return append(slices.Clip(items.items), &unknown{doubt: items.doubt})
	}
	return items.items
}
