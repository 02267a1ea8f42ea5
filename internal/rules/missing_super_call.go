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

var missingSuperCall = &Rule{
	Name:         "missing-super-call",
	Severity:     explain.Warning,
	Summary:      "An override doesn't call the method that it replaces, though the class needs that method to run.",
	Run:          reportMissingSuperCalls,
	NeedsProject: true,
}

func reportMissingSuperCalls(p *Pass) {
	before, extensions := len(p.findings), p.extensionsIn(p.Class)
	for _, o := range p.overridesIn(p.Class) {
		if (o.def != nil || o.name == "__init__" && p.mayDefine(p.Class, o.name)) && !slices.Contains(extensions, o) && p.mayBeNeeded(o) {
			p.judgeOverride(o)
		}
	}
	if len(p.findings)-before >= wholesale {
		p.findings = p.findings[:before]
	}
}

// wholesale is how many methods a class replaces when it means to do without its base's, as a recording stub does.
const wholesale = 4

// passesOn reports whether a def statement, which may be nil, uses its own name on super() or on a named class.
func passesOn(def *syntax.FuncDef) bool {
	return def != nil && (def.Mentions&syntax.MentionsSuper != 0 || body.MostHandovers(def, def.Name.Name) > 0) && countHandovers(def) > 0
}

// mayBeNeeded reports whether the outlines and the facts leave room for any evidence against an override.
func (p *Pass) mayBeNeeded(o override) bool {
	replaced := p.Index.Outline(o.ancestor).Def(o.name)
	if replaced == nil {
		return isInitializer(o.name) && o.ancestor.Node != nil
	}
	if o.def == nil || isInitializer(o.name) {
		return body.Of(replaced).Shape == body.Works
	}
	if facts := body.Of(replaced); facts.Shape != body.Works || !facts.ReturnsOnly(body.IsSelf) {
		return false
	}
	return closes(o.name) || replaced.Mentions&syntax.MentionsSuper != 0 || p.setsOwnState(o.ancestor, replaced) ||
		p.isCustom(o, usual) || p.isCustom(o, unanimous)
}

// setsOwnState reports whether a method may set an attribute that no initializer of its class's MRO sets.
func (c *Context) setsOwnState(class *resolve.Class, def *syntax.FuncDef) bool {
	return share(c, def, func() bool {
		own := c.Index.Outline(class)
		for name := range own.MentionsIn(def, body.MayWrite) {
			isInitialized := func(ancestor *resolve.Class) bool {
				outline := c.Index.Outline(ancestor)
				init := outline.Def("__init__")
				return outline.Binds(name) || init != nil && body.MayAssign(init, name) && outline.Assigns(init, name)
			}
			if own.Assigns(def, name) && !slices.ContainsFunc(class.MRO(), isInitialized) {
				return true
			}
		}
		return false
	})
}

func (p *Pass) judgeOverride(o override) {
	own := p.Index.Own(p.Class, o.name)
	if own == nil || own.Kind == resolve.Property || own.Func == nil && own.AddedBy == "" || hasShape(own.Func, body.OnlyRaises) {
		return
	}
	member := p.Index.Lookup(p.Class, o.name)
	if member.Winner() != own || len(member.Definitions) < 2 || !hasWork(member.Definitions[1]) {
		return
	}
	replaced, chain := member.Definitions[1], p.Index.ChainOf(member, members.Get)
	if len(chain.Links[0].Steps) > 0 || !p.isSure(p.Class, chain.Doubts, replaced.Owner) || p.Index.IsRelayedTo(p.Class, replaced) {
		return
	}
	consequence, evidence := p.needFor(o, own, replaced)
	if evidence == nil {
		return
	}
	override := p.member(own)
	if own.Func == nil {
		override = "the __init__ that " + own.AddedBy + " gives " + p.names().Of(p.Class)
	}
	message := fmt.Sprintf("%s doesn't call %s, %s", override, p.member(replaced), consequence)
	f := p.reportAt(o.name, message, slices.Insert(evidence, 0, noteOn(own, override+" replaces it"))...)
	if f.Advice = fmt.Sprintf("call super().%s(...) in %s", o.name, override); own.Func == nil {
		f.Advice = "call super().__init__() in a __post_init__"
	} else {
		f.Edit = func() *Edit { return p.insertSuperCall(own, replaced) }
	}
}

// hasWork reports whether leaving a definition out can matter.
func hasWork(d *members.Definition) bool {
	if d.Kind == resolve.Property || !d.Kind.Runs() || d.Forwards || isObject(d.Owner) {
		return false
	}
	return d.Func == nil || hasShape(d.Func, body.Works) && !body.Of(d.Func.Def).AlwaysRaises
}

// needFor returns what shows that a class needs the definition that it replaces; no evidence if nothing does.
func (p *Pass) needFor(o override, own, replaced *members.Definition) (consequence string, evidence []explain.Note) {
	if own.Func == nil && replaced.Func == nil {
		return "", nil // one dataclass takes over the fields of another
	}
	if !isInitializer(o.name) && (replaced.Func == nil || !isProcedure(replaced.Func)) {
		return "", nil
	}
	deliberate := own.Func != nil && (hasShape(own.Func, body.Empty) || p.reimplements(own, replaced))
	// A class in a function is mostly a test double, which needs no more than its one use does.
	deliberate = deliberate || p.Definition.Local && !isInitializer(o.name)
	if loss, evidence := p.lostState(replaced, deliberate); evidence != nil {
		return "so " + loss, evidence
	}
	if own.Func == nil || replaced.Func == nil || body.Of(own.Func.Def).AlwaysRaises || onlyDescends(replaced.Func) {
		return "", nil
	}
	ignored := ignoredArgument(own.Func, replaced.Func)
	if ignored != nil && (o.name == "__init__" || !deliberate && p.isCustom(o, unanimous)) {
		place := resolve.Place{File: own.Func.File(), Span: ignored.Name.Span}
		return "so its argument " + ignored.Name.Name + " has no effect", []explain.Note{
			{Message: "nothing reads " + ignored.Name.Name, Place: place}, noteOnSignature(replaced, p.member(replaced)+" would use it"),
		}
	}
	if deliberate {
		return "", nil
	}
	if evidence := p.cutChain(own, replaced); evidence != nil {
		return "and so breaks a chain of super() calls", evidence
	}
	if part, found := p.forgottenPart(own, replaced); found {
		return "so " + part.Name + " is never closed", []explain.Note{quote(part.Place, p.member(replaced)+" closes it")}
	}
	if step, found := p.skippedSetup(own, replaced); found {
		return "so the inherited fields aren't checked or filled in", []explain.Note{quote(step, p.member(replaced)+" does that")}
	}
	if (o.name != "__init__" || alwaysActs(replaced.Func)) && p.isCustom(o, usual) {
		custom := p.customOf(o)
		for _, other := range p.followersOf(o, 3) {
			evidence = append(evidence, explain.Note{Message: other.class.BareName() + "." + o.name + " calls it", Place: other.place()})
		}
		return fmt.Sprintf("though %d of the %d other overrides do", custom.followers, custom.all-1), evidence
	}
	return "", nil
}

// ignoredArgument returns a parameter that an override never reads, and that the replaced method has too, and does read.
func ignoredArgument(own, replaced *resolve.Function) *syntax.Param {
	ours, theirs := body.Of(own.Def), body.Of(replaced.Def)
	params := own.Def.Signature().Params
	for i, param := range params {
		name := param.Name.Name
		isShared := slices.ContainsFunc(replaced.Def.Signature().Params, func(other syntax.Param) bool { return other.Name.Name == name })
		if isShared && slices.Contains(ours.Ignored, name) && !slices.Contains(theirs.Ignored, name) {
			return &params[i]
		}
	}
	return nil
}

// onlyDescends reports whether a function only hands self to its arguments' methods, as a visitor's default does.
// An override leaves that out to end the descent.
func onlyDescends(fn *resolve.Function) bool {
	uses := body.Of(fn.Def).Uses
	return len(uses) > 0 && !slices.ContainsFunc(uses, func(use *body.Use) bool {
		handsOn := use.Action == body.Escape || use.On == body.Named
		return !handsOn || use.Ref != nil && use.Ref.Origin == body.Global
	})
}

// alwaysActs reports whether a function sets or calls something on self, whatever its arguments are.
func alwaysActs(fn *resolve.Function) bool {
	return slices.ContainsFunc(body.Of(fn.Def).Uses, func(use *body.Use) bool {
		return !use.Conditional && use.Name != "" && (use.Action == body.Write || use.Action == body.Call)
	})
}

// isProcedure reports whether a function is run for its effects, and has no result but self.
func isProcedure(fn *resolve.Function) bool {
	facts := body.Of(fn.Def)
	return facts.ReturnsOnly(body.IsSelf) && !facts.Generator
}

// reimplements reports whether an override does for itself much of what the replaced method does with self or, if
// that works on its arguments alone, works on the same ones.
func (c *Context) reimplements(own, replaced *members.Definition) bool {
	if replaced.Func == nil {
		return false
	}
	if def := replaced.Func.Def; len(body.Of(def).Uses) == 0 {
		return len(def.Signature().Params) > 1 && ignoredArgument(own.Func, replaced.Func) == nil
	}
	type deed struct {
		action body.Action
		name   string
	}
	deeds := func(fn *resolve.Function) map[deed]bool {
		set := map[deed]bool{}
		for _, use := range body.Of(fn.Def).Uses {
			if use.On == body.Self && use.Name != "" && (use.Action == body.Write || use.Action == body.Call) {
				set[deed{use.Action, use.Name}] = true
			}
		}
		return set
	}
	theirs, ours, shared := deeds(replaced.Func), deeds(own.Func), 0
	for d := range theirs {
		if ours[d] {
			shared++
		}
	}
	return shared > 0 && 3*shared >= len(theirs)
}

// onlyPassesOn reports whether a method's one statement is its call of super().
func (c *Context) onlyPassesOn(link *members.Link) bool {
	return link.Code != nil && link.Facts().Statements == 1 && len(link.Facts().Uses) == 1 && passesOn(link.Code.Def)
}

// cutChain returns the links of a chain of procedures that an override keeps from running, if the first of them
// always passes the call on.
func (p *Pass) cutChain(own, replaced *members.Definition) (evidence []explain.Note) {
	if replaced.Func == nil || !isProcedure(own.Func) || !isProcedure(replaced.Func) {
		return nil
	}
	work := p.workOf(p.Class, replaced, true)
	if !slices.ContainsFunc(work, func(link *members.Link) bool { return !isObject(link.Owner) && !p.onlyPassesOn(link) }) {
		return nil
	}
	for _, link := range work {
		if link.Name != own.Name || link.Code == nil {
			continue
		}
		if call := p.ownSuperCall(link.Definition, members.Get); call != nil && !call.Conditional {
			evidence = append(evidence, quote(call.Whole(), p.member(link.Definition)+" passes it on"))
		} else if link.Definition == replaced {
			return nil
		}
	}
	return evidence[:min(len(evidence), skipsShown)]
}

// closes reports whether a name is one by which Python's protocols release a resource.
func closes(name string) bool {
	return slices.Contains([]string{"close", "aclose", "__exit__", "__aexit__", "__del__"}, name)
}

// forgottenPart returns an attribute that a method always closes, as with self.stream.close(), if the override
// leaves all such attributes alone.
func (p *Pass) forgottenPart(own, replaced *members.Definition) (use, bool) {
	if !closes(own.Name) {
		return use{}, false
	}
	parts := slices.DeleteFunc(p.partsClosedBy(replaced), func(part use) bool {
		d := p.Index.Lookup(p.Class, part.Name).Winner()
		return d != nil && d.Kind == resolve.Property // the override may close what stands behind it
	})
	if len(parts) == 0 {
		return use{}, false
	}
	usesPart := func(link *members.Link) bool {
		return link.Code == nil || slices.ContainsFunc(link.Facts().Uses, func(u *body.Use) bool {
			return slices.ContainsFunc(parts, func(part use) bool { return part.Name == link.Code.Mangle(u.Name) })
		})
	}
	return parts[0], !slices.ContainsFunc(p.workOf(p.Class, own, false), usesPart)
}

// partsClosedBy returns the attributes of self that a method always closes.
func (c *Context) partsClosedBy(d *members.Definition) (parts []use) {
	for _, stmt := range d.Func.Def.Body() {
		call := callOf(stmt)
		if call == nil {
			continue
		}
		callee, ok := call.Func.(*syntax.Attribute)
		if !ok || !closes(callee.Attr.Name) {
			continue
		}
		for _, u := range c.ownUses(d.Owner, c.Index.Outline(d.Owner).Mangle(syntax.LastName(callee.Value))) {
			if u.Use.Span == callee.Value.Range() && !u.Conditional {
				parts = append(parts, u)
			}
		}
	}
	return parts
}

// skippedSetup returns where a __post_init__ fills in a field, or makes a check where its override makes none.
func (p *Pass) skippedSetup(own, replaced *members.Definition) (resolve.Place, bool) {
	if own.Name != "__post_init__" {
		return resolve.Place{}, false
	}
	if assigned := p.Index.AssignmentsIn(replaced, members.Get); len(assigned) > 0 {
		return assigned[0].Place, true
	}
	if checks := body.Of(replaced.Func.Def).Raises; len(checks) > 0 && len(body.Of(own.Func.Def).Raises) == 0 {
		return resolve.Place{File: replaced.Func.File(), Span: checks[0].Span}, true
	}
	return resolve.Place{}, false
}
