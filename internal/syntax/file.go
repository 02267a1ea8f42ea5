// Package syntax turns Python source into a tree, lazily: function bodies and long values are skimmed,
// and parsed when somebody asks. A tree never changes, and is safe to share between goroutines.
package syntax

import "fmt"

// File is one parsed source file.
type File struct {
	Path   string
	Text   string // as UTF-8, without a BOM, line ends as saved
	Body   []Stmt
	Errors []*Error // those met outside the skimmed spans, in order
}

// Error is a reason why CPython would refuse a file, or why it is past our limits.
type Error struct {
	Path         string
	Line, Column int // from 1; columns count characters
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Path, e.Line, e.Column, e.Message)
}
