package diff

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// comparison is a Change in the making.
type comparison struct {
	*ancestry
	*Change
	pair pair
}

func (c *comparer) compareClass(before, after *resolve.Definition) *comparison {
	p := pair{before.Class, after.Class}
	x := &comparison{c.ancestry(p), &Change{Before: before, After: after}, p}
	switch was, is := x.refused.before, x.refused.after; {
	case is != nil && was == nil:
		x.add(Difference{Kind: Broken, After: []*resolve.Class{is}, Doubt: unsureFailure(p.after), cause: x.blameFailure(is)})
	case was != nil && is == nil:
		x.add(Difference{Kind: Repaired, Doubt: cmp.Or(unsureFailure(p.before), first(p.after.Doubts())), cause: x.blameFailure(x.newOf[was])})
	case is == nil:
		x.findFaults()
		for _, name := range x.names {
			x.compareMember(name)
		}
		doubt := first(p.after.Doubts(), p.before.Doubts())
		for _, cause := range x.causes {
			x.add(Difference{Kind: Order, Doubt: doubt, cause: cause})
		}
	}
	return x
}

func unsureFailure(class *resolve.Class) *resolve.Doubt {
	if explain.Refused(class) != nil {
		return nil
	}
	return first(class.Doubts())
}

func first[T any](lists ...[]*T) *T {
	for _, list := range lists {
		if len(list) > 0 {
			return list[0]
		}
	}
	return nil
}

func (x *comparison) add(d Difference) { x.Differences = append(x.Differences, d) }

func (x *comparison) compareMember(name string) {
	before, after := x.before.index.Lookup(x.pair.before, name), x.after.index.Lookup(x.pair.after, name)
	was, is := before.Winner(), after.Winner()
	doubt := first(after.Doubts, before.Doubts)
	switch {
	case was == nil && is == nil, isBookkeeping(was), isBookkeeping(is):
	case was == nil:
		if x.oldOf[is.Owner] == nil && doubt == nil {
			x.Gained = append(x.Gained, name)
		}
	case is == nil:
		if x.newOf[was.Owner] == nil && doubt == nil {
			x.Lost = append(x.Lost, name)
		}
	default:
		if !x.corresponds(was.Owner, is.Owner) {
			x.addMember(Difference{Kind: Owner, Name: name, Doubt: doubt, Before: []*resolve.Class{was.Owner}, After: []*resolve.Class{is.Owner}}, 0)
		}
		x.compareValue(was, is, doubt)
		for _, accessor := range accessors {
			if accessor == members.Get || accessor.Of(was) != nil && accessor.Of(is) != nil {
				olds, news := x.before.index.ChainOf(before, accessor), x.after.index.ChainOf(after, accessor)
				x.compareChain(olds, news)
				x.compareRuns(olds, news)
			}
		}
		x.findOrphan(before, after)
	}
}

// isBookkeeping reports whether the interpreter itself adds a definition, as it does __module__.
func isBookkeeping(d *members.Definition) bool { return d != nil && d.AddedBy == resolve.ByPython }

// addMember finds the cause of a difference in a member, and adds it. at is the first index at which its lists differ.
func (x *comparison) addMember(d Difference, at int) {
	was, is := first(d.Before[at:]), first(d.After[at:])
	if d.cause.Class == nil {
		d.cause = x.blame(d.Name, was, is)
	}
	d.Doubt = cmp.Or(d.Doubt, unparsed(d.cause.Class), unparsed(x.oldOf[d.cause.Class]))
	native := func(class *resolve.Class) bool { return class == nil || class.Recorded != nil }
	switch {
	case x.unequallyKnown && d.Doubt != nil: // it may come only from a base that one side can't find
	case d.cause.Class.Recorded != nil && native(was) && native(is): // two versions of Python place a built-in method differently
	default:
		x.add(d)
	}
}

// unparsed returns a doubt if a class's file has a syntax error, which may hide a member.
func unparsed(class *resolve.Class) *resolve.Doubt {
	if class == nil || class.Place.File == nil || len(class.Place.File.Errors) == 0 {
		return nil
	}
	what := "the file of " + class.BareName() + " has a syntax error"
	return &resolve.Doubt{Kind: resolve.Unreadable, What: what, Place: class.Place, Remedy: "fix the file"}
}

func (x *comparison) compareChain(before, after *members.Chain) {
	olds, news := running(before), running(after)
	at := 0
	for at < min(len(olds), len(news)) && x.corresponds(olds[at], news[at]) {
		at++
	}
	if longest := max(len(olds), len(news)); longest == 1 || at == longest {
		return
	}
	d := Difference{Kind: Chain, Name: after.Name, Accessor: after.Accessor, Before: olds, After: news, Doubt: first(after.Doubts, before.Doubts)}
	for i := at - 1; i >= 0 && d.cause.Class == nil; i-- {
		if !x.sameCalls(before.Links[i].Definition, after.Links[i].Definition) && x.callsDiffer(before.Links[i], after.Links[i]) {
			d.cause = Cause{Rerouted, news[i], after.Links[i].Name}
		}
	}
	x.addMember(d, at)
}

// compareRuns looks for the first link of both chains that always ran and now only may, or now runs twice, or the reverse.
func (x *comparison) compareRuns(before, after *members.Chain) {
	counterpart := func(link *members.Link) *members.Link {
		i := slices.IndexFunc(before.Links, func(old *members.Link) bool { return old.Name == link.Name && x.corresponds(old.Owner, link.Owner) })
		if i < 0 {
			return nil
		}
		return before.Links[i]
	}
	var cause Cause
	for _, link := range after.Links[:len(running(after))] {
		old := counterpart(link)
		if old != nil && roughly(old.Runs) != roughly(link.Runs) {
			x.addMember(Difference{
				Kind: Frequency, Name: after.Name, Accessor: after.Accessor, Before: []*resolve.Class{old.Owner}, After: []*resolve.Class{link.Owner},
				Runs: [2]members.Runs{old.Runs, link.Runs}, Doubt: first(after.Doubts, before.Doubts), cause: cmp.Or(cause, x.blameMember(after.Name)),
			}, 0)
			return
		}
		if old == nil {
			cause = x.blame(link.Name, nil, link.Owner)
		} else if !x.sameDefinition(old.Definition, link.Definition) {
			cause = Cause{Rerouted, link.Owner, link.Name}
		}
	}
}

// roughly tells only whether something always runs, and whether it may run more than once.
func roughly(runs members.Runs) [2]bool { return [2]bool{runs.Least > 0, runs.Most > 1} }

// callsDiffer tells a call that was added, removed or aimed elsewhere from one that was only spelled anew.
func (x *comparison) callsDiffer(before, after *members.Link) bool {
	return !slices.EqualFunc(before.Steps, after.Steps, func(was, is members.Step) bool {
		if was.Target == nil || is.Target == nil {
			return was.Target == is.Target
		}
		return x.corresponds(was.Target.Owner, is.Target.Owner)
	})
}

// running returns the owners of a chain's links, without a last one of object's that does nothing.
func running(chain *members.Chain) []*resolve.Class {
	owners := make([]*resolve.Class, len(chain.Links))
	for i, link := range chain.Links {
		owners[i] = link.Owner
	}
	emptyInObject := chain.Name == "__init__" || chain.Name == "__init_subclass__"
	if last := len(owners) - 1; emptyInObject && last > 0 && len(owners[last].Bases()) == 0 {
		return owners[:last]
	}
	return owners
}

// findOrphan looks at the last definition of a name, which is the only one that can override nothing.
func (x *comparison) findOrphan(before, after *members.Member) {
	last := after.Definitions[len(after.Definitions)-1]
	at := slices.IndexFunc(before.Definitions, func(d *members.Definition) bool { return x.newOf[d.Owner] == last.Owner })
	if at < 0 || !x.isOurs(last.Owner) || last.AddedBy != "" {
		return
	}
	overridden := before.Definitions[at+1:]
	remains := func(d *members.Definition) bool {
		return x.newOf[d.Owner] != nil && x.after.own(x.newOf[d.Owner], d.Name) != nil
	}
	if len(overridden) == 0 || !overridden[0].Kind.Runs() || slices.ContainsFunc(overridden, remains) {
		return
	}
	d := Difference{
		Kind: Orphan, Name: last.Name, Before: []*resolve.Class{overridden[0].Owner}, After: []*resolve.Class{last.Owner}, Place: last.Place,
		Doubt: first(x.pair.after.Doubts(), x.pair.before.Doubts(), last.Doubts, overridden[0].Doubts),
		cause: x.blame(last.Name, overridden[len(overridden)-1].Owner, nil),
	}
	for _, doubt := range x.after.index.Land(x.pair.after, &members.Call{Name: last.Name, Form: members.Super, Class: last.Owner}).Doubts {
		if doubt.Kind == resolve.Computed {
			d.Caveat = cmp.Or(d.Caveat, doubt)
		} else {
			d.Doubt = cmp.Or(d.Doubt, doubt)
		}
	}
	x.addMember(d, 0)
}
