package view

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/sketch"
	"github.com/mro/mro/internal/syntax"
)

const playgroundPath = "<playground>"

// Answer is what the playground shows for some code.
type Answer struct {
	Problems []Notice
	Choices  []Choice
	Class    *Class // nil if the code has none
}

// Choice is one of the code's classes.
type Choice struct {
	Link
	Current bool
}

// Play shows one class of some code: the one with the chosen name, or else the last that nothing inherits from.
// The code gets an analysis of its own, so Play may run beside the explorer's other methods. It redacts nothing.
func (e *Explorer) Play(ctx context.Context, code, chosen string) (*Answer, error) {
	analysis, path := resolve.New(ctx, e.project), playgroundPath
	if isSketch(code) {
		var err error
		if code, err = sketch.Python(code, analysis.IsBuiltinClass); err != nil {
			return &Answer{Problems: syntaxErrors([]error{err})}, nil
		}
		path = sketch.Path
	}
	c := catalog.Of(analysis.Main(syntax.ParseText(path, code)), false)
	v, classes := &Answer{Problems: syntaxErrors(c.Problems)}, c.Classes()
	if len(classes) == 0 {
		if len(v.Problems) == 0 {
			v.Problems = []Notice{{Severity: explain.Doubt, Rule: "empty", Message: "There is no class yet."}}
		}
		return v, nil
	}
	at := &playgroundAddresses{e, c.Modules[0], explain.NamesOf(classes...)}
	b, err := newBuilder(ctx, analysis, c, at)
	if err != nil {
		return nil, err
	}
	leaves := c.Hierarchy().Leaves()
	current := leaves[len(leaves)-1]
	if i := slices.Index(at.names.All(classes), chosen); i >= 0 {
		current = classes[i]
	}
	for _, class := range classes {
		v.Choices = append(v.Choices, Choice{b.linkTo(class, at.names.Of(class)), class == current})
	}
	v.Class = b.class(current)
	v.Class.Module = Link{}
	if v.Class.Merge != nil {
		v.Class.Merge.Open, v.Class.Shortcut = true, b.shortcut(current)
	}
	return v, nil
}

// isSketch reports whether some code has none of the keywords, comments and assignments that Python would.
func isSketch(code string) bool {
	for token := range syntax.Tokens(code) {
		if token.Kind == syntax.KeywordToken || token.Kind == syntax.CommentToken || code[token.Start:token.End] == "=" {
			return false
		}
	}
	return strings.TrimSpace(code) != ""
}

func syntaxErrors(problems []error) (notices []Notice) {
	for _, problem := range problems {
		n := Notice{Severity: explain.Error, Message: problem.Error()}
		if e, ok := errors.AsType[*syntax.Error](problem); ok {
			n.Message, n.Where.Text = e.Message, Location(fmt.Sprintf("line %d, column %d", e.Line, e.Column))
		}
		notices = append(notices, n)
	}
	return notices
}

// lineHref leads to a place in the playground's editor.
func lineHref(at syntax.Location) Address {
	return Address(fmt.Sprintf("#line=%d&column=%d", at.Line, at.Column))
}

// playgroundAddresses leads to the code's own classes within the playground, and to imported ones in the explorer.
type playgroundAddresses struct {
	explorer *Explorer
	module   *resolve.Module
	names    explain.Names
}

func (p *playgroundAddresses) classHref(class *resolve.Class) Address {
	if class.Module == p.module {
		return Address("#class=" + url.QueryEscape(p.names.Of(class)))
	}
	taken := func(slug Address) bool {
		other := p.explorer.classBySlug[slug]
		return other != nil && other.Place != class.Place
	}
	if slug := firstFree(p.explorer.firstSlug(class.Name()), taken); !class.Unknown && p.explorer.classBySlug[slug] != nil {
		return classHref(slug)
	}
	return ""
}

func (*playgroundAddresses) fileSlug(*syntax.File) Address     { return "" }
func (*playgroundAddresses) linesAddress(*syntax.File) Address { return "" }
