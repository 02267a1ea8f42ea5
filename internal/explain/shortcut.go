package explain

import (
	"slices"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/resolve"
)

// ShortcutRule is the rule of thumb in words.
const ShortcutRule = "walk up depth-first, left to right, but skip a base if another arrow will lead to it later"

// Shortcut is the rule of thumb applied to a class. It is a teaching aid, never the answer.
type Shortcut struct {
	c3.Walk[*resolve.Class]
	MRO []*resolve.Class // what C3 gives; nothing if the class can't be created
}

// ShortcutOf walks up from a class.
func ShortcutOf(class *resolve.Class) Shortcut {
	walk, _ := NewGraph().Shortcut(class) // bases are made before their class, so there is no cycle
	s := Shortcut{Walk: walk}
	if class.Failure == nil {
		s.MRO = class.MRO()
	}
	return s
}

// Agrees reports whether the shortcut gives the real MRO.
func (s Shortcut) Agrees() bool { return slices.Equal(s.Order, s.MRO) }

// FirstDifference returns the classes that the shortcut and C3 have in the first place where they differ; or nils.
func (s Shortcut) FirstDifference() (guessed, actual *resolve.Class) {
	for i := range min(len(s.Order), len(s.MRO)) {
		if s.Order[i] != s.MRO[i] {
			return s.Order[i], s.MRO[i]
		}
	}
	return nil, nil
}
