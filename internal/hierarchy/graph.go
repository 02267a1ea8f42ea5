package hierarchy

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Graph is the inheritance among a list of classes, seen from above. What it returns must not be changed.
type Graph struct {
	classes    []*resolve.Class
	rank       map[*resolve.Class]int // in classes, from 1
	all        []*resolve.Class       // with their ancestors
	subclasses map[*resolve.Class][]*resolve.Class
	unsure     map[string][]*resolve.Class // by the bare name of a base that is unknown, or only a guess; made on demand
}

// NewGraph links classes, each listed once, to their bases.
func NewGraph(classes []*resolve.Class) *Graph {
	g := &Graph{classes: classes, rank: make(map[*resolve.Class]int, len(classes)), subclasses: map[*resolve.Class][]*resolve.Class{}}
	for i, class := range classes {
		g.rank[class] = i + 1
	}
	g.all = withAncestors(classes)
	for _, class := range g.all {
		for i, base := range class.Bases() {
			if slices.Index(class.Bases(), base) == i {
				g.subclasses[base] = append(g.subclasses[base], class)
			}
		}
	}
	return g
}

func withAncestors(classes []*resolve.Class) []*resolve.Class {
	return reachable(classes, func(class *resolve.Class) []*resolve.Class { return class.Bases() })
}

// reachable returns some classes and all that next leads to from them, each once, nearest first.
func reachable[C comparable](start []C, next func(C) []C) (found []C) {
	seen := make(map[C]bool, len(start))
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if class := queue[0]; !seen[class] {
			seen[class] = true
			found, queue = append(found, class), append(queue, next(class)...)
		}
	}
	return found
}

// Subclasses returns the classes that have this one as a direct base: those of the list, and those from
// elsewhere that lead down to one of them.
func (g *Graph) Subclasses(class *resolve.Class) []*resolve.Class { return g.subclasses[class] }

// Descendants returns the listed classes that inherit from this one, however remotely, in the list's order.
func (g *Graph) Descendants(class *resolve.Class) []*resolve.Class {
	return g.listed(reachable(g.subclasses[class], g.Subclasses))
}

// Leaves returns the listed classes that no other inherits from.
func (g *Graph) Leaves() []*resolve.Class {
	return slices.DeleteFunc(slices.Clone(g.classes), func(class *resolve.Class) bool { return len(g.subclasses[class]) > 0 })
}

// PossibleDescendants returns the listed classes that aren't known to inherit from this one, and yet may: they or
// their ancestors have an unknown or undecided base that is named like it, or like one of its descendants.
func (g *Graph) PossibleDescendants(class *resolve.Class) []*resolve.Class {
	if g.unsure == nil {
		g.indexUnsureBases()
	}
	if len(g.unsure) == 0 || class.Unknown {
		return nil
	}
	named := func(base *resolve.Class) []*resolve.Class { return g.unsure[base.BareName()] }
	return g.listed(PossiblyBelow(class, g.Subclasses, named, (*resolve.Class).IsSubclassOf))
}

// PossiblyBelow is the search of PossibleDescendants, for any record of classes. Its result is in no order.
// Given a class, named returns those that have its bare name among their UnsureBases.
func PossiblyBelow[C comparable](class C, subclasses, named func(C) []C, isSubclassOf func(C, C) bool) []C {
	possible := reachable([]C{class}, func(base C) []C {
		// In "class Session(other.Session)", the base can't be the class itself or one below it.
		isAncestor := func(other C) bool { return isSubclassOf(base, other) }
		return append(slices.DeleteFunc(slices.Clone(named(base)), isAncestor), subclasses(base)...)
	})
	sure := setOf(reachable([]C{class}, subclasses))
	return slices.DeleteFunc(possible, func(sub C) bool { return sure[sub] })
}

func (g *Graph) indexUnsureBases() {
	g.unsure = map[string][]*resolve.Class{}
	for _, class := range g.all {
		for _, name := range UnsureBases(class) {
			g.unsure[name] = append(g.unsure[name], class)
		}
	}
}

// UnsureBases returns the bare names of those of a class's bases that are unknown, or only a guess.
func UnsureBases(class *resolve.Class) (names []string) {
	if class.Unknown || class.Status() != resolve.Partial {
		return nil
	}
	for i, base := range class.Bases() {
		if base.Unknown || hasUndecidedBase(class) {
			names = append(names, slices.Compact([]string{base.BareName(), writtenName(class.BaseArg(i))})...)
		}
	}
	return names
}

// hasUndecidedBase reports whether a branch that can't be decided chooses one of a class's own bases.
func hasUndecidedBase(class *resolve.Class) bool {
	return slices.ContainsFunc(class.Doubts(), func(doubt *resolve.Doubt) bool {
		inherited := slices.ContainsFunc(class.Bases(), func(base *resolve.Class) bool { return slices.Contains(base.Doubts(), doubt) })
		return doubt.Kind == resolve.Branch && !inherited
	})
}

// writtenName returns the last name of a base such as Session, app.Session or Session[T]; or nothing.
func writtenName(arg *syntax.Arg) string {
	if arg == nil {
		return ""
	}
	if generic, ok := arg.Value.(*syntax.Subscript); ok {
		return syntax.LastName(generic.Value)
	}
	return syntax.LastName(arg.Value)
}

// listed keeps those of some classes that are in the list, in its order.
func (g *Graph) listed(classes []*resolve.Class) []*resolve.Class {
	classes = slices.DeleteFunc(classes, func(class *resolve.Class) bool { return g.rank[class] == 0 })
	slices.SortFunc(classes, func(a, b *resolve.Class) int { return g.rank[a] - g.rank[b] })
	return classes
}

func setOf[C comparable](classes []C) map[C]bool {
	set := make(map[C]bool, len(classes))
	for _, class := range classes {
		set[class] = true
	}
	return set
}
