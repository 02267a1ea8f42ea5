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

var incompatibleOverride = &Rule{
	Name:     "incompatible-override",
	Severity: explain.Warning,
	Summary:  "An ancestor uses a method in a way that its override doesn't support.",
	Run:      reportIncompatibleOverrides,
}

func reportIncompatibleOverrides(p *Pass) {
	above := p.Class.MRO()[1:]
	for _, o := range p.overridesIn(p.Class) {
		if o.def != nil && o.name != "__init__" && p.isMentioned(above, o.name) && p.mayBeNarrower(p.Class, o.ancestor, o.name) {
			p.judgeUses(o.name, above)
		}
		if theirs := p.Index.Outline(o.ancestor).Def(o.name); o.def != nil && theirs != nil && theirs.Async && !o.def.Async {
			p.judgeLostAsync(o.name)
		}
	}
	for _, name := range p.contested(p.Class) {
		first := p.binder(p.Class.MRO(), name)
		if first == p.Class || !p.isMentioned(above, name) {
			continue
		}
		isWider := func(other *resolve.Class) bool {
			return p.Index.Outline(other).Binds(name) && p.mayBeNarrower(first, other, name)
		}
		if slices.ContainsFunc(above[slices.Index(above, first)+1:], isWider) {
			p.judgeUses(name, above)
		}
	}
	if len(above) < 2 {
		return
	}
	for _, def := range p.Index.Outline(p.Class).Defs() {
		if name := p.Index.Outline(p.Class).Mangle(def.Name.Name); p.mayBeReadOnly(p.Class, name) && p.isAssigned(above, name) {
			p.judgeAssignments(name, above)
		}
	}
	for _, name := range p.inheritedPropertiesSet() {
		p.judgeAssignments(name, p.Class.MRO()[:1])
	}
}

// inheritedPropertiesSet returns the names that the class's own methods may assign, and that may be an ancestor's property.
func (p *Pass) inheritedPropertiesSet() (names []string) {
	if hook := p.binder(p.Class.MRO(), "__setattr__"); hook != nil && hook.Node != nil {
		return nil // it may store the value past the property
	}
	for name := range p.Index.Outline(p.Class).Mentions(body.MayWrite) {
		owner := p.binder(p.Class.MRO(), name)
		if owner != nil && owner != p.Class && p.mayBeReadOnly(owner, name) && p.isAssigned(p.Class.MRO()[:1], name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// mayBeReadOnly reports whether the last def statement of a name has a decorator, and is no setter.
func (c *Context) mayBeReadOnly(class *resolve.Class, name string) bool {
	def := c.Index.Outline(class).Def(name)
	return def != nil && len(def.Decorators) > 0 && syntax.LastName(def.Decorators[0]) != "setter"
}

// judgeLostAsync reports a plain method in the place of a coroutine, if the module of either awaits that method.
func (p *Pass) judgeLostAsync(name string) {
	member := p.Index.Lookup(p.Class, name)
	if len(member.Definitions) < 2 || p.hasReported(name) {
		return
	}
	own, replaced := member.Definitions[0], member.Definitions[1]
	if own.Func == nil || replaced.Func == nil || !p.isSure(p.Class, member.Doubts, replaced.Owner) || !cannotBeAwaited(own.Func) {
		return
	}
	if _, isPlain := members.CallableParams(replaced); !isPlain || !replaced.Func.Def.Async {
		return
	}
	for _, file := range []*syntax.File{replaced.Func.File(), own.Func.File()} {
		if await := file.Find(file, []string{name}, func(n syntax.Node) bool { return awaitsOnVariable(n, name) }); await != nil {
			override := p.member(own)
			message := fmt.Sprintf("%s is not async, though %s is, so its result can't be awaited", override, p.member(replaced))
			caller := quote(resolve.Place{File: file, Span: await.Range()}, "callers await it")
			p.reportAt(name, message, noteOn(own, override+" is in effect"), caller).Advice = "make " + override + " async"
			return
		}
	}
}

// awaitsOnVariable reports whether a node awaits a method of some object other than self, as in await feed.fetch().
func awaitsOnVariable(n syntax.Node, method string) bool {
	await, ok := n.(*syntax.Await)
	if !ok {
		return false
	}
	call, ok := await.Value.(*syntax.Call)
	if !ok {
		return false
	}
	callee, ok := call.Func.(*syntax.Attribute)
	if !ok || callee.Attr.Name != method {
		return false
	}
	receiver, ok := callee.Value.(*syntax.Name)
	return ok && receiver.ID != "self"
}

// cannotBeAwaited reports whether a function is sure to return plain data, and nothing to await.
func cannotBeAwaited(fn *resolve.Function) bool {
	facts := body.Of(fn.Def)
	return !fn.Def.Async && len(fn.Def.Decorators) == 0 && facts.ReturnsOnly(body.IsData) && !facts.Generator && !facts.AlwaysRaises
}

// mayBeNarrower reports whether some use of a name may suit one class's definition, and not an earlier class's.
func (c *Context) mayBeNarrower(earlier, other *resolve.Class, name string) bool {
	ours, theirs := c.Index.Outline(earlier).Def(name), c.Index.Outline(other).Def(name)
	if ours == nil || theirs == nil {
		return ours != nil && (other.Node == nil || len(ours.Decorators) == 0)
	}
	if ours.Async != theirs.Async || !slices.EqualFunc(ours.Decorators, theirs.Decorators, haveOneName) {
		return true
	}
	// Most overrides repeat the parameters to the letter, which spares parsing them.
	params := func(class *resolve.Class, def *syntax.FuncDef) string {
		return class.Place.File.Text[def.Name.End:def.BodySpan.Start]
	}
	return params(earlier, ours) != params(other, theirs) && takesLess(ours, theirs)
}

func haveOneName(a, b syntax.Expr) bool { return syntax.LastName(a) == syntax.LastName(b) }

func (c *Context) isMentioned(classes []*resolve.Class, name string) bool {
	return slices.ContainsFunc(classes, func(class *resolve.Class) bool { return c.Index.Outline(class).Mention(name) != 0 })
}

// judgeUses reports the first use of a name by an ancestor that suits the ancestor's own definition, and not the one in effect.
func (p *Pass) judgeUses(name string, above []*resolve.Class) {
	if name == "__init__" || p.hasReported(name) {
		return
	}
	member := p.Index.Lookup(p.Class, name)
	if len(member.Definitions) < 2 || !p.isSure(p.Class, member.Doubts, member.Winner().Owner) {
		return
	}
	winner := member.Winner()
	if winner.Func == nil || winner.Abstract {
		return
	}
	if !slices.ContainsFunc(member.Definitions[1:], func(d *members.Definition) bool { return isNarrower(winner, d) }) {
		return
	}
	clash := ""
	u, found := p.firstUse(p.Class, above, name, func(u use) bool {
		expected := p.Index.Lookup(u.in.Owner, name).Winner()
		if expected == nil {
			expected = member.Definitions[1]
		}
		if expected == winner || !bringsTogether(p.Class, winner.Owner, u.in.Owner) {
			return false
		}
		if clash = clashOf(u, winner, expected); clash == "" || clashOf(u, expected, winner) != "" {
			return false
		}
		// The caller may look at the method first, or have another way to call it.
		adapts := func(other use) bool {
			if other.in != u.in || u.Use.Action != body.Call {
				return false
			}
			inspects := other.Use.Action == body.Read && u.Conditional && other.Place.Start < u.Place.Start
			return inspects || other.Use.Action == body.Call && other.Excludes(u.Call) && clashOf(other, winner, expected) == ""
		}
		return !isPrepared(u.Call, "TypeError") && !slices.ContainsFunc(p.ownUses(u.in.Owner, name), adapts)
	})
	// An attribute of the instance would hide the method.
	if found && !hasShape(winner.Func, body.OnlyRaises) && len(p.Index.Assignments(p.Class, name)) == 0 {
		p.reportClash(u, winner, clash)
	}
}

// isNarrower reports whether some use may suit another definition, and not this one.
func isNarrower(d, other *members.Definition) bool {
	if other.Kind != d.Kind || other.Func == nil || other.Func.Def.Async != d.Func.Def.Async {
		return other.Kind.Runs()
	}
	return takesLess(d.Func.Def, other.Func.Def)
}

// takesLess reports whether some call may fit the second of two functions, and not the first.
func takesLess(first, second *syntax.FuncDef) bool {
	ours, theirs := members.WithoutSelf(first.Signature().Params), members.WithoutSelf(second.Signature().Params)
	if len(ours) < len(theirs) {
		return true
	}
	for i, p := range ours {
		isOptional := p.Default != nil || p.Kind == syntax.VarPositional || p.Kind == syntax.VarKeyword
		if i >= len(theirs) {
			if !isOptional {
				return true
			}
		} else if p.Name.Name != theirs[i].Name.Name || p.Kind != theirs[i].Kind || !isOptional && theirs[i].Default != nil {
			return true
		}
	}
	return false
}

// clashOf says why a use doesn't suit a definition that stands in for another; or nothing.
func clashOf(u use, d, other *members.Definition) string {
	if d.Func == nil {
		return ""
	}
	if clash := plainClash(u, d, other); clash != "" && !members.HasUnfollowedDecorator(d) {
		return clash
	}
	return ""
}

// plainClash is clashOf if the decorators of the definition leave it as it is.
func plainClash(u use, d, other *members.Definition) string {
	isMethod := d.Kind != resolve.Property
	switch action, result := u.Use.Action, u.Use.Result; {
	case action == body.Read && isMethod && other.Kind == resolve.Property && u.in.Kind != resolve.ClassMethod:
		if len(d.Func.Def.Decorators) > 0 || describeMisfit(members.WithoutSelf(d.Func.Def.Signature().Params), syntax.Arguments{}) != "" {
			return "" // it may be a property of another sort, or the property may give a function
		}
		return "is a method here, not a property, so this gets the method and not its result"
	case action != body.Call:
		return ""
	case !isMethod:
		if facts := body.Of(d.Func.Def); other.Kind != resolve.Property && !facts.ReturnsOnly() && facts.ReturnsOnly(body.IsData) {
			return "is a property here, whose value can't be called"
		}
		return ""
	case result == body.Awaited && cannotBeAwaited(d.Func):
		return "is not async, so its result can't be awaited"
	case result <= body.Tested && d.Func.Def.Async && !body.Of(d.Func.Def).Generator && other.Func != nil && !other.Func.Def.Async:
		return "is async, and this never awaits it"
	case u.in.Kind == resolve.ClassMethod && d.Kind == resolve.Method && other.Kind != resolve.Method:
		if params, known := members.CallableParams(d); known && describeMisfit(params, u.Arguments().Shape()) != "" {
			return "needs an instance, and this calls it on the class"
		}
	}
	return Misfit(u.in, u.Call, d)
}

// judgeAssignments reports a property without a setter that one of some classes assigns.
func (p *Pass) judgeAssignments(name string, among []*resolve.Class) {
	member := p.Index.Lookup(p.Class, name)
	winner := member.Winner()
	if winner == nil || !IsReadOnly(winner) || !p.isSure(p.Class, member.Doubts) || p.hasReported(name) {
		return
	}
	hook := p.Index.Lookup(p.Class, "__setattr__").Winner()
	if hook != nil && hook.Func != nil && !hook.Owner.IsSubclassOf(p.binder(p.Class.MRO()[1:], "__setattr__")) {
		return
	}
	u, found := p.firstUseLike(p.Class, among, name, body.MayWrite, func(u use) bool {
		if u.Use.Action != body.Write || u.Conditional || u.in.Kind == resolve.ClassMethod || isPrepared(u.Call, "AttributeError") {
			return false
		}
		return isInitializer(u.in.Name) || u.in.Accessor == members.Get && p.isCalled(u.in)
	})
	if found {
		p.reportClash(u, winner, "is a property without a setter, so the assignment fails")
	}
}

// isCalled reports whether a method runs as an instance is made.
func (p *Pass) isCalled(m members.Method) bool {
	links, _ := p.Index.Construction(p.Class)
	return slices.ContainsFunc(links, func(link *members.Link) bool { return link.Definition == m.Definition })
}

// IsReadOnly recognises the builtin property, without a setter.
func IsReadOnly(d *members.Definition) bool {
	if d.Kind != resolve.Property || d.Setter != nil || d.Func == nil || d.Abstract || d.From != nil || len(d.Func.Def.Decorators) == 0 {
		return false
	}
	return d.Owner.Module.ReferentAt(d.Func.Def.Decorators[0].Range()).Class() == d.Func.Builtin("property")
}

func (p *Pass) reportClash(u use, winner *members.Definition, clash string) {
	caller, override := p.member(u.in.Definition), p.member(winner)
	message := fmt.Sprintf("in %s, %s uses self.%s, and %s %s", p.names().Of(p.Class), caller, winner.Name, override, clash)
	f := p.reportAt(winner.Name, message, noteOnSignature(winner, override+" is in effect"), quote(u.Whole(), caller+" uses it"))
	f.Advice = fmt.Sprintf("make %s fit that use, or give it another name", override)
}
