package members

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Form is the way in which a call names the next class.
type Form string

// The forms of call.
const (
	Super     Form = "super"      // super().m()
	SuperFrom Form = "super-from" // super(X, self).m()
	Direct    Form = "direct"     // Base.m(self)
)

// Accessor picks one of a property's functions. Any other member has only Get.
type Accessor string

// The accessors.
const (
	Get    Accessor = ""
	Set    Accessor = "setter"
	Delete Accessor = "deleter"
)

// Accessors returns the ways in which a definition can be used.
func Accessors(d *Definition) []Accessor {
	if d.Kind == resolve.Property {
		return []Accessor{Get, Set, Delete}
	}
	return []Accessor{Get}
}

// Of returns a definition's function for this accessor; nil if it has none that can be read.
func (a Accessor) Of(d *Definition) *resolve.Function {
	switch a {
	case Set:
		return d.Setter
	case Delete:
		return d.Deleter
	}
	return d.Func
}

// Call is a place where a function hands over to another class's definition. It is the same for every subclass.
type Call struct {
	Name     string // of the attribute, as it is stored
	Accessor Accessor
	Form     Form
	Place    resolve.Place // of super().m, without the arguments; zero in a recorded method
	// Node has the arguments, self among them in the Direct form. It is nil where the attribute is only read:
	// a property, or a method that is kept for later.
	Node *syntax.Call
	// Unwrapped tells that it calls the function inside a descriptor, as Base.size.fset(self, 1) does: with self.
	Unwrapped bool

	// Class is the one that super() starts after, or the one named. It is nil if OfInstance, or with a Doubt.
	Class      *resolve.Class
	OfInstance bool // super(type(self), self)
	Doubt      *resolve.Doubt

	Conditional bool // the function can return without making it
	InLoop      bool
	Guarded     bool // by hasattr(super(), ...), getattr with a default, or except AttributeError

	index     int
	previous  []*Call // that may be the last before it; nil among them for none
	dominator *Call   // the last that is sure to come before it
}

// Excludes reports whether one run of the function can't make both calls, as with the arms of one if.
func (c *Call) Excludes(other *Call) bool {
	if c.index < other.index {
		c, other = other, c
	}
	seen := map[*Call]bool{c: true}
	for pending := []*Call{c}; len(pending) > 0; pending = pending[1:] {
		for _, p := range pending[0].previous {
			if p != nil && !seen[p] {
				seen[p], pending = true, append(pending, p)
			}
		}
	}
	return !seen[other]
}

// Follows reports whether every path to the call has made the other.
func (c *Call) Follows(other *Call) bool {
	for c != nil && c.dominator != other {
		c = c.dominator
	}
	return c != nil
}

// SuperCalls returns a function's uses of super(), for any name, in the order in which they run.
func (x *Index) SuperCalls(fn *resolve.Function) []*Call { return x.flow(flowKey{fn: *fn}).Calls }

// Flow returns the calls by which a definition passes its own name on. One without code has none.
func (x *Index) Flow(d *Definition, accessor Accessor) *Flow {
	if fn := accessor.Of(d); fn != nil {
		return x.flow(flowKey{*fn, d.Name, accessor})
	}
	if d.Recorded != nil && d.Recorded.CallsSuper && accessor == Get {
		return passingOn(d)
	}
	return noCalls()
}

// passingOn is the flow of a method without source that calls super().
func passingOn(d *Definition) *Flow {
	call := &Call{Name: d.Name, Form: Super, Class: d.Owner, previous: []*Call{nil}}
	return &Flow{Calls: []*Call{call}, ends: []*Call{call}}
}

// Landing is where a call arrives for one class.
type Landing struct {
	Definition *Definition // nil if it finds nothing
	Doubts     []*resolve.Doubt
}

// Land follows a call that is made on an instance of the class.
func (x *Index) Land(c *resolve.Class, call *Call) Landing {
	var searched []*resolve.Class
	switch {
	case call.OfInstance:
		searched = c.MRO()[min(1, len(c.MRO())):]
	case call.Class == nil:
		return Landing{Doubts: []*resolve.Doubt{call.Doubt}}
	case call.Form == Direct:
		c, searched = call.Class, call.Class.MRO()
	default:
		if i := position(c.MRO(), call.Class); i >= 0 {
			searched = c.MRO()[i+1:]
		}
	}
	var found *Definition
	for i := 0; i < len(searched) && found == nil; i++ {
		found = x.Own(searched[i], call.Name)
	}
	return Landing{found, addDoubts(x.doubts(c, searched, call.Name, found), call.Doubt)}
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
