package check

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/syntax"
)

// A large project is checked in two passes, in batches and on every core, as nearly every class has no finding.
//
//  1. The first pass takes every file. It summarizes each, and tries the rules as if its batch were the whole project.
//     A statement stays a suspect if a rule finds something, or if the summaries then refute what a rule assumed.
//  2. The second pass has all the summaries. It applies those rules to those statements, and reports what they find.
//
// So the first pass decides no finding: it only spares work.

// suspects holds the files that may have something to report and, in each, the rules that may, by class statement.
type suspects map[string]map[syntax.Pos][]*rules.Rule

func (s suspects) addFile(path string) {
	if s[path] == nil {
		s[path] = map[syntax.Pos][]*rules.Rule{}
	}
}

func (s suspects) add(path string, start syntax.Pos, by ...*rules.Rule) {
	s.addFile(path)
	s[path][start] = append(s[path][start], by...)
}

func (s suspects) has(d *resolve.Definition) bool {
	_, has := s[d.Module.Path][d.Node.Start]
	return has
}

func (s suspects) files() []string { return slices.Sorted(maps.Keys(s)) }

// screened is what the first pass makes of a batch.
type screened struct {
	summaries  []*hierarchy.Summary
	totals     Totals
	suspicions []suspicion
	asAWhole   suspects // for the rules that judge all files at once
}

// suspicion is a rules.Suspicion of the statement at a place.
type suspicion struct {
	rules.Suspicion
	path  string
	start syntax.Pos
}

func (r *runner) checkInBatches(batches *catalog.Batches, files []string, problems []error) *Result {
	undecided, asAWhole, totals := r.screen(batches, files)
	r.texts = &texts{byPath: map[string][]*syntax.File{}}
	batches.ApplyRebasings(r.Analysis)
	r.Hierarchy.CountPatches()

	var ofFiles []*Finding
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() { crash.Guard(r.ctx, nil, func() { ofFiles = r.checkAsAWhole(asAWhole, problems) }) })
	ofClasses := r.secondPass(batches, undecided)
	meanwhile.Wait()

	findings := append(ofClasses, ofFiles...)
	slices.SortStableFunc(findings, func(a, b *Finding) int { return a.rank.compare(b.rank) })
	return &Result{Totals: totals, Findings: findings}
}

// screen makes the first pass. The checker's survey gets the summaries.
func (c *Checker) screen(batches *catalog.Batches, files []string) (undecided, asAWhole suspects, totals Totals) {
	undecided, asAWhole = suspects{}, suspects{}
	var suspicions []suspicion
	for _, batch := range catalog.Gather(c.ctx, batches, files, c.firstPass) {
		c.survey.Add(batch.summaries...)
		totals.add(batch.totals)
		suspicions = append(suspicions, batch.suspicions...)
		maps.Copy(asAWhole, batch.asAWhole)
	}
	for _, s := range suspicions {
		if s.Unless == nil || !s.Unless.Holds(c.Hierarchy) {
			undecided.add(s.path, s.start, s.Rule)
		}
	}
	return undecided, asAWhole, totals
}

func (c *Checker) firstPass(a *resolve.Analysis, classes *catalog.Catalog) screened {
	part := c.sibling(a, hierarchy.Part(a))
	part.add(classes)
	s := screened{summaries: part.summaries(classes), totals: part.totalsOf(classes), asAWhole: suspects{}}
	for _, d := range classes.Definitions {
		d.Guard(func() {
			for _, each := range part.Suspicions(c.rules, d) {
				s.suspicions = append(s.suspicions, suspicion{each, d.Module.Path, d.Node.Start})
			}
		})
	}
	for _, f := range part.ApplyToFiles(c.rules, classes, part.applies) {
		if f.Definition != nil {
			s.asAWhole.add(f.Path, f.Definition.Node.Start)
		}
	}
	for _, module := range classes.Modules {
		if module.File == nil || len(module.File.Errors) > 0 || len(part.RefusedCalls(module)) > 0 {
			s.asAWhole.addFile(module.Path)
		}
	}
	return s
}

// A question about a suspect may load many files. So a batch of the second pass has few suspects, and ends early once its
// analysis holds much source.
const (
	suspectsPerBatch = 24
	fewestBatches    = 6       // for several cores
	mostBatches      = 32      // as each may search all files
	fullAnalysis     = 8 << 20 // bytes
)

// secondPass returns the findings of the suspects. It takes them in batches that don't depend on the number of cores.
func (r *runner) secondPass(batches *catalog.Batches, undecided suspects) []*Finding {
	files := undecided.files()
	size := cmp.Or(r.batchSize, max(suspectsPerBatch, len(files)/mostBatches))
	chunks := slices.Collect(slices.Chunk(files, min(size, len(files)/fewestBatches+1)))
	found := make([][]*Finding, len(chunks))
	parallel.Each(len(chunks), func(i int) {
		for rest := chunks[i]; len(rest) > 0 && r.ctx.Err() == nil; {
			a := resolve.New(r.ctx, r.Analysis.Project.Transient())
			batches.ApplyRebasings(a)
			var some []*Finding
			some, rest = r.checkBatch(a, rest, undecided)
			found[i] = append(found[i], some...)
		}
	})()
	return slices.Concat(found...)
}

// checkBatch takes files until its analysis is full, and returns the rest.
func (r *runner) checkBatch(a *resolve.Analysis, files []string, undecided suspects) (kept []*Finding, rest []string) {
	batch := r.sibling(a, hierarchy.New(a, r.survey, nil))
	batch.Hierarchy.CountPatches()
	var findings []*rules.Finding
	taken := 0
	for full := false; taken < len(files) && !full; taken, full = taken+1, sourceIn(a) > fullAnalysis {
		classes := new(catalog.Catalog)
		classes.AddFiles(r.ctx, a, files[taken:taken+1], true)
		batch.add(classes)
		for _, d := range classes.Definitions {
			if by := undecided[d.Module.Path][d.Node.Start]; len(by) > 0 {
				findings = append(findings, batch.findingsOf(d, by)...)
			}
		}
	}
	batch.share = float64(taken) / float64(len(undecided))
	crash.Guard(r.ctx, nil, func() { kept = r.keep(batch, batch.reported(findings)) })
	return kept, files[taken:]
}

// ShareOf returns how much of a whole run's budget falls to this checker: all, unless it has one batch of many.
func (c *Checker) ShareOf(budget int) int { return int(float64(budget) * cmp.Or(c.share, 1)) }

// sourceIn returns how many bytes of it an analysis holds.
func sourceIn(a *resolve.Analysis) (bytes int) {
	for _, tree := range a.Trees() {
		bytes += len(tree.Text)
	}
	return bytes
}

// checkAsAWhole applies the rules that judge all files at once, and so report a cause that many share only once.
func (r *runner) checkAsAWhole(some suspects, problems []error) []*Finding {
	classes := &catalog.Catalog{Problems: problems}
	classes.AddFiles(r.ctx, r.Analysis, some.files(), true)
	classes.Definitions = slices.DeleteFunc(classes.Definitions, func(d *resolve.Definition) bool { return !some.has(d) })
	r.add(classes)
	return r.keep(r.Checker, r.reported(r.ApplyToFiles(r.rules, classes, r.applies)))
}

// Summarize returns the summaries of some files, for a hierarchy.Survey. It works in batches, on every core.
func Summarize(ctx context.Context, p *project.Project, files []string) []*hierarchy.Summary {
	summarize := func(a *resolve.Analysis, classes *catalog.Catalog) []*hierarchy.Summary {
		return SummarizeModules(ctx, a, classes.Modules)
	}
	return slices.Concat(catalog.Gather(ctx, &catalog.Batches{Project: p, Locals: true}, files, summarize)...)
}

// SummarizeModules is Summarize for some modules of an analysis.
func SummarizeModules(ctx context.Context, a *resolve.Analysis, modules []*resolve.Module) []*hierarchy.Summary {
	part, _ := newChecker(ctx, a, members.New(), nil, hierarchy.Part(a)) // only a rule's settings can fail
	return part.summaries(&catalog.Catalog{Modules: modules})
}

func (c *Checker) summaries(classes *catalog.Catalog) []*hierarchy.Summary {
	summaries := make([]*hierarchy.Summary, len(classes.Modules))
	for i, module := range classes.Modules {
		summaries[i] = c.Hierarchy.Summarize(module)
	}
	return summaries
}
