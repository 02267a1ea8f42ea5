package resolve

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// eval returns the value of an expression in the statement at this point; never nil, nor a thunk.
func (at point) eval(e syntax.Expr) value {
	a := at.analysis()
	span := e.Range()
	if span.End-span.Start > MaxExpression && !isNode[*syntax.Call](e) { // a call may not need its large argument
		return tooLarge
	}
	if !a.spend(1) || !a.descend() {
		return exhausted
	}
	v := at.to(span.Start).evaluate(syntax.Force(e))
	a.depth--
	if v == nil {
		return at.unknown(e)
	}
	return v
}

func (at point) evaluate(e syntax.Expr) value {
	switch e := e.(type) {
	case *syntax.Name:
		return orElse(at.lookup(at.frame, at.frame.index.Mangle(e.ID), true), func() value {
			return at.notFound(absence{exception: "NameError", name: at.frame.index.Mangle(e.ID), node: e}, "the name "+e.ID+" is not defined here")
		})
	case *syntax.Constant:
		return at.constant(e)
	case *syntax.String:
		if e.Bytes {
			return at.opaque("bytes")
		}
		return str(e.Value())
	case *syntax.FString:
		return at.formatted(e)
	case *syntax.Attribute:
		return at.dotted(e)
	case *syntax.Subscript:
		return replace(at.eval(e.Value), func(v value) value { return at.subscript(v, e) })
	case *syntax.Call:
		return at.called(e)
	case *syntax.Tuple:
		return at.display("tuple", e.Items)
	case *syntax.List:
		return at.display("list", e.Items)
	case *syntax.Set:
		return at.distinct(at.display("set", e.Items), e)
	case *syntax.Dict:
		return at.dict(e)
	case *syntax.Comprehension:
		return at.comprehension(e)
	case *syntax.Unary:
		return at.unary(e)
	case *syntax.Binary:
		return at.binary(e.Op, at.eval(e.Left), at.eval(e.Right), e)
	case *syntax.BoolOp:
		return at.shortCircuit(e)
	case *syntax.Compare:
		return at.comparison(e).value()
	case *syntax.IfExp:
		test, likely, other := at.decide(e.Test), e.Then, e.Else
		if !test.holds {
			likely, other = other, likely
		}
		if test.doubt == nil {
			return at.eval(likely)
		}
		return join(test.doubt, at.eval(likely), at.eval(other))
	case *syntax.Lambda:
		if at.frame.kind == expressionFrame && at.frame.function == nil && at.capturesLoopVariable(e) {
			return nil
		}
		return &function{object: at.newObject(), lambda: e, at: at}
	case *syntax.Named:
		return at.to(e.End).lookup(at.frame, at.frame.index.Mangle(e.Target.ID), true)
	}
	return nil
}

// later puts off an expression until its value is needed.
func (at point) later(e syntax.Expr) value {
	switch e := e.(type) {
	case *syntax.String:
		if !e.Bytes {
			return str(e.Value())
		}
	case *syntax.Constant:
		if e.Kind <= syntax.False {
			return at.constant(e)
		}
	}
	return &thunk{at: at, expr: e}
}

// opaque is an instance of a builtin class, of which nothing more is known.
func (at point) opaque(class string) value { return &instance{class: at.analysis().builtin(class)} }

func (at point) constant(e *syntax.Constant) value {
	switch e.Kind {
	case syntax.None:
		return none{}
	case syntax.True, syntax.False:
		return boolean(e.Kind == syntax.True)
	case syntax.Int:
		if n, err := strconv.ParseInt(e.Text, 0, 64); err == nil {
			return integer(n)
		}
		return at.opaque("int")
	case syntax.Float:
		return at.opaque("float")
	case syntax.Imaginary:
		return at.opaque("complex")
	}
	return at.analysis().fromLibrary("builtins", "Ellipsis")
}

func (at point) formatted(e *syntax.FString) value {
	var text strings.Builder
	for _, part := range e.Parts {
		text.WriteString(part.Text)
		if part.Value != nil {
			field, ok := show(settle(at.eval(part.Value)), part.Conversion == 'r')
			if !ok || len(part.Format) > 0 || e.Template || text.Len() > MaxItems {
				return nil
			}
			text.WriteString(field)
		}
	}
	return str(text.String())
}

// dotted evaluates owner.name. An assignment to the same dotted name, in this scope or one around it, comes first.
func (at point) dotted(e *syntax.Attribute) value {
	owner, name := settle(at.eval(e.Value)), at.frame.index.Mangle(e.Attr.Name)
	stored := at.storedHere(e, owner, name)
	if class, ok := owner.(*Class); ok {
		stored = at.describe(stored, nil, class, e)
	}
	v := orElse(stored, func() value { return at.unlessAssigned(at.attribute(owner, name, e), owner, name) })
	if some(v, is[deleted]) {
		return at.unknown(e)
	}
	if mutable(v) {
		return at.frame.module.unlessChanged(v, name)
	}
	return v
}

func (at point) storedHere(e *syntax.Attribute, owner value, name string) value {
	spelling := ""
	for f := at.frame; f != nil; f = f.outer.frame {
		if f.kind > functionFrame || !f.index.StoresAny() {
			continue
		}
		if spelling = cmp.Or(spelling, at.frame.index.Dotted(e.Value)); f.index.Stores(spelling) {
			return at.stored(patch{f, spelling}, name, owner)
		}
	}
	return unbound{}
}

func (at point) display(kind string, items []syntax.Expr) *sequence {
	s := &sequence{kind: kind}
	if len(items) > MaxItems {
		s.doubt = tooLarge.doubt
		return s
	}
	s.items = make([]value, 0, len(items))
	for _, item := range items {
		if starred, ok := item.(*syntax.Starred); ok {
			s = at.extended(s, at.iterate(at.eval(starred.Value), starred))
		} else {
			s.items = append(s.items, at.later(item))
		}
	}
	return s
}

func (at point) dict(e *syntax.Dict) value {
	if len(e.Items) > MaxItems {
		return tooLarge
	}
	var items dictBuilder
	for _, item := range e.Items {
		if item.Key == nil {
			items.update(at.mappingOf(at.eval(item.Value), item.Value))
		} else {
			items.set(at, at.eval(item.Key), at.later(item.Value), item.Key)
		}
	}
	return &items.mapping
}

func (at point) comprehension(e *syntax.Comprehension) value {
	var rounds []point
	doubt := at.rounds(e.Clauses, &rounds)
	if e.Kind == syntax.DictComp {
		items := dictBuilder{mapping: mapping{doubt: doubt}}
		for _, round := range rounds {
			if e.Key == nil {
				items.update(at.mappingOf(round.eval(e.Value), e.Value))
			} else {
				items.set(at, round.eval(e.Key), round.later(e.Value), e.Key)
			}
		}
		return &items.mapping
	}
	s := &sequence{doubt: doubt}
	for _, round := range rounds {
		if starred, ok := e.Value.(*syntax.Starred); ok {
			s = at.extended(s, at.iterate(round.eval(starred.Value), starred))
		} else {
			s.items = append(s.items, round.later(e.Value))
		}
	}
	switch e.Kind {
	case syntax.ListComp:
		s.kind = "list"
	case syntax.SetComp:
		s.kind = "set"
		return at.distinct(s, e)
	}
	return s
}

// rounds collects a point for each time that a comprehension's clauses let an item through.
func (at point) rounds(clauses []syntax.Clause, found *[]point) *Doubt {
	if len(clauses) == 0 {
		*found = append(*found, at)
		return nil
	}
	clause := clauses[0]
	over := at.iterate(at.eval(clause.Iter), clause.Iter)
	doubt := over.doubt
	for _, item := range over.items {
		if !at.analysis().spend(1) {
			return exhausted.doubt
		}
		round := at.with(expressionFrame, at.bindTarget(clause.Target, item))
		rejected := anyOf(clause.Ifs, func(test syntax.Expr) verdict { return round.decide(test).not() })
		if doubt = cmp.Or(doubt, rejected.doubt); !rejected.is(true) {
			doubt = cmp.Or(doubt, round.rounds(clauses[1:], found))
		}
	}
	return doubt
}

func (at point) bindTarget(target syntax.Expr, item value) (locals []keyword) {
	if name, ok := target.(*syntax.Name); ok {
		return []keyword{{at.frame.index.Mangle(name.ID), item}}
	}
	syntax.Inspect(target, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok {
			id := at.frame.index.Mangle(name.ID)
			locals = append(locals, keyword{id, at.lazily(func() value { return at.unpack(target, id, force(item)) })})
		}
		return true
	})
	return locals
}

// capturesLoopVariable reports whether a lambda in a comprehension reads a variable of that, which may have moved on when it is called.
func (at point) capturesLoopVariable(lambda *syntax.Lambda) (captures bool) {
	syntax.Inspect(lambda.Body, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok && !slices.ContainsFunc(lambda.Params, func(p syntax.Param) bool { return p.Name.Name == name.ID }) {
			_, isLocal := at.frame.local(name.ID)
			captures = captures || isLocal
		}
		return !captures
	})
	return captures
}
