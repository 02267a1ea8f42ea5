package resolve

import (
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// unreadable says why CPython can't import the module at all; nil if nothing is seen to stop it.
func (m *Module) unreadable() *Doubt {
	switch {
	case m.Err != nil:
		return &Doubt{Kind: Unreadable, What: m.Err.Error(), Remedy: "mend that file", Path: m.Path}
	case m.File == nil || len(m.File.Errors) == 0:
		return nil
	}
	return &Doubt{Kind: Unreadable, What: "the module " + m.Name + " can't be read: " + m.File.Errors[0].Error(), Remedy: "mend that file", Path: m.Path}
}

func (at point) unparsed(stmt *syntax.BadStmt) *Doubt {
	return &Doubt{Kind: Unreadable, What: stmt.Err.Message, Place: at.place(stmt), Remedy: "fix the syntax error", Path: stmt.Err.Path}
}

func (at point) boundByBadStatement(stmt *syntax.BadStmt, name string) value {
	if !codeMayBind(at.frame.module.File.Source(stmt), name) {
		return unbound{}
	}
	doubt := at.unparsed(stmt)
	return join(doubt, unbound{}, &unknown{doubt: doubt})
}

// disputed returns a doubt if a syntax error stands between two bindings of a name, as in a merge conflict:
// either may be the one that stays.
func (f *frame) disputed(name string) *Doubt {
	sites := f.index.Named(name)
	for _, bad := range f.index.Wildcards() {
		if bad.Kind == scope.Unparsed && len(sites) > 1 && sites[0].Pos < bad.Pos && bad.Pos < sites[len(sites)-1].Pos {
			return f.end().unparsed(bad.Stmt.(*syntax.BadStmt))
		}
	}
	return nil
}

// cutShort returns the unparsed text that directly follows the statement, and may be meant for its body; or nil.
func (s *statement) cutShort() syntax.Stmt {
	if len(s.at.frame.module.File.Errors) == 0 {
		return nil
	}
	body := s.at.arm.Body
	if next := slices.Index(body, syntax.Stmt(s.def)) + 1; next < len(body) && isNode[*syntax.BadStmt](body[next]) {
		return body[next]
	}
	if outer := s.at.frame.statement; outer != nil && body[len(body)-1] == syntax.Stmt(s.def) {
		return outer.cutShort()
	}
	return nil
}
