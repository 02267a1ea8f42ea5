package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// matching pairs old things with new ones in rounds, from the best evidence to the weakest.
type matching[T comparable] struct {
	olds, news []T // still without a partner
	newOf      map[T]T
	oldOf      map[T]T
}

func newMatching[T comparable](olds, news []T) *matching[T] {
	return &matching[T]{slices.Clone(olds), slices.Clone(news), make(map[T]T, len(olds)), make(map[T]T, len(olds))}
}

// round pairs, in order, the things that have one key, if both sides have as many and accept agrees.
func round[T, K comparable](m *matching[T], key func(thing T, old bool) K, accept func(before, after T) bool) {
	if len(m.olds) == 0 || len(m.news) == 0 {
		return
	}
	groups := make(map[K][2][]T, len(m.olds))
	var keys []K
	for side, things := range [2][]T{m.olds, m.news} {
		for _, thing := range things {
			k := key(thing, side == 0)
			group, known := groups[k]
			if !known {
				keys = append(keys, k)
			}
			group[side] = append(group[side], thing)
			groups[k] = group
		}
	}
	for _, k := range keys {
		olds, news := groups[k][0], groups[k][1]
		for i := 0; i < len(olds) && len(olds) == len(news); i++ {
			if accept == nil || accept(olds[i], news[i]) {
				m.newOf[olds[i]], m.oldOf[news[i]] = news[i], olds[i]
			}
		}
	}
	var none T
	m.olds = slices.DeleteFunc(m.olds, func(thing T) bool { return m.newOf[thing] != none })
	m.news = slices.DeleteFunc(m.news, func(thing T) bool { return m.oldOf[thing] != none })
}

type definition = *resolve.Definition

// matchBy is a round among the statements of one qualified name.
func matchBy(m *matching[definition], part func(definition) string, accept func(before, after definition) bool) {
	round(m, func(d definition, _ bool) [2]string { return [2]string{catalog.QualName(d), part(d)} }, accept)
}

// matchInPlace pairs the statements that have stayed in their files.
func matchInPlace(olds, news []definition) *matching[definition] {
	// A file that has one name several times may have had those statements reordered.
	m, repeated := newMatching(olds, news), repeatedNames(olds, news)
	matchBy(m, func(d definition) string {
		if repeated[nameInFile(d)] {
			return d.Module.Path + "\x00" + catalog.Words(d)
		}
		return d.Module.Path
	}, nil)
	matchBy(m, func(d definition) string { return d.Module.Path }, nil)
	return m
}

// matchDefinitions returns the old statement of each new one that has one.
func (c *comparer) matchDefinitions() map[definition]definition {
	moved := func(before, after definition) bool {
		return gone(c.after, before.Name, after.Class) && gone(c.before, after.Name, before.Class)
	}
	alike := func(before, after definition) bool {
		return moved(before, after) && (c.after.find(before.Name) != nil || c.alike(before.Class, after.Class))
	}
	m := matchInPlace(c.before.Definitions, c.after.Definitions)
	matchBy(m, func(d definition) string { return d.Module.Name }, nil)
	matchBy(m, func(d definition) string { return filepath.Base(d.Module.Path) + "\x00" + catalog.Words(d) }, moved)
	matchBy(m, catalog.Words, moved)
	matchBy(m, func(d definition) string { return filepath.Base(d.Module.Path) }, alike)
	matchBy(m, func(definition) string { return "" }, alike)
	c.identify(m)
	return m.oldOf
}

// identify gives the classes of matched statements one identity.
func (c *comparer) identify(m *matching[definition]) {
	for before, after := range m.newOf {
		c.newNodes[before.Node], c.matchedNodes[after.Node] = after.Node, true
	}
}

func nameInFile(d *resolve.Definition) [2]string { return [2]string{d.Module.Path, d.Name} }

func repeatedNames(sides ...[]*resolve.Definition) map[[2]string]bool {
	repeated := map[[2]string]bool{}
	for _, definitions := range sides {
		seen := make(map[[2]string]bool, len(definitions))
		for _, d := range definitions {
			if seen[nameInFile(d)] {
				repeated[nameInFile(d)] = true
			}
			seen[nameInFile(d)] = true
		}
	}
	return repeated
}

// find returns the class that a dotted name leads to, or nil.
func (s *Side) find(name string) *resolve.Class {
	class, _ := s.Find(name)
	return class
}

// gone reports whether a name leads to nothing on a side, or only to the class that may have taken it over.
func gone(side *Side, name string, successor *resolve.Class) bool {
	class := side.find(name)
	return class == nil || class.Same(successor)
}

// alike reports whether two classes have at least half of their own names in common.
func (c *comparer) alike(before, after *resolve.Class) bool {
	olds, news := c.before.ownNames(before), c.after.ownNames(after)
	all := len(union(olds, news))
	return 2*(len(olds)+len(news)-all) >= all
}

// union returns, sorted, the strings that are in either list.
func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// identity is equal for a class and its counterpart, unless it is a library's and has moved.
type identity struct {
	statement *syntax.ClassDef // on the new side
	name      string           // if it has no statement that is matched
}

func (c *comparer) identity(class *resolve.Class, old bool) identity {
	if node := c.newNodes[class.Node]; old && node != nil {
		return identity{statement: node}
	}
	if !old && c.matchedNodes[class.Node] || c.screen.isSharedStatement(class) {
		return identity{statement: class.Node}
	}
	return identity{name: class.Name()}
}

func (c *comparer) sameIdentity(before, after *resolve.Class) bool {
	return c.identity(before, true) == c.identity(after, false)
}

// align pairs the ancestors that a class had with those that it has.
func (c *comparer) align(olds, news []*resolve.Class) *matching[*resolve.Class] {
	m := newMatching(olds, news)
	m.newOf[olds[0]], m.oldOf[news[0]], m.olds, m.news = news[0], olds[0], m.olds[1:], m.news[1:]
	replaced := func(before, after *resolve.Class) bool {
		return c.identity(before, true).statement == nil && c.identity(after, false).statement == nil &&
			gone(c.after, before.Name(), after) && gone(c.before, after.Name(), before)
	}
	round(m, c.identity, nil)
	// Where one side lacks the package, a base is known only by the name that it is imported under.
	round(m, func(class *resolve.Class, _ bool) string { return class.BareName() }, func(before, after *resolve.Class) bool {
		return replaced(before, after) && (!before.Unknown || !after.Unknown)
	})
	round(m, func(class *resolve.Class, old bool) string {
		if old {
			return strings.Join(c.before.ownNames(class), " ")
		}
		return strings.Join(c.after.ownNames(class), " ")
	}, func(before, after *resolve.Class) bool { // renamed
		return len(c.before.ownNames(before)) > 0 && replaced(before, after)
	})
	return m
}
