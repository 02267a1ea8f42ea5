package lsp

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// Tests change these, so that a small folder takes the paths of a large one.
var (
	// How many files share an analysis. A larger batch takes less time in all, but an edit makes more files stale.
	urgentBatch, laterBatch = 16, 64

	// rest is the wait before the work that is unlikely to change any diagnostic. Between two quick keystrokes
	// it would be lost, and would slow the requests.
	rest = 300 * time.Millisecond
)

// pass brings the index and the diagnostics up to date with one snapshot, until an edit cancels it.
// What it has finished by then is kept.
type pass struct {
	ctx context.Context
	*snapshot
	publisher    *publisher
	refreshHints func()
}

// run starts with what the user is waiting for: the open files, and then those that the edits are likely to affect.
func (p *pass) run() {
	if p.index.knowledge().survey != nil {
		p.walk() // which spares each request its own
	}
	p.checkOpen()
	if known := p.index.knowledge(); known.survey != nil && len(known.edited) <= manyEdits {
		likely := p.onlyStale(&p.index.checked, p.likelyAffected(known))
		for files := range slices.Chunk(likely[:min(len(likely), laterBatch)], urgentBatch) {
			p.check(p.snapshot, files)
		}
		p.awaitPause()
		p.checkMany(slices.Sorted(slices.Values(p.onlyStale(&p.index.checked, likely))))
	}
	p.walk()
	if !p.summarizeRest() {
		return
	}
	p.makeTable()
	p.checkOpen()
	p.checkMany(p.stale(&p.index.checked))
	p.tellOfMissingPackages()
}

// awaitPause waits for the user to stop typing, unless the folder is small.
func (p *pass) awaitPause() {
	if len(p.index.knowledge().walked) > laterBatch {
		select {
		case <-p.ctx.Done():
		case <-time.After(rest):
		}
	}
}

// stale returns the files that a tracker has to do; none once the pass is cancelled.
func (p *pass) stale(t *tracker) (paths []string) {
	p.index.update(p.ctx, func() { paths = t.staleFiles() })
	return paths
}

// onlyStale keeps those of some paths that a tracker has to do, each once.
func (p *pass) onlyStale(t *tracker, paths []string) (stale []string) {
	seen := map[string]bool{}
	p.index.update(p.ctx, func() {
		for _, path := range paths {
			if t.stale[path] && !seen[path] {
				seen[path], stale = true, append(stale, path)
			}
		}
	})
	return stale
}

// likelyAffected summarizes the edited files, and returns the others whose findings may well have changed, the likeliest
// first: those of the subclasses of the edited classes, and those that rest on a call or an override that has come or gone.
func (p *pass) likelyAffected(known knowledge) []string {
	asking := p.summarize(p.snapshot, p.onlyStale(&p.index.summarized, slices.Sorted(maps.Keys(known.edited))))
	a := p.analyzerKnowing(p.snapshot, known)
	view := a.edited()
	var mayConflict, mayBeMended, others []string
	for _, change := range a.changes() {
		for _, c := range view.fresh.files[change.path].classes {
			if !change.isAbout(c.bareName) {
				continue
			}
			for _, below := range shallowestFirst(view.descendants(c.id)) {
				switch {
				case change.mayConflict(c, below):
					mayConflict = append(mayConflict, below.home)
				case p.index.hasFindings(below.home):
					mayBeMended = append(mayBeMended, below.home)
				default:
					others = append(others, below.home)
				}
			}
		}
	}
	return slices.Concat(a.outdated(), mayConflict, mayBeMended, others, asking, a.findOutdated())
}

func (p *pass) walk() {
	if p.ctx.Err() == nil && p.index.knowledge().mustWalk {
		walked, shown := p.snapshot.walk(), p.publisher.paths(p.folder)
		p.index.update(p.ctx, func() {
			p.index.setWalked(walked)
			p.index.checked.redo(shown...) // some may be from before the settings changed
		})
	}
}

// analyzer returns one for a batch.
func (p *pass) analyzer(s *snapshot) *analyzer { return p.analyzerKnowing(s, p.index.knowledge()) }

// analyzerKnowing returns one that takes the other files' summaries as they are. When one of those changes, the
// diagnostics that rest on it are made again.
func (p *pass) analyzerKnowing(s *snapshot, known knowledge) *analyzer {
	a := newAnalyzer(p.ctx, s, known)
	a.applyRebasings(known.rebasers)
	a.outdated = a.editedOrMoved
	if known.survey == nil {
		a.outdated = func() []string { return nil } // that is every file, and a first look doesn't wait for those
	}
	return a
}

// summarizeRest repeats, as one summary may outdate others. It reports whether it got through.
func (p *pass) summarizeRest() bool {
	for stale := p.stale(&p.index.summarized); len(stale) > 0; stale = p.stale(&p.index.summarized) {
		if !inBatches(p.ctx, stale, laterBatch, func(files []string) { p.summarize(p.transient(), files) }) {
			return false
		}
	}
	return true
}

// summarize does one batch. It returns the files whose diagnostics rest on something that has changed in the summaries.
func (p *pass) summarize(s *snapshot, files []string) (affected []string) {
	if len(files) == 0 {
		return nil
	}
	a, lookups := newAnalyzer(p.ctx, s, p.index.knowledge()), map[resolve.Lookup]bool{}
	a.analysis.OnLookup(func(l resolve.Lookup) { lookups[l] = true })
	a.applyRebasings(a.known.rebasers)
	summaries := a.summarize(slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !a.covers(path) }), true)
	b := a.batch(files)
	for l := range lookups {
		b.lookups = append(b.lookups, markOf(l))
	}
	slices.Sort(b.lookups)
	p.index.update(p.ctx, func() {
		if !slices.Equal(a.known.rebasers, p.index.known.rebasers) {
			return // another batch has changed that meanwhile
		}
		p.index.summarized.done(b)
		for _, path := range files {
			if summaries[path] != nil {
				summaries[path].batch = b
			}
			affected = append(affected, p.index.setSummary(path, summaries[path])...)
		}
	})
	return affected
}

// makeTable gives requests the summaries, which are all up to date.
func (p *pass) makeTable() {
	var summaries map[string]*summary
	x, newSurvey := p.index, false
	x.update(p.ctx, func() {
		if x.known.hasMoves() || len(x.known.edited) > 0 {
			summaries, newSurvey = maps.Clone(x.summaries), x.known.hasMoves() || x.superseded > len(x.summaries)
		}
	})
	if summaries == nil {
		return
	}
	t, survey := newTable(summaries), x.knowledge().survey
	if newSurvey {
		survey = p.surveyOf(summaries)
	}
	x.update(p.ctx, func() {
		if x.known.table, x.known.survey, x.known.edited, x.known.moved = t, survey, nil, nil; newSurvey {
			x.superseded = 0
		}
	})
	if p.ctx.Err() == nil && len(p.own) > 0 {
		p.refreshHints() // those given so far may lack some subclasses
	}
}

func (p *pass) surveyOf(summaries map[string]*summary) *hierarchy.Survey {
	// Only a fix asks about the files that are excluded, so those are summarized when it does.
	ctx, files := context.WithoutCancel(p.ctx), p.project
	survey := hierarchy.NewSurvey(files, func(paths []string) []*hierarchy.Summary { return check.Summarize(ctx, files, paths) })
	for _, s := range summaries {
		if s.forRules != nil {
			survey.Add(s.forRules)
		}
	}
	survey.Prepare()
	return survey
}

// checkOpen checks those of the open files that are stale, the last to be edited first.
func (p *pass) checkOpen() {
	open := slices.SortedFunc(maps.Keys(p.own), func(a, b string) int { return p.documents[b].serial - p.documents[a].serial })
	for _, path := range p.onlyStale(&p.index.checked, open) {
		p.check(p.snapshot, []string{path})
	}
}

// checkMany takes sorted paths, so that a batch's files share most of their imports.
func (p *pass) checkMany(paths []string) {
	inBatches(p.ctx, paths, laterBatch, func(files []string) { p.check(p.transient(), files) })
}

// check publishes the diagnostics of one batch.
func (p *pass) check(s *snapshot, files []string) {
	if p.ctx.Err() != nil {
		return
	}
	a := p.analyzer(s)
	found := p.diagnose(a, files)
	for _, path := range files {
		p.publish(path, found[path])
	}
	if a.known.survey == nil {
		return // that was only a first look
	}
	b := a.batch(files)
	p.index.update(p.ctx, func() {
		p.index.checked.done(b)
		for _, path := range files {
			p.index.setFindings(path, found[path])
		}
	})
}

func (p *pass) diagnose(a *analyzer, paths []string) map[string][]diagnostic {
	checker, err := a.checker()
	if p.ctx.Err() != nil {
		return nil
	}
	if p.publisher.complainOnce(err); err != nil {
		return nil
	}
	found := map[string][]diagnostic{}
	for _, path := range paths {
		if !a.covers(path) || !p.checks(path) {
			continue
		}
		for _, f := range a.findingsIn(checker, path) {
			// Before the folder has been read, a subclass that excuses a finding may yet turn up.
			if rule, _ := rules.Named(f.Rule); a.known.survey != nil || !rule.NeedsProject {
				found[path] = append(found[path], a.diagnostic(f))
			}
		}
	}
	return found
}

// publish leaves out a closed file's missing packages, unless it is the one to tell of them.
func (p *pass) publish(path string, diagnostics []diagnostic) {
	if p.documents[path] == nil {
		p.index.update(p.ctx, func() {
			diagnostics = slices.DeleteFunc(slices.Clone(diagnostics), func(d diagnostic) bool {
				return d.missing != "" && p.index.firstToMiss[d.missing] != path
			})
		})
	}
	p.publisher.publish(p.ctx, p.snapshot, path, diagnostics)
}

// tellOfMissingPackages reports each in the first file that needs it, as mro check does.
func (p *pass) tellOfMissingPackages() {
	var findings map[string][]diagnostic
	p.index.update(p.ctx, func() {
		findings, p.index.firstToMiss = maps.Clone(p.index.findings), map[string]string{}
		for path, diagnostics := range findings {
			for _, d := range diagnostics {
				if first := p.index.firstToMiss[d.missing]; d.missing != "" && (first == "" || path < first) {
					p.index.firstToMiss[d.missing] = path
				}
			}
		}
	})
	for path, diagnostics := range findings {
		if slices.ContainsFunc(diagnostics, func(d diagnostic) bool { return d.missing != "" }) {
			p.publish(path, diagnostics)
		}
	}
}
