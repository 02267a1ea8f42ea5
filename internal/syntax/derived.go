package syntax

import (
	"sync"
	"sync/atomic"
)

// Keeper is a node that can keep what follows from it alone, such as its scope: a file, a class or a function.
type Keeper interface {
	Node
	kept() *derivedList
}

func (f *File) kept() *derivedList     { return &f.derived }
func (d *ClassDef) kept() *derivedList { return &d.derived }
func (d *FuncDef) kept() *derivedList  { return &d.derived }

// derivedList is a linked list of values, each of another type.
type derivedList struct{ atomic.Pointer[derivedValue] }

type derivedValue struct {
	value any
	next  derivedList
}

// Derived returns what compute makes of a node, which is worked out once and then kept with the tree.
// A node keeps one value of each type, so T must be a concrete type that stands for one question.
// Goroutines that race may each compute a value, but all get the same one.
func Derived[N Keeper, T any](node N, compute func(N) T) T {
	var made *derivedValue
	for list := node.kept(); ; list = &list.Load().next {
		if list.Load() == nil {
			if made == nil {
				made = &derivedValue{value: compute(node)}
			}
			list.CompareAndSwap(nil, made)
		}
		if value, ok := list.Load().value.(T); ok {
			return value
		}
	}
}

// File returns the file that the function stands in.
func (d *FuncDef) File() *File { return d.file }

// Text returns the source of the function's body.
func (d *FuncDef) Text() string { return d.file.Source(d.BodySpan) }

// Visit calls read with the function's statements, and the first error in them or in its signature. Unlike Body,
// it doesn't keep the tree, whose memory is used again: read must not keep any node. Nested functions and long
// values are skimmed, as everywhere.
// It may leave out the statements that start after a position.
func (d *FuncDef) Visit(upTo Pos, read func([]Stmt, *Error)) {
	if bad, ok := d.Signature().Returns.(*BadExpr); ok {
		read(nil, bad.Err)
		return
	}
	if d.colon == 0 { // it wasn't skimmed, so its errors are among the file's
		read(d.Body(), d.file.firstErrorIn(d.Span))
		return
	}
	s, ok := scratches.Get().(*scratch)
	if !ok {
		s = new(scratch)
	}
	body, errors := d.parseBody(s.slabs(), upTo)
	read(body, append(errors, nil)[0])
	scratches.Put(s)
}

// scratch is room for the commonest nodes of most functions.
type scratch struct {
	names      [512]Name
	constants  [128]Constant
	strings    [128]String
	attributes [256]Attribute
	calls      [128]Call
}

var scratches sync.Pool

func (s *scratch) slabs() slabs {
	return slabs{
		slab[Name]{free: s.names[:]}, slab[Constant]{free: s.constants[:]}, slab[String]{free: s.strings[:]},
		slab[Attribute]{free: s.attributes[:]}, slab[Call]{free: s.calls[:]},
	}
}

func (f *File) firstErrorIn(span Span) *Error {
	if len(f.Errors) == 0 {
		return nil
	}
	first, _ := f.Position(span.Start)
	last, _ := f.Position(span.End)
	for _, err := range f.Errors {
		if line, _ := f.Position(err.pos); first <= line && line <= last && !err.IsPrint() {
			return err
		}
	}
	return nil
}

// FirstParameter returns the name of the first positional parameter, or nothing. It seldom needs the Signature.
func (d *FuncDef) FirstParameter() string {
	l := lexer{text: d.file.Text}
	if l.scan(int(d.Name.End)); l.accept(tLParen) && l.tok == tName {
		return Normalize(l.word())
	}
	if params := d.Signature().Params; len(params) > 0 && params[0].Kind <= PositionalOrKeyword {
		return params[0].Name.Name
	}
	return ""
}
