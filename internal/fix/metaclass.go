package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

func hasMetaclassKeyword(class *resolve.Class) bool {
	return slices.ContainsFunc(class.Node.Args, func(arg syntax.Arg) bool { return arg.Keyword == "metaclass" })
}

// foldsMetaclasses reports whether Python finds a metaclass for these bases. It goes from left to right, and
// stops at the first two that are unrelated, even if a later one derives from both.
func foldsMetaclasses(bases []*resolve.Class) bool {
	winner := bases[0].Metaclass
	for _, base := range bases {
		if base.Metaclass.IsSubclassOf(winner) {
			winner = base.Metaclass
		} else if !winner.IsSubclassOf(base.Metaclass) {
			return false
		}
	}
	return true
}

// neededMetaclasses returns the fewest metaclasses that a conflicting class's own must derive from.
func neededMetaclasses(class *resolve.Class) (needed []*resolve.Class) {
	all := slices.Clone(class.Failure.Causes)
	for _, base := range class.Bases() {
		all = append(all, base.Metaclass)
	}
	for _, meta := range all {
		if !slices.ContainsFunc(needed, func(other *resolve.Class) bool { return other.IsSubclassOf(meta) }) {
			needed = append(slices.DeleteFunc(needed, meta.IsSubclassOf), meta)
		}
	}
	return needed
}

// spellMetaclasses returns how to write each in code. One that only a stub names may not be importable, so it is type(Base).
func spellMetaclasses(metaclasses, bases []*resolve.Class) []string {
	names := explain.NamesOf(metaclasses...).All(metaclasses)
	for i, meta := range metaclasses {
		if j := slices.IndexFunc(bases, func(base *resolve.Class) bool { return base.Metaclass == meta }); j >= 0 && meta.FromStub() {
			names[i] = "type(" + bases[j].BareName() + ")"
		}
	}
	return names
}

// combineMetaclasses advises a metaclass that derives from all that a class needs. It is no edit, since only
// their authors know whether they work together.
func combineMetaclasses(class *resolve.Class) *Fix {
	needed := neededMetaclasses(class)
	names := spellMetaclasses(needed, class.Bases())
	if len(needed) == 1 {
		return advise(fmt.Sprintf("give %s metaclass=%s", class.BareName(), names[0]))
	}
	lists := [][]*resolve.Class{needed}
	for _, meta := range needed {
		lists = append(lists, meta.MRO())
	}
	if _, err := c3.Merge(lists...); err != nil {
		return advise("none exists: no metaclass can derive from " + explain.List(names) + ", as their own MROs disagree")
	}
	combined := class.BareName() + "Meta"
	if slices.Contains(names, combined) {
		combined = "Combined" + combined
	}
	return advise(
		fmt.Sprintf("define class %s(%s): pass, and give %s metaclass=%[1]s", combined, strings.Join(names, ", "), class.BareName()),
		"that works if each of them calls super() in its __new__ and __init__",
	)
}
