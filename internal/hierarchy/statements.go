package hierarchy

import (
	"iter"
	"slices"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// statementIndex links the classes of one module's statements, and their ancestors, to their subclasses.
type statementIndex struct {
	byOrigin    map[any][]*resolve.Class
	subclasses  map[*resolve.Class][]*resolve.Class // the direct ones
	definitions map[*resolve.Class][]*resolve.Definition
}

// origin is the same for all the classes that one statement makes: a factory's makes many, and an edit of it changes them all.
func origin(class *resolve.Class) any {
	if class.Node != nil {
		return class.Node
	}
	return class
}

// originMark is the same for an origin in every analysis, even after an edit has moved it.
func originMark(class *resolve.Class) Mark {
	if class.Node == nil {
		return MarkOf(class.Name())
	}
	return MarkOf(class.Place.File.Path).With(class.Node.Name.Name)
}

func originMarks(classes []*resolve.Class) []Mark {
	marks := make([]Mark, len(classes))
	for i, class := range classes {
		marks[i] = originMark(class)
	}
	return marks
}

func ancestorMarks(module *resolve.Module) []Mark { return originMarks(AncestorsIn(module)) }

// AncestorsIn returns the classes of a module's statements, and their ancestors.
func AncestorsIn(module *resolve.Module) []*resolve.Class {
	var classes []*resolve.Class
	for _, d := range module.Definitions(true) {
		classes = append(classes, d.Class)
	}
	return withAncestors(classes)
}

// Below returns the statements that make the classes, and those that inherit from them, nearest first.
func (p *Project) Below(classes ...*resolve.Class) []*resolve.Definition {
	return p.below(nearby, classes)
}

func (p *Project) below(within extent, classes []*resolve.Class) []*resolve.Definition {
	var generations [][]*resolve.Definition
	for module := range p.marked(within, ancestorTopic, originMarks(classes)...) {
		for depth, d := range p.statementsOf(module).below(classes) {
			for len(generations) <= depth {
				generations = append(generations, nil)
			}
			generations[depth] = append(generations[depth], d)
		}
	}
	return slices.Concat(generations...)
}

// AnyBelow reports whether one of the statements of Below passes a test. It loads no more modules than it must.
func (p *Project) AnyBelow(class *resolve.Class, test func(*resolve.Definition) bool) bool {
	for module := range p.marked(nearby, ancestorTopic, originMark(class)) {
		for _, d := range p.statementsOf(module).below([]*resolve.Class{class}) {
			if test(d) {
				return true
			}
		}
	}
	return false
}

func (p *Project) statementsOf(module *resolve.Module) *statementIndex {
	x := p.statements[module]
	if x != nil {
		return x
	}
	x = &statementIndex{map[any][]*resolve.Class{}, map[*resolve.Class][]*resolve.Class{}, map[*resolve.Class][]*resolve.Definition{}}
	for _, d := range module.Definitions(true) {
		x.definitions[d.Class] = append(x.definitions[d.Class], d)
	}
	for _, class := range AncestorsIn(module) {
		x.byOrigin[origin(class)] = append(x.byOrigin[origin(class)], class)
		for _, base := range class.Bases() {
			x.subclasses[base] = append(x.subclasses[base], class)
		}
	}
	p.statements[module] = x
	return x
}

// below yields the statements at and below some classes, each with its distance from them.
func (x *statementIndex) below(classes []*resolve.Class) iter.Seq2[int, *resolve.Definition] {
	return func(yield func(int, *resolve.Definition) bool) {
		var generation []*resolve.Class
		for _, class := range classes {
			generation = append(generation, x.byOrigin[origin(class)]...)
		}
		seen := map[*resolve.Class]bool{}
		for depth := 0; len(generation) > 0; depth++ {
			var next []*resolve.Class
			for _, class := range generation {
				if seen[class] {
					continue
				}
				seen[class], next = true, append(next, x.subclasses[class]...)
				for _, d := range x.definitions[class] {
					if !yield(depth, d) {
						return
					}
				}
			}
			generation = next
		}
	}
}

// DefinitionOf returns the statement that stands for a class; nil if none does.
func DefinitionOf(class *resolve.Class) *resolve.Definition {
	if class.Module == nil || class.Recorded != nil {
		return nil
	}
	all := class.Module.Definitions(true)
	if class.Node != nil {
		if i := IndexOf(all, class.Node); i >= 0 && all[i].Class.Same(class) {
			return all[i]
		}
	}
	// A decorator may have put it in the place of a statement's own class.
	if i := slices.IndexFunc(all, func(d *resolve.Definition) bool { return d.Class.Same(class) }); i >= 0 {
		return all[i]
	}
	return nil
}

// IndexOf finds a statement among those of its module, or returns -1. They are in the order of the text, except for
// those that only a later pass of a loop reaches.
func IndexOf(definitions []*resolve.Definition, node *syntax.ClassDef) int {
	byStart := func(d *resolve.Definition, pos syntax.Pos) int { return int(d.Node.Start - pos) }
	if i, found := slices.BinarySearchFunc(definitions, node.Start, byStart); found {
		return i
	}
	return slices.IndexFunc(definitions, func(d *resolve.Definition) bool { return d.Node == node })
}
