package check

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// Totals is what a check learns besides its findings.
type Totals struct {
	Files, Classes int
	Unchecked      []Unchecked    // the commonest first
	Refused        []hierarchy.ID // the statements whose classes CPython refuses
	Mistakes       []error        // in comments; see Checker.Mistakes

	addresses []address // of the classes, for a Baseline
}

// Unchecked is a number of classes to which the warnings could be applied only in part, or not at all, and the reason:
// the first doubt about their MRO.
type Unchecked struct {
	Reason  resolve.DoubtKind
	Classes int
}

func (c *Checker) totalsOf(classes *catalog.Catalog) (t Totals) {
	for _, d := range classes.Definitions {
		if c.notesAddresses {
			t.addresses = append(t.addresses, addressOf(d))
		}
		if explain.Refused(d.Class) != nil {
			t.Refused = append(t.Refused, hierarchy.DependentOf(d).ID)
		}
		doubts := d.Class.Doubts()
		if _, undefined := explain.UndefinedBase(d); len(doubts) > 0 && !undefined && rules.RefusedAt(d) == nil {
			t.addUnchecked(Unchecked{doubts[0].Kind, 1})
		}
	}
	for _, module := range classes.Modules {
		t.Mistakes = append(t.Mistakes, c.Mistakes(module)...)
	}
	t.add(Totals{Files: len(classes.Modules), Classes: len(classes.Definitions)})
	return t
}

func (t *Totals) add(more Totals) {
	t.Files, t.Classes, t.addresses = t.Files+more.Files, t.Classes+more.Classes, append(t.addresses, more.addresses...)
	t.Refused, t.Mistakes = append(t.Refused, more.Refused...), append(t.Mistakes, more.Mistakes...)
	for _, some := range more.Unchecked {
		t.addUnchecked(some)
	}
	slices.SortFunc(t.Unchecked, func(a, b Unchecked) int { return cmp.Or(b.Classes-a.Classes, cmp.Compare(a.Reason, b.Reason)) })
}

func (t *Totals) addUnchecked(some Unchecked) {
	if i := slices.IndexFunc(t.Unchecked, func(u Unchecked) bool { return u.Reason == some.Reason }); i >= 0 {
		t.Unchecked[i].Classes += some.Classes
	} else {
		t.Unchecked = append(t.Unchecked, some)
	}
}
