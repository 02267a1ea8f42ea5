package check

import (
	"context"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

// maxRounds bounds Mend. Each round mends at least one more generation of classes.
const maxRounds = 100

// Mended is the outcome of Mend.
type Mended struct {
	*Result               // of checking the changed text
	Changes []edit.Change // by path
	Fixed   int
}

// Mend applies fixes to the text in memory and checks again, until none is left: a mended class may lay bare
// the faults of its subclasses.
func Mend(ctx context.Context, p *project.Project, paths []string, options Options, unsafe bool) (m Mended, err error) {
	for round := 0; ; round++ {
		if m.Result, err = Run(ctx, p, paths, options); err != nil || round == maxRounds {
			return m, err
		}
		if round == 0 {
			options.broken = brokenIn(m.Classes)
		}
		edits, fixed := m.independentFixes(unsafe)
		if fixed == 0 {
			return m, nil
		}
		changes := edit.Apply(edits)
		p, m.Changes, m.Fixed = edit.Preview(p, changes), edit.Compose(m.Changes, changes), m.Fixed+fixed
	}
}

// statement identifies a class statement across edits: by its place among its module's Definitions.
type statement struct {
	path  string
	index int
}

func statementOf(d *resolve.Definition) statement {
	return statement{d.Module.Path, indexOf(d.Module.Definitions(true), d.Node)}
}

func brokenIn(classes *catalog.Catalog) map[statement]bool {
	broken := map[statement]bool{}
	for _, module := range classes.Modules {
		for i, d := range module.Definitions(true) {
			if explain.Refused(d.Class) != nil {
				broken[statement{module.Path, i}] = true
			}
		}
	}
	return broken
}

// independentFixes returns the edits of as many fixes as have no class in common, so that each one's proof stands.
func (r *Result) independentFixes(unsafe bool) (edits []edit.Edit, fixed int) {
	taken := claims{}
	for _, fix := range r.Fixes(r.Findings) {
		if fix != nil && len(fix.Edits) > 0 && (fix.Safe || unsafe) && taken.claim(fix.reach) {
			edits, fixed = append(edits, fix.Edits...), fixed+1
		}
	}
	return edits, fixed
}
