// Package members looks attributes up as Python does, and follows the calls that a method passes along the MRO.
// Its answers are plain data, which must not be changed.
package members

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Definition is what one class's own dictionary holds under a name.
type Definition = resolve.Entry

// Index answers for the classes of one resolve.Analysis, and belongs to that one's goroutine.
// It remembers what it has read of each class and each function.
type Index struct {
	isDraft bool

	dictionaries map[*resolve.Class]*resolve.Dictionary
	outlines     map[*resolve.Class]*Outline // of the classes without a statement
	codes        map[resolve.Function]*code
	chains       map[chainKey]*Chain
	linksKept    int // in chains
	relayed      map[ownKey][]Method
	registered   map[ownKey][]*Definition
	landings     latest[Landing]
	winners      map[ownKey]*Definition
	assignments  map[ownKey][]Assignment

	searches *[]Search // not nil while Searches runs
}

// New returns an empty Index.
func New() *Index {
	return &Index{
		dictionaries: map[*resolve.Class]*resolve.Dictionary{},
		outlines:     map[*resolve.Class]*Outline{},
		codes:        map[resolve.Function]*code{},
		chains:       map[chainKey]*Chain{},
		relayed:      map[ownKey][]Method{},
		registered:   map[ownKey][]*Definition{},
		winners:      map[ownKey]*Definition{},
		assignments:  map[ownKey][]Assignment{},
	}
}

// Draft returns an Index that takes each class as it is written: see resolve.Class.DraftDictionary. It is for ruling
// things out quickly, and whatever it finds must be asked again of this one.
func (x *Index) Draft() *Index {
	draft := New()
	draft.isDraft, draft.outlines, draft.codes = true, x.outlines, x.codes
	return draft
}

// Member is what a name means for one class.
type Member struct {
	Class       *resolve.Class
	Name        string
	Definitions []*Definition    // along the MRO: the first is in effect, and shadows the rest
	Doubts      []*resolve.Doubt // about which is in effect, or that none is
}

// Winner returns the definition in effect, or nil if the name isn't found.
func (m *Member) Winner() *Definition {
	if len(m.Definitions) == 0 {
		return nil
	}
	return m.Definitions[0]
}

// Status says how far Winner can be trusted.
func (m *Member) Status() resolve.Status { return StatusOf(m.Doubts) }

// StatusOf returns the status of an answer with these doubts.
func StatusOf(doubts []*resolve.Doubt) resolve.Status {
	if len(doubts) > 0 {
		return resolve.Partial
	}
	return resolve.Exact
}

func (x *Index) dictionary(c *resolve.Class) *resolve.Dictionary {
	d := x.dictionaries[c]
	if d == nil {
		if x.isDraft {
			d = c.DraftDictionary()
		} else {
			d = c.Dictionary()
		}
		x.dictionaries[c] = d
	}
	return d
}

// OwnNames returns the names that a class itself may define, in source order. It evaluates next to nothing,
// so Own may yet find that one of them is deleted or never bound.
func (x *Index) OwnNames(c *resolve.Class) []string { return x.dictionary(c).Names }

// Own returns the class's own definition of a name, or nil.
func (x *Index) Own(c *resolve.Class, name string) *Definition {
	d := x.dictionary(c)
	if x.isDraft && DescribesClass(name) {
		d.AddBookkeeping()
	}
	return d.Entry(name)
}

// Lookup finds a name, spelled as it is stored, along the class's MRO. A class that can't be created has no members.
func (x *Index) Lookup(c *resolve.Class, name string) *Member {
	m := &Member{Class: c, Name: name}
	for _, ancestor := range c.MRO() {
		if d := x.Own(ancestor, name); d != nil {
			m.Definitions = append(m.Definitions, d)
		}
	}
	m.Doubts = x.doubts(c, c.MRO(), name, m.Winner())
	return m
}

// hook returns the definition in effect of a special method that is asked for again and again; or nil.
func (x *Index) hook(c *resolve.Class, name string) *Definition {
	d, known := x.winners[ownKey{c, name}]
	if !known {
		d = x.Lookup(c, name).Winner()
		x.winners[ownKey{c, name}] = d
	}
	x.noteLookup(name, d)
	return d
}

// Mangled returns the name under which an attribute is stored: for a private one such as __x, that of the first
// class of the MRO that defines it.
func (x *Index) Mangled(c *resolve.Class, name string) string {
	for _, ancestor := range c.MRO() {
		for _, stored := range []string{name, syntax.Mangle(ancestor.BareName(), name)} {
			if x.Own(ancestor, stored) != nil {
				return stored
			}
		}
	}
	return name
}

// All returns every member of a class: by owner along the MRO, and then in source order.
func (x *Index) All(c *resolve.Class) []*Member {
	var all []*Member
	var open []*resolve.Class // the classes so far that may define more than is seen
	byName := map[string]*Member{}
	for _, ancestor := range c.MRO() {
		for _, name := range x.dictionary(ancestor).AllNames() {
			d := x.Own(ancestor, name)
			if d == nil {
				continue
			}
			if byName[name] == nil {
				byName[name] = &Member{Class: c, Name: name, Doubts: x.doubts(c, open, name, d)}
				all = append(all, byName[name])
			}
			byName[name].Definitions = append(byName[name].Definitions, d)
		}
		if x.dictionary(ancestor).Open() {
			open = append(open, ancestor)
		}
	}
	return all
}

// doubts says why a search of some classes of c's MRO may not end at the definition that it found, which may be nil.
func (x *Index) doubts(c *resolve.Class, searched []*resolve.Class, name string, found *Definition) (doubts []*resolve.Doubt) {
	x.noteLookup(name, found)
	if !aheadOfUnknown(c, found) {
		doubts = c.Doubts()
	}
	for _, ancestor := range searched {
		if found != nil && ancestor == found.Owner {
			break
		}
		if !ancestor.Unknown || len(doubts) == 0 {
			doubts = resolve.AddDoubts(doubts, x.dictionary(ancestor).Adds(name, found != nil && found.Kind.Runs()))
		}
	}
	if found != nil {
		doubts = resolve.AddDoubts(doubts, found.Doubts...)
	}
	return doubts
}

// MayHaveMethod reports whether code that computes names may give a class a method that isn't seen.
func (x *Index) MayHaveMethod(c *resolve.Class, name string) bool {
	return slices.ContainsFunc(c.MRO(), func(ancestor *resolve.Class) bool { return x.dictionary(ancestor).Adds(name, true) != nil })
}

// aheadOfUnknown reports whether the MRO has unknown classes, and a method comes first whatever they turn out to be.
// One of them may inherit from a known class and so get ahead of it, but never of a base that is listed before it.
func aheadOfUnknown(c *resolve.Class, d *Definition) bool {
	if d == nil || !d.Kind.Runs() || d.AddedBy != "" || len(c.Doubts()) == 0 {
		return false
	}
	unknown := slices.IndexFunc(c.MRO(), (*resolve.Class).Unread)
	if unknown < 0 || !slices.Contains(c.MRO()[:unknown], d.Owner) {
		return false
	}
	for c != d.Owner && len(c.Bases()) == 1 {
		c = c.Bases()[0]
	}
	return c == d.Owner || slices.Contains(c.Bases(), d.Owner)
}

// Unsure returns the causes of doubt about a listing of a class's members, each once: those about its MRO, about
// each of the members, and that there may be more.
func (x *Index) Unsure(c *resolve.Class, listed []*Member) []*resolve.Doubt {
	doubts := c.Doubts()
	for _, m := range listed {
		doubts = resolve.AddDoubts(doubts, m.Doubts...)
	}
	for _, ancestor := range c.MRO() {
		doubts = resolve.AddDoubts(doubts, x.dictionary(ancestor).Unseen())
	}
	return doubts
}

// DescribesClass reports whether a name tells of the class that holds it, and so overrides nothing.
func DescribesClass(name string) bool {
	switch name {
	case "__doc__", "__module__", "__qualname__", "__slots__", "__dict__", "__weakref__", "__annotations__", "__firstlineno__", "__static_attributes__":
		return true
	}
	return false
}

// Universal reports whether every class has such a definition: it is object's, or Python's own bookkeeping.
func Universal(d *Definition) bool {
	return d.AddedBy == resolve.ByPython || len(d.Owner.Bases()) == 0 || d.Recorded != nil && DescribesClass(d.Name)
}
