package fix

import (
	"iter"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// disabledMixin says which ancestor of a class the edits leave with none of its methods running, though one ran
// before or, if the class is refused, was meant to. It is empty if there is none. The placeholders of the class that
// a finding wants to give way don't count; that class may be nil.
func (t *trial) disabledMixin(old, now dependent, givesWay *resolve.Class) string {
	for _, mixin := range now.Class.MRO() {
		if name := t.stoppedMethod(old, now, mixin, givesWay != nil && sameName(givesWay, mixin)); name != "" {
			return mixin.BareName() + "." + name + " would not run in " + old.Name()
		}
	}
	return ""
}

// stoppedMethod returns a method of a mixin that ran before the edits, if none does after them; or nothing.
func (t *trial) stoppedMethod(old, now dependent, mixin *resolve.Class, givesWay bool) string {
	var stopped []string
	for method := range entryPoints(t.after.Index, mixin, now.Class.MRO()) {
		if givesWay && doesNothing(method) {
			continue
		}
		if runs(t.after.Index, now.Class, mixin, method.Name) {
			return ""
		}
		stopped = append(stopped, method.Name)
	}
	if i := slices.IndexFunc(stopped, func(name string) bool { return t.ran(old.Class, mixin, name) }); i >= 0 {
		return stopped[i]
	}
	return ""
}

func doesNothing(method *members.Definition) bool {
	shape := body.Of(method.Func.Def).Shape
	return shape == body.Empty || shape == body.ReturnsArgument
}

// ran reports whether a mixin's method runs in a class before the edits. A class that is refused has no MRO,
// so there the order of its bases tells what its author meant.
func (t *trial) ran(class, mixin *resolve.Class, name string) bool {
	isMixin := func(ancestor *resolve.Class) bool { return sameName(ancestor, mixin) }
	if works(class) {
		i := slices.IndexFunc(class.MRO(), isMixin)
		return i >= 0 && runs(t.before.Index, class, class.MRO()[i], name)
	}
	i := slices.IndexFunc(class.Bases(), isMixin)
	return i >= 0 && isWrittenFirst(t.before.Index, class.Bases(), class.Bases()[i], name)
}

// entryPoints yields a class's own concrete methods, without the private helpers that only its other methods can
// be expected to call: those that none of some other classes defines.
func entryPoints(index *members.Index, class *resolve.Class, others []*resolve.Class) iter.Seq[*members.Definition] {
	return func(yield func(*members.Definition) bool) {
		if class.Node == nil {
			return
		}
		for _, name := range index.OwnNames(class) {
			d := index.Own(class, name)
			if d == nil || d.Func == nil || d.Abstract {
				continue
			}
			defines := func(other *resolve.Class) bool { return other != class && index.Own(other, name) != nil }
			if (!dotted.IsPrivate(name) || slices.ContainsFunc(others, defines)) && !yield(d) {
				return
			}
		}
	}
}

// runs reports whether using a member of a class runs one ancestor's definition of it.
func runs(index *members.Index, class, owner *resolve.Class, name string) bool {
	member := index.Lookup(class, name)
	if winner := member.Winner(); winner != nil && winner.Owner == owner {
		return true
	}
	return slices.ContainsFunc(index.Chains(member), func(chain *members.Chain) bool {
		return slices.ContainsFunc(chain.Links, func(link *members.Link) bool { return link.Owner == owner })
	})
}

// isWrittenFirst reports whether a base is the first to have a method, and no other base inherits from it,
// which would put that one first in any order.
func isWrittenFirst(index *members.Index, bases []*resolve.Class, base *resolve.Class, name string) bool {
	if slices.ContainsFunc(bases, func(other *resolve.Class) bool { return other != base && other.IsSubclassOf(base) }) {
		return false
	}
	return !slices.ContainsFunc(bases[:slices.Index(bases, base)], func(earlier *resolve.Class) bool {
		winner := index.Lookup(earlier, name).Winner()
		return winner != nil && !base.IsSubclassOf(winner.Owner)
	})
}
