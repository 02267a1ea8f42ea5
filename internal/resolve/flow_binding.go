package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// bound returns what a variable holds just after one of its sites.
func (f *frame) bound(site *scope.Site, v *scope.Variable) value {
	at := point{f, site.Arm, site.Pos - 1}
	key := valueKey{site: site}
	if site.Name != v.Name || site.Kind >= scope.Mutated { // these pass on what the variable held
		key.variable = v
	}
	result := f.rememberValue(key, func() value {
		at.reached()
		return f.adopt(v.Name, settle(at.bind(site, v)))
	})
	if result == nil {
		// Only an import cycle leads back here, and that sees the module as far as it has got.
		return at.before(v)
	}
	return result
}

func (at point) bind(site *scope.Site, v *scope.Variable) value {
	earlier := func() value { return cmp.Or(at.before(v), value(circular)) }
	if m := at.frame.module; at.frame.kind == moduleFrame && m.inLibrary && site.Name == v.Name {
		if modelled := m.modelled(site.Name); modelled != nil && site.Kind < scope.Mutated {
			return modelled
		}
	}
	switch site.Kind {
	case scope.Assigned:
		return at.unpack(site.Node.(syntax.Expr), v.Name, at.assigned(site.Stmt))
	case scope.Augmented:
		s := site.Stmt.(*syntax.AugAssign)
		return at.augmented(s, at.to(s.Start).eval(s.Target))
	case scope.Named:
		return at.named(site, earlier)
	case scope.Imported:
		return at.importAlias(site.Stmt, site.Node.(*syntax.Alias))
	case scope.Defined:
		return at.to(site.Stmt.Range().Start).define(site.Stmt)
	case scope.Deleted:
		if strings.Contains(v.Name, ".") {
			return deleted{}
		}
		return unbound{}
	case scope.Looped:
		if pass := at.frame.pass; pass != nil && pass.loop.Stmt == site.Stmt {
			return at.unpack(site.Node.(syntax.Expr), v.Name, force(pass.item))
		}
	case scope.Starred:
		return orElse(at.importStar(site.Stmt.(*syntax.ImportFrom), v.Name), earlier)
	case scope.Dynamic, scope.SetAttr:
		return orElse(at.boundByString(site, dotted.Last(v.Name)), earlier)
	case scope.Registered:
		return orElse(at.boundByString(site, v.Name), earlier)
	case scope.Unparsed:
		return orElse(at.boundByBadStatement(site.Stmt.(*syntax.BadStmt), v.Name), earlier)
	case scope.Mutated, scope.Passed, scope.Aliased, scope.Nested:
		return replace(earlier(), func(container value) value { return at.changed(container, site) })
	}
	return at.unknown(site.Node)
}

// named gives a variable's value after an assignment expression, which the expression around it may pass over.
func (at point) named(site *scope.Site, earlier func() value) value {
	named, skipped, repeated := site.Node.(*syntax.Named), verdict{}, false
	unless := func(test syntax.Expr, holds bool) {
		if v := at.decide(test); !skipped.is(true) && !v.is(!holds) {
			skipped = verdict{v.holds == holds, v.doubt}
		}
	}
	syntax.Inspect(site.Stmt, func(n syntax.Node) bool {
		if !n.Range().Contains(named.Start) {
			return false
		}
		switch n := n.(type) {
		case *syntax.Comprehension:
			repeated = true
		case *syntax.BoolOp:
			for i := 0; n.Values[i].Range().End <= named.Start; i++ {
				unless(n.Values[i], n.Op == syntax.Or)
			}
		case *syntax.IfExp:
			if !n.Test.Range().Contains(named.Start) {
				unless(n.Test, n.Else.Range().Contains(named.Start))
			}
		}
		return !repeated
	})
	switch {
	case skipped.is(true):
		return earlier()
	case repeated:
		return at.unknown(named)
	case skipped.doubt != nil:
		return join(skipped.doubt, at.eval(named.Value), whenBound(earlier()))
	}
	return at.eval(named.Value)
}

// assigned evaluates the right side of an assignment, once for all of its targets.
func (at point) assigned(stmt syntax.Stmt) value {
	var e syntax.Expr
	switch s := stmt.(type) {
	case *syntax.Assign:
		if e = s.Value; len(s.Targets) == 1 && scope.Unpacked(s.Targets[0]) == nil {
			return at.eval(e)
		}
	case *syntax.AnnAssign:
		return at.eval(s.Value)
	}
	a, f := at.analysis(), at.frame
	return cmp.Or(once(a, f.memos().assigned.memo(stmt), func() value { return at.eval(e) }), value(circular))
}

// unpack returns the part of v that goes to a name within the target.
func (at point) unpack(target syntax.Expr, name string, v value) value {
	parts := scope.Unpacked(target)
	if parts == nil {
		return v
	}
	i := slices.IndexFunc(parts, func(part syntax.Expr) bool { return at.assigns(part, name) })
	if isNode[*syntax.Starred](target) {
		return at.unpack(parts[0], name, v)
	}
	return each(v, func(v value) value {
		all := at.iterate(v, target)
		star, spare := slices.IndexFunc(parts, func(part syntax.Expr) bool { return isNode[*syntax.Starred](part) }), len(all.items)-len(parts)
		switch {
		case all.doubt != nil:
			return &unknown{doubt: all.doubt}
		case star < 0 && spare != 0 || spare < -1:
			return at.raises("ValueError", target, at.quote(target)+" gets the wrong number of values")
		case i == star:
			return at.unpack(parts[i], name, &sequence{kind: "list", items: all.items[i : i+spare+1]})
		case i > star:
			return at.unpack(parts[i], name, force(all.items[i+spare]))
		}
		return at.unpack(parts[i], name, force(all.items[i]))
	})
}

func (at point) assigns(target syntax.Expr, name string) bool {
	return at.frame.index.Dotted(target) == name ||
		slices.ContainsFunc(scope.Unpacked(target), func(part syntax.Expr) bool { return at.assigns(part, name) })
}

func (at point) define(stmt syntax.Stmt) value {
	if def, ok := stmt.(*syntax.ClassDef); ok {
		if made := at.classStatement(def); made != nil {
			return made.bound
		}
		return circular
	}
	def := stmt.(*syntax.FuncDef)
	var v value = &function{object: at.newObject(), def: def, at: at}
	for _, decorator := range slices.Backward(def.Decorators) {
		v = settle(at.callWith(decorator, v).on(at.eval(decorator)))
	}
	return v
}

// boundByString evaluates globals()[key] = value, setattr(x, key, value) and their like, for one name.
func (at point) boundByString(site *scope.Site, name string) value {
	keyed := func(key syntax.Expr, v func() value) value {
		if !canSpell(key, name) {
			return unbound{}
		}
		switch same := at.equal(at.eval(key), str(name), site.Node); {
		case same.is(false), same.doubt != nil && site.Kind != scope.Dynamic:
			return unbound{} // we assume that a computed name adds an attribute or a module, and replaces none
		case same.is(true):
			return v()
		case same.doubt.Kind == Compiled && at.frame.spellsOut(name):
			return unbound{} // as with a star import, a compiled module supplies only the names that nothing else does
		}
		return at.mayBind(site.Node, name)
	}
	if item, ok := site.Node.(*syntax.Subscript); ok {
		return keyed(item.Index, func() value {
			if assign, ok := site.Stmt.(*syntax.Assign); ok && slices.Contains(assign.Targets, syntax.Expr(item)) {
				return at.assigned(assign)
			}
			return at.unknown(item)
		})
	}
	e := site.Node.(*syntax.Call)
	switch callee := syntax.LastName(e.Func); {
	case scope.SetsAttribute(e.Func) && len(e.Args) > 1:
		return keyed(e.Args[1].Value, func() value { return at.arguments(e, e.Args).arg(2) })
	case callee == "delattr" && site.Kind == scope.SetAttr:
		return keyed(e.Args[1].Value, func() value { return deleted{} })
	case callee == "exec":
		if code, ok := at.arguments(e, e.Args).arg(0).(str); ok && !codeMayBind(string(code), name) {
			return unbound{}
		}
	case callee == "update":
		c := at.arguments(e, e.Args)
		if m, ok := c.arg(0).(*mapping); ok && len(e.Args) == 1 {
			return m.get(at, str(name), e)
		}
		return c.dictArguments().get(at, str(name), e)
	case !at.isGivenName(e, name):
		return unbound{}
	}
	return at.mayBind(e, name)
}

// spellsOut reports whether a statement of the frame binds the name, or it is that of a builtin or a submodule.
func (f *frame) spellsOut(name string) bool {
	if f.index.Binds(name) || !is[unbound](f.module.analysis.fromLibrary("builtins", name)) {
		return true
	}
	_, found := f.module.analysis.Project.FindIn(f.module.location.Dirs, name) // reading __path__ would lead back here
	return found && f.kind == moduleFrame
}

// isGivenName reports whether a call that gets globals() has the name as a string: among its arguments or,
// for a name that the scope binds too, in the function. We assume that it replaces no other.
func (at point) isGivenName(call *syntax.Call, name string) bool {
	if at.frame.module.File.HasString(call, name) {
		return true
	}
	fn, ok := at.eval(call.Func).(*function)
	return ok && fn.def != nil && at.frame.index.Binds(name) && fn.at.frame.module.File.HasString(fn.def, name)
}

// codeMayBind reports whether some Python, which may be broken, has the name or a star import.
func codeMayBind(code, name string) bool {
	previous := ""
	for token := range syntax.Tokens(code) {
		word := code[token.Start:token.End]
		if strings.Trim(word, `"'`) == name || word == "*" && previous == "import" {
			return true
		}
		previous = word
	}
	return false
}

func (at point) mayBind(node syntax.Node, name string) value {
	doubt := at.changedBy(node, name)
	return join(doubt, unbound{}, &unknown{doubt: doubt})
}

// canSpell reports whether an expression may give this string, as far as its literal parts tell.
func canSpell(e syntax.Expr, name string) bool {
	switch e := e.(type) {
	case *syntax.String:
		return strings.Contains(name, e.Value())
	case *syntax.FString:
		return !slices.ContainsFunc(e.Parts, func(part syntax.FStringPart) bool { return !strings.Contains(name, part.Text) })
	case *syntax.Binary:
		return e.Op != syntax.Add || canSpell(e.Left, name) && canSpell(e.Right, name)
	}
	return true
}
