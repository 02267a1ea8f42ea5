package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

var droppedArguments = &Rule{
	Name:         "dropped-arguments",
	Severity:     explain.Warning,
	Summary:      "An override accepts *args or **kwargs, and doesn't pass them on to a method that takes them.",
	Run:          reportDroppedArguments,
	NeedsProject: true,
}

func isUnused(rest body.Rest) bool {
	return rest.Name != "" && !rest.PassedOn && rest.Tested == 0 && !rest.Escaped()
}

// isDropped is isUnused, but for a name such as **_, by which the author says that it is ignored.
func isDropped(rest body.Rest) bool { return isUnused(rest) && rest.Name[0] != '_' }

func dropsAny(def *syntax.FuncDef) bool {
	if opening := body.OpeningOf(def); len(opening.Keys) > 0 || !isDropped(opening.Args) && !isDropped(opening.Kwargs) {
		return false
	}
	facts := body.Of(def)
	return facts.Problem == nil && (isDropped(facts.Args) || isDropped(facts.Kwargs))
}

// habitual is how many overrides of one method it takes to show that the project drops their arguments on purpose.
const habitual = 4

func (c *Context) isHabitual(replaced *members.Definition) bool {
	droppers, mark := c.topics.droppers, override{name: replaced.Name, ancestor: replaced.Owner}.mark()
	return c.Hierarchy.Decide(func(project *hierarchy.Project) bool { return project.Count(droppers, mark) >= habitual })
}

// droppersIn returns the overrides of a class that pass the call on without some of its arguments.
func (c *Context) droppersIn(class *resolve.Class) (found []override) {
	for _, o := range c.extensionsIn(class) {
		if dropsAny(o.def) {
			found = append(found, o)
		}
	}
	return found
}

func reportDroppedArguments(p *Pass) {
	mayDrop := func(def *syntax.FuncDef) bool {
		if def.Mentions&syntax.MentionsSuper == 0 && len(p.Definition.Node.Args) == 0 || !mayTakeRest(p.Class, def) {
			return false
		}
		return (def.Mentions&syntax.MentionsSuper != 0 || passesOn(def)) && dropsAny(def)
	}
	for method := range p.Index.Methods(p.Class, mayDrop) {
		calls := p.Index.Flow(method.Definition, method.Accessor).Calls
		if len(calls) == 1 && calls[0].Arguments() != nil && method.Name != "__new__" {
			p.judgeDrop(use{calls[0], method})
		}
	}
}

func (p *Pass) judgeDrop(u use) {
	landing := p.Index.Land(p.Class, u.Call)
	if landing.Definition == nil || !p.landsSurely(p.Class, landing) {
		return
	}
	facts, given := u.in.Facts(), u.Arguments().Shape()
	if u.Form == members.Direct && landing.Definition.Kind == resolve.Method {
		given.Positional--
	}
	callee := p.Index.AcceptsFrom(p.Class, landing.Definition)
	positional, keywords := unfilled(callee, given, u.in)
	var args, kwargs string
	var lost []string
	if isDropped(facts.Args) && !given.MorePositional && len(positional) > 0 {
		args, lost = "*"+facts.Args.Name, positional
	}
	if isDropped(facts.Kwargs) && !given.MoreKeywords && (len(keywords) > 0 || usesOtherKeywords(callee)) {
		kwargs, lost = "**"+facts.Kwargs.Name, keywords
	}
	if args+kwargs == "" || kwargs == "" && facts.Kwargs.PassedOn || p.isHabitual(landing.Definition) {
		return
	}
	target, dropped := p.member(landing.Definition), explain.List(strings.Fields(args+" "+kwargs))
	takes := "other keywords"
	if len(lost) > 0 {
		takes = explain.List(lost[:min(len(lost), 5)])
	}
	message := fmt.Sprintf("%s accepts %s, and doesn't pass that on to %s, which takes %s", p.member(u.in.Definition), dropped, target, takes)
	f := p.reportAt(u.in.Name, message, quote(u.Whole(), "the call is made here"), noteOnSignature(landing.Definition, target+" receives the call"))
	f.Advice, f.Edit = addArguments(u.Call, given, callee, args, kwargs)
}

// unfilled returns the parameters of a callee that a call leaves to their defaults, and that a caller of the
// method could have meant: by position, and by name.
func unfilled(callee *members.Accepted, given syntax.Arguments, in members.Method) (positional, keywords []string) {
	isOwn := func(name string) bool {
		return slices.ContainsFunc(in.Code.Def.Signature().Params, func(p syntax.Param) bool { return p.Name.Name == name })
	}
	places := 0
	for _, p := range callee.Parameters {
		if p.Kind.ByPosition() {
			places++
		}
		isFilled := p.Kind.ByPosition() && places <= given.Positional || slices.Contains(given.Keywords, p.Name)
		if isFilled || isOwn(p.Name) || dotted.IsPrivate(p.Name) || p.Kind == syntax.VarPositional {
			continue
		}
		if p.Kind.ByPosition() {
			positional = append(positional, p.Name)
		}
		if p.Kind.ByName() {
			keywords = append(keywords, p.Name)
		}
	}
	return positional, keywords
}

// usesOtherKeywords reports whether the method where other keywords end up does something with them.
func usesOtherKeywords(callee *members.Accepted) bool {
	if !callee.Open || callee.End == nil || callee.End.Func == nil || callee.End.Kind == resolve.Property {
		return false
	}
	facts := body.Of(callee.End.Func.Def)
	return !isUnused(facts.Kwargs)
}
