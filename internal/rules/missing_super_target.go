package rules

import (
	"fmt"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
)

var missingSuperTarget = &Rule{
	Name:         "missing-super-target",
	Severity:     explain.Warning,
	Summary:      "A super() call asks for a method that no later class has.",
	Run:          reportMissingSuperTargets,
	NeedsProject: true,
}

func reportMissingSuperTargets(p *Pass) {
	matters := func(class *resolve.Class, m miss) bool {
		completes := func(below *resolve.Class) bool { return p.Index.Land(below, m.Call).Definition != nil }
		return p.hasInstances(class, completes) || m.in.Owner == class && p.isUnheardOf(class, m)
	}
	for _, m := range p.newMisses(func(m miss) bool { return m.target == nil }, matters) {
		class := p.names().Of(p.Class)
		message := fmt.Sprintf("super().%s in %s finds nothing for an instance of %s", m.Name, p.member(m.in.Definition), class)
		missing := quote(m.Whole(), fmt.Sprintf("no class after %s defines %s", p.names().Of(m.Class), m.Name))
		f := p.reportAt(m.in.Name, message, missing, p.noteOnInstances())
		f.Advice = fmt.Sprintf("give %s a base that defines %s, after its other bases; or remove the call", class, m.Name)
		if m.Name == "__getattr__" {
			f.Advice = "raise AttributeError(name): object has no __getattr__, and this error doesn't name the attribute"
		}
	}
}

// isUnheardOf reports whether a call wants a private method that no class of the project has. A mixin may count
// on a partner from elsewhere, but hardly on its private names, least of all if it has a base of its own.
func (c *Context) isUnheardOf(class *resolve.Class, m miss) bool {
	if !dotted.IsPrivate(m.Name) || len(class.MRO()) <= 2 || !c.isLeaf(class) {
		return false
	}
	for module := range c.Hierarchy.Marked(c.topics.privateNames, hierarchy.MarkOf(m.Name)) {
		for _, d := range module.Definitions(true) {
			if !d.Class.Same(class) && c.binder(d.Class.MRO(), m.Name) != nil {
				return false
			}
		}
	}
	return true
}
