package fix

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// describe turns a proved candidate into a fix.
func (x *Fixer) describe(p *proof) *Fix {
	fix := advise(p.title)
	if !slices.ContainsFunc(p.edits, func(e edit.Edit) bool { return !x.checker.Hierarchy.Owns(e.File.Path) }) {
		fix.Edits, fix.Safe, fix.reach = slices.Clone(p.edits), p.isSafe(), idsOf(p.reach)
		for i, e := range fix.Edits {
			fix.Edits[i].Place = x.checker.Keep(e.Place)
		}
	}
	if effect := subclassEffect(p); effect != "" {
		fix.Effects = append(fix.Effects, effect)
	}
	var warnings []string
	for _, warning := range p.warnings {
		warnings = append(warnings, "it causes a new warning: "+warning.Message)
	}
	fix.Effects = slices.Concat(fix.Effects, p.effects, abridge(warnings, "more warnings"), p.risks)
	return fix
}

// abridge keeps the first few of a list of effects, and counts the rest.
func abridge(effects []string, rest string) []string {
	const shown = 4
	if len(effects) <= shown+1 {
		return effects
	}
	return append(effects[:shown], fmt.Sprintf("and %d %s", len(effects)-shown, rest))
}

func subclassEffect(p *proof) string {
	whose := "its"
	if len(p.edited) > 1 {
		whose = "their"
	}
	if len(p.failing) > 0 && !p.inMethod {
		return fmt.Sprintf("%d of %s subclasses will still need a fix, such as %s", len(p.failing), whose, p.failing[0].Name())
	}
	subclasses := slices.DeleteFunc(slices.Clone(p.reach), func(d dependent) bool { return slices.Contains(p.edited, d.Class) })
	if len(subclasses) == 0 {
		return ""
	}
	count := whose + " " + explain.Count(len(subclasses), "subclass", "subclasses")
	if p.inMethod {
		return "it also affects " + count
	}
	if len(p.changed) == 0 || slices.ContainsFunc(subclasses, func(d dependent) bool { return !works(d.Class) }) {
		return count + " can then be created"
	}
	return count + " can still be created"
}

// memberEffects says how the classes that work today would behave differently.
func (t *trial) memberEffects(p *proof) []string {
	if p.inMethod {
		own := t.before.Index.Outline(p.subject.Class)
		return t.chainChanges(p.subject, slices.DeleteFunc(overridden(t.before.Index, p.subject.Class), func(name string) bool { return !own.Binds(name) }))
	}
	if len(p.changed) == 0 {
		return nil
	}
	example := p.changed[0]
	if slices.Contains(p.changed, p.subject) {
		example = p.subject
	}
	effects := slices.Concat(
		abridge(t.chainChanges(example, overridden(t.before.Index, example.Class)), "more chains would change"),
		abridge(t.ownerChanges(p.changed), "more members would come from another class"),
	)
	if len(effects) == 0 {
		return []string{"the MRO of " + p.changed[0].Name() + " would change, but each member would come from the same class"}
	}
	return effects
}

// reorderedNames returns, sorted, the names whose definitions come in another order after the edits.
func (t *trial) reorderedNames(old, now *resolve.Class) []string {
	before, after := ownersIn(t.before.Index, old), ownersIn(t.after.Index, now)
	maps.DeleteFunc(before, func(name string, owners []*resolve.Class) bool {
		return slices.EqualFunc(owners, after[name], sameName)
	})
	return slices.Sorted(maps.Keys(before))
}

// ownersIn returns, by name, the ancestors of a class that may define it.
func ownersIn(index *members.Index, class *resolve.Class) map[string][]*resolve.Class {
	owners := map[string][]*resolve.Class{}
	for _, ancestor := range class.MRO() {
		for _, name := range index.OwnNames(ancestor) {
			owners[name] = append(owners[name], ancestor)
		}
	}
	return owners
}

// ownerChanges says which members of some classes would come from another class. It names each pair of
// definitions once, for the nearest class.
func (t *trial) ownerChanges(changed []dependent) (effects []string) {
	type swap struct{ before, after *members.Definition }
	seen := map[swap]bool{}
	for _, d := range changed {
		old, now := d.Class, t.counterpart(d).Class
		for _, name := range t.reorderedNames(old, now) {
			s := swap{t.before.Index.Lookup(old, name).Winner(), t.after.Index.Lookup(now, name).Winner()}
			if s.before == nil || s.after == nil || seen[s] {
				continue
			}
			if seen[s] = true; !sameName(s.before.Owner, s.after.Owner) && s.before.AddedBy != resolve.ByPython {
				was, is := explain.NamesOf(old), explain.NamesOf(now)
				effects = append(effects, fmt.Sprintf("%s.%s would come from %s instead of %s", was.Of(old), name, is.Of(s.after.Owner), was.Of(s.before.Owner)))
			}
		}
	}
	return effects
}

// overridden returns, sorted, the names that several classes of an MRO define. Even with those in the same order,
// super(Base, self) may start elsewhere among them.
func overridden(index *members.Index, class *resolve.Class) []string {
	owners := ownersIn(index, class)
	maps.DeleteFunc(owners, func(name string, classes []*resolve.Class) bool {
		return len(classes) < 2 || members.DescribesClass(name)
	})
	return slices.Sorted(maps.Keys(owners))
}

// chainChanges says which of some methods of a class would keep their owner, but pass the call on to other definitions.
func (t *trial) chainChanges(old dependent, names []string) (effects []string) {
	now := t.counterpart(old).Class
	for _, name := range names {
		before, after := running(t.before.Index, old.Class, name), running(t.after.Index, now, name)
		sameOwner := len(before) > 0 && len(after) > 0 && before[0] == after[0]
		if sameOwner && !slices.Equal(before, after) {
			effects = append(effects, old.Name()+"."+name+" would "+chainChange(before, after))
		}
	}
	return effects
}

// chainChange says how two chains with the same first definition differ.
func chainChange(before, after []string) string {
	var changes []string
	if gained := without(after, before); len(gained) > 0 {
		changes = append(changes, "also run "+explain.List(gained))
	}
	if lost := without(before, after); len(lost) > 0 {
		changes = append(changes, "no longer run "+explain.List(lost))
	}
	if len(changes) == 0 {
		return "run " + explain.List(after[1:]) + ", in this order"
	}
	return strings.Join(changes, ", but ")
}

// running names the definitions of a chain, except for object's.
func running(index *members.Index, class *resolve.Class, name string) (definitions []string) {
	names := explain.NamesOf(class)
	for _, link := range index.Chain(class, name).Links {
		if len(link.Owner.Bases()) > 0 {
			definitions = append(definitions, names.Of(link.Owner)+"."+link.Name)
		}
	}
	return definitions
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}
