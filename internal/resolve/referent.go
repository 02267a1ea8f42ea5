package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Referent is what an expression stands for, as far as other packages care. The zero Referent is some other value.
type Referent struct {
	// Classes holds each class that it may be, the likeliest first. A name from a missing package gives its placeholder.
	Classes  []*Class
	Function *Function
	Instance *Class   // its type, if it is an instance of a known class
	Builtin  string   // the dotted name, if it is a native function of the standard library
	Strings  []string // that it may be
	Items    []Referent
	Doubt    *Doubt // why this is a guess, or unknown
}

// Class returns the likeliest class; or nil.
func (r Referent) Class() *Class {
	if len(r.Classes) == 0 {
		return nil
	}
	return r.Classes[0]
}

// Global says what a dotted name from outside the function stands for within it. It doesn't need the body.
func (f *Function) Global(dotted string) Referent {
	return f.at.analysis().referent(func() []value {
		within := point{}.enter(expressionFrame, f.at, f.at.frame.index)
		at, names := point{within, f.at.arm, f.at.pos}, strings.Split(dotted, ".")
		v := orElse(at.lookup(within, f.Mangle(names[0]), false), func() value { return at.unknown(f.Def.Name) })
		for _, name := range names[1:] {
			v = at.attribute(v, f.Mangle(name), f.Def.Name)
		}
		return []value{v}
	})
}

// Rebinds reports whether a builtin's name means something else within the function.
func (f *Function) Rebinds(builtin string) bool {
	for s := f.at.frame; s != nil; s = s.outer.frame {
		if _, isParameter := s.local(builtin); s.kind != classFrame && (isParameter || s.index.Binds(builtin)) {
			r := f.Global(builtin)
			return r.Builtin != "builtins."+builtin && (r.Class() == nil || !r.Class().is("builtins."+builtin))
		}
	}
	return false
}

// ReferentAt says what the expression with some span stands for, in a call whose arguments are unknown.
func (f *Function) ReferentAt(span syntax.Span) Referent {
	return f.at.analysis().referent(func() []value { return f.at.uncalled(f.Def).valuesAt(span) })
}

// ReferentAt says what the expression with some span stands for, in any scope of the module. For one of the names
// of an import statement, it gives what that imports.
func (m *Module) ReferentAt(span syntax.Span) Referent {
	return m.analysis.referent(func() []value { return m.top().valuesAt(span) })
}

// Expects reports whether the program catches or asserts a builtin exception that is raised at some span,
// or a cell's saved output shows it, with these words in its message.
func (m *Module) Expects(span syntax.Span, exception, words string) bool {
	at := ask(m.analysis, func() point { return m.top().innermost(span.Start) })
	return at.expects(m.analysis.builtin(exception), words)
}

// innermost returns the point at a position, within the functions and classes that hold it.
func (f *frame) innermost(pos syntax.Pos) point {
	at := f.pointAt(pos)
	for _, stmt := range at.arm.Body {
		var inner *frame
		switch s := stmt.(type) {
		case *syntax.FuncDef:
			if s.BodySpan.Contains(pos) {
				inner = at.to(s.Start).uncalled(s)
			}
		case *syntax.ClassDef:
			if s.Contains(pos) && pos >= header(s).End {
				if made := at.to(s.Start).classStatement(s); made != nil {
					inner = made.body
				}
			}
		}
		if inner != nil {
			return inner.innermost(pos)
		}
	}
	return at
}

// Referent says what a class attribute holds.
func (e *Entry) Referent() Referent {
	c := e.Owner
	if c.Module == nil {
		return Referent{Doubt: c.guessed()}
	}
	return c.Module.analysis.referent(func() []value { return []value{c.own(e.Name, c.at())} })
}

func (a *Analysis) referent(values func() []value) Referent {
	return ask(a, func() (r Referent) {
		for _, v := range values() {
			r.add(a, settle(v), true)
		}
		return r
	})
}

func (r *Referent) add(a *Analysis, v value, withItems bool) {
	r.Doubt = cmp.Or(r.Doubt, doubtOf(v))
	var items []value
	switch v := v.(type) {
	case *choice:
		for _, option := range v.options {
			r.add(a, option, withItems)
		}
	case *alias:
		r.add(a, v.origin, withItems)
	case *Class:
		if !slices.Contains(r.Classes, v) {
			r.Classes = append(r.Classes, v)
		}
	case *unknown:
		if placeholder := a.placeholders[v.name]; placeholder != nil {
			r.add(a, placeholder, false)
		}
	case *function, *descriptor:
		r.Function = cmp.Or(r.Function, functionOf(v))
	case *builtin:
		r.Builtin = v.name
	case *instance:
		r.Instance = v.class
	case str:
		r.Strings = append(r.Strings, string(v))
	case *sequence:
		items, r.Doubt = v.items, cmp.Or(r.Doubt, v.doubt)
	case *mapping:
		items, r.Doubt = slices.Concat(v.keys, v.values), cmp.Or(r.Doubt, v.doubt)
	}
	for i := 0; withItems && i < len(items); i++ {
		var item Referent
		item.add(a, settle(force(items[i])), false)
		r.Items, r.Doubt = append(r.Items, item), cmp.Or(r.Doubt, item.Doubt)
	}
}

// valuesAt returns the value of the expression with some span, once for each pass of the loops around it.
func (f *frame) valuesAt(span syntax.Span) []value {
	if f == nil {
		return []value{circular}
	}
	return f.valuesIn(f.index.Top, span)
}

func (f *frame) valuesIn(arm *scope.Arm, span syntax.Span) (values []value) {
	if inner := arm.Branch(span.Start); inner != nil {
		if loop, ok := inner.Compound.Stmt.(*syntax.For); !ok || inner != inner.Compound.Arms[0] || !f.mayUse(span, loop.Target) {
			return f.valuesIn(inner, span)
		}
		for _, pass := range f.unrolled(inner.Compound).passes {
			if !f.module.analysis.spend(1) {
				return append(values, exhausted)
			}
			values = append(values, pass.valuesIn(inner, span)...)
		}
		return values
	}
	for _, stmt := range arm.Body {
		if stmt.Range().Contains(span.Start) {
			return point{f, arm, stmt.Range().Start}.valuesWithin(stmt, span)
		}
	}
	return nil
}

// mayUse reports whether the code at a span may name one of the variables of a target.
func (f *frame) mayUse(span syntax.Span, target syntax.Expr) bool {
	return syntax.Any(target, func(variable *syntax.Name) bool { return f.module.File.MayHold(span, variable.ID) })
}

// valuesWithin is valuesAt for a span in the statement at this point, but in none of its branches.
func (at point) valuesWithin(stmt syntax.Stmt, span syntax.Span) (values []value) {
	switch s := stmt.(type) {
	case *syntax.FuncDef:
		if s.BodySpan.Contains(span.Start) {
			return at.uncalled(s).valuesAt(span)
		}
	case *syntax.ClassDef:
		if made := at.classStatement(s); made != nil && span.Start >= header(s).End {
			return made.body.valuesAt(span)
		}
	case *syntax.ImportFrom:
		for _, alias := range s.Names {
			if alias.Span == span {
				return []value{at.to(s.End).lookup(at.frame, at.frame.index.Mangle(cmp.Or(alias.As, alias.Name)), true)}
			}
		}
	}
	syntax.Inspect(stmt, func(n syntax.Node) bool {
		if values != nil || !n.Range().Contains(span.Start) {
			return false
		}
		if e, ok := n.(syntax.Expr); ok && n.Range() == span {
			values = []value{at.evalOrTarget(e, stmt)}
		} else if locals := at.localsOf(n); locals != nil && !iteratesFirst(n, span) {
			at = at.with(expressionFrame, locals)
		}
		return true
	})
	return values
}

// iteratesFirst reports whether a span is in a comprehension's first iterable, which the scope around it evaluates.
func iteratesFirst(n syntax.Node, span syntax.Span) bool {
	c, ok := n.(*syntax.Comprehension)
	return ok && c.Clauses[0].Iter.Range().Contains(span.Start)
}

// evalOrTarget is eval, but gives a variable that the statement assigns its new value.
func (at point) evalOrTarget(e syntax.Expr, stmt syntax.Stmt) value {
	if name, ok := e.(*syntax.Name); ok && slices.Contains(scope.Targets(stmt), e) {
		return at.to(stmt.Range().End).lookup(at.frame, at.frame.index.Mangle(name.ID), true)
	}
	return at.eval(e)
}

// localsOf returns the variables of a lambda or a comprehension, with unknown values.
func (at point) localsOf(n syntax.Node) (locals []keyword) {
	add := func(name string, node syntax.Node) {
		locals = append(locals, keyword{at.frame.index.Mangle(name), at.unknown(node)})
	}
	switch n := n.(type) {
	case *syntax.Lambda:
		for _, p := range n.Params {
			add(p.Name.Name, p.Name)
		}
	case *syntax.Comprehension:
		for _, clause := range n.Clauses {
			syntax.Inspect(clause.Target, func(n syntax.Node) bool {
				if name, ok := n.(*syntax.Name); ok {
					add(name.ID, name)
				}
				return true
			})
		}
	}
	return locals
}

// FromStub reports whether the class is known only from a .pyi or a .pxd file.
func (c *Class) FromStub() bool { return c.Module != nil && c.Module.stub }

// Unread reports whether the class's code can't be read: it is Unknown, or FromStub.
func (c *Class) Unread() bool { return c.Unknown || c.FromStub() }

// InLibrary reports whether the module belongs to the standard library.
func (m *Module) InLibrary() bool { return m.inLibrary }
