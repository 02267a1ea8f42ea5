package rules

import (
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

// This file holds what the rules share that report a resolve.FailureKind, whose value is the rule's name.

func reportRefusal(p *Pass) {
	if refused := RefusedAt(p.Definition); refused != nil && string(refused.Failure.Kind) == p.rule.Name && !p.Definition.ExpectsFailure() {
		p.findings = append(p.findings, Refusal(p.Definition, refused))
	}
}

type refusedCallsKey struct{ *resolve.Module }

// RefusedCalls returns why CPython refuses classes that a module's calls make.
func (c *Context) RefusedCalls(module *resolve.Module) []explain.Diagnostic {
	return remember(c, refusedCallsKey{module}, func() (calls []explain.Diagnostic) {
		module.Guard(func() { calls = explain.RefusedCalls(module) })
		return calls
	})
}

// reportRefusedCalls reports the classes that calls such as type(...) make.
func reportRefusedCalls(p *FilesPass) {
	for _, module := range p.Classes.Modules {
		for _, diagnostic := range p.RefusedCalls(module) {
			if diagnostic.Rule == p.rule.Name {
				p.report(&Finding{Diagnostic: diagnostic, Path: module.File.Path, Location: diagnostic.Place.Locate()})
			}
		}
	}
}

// RefusedAt returns the class that CPython is sure to refuse because of a statement: its own, or a base
// that a call makes, and that so has no finding of its own. It is nil if there is none.
func RefusedAt(d *resolve.Definition) *resolve.Class {
	if explain.SurelyFails(d.Class) {
		return d.Class
	}
	for _, base := range d.Class.Bases() {
		if explain.SurelyFails(base) && !slices.ContainsFunc(base.Module.Definitions(true), func(other *resolve.Definition) bool {
			return other.Node == base.Node && explain.SurelyFails(other.Class)
		}) {
			return base
		}
	}
	return nil
}

// Refusal returns the finding of a statement that makes a class which CPython refuses, or has one as a base.
func Refusal(d *resolve.Definition, refused *resolve.Class) *Finding {
	diagnostic := explain.Diagnose(refused)
	if refused.Node != d.Node {
		diagnostic.Place = explain.BasesOf(d.Place(), d.Node)
		diagnostic.Notes = slices.Insert(diagnostic.Notes, 0, quote(refused.Place, refused.BareName()+" is made here"))
	}
	return findingOn(d, diagnostic)
}
