package lsp

import (
	"slices"
	"strings"
	"unique"

	"github.com/mro/mro/internal/members"
)

// This file writes classes down as plain data. To evaluate the thousand subclasses of a root takes longer than
// a request may, so requests read these entries, and evaluate only the few classes that they must.

// classID is the same for a class in every analysis, even after an edit has moved it.
type classID = unique.Handle[classKey]

type classKey struct {
	path, name string
	namesake   uint64 // tells apart the classes with one name in one file
}

// classEntry describes a class as it was in one analysis. It never changes, and leads back to no tree.
type classEntry struct {
	id         classID
	bareName   string
	at         location  // of its name; zero without source
	whole      textRange // of its statement
	written    bool      // a statement stands for it
	exact      bool
	unknown    bool
	bases, mro []*classEntry // no MRO if it can't be created
	elsewhere  []string      // the other files in which some of its members are written
	members    []memberEntry // by name; an ancestor may leave them to the entry that is listed

	// The file that lists it, and its rank there. An entry without a home is only the ancestor of one that is listed.
	home string
	rank int
}

// memberEntry is packed, as these are most of what the server keeps.
type memberEntry struct {
	name, uri  string
	start, end [2]int32 // line and character
	accessor   uint8    // in accessors
	callsSuper bool
}

var accessors = []members.Accessor{members.Get, members.Set, members.Delete}

func newMemberEntry(name string, accessor members.Accessor, callsSuper bool, at location) memberEntry {
	pack := func(p position) [2]int32 { return [2]int32{int32(p.Line), int32(p.Character)} }
	// The name is a piece of the file's text, which it would keep in memory.
	return memberEntry{strings.Clone(name), at.URI, pack(at.Range.Start), pack(at.Range.End), uint8(slices.Index(accessors, accessor)), callsSuper}
}

func (m *memberEntry) at() location {
	unpack := func(p [2]int32) position { return position{int(p[0]), int(p[1])} }
	return location{m.uri, textRange{unpack(m.start), unpack(m.end)}}
}

func (c *classEntry) name() string { return c.id.Value().name }

// member returns the class's own definition of a name, or that of one accessor if there is one; or nil.
func (c *classEntry) member(name string, accessor members.Accessor) (found *memberEntry) {
	first, _ := slices.BinarySearchFunc(c.members, name, func(m memberEntry, name string) int { return strings.Compare(m.name, name) })
	for i := first; i < len(c.members) && c.members[i].name == name; i++ {
		if i == first || accessors[c.members[i].accessor] == accessor {
			found = &c.members[i]
		}
	}
	return found
}

func (c *classEntry) binds(name string) bool { return c.member(name, members.Get) != nil }
