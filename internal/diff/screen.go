package diff

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
)

// A large project is screened before it is compared with a revision, in batches and on every core.
//
//  1. The first pass takes the new side alone. A batch that has read no changed file, nor any whose classes a changed
//     one may write to, would give the same answers on the old side.
//  2. The second pass takes the other batches on both sides, and clears the files whose classes are all untouched.
//
// What is left is compared in one analysis of each side, like a small project. So screening only spares work.

// screen finds the files that need no comparison.
type screen struct {
	olds, news listing
	outside    []string         // the changed files that weren't asked about
	batches    *catalog.Batches // nil if there is to be no screening
	changes    *changes
	reach      *reach
	sought     sync.Map // the analyses that have looked for a module which has come or gone

	cleared   map[string]tally
	writers   [2]writers // of the old side, and of the new
	summaries []*hierarchy.Summary
	unchanged map[string]*hierarchy.Summary // those that hold for the old side too
}

// tally is what a cleared file adds to the counts of a Report.
type tally struct{ compared, guessed int }

func newScreen(olds, news listing, tree *files.Revision, options Options) *screen {
	s := &screen{olds: olds, news: news, cleared: map[string]tally{}, unchanged: map[string]*hierarchy.Summary{}}
	if tree == nil {
		return s
	}
	s.outside, _ = walkExisting(news.Project, changedOutside(news.paths, tree))
	if batches := (&catalog.Batches{Project: news.Project, Size: options.BatchSize}); options.Python == "" && batches.Splits(news.paths) {
		s.batches, s.changes = batches, changesOf(tree, news.Files)
		s.changes.untraceable = s.changes.untraceable || !slices.Equal(olds.Env.SearchPath, news.Env.SearchPath)
	}
	return s
}

func (s *screen) isSuspect(path string) bool {
	_, isCleared := s.cleared[path]
	return !isCleared
}

// isSharedStatement reports whether a class comes from a statement that would be matched with itself, if its file
// were cataloged.
func (s *screen) isSharedStatement(class *resolve.Class) bool {
	if s.batches == nil || class.Node == nil {
		return false
	}
	path := class.Module.Path
	return s.olds.has(path) && s.news.has(path) && !s.changes.include(path) && hierarchy.IndexOf(class.Module.Definitions(false), class.Node) >= 0
}

// surveyed is what the first pass makes of a batch.
type surveyed struct {
	files, loaded []string
	isReached     bool
	cleared       map[string]tally // unless it turns out to be reached
	writes        [2][]fileWrite
	summaries     []*hierarchy.Summary
}

func (s *screen) run(ctx context.Context) {
	if s.batches == nil {
		return
	}
	changed := slices.DeleteFunc(union(s.olds.paths, s.news.paths), func(path string) bool { return !s.changes.paths[path] })
	s.reach = newReach(s.olds.Project, s.news.Project, changed)
	s.batches.Prepare = s.watch
	batches := catalog.Gather(ctx, s.batches, s.news.paths, func(a *resolve.Analysis, classes *catalog.Catalog) surveyed {
		return s.firstPass(ctx, a, classes)
	})
	onlyOld := slices.DeleteFunc(slices.Clone(s.olds.paths), s.news.has)
	others := [2][]fileWrite{writesOf(resolve.New(ctx, s.olds.Project), onlyOld), writesOf(resolve.New(ctx, s.news.Project), s.outside)}
	written := map[string]bool{} // the files whose classes may be written to in another way now
	for _, b := range append(batches, surveyed{isReached: true, writes: others}) {
		for side, writes := range b.writes {
			for _, w := range writes {
				s.writers[side].add(w)
				written[w.to] = written[w.to] || b.isReached
			}
		}
	}
	var undecided []string
	for _, b := range batches {
		s.summaries = append(s.summaries, b.summaries...)
		if b.isReached || slices.ContainsFunc(b.loaded, func(path string) bool { return written[path] }) {
			undecided = append(undecided, b.files...)
			continue
		}
		maps.Copy(s.cleared, b.cleared)
		for _, summary := range b.summaries {
			s.unchanged[summary.Path] = summary
		}
	}
	s.batches.Prepare = func(a *resolve.Analysis) { s.writers[1].count(a) }
	for _, cleared := range catalog.Gather(ctx, s.batches, undecided, func(a *resolve.Analysis, classes *catalog.Catalog) map[string]tally {
		return s.secondPass(ctx, newSide(a, classes))
	}) {
		maps.Copy(s.cleared, cleared)
	}
}

func (s *screen) watch(a *resolve.Analysis) {
	if len(s.changes.modules) > 0 {
		a.OnLookup(func(l resolve.Lookup) {
			if s.changes.modules[l] {
				s.sought.Store(a, true)
			}
		})
	}
}

// hasMetChange reports whether what an analysis has answered so far may be different on the old side.
func (s *screen) hasMetChange(a *resolve.Analysis) bool {
	_, sought := s.sought.Load(a)
	return sought || s.changes.untraceable || slices.ContainsFunc(a.Loaded(), s.changes.include)
}

func (s *screen) firstPass(ctx context.Context, a *resolve.Analysis, classes *catalog.Catalog) surveyed {
	defer s.sought.Delete(a)
	b := surveyed{files: classes.Paths(), summaries: check.SummarizeModules(ctx, a, classes.Modules)}
	b.writes[0] = writesOf(a, b.files)
	b.writes[1] = b.writes[0]
	if !s.hasMetChange(a) {
		// To compare the side with itself reads every file that a real comparison would.
		side := newSide(a, classes)
		c := newComparer(side, side, s, s.reach)
		b.cleared = c.clearedFiles(matchInPlace(classes.Definitions, classes.Definitions))
		for _, w := range b.writes[1] {
			for _, d := range a.Module(w.to).Definitions(false) {
				d.Guard(func() { c.untouched(pair{d.Class, d.Class}) })
			}
		}
	}
	if b.loaded, b.isReached = a.Loaded(), s.hasMetChange(a); b.isReached {
		b.writes[0] = writesOf(resolve.New(ctx, s.olds.Transient()), slices.DeleteFunc(slices.Clone(b.files), func(path string) bool { return !s.olds.has(path) }))
	}
	return b
}

func (s *screen) secondPass(ctx context.Context, after *Side) map[string]tally {
	before := newSide(resolve.New(ctx, s.olds.Transient()), new(catalog.Catalog))
	s.writers[0].count(before.Analysis)
	before.AddFiles(ctx, before.Analysis, slices.DeleteFunc(after.Paths(), func(path string) bool { return !s.olds.has(path) }), false)
	c := newComparer(before, after, s, s.reach)
	for _, path := range slices.Clone(after.Loaded()) { // the changed ancestors
		if s.olds.has(path) && s.news.has(path) && s.changes.include(path) {
			c.identify(matchInPlace(before.Module(path).Definitions(false), after.Module(path).Definitions(false)))
		}
	}
	return c.clearedFiles(matchInPlace(before.Definitions, after.Definitions))
}

// clearedFiles returns the unchanged files of the new side that have no problem, and whose classes are all matched and untouched.
func (c *comparer) clearedFiles(m *matching[definition]) map[string]tally {
	cleared := map[string]tally{}
	for _, module := range c.after.Modules {
		if c.screen.olds.has(module.Path) && !c.screen.changes.include(module.Path) && unreadable(module) == nil {
			cleared[module.Path] = tally{}
		}
	}
	for _, d := range slices.Concat(m.olds, m.news) {
		delete(cleared, d.Module.Path)
	}
	for _, d := range c.after.Definitions {
		file, isCleared := cleared[d.Module.Path]
		if !isCleared {
			continue
		}
		delete(cleared, d.Module.Path)
		d.Guard(func() {
			if p := (pair{m.oldOf[d].Class, d.Class}); c.untouched(p) {
				if file.compared++; p.isGuess() {
					file.guessed++
				}
				cleared[d.Module.Path] = file
			}
		})
	}
	return cleared
}

// countWriters lets what the files that aren't cataloged do to the classes of others count.
func (s *screen) countWriters(before, after *resolve.Analysis) {
	s.writers[0].count(before)
	s.writers[1].count(after)
	for _, path := range s.outside { // they count on the old side, so they must on the new
		catalog.Of(after.Module(path), false)
	}
}

// surveys returns those of both sides, for the rules; none if all files are cataloged.
func (s *screen) surveys(ctx context.Context) (before, after *hierarchy.Survey) {
	if s.batches == nil {
		return nil, nil
	}
	before = hierarchy.NewSurvey(s.olds.Project, func(paths []string) (summaries []*hierarchy.Summary) {
		var missing []string
		for _, path := range paths {
			if summary := s.unchanged[path]; summary != nil {
				summaries = append(summaries, summary)
			} else {
				missing = append(missing, path)
			}
		}
		return append(summaries, check.Summarize(ctx, s.olds.Project, missing)...)
	})
	after = hierarchy.NewSurvey(s.news.Project, func(paths []string) []*hierarchy.Summary { return check.Summarize(ctx, s.news.Project, paths) })
	after.Add(s.summaries...)
	return before, after
}
