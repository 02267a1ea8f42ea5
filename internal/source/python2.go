package source

import (
	"slices"

	"github.com/mro/mro/internal/syntax"
)

// What to say, once, of Python 2 code. ClassicNote follows a message that has named the version.
const (
	Python2Note = "this is Python 2 code; " + ClassicNote
	ClassicNote = "in that version, a class that doesn't descend from object is a classic class, " +
		"whose bases are searched depth-first. mro gives the order of Python 3."
)

// IsPython2 reports whether one of a file's errors is about syntax that only Python 2 accepts.
func IsPython2(file *syntax.File) bool {
	return slices.ContainsFunc(file.Errors, (*syntax.Error).IsPython2)
}
