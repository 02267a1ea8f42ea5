package hierarchy

import (
	"slices"
	"sync"

	"github.com/mro/mro/internal/project"
)

// Survey holds the summaries of a project's files, for any number of analyses to share. It is safe for concurrent use.
type Survey struct {
	files     *project.Project
	summarize func(paths []string) []*Summary

	mutex     sync.Mutex
	entries   []surveyed
	byPath    map[string]int // in entries
	postings  map[Topic]*postings
	covered   extent // how far out all files are among the entries
	namesOwns bool   // a named file isn't installed
}

type surveyed struct {
	*Summary // nil once it is removed
	extent   extent
}

// extent is how far around the named files a question looks.
type extent uint8

const (
	named      extent = iota
	nearby            // and the files that a walk of the root takes
	everywhere        // and those that are excluded or ignored
)

// NewSurvey returns a survey of no files. When a question needs those below the root, it calls summarize for them.
// That may be nil, and then the survey holds only what it is given.
func NewSurvey(files *project.Project, summarize func(paths []string) []*Summary) *Survey {
	return &Survey{files: files, summarize: summarize, byPath: map[string]int{}, postings: map[Topic]*postings{}}
}

// Add makes files part of the project, wherever they are, in place of any earlier summaries of them.
func (s *Survey) Add(summaries ...*Summary) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, summary := range summaries {
		s.add(summary, named)
		s.namesOwns = s.namesOwns || isOwn(s.files, summary.Path)
	}
}

func (s *Survey) add(summary *Summary, within extent) {
	if i, known := s.byPath[summary.Path]; known {
		s.entries[i].Summary = nil
	}
	s.byPath[summary.Path], s.entries = len(s.entries), append(s.entries, surveyed{summary, within})
}

func (s *Survey) isNamed(path string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	i, known := s.byPath[path]
	return known && s.entries[i].extent == named
}

// cover summarizes the files below the root, unless only installed ones are named. The project in question has
// some modules of its own, which need no summary.
func (s *Survey) cover(within extent, p *Project) {
	if s.summarize == nil || !s.namesOwns && !p.addedOwn {
		return
	}
	for ; s.covered < within; s.covered++ {
		var paths []string
		if s.covered == nearby {
			paths = s.files.WalkAll()
		} else if !p.listed {
			paths, _ = s.files.Walk([]string{s.files.Root}) // what can't be read has no classes
		}
		isKnown := func(path string) bool { _, known := s.byPath[path]; return known || p.held[path] != nil }
		for _, summary := range s.summarize(slices.DeleteFunc(paths, isKnown)) {
			s.add(summary, s.covered+1)
		}
	}
}

// each visits the files that have a mark, in no order, with the number of times that they do.
func (s *Survey) each(within extent, p *Project, topic Topic, mark Mark, visit func(path string, times int)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.cover(within, p)
	p.asked.add(topic, mark)
	s.postingsOf(topic).each(mark, func(file, times int) {
		if entry := s.entries[file]; entry.Summary != nil && entry.extent <= within {
			visit(entry.Path, times)
		}
	})
}

// postingsOf returns those of a topic, for all entries.
func (s *Survey) postingsOf(topic Topic) *postings {
	if s.postings[topic] == nil {
		s.postings[topic] = new(postings)
	}
	x := s.postings[topic]
	for _, entry := range s.entries[x.files:] {
		var marks []Mark
		if entry.Summary != nil {
			marks = entry.marks[topic]
		}
		x.add(marks)
	}
	return x
}

// paths returns those of all files, in no order.
func (s *Survey) paths(within extent, p *Project) (paths []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.cover(within, p)
	p.asked.all = true
	for _, entry := range s.entries {
		if entry.Summary != nil && entry.extent <= within {
			paths = append(paths, entry.Path)
		}
	}
	return paths
}
