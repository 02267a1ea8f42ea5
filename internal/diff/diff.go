// Package diff tells what an edit or an upgrade did to the classes that exist both before and after it: whether
// they can be created, what fails in them, which definitions they run, and which statement is the cause.
package diff

import (
	"context"
	"slices"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Report is the outcome of a comparison.
type Report struct {
	Before, After *Side
	Changes       []*Change // by path, then line
	Entries       []*Entry  // the same differences, grouped by cause, worst first
	Unreadable    []*Unreadable
	Compared      int // the classes that are on both sides
	Guessed       int // of those without a Change, the ones that are partial on a side
	Warnings      []error
}

// Concerns reports whether anything has changed other than the insides of libraries.
func (r *Report) Concerns() bool {
	return len(r.Unreadable) > 0 || slices.ContainsFunc(r.Entries, func(e *Entry) bool { return !e.Internal })
}

// Change is a class that resolves differently.
type Change struct {
	Before, After *resolve.Definition
	Differences   []Difference
	Gained, Lost  []string // members that came and went with an ancestor, and that no other class defines
	Internal      bool     // all of it only rearranges a library's code
}

// Kind is a sort of Difference. The worst comes first.
type Kind int

// The kinds, and what the Before and After of such a Difference hold.
const (
	Broken    Kind = iota // After: the class that CPython refuses, which is this one or an ancestor
	Fails                 // nothing: the Fault tells of code that no longer works
	Bypassed              // nothing: the Fault tells of an override that is no longer called
	Orphan                // Before: the class whose method was overridden; After: the class with the override
	Clash                 // nothing: the Fault tells of a name that an ancestor now has too
	Owner                 // the class whose definition is in effect
	Chain                 // the classes whose definitions run, in order
	Frequency             // the class whose definition runs more often, or less
	Value                 // the class whose attribute is inherited
	Repaired              // nothing: the class could not be created, and now can
	Order                 // nothing: the MRO differs
)

// NeedsAction reports whether code has to be mended, as against only reviewed.
func (k Kind) NeedsAction() bool { return k <= Clash }

// Difference is one way in which a class resolves differently.
type Difference struct {
	Kind          Kind
	Name          string // of the member
	Accessor      members.Accessor
	Before, After []*resolve.Class    // each of its own side
	Place         resolve.Place       // of an orphan, or of the Fault
	Fault         *explain.Diagnostic // with a Rule, if one found it
	Runs          [2]members.Runs     // of a Frequency, before and after
	Values        [2]string           // of a Value, before and after
	Doubt         *resolve.Doubt      // why this is only a guess; nil if it is sure
	Caveat        *resolve.Doubt      // code that may give an orphan another method to override, in place of the one that is gone

	cause Cause
}

// Edit is a sort of Cause.
type Edit int

// The edits.
const (
	Rebased   Edit = iota // the class has other bases
	Renamed               // the class has another name
	Added                 // the class defines Name
	Removed               // the class no longer defines Name
	Rerouted              // the class's Name makes other calls
	Rewritten             // the class defines Name in another way; without a Name, several members
	Unseen                // one side knows no more of the class than its name
	Indirect              // no statement of an ancestor accounts for it: a metaclass, say
)

// Cause is an edited statement.
type Cause struct {
	Edit  Edit
	Class *resolve.Class // on the new side
	Name  string
}

type comparer struct {
	before, after *Side
	reach         *reach // nil if the sides have different environments
	screen        *screen
	checker       *check.Checker
	baseline      *check.Baseline

	newNodes     map[*syntax.ClassDef]*syntax.ClassDef // of each old statement that is matched
	matchedNodes map[*syntax.ClassDef]bool             // the values of newNodes
	mentions     map[*syntax.File]bool                 // see isWithinReach
	edits        map[pair][]string
	settled      map[pair]bool
	ancestries   map[pair]*ancestry
	entries      map[entryKey]*Entry
	faults       map[site]Difference
	uses         map[usesKey][]use
}

func newComparer(before, after *Side, s *screen, r *reach) *comparer {
	return &comparer{
		before: before, after: after, screen: s, reach: r, faults: map[site]Difference{}, uses: map[usesKey][]use{},
		newNodes: map[*syntax.ClassDef]*syntax.ClassDef{}, matchedNodes: map[*syntax.ClassDef]bool{}, mentions: map[*syntax.File]bool{},
		edits: map[pair][]string{}, settled: map[pair]bool{}, ancestries: map[pair]*ancestry{}, entries: map[entryKey]*Entry{},
	}
}

func compare(ctx context.Context, before, after *Side, s *screen, oneEnvironment bool) (_ *Report, err error) {
	s.countWriters(before.Analysis, after.Analysis)
	c := newComparer(before, after, s, nil)
	if oneEnvironment {
		c.reach = newReach(before.Project, after.Project, union(before.Paths(), after.Paths()))
	}
	oldSurvey, newSurvey := s.surveys(ctx)
	if c.checker, err = check.New(ctx, after.Analysis, check.Options{Index: after.index, Survey: newSurvey}); err != nil {
		return nil, err
	}
	if c.baseline, err = check.NewBaseline(ctx, before.Analysis, &after.Project.Settings, check.Options{Survey: oldSurvey}); err != nil {
		return nil, err
	}
	for _, module := range after.Modules {
		c.checker.Hierarchy.Add(module)
	}
	report, oldOf := &Report{Before: before, After: after}, c.matchDefinitions()
	for _, file := range s.cleared {
		report.Compared, report.Guessed = report.Compared+file.compared, report.Guessed+file.guessed
	}
	for _, d := range after.Definitions {
		old := oldOf[d]
		if old == nil {
			continue
		}
		report.Compared++
		d.Guard(func() { c.addTo(report, old, d) })
	}
	report.Entries, report.Unreadable = mergeSiblings(report.Entries), c.findUnreadable(oldOf)
	rank(report.Entries)
	return report, ctx.Err()
}

// addTo compares one class, and adds the outcome to the report.
func (c *comparer) addTo(report *Report, before, after *resolve.Definition) {
	if !c.untouched(pair{before.Class, after.Class}) {
		if class := c.compareClass(before, after); len(class.Differences) > 0 {
			report.Changes, report.Entries = append(report.Changes, class.Change), class.groupByCause(report.Entries)
			return
		}
	}
	if (pair{before.Class, after.Class}).isGuess() {
		report.Guessed++
	}
}

// isOurs reports whether a class of the new side is the user's own, or was asked about.
func (c *comparer) isOurs(class *resolve.Class) bool {
	m := class.Module
	if m == nil || m.Path == "" || class.Recorded != nil {
		return false
	}
	return c.screen.news.has(m.Path) || !c.after.Project.Installed(m.Path)
}
