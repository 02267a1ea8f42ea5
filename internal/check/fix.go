package check

import (
	"errors"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

// Fix is the cure for a finding: Message is its title, and Effects its consequences.
type Fix struct {
	explain.Fix
	Edits []edit.Edit // in order, without overlaps, perhaps in other files; none if the fix is only advice
	Safe  bool        // it changes no class that works today

	reach []*resolve.Definition // the statements whose classes it may change
}

// Fix searches for the cure of a finding; nil if there is nothing to suggest. It may analyse the whole project.
func (c *Checker) Fix(f *Finding) *Fix { return c.Fixes([]*Finding{f})[0] }

// Fixes returns the Fix of each finding, far sooner than asking for one at a time.
func (c *Checker) Fixes(findings []*Finding) []*Fix {
	var quests []*quest
	for _, f := range findings {
		if _, done := c.fixes[f]; !done && f.Definition != nil {
			quests = append(quests, c.newQuest(f))
		}
	}
	c.pursue(quests)
	for _, q := range quests {
		c.fixes[q.Finding] = c.conclude(q)
	}
	fixes := make([]*Fix, len(findings))
	for i, f := range findings {
		fixes[i] = c.fixes[f]
	}
	return fixes
}

// FixFailures returns the Fix of each of the classes that CPython is sure to refuse, whatever the rules' settings say.
func (c *Checker) FixFailures(classes []*resolve.Class) map[*resolve.Class]*Fix {
	fixes := map[*resolve.Class]*Fix{}
	var findings []*Finding
	var refused []*resolve.Class
	for _, class := range classes {
		if _, seen := fixes[class]; seen || !explain.SurelyFails(class) {
			continue
		}
		fixes[class] = nil
		if d := definitionOf(class); d != nil {
			if !c.analysis.Project.Installed(d.Module.Path) {
				c.checked[d.Module.Path] = d.Module
			}
			findings, refused = append(findings, refusal(d, class)), append(refused, class)
		}
	}
	for i, fix := range c.Fixes(findings) {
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

// conclude returns the best repair that a quest has proved, or else advice.
func (c *Checker) conclude(q *quest) *Fix {
	switch class := q.Definition.Class; {
	case q.best != nil:
		return c.describe(q.Finding, q.best)
	case !explain.SurelyFails(class):
		return advise(q.advice)
	case class.Failure.Kind == resolve.MetaclassConflict:
		return combineMetaclasses(class)
	case errors.Is(q.err, errTooMany):
		return advise("gave up: there are too many findings to search for each one's fix; mend the others first")
	case errors.Is(q.err, c3.ErrNoRepair):
		return advise("none exists: no order of the bases works, here or in the ancestors that belong to the project", "inherit from fewer classes, or change a base's own ancestors")
	case errors.Is(q.err, c3.ErrGaveUp):
		return advise("gave up: there are too many orders to try, and one of them may work")
	case q.err == nil:
		return advise("gave up: each order that was tried fails in another way, or can't be written by moving bases")
	}
	return nil
}
