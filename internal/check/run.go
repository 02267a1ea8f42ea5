package check

import (
	"context"
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// Result is the outcome of checking some paths.
type Result struct {
	*Checker
	Project  *project.Project
	Classes  *catalog.Catalog // of a large project, only the statements and the modules that may have something to report
	Totals   Totals
	Findings []*rules.Finding
	Old      int // how many more were left out, as Options.Baseline has them
}

// Run checks the files at and below the paths, or below the working folder if there are none.
func Run(ctx context.Context, p *project.Project, paths []string, options Options) (*Result, error) {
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
	result := c.checkFiles(files, problems, options.BatchSize)
	if options.Baseline != nil {
		fresh := options.Baseline.fresh(a, result.Findings)
		result.Findings, result.Old = fresh, len(result.Findings)-len(fresh)
	}
	return result, ctx.Err()
}

func (c *Checker) checkFiles(files []string, problems []error, batchSize int) *Result {
	batches := &catalog.Batches{Project: c.Analysis.Project, Locals: true, Size: batchSize}
	classes := &catalog.Catalog{Problems: problems}
	if !batches.Splits(files) {
		classes.AddFiles(c.ctx, c.Analysis, files, true)
		return c.Result(classes)
	}
	worthChecking, totals := c.screen(batches, files)
	classes.AddFiles(c.ctx, c.Analysis, worthChecking.files(), true)
	classes.Definitions = slices.DeleteFunc(classes.Definitions, func(d *resolve.Definition) bool { return !worthChecking.has(d) })
	result := c.Result(classes)
	result.Totals = totals
	return result
}

// Result is Check, with what it was asked about.
func (c *Checker) Result(classes *catalog.Catalog) *Result {
	return &Result{Checker: c, Project: c.Analysis.Project, Classes: classes, Totals: totalsOf(classes), Findings: c.Check(classes)}
}
