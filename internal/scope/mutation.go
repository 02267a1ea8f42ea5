package scope

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/syntax"
)

// Tracked is Variable for a name that holds a list, a dict or a set: its sites include those that change
// the container in place. Finding them parses skimmed spans, so it waits until a container turns up.
func (x *Index) Tracked(name string) *Variable { return x.answers().tracked.get(name, x.track) }

func (x *Index) track(name string) *Variable {
	v := &Variable{Name: name}
	if plain := x.Variable(name); plain != nil {
		v.Sites = plain.Sites
	}
	v.Sites = merged(x.uses(v, x.Top, name), v.Sites) // in "x = f(x)" the call comes first
	for _, other := range x.relatives(name) {
		changes := slices.Concat(x.uses(v, x.Top, other.name), x.Named(other.name))
		for _, site := range changes {
			if site.Kind == Mutated || site.Kind == Augmented || site.Kind == Nested {
				indirect := &Site{Name: name, Pos: site.Pos, Kind: other.effect, Arm: site.Arm, Stmt: site.Stmt, Node: site.Stmt}
				v.Sites = merged([]*Site{indirect}, v.Sites)
			}
		}
	}
	return v
}

// uses finds where an arm changes the container called name, or passes it on.
func (x *Index) uses(v *Variable, arm *Arm, name string) (sites []*Site) {
	for stmt, compound := range arm.Steps() {
		if !x.mayUse(stmt, name) {
			continue
		}
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.FuncDef, *syntax.ClassDef, *syntax.Lambda:
				if v.Shared == nil && x.changesOuter(n, name) {
					v.Shared = n
				}
				return false
			case syntax.Stmt:
				if n != stmt {
					return false
				}
			}
			add := func(kind Kind, node syntax.Node) {
				sites = append(sites, &Site{Name: name, Pos: n.Range().End, Kind: kind, Arm: arm, Stmt: stmt, Node: node})
			}
			if container, change := changeIn(n); change != nil && x.Dotted(container) == name {
				add(Mutated, change)
			} else if change != nil && x.holder(container) == name {
				add(Nested, stmt)
			} else if assign, ok := n.(*syntax.Assign); ok && x.mutatorOf(assign.Value) == name {
				add(Aliased, stmt)
			} else if call, ok := n.(*syntax.Call); ok && x.passes(call, name) {
				add(Passed, call)
			}
			return true
		})
		if compound != nil {
			for _, inner := range compound.Arms {
				sites = append(sites, x.uses(v, inner, name)...)
			}
		}
	}
	slices.SortStableFunc(sites, func(s, t *Site) int { return int(s.Pos - t.Pos) })
	return sites
}

// mayUse is false if a node surely doesn't use a variable, or an attribute such as "cls.items".
func (x *Index) mayUse(n syntax.Node, name string) bool {
	name = dotted.Last(name)
	if i := strings.LastIndex(name, "__"); i > 0 && !strings.HasSuffix(name, "__") { // it may be mangled
		name = name[i:]
	}
	return x.file.MayHold(n, name)
}

// relative is another variable through which a container can change.
type relative struct {
	name   string
	effect Kind // Aliased if it may hold the container, Nested if one of its items
}

// relatives returns the variables that an assignment or a loop joins to this one.
func (x *Index) relatives(name string) (found []relative) {
	join := func(other string, effect Kind) {
		if r := (relative{other, effect}); other != "" && other != name && !slices.Contains(found, r) {
			found = append(found, r)
		}
	}
	for i := range x.sites {
		site := &x.sites[i]
		switch s := site.Stmt.(type) {
		case *syntax.Assign:
			if _, skimmed := s.Value.(*syntax.Lazy); skimmed && !x.mayUse(s, name) {
				continue
			}
			if value := syntax.Force(s.Value); x.holder(value) == name {
				join(site.Name, Nested)
			} else if site.Name == name || x.Dotted(value) == name {
				for _, e := range append([]syntax.Expr{value}, s.Targets...) {
					join(x.Dotted(e), Aliased)
				}
				for _, item := range Unpacked(value) {
					join(x.Dotted(item), Nested)
				}
			}
		case *syntax.For:
			if slices.ContainsFunc(Unpacked(s.Iter), func(e syntax.Expr) bool { return x.Dotted(e) == name }) {
				join(site.Name, Aliased)
			} else if x.Dotted(s.Iter) == name || x.holder(s.Iter) == name {
				join(site.Name, Nested)
			}
		}
	}
	return found
}

// holder returns the container that an expression takes items out of: d, for d[a][b] or d.get(a). It may be empty.
func (x *Index) holder(e syntax.Expr) string {
	var inner syntax.Expr
	switch e := e.(type) {
	case *syntax.Subscript:
		inner = e.Value
	case *syntax.Call:
		method, ok := e.Func.(*syntax.Attribute)
		if !ok || !slices.Contains([]string{"get", "setdefault", "values", "items"}, method.Attr.Name) {
			return ""
		}
		inner = method.Value
	default:
		return ""
	}
	if name := x.Dotted(inner); name != "" {
		return name
	}
	return x.holder(inner)
}

// mutatorOf returns the container of a method that may be called later: items, for items.append.
func (x *Index) mutatorOf(e syntax.Expr) string {
	if method, ok := e.(*syntax.Attribute); ok && mutates(method.Attr.Name) {
		return x.Dotted(method.Value)
	}
	return ""
}

// UsedIn reports whether the name stands anywhere within a stretch of the scope.
func (x *Index) UsedIn(name string, span syntax.Span) (used bool) {
	for _, stmt := range x.Top.Body {
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			if id, ok := n.(*syntax.Name); ok {
				used = used || id.ID == name && span.Contains(id.Start)
			}
			return n.Range().Start < span.End && span.Start < n.Range().End
		})
	}
	return used
}

// changesOuter reports whether a nested scope changes the container that it knows as name from outside.
func (x *Index) changesOuter(nested syntax.Node, name string) (changes bool) {
	syntax.Inspect(nested, func(n syntax.Node) bool {
		if def, ok := n.(*syntax.FuncDef); ok {
			isParam := func(p syntax.Param) bool { return p.Name.Name == name }
			if !x.mayUse(def, name) {
				return false
			}
			isDefault := func(p syntax.Param) bool { return x.Dotted(p.Default) == name }
			changes = changes || slices.ContainsFunc(def.Signature().Params, isDefault)
			return !slices.ContainsFunc(def.Signature().Params, isParam)
		}
		container, _ := changeIn(n)
		inPlace := x.Dotted(container) == name || x.holder(container) == name
		changes = changes || inPlace || x.mayBeChangedBy(n, name)
		return !changes
	})
	return changes
}

// mayBeChangedBy reports whether n gives the container to a function that isn't sure only to read it.
func (x *Index) mayBeChangedBy(n syntax.Node, name string) bool {
	call, ok := n.(*syntax.Call)
	if !ok || !x.passes(call, name) {
		return false
	}
	if method, ok := call.Func.(*syntax.Attribute); ok && (mutates(method.Attr.Name) || method.Attr.Name == "join") {
		return false
	}
	readers := []string{"len", "list", "tuple", "set", "frozenset", "dict", "sorted", "reversed", "enumerate", "zip", "iter", "any", "all", "type"}
	return !slices.Contains(readers, x.Dotted(call.Func))
}

func (x *Index) passes(call *syntax.Call, name string) bool {
	return slices.ContainsFunc(call.Args, func(arg syntax.Arg) bool { return arg.Stars == 0 && x.Dotted(arg.Value) == name })
}

// changeIn returns the container that n itself changes in place, and the call or subscript that does it.
func changeIn(n syntax.Node) (container, change syntax.Expr) {
	if call, ok := n.(*syntax.Call); ok {
		if method, ok := call.Func.(*syntax.Attribute); ok && mutates(method.Attr.Name) {
			return method.Value, call
		}
	}
	for _, target := range Targets(n) {
		if item, ok := target.(*syntax.Subscript); ok {
			return item.Value, item
		}
	}
	return nil, nil
}

// AssignedValue returns the right side of an assignment; nil for any other statement.
func AssignedValue(stmt syntax.Stmt) syntax.Expr {
	switch s := stmt.(type) {
	case *syntax.Assign:
		return s.Value
	case *syntax.AnnAssign:
		return s.Value
	}
	return nil
}

// Targets returns what a statement assigns or deletes, with tuples of targets taken apart.
// The caller must not change the list.
func Targets(n syntax.Node) (targets []syntax.Expr) {
	var pending []syntax.Expr
	switch s := n.(type) {
	case *syntax.Assign:
		pending = s.Targets
	case *syntax.Delete:
		pending = s.Targets
	case *syntax.AugAssign:
		return []syntax.Expr{s.Target}
	case *syntax.AnnAssign:
		if s.Value != nil {
			return []syntax.Expr{s.Target}
		}
	}
	if !slices.ContainsFunc(pending, func(target syntax.Expr) bool { return Unpacked(target) != nil }) {
		return pending
	}
	for pending = slices.Clone(pending); len(pending) > 0; pending = pending[1:] {
		if inner := Unpacked(pending[0]); inner != nil {
			pending = append(pending, inner...)
		} else {
			targets = append(targets, pending[0])
		}
	}
	return targets
}

func mutates(method string) bool {
	switch method {
	case "append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "add", "discard", "update",
		"setdefault", "popitem", "difference_update", "intersection_update", "__setitem__", "__delitem__":
		return true
	}
	return false
}
