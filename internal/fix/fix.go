// Package fix searches for the cures of findings, and proves each by analysing the edited text again.
//
// A search (search.go) gets candidates, which are plain edits, from the search for orders of bases (reorder.go).
// A trial (trial.go) makes the edits in memory, and a proof (proof.go) compares the classes before and after, here
// and on the project's other versions and platforms (elsewhere.go). The trial and the proof don't know what kind of
// edit they judge: a new kind of fix is one more generator of candidates.
package fix

import (
	"context"
	"errors"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// Fix is the cure for a finding: Message is its title, and Effects its consequences.
type Fix struct {
	explain.Fix
	Edits []edit.Edit // in order, without overlaps, perhaps in other files; none if the fix is only advice
	Safe  bool        // it changes no class that works today, on any version and platform that the project supports

	reach []hierarchy.ID // the dependents whose classes it may change
}

// Fixer finds the fixes of one checker's findings, and belongs to that one's goroutine.
type Fixer struct {
	ctx     context.Context
	checker *check.Checker
	fixes   map[*rules.Finding]*Fix
	broken  map[hierarchy.ID]bool // refused as they are saved, though ApplyFixes has since repaired them

	watched map[*resolve.Class]int // the ancestors that a repair would edit, each with the number of dependents that it took
	rework  int                    // what is left for further searches that go over those
}

// New returns a fixer. It reads nothing until it is asked for a fix.
func New(ctx context.Context, checker *check.Checker) *Fixer {
	return &Fixer{ctx: ctx, checker: checker, fixes: map[*rules.Finding]*Fix{}, watched: map[*resolve.Class]int{}, rework: checker.ShareOf(MaxEffort)}
}

// Fixes searches for the cure of each finding; nil where there is nothing to suggest. It may analyse the whole project.
func (x *Fixer) Fixes(findings []*rules.Finding) []*Fix {
	var searches []*repairSearch
	for _, f := range findings {
		if _, done := x.fixes[f]; !done && f.Definition != nil {
			searches = append(searches, x.newSearch(f))
		}
	}
	x.run(searches)
	for _, s := range searches {
		s.finding.Definition.Guard(func() { x.fixes[s.finding] = x.conclude(s) })
	}
	fixes := make([]*Fix, len(findings))
	for i, f := range findings {
		fixes[i] = x.fixes[f]
	}
	return fixes
}

// FixFailures returns the Fix of each of the classes that CPython is sure to refuse, whatever the rules' settings say.
func (x *Fixer) FixFailures(classes []*resolve.Class) map[*resolve.Class]*Fix {
	fixes := map[*resolve.Class]*Fix{}
	var findings []*rules.Finding
	var refused []*resolve.Class
	for _, class := range classes {
		if _, seen := fixes[class]; seen || !explain.SurelyFails(class) {
			continue
		}
		fixes[class] = nil
		if d := hierarchy.DefinitionOf(class); d != nil {
			if !x.checker.Analysis.Project.Installed(d.Module.Path) {
				x.checker.Hierarchy.Add(d.Module)
			}
			findings, refused = append(findings, rules.Refusal(d, class)), append(refused, class)
		}
	}
	for i, fix := range x.Fixes(findings) {
		fixes[refused[i]] = fix
	}
	return fixes
}

func advise(message string, effects ...string) *Fix {
	if message == "" {
		return nil
	}
	return &Fix{Fix: explain.Fix{Message: message, Effects: effects}}
}

// conclude returns the best repair that a search has proved, or else advice.
func (x *Fixer) conclude(s *repairSearch) *Fix {
	switch class := s.finding.Definition.Class; {
	case s.best != nil:
		return x.describe(s.best)
	case !explain.SurelyFails(class):
		return advise(s.finding.Advice)
	case s.harmful != nil:
		return advise(s.harmful.title, s.harmful.disabled+", which disables a mixin, so --fix leaves this to you")
	case class.Failure.Kind == resolve.MetaclassConflict:
		return combineMetaclasses(class)
	case errors.Is(s.err, errTooMany):
		return advise("gave up: there are too many findings to search for each one's fix; fix the others first")
	case errors.Is(s.err, c3.ErrNoRepair):
		return advise("none exists: no order of the bases works, in this class or in its ancestors in your project", "inherit from fewer classes, or change a base's own ancestors")
	case errors.Is(s.err, c3.ErrGaveUp):
		return advise("gave up: there are too many orders to try, and one of them may work")
	case s.err == nil:
		return advise("gave up: each order that was tried fails in another way, or can't be written by moving bases")
	}
	return nil
}
