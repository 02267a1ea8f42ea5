package syntax

import (
	"cmp"
	"slices"
)

// AllErrors parses the whole file, skimmed spans included, and returns its errors in the order of the text.
// It adds the common ones that CPython finds only as it compiles, such as a return outside a function.
func (f *File) AllErrors() []*Error {
	v := validator{file: f, errors: slices.Clone(f.Errors)}
	InspectPath(f, func(n Node, around []Node) bool {
		v.check(n, around)
		return true
	})
	slices.SortStableFunc(v.errors, func(a, b *Error) int { return cmp.Compare(a.pos, b.pos) })
	return slices.CompactFunc(v.errors, func(a, b *Error) bool { return a.pos == b.pos })
}

type validator struct {
	file   *File
	errors []*Error
}

func (v *validator) refuse(n Node, message string) {
	v.errors = append(v.errors, v.file.errorAt(int(n.Range().Start), message))
}

func (v *validator) check(n Node, around []Node) {
	switch n := n.(type) {
	case *BadStmt:
		v.errors = append(v.errors, n.Err)
	case *BadExpr:
		v.errors = append(v.errors, n.Err)
	case *FuncDef:
		if n.colon != 0 { // it was skimmed, and not all of a body's errors leave a BadStmt
			_, errors := n.parseBody(slabs{}, n.End)
			v.errors = append(v.errors, errors...)
		}
		v.distinctParams(n.Signature().Params)
	case *Lambda:
		v.distinctParams(n.Params)
	case *ClassDef:
		v.distinctKeywords(n.Args)
	case *Call:
		v.distinctKeywords(n.Args)
	case *Return:
		v.needsFunction(n, "return", around)
	case *Yield:
		v.needsFunction(n, "yield", around)
	case *Break:
		v.needsLoop(n, "break", around)
	case *Continue:
		v.needsLoop(n, "continue", around)
	case *Await:
		v.needsAsync(n, "await", around)
	case *For:
		if n.Async {
			v.needsAsync(n, "async for", around)
		}
	case *With:
		if n.Async {
			v.needsAsync(n, "async with", around)
		}
	case *Global:
		if n.Nonlocal && !slices.ContainsFunc(outsideScope(n, around), is[*FuncDef]) {
			v.refuse(n, "'nonlocal' needs a function around this scope")
		}
	case *ImportFrom:
		if scopeOf(n, around) != nil && slices.ContainsFunc(n.Names, func(a Alias) bool { return a.Name == "*" }) {
			v.refuse(n, "import * is only allowed at the top level of a module")
		}
	case *Try:
		for _, handler := range n.Handlers[:max(len(n.Handlers)-1, 0)] {
			if handler.Type == nil {
				v.refuse(handler, "a bare 'except:' must come last")
			}
		}
	}
}

func is[T Node](n Node) bool { _, ok := n.(T); return ok }

// scopeOf returns the function, lambda or class whose body holds a node; nil at the top level.
func scopeOf(n Node, around []Node) Node {
	for _, outer := range slices.Backward(around) {
		if opensScope(outer, n) {
			return outer
		}
	}
	return nil
}

// outsideScope returns those of the nodes around n that are also around its scope.
func outsideScope(n Node, around []Node) []Node {
	for i, outer := range slices.Backward(around) {
		if opensScope(outer, n) {
			return around[:i]
		}
	}
	return nil
}

// opensScope reports whether n is in the body of outer, and not in a decorator, a base or a default.
func opensScope(outer, n Node) bool {
	switch outer := outer.(type) {
	case *FuncDef:
		return holds(outer.Body(), n)
	case *ClassDef:
		return holds(outer.Body, n)
	case *Lambda:
		return outer.Body.Range().Contains(n.Range().Start)
	}
	return false
}

func holds(block []Stmt, n Node) bool {
	return len(block) > 0 && Span{block[0].Range().Start, block[len(block)-1].Range().End}.Contains(n.Range().Start)
}

func (v *validator) needsFunction(n Node, word string, around []Node) {
	if scope := scopeOf(n, around); scope == nil || is[*ClassDef](scope) {
		v.refuse(n, "'"+word+"' outside a function")
	}
}

func (v *validator) needsAsync(n Node, word string, around []Node) {
	inGenerator := slices.ContainsFunc(around, func(outer Node) bool {
		c, ok := outer.(*Comprehension)
		return ok && c.Kind == GeneratorExp
	})
	if def, ok := scopeOf(n, around).(*FuncDef); !inGenerator && (!ok || !def.Async) {
		v.refuse(n, "'"+word+"' outside an async function")
	}
}

func (v *validator) needsLoop(n Node, word string, around []Node) {
	inLoop := slices.ContainsFunc(around[len(outsideScope(n, around)):], func(outer Node) bool {
		switch loop := outer.(type) {
		case *For:
			return holds(loop.Body, n)
		case *While:
			return holds(loop.Body, n)
		}
		return false
	})
	if !inLoop {
		v.refuse(n, "'"+word+"' outside a loop")
	}
}

func (v *validator) distinctParams(params []Param) {
	seen := map[string]bool{}
	for _, p := range params {
		if seen[p.Name.Name] {
			v.refuse(p.Name, "two parameters are called "+p.Name.Name)
		}
		seen[p.Name.Name] = true
	}
}

func (v *validator) distinctKeywords(args []Arg) {
	seen := map[string]bool{}
	for _, arg := range args {
		if arg.Keyword != "" && seen[arg.Keyword] {
			v.refuse(arg, "the keyword argument "+arg.Keyword+" is repeated")
		}
		seen[arg.Keyword] = true
	}
}
