package rules

import (
	"iter"

	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// custom counts the project's overrides of one definition.
type custom struct {
	all       int
	followers int // those that pass the call on
}

// strength is a way in which the overrides of a definition may agree on passing the call on.
type strength uint8

const (
	usual     strength = iota // nearly all but one do
	unanimous                 // there are others, and all of them do
)

func (c custom) is(wanted strength) bool {
	if wanted == unanimous {
		return c.followers > 0 && c.followers == c.all-1
	}
	return c.followers >= 2 && 10*c.followers >= 8*(c.all-1)
}

func (t topics) customOf(project *hierarchy.Project, replaced hierarchy.Mark) custom {
	return custom{project.Count(t.overrides, replaced), project.Count(t.extensions, replaced)}
}

type countsKey hierarchy.Mark

func (c *Context) customOf(o override) custom {
	return share(c, countsKey(o.mark()), func() custom { return c.topics.customOf(c.Hierarchy, o.mark()) })
}

type customKey struct {
	ancestor *resolve.Class
	name     string
	strength strength
}

// isCustom reports whether the other overrides of what one replaces agree on passing the call on.
func (c *Context) isCustom(o override, wanted strength) bool {
	return share(c, customKey{o.ancestor, o.name, wanted}, func() bool {
		topics, mark := c.topics, o.mark()
		return c.Hierarchy.Decide(func(project *hierarchy.Project) bool { return topics.customOf(project, mark).is(wanted) })
	})
}

// mark stands for the definition that an override replaces.
func (o override) mark() hierarchy.Mark {
	mark := hierarchy.MarkOf(o.ancestor.Name())
	if o.ancestor.Place.File != nil {
		mark = mark.With(o.ancestor.Place.File.Path)
	}
	return mark.With(o.name)
}

// overrideMarks returns a function that marks a module once for each of some overrides that is a method.
func overrideMarks(of func(*resolve.Class) []override) func(*resolve.Module) []hierarchy.Mark {
	return func(module *resolve.Module) (marks []hierarchy.Mark) {
		for _, o := range methodsOverriding(module, of) {
			marks = append(marks, o.mark())
		}
		return marks
	}
}

func methodsOverriding(module *resolve.Module, of func(*resolve.Class) []override) iter.Seq2[*resolve.Class, override] {
	return func(yield func(*resolve.Class, override) bool) {
		for _, d := range module.Definitions(true) {
			if d.Class.Node != d.Node {
				continue
			}
			for _, o := range of(d.Class) {
				if o.def != nil && !yield(d.Class, o) {
					return
				}
			}
		}
	}
}

type follower struct {
	class *resolve.Class
	def   *syntax.FuncDef
}

func (f follower) place() resolve.Place {
	return resolve.Place{File: f.class.Place.File, Span: f.def.Name.Span}
}

// followersRead bounds the overrides of one definition that are read to learn a habit.
const followersRead = 100

// followersOf returns the first of the project's overrides of a definition that pass the call on.
func (c *Context) followersOf(replaced override, most int) []follower {
	return share(c, followersKey{replaced.mark(), most}, func() []follower { return c.findFollowers(replaced, most) })
}

type followersKey struct {
	replaced hierarchy.Mark
	most     int
}

func (c *Context) findFollowers(replaced override, most int) (found []follower) {
	mark := replaced.mark()
	for module := range c.Hierarchy.Marked(c.topics.extensions, mark) {
		for class, o := range methodsOverriding(module, c.extensionsIn) {
			if o.name != replaced.name || o.mark() != mark {
				continue
			}
			if found = append(found, follower{class, o.def}); len(found) == most {
				return found
			}
		}
	}
	return found
}
