package check

import (
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// errorsApart is how many errors of one cause are still told one by one, each with its own fix.
const errorsApart = 4

// cause is what several classes may have in common that gives each the same finding: a definition, or two classes.
type cause struct {
	rule, subject string
	place         resolve.Place
	first, second classKey
}

// classKey is the same for a class in every analysis.
type classKey struct {
	name  string
	place resolve.Place
}

func (c *Checker) keyOf(class *resolve.Class) classKey {
	return classKey{class.Name(), c.Keep(class.Place)}
}

// causeOf returns the zero value if a finding is its class's alone.
func (c *Checker) causeOf(f *rules.Finding) cause {
	switch {
	case f.Definition == nil:
	case f.Cause.File != nil:
		return cause{rule: f.Rule, place: c.Keep(f.Cause)}
	case f.Wanted.First != nil:
		return cause{rule: f.Rule, subject: f.Subject, first: c.keyOf(f.Wanted.First), second: c.keyOf(f.Wanted.Second)}
	case f.Definition.Class.Failure != nil:
		if pair := conflictIn(f.Definition.Class); len(pair) == 2 {
			return cause{rule: f.Rule, first: c.keyOf(pair[0]), second: c.keyOf(pair[1])}
		}
	}
	return cause{}
}

// conflictIn returns the classes that keep one from being created, as they can't be ordered or combined.
func conflictIn(class *resolve.Class) (classes []*resolve.Class) {
	if class.Failure.Kind != resolve.InconsistentMRO {
		return class.Failure.Causes
	}
	for _, constraint := range explain.Cycle(class) {
		classes = append(classes, constraint.Before)
	}
	return classes
}

// Groups returns the indexes of the findings, with those of one cause together, in the order of each group's first.
func Groups(findings []*Finding) (groups [][]int) {
	byCause := map[cause][]int{}
	for i, f := range findings {
		if f.cause != (cause{}) {
			byCause[f.cause] = append(byCause[f.cause], i)
		}
	}
	for i, f := range findings {
		switch group := byCause[f.cause]; {
		case group == nil, f.Severity == explain.Error && len(group) <= errorsApart:
			groups = append(groups, []int{i})
		case group[0] == i:
			groups = append(groups, group)
		}
	}
	return groups
}
