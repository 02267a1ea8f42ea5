package view

import (
	"context"
	"slices"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// Finding is one in a line, with a link to the page that says more.
type Finding struct {
	Severity explain.Severity
	Rule     string
	Message  Link
}

// InheritedFinding is one that belongs to an ancestor, and that holds for the class of the page too.
type InheritedFinding struct {
	Finding
	From Link
}

// findings is what a check has found, redacted, for the pages of any analysis.
type findings struct {
	all     []Finding
	byClass map[classKey][]classFinding
}

type classFinding struct {
	Finding
	notice Notice
	names  []string // see namesIn
}

// toldFinding is a finding as the pages show it.
type toldFinding struct {
	classFinding
	class   classKey
	hasPage bool
}

func findingsOf(told []toldFinding) *findings {
	found := &findings{byClass: map[classKey][]classFinding{}}
	for _, f := range told {
		if found.all = append(found.all, f.Finding); f.hasPage {
			found.byClass[f.class] = append(found.byClass[f.class], f.classFinding)
		}
	}
	return found
}

func (b *builder) tell(ctx context.Context, checker *check.Checker, some []*rules.Finding) []toldFinding {
	told, fixes := make([]toldFinding, len(some)), fix.New(ctx, checker).Fixes(some)
	b.redactor.allowForOtherAnalyses() // as a fix is tried in those
	for i, f := range some {
		line := Finding{f.Severity, f.Rule, Link{Text: b.message(f.Message, f.Place)}}
		if f.Definition != nil {
			b.allowNames(f.Definition.Class)
			line.Message.Href = b.classHref(f.Definition.Class)
		}
		b.redactor.redact(&line)
		if line.Message.Href == "" { // a class in a function has no page
			line.Message.Href = b.where(f.Place).Href
			told[i].Finding = line
			continue
		}
		d := f.Diagnostic
		if fixes[i] != nil {
			d.Fix = &fixes[i].Fix
		}
		notice := b.notice(d)
		b.redactor.redact(&notice)
		told[i] = toldFinding{classFinding{line, notice, b.namesIn(f)}, b.keyOf(f.Definition.Class), true}
	}
	return told
}

// faultsOf returns a class's findings, and why it or an ancestor fails even if no rule reports that.
func (b *builder) faultsOf(class *resolve.Class, found *findings) (notices []Notice) {
	failing := explain.Refused(class)
	if class.Failure != nil {
		failing = class
	}
	for _, f := range found.byClass[b.keyOf(class)] {
		if notices = append(notices, f.notice); f.Severity == explain.Error {
			failing = nil
		}
	}
	if failing != nil {
		notices = slices.Insert(notices, 0, b.notice(explain.Diagnose(failing)))
		b.redactor.redact(&notices[0])
	}
	return notices
}

// doubtsOf leaves out the doubt about an ancestor that fails, which faultsOf tells of.
func (b *builder) doubtsOf(class *resolve.Class) []Notice {
	refused := explain.Refused(class) != nil
	isTold := func(doubt *resolve.Doubt) bool { return refused && doubt.Kind == resolve.FailedAncestor }
	return b.doubts(slices.DeleteFunc(slices.Clone(class.Doubts()), isTold))
}

func (b *builder) inheritedFindings(class *resolve.Class, order []*resolve.Class, names explain.Names, found *findings) (inherited []InheritedFinding) {
	for _, ancestor := range order[min(1, len(order)):] {
		for _, f := range found.byClass[b.keyOf(ancestor)] {
			if f.Severity == explain.Warning && b.stillHolds(f, ancestor, class) {
				inherited = append(inherited, InheritedFinding{f.Finding, b.linkTo(ancestor, b.redactor.text(names.Of(ancestor)))})
			}
		}
	}
	return inherited
}

// stillHolds reports whether a subclass inherits a fault. It does if the members that the finding is about, or points
// into, go on as they do in the ancestor: they still run, each call leads to the same place, and what was skipped still is.
func (b *builder) stillHolds(f classFinding, ancestor, class *resolve.Class) bool {
	for _, name := range f.names {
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
