package check

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// isInstantiated reports whether the project calls a class by its name.
func (w *world) isInstantiated(class *resolve.Class) bool {
	w.findInstances([]*resolve.Class{class})
	return w.instances[class].File != nil
}

// findInstances looks for a call of each class, in one pass over the project's text. It parses only the
// functions where one of their names stands before a bracket.
func (w *world) findInstances(classes []*resolve.Class) {
	var names nameSet
	for _, class := range classes {
		if _, done := w.instances[class]; !done && class.Node != nil {
			w.instances[class] = resolve.Place{}
			names.add(class.Node.Name.Name)
		}
	}
	if len(names.all) == 0 {
		return
	}
	modules := w.allModules()
	brackets := make([][]syntax.Pos, len(modules))
	inParallel(len(modules), func(i int) { brackets[i] = names.withAliasesIn(modules[i].File).bracketsIn(modules[i].File.Text) })
	for i, module := range modules {
		for _, pos := range brackets[i] {
			call, class := w.callAt(module, pos)
			if place, wanted := w.instances[class]; wanted && place.File == nil {
				w.instances[class] = resolve.Place{File: module.File, Span: call.Span}
			}
		}
	}
}

// nameSet is a set of names that is quick to rule a word out.
type nameSet struct {
	all  []string  // sorted
	ends [256]bits // by a name's last byte, the bytes that may stand before it
}

type bits [4]uint64

func (s *nameSet) add(name string) {
	i, _ := slices.BinarySearch(s.all, name)
	s.all = slices.Insert(slices.Clip(s.all), i, name)
	end := &s.ends[name[len(name)-1]]
	if len(name) == 1 {
		*end = bits{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
	} else {
		b := name[len(name)-2]
		end[b/64] |= 1 << (b % 64)
	}
}

func (s *nameSet) has(name string) bool {
	_, found := slices.BinarySearch(s.all, name)
	return found
}

// withAliasesIn returns the set with the other names under which a file imports its members.
func (s *nameSet) withAliasesIn(file *syntax.File) *nameSet {
	eachStatement(file.Body, func(stmt syntax.Stmt) {
		if from, ok := stmt.(*syntax.ImportFrom); ok {
			for _, alias := range from.Names {
				if alias.As != "" && s.has(alias.Name) {
					s = new(*s)
					s.add(alias.As)
				}
			}
		}
	})
	return s
}

// bracketsIn returns where a bracket opens right after one of the names, other than in a class statement.
func (s *nameSet) bracketsIn(text string) (found []syntax.Pos) {
	for end := 2; end < len(text); end++ {
		step := strings.IndexByte(text[end:], '(')
		if step < 0 {
			break
		}
		end += step
		if text[end-1] == ']' { // Box[int]()
			if open := strings.LastIndexByte(text[max(0, end-longestSubscript):end], '['); open >= 0 && s.endsText(text[:max(0, end-longestSubscript)+open]) {
				found = append(found, syntax.Pos(end))
			}
		} else if s.endsText(text[:end]) {
			found = append(found, syntax.Pos(end))
		}
	}
	return found
}

const longestSubscript = 80

// endsText reports whether a text ends in one of the names.
func (s *nameSet) endsText(text string) bool {
	n := len(text)
	if n < 2 || s.ends[text[n-1]][text[n-2]/64]&(1<<(text[n-2]%64)) == 0 {
		return false
	}
	for n > 0 && isNameByte(text[n-1]) {
		n--
	}
	return s.has(text[n:]) && !strings.HasSuffix(text[:n], "class ")
}

func isNameByte(b byte) bool {
	return b == '_' || b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// callAt returns the call whose bracket opens at a position, and the class that it calls; or no class.
func (w *world) callAt(module *resolve.Module, pos syntax.Pos) (call *syntax.Call, class *resolve.Class) {
	var scopes []syntax.Stmt // the functions around it, and the class if it stands right in one
	for _, stmt := range module.File.Body {
		if !stmt.Range().Contains(pos) {
			continue
		}
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			if !n.Range().Contains(pos) {
				return false
			}
			switch n := n.(type) {
			case *syntax.FuncDef, *syntax.ClassDef:
				scopes = slices.DeleteFunc(scopes, func(s syntax.Stmt) bool { _, isClass := s.(*syntax.ClassDef); return isClass })
				scopes = append(scopes, n.(syntax.Stmt))
			case *syntax.Call:
				if n.Func.Range().End == pos {
					call = n
				}
			}
			return true
		})
	}
	if call == nil {
		return nil, nil
	}
	callee := call.Func
	if generic, ok := callee.(*syntax.Subscript); ok {
		callee = generic.Value
	}
	dotted := module.File.Source(callee)
	for _, s := range slices.Backward(scopes) {
		if class, local := w.boundIn(module, s, dotted, pos); local {
			return call, class
		}
	}
	return call, module.Find(dotted)
}

// boundIn reports whether a function or a class body binds the start of a dotted name before a position,
// and returns the class that a class statement or an import makes of it.
func (w *world) boundIn(module *resolve.Module, within syntax.Stmt, dotted string, pos syntax.Pos) (class *resolve.Class, local bool) {
	name, _, _ := strings.Cut(dotted, ".")
	var body []syntax.Stmt
	switch s := within.(type) {
	case *syntax.ClassDef:
		body = s.Body
	case *syntax.FuncDef:
		body, local = s.Body(), slices.ContainsFunc(s.Signature().Params, func(p syntax.Param) bool { return p.Name.Name == name })
	}
	eachStatement(body, func(stmt syntax.Stmt) {
		if stmt.Range().Start > pos {
			return
		}
		if slices.ContainsFunc(scope.Targets(stmt), func(e syntax.Expr) bool { return module.File.Source(e) == name }) {
			class, local = nil, true
		}
		switch s := stmt.(type) {
		case *syntax.ClassDef:
			if s.Name.Name == dotted {
				class, local = nil, true
				if i := indexOf(module.Definitions(true), s); i >= 0 {
					class = module.Definitions(true)[i].Class
				}
			}
		case *syntax.ImportFrom:
			for _, alias := range s.Names {
				if alias.As == name || alias.As == "" && alias.Name == name {
					local = true
					class, _ = w.analysis.Find(sourceOf(module, s) + alias.Name + dotted[len(name):])
				}
			}
		}
	})
	return class, local
}

// sourceOf returns the absolute name of the module that a statement imports from, and a dot.
func sourceOf(module *resolve.Module, from *syntax.ImportFrom) string {
	var parts []string
	if from.Level > 0 {
		if parts = strings.Split(module.Name, "."); strings.HasSuffix(module.Path, "__init__.py") {
			parts = append(parts, "__init__")
		}
		parts = parts[:max(0, len(parts)-from.Level)]
	}
	return strings.TrimSuffix(strings.Join(append(parts, from.Module), "."), ".") + "."
}
