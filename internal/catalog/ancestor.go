package catalog

import (
	"fmt"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Ancestor returns the class of an MRO that a user names: by its short name, or by any end of its dotted name.
func Ancestor(class *resolve.Class, name string) (*resolve.Class, error) {
	name = syntax.Normalize(name)
	names := explain.NamesOf(class)
	var matches []*resolve.Class
	for _, ancestor := range class.MRO() {
		if names.Of(ancestor) == name {
			return ancestor, nil
		}
		if endsIn(ancestor.Name(), name) {
			matches = append(matches, ancestor)
		}
	}
	switch len(matches) {
	case 0:
		return nil, notFound(name, "the MRO of "+names.Of(class), names.All(class.MRO()))
	case 1:
		return matches[0], nil
	}
	return nil, fmt.Errorf("in the MRO of %s, %s could be %s", names.Of(class), name, strings.Join(names.All(matches), " or "))
}

func endsIn(dotted, end string) bool {
	before, ok := strings.CutSuffix(dotted, end)
	return ok && (before == "" || strings.HasSuffix(before, "."))
}
