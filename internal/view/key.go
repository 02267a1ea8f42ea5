package view

import (
	"hash/maphash"

	"github.com/mro/mro/internal/resolve"
)

// A classKey is the same for one class in every analysis of a snapshot. It is a hash, and zero stands for no class.
type classKey uint64

var keySeed = maphash.MakeSeed()

func (k classKey) with(text string, number int) classKey {
	type parts struct {
		before classKey
		text   string
		number int
	}
	return classKey(maphash.Comparable(keySeed, parts{k, text, number}))
}

func (k classKey) at(place resolve.Place) classKey {
	if place.File == nil {
		return k
	}
	return k.with(place.File.Path, int(place.Start))
}

// writtenKey goes by a class's name and place and, if a call made it, by the calls and the bases.
func writtenKey(class *resolve.Class) classKey {
	if class.Unknown {
		return classKey(0).with(class.Name(), -1)
	}
	key, callers := classKey(0).with(class.Name(), 0).at(class.Place), class.Callers()
	for _, caller := range callers {
		key = key.at(caller)
	}
	if len(callers) > 0 || class.Node == nil {
		for _, base := range class.Bases() {
			key = key.with(base.Name(), 0)
		}
	}
	return key
}

// classKeys gives keys to the classes of one analysis.
type classKeys struct {
	known map[*resolve.Class]classKey
	alike map[classKey][]*resolve.Class // by writtenKey
}

func newClassKeys() classKeys {
	return classKeys{map[*resolve.Class]classKey{}, map[classKey][]*resolve.Class{}}
}

// keyOf returns the writtenKey. A loop may run one class statement again, and those classes are numbered as they come.
func (k classKeys) keyOf(class *resolve.Class) classKey {
	key, known := k.known[class]
	if known || class == nil {
		return key
	}
	key = writtenKey(class)
	for _, other := range k.alike[key] {
		if class.Node == nil || other.Same(class) {
			k.known[class] = k.known[other]
			return k.known[class]
		}
	}
	k.known[class] = key
	if earlier := len(k.alike[key]); earlier > 0 {
		k.known[class] = key.with("", earlier)
	}
	k.alike[key] = append(k.alike[key], class)
	return k.known[class]
}
