// Package cpython holds facts recorded from real interpreters: the standard library's modules and
// classes, the rules of instance layout, and the wording of errors, for each version.
package cpython

import "fmt"

// Version is a Python 3 release, by its minor number: Version(13) is Python 3.13.
type Version int

// The releases that have been recorded.
const (
	Oldest Version = 9
	Newest Version = 15
)

func (v Version) String() string { return fmt.Sprintf("3.%d", int(v)) }
