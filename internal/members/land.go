package members

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
)

// Landing is where a call arrives for one class.
type Landing struct {
	Definition *Definition // nil if it finds nothing
	Fault      string      // why super() itself fails; or nothing
	Doubts     []*resolve.Doubt
}

// Land follows a call that is made on an instance of the class.
func (x *Index) Land(c *resolve.Class, call *Call) Landing {
	var searched []*resolve.Class
	switch {
	case call.Fault != "":
		return Landing{Fault: call.Fault}
	case !call.HandsOver():
		landing := x.landOnSelf(c, call.Name)
		landing.Doubts = resolve.AddDoubts(landing.Doubts, call.Doubt)
		return landing
	case call.OfInstance:
		x.noteSearch(forAnything, "")
		searched = c.MRO()[min(1, len(c.MRO())):]
	case call.Class == nil:
		return Landing{Doubts: resolve.AddDoubts(nil, call.Doubt)}
	case call.Form == Direct:
		c, searched = call.Class, call.Class.MRO()
	default:
		i := position(c.MRO(), call.Class)
		if i < 0 {
			x.noteSearch(forAnything, "")
			return strangerTo(c, call)
		}
		searched = c.MRO()[i+1:]
	}
	landing := x.search(c, searched, call.Name)
	landing.Doubts = resolve.AddDoubts(landing.Doubts, call.Doubt)
	return landing
}

// search looks for a name in some classes of c's MRO.
func (x *Index) search(c *resolve.Class, searched []*resolve.Class, name string) Landing {
	found := x.firstIn(searched, name)
	return Landing{Definition: found, Doubts: x.doubts(c, searched, name, found)}
}

// firstIn returns the first definition of a name in some classes; or nil.
func (x *Index) firstIn(classes []*resolve.Class, name string) *Definition {
	for _, class := range classes {
		if d := x.Own(class, name); d != nil {
			return d
		}
	}
	return nil
}

// landOnSelf searches a whole MRO.
func (x *Index) landOnSelf(c *resolve.Class, name string) Landing {
	if x.searches != nil { // each must be noted
		return x.search(c, c.MRO(), name)
	}
	return x.landings.get(c, name, func() Landing { return x.search(c, c.MRO(), name) })
}

// latest remembers answers by name, for one class at a time: the links of a trace ask about the same names again and again.
type latest[V any] struct {
	class  *resolve.Class
	byName map[string]V
}

func (l *latest[V]) get(c *resolve.Class, name string, compute func() V) V {
	if l.class != c || l.byName == nil {
		l.class, l.byName = c, map[string]V{}
	}
	answers := l.byName
	answer, known := answers[name]
	if !known {
		answer = compute()
		answers[name] = answer
	}
	return answer
}

// strangerTo is the landing of a super() whose class isn't in the MRO.
func strangerTo(c *resolve.Class, call *Call) Landing {
	if doubts := resolve.AddDoubts(c.Doubts(), call.Doubt); len(doubts) > 0 {
		return Landing{Doubts: doubts}
	}
	return Landing{Fault: c.BareName() + " does not inherit from " + call.Class.BareName()}
}

// position finds a class in an MRO; or -1. All of its ancestors follow it, and mostly nothing else does.
func position(mro []*resolve.Class, class *resolve.Class) int {
	for i := min(len(mro)-len(class.MRO()), len(mro)-1); i >= 0; i-- {
		if class.Same(mro[i]) {
			return i
		}
	}
	return slices.IndexFunc(mro, class.Same) // its own MRO is only a guess
}
