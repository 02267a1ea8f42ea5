// Package syntax turns Python source into a tree, lazily: function bodies and long values are skimmed,
// and parsed when somebody asks. A tree never changes, and is safe to share between goroutines.
package syntax

import (
	"fmt"
	"sync"
)

// The limits on input. Text past one of them, MaxData apart, gives an Error.
const (
	// MaxFileSize is the size of the largest file, in bytes.
	MaxFileSize = 128 << 20
	// MaxDepth bounds the depth of a tree, give or take a few levels for each open bracket, so that it is
	// safe to recurse on. Each link of a chain such as a+b+c, a.b.c or elif is a level.
	MaxDepth = 10_000
	// MaxBrackets is how many brackets may be open at once, as in CPython.
	MaxBrackets = 200
	// MaxBlocks is how many indented blocks may be open at once, as in CPython.
	MaxBlocks = 99
	// MaxData is the length of the longest display of constants that gets a tree; a longer one is a Data.
	MaxData = 2 << 20
	// MaxErrors is the number of errors after which the rest of a file, or of a function, is one BadStmt.
	MaxErrors = 200
)

// File is one parsed source file.
type File struct {
	Path   string
	Text   string // as UTF-8, without a BOM, line ends as saved
	Body   []Stmt
	Errors []*Error // those met outside the skimmed spans, in order
	Origin Origin   // nil if Text is all that was written

	codec   codec
	strict  *File // see WithStrictComments
	lines   lineIndex
	words   wordIndex
	held    sync.Map // see holds
	derived derivedList
}

// Range returns the span of all the text, so that a file can be searched as a Node.
func (f *File) Range() Span { return Span{End: Pos(len(f.Text))} }

// WithoutTree returns a copy that can show, locate and edit the text, but has no Body.
func (f *File) WithoutTree() *File {
	return &File{Path: f.Path, Text: f.Text, Errors: f.Errors, Origin: f.Origin, codec: f.codec}
}

// Error is a reason why CPython would refuse a file, or why it is past our limits.
type Error struct {
	Path string
	Location
	Message string

	pos Pos
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%s: %s", e.Path, e.Location, e.Message)
}
