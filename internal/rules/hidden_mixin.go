package rules

import (
	"fmt"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

var hiddenMixin = &Rule{
	Name:     "hidden-mixin",
	Severity: explain.Warning,
	Summary:  "A mixin has no effect, because it comes after the class that it is meant to change.",
	Run:      reportHiddenMixins,
}

// loss is a definition of a later base that an earlier one's keeps from having any effect.
type loss struct{ winner, loser *members.Definition }

func reportHiddenMixins(p *Pass) {
	if len(p.contested(p.Class)) == 0 {
		return
	}
	for i, mixin := range p.Class.Bases()[1:] {
		if mixin.Node == nil || len(p.abstractMethods(mixin)) > 0 {
			continue // it is written for others to override
		}
		earlier := p.Class.Bases()[:i+1]
		losses := p.lossesOf(mixin, earlier)
		for n, l := range losses {
			if evidence, misplaced := p.isMisplaced(mixin, earlier, l, len(losses)); misplaced {
				losses[0], losses[n] = l, losses[0]
				p.reportLosses(mixin, losses, evidence)
				break
			}
		}
	}
}

type chainKey struct {
	class *resolve.Class
	name  string
}

// lossesOf returns the definitions that a base brings to the class in vain.
func (p *Pass) lossesOf(mixin *resolve.Class, earlier []*resolve.Class) (losses []loss) {
	for _, name := range p.contested(p.Class) {
		owner := p.binder(mixin.MRO(), name)
		if owner == nil || inheritedByAny(earlier, owner) || isInitializer(name) || name == "__new__" || name == "__class_getitem__" {
			continue
		}
		if outline := p.Index.Outline(p.Class); outline.Binds(name) && !passesOn(outline.Def(name)) {
			continue // the class settles it itself
		}
		loser := p.Index.Lookup(mixin, name).Winner()
		if loser == nil || isDefault(loser) {
			continue
		}
		// Each base asks for the same chain, which is as long as there are bases.
		chain := remember(p.Context, chainKey{p.Class, name}, func() *members.Chain { return p.Index.Chain(p.Class, name) })
		if !slices.Contains(chain.Skipped, loser) || !p.isSure(p.Class, chain.Doubts, loser.Owner) {
			continue
		}
		winner := chain.Winner()
		if blocker := blockerOf(chain, loser); blocker != nil {
			winner = blocker.Definition
		}
		if winner.Owner.IsSubclassOf(loser.Owner) || !inheritedByAny(earlier, winner.Owner) || winner.Abstract || forbids(winner.Func) {
			continue
		}
		if !isSameValue(winner, loser) && !picksByName(chain, winner, loser) && !p.Index.IsRelayedTo(p.Class, loser) {
			losses = append(losses, loss{winner, loser})
		}
	}
	return losses
}

func inheritedByAny(classes []*resolve.Class, ancestor *resolve.Class) bool {
	return slices.ContainsFunc(classes, func(class *resolve.Class) bool { return class.IsSubclassOf(ancestor) })
}

// isDefault reports whether a definition is there to be replaced.
func isDefault(d *members.Definition) bool {
	if d.Abstract || d.None || d.AddedBy != "" || d.Kind == resolve.NestedClass || d.Kind == resolve.Slot {
		return true
	}
	// "flag: bool = False" declares a flag. Without the annotation, it may well turn a base's flag off.
	if constant, ok := d.Value.(*syntax.Constant); ok && constant.Kind == syntax.False {
		return isDeclared(d.Owner, d.Name)
	}
	return isPlaceholder(d) || onlyReturnsSelf(d.Func)
}

// onlyReturnsSelf reports whether a function, which may be nil, is a lone "return self".
func onlyReturnsSelf(fn *resolve.Function) bool {
	if fn == nil {
		return false
	}
	facts := body.Of(fn.Def)
	return facts.Shape == body.ReturnsArgument && facts.ReturnsOnly(body.IsSelf)
}

// isPlaceholder reports whether a method does nothing, or says that it isn't implemented.
func isPlaceholder(d *members.Definition) bool {
	return hasShape(d.Func, body.Empty) || isUnimplemented(d.Func)
}

func isSameValue(a, b *members.Definition) bool {
	if a.Func != nil && b.Func != nil {
		return a.Func.Def == b.Func.Def
	}
	excerpt := func(d *members.Definition) string {
		return explain.Excerpt(resolve.Place{File: d.Place.File, Span: d.Value.Range()})
	}
	return a.Value != nil && b.Value != nil && excerpt(a) == excerpt(b)
}

// isMisplaced returns what shows that a base was meant to come ahead of the earlier ones, given one of its losses.
func (p *Pass) isMisplaced(mixin *resolve.Class, earlier []*resolve.Class, l loss, losses int) (evidence explain.Note, found bool) {
	if l.loser.Owner.Module.InLibrary() && packageOf(l.loser.Owner) != packageOf(p.Class) {
		return evidence, false // the standard library offers defaults
	}
	own := slices.DeleteFunc(slices.Clone(mixin.MRO()), func(class *resolve.Class) bool { return inheritedByAny(earlier, class) })
	isBare := !slices.ContainsFunc(own, p.hasConstructor)
	isTrivial := isPlaceholder(l.winner) || hasShape(l.winner.Func, body.ReturnsArgument)
	winner, name := p.member(l.winner), p.names().Of(mixin)
	if isTrivial && l.loser.Func != nil {
		if u, ok := p.firstUse(p.Class, l.winner.Owner.MRO(), l.winner.Name, func(use) bool { return true }); ok {
			return quote(u.Whole(), p.member(u.in.Definition)+" calls "+winner+", which is a placeholder"), true
		}
	}
	if caller, call := p.callOfPlaceholder(l.winner); call != nil {
		return quote(call.Whole(), p.member(caller)+" calls "+winner+", which is a placeholder"), true
	}
	if !isBare {
		return evidence, false
	}
	ours, theirs := p.weight(mixin, earlier), p.weight(p.baseWith(l.winner.Owner), []*resolve.Class{mixin})
	// A base's own empty method may be there to turn the mixin's off, unless that leaves nothing of the mixin.
	mayTurnOff := slices.Contains(earlier, l.winner.Owner) && losses < ours || isUnimplemented(l.winner.Func)
	if isTrivial && l.loser.Func != nil && ours <= theirs && !mayTurnOff {
		return noteOn(l.winner, winner+" is a placeholder"), true
	}
	// What follows is weak evidence, too weak for the private names of one package, whose authors know both classes.
	isInternal := dotted.IsPrivate(l.loser.Name) && packageOf(l.winner.Owner) == packageOf(l.loser.Owner)
	if 2*ours > theirs || isInternal {
		return evidence, false
	}
	if u, ok := p.dependence(own, earlier); ok {
		return quote(u.Place, name+" builds on the bases before it, which supply "+u.Name), true
	}
	addsConstructor := func(ancestor *resolve.Class) bool { return !mixin.IsSubclassOf(ancestor) && p.hasConstructor(ancestor) }
	base := p.baseWith(l.winner.Owner)
	evidence = explain.Note{Message: p.names().Of(base) + " has a constructor and " + name + " has none, like a mixin", Place: base.Place}
	return evidence, slices.ContainsFunc(l.winner.Owner.MRO(), addsConstructor)
}

// callOfPlaceholder returns the call by which a chain runs into a definition that raises NotImplementedError; or nil.
func (p *Pass) callOfPlaceholder(d *members.Definition) (*members.Definition, *members.Call) {
	if !isUnimplemented(d.Func) {
		return nil, nil
	}
	for _, link := range p.Index.Chain(p.Class, d.Name).Links {
		for _, step := range link.Steps {
			if step.Target != nil && step.Target.Definition == d && step.Use != nil && !isPrepared(step.Call, "NotImplementedError") {
				return link.Definition, step.Call
			}
		}
	}
	return nil, nil
}

// dependence returns a use, in some classes, of a member that only other classes define.
func (p *Pass) dependence(own, others []*resolve.Class) (use, bool) {
	for _, class := range own {
		for _, name := range slices.Sorted(p.Index.Outline(class).Mentions(body.MayRead)) {
			supplies := func(base *resolve.Class) bool { return p.binder(base.MRO(), name) != nil }
			isOwn := p.binder(class.MRO(), name) != nil || p.binder(own, name) != nil
			if !isOwn && slices.ContainsFunc(others, supplies) && len(p.Index.Assignments(class, name)) == 0 {
				if uses := p.ownUses(class, name); len(uses) > 0 {
					return uses[0], true
				}
			}
		}
	}
	return use{}, false
}

// weight counts the members that a class and its ancestors define, but for the ancestors that it shares with some others.
func (c *Context) weight(class *resolve.Class, others []*resolve.Class) (count int) {
	for _, ancestor := range class.MRO() {
		if !inheritedByAny(others, ancestor) {
			for _, name := range c.Index.Outline(ancestor).Names() {
				if !members.DescribesClass(name) {
					count++
				}
			}
		}
	}
	return count
}

// baseWith returns the first base that has an ancestor.
func (p *Pass) baseWith(ancestor *resolve.Class) *resolve.Class {
	return p.Class.Bases()[slices.IndexFunc(p.Class.Bases(), func(base *resolve.Class) bool { return base.IsSubclassOf(ancestor) })]
}

func (p *Pass) reportLosses(mixin *resolve.Class, losses []loss, evidence explain.Note) {
	first := losses[0]
	message := fmt.Sprintf("%s has no effect in %s: %s comes first", p.member(first.loser), p.names().Of(p.Class), p.member(first.winner))
	f := p.report(first.loser.Name, message,
		noteOn(first.winner, p.member(first.winner)+" is in effect"),
		noteOn(first.loser, "it hides "+p.member(first.loser)))
	for _, l := range losses[1:min(len(losses), skipsShown)] {
		f.Notes = append(f.Notes, noteOn(l.loser, p.member(l.loser)+" is hidden too"))
	}
	f.Notes, f.Cause, f.Wanted = append(f.Notes, evidence), first.loser.Place, Order{first.loser.Owner, first.winner.Owner}
	f.Advice = fmt.Sprintf("put %s ahead of %s", p.names().Of(mixin), p.names().Of(p.baseWith(first.winner.Owner)))
}
