package view

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// An aliasSearch finds out under which names modules offer the classes that have a page.
type aliasSearch struct {
	*part
	numbers   map[classKey]int // of those classes in the search index
	bareNames map[string]bool
	below     map[string][]string // by package, the bare names of the classes in it
}

// aliases looks in the files that were asked for, in those of their ancestors, and in the packages around these.
func (e *Explorer) aliases(numbers map[classKey]int) []Alias {
	all, paths := aliasSearch{numbers: numbers, bareNames: map[string]bool{}, below: map[string][]string{}}, slices.Collect(maps.Keys(e.defined))
	for _, module := range e.modules {
		paths = append(paths, module.path)
	}
	for _, class := range e.classes {
		all.bareNames[class.bare] = true
		for pkg := dotted.Parent(class.module); pkg != "" && class.path != ""; pkg = dotted.Parent(pkg) {
			all.below[pkg] = append(all.below[pkg], class.bare)
		}
	}
	packages := resolve.New(e.ctx, e.project.Transient())
	for _, name := range slices.Sorted(maps.Keys(all.below)) {
		if module := packages.FindModule(name); module != nil && module.File != nil {
			paths = append(paths, module.Path)
		}
	}
	slices.Sort(paths)
	batches := slices.Collect(slices.Chunk(slices.Compact(paths), batchSize))
	found := make([][]Alias, len(batches))
	parallel.Each(len(batches), func(i int) {
		s := all
		s.part = e.newPart(e.project.Transient())
		for _, path := range batches[i] {
			module := s.analysis.Module(path)
			module.Guard(func() { found[i] = append(found[i], s.in(module)...) })
		}
	})()
	return slices.Concat(found...)
}

func (s *aliasSearch) in(module *resolve.Module) (aliases []Alias) {
	names := s.candidates(module, isPackage(module.Path), map[*resolve.Module]bool{})
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		class := module.Find(name)
		if class == nil || class.Name() == module.Name+"."+name {
			continue
		}
		number, hasPage := s.numbers[s.keyOf(class)]
		if whole := module.Name + "." + name; hasPage && s.redactor.text(whole) == whole {
			aliases = append(aliases, Alias{module.Name, strings.Clone(name), number})
		}
	}
	return aliases
}

// candidates returns the variables of a module that are worth evaluating: those that get something with the name of
// a class. What a package imports may have been renamed on the way, so there any capitalized name is worth it.
func (s *aliasSearch) candidates(module *resolve.Module, forPackage bool, seen map[*resolve.Module]bool) (names []string) {
	if module == nil || module.File == nil || seen[module] {
		return nil
	}
	seen[module] = true
	mayBeClass := func(name string) bool {
		first, _ := utf8.DecodeRuneInString(name)
		return s.bareNames[name] || forPackage && unicode.IsUpper(first) && name != strings.ToUpper(name)
	}
	scope.Has(module.File.Body, func(stmt syntax.Stmt) bool {
		switch stmt := stmt.(type) {
		case *syntax.ImportFrom:
			for _, alias := range stmt.Names {
				if alias.Name == "*" {
					names = append(names, s.candidates(s.analysis.FindModule(module.SourceOf(stmt)), forPackage, seen)...)
				} else if mayBeClass(alias.Name) {
					names = append(names, cmp.Or(alias.As, alias.Name))
				}
			}
		case *syntax.ClassDef:
			names = append(names, stmt.Name.Name)
		case *syntax.FuncDef:
			if stmt.Name.Name == "__getattr__" { // a lazy package
				names = append(names, s.below[module.Name]...)
			}
		default:
			if value := scope.AssignedValue(stmt); value != nil && mayBeClass(syntax.LastName(value)) || s.makesClass(module.File, stmt) {
				names = append(names, assignedNames(stmt)...)
			}
		}
		return false
	})
	return names
}

// makesClass reports whether a statement holds the call that makes a class with a page.
func (s *aliasSearch) makesClass(file *syntax.File, stmt syntax.Stmt) bool {
	return slices.ContainsFunc(s.explorer.defined[file.Path], func(class *entry) bool { return stmt.Range().Contains(class.start) })
}
