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

var nameCollision = &Rule{
	Name:     "name-collision",
	Severity: explain.Warning,
	Summary:  "Two classes of an MRO use one name for different things.",
	Run:      reportNameCollisions,
}

func reportNameCollisions(p *Pass) {
	mro := p.Class.MRO()
	if len(mro) <= 2 {
		return
	}
	for _, writer := range p.newcomers(p.Class) {
		isMethod := func(name string) bool {
			owner := p.binder(mro, name)
			return owner != nil && owner != writer && p.Index.Outline(owner).Def(name) != nil
		}
		var names []string
		for name := range p.Index.Outline(writer).Mentions(body.MayWrite) {
			if dotted.IsPrivate(name) && writer != p.Class || isMethod(name) {
				names = append(names, name)
			}
		}
		slices.Sort(names)
		for _, name := range names {
			if isMethod(name) {
				p.judgeAttributeOverMethod(writer, name)
			} else {
				p.judgeSharedAttribute(writer, name)
			}
		}
	}
	for _, name := range p.contested(p.Class) {
		if dotted.IsPrivate(name) {
			p.judgeSharedMethod(name)
		}
	}
}

// newcomers returns a class, and those of its ancestors that some base lacks.
func (c *Context) newcomers(class *resolve.Class) []*resolve.Class {
	if len(class.Bases()) < 2 {
		return class.MRO()[:1]
	}
	return slices.DeleteFunc(slices.Clone(class.MRO()), func(ancestor *resolve.Class) bool {
		return !slices.ContainsFunc(class.Bases(), func(base *resolve.Class) bool { return !base.IsSubclassOf(ancestor) })
	})
}

// judgeAttributeOverMethod reports data that a class stores under the name of another class's method.
func (p *Pass) judgeAttributeOverMethod(writer *resolve.Class, name string) {
	def := p.Index.Outline(p.binder(p.Class.MRO(), name)).Def(name)
	if len(def.Decorators) > 0 { // mostly a property
		return
	}
	stores := func(u use) bool { return u.Use.Action == body.Write && p.storesData(u) }
	write, found := p.firstUseLike(p.Class, []*resolve.Class{writer}, name, body.MayWrite, stores)
	if !found {
		return
	}
	member := p.Index.Lookup(p.Class, name)
	method := member.Winner()
	if method == nil || method.Kind != resolve.Method {
		return
	}
	if !p.isSure(p.Class, member.Doubts, method.Owner) || !bringsTogether(p.Class, writer, method.Owner) {
		return
	}
	var needed explain.Note
	if u, ok := p.firstUse(p.Class, method.Owner.MRO(), name, func(u use) bool { return u.Use.Action == body.Call || u.IsCallback() }); ok {
		needed = quote(u.Whole(), p.member(u.in.Definition)+" needs the method")
	} else if u, ok := p.outsideUse(p.Class, name, func(u hierarchy.Use) bool { return u.Call != nil }); ok {
		needed = quote(u.Place, "this calls it")
	} else {
		return
	}
	message := fmt.Sprintf("the attribute %s, which %s sets, hides the method %s", name, p.member(write.in.Definition), p.member(method))
	stored := quote(write.Place, "this stores something that can't be called")
	f := p.reportAt(name, message, stored, noteOn(method, p.member(method)+" is defined here"), needed)
	f.Advice = "give the attribute another name"
}

// storesData reports whether an assignment is sure to store something that can't be called.
func (p *Pass) storesData(u use) bool {
	switch value := u.Use.Value; value.Kind {
	case body.IsData:
		return true
	case body.IsNone:
		return isInitializer(u.in.Name) && !u.Conditional
	case body.IsResult:
		return p.makesData(u.In.Global(value.Name))
	case body.IsParameter:
		return p.isDataParameter(u, value.Name)
	}
	return false
}

// makesData reports whether something is a class whose instances can't be called.
func (c *Context) makesData(r resolve.Referent) bool {
	class := r.Class()
	return class != nil && r.Doubt == nil && c.certainty(class).complete && !isObject(class) && len(c.abstractMethods(class)) == 0 &&
		c.Index.Lookup(class, "__call__").Winner() == nil && !c.makesOthers(class)
}

// isDataParameter judges a parameter by its annotation, its default, what the class does with the attribute, or
// what the project passes for it.
func (p *Pass) isDataParameter(u use, name string) bool {
	params := members.WithoutSelf(u.In.Def.Signature().Params)
	i := slices.IndexFunc(params, func(param syntax.Param) bool { return param.Name.Name == name })
	if i < 0 {
		return false
	}
	annotation := params[i].Annotation
	if isLiteral(params[i].Default) || annotation != nil && p.makesData(u.in.Owner.Module.ReferentAt(annotation.Range())) {
		return true
	}
	if slices.ContainsFunc(p.ownUses(u.in.Owner, u.Name), func(other use) bool { return other.Use.Action == body.Call }) {
		return false
	}
	if u.in.Definition != p.Index.Lookup(p.Class, "__init__").Winner() {
		return false
	}
	return slices.ContainsFunc(p.callsOf(p.Class), func(call hierarchy.Instantiation) bool {
		given := syntax.ArgumentsOf(call.Call.Args)
		from := syntax.Bind(params, given).From[i]
		return from >= 0 && !given.MorePositional && !given.MoreKeywords && isLiteral(call.Call.Args[from].Value)
	})
}

// isLiteral recognises data that is written out, None aside.
func isLiteral(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Constant:
		return e.Kind != syntax.None
	case *syntax.String, *syntax.FString, *syntax.Tuple, *syntax.List, *syntax.Set, *syntax.Dict, *syntax.Comprehension:
		return true
	}
	return false
}

// areStrangers reports whether two classes can't know of each other's private names: neither inherits from the
// other, and they come from different packages.
func areStrangers(a, b *resolve.Class) bool {
	return a.Node != nil && b.Node != nil && packageOf(a) != packageOf(b) && !a.IsSubclassOf(b) && !b.IsSubclassOf(a)
}

func packageOf(class *resolve.Class) string {
	top, _, _ := strings.Cut(class.Module.Name, ".")
	return top
}

// judgeSharedMethod reports a private method that two strangers each define, and each call.
func (p *Pass) judgeSharedMethod(name string) {
	if p.Index.Outline(p.Class).Binds(name) || p.hasReported(name) {
		return
	}
	chain := p.Index.Chain(p.Class, name)
	if len(chain.Skipped) == 0 {
		return
	}
	winner, loser := chain.Winner(), chain.Skipped[0]
	if !areStrangers(winner.Owner, loser.Owner) || !hasShape(winner.Func, body.Works) || !hasShape(loser.Func, body.Works) {
		return
	}
	if params := winner.Func.Def.Signature().Params; len(params) > 2 && !takesLess(winner.Func.Def, loser.Func.Def) {
		return // several parameters of the same names show that one was written to replace the other
	}
	isUsed := len(p.ownUses(winner.Owner, name)) > 0
	if !isUsed || !p.isSure(p.Class, chain.Doubts, loser.Owner) || !bringsTogether(p.Class, winner.Owner, loser.Owner) {
		return
	}
	if u, ok := p.firstUse(p.Class, []*resolve.Class{loser.Owner}, name, func(use) bool { return true }); ok {
		message := fmt.Sprintf("in %s, %s gets %s instead of its own class's method", p.names().Of(p.Class), p.member(u.in.Definition), p.member(winner))
		f := p.report(name, message, quote(u.Whole(), "this means "+p.member(loser)), noteOn(winner, p.member(winner)+" comes first"))
		f.Cause, f.Advice = loser.Place, "give one of the two another name"
	}
}

// judgeSharedAttribute reports a private attribute that the initializers of two strangers each set to a value of their own.
func (p *Pass) judgeSharedAttribute(writer *resolve.Class, name string) {
	initializes := func(u use) bool {
		return u.Use.Action == body.Write && isInitializer(u.in.Name) && !u.Conditional && u.Use.Value.Kind != body.IsAttribute
	}
	mro := p.Class.MRO()
	for _, other := range mro[slices.Index(mro, writer)+1:] {
		mayCollide := areStrangers(writer, other) && p.mayMention([]*resolve.Class{other}, name, body.MayWrite)
		if !mayCollide || !bringsTogether(p.Class, writer, other) || p.hasReported(name) {
			continue
		}
		first, ours := p.firstUse(p.Class, []*resolve.Class{writer}, name, initializes)
		second, theirs := p.firstUse(p.Class, []*resolve.Class{other}, name, initializes)
		isRead := func(class *resolve.Class) bool { return slices.ContainsFunc(p.ownUses(class, name), needsAttribute) }
		if ours && theirs && *first.Use.Value != *second.Use.Value && isRead(writer) && isRead(other) {
			names := p.names()
			message := fmt.Sprintf("in %s, %s and %s each keep their own state in %s", names.Of(p.Class), names.Of(writer), names.Of(other), name)
			f := p.report(name, message,
				quote(first.Place, p.member(first.in.Definition)+" sets it"),
				quote(second.Place, "so does "+p.member(second.in.Definition)))
			f.Cause, f.Advice = first.Place, "give one of the two another name"
		}
	}
}
