package cpython

import (
	"errors"
	"fmt"
	"unicode"
)

// Layout is the shape of a class's instances in memory, on a 64-bit build.
type Layout struct {
	BasicSize, ItemSize int
	// Zero if instances have no __dict__, or no weak references. Negative if these are kept outside
	// the fixed part: past the items, or before the object, where the interpreter manages them.
	DictOffset, WeakrefOffset int

	Heap bool // the class was allocated at run time
}

// Base is the base whose layout a new class extends: its __base__.
type Base struct {
	TypeName string // tp_name
	Layout   Layout
	Tuple    bool // tuple or a subclass of it
}

const pointerSize = 8

// ExtendsLayout reports whether a class is its own solid base, given the layout of its __base__'s solid
// base. It is extra_ivars in typeobject.c, called shape_differs from 3.12.
func (v Version) ExtendsLayout(layout, solidBase Layout) bool {
	size := layout.BasicSize
	if v < 12 && layout.Heap && layout.ItemSize == 0 && solidBase.ItemSize == 0 {
		// A trailing __weakref__ or __dict__ doesn't count.
		if solidBase.WeakrefOffset == 0 && layout.WeakrefOffset == size-pointerSize {
			size -= pointerSize
		}
		if solidBase.DictOffset == 0 && layout.DictOffset == size-pointerSize {
			size -= pointerSize
		}
	}
	return size != solidBase.BasicSize || layout.ItemSize != solidBase.ItemSize
}

// SubclassLayout returns the layout that type.__new__ gives a class with the best base, the other bases
// and, if hasSlots, these __slots__. An error has the text of CPython's TypeError.
func (v Version) SubclassLayout(best Base, others []Layout, slots []string, hasSlots bool) (Layout, error) {
	allowed := additions{
		dict:    best.Layout.DictOffset == 0,
		weakref: best.Layout.WeakrefOffset == 0 && (best.Layout.ItemSize == 0 || v >= 15),
	}
	if !hasSlots {
		// A variable-size class gets weak references only by asking for them.
		allowed.weakref = allowed.weakref && best.Layout.ItemSize == 0
		return v.extend(best.Layout, allowed), nil
	}
	added, err := v.readSlots(best, slots, allowed)
	if err != nil {
		return Layout{}, err
	}
	for _, other := range others {
		added.dict = added.dict || allowed.dict && other.DictOffset != 0
		added.weakref = added.weakref || allowed.weakref && other.WeakrefOffset != 0
	}
	return v.extend(best.Layout, added), nil
}

// additions is what a class adds to the instances of its base.
type additions struct {
	slots         int
	dict, weakref bool
}

func (v Version) readSlots(best Base, slots []string, allowed additions) (added additions, err error) {
	variableSize := best.Layout.ItemSize != 0
	if v < 15 && variableSize && len(slots) > 0 {
		return added, fmt.Errorf("nonempty __slots__ not supported for subtype of '%s'", best.TypeName)
	}
	for _, slot := range slots {
		switch {
		case !isIdentifier(slot):
			return added, errors.New("__slots__ must be identifiers")
		case slot == "__dict__":
			if !allowed.dict || added.dict {
				return added, errors.New("__dict__ slot disallowed: we already got one")
			}
			added.dict = true
		case slot == "__weakref__":
			if !allowed.weakref || added.weakref {
				return added, errors.New(v.weakrefDisallowed())
			}
			added.weakref = true
		default:
			added.slots++
		}
	}
	if variableSize && added.slots > 0 && !best.Tuple {
		return added, fmt.Errorf("arbitrary __slots__ not supported for subtype of '%s'", best.TypeName)
	}
	return added, nil
}

func (v Version) weakrefDisallowed() string {
	if v < 12 {
		return "__weakref__ slot disallowed: either we already got one, or __itemsize__ != 0"
	}
	return "__weakref__ slot disallowed: we already got one"
}

// extend is type_new_descriptors in typeobject.c.
func (v Version) extend(layout Layout, added additions) Layout {
	grow := func() (offset int) {
		layout.BasicSize += pointerSize
		return layout.BasicSize - pointerSize
	}
	layout.Heap = true
	layout.BasicSize += added.slots * pointerSize
	if added.dict {
		switch {
		case v < 12 && layout.ItemSize != 0:
			grow()
			layout.DictOffset = -pointerSize
		case v < 11:
			layout.DictOffset = grow()
		default:
			layout.DictOffset = -1
		}
	}
	if added.weakref {
		if v < 12 {
			layout.WeakrefOffset = grow()
		} else {
			layout.WeakrefOffset = -4 * pointerSize
		}
	}
	if added.dict && v == 11 && layout.ItemSize == 0 {
		layout.DictOffset = -layout.BasicSize - 3*pointerSize
	}
	return layout
}

// isIdentifier is str.isidentifier, by Unicode's ID_Start and ID_Continue.
func isIdentifier(name string) bool {
	for i, r := range name {
		starts := r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
		if !starts && (i == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)) {
			return false
		}
	}
	return name != ""
}
