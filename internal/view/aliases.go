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
	offered   map[offersKey]offers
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
	batches := slices.Collect(slices.Chunk(slices.Compact(paths), e.batchSize()))
	found := make([][]Alias, len(batches))
	parallel.Each(len(batches), func(i int) {
		s := all
		s.part, s.offered = e.newPart(e.project.Transient()), map[offersKey]offers{}
		for _, path := range batches[i] {
			module := s.analysis.Module(path)
			module.Guard(func() { found[i] = append(found[i], s.in(module)...) })
		}
	})()
	return slices.Concat(found...)
}

func (s *aliasSearch) in(module *resolve.Module) (aliases []Alias) {
	for _, name := range slices.Sorted(maps.Keys(s.offersOf(module, isPackage(module.Path)))) {
		class := s.classAt(module, name)
		if class == nil || class.Name() == module.Name+"."+name {
			continue
		}
		number, hasPage := s.numbers[s.keyOf(class)]
		if hasPage && s.redactor.keeps(module.Name+"."+name) {
			aliases = append(aliases, Alias{module.Name, strings.Clone(name), number})
		}
	}
	return aliases
}

// classAt is Module.Find, but follows the imports that a lazy package declares, and not its loader.
// That would take far too long for each of the thousands of names that such a package has.
func (s *aliasSearch) classAt(module *resolve.Module, name string) *resolve.Class {
	const mostImports = 20 // in a row; they may go round
	for range mostImports {
		offer := s.offersOf(module, true)[name]
		if offer.source == nil || !module.MayBeReplaced() && !offer.source.MayBeReplaced() {
			return module.Find(name)
		}
		module, name = offer.source, offer.name
	}
	return nil
}

// offers holds the variables of a module that are worth evaluating, each with what it is imported as, if it is.
type offers map[string]imported

type imported struct {
	source *resolve.Module
	name   string
}

type offersKey struct {
	module     *resolve.Module
	forPackage bool
}

// offersOf takes the variables that get something with the name of a class. What a package imports may have been
// renamed on the way, so there it takes any capitalized name.
func (s *aliasSearch) offersOf(module *resolve.Module, forPackage bool) offers {
	found, known := s.offered[offersKey{module, forPackage}]
	if known || module == nil || module.File == nil {
		return found
	}
	found = offers{}
	s.offered[offersKey{module, forPackage}] = found
	own := func(names ...string) {
		for _, name := range names {
			found[name] = imported{}
		}
	}
	scope.Has(module.File.Body, func(stmt syntax.Stmt) bool {
		switch stmt := stmt.(type) {
		case *syntax.ImportFrom:
			s.addImports(found, module, stmt, forPackage)
		case *syntax.ClassDef:
			own(stmt.Name.Name)
		case *syntax.FuncDef:
			if stmt.Name.Name == "__getattr__" {
				own(s.below[module.Name]...)
			}
		default:
			if value := scope.AssignedValue(stmt); value != nil && s.mayBeClass(syntax.LastName(value), forPackage) || s.makesClass(module.File, stmt) {
				own(assignedNames(stmt)...)
			}
		}
		return false
	})
	return found
}

func (s *aliasSearch) addImports(found offers, module *resolve.Module, stmt *syntax.ImportFrom, forPackage bool) {
	for _, alias := range stmt.Names {
		if alias.Name != "*" && !s.mayBeClass(alias.Name, forPackage) {
			continue
		}
		source := s.analysis.FindModule(module.SourceOf(stmt))
		if alias.Name != "*" {
			found[cmp.Or(alias.As, alias.Name)] = imported{source, alias.Name}
			continue
		}
		for _, name := range slices.Collect(maps.Keys(s.offersOf(source, forPackage))) {
			if source.MayBeReplaced() || source.Exports(name) {
				found[name] = imported{source, name}
			}
		}
	}
}

func (s *aliasSearch) mayBeClass(name string, forPackage bool) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return s.bareNames[name] || forPackage && unicode.IsUpper(first) && name != strings.ToUpper(name)
}

// makesClass reports whether a statement holds the call that makes a class with a page.
func (s *aliasSearch) makesClass(file *syntax.File, stmt syntax.Stmt) bool {
	return slices.ContainsFunc(s.explorer.defined[file.Path], func(class *entry) bool { return stmt.Range().Contains(class.start) })
}
