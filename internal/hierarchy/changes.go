package hierarchy

import (
	"maps"
	"slices"
)

// This file serves a caller that keeps a Survey over many edits, and must know which answers an edit has outdated.

type question struct {
	topic Topic
	mark  Mark
}

// Questions is a set of questions about a project. The zero value is empty.
type Questions struct {
	marked map[question]struct{}
	all    bool // the text of every file was searched
}

func (q *Questions) add(topic Topic, mark Mark) {
	if q.marked == nil {
		q.marked = map[question]struct{}{}
	}
	q.marked[question{topic, mark}] = struct{}{}
}

// Asked returns the questions so far. What has been concluded from them holds until Changed gives one of them.
func (p *Project) Asked() Questions { return Questions{maps.Clone(p.asked.marked), p.asked.all} }

// Changed returns the questions to which two summaries of a file give different answers. Either may be nil.
func Changed(before, after *Summary) (changed Questions) {
	counts := map[question]int{}
	for i, s := range []*Summary{before, after} {
		if s == nil {
			continue
		}
		for topic, marks := range s.marks {
			for _, mark := range marks {
				counts[question{Topic(topic), mark}] += 2*i - 1
			}
		}
	}
	for q, count := range counts {
		if count != 0 {
			changed.add(q.topic, q.mark)
		}
	}
	return changed
}

// Any reports whether there is a question about a mark.
func (q Questions) Any() bool { return len(q.marked) > 0 }

// SearchedAll reports whether any edit of any file may change an answer.
func (q Questions) SearchedAll() bool { return q.all }

// Overlap reports whether two sets have a question about the same mark.
func (q Questions) Overlap(other Questions) bool {
	if len(other.marked) < len(q.marked) {
		q, other = other, q
	}
	for each := range q.marked {
		if _, has := other.marked[each]; has {
			return true
		}
	}
	return false
}

// Remove takes a file out of the project.
func (s *Survey) Remove(path string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if i, known := s.byPath[path]; known {
		s.entries[i].Summary = nil
		delete(s.byPath, path)
	}
}

// Prepare does now what the first question about each topic would have to.
func (s *Survey) Prepare() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if i := slices.IndexFunc(s.entries, func(entry surveyed) bool { return entry.Summary != nil }); i >= 0 {
		for topic := range s.entries[i].marks {
			s.postingsOf(Topic(topic))
		}
	}
}
