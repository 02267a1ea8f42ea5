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

var unexpectedKeyword = &Rule{
	Name:         "unexpected-keyword",
	Severity:     explain.Warning,
	Summary:      "A keyword is passed on through **kwargs to a method that refuses it.",
	Run:          reportUnexpectedKeywords,
	NeedsProject: true,
}

func reportUnexpectedKeywords(p *Pass) {
	p.judgeClassKeywords()
	readsKeys, reachesObject := p.followKeywords()
	if !readsKeys && !reachesObject {
		return
	}
	accepted := p.Index.Constructor(p.Class)
	if !p.isClosed(p.Class, accepted) {
		return
	}
	for _, read := range accepted.Blocked {
		accepts := func(class *resolve.Class) bool { return p.Index.Constructor(class).Takes(read.Name) }
		isBlockedIn := func(base *resolve.Class) bool {
			return base.IsSubclassOf(read.Owner) && !accepts(base) && p.hasInstances(base, accepts)
		}
		if !p.isRefusedOnPurpose(read) && p.hasInstances(p.Class, accepts) && !slices.ContainsFunc(p.Class.Bases(), isBlockedIn) {
			p.reportBlocked(accepted, read)
			return
		}
	}
	if isObject(accepted.End.Owner) {
		p.judgeCalls(accepted)
	}
}

// followKeywords goes along the initializers that pass their **kwargs on, as far as the outlines show them.
// It reports whether one leaves a key that it reads among them, and whether they reach object.
func (p *Pass) followKeywords() (readsKeys, reachesObject bool) {
	passed := false
	for _, class := range p.Class.MRO() {
		outline := p.Index.Outline(class)
		if !outline.Binds("__init__") || outline.Def("__init__") == nil && class.Node != nil {
			continue
		}
		def := outline.Def("__init__")
		if def == nil || def.Mentions&syntax.MentionsSuper == 0 || !body.OpeningOf(def).Kwargs.PassedOn {
			return readsKeys, passed && isObject(class)
		}
		passed, readsKeys = true, readsKeys || leavesKey(body.OpeningOf(def))
	}
	return readsKeys, false
}

// leavesKey reports whether a function reads a key of its **kwargs that is still there when it calls super().
func leavesKey(facts *body.Opening) bool {
	return slices.ContainsFunc(facts.Keys, func(key body.Key) bool {
		isEarlierCall := func(use *body.Use) bool { return use.On.IsSuper() && use.Call != nil && use.Call.End < key.Start }
		return key.Operation == body.Get || key.Operation == body.Pop && slices.ContainsFunc(facts.Uses, isEarlierCall)
	})
}

// isRefusedOnPurpose reports whether a method looks at a keyword only to see that it wasn't given.
func (p *Pass) isRefusedOnPurpose(read members.Parameter) bool {
	facts := body.Of(p.Index.Own(read.Owner, read.In).Func.Def)
	return slices.ContainsFunc(facts.Raises, func(raise body.Raise) bool {
		return raise.Guard.Within(func(g *body.Guard) bool { return g.Contains(read.Place.Start) })
	})
}

// isClosed reports whether a method is sure to refuse any keyword that it doesn't list.
func (c *Context) isClosed(class *resolve.Class, accepted *members.Accepted) bool {
	return !accepted.Open && accepted.End != nil && c.isSure(class, accepted.Doubts, accepted.End.Owner)
}

func (p *Pass) reportBlocked(accepted *members.Accepted, read members.Parameter) {
	reader, end := p.names().Of(read.Owner)+"."+read.In, p.member(accepted.End)
	message := fmt.Sprintf("in %s, %s reads the keyword %s, but passes it on to %s, which refuses it", p.names().Of(p.Class), reader, read.Name, end)
	f := p.reportAt(read.Name, message, quote(read.Place, "this reads the keyword without removing it"), noteOnSignature(accepted.End, end+" gets what is left"))
	f.Advice = fmt.Sprintf("take it out with pop(%q), before the call", read.Name)
}

// judgeCalls reports the first call of the class with a keyword that no initializer of the chain takes.
func (p *Pass) judgeCalls(accepted *members.Accepted) {
	for _, call := range p.callsOf(p.Class) {
		for _, arg := range call.Call.Args {
			if arg.Keyword != "" && !accepted.Takes(arg.Keyword) && !call.Deferred && !call.Module.Expects(call.Call.Span, "TypeError", "'"+arg.Keyword+"'") {
				p.reportRefused(accepted, arg.Keyword, quote(call.Place(), p.names().Of(p.Class)+" is called with it"))
				return
			}
		}
	}
}

// judgeClassKeywords reports a keyword of the class statement that its metaclass or an __init_subclass__ refuses.
func (p *Pass) judgeClassKeywords() {
	for _, arg := range p.Definition.Node.Args {
		if arg.Keyword == "" || arg.Keyword == "metaclass" || p.Definition.ExpectsFailure() {
			continue
		}
		for _, receiver := range p.receiversOfClassKeywords() {
			accepted := p.Index.AcceptsFrom(receiver.Class, receiver.Winner())
			if p.isSureOfNone(p.Class, receiver.Doubts) && p.isClosed(receiver.Class, accepted) && !accepted.Takes(arg.Keyword) {
				p.reportRefused(accepted, arg.Keyword, quote(resolve.Place{File: p.Class.Place.File, Span: arg.Span}, "the class statement passes this keyword"))
				return
			}
		}
	}
}

// receiversOfClassKeywords returns the methods that get all the keywords of a class statement.
func (p *Pass) receiversOfClassKeywords() (receivers []*members.Member) {
	for _, name := range []string{"__prepare__", "__new__", "__init__"} {
		if member := p.Index.Lookup(p.Class.Metaclass, name); member.Winner() != nil && member.Winner().Func != nil {
			receivers = append(receivers, member)
		}
	}
	if slices.ContainsFunc(receivers, func(m *members.Member) bool { return m.Name == "__new__" }) {
		return receivers // it decides what the hook gets
	}
	hook := p.Index.Land(p.Class, &members.Call{Name: "__init_subclass__", Form: members.Super, Class: p.Class})
	if hook.Definition != nil {
		receivers = append(receivers, &members.Member{Class: p.Class, Definitions: []*members.Definition{hook.Definition}, Doubts: hook.Doubts})
	}
	return receivers
}

func (p *Pass) reportRefused(accepted *members.Accepted, keyword string, given explain.Note) {
	end := accepted.End.Owner.BareName() + "." + accepted.End.Name
	message := fmt.Sprintf("in %s, the keyword %s reaches %s, which refuses it", p.names().Of(p.Class), keyword, end)
	f := p.report(keyword, message, given, noteOnSignature(accepted.End, end+" gets what is left"))
	f.Advice = "leave it out, or make a method of the chain take it"
	if i := slices.IndexFunc(accepted.Supplied, func(s members.Parameter) bool { return s.Name == keyword }); i >= 0 {
		by := accepted.Supplied[i]
		f.Message = fmt.Sprintf("in %s, the keyword %s is given twice: %s.%s supplies it too", p.names().Of(p.Class), keyword, by.Owner.BareName(), by.In)
		f.Notes[1] = explain.Note{Message: "this supplies it", Place: by.Place}
	}
}
