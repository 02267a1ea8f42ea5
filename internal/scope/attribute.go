package scope

import (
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

// AttributeWrites finds the writes to an attribute of this name, on any object, at any depth of the statements.
func AttributeWrites(file *syntax.File, body []syntax.Stmt, name string) (writes []AttributeWrite) {
	var latest *syntax.FuncDef
	within := func(n syntax.Node) *syntax.FuncDef {
		if latest != nil && latest.Contains(n.Range().Start) {
			return latest
		}
		return nil
	}
	add := func(e syntax.Expr, inPlace bool) {
		if target, ok := e.(*syntax.Attribute); ok && target.Attr.Name == name {
			writes = append(writes, AttributeWrite{within(target), target.Value, target, inPlace})
		}
	}
	spelling := "." + name
	visit := func(n syntax.Node) bool {
		if _, isStmt := n.(syntax.Stmt); isStmt && !strings.Contains(file.Source(n), spelling) && !Quotes(file.Source(n), name) {
			return false
		}
		if def, ok := n.(*syntax.FuncDef); ok && within(def) == nil {
			latest = def
		}
		for _, target := range Targets(n) {
			add(target, false)
		}
		if call, ok := n.(*syntax.Call); ok && len(call.Args) == 3 && SetsAttribute(file.Source(call.Func)) {
			if key, ok := call.Args[1].Value.(*syntax.String); ok && key.Value() == name {
				writes = append(writes, AttributeWrite{within(call), call.Args[0].Value, call, false})
			}
		}
		container, _ := changeIn(n)
		add(container, true)
		return true
	}
	for _, stmt := range body {
		syntax.Inspect(stmt, visit)
	}
	return writes
}

// MayAssign reports whether some source looks as if it assigned an attribute of this name, on anything but self.
// It spares most files the parsing that AttributeWrites needs.
func MayAssign(source, name string) bool {
	for from := 0; ; {
		i := strings.Index(source[from:], name)
		if i < 0 {
			return false
		}
		before, after := source[:from+i], source[from+i+len(name):]
		from += i + len(name)
		switch {
		case strings.HasSuffix(before, "."):
			after = strings.TrimLeft(after, " +|")
			if strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "==") && !strings.HasSuffix(before, "self.") {
				return true
			}
		case strings.HasPrefix(after, `",`), strings.HasPrefix(after, "',"):
			if strings.Contains(before[max(0, len(before)-80):], "setattr") {
				return true
			}
		}
	}
}
