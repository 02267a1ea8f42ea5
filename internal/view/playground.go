package view

import (
	"context"
	"net/url"
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/sketch"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

const playgroundPath = "<playground>"

// Answer is what the playground shows for some code.
type Answer struct {
	Problems     []Problem // of all the code, whichever class is chosen
	MoreProblems int       // left out of those
	Python2      string    // the note for such code

	Choices  []Choice
	Class    *Class // nil if the code has none, or if a syntax error may change the answer
	Runs     []Run
	MoreRuns int // left out of those
}

// Choice is one of the code's classes.
type Choice struct {
	Link
	Current, Refused bool
}

// Play is the function Play for the explorer's project, with links to its pages.
func (e *Explorer) Play(ctx context.Context, code, chosen string) (*Answer, error) {
	return play(ctx, e.project, e, code, chosen)
}

// Play shows one class of some pasted code or a sketch: the one with the chosen name, or else the default.
// The code gets an analysis of its own, and may import from the project. Nothing is redacted.
func Play(ctx context.Context, p *project.Project, code, chosen string) (*Answer, error) {
	return play(ctx, p, nil, code, chosen)
}

func play(ctx context.Context, p *project.Project, explorer *Explorer, code, chosen string) (*Answer, error) {
	analysis, v := resolve.New(ctx, p), new(Answer)
	file := v.parse(code, analysis)
	if file == nil {
		return v, nil
	}
	module := analysis.Main(file)
	c := catalog.Of(module, false).OrLocals()
	classes := c.Classes()
	at := &playgroundAddresses{explorer, module, explain.NamesAmong(classes)}
	options := checkOptions()
	options.Known = func() *catalog.Catalog { return c }
	checker, err := check.New(ctx, analysis, options)
	if err != nil {
		return nil, err
	}
	b, checked := newBuilder(analysis, nil, at), checker.Check(c)
	v.addProblems(b.problemsOfCode(module, c, checked, at.names))
	if len(classes) == 0 {
		return v, nil
	}

	current := defaultClass(c)
	if i := slices.Index(at.names.All(classes), chosen); i >= 0 {
		current = classes[i]
	}
	for _, class := range classes {
		fails := explain.Refused(class) != nil || lacksBase(class, c)
		v.Choices = append(v.Choices, Choice{b.linkTo(class, at.names.Of(class)), class == current, fails})
	}
	checked = slices.DeleteFunc(checked, func(f *rules.Finding) bool { // so that no other needs a fix
		return f.Definition == nil || f.Definition.Class != current && !slices.Contains(current.MRO(), f.Definition.Class)
	})
	v.show(b, current, c, findingsOf(b.tell(ctx, checker, checked)))
	if explorer == nil {
		withoutRemedies(v.Class.Notices)
	}
	return v, nil
}

func (v *Answer) show(b *builder, class *resolve.Class, c *catalog.Catalog, found *findings) {
	v.Class = b.class(class, found)
	v.Class.Subclasses, v.Class.PossibleSubclasses = b.cards(c.Hierarchy().Subclasses(class)), b.cards(c.Hierarchy().PossibleDescendants(class))
	if lacksBase(class, c) {
		v.Class = refused(v.Class)
	}
	if v.Class.Merge != nil {
		v.Class.Merge.Open, v.Class.Shortcut = true, b.shortcut(class)
	}
	if len(v.Class.Order) > 0 {
		v.Runs, v.MoreRuns = b.runs(class)
	}
}

func (b *builder) cards(classes []*resolve.Class) (cards []Card) {
	for _, class := range classes {
		_, name := splitName(class)
		cards = append(cards, Card{Text: name, Href: b.classHref(class)})
	}
	return cards
}

// parse reads the code, and notes its syntax errors. It returns nil if they leave no answer that can be trusted.
func (v *Answer) parse(code string, analysis *resolve.Analysis) *syntax.File {
	if isSketch(code) {
		python, err := sketch.Python(code, analysis.IsBuiltinClass)
		if err != nil {
			v.addProblems([]Problem{sketchProblem(err)})
			return nil
		}
		return syntax.ParseText(sketch.Path, python)
	}
	file := source.Pasted(playgroundPath, code)
	if source.IsPython2(file) {
		v.Python2 = source.Python2Note
	}
	problems, matter := syntaxProblems(file)
	if v.addProblems(problems); matter {
		return nil
	}
	return file
}

// isSketch reports whether there is some code, but none of the keywords, colons and assignments that Python would have.
func isSketch(code string) (found bool) {
	for token := range syntax.Tokens(code) {
		if text := code[token.Start:token.End]; token.Kind == syntax.KeywordToken || text == "=" || text == ":" {
			return false
		}
		found = found || token.Kind != syntax.CommentToken
	}
	return found
}

// defaultClass returns the last class that nothing inherits from. One that names a base goes before one that doesn't.
func defaultClass(c *catalog.Catalog) *resolve.Class {
	leaves := c.Hierarchy().Leaves()
	for _, class := range slices.Backward(leaves) {
		if len(class.Bases()) > 1 || len(class.MRO()) > 2 {
			return class
		}
	}
	return leaves[len(leaves)-1]
}

// lacksBase reports whether a class statement on the way to a class names a base that doesn't exist.
func lacksBase(class *resolve.Class, c *catalog.Catalog) bool {
	return len(class.Doubts()) > 0 && slices.ContainsFunc(c.Definitions, func(d *resolve.Definition) bool {
		return d.UndefinedBase() != nil && slices.Contains(class.MRO(), d.Class)
	})
}

// refused cuts a page down to what holds for a class that is never created. The rest was worked out around a placeholder.
func refused(page *Class) *Class {
	errors := slices.DeleteFunc(page.Notices, func(n Notice) bool { return n.Severity != explain.Error })
	return &Class{Name: page.Name, Bases: page.Bases, Status: resolve.Error, Notices: errors, Diagram: page.Diagram}
}

// withoutRemedies replaces what doubts advise, which takes the mro command, for a reader who has only the browser.
func withoutRemedies(notices []Notice) {
	for i, n := range notices {
		if n.Severity == explain.Doubt && len(n.Notes) > 0 {
			notices[i].Notes = []Note{{Message: "This playground runs nothing, and knows only the standard library. The mro command can read your packages too."}}
		}
	}
}

// playgroundAddresses leads to the code's own classes within the playground, and to imported ones in the explorer.
type playgroundAddresses struct {
	explorer *Explorer // or nil
	module   *resolve.Module
	names    explain.Names
}

func (p *playgroundAddresses) classHref(class *resolve.Class) Address {
	if class.Module == p.module {
		return Address("#class=" + url.QueryEscape(p.names.Of(class)))
	}
	if p.explorer == nil {
		return ""
	}
	return classHref(p.explorer.slugOf(writtenKey(class)))
}

func (*playgroundAddresses) fileSlug(*syntax.File) Address     { return "" }
func (*playgroundAddresses) linesAddress(*syntax.File) Address { return "" }
