// Package hierarchy says which modules count as the project, who inherits from whom, and who makes instances.
package hierarchy

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Project is the code around the classes that a command is about: some modules that it holds, and the files of a
// Survey. Of those it loads only the ones whose summaries bear on a question.
// Like its analysis, it belongs to one goroutine at a time.
type Project struct {
	analysis *resolve.Analysis
	survey   *Survey                  // nil in a Part
	known    func() []*resolve.Module // nil once they are held
	listed   bool                     // what known returns stands for the files that a walk takes
	topics   []func(*resolve.Module) []Mark

	added    map[string]*resolve.Module // by path
	addedOwn bool                       // one of them is a file that isn't installed

	modules  []*resolve.Module          // those that are held: known, or added and not named in the survey
	held     map[string]*resolve.Module // the same, by path
	postings map[Topic]*postings

	assumed []*Assumption // by the work under way, in a Part

	scratch    []Mark    // for calleeMarks
	recent     [512]Mark // lets it skip most repeated marks; the rest do no harm
	asked      Questions // of the survey
	marks      map[marksKey][]Mark
	statements map[*resolve.Module]*statementIndex
	calls      map[callListing][]Dependent
	aliases    map[*syntax.File]map[string][]string
	direct     map[directCallsKey][]Instantiation
	searched   map[extent][]searchedFile
}

// New returns a project of the modules that will be added, the files of a survey, and what known returns.
// That may be nil, and is called only when a question needs it. Its modules take the place of their summaries.
func New(a *resolve.Analysis, survey *Survey, known func() []*resolve.Module) *Project {
	p := &Project{
		analysis: a, survey: survey, known: known, listed: known != nil, added: map[string]*resolve.Module{}, held: map[string]*resolve.Module{},
		postings: map[Topic]*postings{}, marks: map[marksKey][]Mark{}, statements: map[*resolve.Module]*statementIndex{},
		calls: map[callListing][]Dependent{}, aliases: map[*syntax.File]map[string][]string{},
		direct: map[directCallsKey][]Instantiation{}, searched: map[extent][]searchedFile{},
	}
	p.topics = p.ownTopics()
	return p
}

// Add makes a module part of the project, wherever it is.
func (p *Project) Add(module *resolve.Module) {
	if p.added[module.Path] == nil {
		p.added[module.Path], p.addedOwn = module, p.addedOwn || isOwn(p.analysis.Project, module.Path)
		if p.survey == nil || !p.survey.isNamed(module.Path) {
			p.hold(module)
		}
	}
}

func (p *Project) hold(module *resolve.Module) {
	if module.File != nil && p.held[module.Path] == nil {
		p.held[module.Path], p.modules = module, append(p.modules, module)
		clear(p.searched)
	}
}

func (p *Project) holdKnown() {
	if known := p.known; known != nil {
		p.known = nil
		for _, module := range known() {
			p.hold(module)
		}
	}
}

// Added returns the module that was added under a path; or nil.
func (p *Project) Added(path string) *resolve.Module { return p.added[path] }

// CountPatches lets what the survey's named files write to each other's classes count, as if all had been cataloged.
func (p *Project) CountPatches() {
	p.analysis.CountPatchesFrom(func(path string) (patchers []string) {
		p.survey.each(named, p, patchedTopic, MarkOf(path), func(patcher string, _ int) { patchers = append(patchers, patcher) })
		return patchers
	})
}

// Marked yields the modules that have a mark, by path. It loads each only when its turn comes.
func (p *Project) Marked(topic Topic, mark Mark) iter.Seq[*resolve.Module] {
	return p.marked(nearby, topic, mark)
}

func (p *Project) marked(within extent, topic Topic, marks ...Mark) iter.Seq[*resolve.Module] {
	return func(yield func(*resolve.Module) bool) {
		var paths []string
		for _, mark := range marks {
			p.eachMarked(within, topic, mark, func(path string, _ int) { paths = append(paths, path) })
		}
		slices.Sort(paths)
		for _, path := range slices.Compact(paths) {
			if module := p.module(path); module.File != nil && !yield(module) {
				return
			}
		}
		if p.survey == nil {
			for _, mark := range marks {
				p.Count(topic, mark) // for the assumption that there are no more
			}
		}
	}
}

// Count returns how many times the modules have a mark. It loads none.
func (p *Project) Count(topic Topic, mark Mark) int {
	count := p.count(topic, mark)
	p.assume(func(whole *Project) bool { return whole.count(topic, mark) == count })
	return count
}

func (p *Project) count(topic Topic, mark Mark) (count int) {
	p.eachMarked(nearby, topic, mark, func(_ string, times int) { count += times })
	return count
}

// eachMarked visits the paths of the modules that have a mark, in no order, with the number of times that they do.
func (p *Project) eachMarked(within extent, topic Topic, mark Mark, visit func(path string, times int)) {
	p.holdKnown()
	if p.survey != nil {
		p.survey.each(within, p, topic, mark, func(path string, times int) {
			if p.held[path] == nil {
				visit(path, times)
			}
		})
	}
	if p.postings[topic] == nil {
		p.postings[topic] = new(postings)
	}
	x := p.postings[topic]
	for x.files < len(p.modules) {
		x.add(p.marksOf(p.modules[x.files], topic))
	}
	x.each(mark, func(i, times int) { visit(p.modules[i].Path, times) })
}

func (p *Project) module(path string) *resolve.Module {
	if !IsFile(path) {
		return p.held[path]
	}
	return p.analysis.Module(path)
}

func isOwn(files *project.Project, path string) bool { return IsFile(path) && !files.Installed(path) }

// IsFile tells a file's path from the name of a sketch or of standard input.
func IsFile(path string) bool { return filepath.IsAbs(path) }

// Owns reports whether a file is the user's to edit: it was named, or is below the root and neither installed nor excluded.
func (p *Project) Owns(path string) bool {
	files := p.analysis.Project
	isBelowRoot := strings.HasPrefix(path, files.Root+string(filepath.Separator))
	if p.added[path] != nil || isBelowRoot && !files.Installed(path) && !files.Settings.Excluded(path) {
		return true
	}
	p.assume(func(whole *Project) bool { return !whole.Owns(path) })
	return p.survey != nil && p.survey.isNamed(path)
}
