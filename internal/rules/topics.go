package rules

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// topics are what the rules add to a module's summary, so that they can ask about all of the project without loading it.
type topics struct {
	overrides    hierarchy.Topic // the definitions that its methods replace
	extensions   hierarchy.Topic // those to which they pass the call on
	droppers     hierarchy.Topic // and do so without some of their arguments
	mixinMethods hierarchy.Topic // the methods of its classes, and of their ancestors, that may be mixins
	privateNames hierarchy.Topic // that its classes, or their ancestors, bind
}

func (c *Context) newTopics() topics {
	return topics{
		overrides:    c.Hierarchy.NewTopic(overrideMarks(c.overridesIn)),
		extensions:   c.Hierarchy.NewTopic(overrideMarks(c.extensionsIn)),
		droppers:     c.Hierarchy.NewTopic(overrideMarks(c.droppersIn)),
		mixinMethods: c.Hierarchy.NewTopic(marksOfAncestors(c.mixinMarks)),
		privateNames: c.Hierarchy.NewTopic(marksOfAncestors(c.privateMarks)),
	}
}

// marksOfAncestors returns a function that gives a module the marks of its classes, and of those of their ancestors
// that no module has had yet. One is enough to find a class by, and a popular base would otherwise have thousands.
func marksOfAncestors(marksOf func(*resolve.Class) []hierarchy.Mark) func(*resolve.Module) []hierarchy.Mark {
	seen := map[*resolve.Class]bool{}
	return func(module *resolve.Module) (marks []hierarchy.Mark) {
		for _, class := range hierarchy.AncestorsIn(module) {
			if !seen[class] || class.Module == module {
				seen[class], marks = true, append(marks, marksOf(class)...)
			}
		}
		return marks
	}
}

func (c *Context) privateMarks(class *resolve.Class) (marks []hierarchy.Mark) {
	for _, name := range c.Index.Outline(class).Names() {
		if dotted.IsPrivate(name) {
			marks = append(marks, hierarchy.MarkOf(name))
		}
	}
	return marks
}

func (c *Context) mixinMarks(class *resolve.Class) (marks []hierarchy.Mark) {
	if !c.mayBeMixin(class) {
		return nil
	}
	for _, def := range c.Index.Outline(class).Defs() {
		marks = append(marks, hierarchy.MarkOf(def.Name.Name))
	}
	return marks
}

// maxMixinDepth bounds the MRO of a class that is taken for a mixin.
const maxMixinDepth = 5

// mayBeMixin is false if the outlines show that a class has many ancestors, or one with a constructor.
func (c *Context) mayBeMixin(class *resolve.Class) bool {
	return class.MRO() != nil && len(class.MRO()) <= maxMixinDepth && !slices.ContainsFunc(class.MRO(), func(ancestor *resolve.Class) bool {
		outline := c.Index.Outline(ancestor)
		def := cmp.Or(outline.Def("__init__"), outline.Def("__new__"))
		return def != nil && (len(ancestor.MRO()) > 2 || !mayTakeRest(ancestor, def))
	})
}

// mayTakeRest is false if a method is sure to have neither *args nor **kwargs.
func mayTakeRest(class *resolve.Class, def *syntax.FuncDef) bool {
	return class.Place.File.MayHold(syntax.Span{Start: def.Name.End, End: def.BodySpan.Start}, "*")
}

// mixinWith returns a class that defines a method, has no constructor, and that another class could have as a base:
// one of the project's, or one that they already use. It is nil if there is none.
func (c *Context) mixinWith(name string, class *resolve.Class) *resolve.Class {
	isNamed := func(def *syntax.FuncDef) bool { return def.Name.Name == name }
	for module := range c.Hierarchy.Marked(c.topics.mixinMethods, hierarchy.MarkOf(name)) {
		for _, mixin := range hierarchy.AncestorsIn(module) {
			defines := slices.ContainsFunc(c.Index.Outline(mixin).Defs(), isNamed) && c.mayBeMixin(mixin)
			if defines && !mixin.IsSubclassOf(class) && !slices.ContainsFunc(mixin.MRO(), c.hasConstructor) && !c.isInstantiated(mixin) {
				return mixin
			}
		}
	}
	return nil
}
