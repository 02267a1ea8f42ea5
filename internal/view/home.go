package view

import (
	"cmp"
	"slices"
	"strings"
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
	Unchecked                     bool // it lacks the Findings: see Explorer.Check
	MostAncestors, MostSubclasses []Card
	Packages                      []*Package
	Unfolded                      bool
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
	classes := slices.DeleteFunc(slices.Clone(e.asked), func(class *entry) bool { return class.slug == "" })
	v := &Home{Classes: len(classes), Problems: e.fileProblems(), Packages: e.packages(), Unfolded: len(classes) <= mostUnfolded}
	for _, p := range v.Packages {
		v.Modules += len(p.Modules)
	}
	for i, problem := range v.Problems {
		v.Problems[i].Where.Href = fromTop(problem.Where.Href)
	}
	if found := e.findings(); found != nil {
		v.Findings = found.forHome()
	} else {
		v.Unchecked = true
	}
	if !v.Unfolded {
		v.MostAncestors = e.topClasses(classes, func(class *entry) int { return class.depth - 1 })
		v.MostSubclasses = e.topClasses(classes, func(class *entry) int { return len(class.subclasses) })
	}
	return v
}

// forHome returns all findings, the worst first.
func (found *findings) forHome() []Finding {
	all := slices.Clone(found.all)
	for i, f := range all {
		all[i].Message.Href = fromTop(f.Message.Href)
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return all
}

func (e *Explorer) packages() (packages []*Package) {
	type key struct {
		name   string
		folder Location
	}
	byKey, folders := map[key]*Package{}, map[string]int{}
	for _, module := range e.modules {
		row := e.moduleRow(module)
		if len(row.Classes) == 0 {
			continue
		}
		k := key{packageOf(module), module.folder}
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

func (e *Explorer) moduleRow(module moduleEntry) Module {
	row := Module{Module: Link{Text: module.name}}
	for _, class := range e.defined[module.path] {
		row.Classes = append(row.Classes, Link{class.name, fromTop(classHref(class.slug))})
	}
	if len(row.Classes) > 0 && !e.policy.withholds(module.path) {
		row.Module.Href = "source/" + e.sources.show(module.path) + ".html"
	}
	return row
}

// packageOf returns the package under which a module is listed: one at most two levels deep.
func packageOf(module moduleEntry) string {
	parts := strings.Split(module.name, ".")
	if len(parts) > 1 && !isPackage(module.path) {
		parts = parts[:len(parts)-1]
	}
	return strings.Join(parts[:min(len(parts), 2)], ".")
}

// topClasses returns the classes with the highest counts. It takes one at most from a file, since siblings are alike.
func (e *Explorer) topClasses(classes []*entry, count func(*entry) int) (cards []Card) {
	seen := map[string]bool{}
	for _, class := range slices.SortedStableFunc(slices.Values(classes), func(a, b *entry) int { return count(b) - count(a) }) {
		if len(cards) == mostCards || count(class) < 2 {
			break
		}
		if !seen[class.path] {
			card := e.card(class)
			card.Href, card.Count = fromTop(card.Href), count(class)
			seen[class.path], cards = true, append(cards, card)
		}
	}
	return cards
}
