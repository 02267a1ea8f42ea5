// Package dotted takes apart and puts together names such as shop.views.Cart.
package dotted

import "strings"

// Last returns the part after the last dot; the whole name if it has none.
func Last(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// Parent returns the name without its last part; "" if it has only one.
func Parent(name string) string { return name[:max(0, strings.LastIndexByte(name, '.'))] }

// Join puts a dot between two names, of which either may be empty.
func Join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// Absolute resolves the name in a relative import, which has that many leading dots and stands in the package pkg.
func Absolute(pkg string, dots int, name string) string {
	if dots == 0 {
		return name
	}
	for range dots - 1 {
		pkg = Parent(pkg)
	}
	return Join(pkg, name)
}

// IsPrivate reports whether a name starts with an underscore, and is no special one such as __init__.
func IsPrivate(name string) bool {
	return strings.HasPrefix(name, "_") && !strings.HasSuffix(name, "__")
}
