package scope

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// OfModule returns the index of a file's top level.
func OfModule(file *syntax.File) *Index {
	return syntax.Derived(file, func(file *syntax.File) *Index { return build(file, "", file.Body, file.Range(), true) })
}

// OfClass returns the index of a class body.
func OfClass(file *syntax.File, def *syntax.ClassDef) *Index {
	return syntax.Derived(def, func(def *syntax.ClassDef) *Index {
		return build(file, def.Name.Name, def.Body, syntax.Span{Start: def.Name.End, End: def.End}, true)
	})
}

// OfFunction returns the index of the body of a function that stands within the named class, or within none.
func OfFunction(file *syntax.File, def *syntax.FuncDef, class string) *Index {
	return syntax.Derived(def, func(def *syntax.FuncDef) *Index {
		x := build(file, class, def.Body(), def.BodySpan, false)
		x.settle()
		return x
	})
}

type builder struct {
	*Index
	arms       int32
	arm        *Arm
	stmt       syntax.Stmt
	writable   bool     // writing to locals() binds names here, which in a function it doesn't
	namespaces []string // the variables that hold globals()
	selves     []string // those that hold the module itself
}

func build(file *syntax.File, class string, body []syntax.Stmt, span syntax.Span, writable bool) *Index {
	b := builder{Index: &Index{file: file, class: class, sites: make([]Site, 0, likelySites(body))}, writable: writable}
	b.Top = b.enter(nil, span.Start, span.End, body, nil)
	b.indexNames()
	for i := range b.sites {
		if b.sites[i].Name == "" {
			b.wildcards = append(b.wildcards, &b.sites[i])
		}
	}
	return b.Index
}

func likelySites(body []syntax.Stmt) (n int) {
	for _, stmt := range body {
		switch s := stmt.(type) {
		case *syntax.ImportFrom:
			n += len(s.Names)
		case *syntax.If:
			n += likelySites(s.Body) + likelySites(s.Else)
		case *syntax.AnnAssign:
			if s.Value != nil {
				n++
			}
		case *syntax.Import:
			n += len(s.Names)
		case *syntax.Try:
			n += likelySites(s.Body) + len(s.Handlers)
		case *syntax.ExprStmt:
		default:
			n++
		}
	}
	return n
}

// enter indexes an arm; begin binds what its header binds.
func (b *builder) enter(compound *Compound, start, end syntax.Pos, body []syntax.Stmt, begin func()) *Arm {
	arm, outer := &Arm{Body: body, Compound: compound, Start: start, End: end, first: b.arms}, b.arm
	b.arms++
	b.arm = arm
	if begin != nil {
		b.stmt = compound.Stmt
		begin()
	}
	for _, stmt := range body {
		b.stmt, arm.Leaves = stmt, false
		b.statement(stmt)
	}
	b.arm, arm.last = outer, b.arms-1
	return arm
}

// branch adds the next arm to a compound statement.
func (b *builder) branch(c *Compound, body []syntax.Stmt, begin func()) {
	start, end := c.Stmt.Range().End, c.Stmt.Range().End
	if len(body) > 0 {
		start, end = body[0].Range().Start, body[len(body)-1].Range().End
	}
	arm := b.enter(c, start, end, body, begin)
	c.Arms = append(c.Arms, arm)
	c.Holds |= arm.Holds
	b.arm.Holds |= arm.Holds
}

// open starts a compound statement, whose header evaluates the given expression.
func (b *builder) open(header syntax.Expr) *Compound {
	b.assignmentsIn(header)
	c := &Compound{Stmt: b.stmt, Parent: b.arm}
	b.arm.compounds = append(b.arm.compounds, c)
	return c
}

func (b *builder) statement(stmt syntax.Stmt) {
	end := stmt.Range().End
	switch s := stmt.(type) {
	case *syntax.ClassDef:
		for _, arg := range s.Args {
			b.assignmentsIn(arg.Value)
		}
		b.add(b.Mangle(s.Name.Name), end, Defined, s)
		b.arm.Holds |= Class
		if !b.writable || slices.ContainsFunc(s.Body, mentionsGlobal) {
			b.sharers = append(b.sharers, s)
		}
	case *syntax.FuncDef:
		b.add(b.Mangle(s.Name.Name), end, Defined, s)
		if s.Mentions&syntax.MentionsClass != 0 {
			b.arm.Holds |= Class
		}
		if !b.writable || mentionsGlobal(s) {
			b.sharers = append(b.sharers, s)
		}
	case *syntax.Assign:
		b.assignmentsIn(s.Value)
		for _, target := range s.Targets {
			b.target(target, target, end, Assigned)
		}
		if name, ok := s.Targets[0].(*syntax.Name); ok && b.isNamespace(s.Value) {
			b.namespaces = append(b.namespaces, name.ID)
		} else if ok && b.isSelf(s.Value) {
			b.selves = append(b.selves, name.ID)
		}
	case *syntax.AnnAssign:
		if s.Value != nil {
			b.assignmentsIn(s.Value)
			b.target(s.Target, s.Target, end, Assigned)
		}
	case *syntax.AugAssign:
		b.assignmentsIn(s.Value)
		b.target(s.Target, s.Target, end, Augmented)
	case *syntax.Delete:
		for _, target := range s.Targets {
			b.target(target, target, end, Deleted)
		}
	case *syntax.TypeAlias:
		b.add(b.Mangle(s.Name.Name), end, Opaque, s.Name)
	case *syntax.Import:
		b.imports(s.Names)
	case *syntax.ImportFrom:
		b.imports(s.Names)
	case *syntax.Global:
		if b.outer == nil {
			b.outer = map[string]bool{}
		}
		for _, name := range s.Names {
			b.outer[b.Mangle(name.Name)] = s.Nonlocal
		}
	case *syntax.ExprStmt:
		b.assignmentsIn(s.Value)
		b.dynamicCall(s.Value)
	case *syntax.BadStmt:
		b.add("", end, Unparsed, s)
	case *syntax.Return:
		b.assignmentsIn(s.Value)
		b.leave(Jump)
	case *syntax.Break, *syntax.Continue:
		b.leave(Jump)
	case *syntax.Raise:
		b.leave(Raise)
	default:
		b.compound(stmt)
	}
}

func (b *builder) compound(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.If:
		c := b.open(s.Test)
		b.branch(c, s.Body, nil)
		b.branch(c, s.Else, nil)
	case *syntax.While:
		c := b.open(s.Test)
		b.branch(c, s.Body, nil)
		b.branch(c, s.Else, nil)
	case *syntax.For:
		c := b.open(s.Iter)
		b.branch(c, s.Body, func() { b.target(s.Target, s.Target, b.arm.Start, Looped) })
		b.branch(c, s.Else, nil)
	case *syntax.With:
		b.branch(b.open(nil), s.Body, func() {
			for _, item := range s.Items {
				b.target(item.Target, item.Target, b.arm.Start, Opaque)
			}
		})
	case *syntax.Try:
		c := b.open(nil)
		b.branch(c, s.Body, nil)
		for _, handler := range s.Handlers {
			b.branch(c, handler.Body, func() {
				if handler.Name.Name != "" {
					b.add(b.Mangle(handler.Name.Name), b.arm.Start, Opaque, handler.Name)
				}
			})
		}
		b.branch(c, s.Else, nil)
		b.branch(c, s.Finally, nil)
	case *syntax.Match:
		c := b.open(s.Subject)
		for _, each := range s.Cases {
			b.branch(c, each.Body, func() { b.captures(each.Pattern) })
		}
		b.branch(c, nil, nil)
	}
}

func (b *builder) add(name string, pos syntax.Pos, kind Kind, node syntax.Node) {
	b.sites = append(b.sites, Site{Name: name, Pos: pos, Kind: kind, Arm: b.arm, Stmt: b.stmt, Node: node})
}

func (b *builder) leave(how Holds) {
	b.arm.Holds |= how
	b.arm.Leaves = true
}

func (b *builder) imports(names []syntax.Alias) {
	b.arm.Holds |= Import
	end := b.stmt.Range().End
	for i := range names {
		switch alias := &names[i]; {
		case alias.Name == "*":
			b.add("", end, Starred, alias)
		case alias.As != "":
			b.add(b.Mangle(alias.As), end, Imported, alias)
		default:
			top, _, _ := strings.Cut(alias.Name, ".")
			b.add(b.Mangle(top), end, Imported, alias)
		}
	}
}

// target adds a site for each variable in part, which is whole or lies within it.
func (b *builder) target(whole, part syntax.Expr, pos syntax.Pos, kind Kind) {
	switch t := part.(type) {
	case *syntax.Name:
		b.add(b.Mangle(t.ID), pos, kind, whole)
	case *syntax.Attribute:
		if b.isSelf(t.Value) && whole == part {
			b.add(t.Attr.Name, pos, kind, whole)
		} else if owner := b.Dotted(t.Value); owner != "" {
			b.store(owner, b.Mangle(t.Attr.Name), pos, kind, whole)
		}
	case *syntax.Subscript:
		if table, ok := t.Value.(*syntax.Attribute); ok && table.Attr.Name == "modules" && kind == Assigned {
			b.add(registry, pos, Registered, t)
		} else if kind != Deleted && b.isNamespace(t.Value) { // a use after a deletion would raise
			b.add("", pos, Dynamic, t)
		}
	default:
		for _, item := range Unpacked(part) {
			b.target(whole, item, pos, kind)
		}
	}
}

func (b *builder) store(owner, attribute string, pos syntax.Pos, kind Kind, node syntax.Node) {
	b.add(owner+"."+attribute, pos, kind, node)
	if !b.Stores(owner) {
		b.stores = append(b.stores, owner)
	}
}

// Unpacked returns the targets within a tuple, list or starred target.
func Unpacked(target syntax.Expr) []syntax.Expr {
	switch t := target.(type) {
	case *syntax.Tuple:
		return t.Items
	case *syntax.List:
		return t.Items
	case *syntax.Starred:
		return []syntax.Expr{t.Value}
	}
	return nil
}

// captures adds the names that a pattern binds.
func (b *builder) captures(pattern syntax.Expr) {
	var classes []syntax.Node
	syntax.Inspect(pattern, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			classes = append(classes, n.Func)
		case *syntax.Attribute:
			return false
		case *syntax.Name:
			if n.ID != "_" && !slices.Contains(classes, syntax.Node(n)) {
				b.add(b.Mangle(n.ID), b.arm.Start, Opaque, n)
			}
		}
		return true
	})
}

// assignmentsIn adds the assignment expressions within e.
func (b *builder) assignmentsIn(e syntax.Expr) {
	switch e.(type) {
	case nil, *syntax.Lazy, *syntax.Name, *syntax.String, *syntax.Constant:
		return
	}
	if !b.file.MayHold(e, ":=") {
		return
	}
	from := len(b.sites)
	syntax.Inspect(e, func(n syntax.Node) bool {
		if named, ok := n.(*syntax.Named); ok {
			b.add(b.Mangle(named.Target.ID), named.End, Named, named)
		}
		_, isLambda := n.(*syntax.Lambda)
		return !isLambda
	})
	slices.SortFunc(b.sites[from:], func(s, t Site) int { return int(s.Pos - t.Pos) })
}

// settle finds Final and Settled.
func (x *Index) settle() {
	body := x.Top.Body
	if len(body) == 0 {
		return
	}
	final, ok := body[len(body)-1].(*syntax.Return)
	if !ok || final.Value == nil {
		return
	}
	x.Final = final
	name, _ := final.Value.(*syntax.Name)
	lastBound := syntax.Pos(0)
	if name != nil {
		if sites := x.Named(x.Mangle(name.ID)); len(sites) > 0 {
			lastBound = sites[len(sites)-1].Pos
		}
	}
	for _, stmt := range body[:len(body)-1] {
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Return:
				if other, ok := n.Value.(*syntax.Name); !ok || name == nil || other.ID != name.ID || n.Start < lastBound {
					x.Settled = stmt.Range().End
				}
			case *syntax.FuncDef, syntax.Expr:
				return false
			}
			return true
		})
	}
}
