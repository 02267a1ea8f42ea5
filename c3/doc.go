// Package c3 orders the ancestors of a node in a hierarchy with multiple inheritance, by C3 linearization: the
// method resolution order of Python, and a sound order for any other layers that override one another.
//
// A node declares its bases, most important first. Its linearization is
//
//	order(N) = [N] + merge(order(B1), ..., order(Bn), [B1, ..., Bn])
//
// so a node precedes its bases, the bases keep their declared order, and no node reverses an order that holds in one
// of its ancestors. The package adds no root: if all nodes have a common one, declare it as a base.
//
// [Merge] is the merge alone, and [Steps] shows it at work. A [Graph] linearizes a whole hierarchy and remembers the
// results. These cost nothing until they are called:
//
//   - [Graph.Why] finds the declarations that put one node before another.
//   - [ConflictError.Cycle] finds the declarations that contradict each other.
//   - [Graph.Repairs] searches for the smallest edits that end a conflict, or that give a wanted order.
//   - [Graph.Shortcut] applies the rule of thumb that people use in place of C3.
//
// Nodes are compared as map keys are. No result depends on the order in which questions are asked.
package c3
