package source

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// Python2Note is what to say, once, of code that IsPython2.
const Python2Note = "this is Python 2 code, and mro answers for Python 3. In Python 2, a class that doesn't descend from object " +
	"is a classic class: its bases are searched depth-first, left to right, not by C3."

// IsPython2 reports whether a file has syntax that only Python 2 accepts. It parses the bodies of functions too.
func IsPython2(file *syntax.File) bool {
	return slices.ContainsFunc(file.Errors, IsPython2Error) ||
		syntax.Any(file, func(stmt *syntax.BadStmt) bool { return IsPython2Error(stmt.Err) })
}

// IsPython2Error reports whether an error is about syntax that only Python 2 accepts.
func IsPython2Error(e *syntax.Error) bool { return strings.Contains(e.Message, "Python 2 syntax") }
