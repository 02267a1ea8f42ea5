package rules

import (
	"fmt"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
)

var lostHash = &Rule{
	Name:     "lost-hash",
	Severity: explain.Warning,
	Summary:  "A class defines __eq__ alone, and so loses the __hash__ that an ancestor gives it.",
	Run:      reportLostHash,
}

func reportLostHash(p *Pass) {
	outline, above := p.Index.Outline(p.Class), p.Class.MRO()[1:]
	if !outline.Binds("__eq__") || outline.Binds("__hash__") || isObject(p.binder(above, "__hash__")) {
		return
	}
	member := p.Index.Lookup(p.Class, "__hash__")
	if len(member.Definitions) < 2 {
		return
	}
	cleared, inherited := member.Definitions[0], member.Definitions[1]
	if cleared.AddedBy != "__eq__" || !inherited.Kind.Runs() || inherited.Abstract || hasShape(inherited.Func, body.OnlyRaises) {
		return
	}
	// A local subclass of a builtin type is mostly made for one comparison.
	if !p.isSure(p.Class, member.Doubts, inherited.Owner) || inherited.Func == nil && p.Definition.Local {
		return
	}
	class, owner := p.names().Of(p.Class), p.names().Of(inherited.Owner)
	message := fmt.Sprintf("instances of %s can't be hashed, though those of %s can: its __eq__ sets __hash__ to None", class, owner)
	f := p.reportAt("__hash__", message, noteOn(cleared, class+" defines __eq__ without __hash__"), noteOn(inherited, "this is lost"))
	f.Advice = fmt.Sprintf("write __hash__ = %s.__hash__ in %s or, to keep it unhashable, __hash__ = None", owner, class)
}
