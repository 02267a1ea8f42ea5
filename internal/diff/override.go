package diff

import (
	"fmt"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// findClashes adds the names that the user's code had to itself, and that an ancestor now defines too.
func (x *comparison) findClashes() {
	for _, name := range x.names {
		olds, news := x.before.index.Lookup(x.pair.before, name), x.after.index.Lookup(x.pair.after, name)
		switch {
		case len(olds.Definitions) == 0 && len(news.Definitions) > 0:
			x.findAssignedMember(news)
		case len(olds.Definitions) == 1 && len(news.Definitions) > 1 && x.corresponds(olds.Winner().Owner, news.Winner().Owner):
			x.findAccidentalOverride(news)
		}
	}
}

// findAssignedMember looks for an attribute that instances had before, under the name of a new method or property.
func (x *comparison) findAssignedMember(m *members.Member) {
	theirs := m.Winner()
	if !theirs.Kind.Runs() || theirs.Cached || len(x.before.index.Assignments(x.pair.before, m.Name)) == 0 {
		return
	}
	for _, a := range x.after.index.Assignments(x.pair.after, m.Name) {
		if a.Use == nil || a.Use.Raw || !x.isOurs(a.In.Owner) || theirs.Owner.IsSubclassOf(a.In.Owner) {
			continue
		}
		kind, outcome := Clash, "hides the new method "+member(theirs)
		if rules.IsReadOnly(theirs) {
			kind, outcome = Fails, "is now a property without a setter"
		} else if theirs.Kind == resolve.Property {
			return // an attribute that became a property is meant to be set
		}
		fault := explain.Diagnostic{Message: fmt.Sprintf("%s sets %s, which %s", member(a.In), m.Name, outcome), Place: a.Place}
		x.addFault(kind, m.Name, fault, x.blameDefinitions(nil, theirs), first(m.Doubts))
		return
	}
}

// findAccidentalOverride looks at a member that overrode nothing before. If the user's own edit gave the ancestor that
// name, it is taken for meant unless the ancestor's code relies on its own definition.
func (x *comparison) findAccidentalOverride(m *members.Member) {
	ours, theirs := m.Definitions[0], m.Definitions[1]
	if !x.isOurs(ours.Owner) || ours.AddedBy != "" || theirs.AddedBy != "" || isToBeOverridden(theirs) {
		return
	}
	wasEdited := slices.Contains(x.edited(pair{x.oldOf[ours.Owner], ours.Owner}), m.Name)
	if wasEdited || x.after.index.ChainOf(m, members.Get).LinkOf(theirs) != nil {
		return
	}
	fault := explain.Diagnostic{Message: fmt.Sprintf("%s now overrides %s, which it wasn't written for", member(ours), member(theirs)), Place: ours.Place}
	for _, ancestor := range theirs.Owner.MRO() {
		old := x.oldOf[ancestor]
		if old != nil && x.before.usesOnSelf(old, m.Name) {
			return // it was a hook already, and has only been given a default
		}
		if uses := x.usesOf(ancestor, m.Name); len(uses) > 0 && fault.Notes == nil {
			fault.Notes = []explain.Note{{Message: member(uses[0].in.Definition) + " uses it", Code: explain.Excerpt(uses[0].Whole()), Place: uses[0].Place}}
		}
	}
	if fault.Notes != nil || !x.isOurs(theirs.Owner) && x.oldOf[theirs.Owner] != nil {
		x.addFault(Clash, m.Name, fault, x.blameDefinitions(nil, theirs), first(m.Doubts))
	}
}

// isToBeOverridden recognises a definition that is abstract, or only raises.
func isToBeOverridden(d *members.Definition) bool {
	return d.Abstract || d.Func != nil && body.Of(d.Func.Def).Shape == body.OnlyRaises
}

// usesOnSelf reports whether a method of a class itself uses a name on self.
func (s *Side) usesOnSelf(class *resolve.Class, name string) bool {
	for method := range s.index.MethodsNaming(class, name) {
		if slices.ContainsFunc(method.Facts().Uses, func(u *body.Use) bool { return u.On == body.Self && method.Code.Mangle(u.Name) == name }) {
			return true
		}
	}
	return false
}
