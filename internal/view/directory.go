package view

import (
	"maps"
	"slices"
	"strings"

	"github.com/mro/mro/internal/hierarchy"
)

// MostOfOneName is how many classes of one dotted name get a page. A factory that calls itself makes thousands.
const MostOfOneName = 200

// A directory lists the classes of a snapshot, with their slugs. It is plain data, and never changes once it is made.
type directory struct {
	modules  []moduleEntry // those that were asked for, by path
	problems []error
	rebasers []string            // the paths of those that give new bases to classes of others
	patchers map[string][]string // by the path of a module, those of the others that write to its classes

	asked     []*entry // those that the modules make
	classes   []*entry // those with a page: the asked ones, then their ancestors and metaclasses
	byKey     map[classKey]*entry
	bySlug    map[Address]*entry
	namesakes map[Address][]*entry // see addPage
	counts    map[string]int       // how many classes with a page have each dotted name
	defined   map[string][]*entry  // those with a page, by the path of their file
	unsure    map[string][]*entry  // by each of their unsureBases
}

func newDirectory(listings []listing) *directory {
	d := &directory{
		patchers: map[string][]string{}, byKey: map[classKey]*entry{}, bySlug: map[Address]*entry{}, namesakes: map[Address][]*entry{},
		counts: map[string]int{}, defined: map[string][]*entry{}, unsure: map[string][]*entry{},
	}
	var written, called, ancestors []*entry
	for _, l := range listings {
		d.modules, d.problems = append(d.modules, l.modules...), append(d.problems, l.problems...)
		written, called, ancestors = append(written, l.written...), append(called, l.called...), append(ancestors, l.ancestors...)
	}
	for _, module := range d.modules {
		if module.rebases {
			d.rebasers = append(d.rebasers, module.path)
		}
		for _, path := range module.patched {
			d.patchers[path] = append(d.patchers[path], module.path)
		}
	}
	for _, class := range slices.Concat(written, called, ancestors) { // several batches may list one class
		if d.byKey[class.key] == nil {
			if d.byKey[class.key] = class; class.home != "" {
				d.asked = append(d.asked, class)
				class.rank = len(d.asked)
			}
		}
	}
	d.link()
	maps.DeleteFunc(d.namesakes, func(_ Address, classes []*entry) bool { return len(classes) == 1 })
	for _, class := range d.classes {
		d.addPage(class)
	}
	return d
}

// link goes from the asked classes to their ancestors and metaclasses, nearest first, and chooses those that get a page.
func (d *directory) link() {
	for queue := slices.Clone(d.asked); len(queue) > 0; queue = queue[1:] {
		class := queue[0]
		for i, key := range append(slices.Clone(class.bases), class.metaclass) {
			parent := d.byKey[key]
			if parent != nil && parent.home == "" {
				parent.home, parent.via, queue = class.home, class, append(queue, parent)
			}
			if slices.Index(class.bases, key) == i {
				parent.subclasses = append(parent.subclasses, class)
			}
		}
		for _, name := range class.unsureBases {
			d.unsure[name] = append(d.unsure[name], class)
		}
		if name := class.dottedName(); !class.unknown && d.counts[name] < MostOfOneName {
			if d.counts[name]++; d.counts[name] == 1 {
				d.namesakes[slugOf(name)] = append(d.namesakes[slugOf(name)], class)
			}
			d.classes = append(d.classes, class)
		}
	}
}

// addPage gives a class its slug. Where several names come to one slug, as URL and Url do, that one offers the choice.
// If either class had it, adding the other could turn old links to the wrong page.
func (d *directory) addPage(class *entry) {
	slug := slugOf(class.dottedName())
	if d.namesakes[slug] != nil {
		slug += "~" + Fingerprint([]byte(class.dottedName()))
	}
	class.slug = firstFree(slug, func(slug Address) bool { return d.bySlug[slug] != nil })
	if d.bySlug[class.slug] = class; class.path != "" {
		d.defined[class.path] = append(d.defined[class.path], class)
	}
}

// slugOf returns that of a class's page; nothing if it has none.
func (d *directory) slugOf(key classKey) Address {
	if class := d.byKey[key]; class != nil {
		return class.slug
	}
	return ""
}

func (d *directory) card(class *entry) Card {
	return Card{Text: class.name, Href: classHref(class.slug), Remark: class.module, Where: d.tellApart(class)}
}

// cards leaves out unknown classes, as object is only taken to be their base.
func (d *directory) cards(classes []*entry) (cards []Card) {
	for _, class := range classes {
		if !class.unknown {
			cards = append(cards, d.card(class))
		}
	}
	return cards
}

// tellApart returns where a class is made, if another has the same dotted name.
func (d *directory) tellApart(class *entry) Location {
	if d.counts[class.dottedName()] < 2 {
		return ""
	}
	return class.where
}

// possibleDescendants returns the asked classes that may inherit from one through a base that isn't known.
func (d *directory) possibleDescendants(class *entry) []*entry {
	if len(d.unsure) == 0 {
		return nil
	}
	subclasses := func(base *entry) []*entry { return base.subclasses }
	named := func(base *entry) []*entry { return d.unsure[base.bare] }
	possible := slices.DeleteFunc(hierarchy.PossiblyBelow(class, subclasses, named, d.isSubclassOf), func(sub *entry) bool { return sub.rank == 0 })
	slices.SortFunc(possible, func(a, b *entry) int { return a.rank - b.rank })
	return possible
}

func (d *directory) isSubclassOf(class, other *entry) bool {
	for class != nil && class != other && len(class.next) > 0 {
		if slices.Contains(class.next, other.key) {
			return true
		}
		class = d.byKey[class.next[len(class.next)-1]]
	}
	return class == other
}

// Namesakes is the page at a slug that the names of several classes come to.
type Namesakes struct {
	Title   string
	Classes []Card
}

// Namesakes returns the page with a slug, or nil.
func (d *directory) Namesakes(slug Address) *Namesakes {
	if d.namesakes[slug] == nil {
		return nil
	}
	byName := func(a, b *entry) int { return strings.Compare(a.dottedName(), b.dottedName()) }
	page := &Namesakes{Classes: d.cards(slices.SortedFunc(slices.Values(d.namesakes[slug]), byName))}
	var names []string
	for _, card := range page.Classes {
		names = append(names, card.Text)
	}
	page.Title = strings.Join(names, " or ")
	return page
}

// NamesakeSlugs returns those of all such pages.
func (d *directory) NamesakeSlugs() []Address { return slices.Sorted(maps.Keys(d.namesakes)) }

// ClassCount returns how many classes the files at and below the paths make.
func (d *directory) ClassCount() int { return len(d.asked) }

// Problems returns those of the files that were asked for, as a catalog has them.
func (d *directory) Problems() []error { return d.problems }
