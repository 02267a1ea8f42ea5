package answer

import (
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/diff"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// Change is a class that resolves differently, for programs.
type Change struct {
	Before, After Class
	Differences   []Difference // with Names for classes
	Gained, Lost  []string
	Internal      bool
}

// Difference is a diff.Difference with its classes spelled.
type Difference struct {
	Kind          diff.Kind
	Name          string // of the member
	Accessor      members.Accessor
	Before, After []string
	Place         resolve.Place
	Doubt, Caveat *resolve.Doubt
	Fault         *explain.Diagnostic
	Runs          [2]members.Runs
	Values        [2]string
}

func differenceOf(d diff.Difference, spell func([]*resolve.Class) []string) Difference {
	return Difference{d.Kind, d.Name, d.Accessor, spell(d.Before), spell(d.After), d.Place, d.Doubt, d.Caveat, d.Fault, d.Runs, d.Values}
}

// OfChange returns one class of a comparison.
func OfChange(change *diff.Change) Change {
	c := Change{Before: OfDefinition(change.Before), After: OfDefinition(change.After), Gained: change.Gained, Lost: change.Lost, Internal: change.Internal}
	for _, d := range change.Differences {
		c.Differences = append(c.Differences, differenceOf(d, explain.FullNames))
	}
	return c
}

// OfHidden returns a class that can no longer be seen, as its file can't be read.
func OfHidden(old *resolve.Definition, file *diff.Unreadable) Change {
	doubt := &resolve.Doubt{Kind: resolve.Unreadable, What: "its file can't be read: " + file.Problem, Place: file.Place, Remedy: "fix the file"}
	after := Class{Name: old.Name, Place: old.Place(), Status: resolve.Partial, MRO: []string{}, Doubts: []*resolve.Doubt{doubt}}
	return Change{Before: OfDefinition(old), After: after}
}

// Unreadable is a diff.Unreadable with its classes spelled.
type Unreadable struct {
	Path, Problem string
	Place         resolve.Place
	Hidden        []string
}

// Diff is a comparison by cause, for people.
type Diff struct {
	Revision, Environment string // of the old side, where they differ from the new one's
	Causes                []*Cause
	Unreadable            []Unreadable

	Actions, UnsureActions int // the places that need action, and those that may

	Compared     int // the classes that are on both sides
	Sure, Unsure int // of those, how many resolve differently, and how many more may
	Internal     int // and how many more do so only within libraries
	Guessed      int // of the rest, how many are partial on a side
}

// Cause is a diff.Entry with its classes spelled by their Labels.
type Cause struct {
	Edit     diff.Edit
	Kind     diff.Kind // of its worst effect
	Class    *Ref      // the one that was edited; a Diff has one Ref for each
	Siblings []string  // the others that had the same edit
	Name     string    // of the member
	OldName  string    // of the class
	Place    resolve.Place
	Doubt    *resolve.Doubt
	Internal bool

	// If the class was Rebased.
	OldBases, NewBases []string
	Gained, Lost       []string // members

	Effects []Effect
	Reaches []*Reached // a Diff has one for each class
}

// Effect is a diff.Effect with its classes spelled by their Labels.
type Effect struct {
	Difference
	StillRuns, Dangles, Internal bool
	Classes                      int
	Failure                      *explain.Diagnostic // if it is Broken, at the place of the class
}

// Reached is a class that an edit has reached.
type Reached struct {
	Name           string // dotted
	QualName       string
	Place          resolve.Place
	OldMRO, NewMRO []string // Labels, if they were asked for
}

// OfDiff returns a comparison; with the MROs of the classes that have changed, if those are wanted.
func OfDiff(report *diff.Report, options diff.Options, withMROs bool) Diff {
	d := Diff{Revision: options.Revision, Compared: report.Compared, Guessed: report.Guessed}
	if options.Python != "" {
		d.Environment = report.Before.Project.Env.Name
	}
	reached := map[*diff.Change]*Reached{}
	for _, change := range report.Changes {
		switch {
		case change.Internal:
			d.Internal++
		case slices.ContainsFunc(change.Differences, func(d diff.Difference) bool { return d.Doubt == nil }):
			d.Sure++
		default:
			d.Unsure++
		}
		reached[change] = reachedBy(change, withMROs)
	}
	refs := map[*resolve.Class]*Ref{}
	for _, entry := range report.Entries {
		if refs[entry.Class] == nil {
			refs[entry.Class] = &Ref{entry.Class.Name(), entry.Class.BareName()}
		}
		cause := causeOf(entry, refs[entry.Class])
		for _, change := range entry.Changes {
			cause.Reaches = append(cause.Reaches, reached[change])
		}
		d.Causes = append(d.Causes, cause)
	}
	for _, file := range report.Unreadable {
		u := Unreadable{Path: file.Path, Problem: file.Problem, Place: file.Place}
		for _, old := range file.Hidden {
			u.Hidden = append(u.Hidden, catalog.QualName(old))
		}
		d.Unreadable = append(d.Unreadable, u)
	}
	d.countActions()
	return d
}

// countActions counts each place once, whatever is wrong there and in however many classes.
func (d *Diff) countActions() {
	d.Actions = len(d.Unreadable)
	seen := map[resolve.Place]bool{}
	for _, cause := range d.Causes { // the sure ones come first
		for _, effect := range cause.Effects {
			place := effect.Place
			if effect.Failure != nil {
				place = effect.Failure.Place
			}
			switch {
			case !effect.Kind.NeedsAction() || seen[place]:
				continue
			case cause.Doubt == nil:
				d.Actions++
			default:
				d.UnsureActions++
			}
			seen[place] = true
		}
	}
}

func reachedBy(change *diff.Change, withMROs bool) *Reached {
	r := &Reached{Name: change.After.Name, QualName: catalog.QualName(change.After), Place: change.After.Place()}
	if withMROs {
		labels := func(class *resolve.Class) []string { return explain.NamesOf(class).All(class.MRO()) }
		r.OldMRO, r.NewMRO = labels(change.Before.Class), labels(change.After.Class)
	}
	return r
}

func causeOf(e *diff.Entry, class *Ref) *Cause {
	c := &Cause{Edit: e.Edit, Kind: e.Kind(), Class: class, Name: e.Name, OldName: e.OldName, Place: e.Place, Doubt: e.Doubt, Internal: e.Internal}
	names := namesIn(e)
	for _, sibling := range e.Siblings {
		c.Siblings = append(c.Siblings, sibling.BareName())
	}
	if e.Edit == diff.Rebased {
		bases := e.Class.Bases()
		c.OldBases, c.NewBases = names.All(e.OldBases), names.All(bases)
		if i := slices.IndexFunc(e.Changes, func(change *diff.Change) bool { return change.After.Class == e.Class }); i >= 0 {
			c.Gained, c.Lost = e.Changes[i].Gained, e.Changes[i].Lost
		}
	}
	for _, effect := range e.Effects {
		spelled := Effect{differenceOf(effect.Difference, names.All), effect.StillRuns, effect.Dangles, effect.Internal, effect.Classes, nil}
		if effect.Kind == diff.Broken {
			spelled.Failure = new(explain.Diagnose(effect.After[0]))
			spelled.Failure.Place = effect.After[0].Place
		}
		c.Effects = append(c.Effects, spelled)
	}
	return c
}

// namesIn tells apart the namesakes that an entry mentions.
func namesIn(e *diff.Entry) explain.Names {
	classes := slices.Concat(e.OldBases, e.Class.Bases())
	for _, effect := range e.Effects {
		classes = append(append(classes, effect.Before...), effect.After...)
	}
	return explain.NamesAmong(classes)
}
