package hierarchy

import (
	"iter"
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Instantiation is a call of a class, or of one of its attributes.
type Instantiation struct {
	Module *resolve.Module
	Call   *syntax.Call
	Method string // the attribute; or nothing

	Deferred bool // it stands in a lambda, which other code may call to see it fail
}

// Place returns that of the whole call.
func (i Instantiation) Place() resolve.Place {
	return resolve.Place{File: i.Module.File, Span: i.Call.Span}
}

// Instantiations yields the calls of a class in the project, and those of its factories: the methods that pass a test.
// It finds the class under its own name, under an alias at the top of a file, and as the variable of a loop there.
func (p *Project) Instantiations(class *resolve.Class, isFactory func(method string) bool) iter.Seq[Instantiation] {
	return p.instantiationsWhere(func(*syntax.File) bool { return true }, class, isFactory)
}

// InstantiationsNaming yields the calls of a class, and of one of its attributes, in the modules that may name that.
func (p *Project) InstantiationsNaming(class *resolve.Class, name string) iter.Seq[Instantiation] {
	hasName := func(file *syntax.File) bool { return file.HasWord(file, name) }
	return p.instantiationsWhere(hasName, class, func(method string) bool { return method == name })
}

func (p *Project) instantiationsWhere(wanted func(*syntax.File) bool, class *resolve.Class, isFactory func(string) bool) iter.Seq[Instantiation] {
	return func(yield func(Instantiation) bool) {
		for module := range p.mayCall(class) {
			if !wanted(module.File) {
				continue
			}
			for i := range p.InstantiationsIn(module, class, isFactory) {
				if !yield(i) {
					return
				}
			}
		}
	}
}

// InstantiationsBefore yields those calls of a class itself after which their module may use a name.
func (p *Project) InstantiationsBefore(class *resolve.Class, name string) iter.Seq[Instantiation] {
	return func(yield func(Instantiation) bool) {
		for module := range p.mayCall(class) {
			if !module.File.HasWord(module.File, name) {
				continue
			}
			for _, i := range p.directCalls(module, class) {
				if module.File.HasWord(syntax.Span{Start: i.Call.End, End: module.File.Range().End}, name) && !yield(i) {
					return
				}
			}
		}
	}
}

type directCallsKey struct {
	module *resolve.Module
	class  *resolve.Class
}

// callsFollowed bounds the calls of one class that are looked at in one module.
const callsFollowed = 50

func (p *Project) directCalls(module *resolve.Module, class *resolve.Class) []Instantiation {
	calls, done := p.direct[directCallsKey{module, class}]
	if !done {
		for i := range p.InstantiationsIn(module, class, func(string) bool { return false }) {
			if calls = append(calls, i); len(calls) == callsFollowed {
				break
			}
		}
		p.direct[directCallsKey{module, class}] = calls
	}
	return calls
}

// InstantiationsIn is Instantiations for one module, and a class that has a statement.
func (p *Project) InstantiationsIn(module *resolve.Module, class *resolve.Class, isFactory func(method string) bool) iter.Seq[Instantiation] {
	return func(yield func(Instantiation) bool) {
		name, text, isOther := class.Node.Name.Name, module.File.Text, otherClasses(module, class)
		for _, alias := range append([]string{name}, p.aliasesIn(module.File)[name]...) {
			for at := range module.File.Places(module.File, alias) {
				end := int(at) + len(alias)
				if !mayBeCalled(text[end:], isFactory) || alias == name && isOther(dottedBefore(text[:end])) {
					continue
				}
				if i, ok := instantiationAt(module, syntax.Pos(end), class, isFactory); ok && !yield(i) {
					return
				}
			}
		}
	}
}

// otherClasses returns a test of whether a dotted name stands for another class at the top of a module. It spares
// the parsing of every function that calls a namesake.
func otherClasses(module *resolve.Module, class *resolve.Class) func(dotted string) bool {
	known := map[string]bool{}
	return func(dotted string) bool {
		isOther, done := known[dotted]
		if !done && module != class.Module {
			found := module.Find(dotted)
			isOther = found != nil && !found.Same(class)
			known[dotted] = isOther
		}
		return isOther
	}
}

// dottedBefore returns the names and dots that some text ends in.
func dottedBefore(text string) string {
	start := len(text)
	for start > 0 && (text[start-1] == '.' || syntax.IsWordByte(text[start-1])) {
		start--
	}
	return text[start:]
}

// mayCall yields the modules that may call a class by the name of its statement, its own first.
func (p *Project) mayCall(class *resolve.Class) iter.Seq[*resolve.Module] {
	return func(yield func(*resolve.Module) bool) {
		if class.Node == nil {
			return
		}
		name, first := class.Node.Name.Name, class.Module
		if !yield(first) || isLocal(class) {
			return
		}
		for module := range p.marked(nearby, calleeTopic, MarkOf(name)) {
			if module != first && !yield(module) {
				return
			}
		}
	}
}

// isLocal reports whether a class stands for a statement in a function, which no other module can name.
func isLocal(class *resolve.Class) bool {
	all := class.Module.Definitions(true)
	i := IndexOf(all, class.Node)
	return i >= 0 && all[i].Local && all[i].Class == class
}

// aliasesIn returns, by name, the other variables that the top of a file may bind to what that stands for.
func (p *Project) aliasesIn(file *syntax.File) map[string][]string {
	aliases, done := p.aliases[file]
	if !done {
		aliases = map[string][]string{}
		eachAlias(file, func(original, alias string) {
			if alias != original && !slices.Contains(aliases[original], alias) {
				aliases[original] = append(aliases[original], alias)
			}
		})
		p.aliases[file] = aliases
	}
	return aliases
}

func eachAlias(file *syntax.File, visit func(original, alias string)) {
	for _, stmt := range file.Body {
		if loop, ok := stmt.(*syntax.For); ok {
			for _, original := range namesIn(loop.Iter) {
				for _, variable := range namesIn(loop.Target) {
					visit(original, variable)
				}
			}
		}
	}
	scope.Has(file.Body, func(stmt syntax.Stmt) bool {
		switch s := stmt.(type) {
		case *syntax.ImportFrom:
			for _, imported := range s.Names {
				if imported.As != "" {
					visit(imported.Name, imported.As)
				}
			}
		case *syntax.Assign:
			original, isName := s.Value.(*syntax.Name)
			if alias, toName := s.Targets[0].(*syntax.Name); isName && toName {
				visit(original.ID, alias.ID)
			}
		}
		return false
	})
}

// namesIn returns the names in a tuple or a list, at any depth.
func namesIn(e syntax.Expr) (names []string) {
	if name, ok := e.(*syntax.Name); ok {
		return []string{name.ID}
	}
	for _, item := range scope.Unpacked(e) {
		names = append(names, namesIn(item)...)
	}
	return names
}

// mayBeCalled reports whether the text after a name may make it a call, of itself or of a factory.
func mayBeCalled(text string, isFactory func(string) bool) bool {
	switch rest := body.SkipBlanks(text); {
	case strings.HasPrefix(rest, "."):
		rest = body.SkipBlanks(rest[1:])
		return isFactory(rest[:syntax.NameLength(rest)])
	case strings.HasPrefix(rest, "["):
		return mayCallSubscript(rest)
	default:
		return strings.HasPrefix(rest, "(")
	}
}

// instantiationAt returns the call of a class whose name ends at a position, if it is one.
func instantiationAt(module *resolve.Module, end syntax.Pos, class *resolve.Class, isFactory func(string) bool) (Instantiation, bool) {
	i, callee := callAt(module, end)
	if i.Call == nil || i.Method != "" && !isFactory(i.Method) {
		return i, false
	}
	return i, slices.ContainsFunc(module.ReferentAt(callee.Range()).Classes, class.Same)
}

// mayCallSubscript reports whether a bracket follows the subscript that some text starts with.
func mayCallSubscript(text string) bool {
	for i, open := 0, 0; i < min(len(text), longestSubscript); i++ {
		switch text[i] {
		case '[':
			open++
		case ']':
			if open--; open == 0 {
				return strings.HasPrefix(strings.TrimLeft(text[i+1:], " \t"), "(")
			}
		}
	}
	return false
}

// callAt returns the call of the name that ends at a position, or of a subscript or an attribute of it, if there is one.
func callAt(module *resolve.Module, end syntax.Pos) (i Instantiation, callee syntax.Expr) {
	file := module.File
	first, _ := slices.BinarySearchFunc(file.Body, end, func(s syntax.Stmt, pos syntax.Pos) int { return int(s.Range().End - pos) })
	if first == len(file.Body) {
		return i, nil
	}
	syntax.Inspect(file.Body[first], func(n syntax.Node) bool {
		if !n.Range().Contains(end-1) || hasPatternAt(n, end-1) {
			return false
		}
		if _, ok := n.(*syntax.Lambda); ok {
			i.Deferred = true
		}
		if found, ok := n.(*syntax.Call); ok {
			name, attribute := found.Func, ""
			switch outer := name.(type) {
			case *syntax.Subscript:
				name = outer.Value
			case *syntax.Attribute:
				if outer.End != end {
					name, attribute = outer.Value, outer.Attr.Name
				}
			}
			if name.Range().End == end {
				i.Module, i.Call, i.Method, callee = module, found, attribute, name
			}
		}
		return true
	})
	return i, callee
}

// hasPatternAt reports whether a node is a match statement with a pattern at a position. There C() calls nothing.
func hasPatternAt(n syntax.Node, pos syntax.Pos) bool {
	match, ok := n.(*syntax.Match)
	return ok && slices.ContainsFunc(match.Cases, func(c syntax.Case) bool { return c.Pattern.Range().Contains(pos) })
}
