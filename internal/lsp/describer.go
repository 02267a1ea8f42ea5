package lsp

import (
	"hash/maphash"
	"slices"
	"strings"
	"unique"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// describer makes the entries for the classes of one analysis.
type describer struct {
	*snapshot
	summarized map[string]bool // the files that have summaries of their own
	entries    map[*resolve.Class]*classEntry
	ids        map[*resolve.Class]classID
	uris       map[*syntax.File]string
	ordinals   map[*syntax.File]map[*syntax.ClassDef]int
}

func newDescriber(s *snapshot, summarized map[string]bool) *describer {
	return &describer{
		snapshot: s, summarized: summarized, entries: map[*resolve.Class]*classEntry{}, ids: map[*resolve.Class]classID{},
		uris: map[*syntax.File]string{}, ordinals: map[*syntax.File]map[*syntax.ClassDef]int{},
	}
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
		unknown: class.Unknown,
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
	if !x.isListedAtHome(class) {
		x.addMembers(c, class)
	}
	return c
}

// isListedAtHome reports whether the summary of its own file is sure to list a class, and so to have its members.
// A decorator may put another class in its place.
func (x *describer) isListedAtHome(class *resolve.Class) bool {
	_, outsideFunctions := x.ordinalOf(class)
	return outsideFunctions && x.summarized[class.Place.File.Path] && len(class.Node.Decorators) == 0
}

// addMembers leaves out what a metaclass or __init_subclass__ does to them: following those takes longer than all the rest.
func (x *describer) addMembers(c *classEntry, class *resolve.Class) {
	dictionary := class.DraftDictionary()
	if class.IsWrittenTo() {
		dictionary = class.Dictionary()
	}
	var found []memberEntry
	for _, name := range slices.Sorted(slices.Values(dictionary.Names)) {
		d := dictionary.Entry(name)
		if d == nil || d.AddedBy == resolve.ByPython { // which a draft lacks too
			continue
		}
		for _, accessor := range members.Accessors(d) {
			if accessor == members.Get || accessor.Of(d) != nil {
				place := placeOf(d, accessor)
				if place.File != nil && place.File != class.Place.File && !slices.Contains(c.elsewhere, place.File.Path) {
					c.elsewhere = append(c.elsewhere, place.File.Path)
				}
				found = append(found, newMemberEntry(name, accessor, callsSuper(accessor.Of(d), name), x.location(place)))
			}
		}
	}
	c.members = slices.Clone(found) // without the spare room
}

// callsSuper reports whether a function, which may be nil, has a call of super().name.
func callsSuper(fn *resolve.Function, name string) bool {
	return fn != nil && fn.Def.Mentions&syntax.MentionsSuper != 0 && slices.ContainsFunc(body.Of(fn.Def).Uses, func(use *body.Use) bool {
		return use.On == body.Super && use.Action == body.Call && use.Name == name
	})
}

// classesOf lists the classes of a module's statements.
func (x *describer) classesOf(module *resolve.Module) (classes []*classEntry) {
	for rank, d := range module.Definitions(true) {
		d.Guard(func() {
			listed := *x.entry(d.Class)
			if listed.home, listed.rank = module.Path, rank; listed.members == nil {
				x.addMembers(&listed, d.Class)
			}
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
