package view

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

const (
	mostCards    = 8   // in each of the lists of notable classes
	mostUnfolded = 150 // a project with more classes starts with its packages closed
)

// Home is the first page: all classes by package, and all findings.
type Home struct {
	Classes, Modules              int
	Problems                      []Notice
	Findings                      []Finding
	MostAncestors, MostSubclasses []Card
	Packages                      []*Package
	Unfolded                      bool
}

// Finding is a row of the home page's findings.
type Finding struct {
	Severity explain.Severity
	Rule     string
	Message  Link
}

// Package is the modules that are listed under one heading.
type Package struct {
	Name    string
	Folder  Location // from which it is imported, if another folder has a package of the same name
	Modules []Module
	Classes int
}

// Module is a module with its classes.
type Module struct {
	Module  Link
	Classes []Link
}

// fromTop turns an address that is relative to a class's page into one for the home page.
func fromTop(href Address) Address { return Address(strings.TrimPrefix(string(href), "../")) }

// Home returns the first page.
func (e *Explorer) Home() *Home {
	classes := slices.DeleteFunc(slices.Clone(e.asked), func(class *resolve.Class) bool { return e.classSlugs[class] == "" })
	v := &Home{Classes: len(classes), Problems: e.problems(), Packages: e.packages(), Unfolded: len(classes) <= mostUnfolded}
	for _, p := range v.Packages {
		v.Modules += len(p.Modules)
	}
	for i, problem := range v.Problems {
		v.Problems[i].Where.Href = fromTop(problem.Where.Href)
	}
	for _, f := range e.allFindings() {
		var href Address
		if f.Definition != nil {
			href = e.classHref(f.Definition.Class)
		}
		if href == "" { // a class in a function has no page
			href = e.where(f.Place).Href
		}
		v.Findings = append(v.Findings, e.finding(f, fromTop(href)))
	}
	slices.SortStableFunc(v.Findings, func(a, b Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	if !v.Unfolded {
		v.MostAncestors = e.topClasses(classes, func(class *resolve.Class) int { return len(class.MRO()) - 1 })
		v.MostSubclasses = e.topClasses(classes, func(class *resolve.Class) int { return len(e.graph.Subclasses(class)) })
	}
	e.redactor.redact(v)
	return v
}

func (e *Explorer) packages() (packages []*Package) {
	type key struct {
		name   string
		folder Location
	}
	byKey, folders := map[key]*Package{}, map[string]int{}
	for _, module := range e.catalog.Modules {
		row := e.moduleRow(module)
		if len(row.Classes) == 0 {
			continue
		}
		k := key{packageOf(module), e.importFolder(module)}
		p := byKey[k]
		if p == nil {
			p = &Package{Name: k.name, Folder: k.folder}
			byKey[k], packages = p, append(packages, p)
			folders[k.name]++
		}
		p.Modules, p.Classes = append(p.Modules, row), p.Classes+len(row.Classes)
	}
	for _, p := range packages {
		if folders[p.Name] == 1 {
			p.Folder = ""
		}
	}
	slices.SortStableFunc(packages, func(a, b *Package) int { return cmp.Compare(a.Name, b.Name) })
	return packages
}

// importFolder returns the folder that a module's name starts from.
func (e *Explorer) importFolder(module *resolve.Module) Location {
	folder := path.Dir(string(e.path(module.Path)))
	for range strings.Count(module.Name, ".") {
		folder = path.Dir(folder)
	}
	if isPackage(module) {
		folder = path.Dir(folder)
	}
	return Location(folder + "/")
}

func isPackage(module *resolve.Module) bool {
	return strings.HasPrefix(filepath.Base(module.Path), "__init__.")
}

func (e *Explorer) moduleRow(module *resolve.Module) (row Module) {
	for _, class := range e.defined[module.File] {
		_, name := splitName(class)
		row.Classes = append(row.Classes, Link{name, fromTop(e.classHref(class))})
	}
	row.Module.Text = module.Name
	if slug := e.fileSlugs[module.File]; slug != "" {
		row.Module.Href = "source/" + slug + ".html"
	}
	return row
}

// packageOf returns the package under which a module is listed: one at most two levels deep.
func packageOf(module *resolve.Module) string {
	parts := strings.Split(module.Name, ".")
	if len(parts) > 1 && !isPackage(module) {
		parts = parts[:len(parts)-1]
	}
	return strings.Join(parts[:min(len(parts), 2)], ".")
}

// topClasses returns the classes with the highest counts. It takes one at most from a module, since siblings are alike.
func (e *Explorer) topClasses(classes []*resolve.Class, count func(*resolve.Class) int) (cards []Card) {
	counts := make(map[*resolve.Class]int, len(classes))
	for _, class := range classes {
		counts[class] = count(class)
	}
	seen := map[*resolve.Module]bool{}
	for _, class := range slices.SortedStableFunc(slices.Values(classes), func(a, b *resolve.Class) int { return counts[b] - counts[a] }) {
		if len(cards) == mostCards || counts[class] < 2 {
			break
		}
		if !seen[class.Module] {
			card := e.card(class)
			card.Href, card.Count = fromTop(card.Href), counts[class]
			seen[class.Module], cards = true, append(cards, card)
		}
	}
	return cards
}
