package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/resolve"
)

// Reason is why one class precedes another in an MRO.
type Reason struct {
	Before, After *resolve.Class
	Forced        bool // class statements demand it; otherwise the merge's tie-break decided
	Message       string
	Notes         []Note // a chain from Before to After
}

// Why explains the order of two different classes of a class's MRO, whichever comes first.
func Why(class, x, y *resolve.Class) (Reason, error) {
	names := NamesOf(class)
	constraint, err := NewGraph().Why(class, x, y)
	if err != nil {
		return Reason{}, fmt.Errorf("C3 gives %s no order of %s and %s, so there is none to explain", names.Of(class), names.Of(x), names.Of(y))
	}
	r := Reason{Before: constraint.Before, After: constraint.After, Forced: !slices.ContainsFunc(constraint.Links, isTieBreak)}
	r.Message = fmt.Sprintf("In %s, %s comes before %s", names.Of(class), names.Of(r.Before), names.Of(r.After))
	switch {
	case !r.Forced:
		r.Message += " because the merge prefers the earlier list; no class statement demands it"
	case len(constraint.Links) == 1:
		r.Message += " because of this class statement"
	default:
		r.Message += " because of these class statements"
	}
	r.Notes = names.links(constraint.Links, 0)
	return r, nil
}

func isTieBreak(link c3.Link[*resolve.Class]) bool { return link.Cause == c3.TieBreak }

func (n Names) before(first, second *resolve.Class) string {
	return n.Of(first) + " before " + n.Of(second)
}

// constraint gives the statements behind "X before Y".
func (n Names) constraint(c c3.Constraint[*resolve.Class]) []Note {
	if len(c.Links) == 1 {
		return n.links(c.Links, 0)
	}
	return append([]Note{{Message: n.before(c.Before, c.After) + ", since"}}, n.links(c.Links, 1)...)
}

func (n Names) links(links []c3.Link[*resolve.Class], depth int) (notes []Note) {
	for _, link := range links {
		notes = append(notes, Note{n.before(link.Before, link.After), n.Statement(link.Node, link.Before, link.After), link.Node.Place, depth})
		if isTieBreak(link) {
			message := fmt.Sprintf("the merge of %s could take either, and prefers the earlier list", n.Of(link.Node))
			notes = append(notes, Note{Message: message, Depth: depth + 1})
		}
		if link.Cause != c3.Inheritance && len(link.Path) > 2 {
			through := n.abridged(link.Path[1:len(link.Path)-1], nil)
			notes = append(notes, Note{Message: "inherited through " + strings.Join(through, ", "), Depth: depth + 1})
		}
	}
	return notes
}
