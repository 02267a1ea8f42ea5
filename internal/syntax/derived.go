package syntax

import "sync"

// Derived returns what compute makes of a function, which is worked out once and then kept with the tree.
// A function has room for one such value: package body's account of it.
func Derived[T any](d *FuncDef, compute func(*FuncDef) T) T {
	return (*once(&d.derived, func() any { return compute(d) })).(T)
}

// Text returns the source of the function's body.
func (d *FuncDef) Text() string { return d.file.Source(d.BodySpan) }

// Visit calls read with the function's statements, and the first error in them or in its signature. Unlike Body,
// it doesn't keep the tree, whose memory is used again: read must not keep any node. Nested functions and long
// values are skimmed, as everywhere.
func (d *FuncDef) Visit(read func([]Stmt, *Error)) {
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
	body, errors := d.parseBody(s.slabs())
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
		if line, _ := f.Position(err.pos); first <= line && line <= last {
			return err
		}
	}
	return nil
}

// FirstParameter returns the name of the first positional parameter, or nothing. It seldom needs the Signature.
func (d *FuncDef) FirstParameter() string {
	if text := d.file.Text[d.Name.End:]; len(text) > 1 && text[0] == '(' {
		if length := NameLength(text[1:]); length > 0 {
			return Normalize(text[1 : 1+length])
		}
	}
	if params := d.Signature().Params; len(params) > 0 && params[0].Kind <= PositionalOrKeyword {
		return params[0].Name.Name
	}
	return ""
}
