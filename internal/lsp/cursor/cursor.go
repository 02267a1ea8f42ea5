// Package cursor says which class, member or super() call the name at a position stands for.
package cursor

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Subject is what a name stands for: a Call if that is set, else a Member of the Class if that is, else the Class.
type Subject struct {
	syntax.Span
	Class    *resolve.Class
	Doubt    *resolve.Doubt // why it is a guess that the name means this class
	Member   string         // as it is stored
	Accessor members.Accessor
	Call     *members.Call // in a method of the class
}

// At returns the subject of the name that covers pos, or ends there; nil if it has none, or none that is known.
func At(index *members.Index, module *resolve.Module, pos syntax.Pos) *Subject {
	if module.File == nil {
		return nil
	}
	for _, pos := range []syntax.Pos{pos, pos - 1} {
		if s := newSpot(index, module, pos).subject(); s != nil {
			return s
		}
	}
	return nil
}

// OnSelf returns the class and the stored name for the m of a self.m at pos, even if only a subclass defines m.
// Elsewhere the class is nil.
func OnSelf(index *members.Index, module *resolve.Module, pos syntax.Pos) (*resolve.Class, string) {
	for _, pos := range []syntax.Pos{pos, pos - 1} {
		s := newSpot(index, module, pos)
		if len(s.nodes) == 0 {
			continue
		}
		if e, ok := s.nodes[len(s.nodes)-1].(*syntax.Attribute); ok && e.Attr.Contains(pos) && s.isOnSelf(e) {
			return s.class, s.mangle(e.Attr.Name)
		}
	}
	return nil, ""
}

// ClassAround returns the class of the innermost statement that covers pos; or nil.
func ClassAround(index *members.Index, module *resolve.Module, pos syntax.Pos) *resolve.Class {
	s := newSpot(index, module, pos)
	for _, n := range slices.Backward(s.nodes) {
		if def, ok := n.(*syntax.ClassDef); ok && s.definition(def) != nil {
			return s.definition(def).Class
		}
	}
	return nil
}

// Stated returns the class that a statement itself makes, which a decorator may have put a subclass in place of.
func Stated(d *resolve.Definition) *resolve.Class {
	for _, class := range d.Class.MRO() {
		if class.Node == d.Node {
			return class
		}
	}
	return d.Class
}

// spot is a position and what stands around it.
type spot struct {
	index  *members.Index
	module *resolve.Module
	pos    syntax.Pos

	nodes  []syntax.Node   // those that cover pos, outermost first
	class  *resolve.Class  // whose body it is in, or nil
	method *syntax.FuncDef // the outermost function in that body, or nil
}

func newSpot(index *members.Index, module *resolve.Module, pos syntax.Pos) *spot {
	s := &spot{index: index, module: module, pos: pos}
	for _, stmt := range module.File.Body {
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			covers := n.Range().Contains(pos)
			if covers {
				s.nodes = append(s.nodes, n)
			}
			return covers
		})
	}
	for _, n := range s.nodes {
		if def, ok := n.(*syntax.FuncDef); ok && s.method == nil {
			s.method = def
		} else if def, ok := n.(*syntax.ClassDef); ok && s.inBody(def) {
			s.class, s.method = nil, nil
			if d := s.definition(def); d != nil {
				s.class = Stated(d)
			}
		}
	}
	return s
}

func (s *spot) inBody(def *syntax.ClassDef) bool { return s.pos >= max(def.Name.End, def.Parens.End) }

// definition is nil for a statement that the target version and platform never reach.
func (s *spot) definition(def *syntax.ClassDef) *resolve.Definition {
	for _, d := range s.module.Definitions(true) {
		if d.Node == def {
			return d
		}
	}
	return nil
}

func (s *spot) subject() *Subject {
	if len(s.nodes) == 0 {
		return nil
	}
	switch n := s.nodes[len(s.nodes)-1].(type) {
	case *syntax.ClassDef:
		if d := s.definition(n); d != nil && (syntax.Span{Start: n.Keyword, End: n.Name.End}).Contains(s.pos) {
			return &Subject{Span: n.Name.Span, Class: d.Class}
		}
	case *syntax.FuncDef:
		if n == s.method && s.class != nil && (syntax.Span{Start: n.Keyword, End: n.Name.End}).Contains(s.pos) {
			subject := s.member(s.class, n.Name)
			if _, accessor := s.function(); subject != nil {
				subject.Accessor = accessor
			}
			return subject
		}
	case *syntax.ImportFrom:
		return s.imported(n)
	case *syntax.Name:
		return s.name(n)
	case *syntax.Attribute:
		return s.attribute(n)
	}
	return nil
}

func (s *spot) name(n *syntax.Name) *Subject {
	if n.ID == "super" {
		return s.superCall(func(call syntax.Span) bool { return call.Start == n.Start })
	}
	if class, doubt := s.classAt(n); class != nil {
		return &Subject{Span: n.Span, Class: class, Doubt: doubt}
	}
	if s.class != nil && s.method == nil {
		if d := s.index.Own(s.class, s.mangle(n.ID)); d != nil && d.Place.Span == n.Span {
			return s.member(s.class, syntax.Ident{Span: n.Span, Name: n.ID})
		}
	}
	return nil
}

func (s *spot) attribute(n *syntax.Attribute) *Subject {
	if subject := s.superCall(func(call syntax.Span) bool { return call == n.Span }); subject != nil {
		return subject
	}
	if !n.Attr.Contains(s.pos) {
		return nil
	}
	if s.isOnSelf(n) {
		return s.member(s.class, n.Attr)
	}
	if class, doubt := s.classAt(n); class != nil {
		return &Subject{Span: n.Attr.Span, Class: class, Doubt: doubt}
	}
	if owner, doubt := s.classAt(n.Value); owner != nil && doubt == nil {
		return s.member(owner, n.Attr)
	}
	return nil
}

func (s *spot) member(class *resolve.Class, name syntax.Ident) *Subject {
	stored := s.mangle(name.Name)
	if s.index.Lookup(class, stored).Winner() == nil {
		return nil
	}
	return &Subject{Span: name.Span, Class: class, Member: stored}
}

func (s *spot) mangle(name string) string {
	if s.class == nil || s.class.Node == nil {
		return name
	}
	return syntax.Mangle(s.class.Node.Name.Name, name)
}

// function returns the method around the spot; nil if there is none, or if its class doesn't keep it.
func (s *spot) function() (*resolve.Function, members.Accessor) {
	if s.class == nil || s.method == nil {
		return nil, members.Get
	}
	for _, name := range slices.Concat([]string{s.mangle(s.method.Name.Name)}, s.index.OwnNames(s.class)) {
		if d := s.index.Own(s.class, name); d != nil {
			for _, accessor := range []members.Accessor{members.Get, members.Set, members.Delete} {
				if fn := accessor.Of(d); fn != nil && fn.Def == s.method {
					return fn, accessor
				}
			}
		}
	}
	return nil, members.Get
}

func (s *spot) superCall(isAt func(syntax.Span) bool) *Subject {
	if fn, _ := s.function(); fn != nil {
		for _, call := range s.index.SuperCalls(fn) {
			if isAt(call.Place.Span) {
				return &Subject{Span: call.Place.Span, Class: s.class, Call: call}
			}
		}
	}
	return nil
}

// isOnSelf reports whether an attribute is one of the method's self or cls.
func (s *spot) isOnSelf(e *syntax.Attribute) bool {
	if s.class == nil || s.method == nil {
		return false
	}
	if d := s.index.Own(s.class, s.mangle(s.method.Name.Name)); d == nil || d.Kind == resolve.StaticMethod {
		return false
	}
	return slices.ContainsFunc(body.Of(s.method).Uses, func(use *body.Use) bool {
		return use.Span == e.Span && (use.On == body.Self || use.On == body.OwnClass)
	})
}

func (s *spot) imported(n *syntax.ImportFrom) *Subject {
	for _, alias := range n.Names {
		if !alias.Contains(s.pos) {
			continue
		}
		if class, doubt := s.classAt(alias); class != nil {
			return &Subject{Span: alias.Span, Class: class, Doubt: doubt}
		}
	}
	return nil
}

// classAt returns the class that an expression or an imported name stands for, if it is a known one.
func (s *spot) classAt(n syntax.Node) (*resolve.Class, *resolve.Doubt) {
	referent := s.module.ReferentAt(n.Range())
	if class := referent.Class(); class != nil && !class.Unknown {
		return class, referent.Doubt
	}
	return nil, nil
}
