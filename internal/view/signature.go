package view

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Signature is what a constructor or a method accepts, once *args and **kwargs have been followed.
type Signature struct {
	Label      string
	Items      []string
	Partial    bool
	Parameters []Parameter
	Notes      []string
	Faults     []string
}

// Parameter is a row of a Signature.
type Parameter struct {
	Name, Rest string // its declaration
	From       string
	Remark     string
	Where      Place
}

// constructor returns what a call of a class accepts; nil if that says nothing, or may not be shown.
func (b *builder) constructor(initializer *members.Member) *Signature {
	if initializer.Winner() == nil {
		return nil
	}
	s := b.gather.Signature(initializer)
	if !slices.ContainsFunc(s.Parameters, func(p answer.Parameter) bool { return p.From.Place.File != nil }) {
		return nil
	}
	return b.signature(s)
}

// followedSignature returns what a method accepts, if that is more than its def statement tells.
func (b *builder) followedSignature(member *members.Member) *Signature {
	d := member.Winner()
	if d.Func == nil || d.Kind == resolve.Property || d.Name == "__init__" || body.Of(d.Func.Def).Kwargs.Name == "" {
		return nil
	}
	s := b.gather.Signature(member)
	isNews := func(p answer.Parameter) bool {
		return p.TakenBy != "" || p.Kind != syntax.VarPositional && p.From.Place.File != nil && !inFunction(p.From.Place, d.Func)
	}
	if !slices.ContainsFunc(s.Parameters, isNews) {
		return nil
	}
	s.Label = member.Name // so that it suits the classes that inherit it
	return b.signature(s)
}

func inFunction(place resolve.Place, fn *resolve.Function) bool {
	return place.File == fn.File() && fn.Place().Contains(place.Start)
}

func (b *builder) signature(s answer.Signature) *Signature {
	if slices.ContainsFunc(s.Files, b.redactor.withholds) {
		return nil
	}
	v := &Signature{Label: s.Label, Items: s.Items, Partial: len(s.Doubts) > 0, Notes: s.Notes}
	for _, p := range s.Parameters {
		stars, rest, _ := strings.Cut(p.Declared, p.Name)
		v.Parameters = append(v.Parameters, Parameter{stars + p.Name, rest, p.From.Label, p.Remark(), b.where(p.From.Place)})
	}
	for _, fault := range s.Faults {
		v.Faults = append(v.Faults, fault.Message)
	}
	return v
}

// declaration spells a definition on one line, without what it has from a withheld file.
func (b *builder) declaration(d *members.Definition) (prefix, rest string) {
	if generated := members.Generated(d); generated != nil && slices.ContainsFunc(generated.Files, b.redactor.withholds) {
		return "", "(...)"
	}
	return members.Declaration(b.showable(d))
}
