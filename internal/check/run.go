package check

import (
	"context"
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// Result is the outcome of checking some paths. It doesn't lead back to an analysis.
type Result struct {
	Totals   Totals
	Findings []*Finding
	Old      int // how many more were left out, as Options.Baseline has them
}

// Run checks the files at and below the paths, or below the working folder if there are none.
func Run(ctx context.Context, p *project.Project, paths []string, options Options) (*Result, error) {
	return run(ctx, p, paths, options, nil)
}

// RunWith is Run, and also returns details of each finding that take its analysis to work out, such as its fix.
// A large project has many analyses, so detail may be called on several goroutines at once, and for findings that are
// then dropped. What it returns must not lead back to the analysis; see Checker.Keep.
func RunWith[T any](ctx context.Context, p *project.Project, paths []string, options Options, detail func(*Checker, []*rules.Finding) []T) (*Result, []T, error) {
	result, err := run(ctx, p, paths, options, func(c *Checker, findings []*rules.Finding, kept []*Finding) {
		for i, details := range detail(c, findings) {
			kept[i].details = details
		}
	})
	if err != nil {
		return nil, nil, err
	}
	details := make([]T, len(result.Findings))
	for i, f := range result.Findings {
		details[i], _ = f.details.(T) // it has none after a crash
	}
	return result, details, nil
}

// runner checks files for Run, or for a Baseline.
type runner struct {
	*Checker
	batchSize  int
	baseline   *Baseline                                    // or nil
	addDetails func(*Checker, []*rules.Finding, []*Finding) // or nil
}

func run(ctx context.Context, p *project.Project, paths []string, options Options, addDetails func(*Checker, []*rules.Finding, []*Finding)) (*Result, error) {
	a := resolve.New(ctx, p)
	c, err := New(ctx, a, options)
	if err != nil {
		return nil, err
	}
	files, problems, err := catalog.Walk(a, paths)
	if err == nil && len(files)+len(problems) == 0 {
		err = catalog.ErrNoFiles
	}
	if err != nil {
		return nil, err
	}
	result := (&runner{c, options.BatchSize, options.Baseline, addDetails}).checkFiles(files, problems)
	if options.Baseline != nil {
		fresh := options.Baseline.fresh(a, result.Findings)
		result.Findings, result.Old = fresh, len(result.Findings)-len(fresh)
	}
	return result, ctx.Err()
}

func (r *runner) checkFiles(files []string, problems []error) *Result {
	batches := &catalog.Batches{Project: r.Analysis.Project, Locals: true, Size: r.batchSize}
	if batches.Splits(files) {
		return r.checkInBatches(batches, files, problems)
	}
	classes := &catalog.Catalog{Problems: problems}
	classes.AddFiles(r.ctx, r.Analysis, files, true)
	findings := r.keep(r.Checker, r.Check(classes))
	return &Result{Totals: r.totalsOf(classes), Findings: findings}
}

// keep returns a checker's findings as plain data. Only those that may be reported get their details.
func (r *runner) keep(c *Checker, findings []*rules.Finding) []*Finding {
	all := c.plainAll(findings)
	if r.addDetails == nil {
		return all
	}
	old := r.baseline.inPlace(all)
	var wanted []*rules.Finding
	for i, f := range findings {
		if !old[all[i]] {
			wanted = append(wanted, f)
		}
	}
	if len(wanted) > 0 {
		r.addDetails(c, wanted, slices.DeleteFunc(slices.Clone(all), func(f *Finding) bool { return old[f] }))
	}
	return all
}

// Result returns the outcome of Check, given its catalog and its findings.
func (c *Checker) Result(classes *catalog.Catalog, findings []*rules.Finding) *Result {
	return &Result{Totals: c.totalsOf(classes), Findings: c.plainAll(findings)}
}
