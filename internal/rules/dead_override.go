package rules

import (
	"fmt"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

var deadOverride = &Rule{
	Name:         "dead-override",
	Severity:     explain.Warning,
	Summary:      "A private method is meant as an override, but never runs: the ancestor calls another method.",
	Run:          reportDeadOverrides,
	NeedsProject: true,
}

func reportDeadOverrides(p *Pass) {
	if len(p.Class.MRO()) <= 2 {
		return
	}
	outline := p.Index.Outline(p.Class)
	for _, def := range outline.Defs() {
		if stored := outline.Mangle(def.Name.Name); stored != def.Name.Name && !p.isMentioned(p.Class.MRO(), stored) {
			p.judgeMangledOverride(def, stored)
		}
	}
	for _, o := range p.overridesIn(p.Class) {
		if o.def != nil && dotted.IsPrivate(o.name) && !p.isMentioned(p.Class.MRO(), o.name) {
			p.judgeOverrideOfAlias(o)
		}
	}
}

// judgeMangledOverride reports a method such as __load, which Python stores under another name in each class.
func (p *Pass) judgeMangledOverride(def *syntax.FuncDef, stored string) {
	for _, ancestor := range p.Class.MRO()[1:] {
		theirs := p.Index.Outline(ancestor).Mangle(def.Name.Name)
		if theirs == stored || p.Index.Outline(ancestor).Def(theirs) == nil {
			continue
		}
		u, used := p.firstUse(p.Class, []*resolve.Class{ancestor}, theirs, func(use) bool { return true })
		if used && !isNamedIn(p.Class.Place.File, p.Definition.Node, def.Name.Name) {
			f := p.reportDead(def, u, "Python stores the two as "+stored+" and "+theirs)
			f.Advice = unmangleAdvice
			return
		}
	}
}

// judgeOverrideOfAlias reports an override of the old name of a method, which is only kept to call the new one.
func (p *Pass) judgeOverrideOfAlias(o override) {
	current := aliasTarget(p.Index.Outline(o.ancestor).Def(o.name))
	if current == "" || p.binder(p.Class.MRO(), current) != o.ancestor || !p.Hierarchy.Owns(o.ancestor.Place.File.Path) {
		return
	}
	u, used := p.firstUse(p.Class, o.ancestor.MRO(), current, func(u use) bool { return u.in.Name != o.name && u.Use.Action == body.Call })
	isNamed := func(module *resolve.Module) bool { return isNamedIn(module.File, module.File, o.name) }
	if !used || !p.certainty(p.Class).complete || p.mayLookUp(o.name) {
		return
	}
	if !slices.ContainsFunc(p.Hierarchy.Mentioning(o.name), isNamed) {
		f := p.reportDead(o.def, u, "nothing calls "+o.name+", which is only an alias of "+current)
		f.Advice = "override " + current + " in its place"
	}
}

// mayLookUp reports whether a method of the MRO may reach a member by a name that it computes, as a visitor does.
func (p *Pass) mayLookUp(name string) bool {
	matches := func(u *body.Use) bool { return u.Pattern != nil && u.Pattern.Matches(name) }
	return slices.ContainsFunc(p.Class.MRO(), func(class *resolve.Class) bool {
		return slices.ContainsFunc(p.Index.Outline(class).Defs(), func(def *syntax.FuncDef) bool {
			return body.MayName(def, "getattr") && slices.ContainsFunc(body.Of(def).Uses, matches)
		})
	})
}

// aliasTarget returns the method to which a def statement, which may be nil, does nothing but hand its arguments.
func aliasTarget(def *syntax.FuncDef) string {
	if def == nil {
		return ""
	}
	facts := body.Of(def)
	if facts.Statements != 1 || len(facts.Uses) != 1 || len(facts.Ignored) > 0 {
		return ""
	}
	u := facts.Uses[0]
	isComputed := func(arg body.Arg) bool { return arg.Value.Kind != body.IsParameter }
	if u.On != body.Self || u.Call == nil || u.Conditional || slices.ContainsFunc(u.Call.Args, isComputed) {
		return ""
	}
	if u.Result != body.Returned && u.Result != body.Discarded && u.Result != body.Awaited {
		return ""
	}
	return u.Name
}

// isNamedIn reports whether some code may use a name, other than to define it or to pass a call on to super().
func isNamedIn(file *syntax.File, code syntax.Node, name string) bool {
	return file.Find(code, []string{name}, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Attribute:
			call, isCall := n.Value.(*syntax.Call)
			return n.Attr.Name == name && (!isCall || syntax.LastName(call.Func) != "super")
		case *syntax.Name:
			return n.ID == name
		case *syntax.String:
			return n.Value() == name
		}
		return false
	}) != nil
}

func (p *Pass) reportDead(def *syntax.FuncDef, u use, why string) *Finding {
	override := p.names().Of(p.Class) + "." + def.Name.Name
	place := resolve.Place{File: p.Class.Place.File, Span: def.Name.Span}
	return p.reportAt(def.Name.Name, fmt.Sprintf("%s never runs: %s", override, why),
		explain.Note{Message: "this is meant to override", Place: place}, quote(u.Whole(), p.member(u.in.Definition)+" calls another method"))
}
