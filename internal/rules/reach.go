package rules

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/nametable"
	"github.com/mro/mro/internal/resolve"
)

// reach is the names that some methods may use on self, however remotely. A nil one is empty.
type reach struct {
	own  nametable.Table[struct{}]
	base *reach
}

func (r *reach) has(name string) bool { return r != nil && (r.own.Find(name) >= 0 || r.base.has(name)) }

// reachedAbove returns the reach of __init__ among the ancestors of a class.
func (c *Context) reachedAbove(class *resolve.Class) *reach {
	mro := class.MRO()
	if len(class.Bases()) != 1 || len(mro) != len(class.Bases()[0].MRO())+1 {
		return c.extend(nil, c.mentionedBy(mro[1:], "__init__"), mro[1:])
	}
	base := mro[1]
	return c.draft.memosOf(base).reach.get(c, func() *reach {
		above, used := c.reachedAbove(base), []string(nil)
		for _, name := range c.Index.Outline(base).Names() {
			if name == "__init__" || above.has(name) {
				used = append(used, c.mentionedBy(mro[1:2], name)...)
			}
		}
		return c.extend(above, used, mro[1:])
	})
}

// mentionedBy returns the names that the methods of one name, in some classes, may use on self.
func (c *Context) mentionedBy(classes []*resolve.Class, method string) (names []string) {
	for _, class := range classes {
		outline := c.Index.Outline(class)
		for _, def := range outline.DefsOf(method) {
			names = slices.AppendSeq(names, outline.MentionsIn(def, body.MayRead))
		}
	}
	return names
}

// extend adds some names to a reach, with all that their methods in some classes lead to.
func (c *Context) extend(base *reach, names []string, classes []*resolve.Class) *reach {
	r := base
	for ; len(names) > 0; names = names[1:] {
		if r.has(names[0]) {
			continue
		}
		if r == base {
			r = &reach{base: base}
		}
		r.own.Add(names[0])
		names = append(names, c.mentionedBy(classes, names[0])...)
	}
	return r
}
