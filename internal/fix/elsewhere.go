package fix

import (
	"fmt"
	"slices"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/sketch"
)

// This file repeats a trial on the other versions and platforms that the project supports. A class that is refused
// here may work there, and a subclass may exist only there.

// target is a version of Python on a platform.
type target struct {
	version  cpython.Version
	platform string
}

// targets returns the other places where the project may run, those on this platform first.
func (x *Fixer) targets() (targets []target) {
	p := x.checker.Analysis.Project
	versions, _ := p.Versions()
	here := target{p.Env.Version, p.Env.Platform}
	for _, platform := range []string{here.platform, "linux", "darwin", "win32"} {
		for _, version := range versions {
			if there := (target{version, platform}); there != here && !slices.Contains(targets, there) {
				targets = append(targets, there)
			}
		}
	}
	return targets
}

// moduleIn returns a module as another target's checker sees it, and adds it to that one's hierarchy.
func moduleIn(checker *check.Checker, module *resolve.Module) *resolve.Module {
	if checker.Hierarchy.Added(module.Path) == nil {
		checker.Hierarchy.Add(reopen(checker.Analysis, module, nil))
	}
	return checker.Hierarchy.Added(module.Path)
}

// statementIn returns a statement as another target's checker sees it; nil if that target doesn't reach it.
func statementIn(checker *check.Checker, d *resolve.Definition) *resolve.Definition {
	all := moduleIn(checker, d.Module).Definitions(true)
	if i := hierarchy.IndexOf(all, d.Node); i >= 0 {
		return all[i]
	}
	return nil
}

// question is what the other targets are asked about one candidate. They read it on several goroutines, so it needs no evaluation.
type question struct {
	attempt
	unreached  []*resolve.Module
	statements []statement
}

// statement is one that a candidate reaches here.
type statement struct {
	*resolve.Definition
	isEdited  bool
	wasBroken bool // see Fixer.broken
}

// verdict is what a target says of a candidate.
type verdict struct {
	passes bool
	risk   string // how it changes a class there; or nothing
}

// proveElsewhere returns those of some attempts that break no class that works on another target. If one would be safe
// but for what it changes there, that becomes its risk. One that is unsafe anyway is tried only for the sake of
// a subclass that this target doesn't reach.
func (x *Fixer) proveElsewhere(attempts []attempt) (passed []attempt) {
	var questions []question
	for _, a := range attempts {
		a.finding.Definition.Guard(func() {
			unreached := x.checker.Hierarchy.UnreachedBelow(a.reach)
			if a.subject.Module.Path == sketch.Path || !a.isSafe() && len(unreached) == 0 {
				passed = append(passed, a)
			} else {
				questions = append(questions, question{a, unreached, x.statementsOf(a.proof)})
			}
		})
	}
	if len(questions) == 0 {
		return passed
	}
	targets := x.targets()
	verdicts := make([][]verdict, len(targets))
	parallel.Each(len(targets), func(i int) { verdicts[i] = x.ask(targets[i], questions) })()
	for i, q := range questions {
		passes := true
		for j, there := range targets {
			v := verdicts[j][i]
			if passes = passes && v.passes; v.risk != "" && q.isSafe() {
				q.risks = append(q.risks, fmt.Sprintf("with Python %s on %s, %s", there.version, there.platform, v.risk))
			}
		}
		if passes {
			passed = append(passed, q.attempt)
		}
	}
	return passed
}

func (x *Fixer) statementsOf(p *proof) (statements []statement) {
	for _, d := range p.reach {
		if d.Statement != nil {
			statements = append(statements, statement{d.Statement, slices.Contains(p.edited, d.Class), x.broken[d.ID] && works(d.Class)})
		}
	}
	return statements
}

// ask returns a target's verdicts. Its analyses are then dropped, as those of all targets would take much memory.
func (x *Fixer) ask(there target, questions []question) []verdict {
	before := x.checker.On(resolve.New(x.ctx, x.checker.Analysis.Project.On(there.version, there.platform)))
	verdicts, trials := make([]verdict, len(questions)), map[*trial]*trial{}
	for i, q := range questions {
		repeated := func() *trial {
			if trials[q.trial] == nil {
				trials[q.trial] = newTrial(x.ctx, before, q.trial.changes)
			}
			return trials[q.trial]
		}
		moduleIn(before, q.subject.Module).Guard(func() { verdicts[i] = q.judge(before, repeated) })
	}
	return verdicts
}

// judge returns the verdict of a target, given its checker and a way to repeat the trial there.
func (q question) judge(before *check.Checker, repeated func() *trial) verdict {
	for _, module := range q.unreached {
		moduleIn(before, module)
	}
	var edited []*resolve.Class
	wasBroken := map[*resolve.Definition]bool{}
	for _, s := range q.statements {
		if there := statementIn(before, s.Definition); there != nil {
			if wasBroken[there] = s.wasBroken; s.isEdited {
				edited = append(edited, there.Class)
			}
		}
	}
	v := verdict{passes: true}
	for _, d := range before.Hierarchy.Below(edited...) {
		if explain.Refused(d.Class) != nil && !q.dropsBase {
			continue // it has nothing to lose
		}
		old, now := d.Class, repeated().counterpart(hierarchy.DependentOf(d)).Class
		if now == nil || works(old) && !works(now) {
			return verdict{}
		}
		if change := changeOf(old, now); change != "" && v.risk == "" && !wasBroken[d] {
			v.risk = d.Node.Name.Name + " " + change
		}
	}
	return v
}

// changeOf says how an edit that is safe here changes a class on another target; nothing if it does no harm.
func changeOf(old, now *resolve.Class) string {
	switch {
	case explain.Refused(old) == nil && old.Status() != resolve.Exact && !sameOrder(old, now):
		return "may work as it is, and would change"
	case explain.Refused(old) == nil && !sameOrder(old, now):
		return "works as it is, and would change"
	case len(explain.Lineage(now)) < len(explain.Lineage(old)):
		return "would lose an ancestor"
	}
	return ""
}
