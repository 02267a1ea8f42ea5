package diff

import (
	"slices"

	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// pair is a class before and after.
type pair struct{ before, after *resolve.Class }

func (p pair) isGuess() bool {
	return p.before.Status() == resolve.Partial || p.after.Status() == resolve.Partial
}

var accessors = [...]members.Accessor{members.Get, members.Set, members.Delete}

// own returns a class's own definition of a name, unless it is the interpreter's bookkeeping.
func (s *Side) own(class *resolve.Class, name string) *members.Definition {
	if d := s.index.Own(class, name); d != nil && !isBookkeeping(d) && !members.DescribesClass(name) {
		return d
	}
	return nil
}

// ownNames returns, sorted, the names that a class defines.
func (s *Side) ownNames(class *resolve.Class) []string {
	names := slices.DeleteFunc(slices.Clone(s.index.OwnNames(class)), func(name string) bool { return s.own(class, name) == nil })
	slices.Sort(names)
	return names
}

// edited returns, sorted, the names that a class has gained, has lost, or defines in another way.
func (c *comparer) edited(p pair) []string {
	names, known := c.edits[p]
	if known || c.plainlySame(p) {
		return names
	}
	names = slices.DeleteFunc(union(c.before.index.OwnNames(p.before), c.after.index.OwnNames(p.after)), func(name string) bool {
		before, after := c.before.own(p.before, name), c.after.own(p.after, name)
		if before == nil || after == nil {
			return before == after
		}
		return c.sameDefinition(before, after) && c.sameCalls(before, after)
	})
	c.edits[p] = names
	return names
}

// plainlySame spares most classes the reading of their members: both sides share the very statement,
// and nothing that has changed can write to its class or decide what it defines.
func (c *comparer) plainlySame(p pair) bool {
	node := p.after.Node
	switch {
	case c.reach == nil:
		return false
	case p.after.Recorded != nil:
		return p.before.Recorded == p.after.Recorded
	case node == nil || node != p.before.Node || c.isWithinReach(p):
		return false
	case len(node.Decorators) > 0 || slices.ContainsFunc(node.Body, isConditional):
		return false
	}
	sameStatement := func(before, after *resolve.Class) bool { return before.Node == after.Node }
	sameHook := func(before, after *resolve.Class) bool {
		const hook = "__init_subclass__"
		return sameStatement(before, after) || !c.before.index.Outline(before).Binds(hook) && !c.after.index.Outline(after).Binds(hook)
	}
	return slices.EqualFunc(p.before.Metaclass.MRO(), p.after.Metaclass.MRO(), sameStatement) && slices.EqualFunc(p.before.MRO(), p.after.MRO(), sameHook)
}

func isConditional(stmt syntax.Stmt) bool {
	switch stmt.(type) {
	case *syntax.If, *syntax.Try, *syntax.For, *syntax.While, *syntax.With, *syntax.Match:
		return true
	}
	return false
}

// sameDefinition reports whether two definitions have the same source and, if they are attributes, the same value.
// What a decorator generates has the whole class for its source.
func (c *comparer) sameDefinition(before, after *members.Definition) bool {
	sameSource := func(was, is resolve.Place) bool {
		return was.File == nil || is.File == nil || was.File.Source(was.Span) == is.File.Source(is.Span)
	}
	if after.AddedBy != "" && before.Owner.Node != nil && after.Owner.Node != nil {
		return sameSource(statementOf(before.Owner), statementOf(after.Owner))
	}
	_, differ := c.compareValues(before, after)
	return !differ && slices.EqualFunc(before.Parts, after.Parts, sameSource)
}

// statementOf returns the place of the whole statement that made a class. There must be one.
func statementOf(class *resolve.Class) resolve.Place {
	return resolve.Place{File: class.Place.File, Span: class.Node.Span}
}

// sameCalls reports whether two definitions hand over to the next class in the same ways.
func (c *comparer) sameCalls(before, after *members.Definition) bool {
	for _, accessor := range accessors {
		if was, is := accessor.Of(before), accessor.Of(after); was != nil && is != nil && was.Def == is.Def && c.reach != nil && !c.reach.mayUseEdited(is.Def) {
			continue
		}
		olds, news := c.before.index.Flow(before, accessor).Calls, c.after.index.Flow(after, accessor).Calls
		if !slices.EqualFunc(olds, news, func(was, is *members.Call) bool { return c.sameCall(was, is, pair{before.Owner, after.Owner}) }) {
			return false
		}
	}
	return true
}

// sameCall compares a call in a method of each of two classes.
func (c *comparer) sameCall(was, is *members.Call, owners pair) bool {
	switch {
	case was.Name != is.Name, was.OfInstance != is.OfInstance:
		return false
	case (was.Form == members.Direct) != (is.Form == members.Direct):
		return false
	case was.Class == nil || is.Class == nil:
		return was.Class == is.Class
	}
	return pair{was.Class, is.Class} == owners || c.sameIdentity(was.Class, is.Class)
}

// untouched reports whether neither a class nor any of its ancestors was edited in a way that can matter.
func (c *comparer) untouched(p pair) bool {
	if same, known := c.settled[p]; known {
		return same
	}
	c.settled[p] = true // for a class that is its own ancestor
	sameBase := func(before, after *resolve.Class) bool {
		return c.sameIdentity(before, after) && c.untouched(pair{before, after})
	}
	sameStatus := (p.before.Failure == nil) == (p.after.Failure == nil) && p.before.Unknown == p.after.Unknown
	sameMetaclass := p.before.Metaclass == nil || p.after.Metaclass == nil || p.before.Metaclass.BareName() == p.after.Metaclass.BareName()
	c.settled[p] = sameStatus && sameMetaclass && slices.EqualFunc(p.before.Bases(), p.after.Bases(), sameBase) && len(c.edited(p)) == 0
	return c.settled[p]
}
