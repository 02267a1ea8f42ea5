package rules

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// This file holds what several rules ask about methods.

func isObject(class *resolve.Class) bool { return len(class.Bases()) == 0 }

func isInitializer(name string) bool { return name == "__init__" || name == "__post_init__" }

// hasShape reports whether a function, which may be nil, has one of some shapes.
func hasShape(fn *resolve.Function, shapes ...body.Shape) bool {
	return fn != nil && slices.Contains(shapes, body.Of(fn.Def).Shape)
}

// isUnimplemented reports whether a function only raises NotImplementedError.
func isUnimplemented(fn *resolve.Function) bool {
	if !hasShape(fn, body.OnlyRaises) {
		return false
	}
	ref := body.Of(fn.Def).Raises[0].Exception
	if ref == nil {
		return false
	}
	class := members.Referent(fn, ref).Class()
	return class != nil && class.IsSubclassOf(fn.Builtin("NotImplementedError")) || ref.Name == "NotImplemented"
}

// forbids reports whether a function is there to refuse every call.
func forbids(fn *resolve.Function) bool { return hasShape(fn, body.OnlyRaises) && !isUnimplemented(fn) }

// callOf returns the call that a statement consists of, awaited or not; or nil.
func callOf(stmt syntax.Stmt) *syntax.Call {
	s, ok := stmt.(*syntax.ExprStmt)
	if !ok {
		return nil
	}
	value := syntax.Force(s.Value)
	if await, ok := value.(*syntax.Await); ok {
		value = await.Value
	}
	call, _ := value.(*syntax.Call)
	return call
}

// chainIn follows the same member in another class.
func (c *Context) chainIn(class *resolve.Class, chain *members.Chain) *members.Chain {
	return c.Index.ChainOf(c.Index.Lookup(class, chain.Name), chain.Accessor)
}

type contestedKey struct{ *resolve.Class }

// contested returns the names that two unrelated ancestors of a class may define, where no base has both.
func (c *Context) contested(class *resolve.Class) []string {
	if len(class.Bases()) < 2 {
		return nil
	}
	return share(c, contestedKey{class}, func() (names []string) {
		mro := class.MRO()
		mro = mro[1 : len(mro)-1]
		largest := slices.MaxFunc(class.Bases(), func(a, b *resolve.Class) int { return len(a.MRO()) - len(b.MRO()) })
		newcomers := map[string][]*resolve.Class{} // the classes that the largest base lacks, by the names that they bind
		for _, class := range mro {
			if largest.IsSubclassOf(class) {
				continue
			}
			for _, name := range c.Index.Outline(class).Names() {
				newcomers[name] = append(newcomers[name], class)
			}
		}
		for _, class := range mro {
			isUnrelated := func(other *resolve.Class) bool { return !other.IsSubclassOf(class) && !class.IsSubclassOf(other) }
			for _, name := range c.Index.Outline(class).Names() {
				if slices.ContainsFunc(newcomers[name], isUnrelated) && !members.DescribesClass(name) {
					names = append(names, name)
					delete(newcomers, name)
				}
			}
		}
		slices.Sort(names)
		return names
	})
}
