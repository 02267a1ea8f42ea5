package members

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
)

// Overrides returns the definitions of a name that come ahead of the one in effect for a class, in the MROs of
// some of its descendants: their own, and those of the mixins that they put in front.
func (x *Index) Overrides(c *resolve.Class, name string, descendants []*resolve.Class) (overrides []*Definition) {
	seen, own := map[*Definition]bool{}, x.Lookup(c, name).Winner()
	for _, below := range descendants {
		for _, d := range x.Lookup(below, name).Definitions {
			if own != nil && d.Owner.Same(own.Owner) {
				break
			}
			if !seen[d] {
				seen[d], overrides = true, append(overrides, d)
			}
		}
	}
	return overrides
}

// Destination is one place where a call lands, and the classes for which it does.
type Destination struct {
	Landing
	Classes []*resolve.Class
}

// Destinations groups classes by where a call lands for them, in the order in which each landing first occurs.
// It leaves out the classes that can't be created.
func (x *Index) Destinations(call *Call, classes []*resolve.Class) (all []Destination) {
	for _, c := range classes {
		if c.MRO() == nil {
			continue
		}
		landing := x.Land(c, call)
		i := slices.IndexFunc(all, func(d Destination) bool {
			return d.Definition == landing.Definition && StatusOf(d.Doubts) == StatusOf(landing.Doubts)
		})
		if i < 0 {
			i, all = len(all), append(all, Destination{Landing: landing})
		}
		all[i].Classes = append(all[i].Classes, c)
	}
	return all
}

// OpenCalls returns the calls of a member's own definition whose landing depends on the instance's class.
func (x *Index) OpenCalls(m *Member) (calls []*Call) {
	if m.Winner() != nil {
		for _, call := range x.Flow(m.Winner(), Get).Calls {
			if call.Form != Direct && (len(calls) == 0 || calls[len(calls)-1].Class != call.Class) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
