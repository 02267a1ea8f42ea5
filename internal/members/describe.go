package members

import (
	"cmp"
	"strings"
	"sync"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// MaxSignature is the size in bytes at which a signature is cut.
const MaxSignature = 4000

// Signature returns a method's parameters and result on one line, as "(self, key=None) -> int"; or nothing.
func Signature(d *Definition) string {
	switch {
	case d.Recorded != nil:
		return d.Recorded.Signature
	case d.Kind == resolve.Property:
		return ""
	case d.Func == nil:
		return generatedSignature(d)
	}
	return cutSignature(d.Func.File().Source(d.Func.Def.Signature()))
}

func cutSignature(source string) string {
	if len(source) > MaxSignature {
		return oneLine(strings.ToValidUTF8(source[:MaxSignature], "")) + "..."
	}
	return oneLine(source)
}

func generatedSignature(d *Definition) string {
	generated := Generated(d)
	if generated == nil {
		return ""
	}
	self := map[string]string{"__init__": "self", "__new__": "cls"}[d.Name]
	return cutSignature("(" + strings.Join(append([]string{self}, generated.Spelled(Parameter.Declared)...), ", ") + ")")
}

// Declared spells a parameter as a def statement would.
func (p Parameter) Declared() string {
	if p.Annotation == "" {
		return p.Brief()
	}
	declared := p.Starred() + ": " + p.Annotation
	if p.Required || p.Kind == syntax.VarPositional {
		return declared
	}
	return declared + " = " + cmp.Or(p.Default, "...")
}

// Brief is Declared without the annotation, and with no more than the start of a long default.
func (p Parameter) Brief() string {
	if p.Required || p.Kind == syntax.VarPositional {
		return p.Starred()
	}
	return p.Name + "=" + cmp.Or(shorten(p.Default), "...")
}

// Starred returns the name, with a star if it is that of *args.
func (p Parameter) Starred() string {
	if p.Kind == syntax.VarPositional {
		return "*" + p.Name
	}
	return p.Name
}

// Spelled returns the items of a signature, with the markers "/" and "*". Python has no way to write a
// positional-only parameter after one that takes a keyword, so that gets no marker.
func (a *Accepted) Spelled(spell func(Parameter) string) (items []string) {
	params := a.InCallOrder()
	leading := true // all so far are positional-only
	for i, p := range params {
		if p.Kind == syntax.KeywordOnly && (i == 0 || params[i-1].Kind.ByPosition()) {
			items = append(items, "*")
		}
		items, leading = append(items, spell(p)), leading && p.Kind == syntax.PositionalOnly
		if leading && (i+1 == len(params) || params[i+1].Kind != syntax.PositionalOnly) {
			items = append(items, "/")
		}
	}
	if a.Open {
		items = append(items, "**kwargs")
	}
	return items
}

// Params returns a method's parameters, self included, and whether they are known. Those of a recorded method
// belong to no file.
func Params(d *Definition) ([]syntax.Param, bool) {
	if d.Func != nil {
		return d.Func.Def.Signature().Params, true
	}
	if d.Recorded != nil && d.Recorded.Signature != "" {
		if def, ok := parseSignature(d.Recorded.Signature).(*syntax.FuncDef); ok {
			return def.Signature().Params, true
		}
	}
	return nil, false
}

// signatures holds the statement for each recorded signature that has been parsed.
var signatures sync.Map

func parseSignature(text string) syntax.Stmt {
	stmt, known := signatures.Load(text)
	if !known {
		stmt, _ = signatures.LoadOrStore(text, syntax.ParseText("", "def f"+text+": pass").Body[0])
	}
	return stmt.(syntax.Stmt)
}

// CallableParams is Params for a method that is sure to be called with just those parameters: no decorator or
// alias may stand between.
func CallableParams(d *Definition) ([]syntax.Param, bool) {
	if params, known := PlainParams(d); known && !HasUnfollowedDecorator(d) {
		return params, true
	}
	return nil, false
}

// PlainParams is CallableParams, but doesn't look at decorators, which takes evaluation.
func PlainParams(d *Definition) ([]syntax.Param, bool) {
	switch {
	case d == nil || d.Kind == resolve.Property || !d.Kind.Runs() || d.Opaque || d.Func != nil && d.Value != nil:
		return nil, false
	case RefusesArguments(d):
		return onlySelf, true
	}
	return Params(d)
}

var onlySelf = []syntax.Param{{Name: syntax.Ident{Name: "self"}}}

// HasUnfollowedDecorator reports whether a decorator may change what a definition's function takes or does.
func HasUnfollowedDecorator(d *Definition) bool {
	return d.Func != nil && d.Func.Decoration().Unfollowed.File != nil
}

// RefusesArguments knows the methods of object that show *args and **kwargs, but take none from an override.
func RefusesArguments(d *Definition) bool {
	return len(d.Owner.Bases()) == 0 && (d.Name == "__init__" || d.Name == "__new__" || d.Name == "__init_subclass__")
}

// WithoutSelf returns the parameters of a bound method that its caller fills.
func WithoutSelf(params []syntax.Param) []syntax.Param {
	if len(params) > 0 && params[0].Kind.ByPosition() {
		return params[1:]
	}
	return params
}

// Value returns, on one line, the expression that a statement assigns: for an alias, the original. It is empty for
// a definition of any other sort.
func Value(d *Definition) string {
	switch {
	case d.Value != nil:
		return oneLine(d.Place.File.Source(d.Value))
	case d.None:
		return "None"
	}
	return ""
}

// oneLine joins the lines of some source, without its comments, and without the commas that only ended a line.
func oneLine(source string) string {
	if !strings.ContainsAny(source, "\r\n") {
		return strings.TrimSpace(source)
	}
	var code strings.Builder
	from := syntax.Pos(0)
	for token := range syntax.Tokens(source) {
		if token.Kind == syntax.CommentToken {
			code.WriteString(source[from:token.Start])
			from = token.End
		}
	}
	code.WriteString(source[from:])
	var joined []byte
	for line := range strings.FieldsFuncSeq(code.String(), func(r rune) bool { return r == '\r' || r == '\n' }) {
		if line = strings.TrimSpace(strings.TrimSuffix(line, `\`)); line == "" {
			continue
		}
		if last := len(joined) - 1; last >= 0 {
			if closes := strings.ContainsAny(line[:1], ")]}"); closes && joined[last] == ',' {
				joined = joined[:last]
			} else if !closes && !strings.ContainsAny(string(joined[last:]), "([{") {
				joined = append(joined, ' ')
			}
		}
		joined = append(joined, line...)
	}
	return string(joined)
}
