package syntax

// Pos is a byte offset into File.Text.
type Pos int32

// Span is the half-open range of text that a node covers.
type Span struct{ Start, End Pos }

// Range returns the span itself, so that embedding a Span makes a Node.
func (s Span) Range() Span { return s }

// Contains reports whether pos lies within the span.
func (s Span) Contains(pos Pos) bool { return s.Start <= pos && pos < s.End }

// Node is a statement, an expression or a pattern.
type Node interface{ Range() Span }

// Ident is a name that is written but not evaluated: that of a class, a parameter or an attribute.
// Like every name in the tree it is normalised to NFKC, and not mangled.
type Ident struct {
	Span
	Name string
}
