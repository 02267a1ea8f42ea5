package fix

import (
	"context"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/rules"
)

// maxRounds bounds ApplyFixes. Each round repairs at least one more generation of classes.
const maxRounds = 100

// Outcome is what ApplyFixes has done, and what is left.
type Outcome struct {
	Changes []edit.Change // by path
	Fixed   int           // findings
	Left    *check.Result // of checking the changed text
	Fixes   []*Fix        // of each finding that is left
}

// Check is check.Run, with the fix of each finding; nil where there is nothing to suggest.
func Check(ctx context.Context, p *project.Project, paths []string, options check.Options) (*check.Result, []*Fix, error) {
	return checkAfter(ctx, p, paths, options, nil)
}

// checkAfter is Check after some repairs; see Fixer.broken.
func checkAfter(ctx context.Context, p *project.Project, paths []string, options check.Options, broken map[hierarchy.ID]bool) (*check.Result, []*Fix, error) {
	return check.RunWith(ctx, p, paths, options, func(checker *check.Checker, findings []*rules.Finding) []*Fix {
		fixer := New(ctx, checker)
		fixer.broken = broken
		return fixer.Fixes(findings)
	})
}

// ApplyFixes applies fixes to the text in memory and checks again, until none is left: a repaired class may reveal
// the faults of its subclasses.
func ApplyFixes(ctx context.Context, p *project.Project, paths []string, options check.Options, unsafe bool) (o Outcome, err error) {
	var broken map[hierarchy.ID]bool
	for round := 0; ; round++ {
		if o.Left, o.Fixes, err = checkAfter(ctx, p, paths, options, broken); err != nil {
			return o, err
		}
		if round == 0 {
			broken = map[hierarchy.ID]bool{}
			for _, id := range o.Left.Totals.Refused {
				broken[id] = true
			}
		}
		edits, fixed := independent(o.Fixes, unsafe)
		if fixed == 0 || round == maxRounds {
			return o, ctx.Err()
		}
		changes := edit.Apply(edits)
		p = edit.Preview(p, changes)
		o.Changes, o.Fixed = edit.Compose(o.Changes, changes), o.Fixed+fixed
	}
}

// independent returns the edits of as many fixes as have no class in common, so that each one's proof stands.
func independent(fixes []*Fix, unsafe bool) (edits []edit.Edit, fixed int) {
	taken := claims{}
	for _, fix := range fixes {
		if fix == nil || len(fix.Edits) == 0 {
			continue
		}
		if (fix.Safe || unsafe) && taken.claim(fix.reach) {
			edits, fixed = append(edits, fix.Edits...), fixed+1
		}
	}
	return edits, fixed
}
