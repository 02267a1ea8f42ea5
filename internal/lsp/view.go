package lsp

import (
	"cmp"
	"slices"
)

// classView is the classes of one snapshot: an older table, overlaid with new summaries of the files that edits may
// have changed. It belongs to one goroutine.
type classView struct {
	old, fresh *table
	orders     map[*classEntry][]*classEntry
}

func newClassView(old, fresh *table) *classView {
	return &classView{old, fresh, map[*classEntry][]*classEntry{}}
}

// listed returns the entry that a file has for a class now; or nil.
func (v *classView) listed(id classID) *classEntry {
	if c := v.fresh.listed[id]; c != nil {
		return c
	}
	if c := v.old.listed[id]; c != nil && v.fresh.files[c.home] == nil {
		return c
	}
	return nil
}

// current returns the latest that is known of a class.
func (v *classView) current(c *classEntry) *classEntry { return cmp.Or(v.listed(c.id), c) }

// subclasses returns the direct ones, in no order and perhaps with repeats.
func (v *classView) subclasses(id classID) (found []*classEntry) {
	for _, sub := range slices.Concat(v.fresh.below[id], v.old.below[id]) {
		if sub = v.current(sub); hasID(sub.bases, id) {
			found = append(found, sub)
		}
	}
	return found
}

func hasID(classes []*classEntry, id classID) bool {
	return slices.ContainsFunc(classes, func(c *classEntry) bool { return c.id == id })
}

// reach returns the subclasses of a class, and those of each that passes a test, each once and nearest first.
func (v *classView) reach(id classID, through func(*classEntry) bool) (found []*classEntry) {
	seen := map[classID]bool{id: true}
	for queue := v.subclasses(id); len(queue) > 0; queue = queue[1:] {
		if c := queue[0]; !seen[c.id] {
			if seen[c.id], found = true, append(found, c); through(c) {
				queue = append(queue, v.subclasses(c.id)...)
			}
		}
	}
	return found
}

// descendants returns the listed classes that inherit from one, by path and line.
func (v *classView) descendants(id classID) []*classEntry {
	found := v.reach(id, func(*classEntry) bool { return true })
	found = slices.DeleteFunc(found, func(c *classEntry) bool { return v.listed(c.id) != c })
	slices.SortFunc(found, compareClasses)
	return found
}

// writtenSubclasses returns the direct subclasses, with each that no statement stands for replaced by its own.
func (v *classView) writtenSubclasses(id classID) []*classEntry {
	isUnwritten := func(c *classEntry) bool { return !c.written }
	isGone := func(c *classEntry) bool { return v.listed(c.id) == nil && v.fresh.files[c.id.Value().path] != nil }
	return slices.DeleteFunc(v.reach(id, isUnwritten), func(c *classEntry) bool { return isUnwritten(c) || isGone(c) })
}

// mro returns the current entries of an MRO; nothing if the class can't be created.
func (v *classView) mro(c *classEntry) []*classEntry {
	order, known := v.orders[c]
	if !known {
		order = slices.Clone(c.mro)
		for i, ancestor := range order {
			order[i] = v.current(ancestor)
		}
		v.orders[c] = order
	}
	return order
}

// shallowestFirst sorts classes by the length of their MROs. So each comes after its bases, and the first are the
// quickest to evaluate.
func shallowestFirst(classes []*classEntry) []*classEntry {
	return slices.SortedStableFunc(slices.Values(classes), func(a, b *classEntry) int { return len(a.mro) - len(b.mro) })
}

// addedBy returns the MRO of a descendant of some class, without what it inherits through that class or another descendant.
func (v *classView) addedBy(c *classEntry, ancestor classID) []*classEntry {
	added := slices.Clone(v.mro(c))
	for _, base := range c.bases {
		if inherited := v.mro(v.current(base)); hasID(inherited, ancestor) && (base.id == ancestor || v.listed(base.id) != nil) {
			added = slices.DeleteFunc(added, func(each *classEntry) bool { return hasID(inherited, each.id) })
		}
	}
	return added
}
