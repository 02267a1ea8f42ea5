package diff

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

// blame finds the edit that puts the new class's definition of a name where the old one's was. Either may be nil.
func (x *comparison) blame(name string, was, is *resolve.Class) Cause {
	if old := x.oldOf[is]; old != nil && x.before.own(old, name) == nil && x.after.own(is, name) != nil {
		return Cause{Added, is, name}
	}
	if class := x.newOf[was]; class != nil && x.after.own(class, name) == nil && x.before.own(was, name) != nil {
		return Cause{Removed, class, name}
	}
	for _, class := range slices.Backward(x.rebased) {
		if standing(x.oldOf[class].MRO(), was, x.oldOf[is]) != standing(class.MRO(), x.newOf[was], is) {
			return Cause{Edit: Rebased, Class: class}
		}
	}
	return x.blameAny(x.pair.after)
}

// standing tells which of two classes an MRO holds, and in which order.
func standing(mro []*resolve.Class, a, b *resolve.Class) [3]bool {
	i, j := slices.Index(mro, a), slices.Index(mro, b)
	return [3]bool{i >= 0, j >= 0, i < j}
}

// blameFailure finds the edit that makes a class fail, or work again. It prefers one that is part of the conflict.
func (x *comparison) blameFailure(class *resolve.Class) Cause {
	class = cmp.Or(class, x.pair.after)
	if class.Failure != nil && class.Failure.Kind == resolve.InconsistentMRO && !slices.Contains(x.rebased, class) {
		for _, link := range explain.Cycle(class) {
			for _, ancestor := range slices.Backward(x.rebased) {
				now := standing(ancestor.MRO(), link.Before, link.After)
				if now == [3]bool{true, true, true} && now != standing(x.oldOf[ancestor].MRO(), x.oldOf[link.Before], x.oldOf[link.After]) {
					return Cause{Edit: Rebased, Class: ancestor}
				}
			}
		}
	}
	return x.blameAny(class)
}

// blameAny blames the nearest of a class's ancestors whose bases have changed.
func (x *comparison) blameAny(class *resolve.Class) Cause {
	lineage := ancestors(class)
	for _, ancestor := range x.rebased {
		if slices.Contains(lineage, ancestor) {
			return Cause{Edit: Rebased, Class: ancestor}
		}
	}
	return Cause{Edit: Indirect, Class: class}
}
