package lsp

import (
	"hash/maphash"
	"slices"
	"strings"
	"unique"

	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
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
	refused    bool // for another reason than the order of its bases
	bases, mro []*classEntry
	members    []memberEntry // by name

	// The file that lists it, and its rank there. An entry without a home is only the ancestor of one that is listed.
	home string
	rank int
}

type memberEntry struct {
	name     string
	accessor members.Accessor
	at       location
}

func (c *classEntry) name() string { return c.id.Value().name }

// member returns where the class itself defines a name, or one accessor of it.
func (c *classEntry) member(name string, accessor members.Accessor) (at location, found bool) {
	first, found := slices.BinarySearchFunc(c.members, name, func(m memberEntry, name string) int { return strings.Compare(m.name, name) })
	for i := first; i < len(c.members) && c.members[i].name == name; i++ {
		if i == first || c.members[i].accessor == accessor {
			at = c.members[i].at
		}
	}
	return at, found
}

func (c *classEntry) binds(name string) bool {
	_, found := c.member(name, members.Get)
	return found
}

// describer makes the entries for the classes of one analysis.
type describer struct {
	*snapshot
	entries  map[*resolve.Class]*classEntry
	ids      map[*resolve.Class]classID
	uris     map[*syntax.File]string
	ordinals map[*syntax.File]map[*syntax.ClassDef]int
}

func newDescriber(s *snapshot) *describer {
	return &describer{s, map[*resolve.Class]*classEntry{}, map[*resolve.Class]classID{}, map[*syntax.File]string{}, map[*syntax.File]map[*syntax.ClassDef]int{}}
}

// location shares one URI among the places of a file.
func (x *describer) location(place resolve.Place) location {
	if place.File == nil || place.File.Origin != nil {
		return x.snapshot.location(place)
	}
	if x.uris[place.File] == "" {
		x.uris[place.File] = x.uri(place.File.Path)
	}
	return location{x.uris[place.File], x.rangeOf(place)}
}

var seed = maphash.MakeSeed()

// idOf evaluates no other class of the module, unless this one is made in a function.
func (x *describer) idOf(class *resolve.Class) classID {
	if id, known := x.ids[class]; known {
		return id
	}
	key := classKey{name: class.Name()}
	x.ids[class] = unique.Make(key) // bases that are assigned may lead back here
	if file := class.Place.File; file != nil && !class.Unknown {
		key.path = file.Path
		if ordinal, ok := x.ordinalOf(class); ok {
			key.namesake = uint64(ordinal)
		} else {
			key.namesake = x.hashOfMade(class)
		}
	}
	x.ids[class] = unique.Make(key)
	return x.ids[class]
}

// ordinalOf counts the earlier statements of the same name, for a class whose statement is in no function.
func (x *describer) ordinalOf(class *resolve.Class) (ordinal int, ok bool) {
	file := class.Place.File
	if x.ordinals[file] == nil && file != nil {
		x.ordinals[file] = map[*syntax.ClassDef]int{}
		counts := map[string]int{}
		eachClassDef(file.Body, "", func(def *syntax.ClassDef, name string) {
			x.ordinals[file][def] = counts[name]
			counts[name]++
		})
	}
	ordinal, ok = x.ordinals[file][class.Node]
	return ordinal, ok
}

// eachClassDef visits the class statements that are in no function, with their dotted names.
func eachClassDef(body []syntax.Stmt, prefix string, visit func(*syntax.ClassDef, string)) {
	scope.Has(body, func(stmt syntax.Stmt) bool {
		if def, ok := stmt.(*syntax.ClassDef); ok {
			visit(def, prefix+def.Name.Name)
			eachClassDef(def.Body, prefix+def.Name.Name+".", visit)
		}
		return false
	})
}

// hashOfMade identifies a class that a call or a function makes, by its bases and its place in its top-level statement.
func (x *describer) hashOfMade(class *resolve.Class) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	for _, stmt := range class.Place.File.Body {
		if stmt.Range().Contains(class.Place.Start) {
			maphash.WriteComparable(&h, class.Place.Start-stmt.Range().Start)
		}
	}
	maphash.WriteComparable(&h, x.isWritten(class))
	for _, base := range class.Bases() {
		maphash.WriteComparable(&h, x.idOf(base).Value())
	}
	return h.Sum64()
}

func (x *describer) isWritten(class *resolve.Class) bool {
	_, outsideFunctions := x.ordinalOf(class)
	return outsideFunctions || class.Node != nil && hierarchy.DefinitionOf(class) != nil
}

func (x *describer) entry(class *resolve.Class) *classEntry {
	if c := x.entries[class]; c != nil {
		return c
	}
	c := &classEntry{
		id: x.idOf(class), bareName: strings.Clone(class.BareName()), written: x.isWritten(class), exact: class.Status() == resolve.Exact,
		unknown: class.Unknown, refused: class.MRO() == nil && class.Failure.Kind != resolve.InconsistentMRO,
	}
	x.entries[class] = c
	if class.Place.File != nil {
		c.at, c.whole = x.location(nameOf(class)), x.rangeOf(class.Place)
	}
	for _, base := range class.Bases() {
		c.bases = append(c.bases, x.entry(base))
	}
	for _, ancestor := range class.MRO() {
		c.mro = append(c.mro, x.entry(ancestor))
	}
	x.addMembers(c, class)
	return c
}

func (x *describer) addMembers(c *classEntry, class *resolve.Class) {
	dictionary := class.Dictionary()
	for _, name := range slices.Sorted(slices.Values(dictionary.Names)) {
		d := dictionary.Entry(name)
		if d == nil {
			continue
		}
		for _, accessor := range members.Accessors(d) {
			if accessor == members.Get || accessor.Of(d) != nil {
				// The name is a piece of the file's text, which it would keep in memory.
				c.members = append(c.members, memberEntry{strings.Clone(name), accessor, x.location(placeOf(d, accessor))})
			}
		}
	}
}

// classesOf lists the classes of a module's statements.
func (x *describer) classesOf(module *resolve.Module) (classes []*classEntry) {
	for rank, d := range module.Definitions(true) {
		d.Guard(func() {
			listed := *x.entry(d.Class)
			listed.home, listed.rank = module.Path, rank
			switch own := hierarchy.DefinitionOf(d.Class); {
			case own == d:
				listed.at = x.location(resolve.Place{File: module.File, Span: d.Node.Name.Span})
				listed.written, listed.whole = true, x.rangeOf(resolve.Place{File: module.File, Span: d.Node.Span})
			case own != nil:
				return // a decorator has given back a class that another statement lists
			}
			classes = append(classes, &listed)
		})
	}
	return classes
}
