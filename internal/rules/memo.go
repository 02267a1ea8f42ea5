package rules

import (
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
)

// memo is the answer to a question, once it has been asked.
type memo[V any] struct {
	value   V
	known   bool
	assumes *hierarchy.Assumption
}

// get computes the answer once.
func (m *memo[V]) get(c *Context, compute func() V) V {
	if !m.known {
		m.assumes = c.Hierarchy.Assuming(func() { m.value = compute() })
		m.known = true
	}
	c.Hierarchy.Assume(m.assumes)
	return m.value
}

// classMemos holds the questions that are asked about nearly every class.
type classMemos struct {
	overrides, extensions memo[[]override]
	unboundCalls, forks   memo[[]string]
	misses                memo[[]miss]
	reach                 memo[*reach]
}

func (c *Context) memosOf(class *resolve.Class) *classMemos {
	memos := c.byClass[class]
	if memos == nil {
		memos = new(classMemos)
		c.byClass[class] = memos
	}
	return memos
}

// memoFor returns the memo of a rarer question. Each has a type of key of its own.
func memoFor[V any, K comparable](c *Context, key K) *memo[V] {
	m, found := c.memos[key].(*memo[V])
	if !found {
		m = new(memo[V])
		c.memos[key] = m
	}
	return m
}

// remember computes the value for a key once.
func remember[K comparable, V any](c *Context, key K, compute func() V) V {
	return memoFor[V](c, key).get(c, compute)
}

// share is remember for a question that a context and its draft answer alike, as it is about no member's definition.
func share[K comparable, V any](c *Context, key K, compute func() V) V {
	return remember(c.draft, key, compute)
}
