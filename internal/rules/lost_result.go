package rules

import (
	"fmt"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

var lostResult = &Rule{
	Name:     "lost-result",
	Severity: explain.Warning,
	Summary:  "An override calls the method that it replaces, and doesn't await or return the result.",
	Run:      reportLostResults,
}

func reportLostResults(p *Pass) {
	mayBeLost := func(def *syntax.FuncDef, u *body.Use) bool {
		isUnused := u.Result == body.Discarded || u.Result == body.Tested || u.Result == body.Returned && def.Async
		return isUnused && p.inheritsDef(u.Name, func(theirs *syntax.FuncDef) bool {
			return theirs.Async || u.Name != "__init__" && body.MayEndAt(def, u.Call.End) && body.MayName(theirs, "return") && body.Of(def).ReturnsOnly()
		})
	}
	for u, target := range p.handovers(mayBeLost) {
		if p.hasReported(u.in.Name) || target.Func == nil || target.Kind == resolve.Property || u.Use.Guard.Inside(body.Function) {
			continue
		}
		if body.Of(target.Func.Def).Generator || !target.Func.Def.Async && isProcedure(target.Func) {
			continue
		}
		if _, isPlain := members.CallableParams(target); !isPlain {
			continue
		}
		if target.Func.Def.Async {
			f := p.reportLost(u, target, "await", "which therefore never runs")
			if !u.In.Def.Async {
				f.Advice, f.Edit = "make "+p.member(u.in.Definition)+" async, and await the call", nil
			}
		} else if facts := u.in.Facts(); facts.ReturnsOnly() && !facts.Generator && endsWith(u.In.Def, u.Use) && p.hasResult(target) {
			p.reportLost(u, target, "return", "so its callers get None")
		}
	}
}

// endsWith reports whether a call is the last statement of a function.
func endsWith(def *syntax.FuncDef, u *body.Use) bool {
	statements := def.Body()
	call := callOf(statements[len(statements)-1])
	return call != nil && call.Span == u.Call.Span
}

// hasResult reports whether a method ends by returning something other than None and self. If that is the result
// of another method, that must be a method of self, and have one.
func (p *Pass) hasResult(d *members.Definition) bool {
	for link := p.Index.TraceOf(members.From(p.Class, d), members.Get).Links[0]; link.Code != nil && !isProcedure(link.Code); {
		statements := link.Code.Def.Body()
		last, ok := statements[len(statements)-1].(*syntax.Return)
		if !ok || last.Value == nil {
			return false
		}
		isReturned := func(u *body.Use) bool { return u.Call != nil && u.Call.Span == last.Value.Range() }
		if !slices.ContainsFunc(link.Facts().Uses, isReturned) {
			return !isMethodCall(last.Value)
		}
		i := slices.IndexFunc(link.Steps, func(step members.Step) bool { return isReturned(step.Use) })
		if i < 0 || link.Steps[i].Target == nil || link.Steps[i].Target.Index <= link.Index {
			return false // the last is so that recursion ends
		}
		link = link.Steps[i].Target
	}
	return false
}

func isMethodCall(e syntax.Expr) bool {
	call, ok := syntax.Force(e).(*syntax.Call)
	if ok {
		_, ok = call.Func.(*syntax.Attribute)
	}
	return ok
}

// reportLost proposes to put a keyword before the call.
func (p *Pass) reportLost(u use, target *members.Definition, keyword, consequence string) *Finding {
	caller, callee, call := p.member(u.in.Definition), p.member(target), u.Whole()
	message := fmt.Sprintf("%s doesn't %s the result of %s, %s", caller, keyword, callee, consequence)
	f := p.reportAt(u.in.Name, message, quote(call, "the call is made here"), noteOnSignature(target, callee+" receives the call"))
	f.Advice = keyword + " the result"
	f.Edit = editOf(resolve.Place{File: call.File, Span: syntax.Span{Start: call.Start, End: call.Start}}, keyword+" ", f.Advice)
	return f
}
