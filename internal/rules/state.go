package rules

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// This file tells which attributes an instance is left without when a method doesn't run.

// workOf returns the link of a definition in a class, and those of the methods that it calls on self, however remotely.
// With onward, it includes the further definitions of its own name.
func (c *Context) workOf(class *resolve.Class, d *members.Definition, onward bool) []*members.Link {
	trace := c.Index.TraceOf(members.From(class, d), members.Get)
	links, seen := trace.Links[:1:1], map[*members.Link]bool{trace.Links[0]: true, nil: true}
	for i := 0; i < len(links); i++ {
		for _, step := range links[i].Steps {
			if !seen[step.Target] && (onward || step.Target.Name != d.Name) && !step.IsCallback() {
				seen[step.Target], links = true, append(links, step.Target)
			}
		}
	}
	return links
}

// assignedBy returns the first assignment of each attribute that some links set. What a property's getter stores
// is left out, as it is set when it is needed.
func (c *Context) assignedBy(links []*members.Link) (assigned []members.Assignment) {
	seen := map[string]bool{"": true}
	for _, link := range links {
		if link.Kind == resolve.Property && link.Accessor == members.Get {
			continue
		}
		for _, a := range c.Index.AssignmentsIn(link.Definition, link.Accessor) {
			if !seen[a.Name] {
				seen[a.Name], assigned = true, append(assigned, a)
			}
		}
	}
	return assigned
}

// lostAttributes returns those of a skipped method's assignments that nothing makes up for: no class attribute,
// nothing that runs as an instance is made, and no method or factory from outside the skipped one's own ancestry.
func (c *Context) lostAttributes(class *resolve.Class, skipped *members.Definition, assigned []members.Assignment) []members.Assignment {
	lost := slices.DeleteFunc(slices.Clone(assigned), func(a members.Assignment) bool {
		makesUp := func(other *members.Definition) bool {
			isOtherMethod := !isInitializer(skipped.Name) && other.Name != skipped.Name && other != a.In
			isOutside := !skipped.Owner.IsSubclassOf(other.Owner)
			return isOutside || isOtherMethod
		}
		return c.hasValue(class, a.Name) || c.isSetBy(class, a.Name, makesUp) ||
			c.isSetOnDemand(a) || c.isSetByFactory(class, skipped.Owner, a.Name)
	})
	if len(lost) == 0 {
		return nil
	}
	running, _ := c.Index.Construction(class)
	if skipped.Name != "__init__" {
		running = append(running, c.Index.Trace(class, skipped.Name).Links...)
	}
	// A __new__ that was written below the skipped initializer may fill the instance in its place.
	fills := func(link *members.Link) bool {
		return link.Name == "__new__" && link.Code != nil && link.Facts().Statements > 1 && !skipped.Owner.IsSubclassOf(link.Owner)
	}
	if slices.ContainsFunc(running, fills) || c.runsUnknownCode(class, running) || slices.ContainsFunc(running, c.setsAnyAttribute) {
		return nil
	}
	given := namesOf(c.assignedBy(running))
	return slices.DeleteFunc(lost, func(a members.Assignment) bool { return slices.Contains(given, a.Name) })
}

// isSetOnDemand reports whether the class of an assignment also sets the attribute where it finds that missing.
func (c *Context) isSetOnDemand(a members.Assignment) bool {
	return slices.ContainsFunc(c.Index.Assignments(a.In.Owner, a.Name), func(other members.Assignment) bool {
		return other.In != a.In && other.Use != nil && members.MayBeMissing(other.Code, other.Use)
	})
}

// isSetByFactory reports whether a class method that makes an instance, and that a base lacks, also assigns an attribute.
func (c *Context) isSetByFactory(class, base *resolve.Class, name string) bool {
	sets := func(def *syntax.FuncDef) bool {
		return c.isFactory(class, def.Name.Name) && len(scope.AttributeWrites(def.File(), def, name)) > 0
	}
	return slices.ContainsFunc(class.MRO(), func(ancestor *resolve.Class) bool {
		return !base.IsSubclassOf(ancestor) && slices.ContainsFunc(c.Index.Outline(ancestor).DefsNaming(name), sets)
	})
}

// isSetLater reports whether another method, if it is called in time, sets the attribute of a lost assignment.
func (c *Context) isSetLater(class *resolve.Class, lost members.Assignment) bool {
	return c.isSetBy(class, lost.Name, func(other *members.Definition) bool { return other != lost.In })
}

// isSetBy reports whether an attribute is set by a method that passes a test, and that may run in a class.
func (c *Context) isSetBy(class *resolve.Class, name string, counts func(*members.Definition) bool) bool {
	return slices.ContainsFunc(c.Index.Assignments(class, name), func(a members.Assignment) bool {
		return counts(a.In) && c.Index.MayRun(class, a.In, a.Accessor)
	})
}

// hasValue reports whether an attribute can be read though it was never set on the instance.
func (c *Context) hasValue(class *resolve.Class, name string) bool {
	d := c.Index.Lookup(class, name).Winner()
	return d != nil && d.Kind != resolve.Slot
}

// setsAnyAttribute reports whether a link may set attributes that it doesn't name.
func (c *Context) setsAnyAttribute(link *members.Link) bool {
	return link.Code != nil && link.Name != "__setattr__" && setsComputedNames(link.Facts())
}

func setsComputedNames(facts *body.Facts) bool {
	return facts.Problem != nil || slices.ContainsFunc(facts.Uses, func(use *body.Use) bool {
		return use.Action == body.Write && use.Pattern != nil
	})
}

func namesOf(assignments []members.Assignment) []string {
	names := make([]string, len(assignments))
	for i, a := range assignments {
		names[i] = a.Name
	}
	return names
}

// needsAttribute reports whether a use fails if the attribute was never set.
func needsAttribute(u use) bool {
	if u.Use.Action != body.Read && u.Use.Action != body.Call || members.MayBeMissing(u.In, u.Use) {
		return false
	}
	facts := u.in.Facts()
	return !slices.ContainsFunc(facts.Uses, func(other *body.Use) bool {
		return other.Action == body.Write && other.Name == u.Use.Name && !other.Augmented && other.Start < u.Use.Start
	})
}

// readOfLost returns a note on code that runs in the class and reads one of some lost attributes, and that attribute.
// If strict, the class's own code or its user must lead straight to the read.
func (p *Pass) readOfLost(lost []members.Assignment, strict bool) (read explain.Note, of members.Assignment, found bool) {
	class := p.Class
	for _, a := range lost {
		counts := func(u use) bool {
			if isInitializer(u.in.Name) && u.in.Owner == a.In.Owner && !isInitializer(a.In.Name) {
				return false // its own class reads it before that method can have run, so it has another source
			}
			return needsAttribute(u) && (!strict || !u.Conditional && p.isUsedBy(class, u.in))
		}
		if u, ok := p.firstUse(class, class.MRO(), a.Name, counts); ok {
			return quote(u.Place, p.member(u.in.Definition)+" reads it"), a, true
		}
	}
	for _, a := range lost {
		if u, ok := p.outsideUse(class, a.Name, func(u hierarchy.Use) bool { return !u.Store }); ok {
			return quote(u.Place, "this reads it"), a, true
		}
	}
	return read, of, false
}

// lostState returns what a class loses when a definition doesn't run, and the evidence: an attribute that it sets,
// and a read of that. See readOfLost for strict.
func (p *Pass) lostState(skipped *members.Definition, strict bool) (consequence string, evidence []explain.Note) {
	if fallback := p.Index.Fallback(p.Class); fallback != nil && !skipped.Owner.IsSubclassOf(fallback.Owner) {
		return "", nil // a proxy, which has another object's attributes
	}
	assigned := p.assignedBy(p.workOf(p.Class, skipped, true))
	lost := p.lostAttributes(p.Class, skipped, assigned)
	read, a, found := p.readOfLost(lost, strict)
	if !found {
		return "", nil
	}
	lacks := func(below *resolve.Class) bool {
		return len(p.lostAttributes(below, skipped, []members.Assignment{a})) > 0
	}
	if !p.isLeaf(p.Class) && !p.hasSubclass(p.Class, lacks) && !p.isInstantiated(p.Class) {
		return "", nil
	}
	sets := p.member(a.In) + " sets " + a.Name
	if p.isSetLater(p.Class, a) {
		return a.Name + " may be read before it is set", []explain.Note{quote(a.Place, sets+" first"), read}
	}
	return a.Name + " is never set", []explain.Note{quote(a.Place, "only "+sets), read}
}
