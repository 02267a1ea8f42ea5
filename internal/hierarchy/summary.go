package hierarchy

import (
	"hash/maphash"
	"slices"

	"github.com/mro/mro/internal/resolve"
)

// Summary says which questions a module is worth loading for. It is plain data, and outlives its analysis.
type Summary struct {
	Path  string
	marks [][]Mark // by Topic, each in order
}

// Mark is the hash of something that a module has to do with, such as a class that it inherits from.
type Mark uint64

var seed = maphash.MakeSeed()

// MarkOf returns the mark of a name.
func MarkOf(name string) Mark { return Mark(maphash.String(seed, name)) }

// With returns the mark of a name within what this one stands for.
func (m Mark) With(name string) Mark { return m*0x9E3779B97F4A7C15 + MarkOf(name) }

// Topic is one sort of mark.
type Topic int

// The topics of this package. Others come from NewTopic.
const (
	ancestorTopic  Topic = iota // the origins of its class statements' classes, and of their ancestors
	madeTopic                   // the same for its calls that make a class
	unreachedTopic              // the written names of the bases of statements that this version and platform don't reach
	calleeTopic                 // the names that it may call
	patchedTopic                // the paths of the other modules whose classes it writes to
)

func (p *Project) ownTopics() []func(*resolve.Module) []Mark {
	return []func(*resolve.Module) []Mark{ancestorMarks, p.madeMarks, unreachedMarks, p.calleeMarks, patchedMarks}
}

// NewTopic adds a sort of mark, before any question is asked. Projects that share a Survey must add the same ones.
func (p *Project) NewTopic(marksOf func(*resolve.Module) []Mark) Topic {
	p.topics = append(p.topics, marksOf)
	return Topic(len(p.topics) - 1)
}

// Summarize returns the summary of a module of the project's analysis.
func (p *Project) Summarize(module *resolve.Module) *Summary {
	s := &Summary{Path: module.Path, marks: make([][]Mark, len(p.topics))}
	for topic := range s.marks {
		s.marks[topic] = p.marksOf(module, Topic(topic))
	}
	return s
}

type marksKey struct {
	module *resolve.Module
	topic  Topic
}

func (p *Project) marksOf(module *resolve.Module, topic Topic) []Mark {
	marks, done := p.marks[marksKey{module, topic}]
	if !done && module.File != nil {
		module.Guard(func() { marks = p.topics[topic](module) })
		slices.Sort(marks)
		p.marks[marksKey{module, topic}] = marks
	}
	return marks
}

func patchedMarks(module *resolve.Module) (marks []Mark) {
	for _, path := range module.Patched() {
		marks = append(marks, MarkOf(path))
	}
	return marks
}
