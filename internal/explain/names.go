package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Names gives each of a set of classes a short name of its own.
type Names map[*resolve.Class]string

// NamesOf names the classes and all their ancestors. A name is bare unless two collide. Then it has as much
// of its dotted name as tells them apart or, failing that, its line (Base@12) or a number (Base#2).
func NamesOf(classes ...*resolve.Class) Names { return namesOf(classes, true) }

// NamesAmong is NamesOf without the ancestors.
func NamesAmong(classes []*resolve.Class) Names { return namesOf(classes, false) }

func namesOf(classes []*resolve.Class, ancestors bool) Names {
	size := len(classes)
	if size > 0 {
		size += len(classes[0].MRO())
	}
	names, first, namesakes := make(Names, size), make(map[string]*resolve.Class, size), map[string][]*resolve.Class{}
	queue := append(make([]*resolve.Class, 0, size), classes...)
	for i := 0; i < len(queue); i++ {
		class := queue[i]
		if names[class] != "" {
			continue
		}
		name := cmp.Or(class.BareName(), `""`)
		if names[class] = name; ancestors {
			queue = append(queue, class.Bases()...)
		}
		if first[name] == nil {
			first[name] = class
		} else {
			namesakes[name] = append(namesakes[name], class)
		}
	}
	for name, later := range namesakes {
		names.tellApart(slices.Insert(later, 0, first[name]))
	}
	return names
}

func (n Names) tellApart(group []*resolve.Class) {
	byName, suffixes := map[string][]*resolve.Class{}, map[string]int{}
	for _, class := range group {
		name := class.Name()
		if byName[name] == nil {
			for _, suffix := range dottedSuffixes(name) {
				suffixes[suffix]++
			}
		}
		byName[name] = append(byName[name], class)
	}
	for name, same := range byName {
		for _, suffix := range dottedSuffixes(name) {
			if suffixes[suffix] == 1 {
				name = suffix
				break
			}
		}
		n.number(name, same)
	}
}

// dottedSuffixes returns C, b.C and a.b.C for a.b.C.
func dottedSuffixes(name string) (suffixes []string) {
	for end := len(name); end >= 0; {
		end = strings.LastIndexByte(name[:end], '.')
		if suffix := name[end+1:]; !strings.HasPrefix(suffix, "<locals>") {
			suffixes = append(suffixes, suffix)
		}
	}
	return suffixes
}

// number tells apart classes that have the very same dotted name.
func (n Names) number(name string, same []*resolve.Class) {
	lines := map[syntax.Location]bool{}
	for _, class := range same {
		lines[class.Place.Locate().WholeLine()] = true
	}
	for i, class := range same {
		switch {
		case len(same) == 1:
			n[class] = name
		case len(lines) == len(same) && !lines[syntax.Location{}]:
			n[class] = name + "@" + strings.ReplaceAll(class.Place.Locate().WholeLine().String(), " ", "")
		default:
			n[class] = name + "#" + strconv.Itoa(i+1)
		}
	}
}

// Of returns a class's name; the bare one if the class is not in the set.
func (n Names) Of(class *resolve.Class) string {
	if name, ok := n[class]; ok {
		return name
	}
	return class.BareName()
}

// Member spells a class's own definition, as View.dispatch.
func (n Names) Member(d *resolve.Entry) string { return n.Of(d.Owner) + "." + d.Name }

// All returns the name of each class.
func (n Names) All(classes []*resolve.Class) []string {
	names := make([]string, len(classes))
	for i, class := range classes {
		names[i] = n.Of(class)
	}
	return names
}

// Statement spells a class with the bases that it really has, as in "class Cart(Cached, Audited)".
// Of very many bases, it keeps the first, the last and those that are wanted.
func (n Names) Statement(class *resolve.Class, wanted ...*resolve.Class) string {
	bases := class.Bases()
	onlyObject := len(bases) == 1 && len(bases[0].Bases()) == 0
	if len(bases) == 0 || onlyObject && class.BaseArg(0) == nil {
		return "class " + n.Of(class)
	}
	return "class " + n.Of(class) + "(" + strings.Join(n.abridged(bases, wanted), ", ") + ")"
}

// abridged is All, but with "..." in a long list for all except the ends and the classes that are wanted.
func (n Names) abridged(classes, wanted []*resolve.Class) (names []string) {
	const long = 8
	for i, class := range classes {
		if len(classes) <= long || i == 0 || i == len(classes)-1 || slices.Contains(wanted, class) {
			names = append(names, n.Of(class))
		} else if names[len(names)-1] != "..." {
			names = append(names, "...")
		}
	}
	return names
}

// FullNames returns the dotted name of each class.
func FullNames(classes []*resolve.Class) []string {
	names := make([]string, len(classes))
	for i, class := range classes {
		names[i] = class.Name()
	}
	return names
}
