package rules

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// This file writes the edit that adds a missing super() call. Package fix proves it.

// insertSuperCall returns an edit that makes an override call what it replaces. It is nil where the result would be
// needed, where the override doesn't have the arguments, or where no place in it suits the call.
func (c *Context) insertSuperCall(own, replaced *members.Definition) *Edit {
	fn := own.Func
	isAsync := replaced.Func != nil && replaced.Func.Def.Async
	if own.Kind == resolve.StaticMethod || !isProcedure(fn) || replaced.Func != nil && !isProcedure(replaced.Func) || isAsync && !fn.Def.Async {
		return nil
	}
	callee := c.Index.AcceptsFrom(own.Owner, replaced)
	arguments, passed, ok := argumentsFor(fn, callee)
	if !ok {
		return nil
	}
	call := "super()." + fn.Def.Name.Name + "(" + strings.Join(arguments, ", ") + ")"
	if isAsync {
		call = "await " + call
	}
	after, ok := c.placeForCall(own, replaced, passed)
	if !ok {
		return nil
	}
	statements, where := statementsOf(fn.Def), " first"
	if after > 0 && after == len(statements) {
		where = " last"
	} else if after > 0 {
		where = " after the code that prepares for it"
	}
	documented := len(fn.Def.Body()) - len(statements)
	return &Edit{edit.InsertStatement(fn.File(), fn.Def, documented+after, call), "call " + call + where}
}

// statementsOf returns a function's body without its docstring.
func statementsOf(def *syntax.FuncDef) []syntax.Stmt {
	if _, documented := syntax.Docstring(def.Body()); documented {
		return def.Body()[1:]
	}
	return def.Body()
}

// placeForCall returns how many of an override's statements must come before its call of the replaced method: those
// that set what that method reads, and that prepare the parameters that it is passed.
// It reports false if they can't come first.
func (c *Context) placeForCall(own, replaced *members.Definition, passed []string) (after int, ok bool) {
	facts, statements := body.Of(own.Func.Def), statementsOf(own.Func.Def)
	callee := stateOf(c.workOf(own.Owner, replaced, true))
	through := func(pos syntax.Pos) int {
		return 1 + slices.IndexFunc(statements, func(s syntax.Stmt) bool { return pos < s.Range().End })
	}
	isLast := !isInitializer(own.Name) && c.isCalledLast(replaced)
	for _, use := range facts.Uses {
		switch {
		case use.On != body.Self:
		case use.Action == body.Write && callee.reads[use.Name] && !callee.sets[use.Name]:
			after = max(after, through(use.Start))
		case use.Action <= body.Read && callee.clears[use.Name] && !isInitializer(own.Name):
			isLast = true
		}
	}
	for _, key := range facts.Keys {
		if slices.Contains(passed, facts.Kwargs.Name) && key.Operation != body.Get && key.Operation != body.Has {
			after = max(after, through(key.Start))
		}
	}
	for i, statement := range statements {
		if changesAny(statement, passed) {
			after = max(after, i+1)
		}
	}
	if isLast && !hasShape(own.Func, body.Empty) {
		if after = len(statements); isReturn(statements[after-1]) {
			after--
		}
	}
	comesTooSoon := func(use *body.Use) bool {
		return use.On == body.Self && through(use.Start) <= after && callee.sets[use.Name] && !isLast
	}
	return after, !slices.ContainsFunc(facts.Uses, comesTooSoon) && !slices.ContainsFunc(statements[:after], mayReturn)
}

// changesAny reports whether a statement assigns one of some variables or a part of one, or calls a method of one for its effect.
func changesAny(statement syntax.Stmt, names []string) bool {
	isNamed := func(target syntax.Expr) bool {
		return syntax.Any(target, func(name *syntax.Name) bool { return slices.Contains(names, name.ID) })
	}
	return scope.Has([]syntax.Stmt{statement}, func(s syntax.Stmt) bool {
		switch s := s.(type) {
		case *syntax.Assign:
			return slices.ContainsFunc(s.Targets, isNamed)
		case *syntax.AugAssign:
			return isNamed(s.Target)
		case *syntax.AnnAssign:
			return isNamed(s.Target)
		case *syntax.ExprStmt:
			call, ok := s.Value.(*syntax.Call)
			return ok && isNamed(call.Func)
		}
		return false
	})
}

func isReturn(s syntax.Stmt) bool {
	_, ok := s.(*syntax.Return)
	return ok
}

func mayReturn(s syntax.Stmt) bool { return scope.Has([]syntax.Stmt{s}, isReturn) }

// state is the attributes that some methods read, set, and delete or set to None.
type state struct{ reads, sets, clears map[string]bool }

func stateOf(links []*members.Link) state {
	s := state{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, link := range links {
		if link.Code == nil {
			continue
		}
		for _, use := range link.Facts().Uses {
			switch {
			case use.On != body.Self || use.Name == "":
			case use.Action == body.Delete:
				s.clears[use.Name] = true
			case use.Action == body.Write:
				isNone := use.Value != nil && use.Value.Kind == body.IsNone
				s.clears[use.Name] = s.clears[use.Name] || isNone && s.reads[use.Name] && !s.sets[use.Name]
				s.sets[use.Name] = s.sets[use.Name] || !use.Augmented
			default:
				s.reads[use.Name] = true
			}
		}
	}
	return s
}

// isCalledLast reports whether a method and its overrides more often end with passing the call on than start with it,
// as those do that save or close something.
func (c *Context) isCalledLast(replaced *members.Definition) bool {
	var defs []*syntax.FuncDef
	if replaced.Func != nil {
		defs = append(defs, replaced.Func.Def)
	}
	for _, other := range c.followersOf(override{name: replaced.Name, ancestor: replaced.Owner}, followersRead) {
		defs = append(defs, other.def)
	}
	lead := 0
	for _, def := range defs {
		statements := statementsOf(def)
		for _, use := range body.Of(def).Uses {
			if use.On == body.Self || use.Name != replaced.Name || use.Action != body.Call {
				continue
			}
			if use.Start >= statements[len(statements)-1].Range().Start {
				lead++
			}
			if use.Start < statements[0].Range().End {
				lead--
			}
		}
	}
	return lead > 0
}
