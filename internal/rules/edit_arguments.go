package rules

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// This file writes the arguments of the calls that rules propose.

// argumentsFor returns the arguments by which a function passes its own parameters on to a callee, by their names.
// It reports false where that would be a guess: the callee needs or takes something that the function may have under
// another name, or may refuse what **kwargs holds.
func argumentsFor(fn *resolve.Function, callee *members.Accepted) (arguments, passed []string, ok bool) {
	facts, own := body.Of(fn.Def), members.WithoutSelf(fn.Def.Signature().Params)
	var keywords []string
	var unfilled []members.Parameter
	for at, p := range callee.InCallOrder() {
		i := slices.IndexFunc(own, func(q syntax.Param) bool { return q.Name.Name == p.Name && (q.Kind.ByPosition() || q.Kind.ByName()) })
		needsPosition := p.Required || !p.Kind.ByName() || facts.Args.Name != ""
		switch {
		case i >= 0 && len(unfilled) == 0 && p.Kind.ByPosition() && needsPosition:
			arguments, passed = append(arguments, p.Name), append(passed, p.Name)
		case i == at && len(unfilled) > 0 && p.Kind.ByPosition() && own[i].Kind.ByPosition():
			return nil, nil, false // the two lists run in parallel, so an earlier parameter only has another name
		case i >= 0 && p.Kind.ByName():
			keywords, passed = append(keywords, p.Name+"="+p.Name), append(passed, p.Name)
		default:
			unfilled = append(unfilled, p)
		}
	}
	isLost := func(name string) bool { return !slices.Contains(passed, name) }
	hasSpare := slices.ContainsFunc(own, func(q syntax.Param) bool { return q.Kind.ByPosition() && isLost(q.Name.Name) })
	takesArgs := slices.ContainsFunc(unfilled, func(p members.Parameter) bool { return p.Kind <= syntax.VarPositional })
	takesKwargs := callee.Open || isCooperative(callee) || slices.ContainsFunc(unfilled, func(p members.Parameter) bool { return p.Kind.ByName() })
	passesArgs, passesKwargs := takesArgs && facts.Args.Name != "", takesKwargs && facts.Kwargs.Name != ""
	isMissing := func(p members.Parameter) bool {
		switch {
		case p.Kind == syntax.VarPositional:
			return hasSpare && !passesArgs
		case !p.Required, p.Kind.ByPosition() && passesArgs:
			return false
		case p.Kind.ByPosition() && (hasSpare || fn.Def.Name.Name != "__init__"):
			return true // its callers are unlikely to give it by name
		}
		return !passesKwargs || !p.Kind.ByName()
	}
	switch {
	case len(callee.Doubts) > 0, slices.ContainsFunc(unfilled, isMissing), takesArgs && slices.ContainsFunc(facts.Ignored, isLost),
		passesArgs && facts.Args.Escaped(), passesKwargs && !canPassKwargs(facts, callee):
		return nil, nil, false
	case passesArgs:
		arguments = append(arguments, "*"+facts.Args.Name)
	}
	if passesKwargs {
		keywords, passed = append(keywords, "**"+facts.Kwargs.Name), append(passed, facts.Kwargs.Name)
	}
	return append(arguments, keywords...), passed, true
}

// isCooperative reports whether a callee hands its keywords on to object, and so expects a subclass to put others there.
func isCooperative(callee *members.Accepted) bool {
	return callee.Followed && callee.End != nil && isObject(callee.End.Owner)
}

// canPassKwargs reports whether a callee takes the keywords that a function reads from its **kwargs and leaves there.
func canPassKwargs(facts *body.Facts, callee *members.Accepted) bool {
	isRefused := func(key body.Key) bool {
		popsIt := func(other body.Key) bool { return other.Name == key.Name && other.Operation == body.Pop }
		return !callee.Takes(key.Name) && !slices.ContainsFunc(facts.Keys, popsIt)
	}
	return !slices.ContainsFunc(facts.Keys, isRefused) && (callee.Open || !facts.Kwargs.Escaped())
}

// addArguments returns, in words and as an edit, how to give a call *args after its positional arguments, and
// **kwargs at its end. Either may be empty. There is no edit if a keyword has taken the place where *args would start.
func addArguments(call *members.Call, given syntax.Arguments, callee *members.Accepted, args, kwargs string) (advice string, _ func() *Edit) {
	added := slices.DeleteFunc([]string{args, kwargs}, func(text string) bool { return text == "" })
	advice = "pass " + strings.Join(added, " and ") + " on"
	if params := callee.InCallOrder(); args != "" && given.Positional < len(params) && slices.Contains(given.Keywords, params[given.Positional].Name) {
		return advice, nil
	}
	file, written, end := call.Place.File, call.Arguments().Args, call.Arguments().End
	replace := func(start, end syntax.Pos, parts ...string) func() *Edit {
		return editOf(resolve.Place{File: file, Span: syntax.Span{Start: start, End: end}}, strings.Join(parts, ", "), advice)
	}
	if len(written) == 0 {
		return advice, replace(end-1, end-1, added...)
	}
	last := written[len(written)-1]
	firstKeyword := slices.IndexFunc(written, func(arg body.Arg) bool { return arg.Keyword != "" || arg.Stars == 2 })
	switch {
	case last.End == end: // a generator expression, which shares the call's brackets
		return advice, replace(last.Start, end, "("+file.Source(last.Span), strings.Join(added, ", ")+")")
	case args == "" || firstKeyword < 0:
		return advice, replace(last.End, last.End, slices.Insert(added, 0, "")...)
	}
	keywords := syntax.Span{Start: written[firstKeyword].Start, End: last.End}
	return advice, replace(keywords.Start, keywords.End, slices.Insert(added, 1, file.Source(keywords))...)
}
