package check

import (
	"context"
	"maps"
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/syntax"
)

// A large project is screened before it is checked, in batches and on every core, as nearly every class has no finding.
//
//  1. The first pass takes every file. It summarizes each, and tries the rules as if its batch were the whole project.
//     A statement stays a suspect if a rule finds something, or if the summaries then refute what a rule assumed.
//  2. The second pass has all the summaries. It applies those rules to those statements, and clears most of them.
//
// What is left is checked in one analysis, like a small project. So screening decides no finding: it only spares work.

// suspects holds the files that may have something to report and, in each, the rules that may, by class statement.
type suspects map[string]map[syntax.Pos][]*rules.Rule

func (s suspects) addFile(path string) {
	if s[path] == nil {
		s[path] = map[syntax.Pos][]*rules.Rule{}
	}
}

func (s suspects) add(d *resolve.Definition) { s.addAt(d.Module.Path, d.Node.Start) }

func (s suspects) addAt(path string, start syntax.Pos, by ...*rules.Rule) {
	s.addFile(path)
	s[path][start] = append(s[path][start], by...)
}

func (s suspects) has(d *resolve.Definition) bool {
	_, has := s[d.Module.Path][d.Node.Start]
	return has
}

func (s suspects) files() []string { return slices.Sorted(maps.Keys(s)) }

func (s suspects) merge(other suspects) {
	for path, statements := range other {
		s.addFile(path)
		maps.Copy(s[path], statements)
	}
}

// screened is what the first pass makes of a batch.
type screened struct {
	summaries     []*hierarchy.Summary
	totals        Totals
	suspicions    []suspicion
	worthChecking suspects
}

// suspicion is a rules.Suspicion of the statement at a place.
type suspicion struct {
	rules.Suspicion
	path  string
	start syntax.Pos
}

// screen returns the statements and the files that are worth checking, and counts all. The checker's survey gets their summaries.
func (c *Checker) screen(batches *catalog.Batches, files []string) (worthChecking suspects, totals Totals) {
	undecided, worthChecking := suspects{}, suspects{}
	var suspicions []suspicion
	for _, batch := range catalog.Gather(c.ctx, batches, files, c.firstPass) {
		c.survey.Add(batch.summaries...)
		totals.add(batch.totals)
		suspicions = append(suspicions, batch.suspicions...)
		worthChecking.merge(batch.worthChecking)
	}
	for _, s := range suspicions {
		if s.Unless == nil || !s.Unless.Holds(c.Hierarchy) {
			undecided.addAt(s.path, s.start, s.Rule)
		}
	}
	batches.Shrink() // these files are few, and each takes longer
	secondPass := func(a *resolve.Analysis, classes *catalog.Catalog) suspects {
		return c.secondPass(a, classes, undecided)
	}
	for _, found := range catalog.Gather(c.ctx, batches, undecided.files(), secondPass) {
		worthChecking.merge(found)
	}
	batches.ApplyRebasings(c.Analysis)
	c.Hierarchy.CountPatches()
	return worthChecking, totals
}

func (c *Checker) firstPass(a *resolve.Analysis, classes *catalog.Catalog) screened {
	part := c.sibling(a, hierarchy.Part(a))
	part.add(classes)
	s := screened{summaries: part.summaries(classes), totals: totalsOf(classes), worthChecking: suspects{}}
	for _, d := range classes.Definitions {
		d.Guard(func() {
			for _, each := range part.Suspicions(c.rules, d) {
				s.suspicions = append(s.suspicions, suspicion{each, d.Module.Path, d.Node.Start})
			}
			if explain.Refused(d.Class) != nil { // a fix must know which classes fail as they are saved
				s.worthChecking.add(d)
			}
		})
	}
	for _, f := range part.ApplyToFiles(c.rules, classes, part.applies) {
		if f.Definition != nil {
			s.worthChecking.add(f.Definition)
		}
	}
	for _, module := range classes.Modules {
		if part.hasFaultOfItsOwn(module) {
			s.worthChecking.addFile(module.Path)
		}
	}
	return s
}

func (c *Checker) hasFaultOfItsOwn(module *resolve.Module) bool {
	return module.File == nil || len(module.File.Errors) > 0 || len(c.Mistakes(module)) > 0 || len(c.RefusedCalls(module)) > 0
}

func (c *Checker) secondPass(a *resolve.Analysis, classes *catalog.Catalog, undecided suspects) suspects {
	batch, found := c.sibling(a, hierarchy.New(a, c.survey, nil)), suspects{}
	batch.Hierarchy.CountPatches()
	for _, d := range classes.Definitions {
		if by := undecided[d.Module.Path][d.Node.Start]; len(by) > 0 && c.ctx.Err() == nil {
			d.Guard(func() {
				if len(batch.Apply(by, d)) > 0 {
					found.add(d)
				}
			})
		}
	}
	return found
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
