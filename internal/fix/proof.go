package fix

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/syntax"
)

// proof is what a trial says of a candidate.
type proof struct {
	candidate
	finding *rules.Finding
	subject dependent   // the finding's statement
	reach   []dependent // the edited statements, and all that inherit from them

	changed  []dependent      // that work today, and would have another MRO
	failing  []dependent      // that still can't be created
	warnings []*rules.Finding // that are new
	effects  []string         // on the members of the changed classes, in words
	disabled string           // which mixin it would disable, in words
}

// newProof returns the proof of a candidate that has yet to be tried.
func (x *Fixer) newProof(f *rules.Finding, c candidate) *proof {
	p := &proof{candidate: c, finding: f, subject: hierarchy.DependentOf(f.Definition), reach: x.checker.Hierarchy.Dependents(c.edited...)}
	if !slices.Contains(p.reach, p.subject) {
		p.reach = append(p.reach, p.subject)
	}
	return p
}

func (p *proof) isSafe() bool { return len(p.changed) == 0 && len(p.risks) == 0 }

// isIdeal reports whether no other candidate could be better.
func (p *proof) isIdeal() bool {
	if len(p.warnings) > 0 {
		return false
	}
	if p.finding.Severity == explain.Warning {
		return true // its fix always changes a class that works
	}
	return len(p.failing) == 0 && len(p.changed) == 0
}

// compare is negative if this is the better candidate.
func (p *proof) compare(other *proof) int {
	return cmp.Or(
		compareAny(p.warnings, other.warnings),
		compareAny(p.changed, other.changed),
		len(p.failing)-len(other.failing),
		compareAny(p.risks, other.risks),
		p.size-other.size,
		len(p.changed)-len(other.changed),
	)
}

// compareAny puts an empty list before one that has any items.
func compareAny[T any](a, b []T) int { return min(len(a), 1) - min(len(b), 1) }

// prove fills in a proof whose edits the trial has made. It reports false if they leave the fault, break a class
// that works, or trade a warning for another.
func (x *Fixer) prove(p *proof, t *trial) bool {
	// A subclass may excuse a finding, so the trial must know them all before it judges the first.
	if t.lostAny(p.reach) || p.inMethod && t.breaksMethod(p.subject) || !x.judge(p, t, p.reach) {
		return false
	}
	// Only a class that works can have a subclass that does, and these calls are slow to find.
	if len(p.changed) > 0 {
		calls := x.checker.Hierarchy.HiddenCalls(p.changed)
		if p.reach = append(p.reach, calls...); !x.judge(p, t, calls) {
			return false
		}
	}
	p.risks = append(p.risks, unknownsOf(t.counterpart(p.subject).Class)...)
	p.effects = t.memberEffects(p)
	return true
}

// judge notes what becomes of some dependents, and reports whether that is acceptable.
func (x *Fixer) judge(p *proof, t *trial, dependents []dependent) bool {
	for _, old := range dependents {
		now := t.counterpart(old)
		if now.Class == nil {
			return false
		}
		if !works(now.Class) {
			if old == p.subject || works(old.Class) {
				return false
			}
			p.failing = append(p.failing, old)
			continue
		}
		if old != p.subject && failsOnPurpose(old) {
			p.risks = append(p.risks, old.Name()+" could then be created, though the code around it expects it to fail")
		}
		isChanged := slices.Contains(p.reordered, old.Class) || !sameOrder(old.Class, now.Class)
		if isChanged && works(old.Class) && !x.broken[old.ID] {
			p.changed = append(p.changed, old)
		}
		if isChanged && p.disabled == "" {
			p.disabled = t.disabledMixin(old, now, p.finding.Wanted.Second)
		}
		if !p.noteWarnings(t, old, now) {
			return false
		}
	}
	return true
}

// noteWarnings notes the new findings of a statement, and reports whether its findings are acceptable.
func (p *proof) noteWarnings(t *trial, old, now dependent) bool {
	if old.Statement == nil {
		return true
	}
	for _, warning := range t.after.FindingsOf(now.Statement) {
		same := func(other *rules.Finding) bool { return other.Rule == warning.Rule && other.Subject == warning.Subject }
		if old == p.subject && same(p.finding) && !p.isNextInMethod(warning) {
			return false
		}
		if !slices.ContainsFunc(t.before.FindingsOf(old.Statement), same) {
			p.warnings = append(p.warnings, warning)
		}
	}
	return p.finding.Severity == explain.Error || len(p.warnings) == 0
}

// isNextInMethod reports whether a finding lies past the edit of a method. A rule reports only a method's first fault,
// so that one is cured, and this is another.
func (p *proof) isNextInMethod(f *rules.Finding) bool {
	e := p.edits[0]
	return p.inMethod && f.Place.Start-f.Definition.Node.Start >= e.Start+syntax.Pos(len(e.Text))-p.finding.Definition.Node.Start
}

// unknownsOf says why a class may not be the same wherever the project runs.
func unknownsOf(class *resolve.Class) (risks []string) {
	if class.Status() != resolve.Exact {
		risks = append(risks, "some of its ancestors are unknown, so mro can't test this fix in full")
	}
	if optional := class.OptionalBases(); len(optional) > 0 {
		base := optional[0]
		risks = append(risks, "a base of "+base.Of.BareName()+" depends on whether "+base.Package+" is installed, so this fix is tested only for your environment")
	}
	return risks
}

func failsOnPurpose(d dependent) bool {
	return d.Statement != nil && explain.SurelyFails(d.Class) && d.Statement.ExpectsFailure()
}

// works reports whether neither a class nor an ancestor is refused.
func works(class *resolve.Class) bool {
	return class.Failure == nil && !slices.ContainsFunc(class.MRO(), func(ancestor *resolve.Class) bool { return ancestor.Failure != nil })
}

// sameName stands in for identity between the classes of two analyses.
func sameName(a, b *resolve.Class) bool { return a.Name() == b.Name() }

func sameOrder(a, b *resolve.Class) bool { return slices.EqualFunc(a.MRO(), b.MRO(), sameName) }
