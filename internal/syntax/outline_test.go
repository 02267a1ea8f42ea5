package syntax

import (
	"fmt"
	"reflect"
	"strings"
)

// outline lists a tree's nodes, every span forced, in the form that testdata/outline.py prints CPython's.
func outline(f *File) (entries []string) {
	patterns := map[Node]bool{}
	var walk func(n Node, depth int)
	walk = func(n Node, depth int) {
		span := n.Range()
		switch n := n.(type) {
		case *ClassDef:
			span.Start = n.Keyword
		case *FuncDef:
			span.Start = n.Keyword
		case *Match:
			for _, c := range n.Cases {
				patterns[c.Pattern] = true
			}
		}
		words := append([]any{place(f, span.Start) + "-" + place(f, span.End), depth, reflect.TypeOf(n).Elem().Name()}, facts(n)...)
		entries = append(entries, strings.TrimSuffix(fmt.Sprintln(words...), "\n"))
		for _, child := range children(n) {
			if !patterns[child] {
				walk(child, depth+1)
			}
		}
	}
	for _, s := range f.Body {
		walk(s, 0)
	}
	return entries
}

func children(parent Node) (nodes []Node) {
	Inspect(parent, func(n Node) bool {
		if n != parent {
			nodes = append(nodes, n)
		}
		return n == parent
	})
	return nodes
}

// place is a line and a byte offset in it, as CPython gives them.
func place(f *File, pos Pos) string {
	line, _ := f.Position(pos)
	return fmt.Sprintf("%d:%d", line, int(pos)-startOfLine(f.Text, int(pos)))
}

func each[T any](list []T, describe func(T) any, before ...any) []any {
	for _, item := range list {
		before = append(before, describe(item))
	}
	return before
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func describeTypeParam(p TypeParam) any { return fmt.Sprintf("%s/%d", p.Name.Name, p.Stars) }
func describeAlias(a Alias) any         { return a.Name + "/" + a.As }

func describeParam(p Param) any {
	return fmt.Sprintf("%s/%d/%d", p.Name.Name, p.Kind, bit(p.Default != nil))
}

func describeArg(a Arg) any {
	if a.Keyword != "" {
		return a.Keyword + "="
	}
	return [...]string{"_", "*", "**"}[a.Stars]
}

func describeParts(parts []FStringPart) string {
	var s strings.Builder
	for _, part := range parts {
		if fmt.Fprintf(&s, "%x", part.Text); part.Value != nil {
			fmt.Fprintf(&s, "{%d:%s}", part.Conversion, describeParts(part.Format))
		}
	}
	return s.String()
}

func describePattern(e Expr) any {
	join := func(items []any) string {
		return strings.Join(strings.Split(strings.TrimSpace(fmt.Sprintln(items...)), " "), ",")
	}
	switch e := e.(type) {
	case *Name:
		return e.ID
	case *Named:
		return fmt.Sprintf("(%s@%s)", describePattern(e.Value), e.Target.ID)
	case *Starred:
		return fmt.Sprint("*", describePattern(e.Value))
	case *Binary:
		if e.Op == BitOr {
			return fmt.Sprint(describePattern(e.Left), "|", describePattern(e.Right))
		}
	case *Tuple:
		return "[" + join(each(e.Items, describePattern)) + "]"
	case *List:
		return "[" + join(each(e.Items, describePattern)) + "]"
	case *Dict:
		return "{" + join(each(e.Items, func(item DictItem) any { return describePattern(item.Value) })) + "}"
	case *Call:
		return "(" + join(each(e.Args, func(a Arg) any {
			return fmt.Sprint(strings.TrimPrefix(a.Keyword+"=", "="), describePattern(a.Value))
		})) + ")"
	}
	return "_"
}

func facts(n Node) []any {
	switch n := n.(type) {
	case *FuncDef:
		return each(n.Signature().Params, describeParam, each(n.Signature().TypeParams, describeTypeParam, n.Async, n.Name.Name)...)
	case *ClassDef:
		return each(n.Args, describeArg, each(n.TypeParams, describeTypeParam, n.Name.Name)...)
	case *TypeAlias:
		return each(n.TypeParams, describeTypeParam, n.Name.Name)
	case *AugAssign:
		return []any{n.Op}
	case *Import:
		return each(n.Names, describeAlias, n.Lazy)
	case *ImportFrom:
		return each(n.Names, describeAlias, strings.Repeat(".", n.Level)+n.Module, n.Lazy)
	case *If:
		return []any{len(n.Body), len(n.Else)}
	case *While:
		return []any{len(n.Body), len(n.Else)}
	case *For:
		return []any{n.Async, len(n.Body), len(n.Else)}
	case *Try:
		return each(n.Handlers, func(h Handler) any { return h.Name.Name }, len(n.Body), len(n.Else), n.Star)
	case *With:
		return []any{n.Async}
	case *Match:
		return each(n.Cases, func(c Case) any { return describePattern(c.Pattern) })
	case *Global:
		return each(n.Names, func(id Ident) any { return id.Name }, n.Nonlocal)
	case *BadStmt:
		return []any{n.Err}
	case Expr:
		return exprFacts(n)
	}
	return nil
}

func exprFacts(e Expr) []any {
	switch e := e.(type) {
	case *Name:
		return []any{e.ID}
	case *Constant:
		return []any{[...]string{"NoneType", "true", "false", "ellipsis", "int", "float", "complex"}[e.Kind]}
	case *String:
		return []any{e.Bytes, fmt.Sprintf("%x", e.Value())}
	case *FString:
		return []any{e.Template, describeParts(e.Parts)}
	case *Attribute:
		return []any{e.Attr.Name}
	case *Slice:
		return []any{e.Lower != nil, e.Upper != nil, e.Step != nil}
	case *Call:
		return each(e.Args, describeArg)
	case *Dict:
		return each(e.Items, func(item DictItem) any { return item.Key != nil })
	case *Comprehension:
		return each(e.Clauses, func(c Clause) any { return fmt.Sprintf("%d/%d", bit(c.Async), len(c.Ifs)) }, e.Kind)
	case *Unary:
		return []any{e.Op}
	case *Binary:
		return []any{e.Op}
	case *BoolOp:
		return []any{e.Op}
	case *Compare:
		return each(e.Ops, func(op Op) any { return op })
	case *Lambda:
		return each(e.Params, describeParam)
	case *Yield:
		return []any{e.From}
	case *BadExpr:
		return []any{e.Err}
	}
	return nil
}
