package members

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Accepted is what a method or a constructor takes, once *args and **kwargs have been followed along its chain.
type Accepted struct {
	Class      *resolve.Class
	Name       string         // of the method
	Parameters []Parameter    // in the order of the chain, without self; *args among them if any number more will do
	Followed   bool           // it rests on a call that is passed *args or **kwargs, on their keys, or on a record's fields
	Open       bool           // other keywords may be accepted too
	End        *Definition    // where other keywords end up: to be refused there, unless Open. It is nil if that isn't known.
	Ignored    bool           // it is Open, but End never looks at those keywords
	Supplied   []Parameter    // that a link passes on itself, so that the caller can't; Owner is that link
	Blocked    []Parameter    // keywords that a link reads, but passes on to End, which refuses them
	Faults     []Fault        // why every call fails
	Files      []*syntax.File // whose text it may quote
	Doubts     []*resolve.Doubt
}

// Fault is a call in a chain that fails whatever the first caller passes.
type Fault struct {
	Message string
	Place   resolve.Place
}

// Status says how far the answer can be trusted.
func (a *Accepted) Status() resolve.Status { return StatusOf(a.Doubts) }

// Parameter is one argument that a caller may give.
type Parameter struct {
	Name       string
	Kind       syntax.ParamKind
	Required   bool
	Default    string // as written; empty if there is none
	Annotation string
	Owner      *resolve.Class
	In         string        // the name of the method
	Place      resolve.Place // of its name or, if Taken, of the expression that takes it
	Taken      bool          // from **kwargs, by pop or the like
	Field      bool          // of a record: then Owner declares it, and needn't have a method In
	Replaced   bool          // it is Supplied by an assignment to **kwargs, so the caller's value is dropped and not refused
}

// Params returns the parameters as a def statement would have them, for syntax.Bind.
func (a *Accepted) Params() (params []syntax.Param) {
	for _, p := range a.InCallOrder() {
		param := syntax.Param{Name: syntax.Ident{Name: p.Name}, Kind: p.Kind}
		if !p.Required {
			param.Default = &syntax.Constant{Kind: syntax.Ellipsis}
		}
		params = append(params, param)
	}
	if a.Open {
		params = append(params, syntax.Param{Kind: syntax.VarKeyword})
	}
	return params
}

// InCallOrder returns the parameters that can be given by position, then *args, and then the rest.
func (a *Accepted) InCallOrder() []Parameter {
	rank := func(p Parameter) syntax.ParamKind { return max(p.Kind, syntax.PositionalOrKeyword) }
	return slices.SortedStableFunc(slices.Values(a.Parameters), func(p, q Parameter) int { return cmp.Compare(rank(p), rank(q)) })
}

// index finds the parameter that takes a keyword; or -1.
func (a *Accepted) index(keyword string) int {
	return slices.IndexFunc(a.Parameters, func(p Parameter) bool { return p.Name == keyword && p.Kind.ByName() })
}

// Fits reports whether a call with some arguments may succeed.
func (a *Accepted) Fits(given syntax.Arguments) bool {
	given.Keywords = slices.DeleteFunc(slices.Clone(given.Keywords), func(keyword string) bool { return a.index(keyword) < 0 && a.Takes(keyword) })
	binding := syntax.Bind(a.Params(), given)
	return len(a.Faults) == 0 && binding.Fits() && len(binding.Rest) == 0
}

// Takes reports whether a keyword may be accepted.
func (a *Accepted) Takes(keyword string) bool {
	if a.index(keyword) >= 0 {
		return true
	}
	if i := slices.IndexFunc(a.Supplied, named(keyword)); i >= 0 {
		return a.Supplied[i].Replaced
	}
	return a.Open
}

func named(name string) func(Parameter) bool {
	return func(p Parameter) bool { return p.Name == name }
}

func (a *Accepted) addFiles(files ...*syntax.File) {
	for _, file := range files {
		if file != nil && !slices.Contains(a.Files, file) {
			a.Files = append(slices.Clip(a.Files), file)
		}
	}
}

func (a *Accepted) doubt(doubts ...*resolve.Doubt) { a.Doubts = resolve.AddDoubts(a.Doubts, doubts...) }

// Accepts returns what a member takes when it is called on an instance. The member must have a definition.
func (x *Index) Accepts(m *Member) *Accepted {
	w := x.walk(m, Get, func(link *Link) []move { return x.forwardingMoves(m, link) })
	of := map[*Link]*Accepted{}
	for _, link := range w.finished {
		of[link] = x.acceptedBy(link, of)
	}
	a := of[w.Links[0]]
	for _, link := range w.Links {
		if link.Name == "__init__" { // see transformAhead
			x.noteSearch(forAnything, "")
		}
		a.addFiles(of[link].Files...)
		a.addFiles(link.Start().File, link.Place.File)
	}
	a.Followed = a.Followed || len(w.Links) > 1 || slices.ContainsFunc(a.Parameters, func(p Parameter) bool { return p.Taken })
	if len(w.Doubts) > 0 {
		a.Faults = nil
	}
	a.Class, a.Name, a.Doubts = m.Class, m.Name, resolve.AddDoubts(w.Doubts, a.Doubts...)
	return a
}

// AcceptsFrom is Accepts for a call that has reached some definition, which needn't be the one in effect.
func (x *Index) AcceptsFrom(c *resolve.Class, d *Definition) *Accepted { return x.Accepts(From(c, d)) }

// From returns a member of a class that starts at one definition, as if no other came before it.
func From(c *resolve.Class, d *Definition) *Member {
	return &Member{Class: c, Name: d.Name, Definitions: []*Definition{d}}
}

// forwardingMoves returns the calls that pass a link's *args or **kwargs on.
func (x *Index) forwardingMoves(m *Member, link *Link) []move {
	if link.Code == nil {
		if link.Forwards && len(m.Definitions) > 1 {
			return x.passingMoves(m, link)
		}
		return nil
	}
	if facts := link.Facts(); !facts.Args.PassedOn && !facts.Kwargs.PassedOn {
		return nil
	}
	moves := x.movesOf(link, x.Calls(link.Code, func(use *body.Use) bool {
		return use.Call != nil && slices.ContainsFunc(use.Call.Args, func(arg body.Arg) bool { return isRest(link.Facts(), arg) })
	}))
	return slices.DeleteFunc(moves, func(m move) bool {
		return m.Form == Implicit && m.Name != "__call__" || m.Definition != nil && m.Definition.Kind == resolve.Property
	})
}

// isRest reports whether an argument is the function's own *args or **kwargs.
func isRest(facts *body.Facts, arg body.Arg) bool {
	return arg.Value.Kind == body.IsParameter &&
		(arg.Stars == 1 && arg.Value.Name == facts.Args.Name || arg.Stars == 2 && arg.Value.Name == facts.Kwargs.Name)
}

// acceptedBy returns what one link takes, given the same for those that it calls.
func (x *Index) acceptedBy(link *Link, of map[*Link]*Accepted) *Accepted {
	if link.Forwards && len(link.Steps) > 0 && of[link.Steps[0].Target] != nil {
		return of[link.Steps[0].Target]
	}
	own := declared(link)
	if link.Code == nil || own.End == nil && !own.Open { // a record's fields stand for it
		return own
	}
	var rest *Accepted
	for i, step := range link.Steps {
		inner := passedThrough(link, own, step, cmp.Or(of[step.Target], unknownCallee(step.Place)))
		switch {
		case i == 0:
			rest = inner
		case step.Excludes(link.Steps[i-1].Call) || step.Conditional && link.Steps[i-1].Conditional && !step.Follows(link.Steps[i-1].Call):
			rest = either(rest, inner)
		case step.Conditional && !link.Steps[i-1].Conditional:
			rest = both(rest, either(inner, own.leftovers()))
		case link.Steps[i-1].Conditional && !step.Conditional:
			rest = both(either(rest, own.leftovers()), inner)
		default:
			rest = both(rest, inner)
		}
	}
	if rest != nil && !always(link.calls()) {
		rest = either(rest, own.leftovers())
	}
	a := withRest(link, own, rest)
	if link.Fixed != nil {
		return withoutFixed(link, a)
	}
	return a
}

// unknownCallee is what a call takes whose target isn't known.
func unknownCallee(place resolve.Place) *Accepted {
	doubt := &resolve.Doubt{What: "what this call accepts is only known at run time", Place: place, Remedy: "read the code that it reaches"}
	a := anything()
	a.doubt(doubt)
	return a
}

func anything() *Accepted {
	return &Accepted{Parameters: []Parameter{{Name: "args", Kind: syntax.VarPositional}}, Open: true}
}

// takesOnlyKwargs reports whether a link is declared as (self, **kwargs), and passes nothing on.
func takesOnlyKwargs(link *Link) bool {
	facts := link.Facts()
	return facts != nil && facts.Kwargs.Name != "" && !facts.Kwargs.PassedOn && len(link.Code.Def.Signature().Params) == 2
}

// takesOnlyPositional knows the initializers of the built-in exceptions, which show **kwargs but mostly refuse them.
func takesOnlyPositional(d *Definition) bool {
	inherits := func(names ...string) bool {
		return slices.ContainsFunc(d.Owner.MRO(), func(c *resolve.Class) bool { return slices.Contains(names, c.BareName()) })
	}
	return d.Recorded != nil && d.Name == "__init__" && d.Owner.Recorded.Module == "builtins" &&
		inherits("BaseException") && !inherits("ImportError", "NameError", "AttributeError")
}

// leftovers returns what a function's *args and **kwargs take if nothing looks into them.
func (a *Accepted) leftovers() *Accepted {
	isNamed := func(p Parameter) bool { return p.Kind != syntax.VarPositional }
	return &Accepted{Parameters: slices.DeleteFunc(slices.Clone(a.Parameters), isNamed), Open: a.Open, End: a.End}
}

// declared returns what a link's own parameters take.
func declared(link *Link) *Accepted {
	a := &Accepted{End: link.Definition}
	if generated := Generated(link.Definition); generated != nil {
		return generated
	}
	if link.Name == "__init__" && (RefusesArguments(link.Definition) || takesOnlyKwargs(link)) {
		if record := transformAhead(link.class.MRO(), link.Definition); record != nil {
			return fieldsOf(record, nil)
		}
	}
	params, known := Params(link.Definition)
	switch {
	case RefusesArguments(link.Definition) && slices.ContainsFunc(link.class.MRO(), (*resolve.Class).Unread):
		return anything() // the unknown class has a doubt of its own
	case RefusesArguments(link.Definition):
		return a
	case takesOnlyPositional(link.Definition):
		a.Parameters = []Parameter{{Name: "args", Kind: syntax.VarPositional, Owner: link.Owner, In: link.Name}}
		return a
	case !known || link.Kind == resolve.Property || link.Opaque && (link.code == nil || !link.code.handsOver(link.Name)):
		return unknownCallee(link.Place)
	}
	a.doubt(decoratorDoubt(link))
	if link.Kind != resolve.StaticMethod || link.Name == "__new__" {
		params = WithoutSelf(params)
	}
	for _, p := range params {
		if p.Kind == syntax.VarKeyword {
			a.Open = true
		} else {
			a.Parameters = append(a.Parameters, declaredBy(link, p))
		}
	}
	if link.Code == nil && a.Open {
		a.doubt(&resolve.Doubt{What: label(link.Definition) + " has no source, and doesn't say which arguments it takes", Remedy: "read its documentation"})
	}
	return a
}

// decoratorDoubt names the first decorator of a link's function that can't be followed; or is nil.
func decoratorDoubt(link *Link) *resolve.Doubt {
	if link.Code == nil {
		return nil
	}
	place := link.code.unfollowed()
	if place.File == nil {
		return nil
	}
	what := "what the decorator `" + quoteDecorator(place).Code + "` does with a call of " + label(link.Definition) + " is only known at run time"
	return &resolve.Doubt{What: what, Place: place, Remedy: "read the decorator"}
}

func declaredBy(link *Link, p syntax.Param) Parameter {
	param := Parameter{Name: p.Name.Name, Kind: p.Kind, Required: p.Default == nil && p.Kind != syntax.VarPositional, Owner: link.Owner, In: link.Name}
	if link.Code == nil {
		if constant, ok := p.Default.(*syntax.Constant); ok {
			param.Default = constant.Text
		}
		return param
	}
	source := func(n syntax.Node) string {
		if n == nil {
			return ""
		}
		return sourceAt(resolve.Place{File: link.Code.File(), Span: n.Range()})
	}
	param.Name, param.Place = link.Code.Mangle(p.Name.Name), resolve.Place{File: link.Code.File(), Span: p.Name.Span}
	param.Default, param.Annotation = source(p.Default), source(p.Annotation)
	return param
}

// sourceAt returns the code at a place, which may be nowhere, on one line.
func sourceAt(place resolve.Place) string {
	if place.File == nil {
		return ""
	}
	return oneLine(place.File.Source(place))
}
