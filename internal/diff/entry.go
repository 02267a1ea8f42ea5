package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// Entry is one cause, and all that it did. A class in it is the new side's, wherever there is one.
type Entry struct {
	Cause
	Place    resolve.Place
	OldName  string           // of the class
	OldBases []*resolve.Class // of the class, if it was Rebased
	Doubt    *resolve.Doubt   // why all of this is a guess; nil if all is sure
	Internal bool             // it only rearranges a library's code
	Siblings []*resolve.Class // other classes that had the same edit
	Effects  []*Effect        // worst first
	Changes  []*Change        // the classes that it reaches

	effects map[effectKey]*Effect
}

// Kind returns that of the entry's worst effect.
func (e *Entry) Kind() Kind { return e.Effects[0].Kind }

// Effect is a Difference that several classes may share. The lists of a chain hold only the part that differs.
type Effect struct {
	Difference
	StillRuns bool // the former owner's definition is reached from the new one's
	Dangles   bool // the orphan still calls the method that is gone
	Classes   int
	Internal  bool // it only rearranges a library's code
}

type entryKey struct {
	Cause
	sure bool
}

type effectKey struct {
	kind      Kind
	name      string
	accessor  members.Accessor
	stillRuns bool
	classes   string
	fault     *explain.Diagnostic
	runs      [2]members.Runs
	values    [2]string
}

// groupByCause enters each of a class's differences under its cause, and appends the entries that are new.
func (x *comparison) groupByCause(entries []*Entry) []*Entry {
	x.Internal = true
	for i, d := range x.Differences {
		key := entryKey{d.cause, d.Doubt == nil}
		if key.Edit == Rerouted { // one entry for all that a method's edit did
			key.Edit = Rewritten
		}
		entry := x.entries[key]
		effect := x.effect(i)
		if effect == nil {
			continue
		}
		if entry == nil {
			entry = x.newEntry(d)
			x.entries[key], entries = entry, append(entries, entry)
		}
		if n := len(entry.Changes); n == 0 || entry.Changes[n-1] != x.Change {
			entry.Changes = append(entry.Changes, x.Change)
		}
		entry.count(effect, 1)
		x.Internal = x.Internal && effect.Internal
	}
	return entries
}

func (x *comparison) newEntry(d Difference) *Entry {
	class := d.cause.Class
	e := &Entry{Cause: d.cause, Place: class.Place, Doubt: d.Doubt, Internal: true, effects: map[effectKey]*Effect{}}
	if old := x.oldOf[class]; old != nil {
		e.OldName, e.OldBases = old.BareName(), x.current(old.Bases())
		e.Place = cmp.Or(e.Place, old.Place)
	}
	if own := x.after.index.Own(class, e.Name); e.Name != "" && own != nil {
		e.Place = own.Place
	}
	return e
}

// current puts its counterpart in the place of each old class that has one.
func (x *comparison) current(olds []*resolve.Class) []*resolve.Class {
	classes := make([]*resolve.Class, len(olds))
	for i, old := range olds {
		classes[i] = cmp.Or(x.newOf[old], old)
	}
	return classes
}

// effect reduces the class's difference number i to the part that other classes may share.
// It is nil for one that adds nothing to the class's other differences.
func (x *comparison) effect(i int) *Effect {
	e := &Effect{Difference: x.Differences[i]}
	e.Before = x.current(e.Before)
	switch e.Kind {
	case Owner:
		chain := x.sibling(i, Chain)
		e.StillRuns = chain != nil && slices.Contains(chain.After, e.Before[0])
	case Orphan:
		calls := x.after.index.Flow(x.after.index.Own(e.After[0], e.Name), members.Get).Calls
		if e.Dangles = len(calls) > 0; e.Dangles && x.failsAt(calls[0].Place) {
			return nil
		}
	case Order:
		if e.Doubt != nil && slices.ContainsFunc(x.Differences, func(d Difference) bool { return d.Kind == Fails && d.cause == e.cause }) {
			return nil
		}
	case Chain:
		olds, news := e.Before, e.After
		e.Before, e.After = trim(olds, news)
		if len(e.After) == 0 && x.sibling(i, Orphan) != nil {
			return nil
		}
		beyondOwners := slices.ContainsFunc(slices.Concat(e.Before, e.After), func(class *resolve.Class) bool {
			return class != olds[0] && class != news[0]
		})
		if !beyondOwners && x.sibling(i, Owner) != nil {
			return nil
		}
	}
	involvesOurs := x.isOurs(e.cause.Class) || slices.ContainsFunc(slices.Concat(e.Before, e.After), x.isOurs)
	e.Internal = !involvesOurs && !e.Kind.NeedsAction() && e.cause.Edit != Unseen && (e.Kind != Value || strings.HasPrefix(e.Name, "_"))
	return e
}

// sibling returns the difference of a kind for the same member as number i, or nil. A member's differences are adjacent.
func (x *comparison) sibling(i int, kind Kind) *Difference {
	name := x.Differences[i].Name
	for i > 0 && x.Differences[i-1].Name == name {
		i--
	}
	for ; i < len(x.Differences) && x.Differences[i].Name == name; i++ {
		if x.Differences[i].Kind == kind {
			return &x.Differences[i]
		}
	}
	return nil
}

// trim drops the start and the end that two lists have in common.
func trim(a, b []*resolve.Class) (_, _ []*resolve.Class) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// count enters an effect that some more classes have.
func (e *Entry) count(effect *Effect, more int) {
	var classes strings.Builder
	for _, list := range [][]*resolve.Class{effect.Before, effect.After} {
		for _, class := range list {
			classes.WriteString(class.Name() + " ")
		}
		classes.WriteByte('/')
	}
	key := effectKey{effect.Kind, effect.Name, effect.Accessor, effect.StillRuns, classes.String(), effect.Fault, effect.Runs, effect.Values}
	if e.effects[key] == nil {
		e.effects[key], e.Effects, effect.Classes = effect, append(e.Effects, effect), 0
		e.Internal = e.Internal && effect.Internal
	}
	e.effects[key].Classes += more
}

// rank sorts entries, and the effects of each: what touches the user's own code, what needs action, what is sure,
// what is worse, what is public, and what reaches further.
func rank(entries []*Entry) {
	for _, e := range entries {
		slices.SortStableFunc(e.Effects, func(a, b *Effect) int {
			return cmp.Or(trueLast(a.Internal, b.Internal), cmp.Compare(a.Kind, b.Kind), trueLast(dotted.IsPrivate(a.Name), dotted.IsPrivate(b.Name)), cmp.Compare(b.Classes, a.Classes))
		})
	}
	slices.SortStableFunc(entries, func(a, b *Entry) int {
		return cmp.Or(trueLast(a.Internal, b.Internal), trueLast(!a.Kind().NeedsAction(), !b.Kind().NeedsAction()),
			trueLast(a.Doubt != nil, b.Doubt != nil), cmp.Compare(a.Kind(), b.Kind()),
			trueLast(dotted.IsPrivate(a.Effects[0].Name), dotted.IsPrivate(b.Effects[0].Name)), cmp.Compare(len(b.Changes), len(a.Changes)))
	})
}

// trueLast orders true after false.
func trueLast(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
