// Package c3 orders the ancestors of a node in a hierarchy with multiple inheritance, by C3 linearization.
package c3
