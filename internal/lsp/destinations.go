package lsp

import (
	"slices"

	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// This file finds where a super() call lands, in its own class and in each subclass.

// destination is one place where a call lands, and the classes for which it does.
type destination struct {
	members.Landing
	isOwn      bool // for the class that the call is written in
	subclasses []*classEntry
}

// destinations returns those of a call, its own class's first. It leaves out the classes that can't be created.
func (r *responder) destinations(subject *cursor.Subject) (all []*destination) {
	call := subject.Call
	land := func(class *resolve.Class) *destination {
		if class == nil || class.MRO() == nil {
			return nil
		}
		landing := r.members.Land(class, call)
		i := slices.IndexFunc(all, func(d *destination) bool {
			return d.Definition == landing.Definition && members.StatusOf(d.Doubts) == members.StatusOf(landing.Doubts)
		})
		if i < 0 {
			i, all = len(all), append(all, &destination{Landing: landing})
		}
		return all[i]
	}
	keyOf := func(c *classEntry) lookupKey {
		searched := r.searchedBy(call, r.classes().mro(c))
		if i := slices.IndexFunc(searched, func(each *classEntry) bool { return each.binds(call.Name) }); i >= 0 {
			searched = searched[:i+1]
		}
		return lookupKeyOf(c, searched, call.Name)
	}
	byKey := map[lookupKey]*destination{}
	if own := land(subject.Class); own != nil {
		own.isOwn = true
		if c := r.classes().listed(r.ids.idOf(subject.Class)); c != nil && r.classes().mro(c) != nil {
			byKey[keyOf(c)] = own
		}
	}
	for _, c := range shallowestFirst(r.descendants(subject.Class)) {
		if r.classes().mro(c) == nil {
			continue
		}
		key := keyOf(c)
		if byKey[key] == nil {
			byKey[key] = land(r.evaluate(c))
		}
		if to := byKey[key]; to != nil {
			to.subclasses = append(to.subclasses, c)
		}
	}
	return all
}

// searchedBy returns the part of an MRO that decides where a call lands.
func (r *responder) searchedBy(call *members.Call, mro []*classEntry) []*classEntry {
	switch {
	case call.OfInstance:
		return mro[1:]
	case call.Class == nil || call.Form == members.Direct:
		return nil
	}
	after := r.ids.idOf(call.Class)
	return mro[slices.IndexFunc(mro, func(c *classEntry) bool { return c.id == after })+1:]
}
