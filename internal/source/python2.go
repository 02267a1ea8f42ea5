package source

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// What to say, once, of Python 2 code. ClassicNote follows a message that has named the version.
const (
	Python2Note = "this is Python 2 code; " + ClassicNote
	ClassicNote = "in that version, a class that doesn't descend from object is a classic class, " +
		"whose bases are searched depth-first. mro gives the order of Python 3."
)

// IsPython2 reports whether a file has a Python2Error.
func IsPython2(file *syntax.File) bool { return Python2Error(file) != nil }

// Python2Error returns an error about syntax that only Python 2 accepts; or nil. Of the functions that haven't been
// parsed, it looks in those that may have a print statement.
func Python2Error(file *syntax.File) (found *syntax.Error) {
	if i := slices.IndexFunc(file.Errors, IsPython2Error); i >= 0 {
		return file.Errors[i]
	}
	syntax.Inspect(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.BadStmt:
			if found == nil && IsPython2Error(n.Err) {
				found = n.Err
			}
		case *syntax.FuncDef:
			return found == nil && strings.Contains(n.Text(), "print")
		case syntax.Expr:
			return false
		}
		return true
	})
	return found
}

// IsPython2Error reports whether an error is about syntax that only Python 2 accepts.
func IsPython2Error(e *syntax.Error) bool { return strings.Contains(e.Message, "Python 2 syntax") }
