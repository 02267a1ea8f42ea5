package rules

import (
	"fmt"
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

var abstractInstance = &Rule{
	Name:         "abstract-instance",
	Severity:     explain.Warning,
	Summary:      "A class that is meant to have instances still has abstract methods.",
	Run:          reportAbstractInstances,
	NeedsProject: true,
}

func reportAbstractInstances(p *Pass) {
	abstract := p.Unimplemented(p.Class)
	if len(abstract) == 0 {
		return
	}
	for _, call := range p.callsOf(p.Class) {
		if call.Deferred || call.Module.Expects(call.Call.Span, "TypeError", "abstract class "+p.Class.BareName()) || liftsAbstractness(call.Module.File) {
			continue
		}
		p.reportAbstract(abstract, quote(call.Place(), p.names().Of(p.Class)+" is instantiated"))
		return
	}
	// A loader or a framework may make the instances, so a class that is all but finished counts too.
	if done := p.implementedIfUnfinished(abstract); done != nil && p.isLeaf(p.Class) && len(p.callsOf(p.Class)) == 0 {
		p.reportAbstract(abstract, noteOn(done, "it implements "+done.Name+", and no subclass adds the rest"))
	}
}

// implementedIfUnfinished returns a method by which a class implements its base, if at most half of the abstract
// ones are left. It is nil if the class shows that it is to stay abstract: it declares such a method, or has a
// metaclass or a further base, such as ABC.
func (p *Pass) implementedIfUnfinished(abstract []*members.Definition) *members.Definition {
	isOwn := func(d *members.Definition) bool { return d.Owner == p.Class }
	if len(p.Definition.Node.Args) != 1 || p.Definition.Local || slices.ContainsFunc(abstract, isOwn) {
		return nil
	}
	inherited := p.abstractMethods(p.Class.Bases()[0])
	if 2*len(abstract) > len(inherited) {
		return nil
	}
	for _, d := range inherited {
		if own := p.Index.Own(p.Class, d.Name); own != nil {
			return own
		}
	}
	return nil
}

func (p *Pass) reportAbstract(abstract []*members.Definition, evidence explain.Note) {
	class, names, notes := p.names().Of(p.Class), make([]string, len(abstract)), []explain.Note{evidence}
	for i, d := range abstract {
		if names[i] = d.Name; i < skipsShown {
			notes = append(notes, noteOn(d, p.member(d)+" is abstract"))
		}
	}
	f := p.report(names[0], fmt.Sprintf("%s can't be instantiated: it doesn't implement %s", class, explain.List(names)), notes...)
	f.Cause, f.Advice = abstract[0].Place, "define "+explain.List(names)+" in "+class
}

// liftsAbstractness reports whether a file sets or patches __abstractmethods__, as tests do to make such an instance.
func liftsAbstractness(file *syntax.File) bool {
	const name = "__abstractmethods__"
	return file.Find(file, []string{name}, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Attribute:
			return n.Attr.Name == name
		case *syntax.String:
			return n.Value() == name
		case *syntax.Call:
			return slices.ContainsFunc(n.Args, func(arg syntax.Arg) bool { return arg.Keyword == name })
		}
		return false
	}) != nil
}

// Unimplemented returns the abstract methods for which CPython is sure to refuse an instance of a class.
func (c *Context) Unimplemented(class *resolve.Class) []*members.Definition {
	abstract := c.abstractMethods(class)
	// It is object.__new__ that refuses, so a class with another builtin base can be instantiated.
	if len(abstract) == 0 || !c.certainty(class).complete || !c.reachesObjectNew(class) || c.makesOthers(class) {
		return nil
	}
	return slices.Clip(abstract)
}

func (c *Context) reachesObjectNew(class *resolve.Class) bool {
	links := c.Index.Chain(class, "__new__").Links
	return isObject(links[len(links)-1].Owner)
}

type abstractMethodsKey struct{ *resolve.Class }

// abstractMethods returns those that are sure to be in effect for a class whose metaclass is ABCMeta, or derives from it.
func (c *Context) abstractMethods(class *resolve.Class) []*members.Definition {
	if class.Metaclass == nil || len(class.Metaclass.MRO()) <= 2 || !slices.ContainsFunc(class.Metaclass.MRO(), isABCMeta) {
		return nil
	}
	return remember(c, abstractMethodsKey{class}, func() (abstract []*members.Definition) {
		var names []string
		outline := c.Index.Outline(class)
		for _, name := range outline.Names() {
			if def := outline.Def(name); def != nil && len(def.Decorators) > 0 || class.Node == nil {
				names = append(names, name)
			}
		}
		for _, base := range class.Bases() {
			for _, d := range c.abstractMethods(base) {
				names = append(names, d.Name)
			}
		}
		for _, name := range names {
			member := c.Index.Lookup(class, name)
			if d := member.Winner(); d != nil && d.Abstract && c.isSure(class, member.Doubts) && !slices.Contains(abstract, d) {
				abstract = append(abstract, d)
			}
		}
		return abstract
	})
}

func isABCMeta(class *resolve.Class) bool { return class.Name() == "abc.ABCMeta" }
