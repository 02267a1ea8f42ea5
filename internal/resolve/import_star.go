package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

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
			if m.stub && m.File != nil && !m.declares(name) {
				return at.unseenExport(m.compiled(name, at, s), name)
			}
			v := at.findAttribute(m, name, s)
			if u, ok := whenBound(v).(*unknown); ok && !m.stub {
				return at.unseenExport(u, name)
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

// declares reports whether a stub says that its module has a name. What it imports for its own use doesn't count.
func (m *Module) declares(name string) bool {
	return slices.ContainsFunc(m.top().index.Named(name), func(site *scope.Site) bool {
		alias, isImport := site.Node.(*syntax.Alias)
		return !isImport || alias.As == alias.Name
	})
}

// unseenExport is what a star import of a compiled module may bind. We assume that it supplies only
// the names that nothing else does.
func (at point) unseenExport(u *unknown, name string) value {
	if at.frame.spellsOut(name) {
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

// Exports reports whether a star import of the module may take a name, if the module has it.
func (m *Module) Exports(name string) bool {
	all := ask(m.analysis, m.exports)
	return all.names[name] || (!all.listed || all.doubt != nil) && !strings.HasPrefix(name, "_")
}

func (m *Module) exports() *exports {
	// A name that is only exported where a package is installed is bound only there too, and so gets its own note.
	all, _ := tracked(m.analysis, func() *exports { return onceAsTask(m.analysis, &m.exported, m.readExports) })
	if all == nil {
		return new(exports)
	}
	return all
}

func (m *Module) readExports() *exports {
	all := &exports{names: map[string]bool{}}
	if m.load().File == nil {
		names := m.recordedAll()
		all.listed = names != nil
		for _, name := range names {
			all.names[name] = true
		}
		return all
	}
	at := m.top().end()
	if !m.top().index.Binds("__all__") {
		return all
	}
	v := m.withExportsByDecorator(at.read(m.top(), "__all__"))
	if is[unbound](v) {
		return all
	}
	list := at.iterate(v, nil)
	if s, ok := v.(*sequence); ok { // the order of a set doesn't matter here
		list = s
	}
	all.listed, all.doubt = !some(v, is[unbound]), list.doubt
	for _, item := range list.items {
		if name, ok := force(item).(str); ok {
			all.names[string(name)] = true
		} else {
			all.doubt = cmp.Or(all.doubt, doubtOf(force(item)), circular.doubt)
		}
	}
	if all.doubt != nil {
		all.doubt = &Doubt{What: "the __all__ of " + m.Name + " is only known at run time", Place: all.doubt.Place, Remedy: runVerify}
	}
	return all
}

// withExportsByDecorator settles __all__ where its one doubt is a decorator that appends to it. Order doesn't matter here.
func (m *Module) withExportsByDecorator(guess value) value {
	top := m.top()
	if list, ok := guess.(*sequence); !ok || list.doubt == nil {
		return guess
	}
	tracked := top.index.Tracked("__all__")
	def, _ := tracked.Shared.(*syntax.FuncDef)
	list, ok := top.end().valueIn(top, tracked).(*sequence)
	if !ok || def == nil || slices.ContainsFunc(tracked.Sites, func(s *scope.Site) bool { return s.Pos > def.Start && s.Kind == scope.Assigned }) {
		return guess
	}
	uses, settled := 0, true
	top.eachStatement(top.index.Top, everyBranch, func(at point, stmt syntax.Stmt) {
		name, decorators := definedBy(stmt)
		settled = settled && (name == "" || stmt == syntax.Stmt(def) || !m.File.Refers(stmt, "__all__"))
		for _, decorator := range decorators {
			if top.index.Dotted(decorator) == def.Name.Name {
				uses++
				list = at.extended(list, &sequence{items: []value{at.exportedBy(decorator, name)}, doubt: top.reaches(at.arm).doubt})
			}
		}
	})
	m.File.Search(m.File, []string{def.Name.Name}, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok && name.ID == def.Name.Name {
			uses--
		}
		return true
	})
	if !settled || uses != 0 { // the function is used in some other way too
		return guess
	}
	return list
}

func definedBy(stmt syntax.Stmt) (name string, decorators []syntax.Expr) {
	switch s := stmt.(type) {
	case *syntax.ClassDef:
		return s.Name.Name, s.Decorators
	case *syntax.FuncDef:
		return s.Name.Name, s.Decorators
	}
	return "", nil
}

// exportedBy returns the name that a decorator is sure to append to __all__ for a definition; else an unknown value.
func (at point) exportedBy(decorator syntax.Expr, name string) value {
	defined := at.namespace(keyword{"__name__", str(name)}, keyword{"__qualname__", str(name)})
	if fn, ok := at.eval(decorator).(*function); ok && fn.def != nil {
		if f, _ := at.callWith(decorator, defined).frameOf(fn); f != nil {
			changes := f.index.Tracked("__all__").Sites
			if len(changes) == 1 && changes[0].Arm == f.index.Top && changes[0].Pos <= firstJump(f.index.Top) {
				if e := callIn(changes[0].Stmt); e != nil && len(e.Args) == 1 && syntax.LastName(e.Func) == "append" {
					return f.end().eval(e.Args[0].Value)
				}
			}
		}
	}
	return at.unknown(decorator)
}
