package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

var invalidSuper = &Rule{
	Name:     "invalid-super",
	Severity: explain.Warning,
	Summary:  "A use of super() fails, recurses, or starts from the wrong class.",
	Run:      reportInvalidSupers,
}

func reportInvalidSupers(p *Pass) {
	isUnusual := func(use *body.Use) bool {
		switch use.On {
		case body.Super:
			return use.Misuse != body.None || use.Result == body.Discarded && use.Action == body.Read || p.Class.IsRemade()
		case body.SuperAfter:
			return use.Ref.Name != p.Definition.Node.Name.Name
		}
		return use.On == body.SuperAfterOwnClass
	}
	mayBeWrong := func(def *syntax.FuncDef) bool {
		return def.Mentions&syntax.MentionsSuper != 0 &&
			(def.FirstParameter() == "" || slices.ContainsFunc(body.OpeningOf(def).Uses, isUnusual)) && body.Of(def).Problem == nil
	}
	for method := range p.Index.Methods(p.Class, mayBeWrong) {
		for _, call := range p.Index.SuperCalls(method.Code) {
			if !p.hasReported(method.Name) && call.Doubt == nil {
				p.judgeSuper(use{call, method})
			}
		}
	}
}

func (p *Pass) judgeSuper(u use) {
	landing, method := p.Index.Land(p.Class, u.Call), p.member(u.in.Definition)
	switch target := landing.Definition; {
	case u.Fault != "":
		if !members.Catches(u.In, u.Use.Guard, "TypeError") && !members.Catches(u.In, u.Use.Guard, "RuntimeError") {
			p.reportSuper(u, fmt.Sprintf("%s fails: %s", method, u.Fault))
		}
	case landing.Fault != "":
		inherits := func(below *resolve.Class) bool { return below.IsSubclassOf(u.Class) }
		if p.certainty(p.Class).complete && !p.hasSubclass(p.Class, inherits) && u.in.Kind != resolve.StaticMethod {
			p.reportSuper(u, fmt.Sprintf("super() in %s fails: %s", method, landing.Fault))
		}
	case u.OfInstance:
		p.judgeOwnClass(u)
	case u.Use.Action == body.Read && u.Use.Result == body.Discarded:
		if target != nil && target.Kind.Runs() && target.Kind != resolve.Property && p.landsSurely(p.Class, landing) {
			f := p.reportAt(u.in.Name, fmt.Sprintf("%s fetches %s, but never calls it", method, p.member(target)), quote(u.Place, "the parentheses are missing"))
			f.Advice = "write super()." + u.Name + "(...)"
		}
	case u.Class != nil && !u.Class.Same(p.Class):
		p.judgeAncestor(u, landing)
	}
}

// judgeOwnClass reports super(type(self), self) if some subclass gets back to the same method.
func (p *Pass) judgeOwnClass(u use) {
	for _, below := range p.Subclasses(p.Class) {
		if link := p.Index.Chain(below, u.in.Name).LinkOf(u.in.Definition); link != nil && u.Name == u.in.Name && p.certainty(below).sure > 1 {
			message := fmt.Sprintf("%s calls itself without end for an instance of %s", p.member(u.in.Definition), below.BareName())
			p.reportSuper(u, message, explain.Note{Message: "for " + below.BareName() + ", it starts after that class", Place: below.Place})
			return
		}
	}
}

// judgeAncestor reports super(Parent, self) if it passes over a method that the class needs.
func (p *Pass) judgeAncestor(u use, landing members.Landing) {
	member := p.Index.Lookup(p.Class, u.Name)
	i := slices.IndexFunc(member.Definitions, func(d *members.Definition) bool { return d.Owner != p.Class })
	if i < 0 || member.Definitions[i] == landing.Definition || !p.isSure(p.Class, member.Doubts, member.Definitions[i].Owner) {
		return
	}
	skipped := member.Definitions[i]
	if !hasWork(skipped) || p.Index.Chain(p.Class, u.in.Name).LinkOf(skipped) != nil {
		return
	}
	named, method := p.names().Of(u.Class), p.member(u.in.Definition)
	message := fmt.Sprintf("super(%s, ...) in %s starts after %[1]s, and so skips %[3]s", named, method, p.member(skipped))
	if loss, evidence := p.lostState(skipped, p.reimplements(u.in.Definition, skipped)); evidence != nil {
		p.reportSuper(u, message+": "+loss, evidence...)
		return
	}
	skipsOnlyInitializer := landing.Definition != nil && isObject(landing.Definition.Owner) && u.Name == "__init__" &&
		skipped.Owner == u.Class && skipped.Func != nil && !p.reimplements(u.in.Definition, skipped)
	if p.landsSurely(p.Class, landing) && (landing.Definition == nil || skipsOnlyInitializer) {
		p.reportSuper(u, message, noteOn(skipped, "this is the method that super() alone would reach"))
	}
}

// reportSuper proposes a plain super(), or the class's own name where that can't work.
func (p *Pass) reportSuper(u use, message string, notes ...explain.Note) {
	f := p.reportAt(u.in.Name, message, slices.Insert(notes, 0, quote(u.Whole(), "the call is made here"))...)
	self, proxy := u.in.Facts().Self, "super()"
	plainFailed := u.Form == members.Super && (u.Use.Misuse == body.None || u.Use.Misuse >= body.InFunction)
	if plainFailed || u.Use.Guard.Inside(body.Function) || u.InLoop {
		scopes := strings.Split(catalog.QualName(p.Definition), "<locals>.") // a method sees a nested class as Outer.Inner
		proxy = "super(" + scopes[len(scopes)-1] + ", " + self + ")"
	}
	if f.Advice = "write " + proxy; self == "" {
		f.Advice = "give the method a first parameter, self or cls"
	} else if !u.Use.Indirect && u.in.Kind != resolve.StaticMethod {
		f.Edit = editOf(resolve.Place{File: u.Place.File, Span: u.Use.Owner}, proxy, f.Advice)
	}
}
