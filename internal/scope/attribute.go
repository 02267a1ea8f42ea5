package scope

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// AttributeWrite is where code assigns an attribute, or changes the container in one.
type AttributeWrite struct {
	Func    *syntax.FuncDef // the outermost function around it, or nil
	Owner   syntax.Expr     // whose attribute it is
	Target  syntax.Expr     // the attribute, or the call of setattr
	InPlace bool
}

// AttributeWrites finds the writes to an attribute of this name, on any object, at any depth of a file, a class or a function.
// The caller must not change the list.
func AttributeWrites[N syntax.Keeper](file *syntax.File, within N, name string) []AttributeWrite {
	return writesIn(within).all.get(name, func(name string) []AttributeWrite {
		return attributeWrites(within, name, func(stmt syntax.Stmt) bool { return file.MayHold(stmt, name) })
	})
}

// Assignments finds where a file assigns an attribute of this name, on any object but self.
// The caller must not change the list.
func Assignments(file *syntax.File, name string) []AttributeWrite {
	return writesIn(file).assignments.get(name, func(name string) []AttributeWrite { return findAssignments(file, name) })
}

// knownWrites is what has been found within a node.
type knownWrites struct{ all, assignments memo[[]AttributeWrite] }

func writesIn[N syntax.Keeper](node N) *knownWrites {
	return syntax.Derived(node, func(N) *knownWrites { return new(knownWrites) })
}

func findAssignments(file *syntax.File, name string) []AttributeWrite {
	places := mayAssignAt(file.Text, name)
	if len(places) == 0 {
		return nil
	}
	writes := attributeWrites(file, name, func(stmt syntax.Stmt) bool {
		_, deletes := stmt.(*syntax.Delete)
		i, _ := slices.BinarySearch(places, stmt.Range().Start)
		return !deletes && i < len(places) && places[i] < stmt.Range().End
	})
	return slices.DeleteFunc(writes, func(w AttributeWrite) bool { return w.InPlace || nameOf(w.Owner) == "self" })
}

func attributeWrites(within syntax.Node, name string, wanted func(syntax.Stmt) bool) (writes []AttributeWrite) {
	var latest *syntax.FuncDef
	around := func(n syntax.Node) *syntax.FuncDef {
		if latest != nil && latest.Contains(n.Range().Start) {
			return latest
		}
		return nil
	}
	add := func(e syntax.Expr, inPlace bool) {
		if target, ok := e.(*syntax.Attribute); ok && target.Attr.Name == name {
			writes = append(writes, AttributeWrite{around(target), target.Value, target, inPlace})
		}
	}
	syntax.Inspect(within, func(n syntax.Node) bool {
		if stmt, ok := n.(syntax.Stmt); ok && !wanted(stmt) {
			return false
		}
		if def, ok := n.(*syntax.FuncDef); ok && around(def) == nil {
			latest = def
		}
		for _, target := range Targets(n) {
			add(target, false)
		}
		if call, ok := n.(*syntax.Call); ok && len(call.Args) == 3 && SetsAttribute(call.Func) {
			if key, ok := call.Args[1].Value.(*syntax.String); ok && key.Value() == name {
				writes = append(writes, AttributeWrite{around(call), call.Args[0].Value, call, false})
			}
		}
		container, _ := changeIn(n)
		add(container, true)
		return true
	})
	return writes
}

// mayAssignAt returns the places where some text may assign an attribute of this name, however it is spaced.
// It only spares parsing: the tree says which of them do.
func mayAssignAt(text, name string) (places []syntax.Pos) {
	for from := 0; name != ""; {
		i := syntax.Index(text[from:], name)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(name)
		if mayBeTarget(text[:start], text[from:]) {
			places = append(places, syntax.Pos(start))
		}
	}
	return places
}

// mayBeTarget judges a name by the text on both sides of it.
func mayBeTarget(before, after string) bool {
	before = strings.TrimRight(before, " \t\f")
	next := strings.TrimLeft(after, " \t\f\r\n\\)")
	if before == "" || next == "" {
		return false
	}
	switch before[len(before)-1] {
	case '"', '\'': // perhaps given to setattr
		return after[0] == before[len(before)-1]
	case '.', '\n', '\r': // in brackets, a line may end after the dot
		operator := strings.TrimLeft(next, "+-*/%@&|^<>")
		assigns := strings.HasPrefix(operator, "=") && !strings.HasPrefix(operator, "==")
		return (assigns || strings.IndexByte(",:]#", next[0]) >= 0) && !strings.HasSuffix(before, " self.")
	}
	return false
}
