package view

import (
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// check finds the faults in those of some modules that are in the catalog, and have not been checked yet.
// Checking many in one call is quicker than one at a time.
func (b *builder) check(modules ...*resolve.Module) {
	batch := new(catalog.Catalog)
	for _, module := range modules {
		if b.unchecked[module] {
			delete(b.unchecked, module)
			batch.Add(catalog.Of(module, true))
		}
	}
	if len(batch.Modules) == 0 {
		return
	}
	for _, f := range b.checker.Check(batch) {
		b.findingsByPath[f.Path] = append(b.findingsByPath[f.Path], f)
		if f.Definition != nil {
			class := f.Definition.Class
			b.allowNames(class) // it may be in a function, and so have no page
			b.findings[class] = append(b.findings[class], f)
		}
	}
}

// allFindings returns those of the whole catalog.
func (b *builder) allFindings() (findings []*rules.Finding) {
	b.check(b.catalog.Modules...)
	for _, module := range b.catalog.Modules {
		findings = append(findings, b.findingsByPath[module.Path]...)
	}
	return findings
}

func (b *builder) findingsOf(class *resolve.Class) []*rules.Finding {
	b.check(class.Module)
	return b.findings[class]
}

func (b *builder) fixOf(finding *rules.Finding) *explain.Fix {
	if _, known := b.fixes[finding]; !known {
		b.fixes[finding] = nil
		if fix := b.fixer.Fix(finding); fix != nil {
			b.fixes[finding] = new(fix.Fix)
		}
	}
	return b.fixes[finding]
}

// noticesOf returns a class's findings, why it or an ancestor fails even if no rule reports that, and its doubts.
func (b *builder) noticesOf(class *resolve.Class) (notices []Notice) {
	refused := explain.Refused(class)
	failing := refused
	if class.Failure != nil {
		failing = class
	}
	for _, finding := range b.findingsOf(class) {
		d := finding.Diagnostic
		d.Fix = b.fixOf(finding)
		notices = append(notices, b.notice(d))
		if d.Severity == explain.Error {
			failing = nil
		}
	}
	if failing != nil {
		notices = slices.Insert(notices, 0, b.notice(explain.Diagnose(failing)))
	}
	alreadyTold := func(doubt *resolve.Doubt) bool { return refused != nil && doubt.Kind == resolve.FailedAncestor }
	return append(notices, b.doubts(slices.DeleteFunc(slices.Clone(class.Doubts()), alreadyTold))...)
}

// InheritedFinding is one that belongs to an ancestor, and that holds for the class of the page too.
type InheritedFinding struct {
	Finding
	From Link
}

func (b *builder) inheritedFindings(class *resolve.Class, order []*resolve.Class, names explain.Names) (inherited []InheritedFinding) {
	for _, ancestor := range order[min(1, len(order)):] {
		for _, f := range b.findingsOf(ancestor) {
			if f.Severity == explain.Warning && b.stillHolds(f, class) {
				from := b.linkTo(ancestor, names.Of(ancestor))
				inherited = append(inherited, InheritedFinding{b.finding(f, from.Href), from})
			}
		}
	}
	return inherited
}

func (b *builder) finding(f *rules.Finding, href Address) Finding {
	return Finding{f.Severity, f.Rule, Link{b.message(f.Message, f.Place), href}}
}

// stillHolds reports whether a subclass inherits a fault. It does if the members that the finding is about, or points
// into, go on as they do in the ancestor: they still run, each call leads to the same place, and what was skipped still is.
func (b *builder) stillHolds(f *rules.Finding, class *resolve.Class) bool {
	ancestor := f.Definition.Class
	for _, name := range b.namesIn(f) {
		for _, before := range b.index.Chains(b.index.Lookup(ancestor, name)) {
			if !goesOnAlike(before, b.index.ChainOf(b.index.Lookup(class, name), before.Accessor)) {
				return false
			}
		}
	}
	return true
}

// namesIn returns a finding's subject, and the names of the methods in which it or its notes stand.
func (b *builder) namesIn(f *rules.Finding) []string {
	names, places := []string{f.Subject}, []resolve.Place{f.Place}
	for _, note := range f.Notes {
		places = append(places, note.Place)
	}
	for _, owner := range f.Definition.Class.MRO() {
		outline := b.index.Outline(owner)
		for _, def := range outline.Defs() {
			if slices.ContainsFunc(places, func(p resolve.Place) bool { return p.File == owner.Place.File && def.Contains(p.Start) }) {
				names = append(names, outline.Mangle(def.Name.Name))
			}
		}
	}
	return names
}

func goesOnAlike(before, after *members.Chain) bool {
	if len(before.Links) == 0 {
		return len(after.Links) == 0
	}
	for _, link := range before.Links {
		kept := after.LinkOf(link.Definition)
		if kept == nil || len(link.Steps) > len(kept.Steps) {
			return false
		}
		for i, step := range link.Steps {
			if !leadsTo(kept.Steps[i], step.Target) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(before.Skipped, func(d *members.Definition) bool { return after.LinkOf(d) != nil })
}

// leadsTo reports whether a step lands on a link's definition or, given no link, on nothing.
func leadsTo(step members.Step, target *members.Link) bool {
	if step.Target == nil || target == nil {
		return step.Target == target
	}
	return step.Target.Definition == target.Definition
}
