package resolve

import (
	"cmp"
	"slices"
)

// dir is the builtin, for a class. Its doubt is that hooks may add more.
func (c *call) dir() value {
	if doubt := doubtOf(c.arg(0)); doubt != nil {
		return &unknown{doubt: doubt}
	}
	if m, ok := c.arg(0).(*Module); ok && m.location.Compiled != "" && m.location.Source == "" {
		return m.compiled("each name", c.at, c.node)
	}
	class, ok := c.arg(0).(*Class)
	if !ok || class.guessed() != nil {
		return nil
	}
	names := class.allNames(c.at)
	if !c.at.analysis().spend(len(names) / buildCost) {
		return exhausted
	}
	return &sequence{"list", names, class.rewritten("__dict__")}
}

// allNames returns the names in the dictionaries of a class and of its ancestors, sorted.
func (c *Class) allNames(at point) []value {
	return once(c.Module.analysis, c.Module.allNames.memo(c), func() []value {
		names := slices.DeleteFunc(slices.Clone(c.dict(at).keys), func(key value) bool { return !is[str](key) })
		for _, base := range c.bases {
			names = slices.Concat(base.allNames(at), names)
		}
		slices.SortFunc(names, func(a, b value) int { return cmp.Compare(a.(str), b.(str)) })
		return slices.Compact(names)
	})
}

// getMembers is inspect.getmembers, for a class. Without a sure answer from the predicate, the result is unknown.
func (c *call) getMembers() value {
	names, ok := c.dir().(*sequence)
	if !ok {
		return nil
	}
	pairs, predicate := &sequence{kind: "list", doubt: names.doubt}, c.param(1, "predicate")
	for _, name := range names.items {
		member := c.at.lazily(func() value { return c.at.attribute(c.arg(0), string(name.(str)), c.node) })
		if !is[unbound](predicate) && !is[none](predicate) {
			wanted := c.at.truth(c.at.callWith(c.node, member).on(predicate), c.node)
			if wanted.doubt != nil && !isDunder(string(name.(str))) {
				return nil
			} else if !wanted.is(true) {
				continue
			}
		}
		pairs.items = append(pairs.items, tuple(name, member))
	}
	return pairs
}
