package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// findBypassed adds the user's methods that an ancestor used to call, and that the same call no longer reaches.
func (x *comparison) findBypassed() {
	for _, name := range x.names {
		for _, caller := range x.before.index.Chain(x.pair.before, name).Links {
			if caller.Code == nil || caller.Owner == x.pair.before {
				continue
			}
			for _, u := range caller.Facts().Uses {
				if u.Name == "" {
					continue
				}
				old := x.before.index.Lookup(x.pair.before, caller.Code.Mangle(u.Name))
				if hook := old.Winner(); hook != nil && runs(caller.Definition, u, hook) && !caller.Owner.IsSubclassOf(hook.Owner) {
					x.judgeHook(old, caller.Definition)
				}
			}
		}
	}
}

// runs reports whether a use on self runs a definition, or hands it on to be run. A method that is compared,
// or fetched from the class, is only looked at.
func runs(in *members.Definition, u *body.Use, d *members.Definition) bool {
	if u.On != body.Self && u.On != body.OwnClass || u.Implicit || !d.Kind.Runs() {
		return false
	}
	isKept := u.Result != body.Used && u.Result != body.Tested && u.On == body.Self && in.Kind != resolve.ClassMethod
	return u.Action == body.Call || u.Action == body.Read && (isKept || d.Kind == resolve.Property)
}

// judgeHook looks at an old member that an old method ran.
func (x *comparison) judgeHook(old *members.Member, caller *members.Definition) {
	m := x.after.index.Lookup(x.pair.after, old.Name)
	hook := m.Winner()
	if hook == nil || !hook.Kind.Runs() || !x.isOurs(hook.Owner) || !x.corresponds(old.Winner().Owner, hook.Owner) {
		return
	}
	if len(old.Definitions) > 1 && len(m.Definitions) == 1 { // it is reported as an orphan
		return
	}
	entry := x.after.index.Lookup(x.pair.after, caller.Name)
	message, doubt := fmt.Sprintf("%s is no longer called by %s", member(hook), caller.Name), first(m.Doubts, entry.Doubts)
	if entry.Winner() != nil {
		for _, link := range x.after.index.FullTrace(entry, members.Get).Links {
			if link.Name == hook.Name {
				return
			}
			if link.Name == caller.Name && link.Code != nil {
				doubt = cmp.Or(doubt, first(link.Unseen))
			}
		}
	}
	olds := x.before.callersOf(x.pair.before, old.Winner())
	for _, other := range x.after.callersOf(x.pair.after, hook) {
		isNew := !slices.ContainsFunc(olds, func(d *members.Definition) bool { return d.Name == other.Name })
		if entry.Winner() == nil || isNew && (dotted.IsPrivate(caller.Name) || x.leadsTo(other.Name, caller.Name)) {
			return // the call has only moved
		}
		if isNew && doubt == nil {
			doubt = &resolve.Doubt{What: member(other) + " calls it now", Place: other.Place, Remedy: "read that method"}
		}
	}
	if entry.Winner() == nil {
		message = fmt.Sprintf("%s was called by %s, which is gone", member(hook), member(caller))
	}
	cause := x.blameLoss(caller)
	if owner := x.newOf[caller.Owner]; owner != nil && !slices.Contains(x.edited(pair{caller.Owner, owner}), caller.Name) {
		cause = x.blameMember(caller.Name) // it is the same, but no longer runs
	}
	x.addFault(Bypassed, hook.Name, explain.Diagnostic{Message: message, Place: hook.Place}, cause, doubt)
}

// leadsTo reports whether one member of the new class runs another.
func (x *comparison) leadsTo(from, to string) bool {
	return slices.ContainsFunc(x.after.index.Trace(x.pair.after, from).Links, func(link *members.Link) bool { return link.Name == to })
}

// callersOf returns the methods that can run for a class, and that run a definition through self.
func (s *Side) callersOf(class *resolve.Class, d *members.Definition) (callers []*members.Definition) {
	for _, ancestor := range class.MRO() {
		for method := range s.index.MethodsNaming(ancestor, d.Name) {
			calls := func(u *body.Use) bool { return method.Code.Mangle(u.Name) == d.Name && runs(method.Definition, u, d) }
			if slices.ContainsFunc(method.Facts().Uses, calls) && s.index.MayRun(class, method.Definition, method.Accessor) {
				callers = append(callers, method.Definition)
			}
		}
	}
	return callers
}
