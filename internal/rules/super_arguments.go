package rules

import (
	"fmt"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

var superArguments = &Rule{
	Name:         "super-arguments",
	Severity:     explain.Warning,
	Summary:      "The arguments of a call on super(), or on a base, don't fit the method that it reaches.",
	Run:          reportSuperArguments,
	NeedsProject: true,
}

func reportSuperArguments(p *Pass) {
	for _, m := range p.newMisses(func(m miss) bool { return m.target != nil }, p.misfitMatters) {
		names := p.names()
		caller, target := names.Member(m.in.Definition), names.Member(m.target)
		message := fmt.Sprintf("in %s, the super() call of %s reaches %s, which %s", names.Of(p.Class), caller, target, m.misfit)
		f := p.reportAt(m.in.Name, message, quote(m.Whole(), caller+" makes the call"), noteOnSignature(m.target, target+" receives the call"))
		f.Advice = fmt.Sprintf("make %s pass what %s takes", caller, target)
		if !m.in.Owner.IsSubclassOf(m.target.Owner) {
			f.Wanted = Order{m.target.Owner, m.in.Owner}
			f.Advice = fmt.Sprintf("make %s take **kwargs, and pass on what %s needs", caller, target)
		}
	}
	isUnusual := func(def *syntax.FuncDef, u *body.Use) bool {
		refuses := func(theirs *syntax.FuncDef) bool {
			return describeMisfit(theirs.Signature().Params, u.Call.Shape()) != ""
		}
		return u.On == body.Named && p.inheritsDef(u.Name, refuses) || repeatsSelf(def, u) || starredKeywords(def, u) != nil
	}
	for u, target := range p.handovers(isUnusual) {
		if !p.hasReported(u.in.Name) && !isPrepared(u.Call, "TypeError") {
			p.judgeHandover(u, target)
		}
	}
}

// judgeHandover reports the slips that are wrong in any MRO.
func (p *Pass) judgeHandover(u use, target *members.Definition) {
	caller, callee := p.member(u.in.Definition), p.member(target)
	report := func(message, advice string) *Finding {
		f := p.reportAt(u.in.Name, message, quote(u.Whole(), caller+" makes the call"), noteOnSignature(target, callee+" receives the call"))
		f.Advice = advice
		return f
	}
	if arg := starredKeywords(u.In.Def, u.Use); arg != nil {
		name := arg.Value.Name
		f := report(fmt.Sprintf("%s passes *%s to %s, which therefore gets the keywords' names as positional arguments", caller, name, callee), "write **"+name)
		f.Edit = editOf(resolve.Place{File: u.Place.File, Span: arg.Span}, "**"+name, f.Advice)
	} else if repeatsSelf(u.In.Def, u.Use) && u.in.Kind == resolve.Method && target.Kind == resolve.Method {
		report(fmt.Sprintf("%s passes self to %s, which gets it from super() already", caller, callee), "leave self out")
	} else if why := Misfit(u.in, u.Call, target); why != "" && u.Form == members.Direct {
		f := report(fmt.Sprintf("%s calls %s, which %s", caller, callee, why), fmt.Sprintf("make %s pass what %s takes", caller, callee))
		if target.Kind == resolve.Method && !startsWithSelf(u.Use) {
			f.Advice = "pass self first, or call super()"
		}
	}
}

func startsWithSelf(u *body.Use) bool {
	args := u.Call.Args
	return len(args) > 0 && args[0].Value.Kind == body.IsSelf && args[0].Keyword == "" && args[0].Stars == 0
}

// repeatsSelf reports whether a super() call passes self, and after it the method's own first argument: the
// arguments of Base.method(self, ...), left as they were.
func repeatsSelf(def *syntax.FuncDef, u *body.Use) bool {
	if !u.On.IsSuper() || !startsWithSelf(u) || len(u.Call.Args) < 2 {
		return false
	}
	second, params := u.Call.Args[1], members.WithoutSelf(def.Signature().Params)
	if len(params) == 0 || second.Keyword != "" || second.Stars == 2 {
		return false
	}
	return second.Value == body.Value{Kind: body.IsParameter, Name: params[0].Name.Name}
}

// starredKeywords returns the argument that unpacks a function's **kwargs with one star; or nil.
func starredKeywords(def *syntax.FuncDef, u *body.Use) *body.Arg {
	for i, arg := range u.Call.Args {
		if arg.Stars == 1 && arg.Value == (body.Value{Kind: body.IsParameter, Name: body.OpeningOf(def).Kwargs.Name}) {
			return &u.Call.Args[i]
		}
	}
	return nil
}

// misfitMatters reports whether a misfit is a fault of a class, which it isn't if a subclass sends the call elsewhere.
func (c *Context) misfitMatters(class *resolve.Class, m miss) bool {
	redirects := func(below *resolve.Class) bool { return c.Index.Land(below, m.Call).Definition != m.target }
	if isObject(m.target.Owner) {
		return c.hasInstances(class, redirects)
	}
	return c.isInstantiated(class) || !c.hasSubclass(class, redirects)
}
