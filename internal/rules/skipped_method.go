package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

var skippedMethod = &Rule{
	Name:     "skipped-method",
	Severity: explain.Warning,
	Summary:  "A method never runs, because an earlier base doesn't call super().",
	Run:      reportSkippedMethods,
}

// skipsShown bounds the definitions that one finding names.
const skipsShown = 8

const subclassHook = "__init_subclass__"

// skip is a definition that expects to run, and doesn't.
type skip struct {
	*members.Definition
	blocker *members.Link        // the last to run of those before it in the MRO
	call    *members.Call        // its own use of super(), if it has one
	lost    []members.Assignment // of the attributes that only it would have set
}

// reportSkippedMethods finds the definitions that stop running when the bases come together. Those that one class
// takes from one other have one cause, and so one finding.
func reportSkippedMethods(p *Pass) {
	byCause := map[Order]*Finding{}
	for _, name := range p.contested(p.Class) {
		chain, skips := p.skipsOf(name)
		if len(skips) == 0 {
			continue
		}
		cause := Order{skips[0].blocker.Owner, skips[0].Owner}
		if first := byCause[cause]; first != nil {
			first.Notes = append(first.Notes, noteOn(skips[0].Definition, p.names().Member(skips[0].Definition)+" never runs either"))
		} else {
			byCause[cause] = p.reportSkips(chain, skips)
		}
	}
}

// skipsOf returns the first chain of a name, of a property's three, that skips some definitions; and those.
func (p *Pass) skipsOf(name string) (*members.Chain, []skip) {
	if !isInitializer(name) && name != subclassHook && !p.mayExpectToRun(name) {
		return nil, nil
	}
	member := p.Index.Lookup(p.Class, name)
	if len(member.Definitions) < 2 || !member.Winner().Kind.Runs() || hiddenBy(member) != nil {
		return nil, nil
	}
	for _, accessor := range members.Accessors(member.Winner()) {
		chain := p.Index.ChainOf(member, accessor)
		if skips := p.skipsIn(chain); len(skips) > 0 {
			return chain, skips
		}
	}
	return nil, nil
}

// mayExpectToRun reports whether some definition of a name, after the first, may call super().
func (p *Pass) mayExpectToRun(name string) bool {
	first := true
	for _, ancestor := range p.Class.MRO() {
		if outline := p.Index.Outline(ancestor); outline.Binds(name) {
			def := outline.Def(name)
			if !first && (def == nil || len(def.Decorators) > 0 || def.Mentions&syntax.MentionsSuper != 0) {
				return true
			}
			first = false
		}
	}
	return false
}

func (p *Pass) skipsIn(chain *members.Chain) (skips []skip) {
	for _, d := range chain.Skipped {
		s := skip{Definition: d, blocker: blockerOf(chain, d)}
		if s.blocker == nil || s.blocker.Owner.IsSubclassOf(d.Owner) || !p.isSure(p.Class, chain.Doubts, d.Owner) {
			continue
		}
		s.call = p.ownSuperCall(d, chain.Accessor)
		isHook := d.Name == subclassHook && hasShape(d.Func, body.Works)
		if s.call == nil && !isInitializer(d.Name) && !isHook || p.isSkippedInBase(chain, d) {
			continue
		}
		if isInitializer(d.Name) {
			s.lost = p.lostAttributes(p.Class, d, p.assignedBy(p.workOf(p.Class, d, false)))
		}
		expected := len(s.lost) > 0 || (s.call != nil || isHook) && !p.isReplaced(chain, s)
		if expected && !p.Index.IsRelayedTo(p.Class, d) {
			if skips = append(skips, s); len(skips) == skipsShown {
				break
			}
		}
	}
	return skips
}

// blockerOf returns the definition that would have had to pass the call on; nil if that is no code.
func blockerOf(chain *members.Chain, skipped *members.Definition) *members.Link {
	for _, d := range slices.Backward(chain.Definitions[:slices.Index(chain.Definitions, skipped)]) {
		if link := chain.LinkOf(d); link != nil {
			if d.Kind.Runs() && (link.Code != nil || chain.Accessor == members.Get) {
				return link
			}
			break
		}
	}
	return nil
}

// ownSuperCall returns the first call by which a definition passes its own name on through super(); or nil.
func (c *Context) ownSuperCall(d *members.Definition, accessor members.Accessor) *members.Call {
	if fn := accessor.Of(d); fn != nil && fn.Def.Mentions&syntax.MentionsSuper == 0 {
		return nil
	}
	for _, call := range c.Index.Flow(d, accessor).Calls {
		if call.ThroughSuper() {
			return call
		}
	}
	return nil
}

// isReplaced reports whether a method is left out on purpose: the blocker forbids it, a subclass picks another
// by name, or an unrelated mixin stands in front of a method that is complete among its own ancestors.
func (c *Context) isReplaced(chain *members.Chain, s skip) bool {
	if forbids(s.blocker.Code) || picksByName(chain, s.Definition, s.blocker.Definition) {
		return true
	}
	if isInitializer(s.Name) && s.Func != nil && len(c.Index.AssignmentsIn(s.Definition, members.Get)) == 0 && body.Of(s.Func.Def).Statements > 1 {
		return false // it does something that no other can be seen to do in its place
	}
	complete := false
	for _, d := range chain.Definitions {
		if d != s.Definition && !isObject(d.Owner) && s.Owner.IsSubclassOf(d.Owner) {
			if complete = true; s.blocker.Owner.IsSubclassOf(d.Owner) {
				return false
			}
		}
	}
	return complete
}

// picksByName reports whether a class that inherits two definitions names the one that it wants.
func picksByName(chain *members.Chain, a, b *members.Definition) bool {
	return slices.ContainsFunc(chain.Links, func(link *members.Link) bool {
		picks := func(step members.Step) bool { return step.Class != nil && !step.Class.Same(link.Owner) }
		chooses := link.From != nil || slices.ContainsFunc(link.Steps, picks)
		return chooses && link.Owner.IsSubclassOf(a.Owner) && link.Owner.IsSubclassOf(b.Owner)
	})
}

// isSkippedInBase reports whether the definition already doesn't run in one of the bases. There it is either
// deliberate, or a finding of its own.
func (c *Context) isSkippedInBase(chain *members.Chain, d *members.Definition) bool {
	return slices.ContainsFunc(chain.Class.Bases(), func(base *resolve.Class) bool {
		return base.IsSubclassOf(d.Owner) && c.chainIn(base, chain).LinkOf(d) == nil
	})
}

func (p *Pass) reportSkips(chain *members.Chain, skips []skip) *Finding {
	names, first := p.names(), skips[0]
	spell := func(d *members.Definition) string {
		return strings.TrimSuffix(names.Member(d)+"."+string(chain.Accessor), ".")
	}
	skipped, blocker := spell(first.Definition), spell(first.blocker.Definition)
	stop := explain.Note{Message: blocker + " does not call super()", Place: first.blocker.Start()}
	if steps := first.blocker.Steps; len(steps) > 0 && steps[0].Target != nil {
		stop = quote(steps[0].Whole(), blocker+" goes straight to "+spell(steps[0].Target.Definition))
	}
	message := fmt.Sprintf("%s never runs in %s: %s comes first, and doesn't pass the call on", skipped, names.Of(p.Class), blocker)
	f := p.report(chain.Name, message, stop)
	for _, s := range skips {
		if len(s.lost) > 0 {
			sets := spell(s.Definition) + " sets " + explain.List(namesOf(s.lost))
			if !slices.ContainsFunc(s.lost, func(a members.Assignment) bool { return p.isSetLater(p.Class, a) }) {
				sets = "only " + sets
			}
			f.Notes = append(f.Notes, noteOn(s.Definition, sets))
		} else if s.call == nil {
			f.Notes = append(f.Notes, noteOn(s.Definition, spell(s.Definition)+" expects to see each subclass"))
		} else {
			f.Notes = append(f.Notes, quote(s.call.Whole(), spell(s.Definition)+" expects to be part of the chain"))
		}
	}
	if f.Cause = first.Place; first.call != nil {
		f.Wanted = Order{first.Owner, first.blocker.Owner}
	}
	f.Advice = fmt.Sprintf("call %s from %s.%s, or make %s call super()", skipped, names.Of(p.Class), chain.Name, blocker)
	return f
}
