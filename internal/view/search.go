package view

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// SearchIndex is what the search knows.
type SearchIndex struct {
	Classes []SearchEntry
	Aliases []Alias // those of one module are together
}

// SearchEntry is a class in the search index. An unknown base has one too, with no Slug.
type SearchEntry struct {
	Name, Module string
	Slug         Address
	Where        Location // if its name doesn't tell which class it is
	// Next is the entries that follow in its MRO, as far as one whose own MRO is all the rest.
	Next []int
}

// Alias is another name by which a class can be imported.
type Alias struct {
	Module, Name string
	Class        int // an index of the Classes
}

// SearchIndex returns an entry for each class, and its other names.
func (e *Explorer) SearchIndex() *SearchIndex {
	classes, numbers := slices.Clone(e.classes), map[*resolve.Class]int{}
	for i, class := range classes {
		numbers[class] = i
	}
	number := func(class *resolve.Class) int {
		class = cmp.Or(e.classBySlug[e.classSlugs[class]], class)
		if _, ok := numbers[class]; !ok {
			numbers[class], classes = len(classes), append(classes, class)
		}
		return numbers[class]
	}
	index := &SearchIndex{Aliases: e.aliases()}
	for i := 0; i < len(classes); i++ {
		class := classes[i]
		entry := SearchEntry{Slug: e.classSlugs[class], Where: e.tellApart(class), Next: []int{}}
		entry.Module, entry.Name = splitName(class)
		for order := class.MRO(); len(order) > 1; {
			order = order[1:]
			entry.Next = append(entry.Next, number(order[0]))
			if slices.Equal(order[0].MRO(), order) {
				break
			}
		}
		index.Classes = append(index.Classes, entry)
	}
	e.redactor.redact(index)
	index.Aliases = slices.DeleteFunc(index.Aliases, func(a Alias) bool { return strings.Contains(a.Module+a.Name, omission) })
	return index
}

// An aliasSearch finds out under which names modules offer the classes that have a page.
type aliasSearch struct {
	*Explorer
	byName map[string][]int    // the indexes of the classes with a bare name
	below  map[string][]string // by package, the bare names of the classes in it
}

// aliases looks in the catalog's modules, in those of their ancestors, and in the packages around these.
func (e *Explorer) aliases() (aliases []Alias) {
	s := aliasSearch{e, map[string][]int{}, map[string][]string{}}
	modules, packages := slices.Clone(e.catalog.Modules), []string{}
	for i, class := range e.classes {
		name := class.BareName()
		s.byName[name] = append(s.byName[name], i)
		if class.Place.File == nil {
			continue
		}
		modules = append(modules, class.Module)
		for pkg := dotted.Parent(class.Module.Name); pkg != ""; pkg = dotted.Parent(pkg) {
			if s.below[pkg] = append(s.below[pkg], name); len(s.below[pkg]) == 1 {
				packages = append(packages, pkg)
			}
		}
	}
	for _, pkg := range packages {
		modules = append(modules, e.analysis.FindModule(pkg))
	}
	seen := map[*resolve.Module]bool{}
	for _, module := range modules {
		if module != nil && module.File != nil && !seen[module] {
			seen[module] = true
			module.Guard(func() { aliases = append(aliases, s.in(module)...) })
		}
	}
	return aliases
}

func (s *aliasSearch) in(module *resolve.Module) (aliases []Alias) {
	names := s.candidates(module, isPackage(module), map[*resolve.Module]bool{})
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		class := module.Find(name)
		if class == nil || class.Name() == module.Name+"."+name {
			continue
		}
		for _, i := range s.byName[class.BareName()] {
			if s.classes[i].Same(class) {
				aliases = append(aliases, Alias{module.Name, name, i})
			}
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
		return s.byName[name] != nil || forPackage && unicode.IsUpper(first) && name != strings.ToUpper(name)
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
	return slices.ContainsFunc(s.defined[file], func(class *resolve.Class) bool { return stmt.Range().Contains(class.Place.Start) })
}
