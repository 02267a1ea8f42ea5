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

var useBeforeInit = &Rule{
	Name:     "use-before-init",
	Severity: explain.Warning,
	Summary:  "An attribute is read before the initializer that sets it has run.",
	Run:      reportUsesBeforeInit,
}

func reportUsesBeforeInit(p *Pass) {
	if !p.mayUseEarly() {
		return
	}
	trace := p.Index.Trace(p.Class, "__init__")
	if trace.Links[0].Code == nil || !p.isSureOfNone(p.Class, nil) || p.setsAnyBeforeInit() {
		return
	}
	run := &construction{Pass: p, entered: map[*members.Link]bool{}, firstWrites: map[string]members.Assignment{}}
	run.follow(trace.Links[0], nil, true)
	for _, early := range run.early {
		// Either the class acts before it calls an ancestor's initializer, or that one needs what the class sets later.
		write, found := run.firstWrites[early.Name]
		inAncestor := len(early.route) > 1 && early.route[1].from.Name == "__init__"
		if found && inAncestor == (write.In.Owner == p.Class) {
			p.reportEarly(early, write)
			return
		}
	}
}

// mayUseEarly reports whether the class's initializer does anything with self on the wrong side of its call of
// another: reads before it, or after it, assignments of what an override reads.
func (p *Pass) mayUseEarly() bool {
	def, above := p.Index.Outline(p.Class).Def("__init__"), p.Class.MRO()[1:]
	if len(above) < 2 || !passesOn(def) {
		return false
	}
	uses := body.OpeningOf(def).Uses
	call := slices.IndexFunc(uses, func(use *body.Use) bool { return use.Name == "__init__" && use.On != body.Self })
	for i, use := range uses[:call] {
		if use.On != body.Self || use.Name == "" {
			continue
		}
		isSet := func(other *body.Use) bool { return other.Action == body.Write && other.Name == use.Name }
		if use.Action == body.Write && p.binder(above, use.Name) != nil || use.Action <= body.Read && !slices.ContainsFunc(uses[:i], isSet) {
			return true
		}
	}
	used := p.usedByOverridesDuringInit()
	mayAssign := func(name string) bool { return body.MayAssign(def, name) }
	return used != nil && slices.ContainsFunc(used.own.Names, mayAssign) && slices.ContainsFunc(body.Of(def).Uses[call:], func(use *body.Use) bool {
		return use.On == body.Self && use.Action == body.Write && used.has(use.Name)
	})
}

// usedByOverridesDuringInit returns the names that the class's own methods may use on self, when the ancestors'
// initializers lead to one of them.
func (p *Pass) usedByOverridesDuringInit() *reach {
	var reached *reach
	var used []string
	for _, o := range p.overridesIn(p.Class) {
		if o.name == "__init__" {
			continue
		}
		if reached == nil {
			reached = p.reachedAbove(p.Class)
		}
		if reached.has(o.name) {
			used = append(used, p.mentionedBy(p.Class.MRO()[:1], o.name)...)
		}
	}
	return p.extend(nil, used, p.Class.MRO()[:1])
}

// setsAnyBeforeInit reports whether __new__, the metaclass or a fallback may supply attributes.
func (p *Pass) setsAnyBeforeInit() bool {
	hasSource := func(class *resolve.Class, name string) bool {
		d := p.Index.Lookup(class, name).Winner()
		return d != nil && d.Func != nil
	}
	fallback := p.Index.Fallback(p.Class)
	return hasSource(p.Class, "__new__") || hasSource(p.Class.Metaclass, "__call__") || fallback != nil && fallback.Owner == p.Class
}

// construction goes through what an initializer runs, in order.
type construction struct {
	*Pass
	firstWrites map[string]members.Assignment // of the attributes that may have been set so far
	anySet      bool                          // any attribute at all may have been
	entered     map[*members.Link]bool
	early       []earlyRead
}

func (c *construction) isSet(name string) bool {
	_, set := c.firstWrites[name]
	return set
}

// earlyRead is a read that is sure to be made before the attribute is set.
type earlyRead struct {
	Name  string
	route []hop // the last is the read
}

type hop struct {
	from  *members.Link
	place resolve.Place
}

// follow goes through one link. Only on a path that is sure to be taken does a read count.
func (c *construction) follow(link *members.Link, route []hop, sure bool) {
	if c.entered[link] {
		return
	}
	c.entered[link] = true
	if link.Code == nil {
		for _, a := range c.Index.AssignmentsIn(link.Definition, link.Accessor) {
			c.write(a)
		}
		for _, step := range link.Steps {
			c.step(link, step, route, sure)
		}
		return
	}
	steps := link.Steps
	for _, use := range link.Facts().Uses {
		for ; len(steps) > 0 && steps[0].Use == use; steps = steps[1:] {
			c.step(link, steps[0], route, sure)
		}
		c.use(link, use, route, sure && !use.Conditional)
	}
}

func (c *construction) step(link *members.Link, step members.Step, route []hop, sure bool) {
	switch {
	case step.Target == nil:
		c.anySet = c.anySet || len(step.Doubts) > 0
	case !step.IsCallback() || step.Target.Kind == resolve.Property:
		isCaught := step.Use != nil && members.MayBeMissing(step.In, step.Use)
		isSure := sure && !step.Conditional && len(step.Doubts) == 0 && !isCaught
		c.follow(step.Target, append(slices.Clip(route), hop{link, step.Whole()}), isSure)
	}
}

func (c *construction) use(link *members.Link, use *body.Use, route []hop, sure bool) {
	name, place := link.Code.Mangle(use.Name), resolve.Place{File: link.Code.File(), Span: use.Span}
	switch {
	case use.Action == body.Escape || use.On == body.Named && use.Name != link.Name || use.Action == body.Write && use.Pattern != nil:
		c.anySet = c.anySet || link.Name != "__setattr__"
	case use.Action == body.Write:
		c.write(members.Assignment{Name: name, Place: place, In: link.Definition})
	case use.Action > body.Read || use.On != body.Self || use.Indirect || !sure || c.anySet || c.isSet(name):
	case c.failsUnset(link, use, name):
		c.early = append(c.early, earlyRead{name, append(slices.Clip(route), hop{link, place})})
	}
}

func (c *construction) write(a members.Assignment) {
	if !c.isSet(a.Name) {
		c.firstWrites[a.Name] = a
	}
}

// failsUnset reports whether a read fails while the instance lacks the attribute: the class has no default for it,
// or the method tests it only to raise.
func (c *construction) failsUnset(link *members.Link, use *body.Use, name string) bool {
	member := c.Index.Lookup(c.Class, name)
	if d := member.Winner(); d != nil && d.Kind != resolve.Slot {
		return isFalseByDefault(d) && slices.ContainsFunc(link.Facts().Raises, func(raise body.Raise) bool {
			return raise.Guard != nil && raise.Guard.Outer == nil && raise.Guard.Needs(use)
		})
	}
	return c.isSure(c.Class, member.Doubts) && !members.MayBeMissing(link.Code, use)
}

func isFalseByDefault(d *members.Definition) bool {
	constant, ok := d.Value.(*syntax.Constant)
	return ok && (constant.Kind == syntax.False || constant.Kind == syntax.None)
}

func (p *Pass) reportEarly(early earlyRead, write members.Assignment) {
	reader := p.member(early.route[len(early.route)-1].from.Definition)
	var notes []explain.Note
	for i, h := range early.route {
		message := p.member(h.from.Definition) + " reads it"
		if i+1 < len(early.route) {
			message = p.member(h.from.Definition) + " runs " + p.member(early.route[i+1].from.Definition)
		}
		notes = append(notes, quote(h.place, message))
	}
	class, writer := p.names().Of(p.Class), p.member(write.In)
	message := fmt.Sprintf("when an instance of %s is made, %s reads %s before %s sets it", class, reader, early.Name, writer)
	f := p.reportAt("__init__", message, append(notes, quote(write.Place, "it is only set here"))...)
	if f.Advice = "call super().__init__() first"; write.In.Owner == p.Class {
		f.Advice = "set " + early.Name + " before the call of super().__init__()"
	}
}
