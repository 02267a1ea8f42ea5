package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// describe turns a proved repair into a fix.
func (c *Checker) describe(f *Finding, p *proof) *Fix {
	var headers []string
	mayEdit := true
	for _, e := range p.Edits {
		header := headerAfter(e)
		if e.Node.Module != f.Definition.Module {
			header += " in " + explain.Where(c.analysis.Project, e.Node.Place)
		}
		headers, mayEdit = append(headers, header), mayEdit && c.owns(e.Node.Module.Path)
	}
	fix := advise("write " + explain.List(headers))
	if mayEdit {
		fix.Edits, fix.Safe, fix.reach = p.edits, p.isSafe(), p.reach
	}
	if effect := subclassEffect(p); effect != "" {
		fix.Effects = append(fix.Effects, effect)
	}
	changes := slices.Concat(abridge(p.rerouted, "more chains would change"), abridge(c.ownerChanges(p), "more members would change owner"))
	if len(changes) == 0 && len(p.changed) > 0 {
		changes = []string{"the MRO of " + p.changed[0].Node.Name.Name + " would change, but no member would change owner"}
	}
	fix.Effects = append(fix.Effects, changes...)
	var warnings []string
	for _, warning := range p.warnings {
		warnings = append(warnings, "it brings a warning: "+warning.Message)
	}
	fix.Effects = append(fix.Effects, abridge(warnings, "more warnings")...)
	if p.unsure {
		fix.Effects = append(fix.Effects, "not all of its ancestors are known, so this is not proved")
	}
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
	whose, heirs := "its", len(p.reach)-len(p.Edits)
	if len(p.Edits) > 1 {
		whose = "their"
	}
	switch {
	case len(p.failing) > 0:
		return fmt.Sprintf("%d of %s subclasses will still need a fix, such as %s", len(p.failing), whose, p.failing[0].Node.Name.Name)
	case heirs > 0 && len(p.changed) > 0 && !slices.ContainsFunc(p.reach[len(p.Edits):], func(d *resolve.Definition) bool { return !works(d.Class) }):
		return whose + " " + explain.Count(heirs, "subclass", "subclasses") + " can still be created"
	case heirs > 0:
		return whose + " " + explain.Count(heirs, "subclass", "subclasses") + " can then be created"
	}
	return ""
}

// ownerChanges says which members of the classes that work today would come from another class. It names each
// pair of definitions once, for the nearest class.
func (c *Checker) ownerChanges(p *proof) (effects []string) {
	type swap struct{ before, after *members.Definition }
	seen := map[swap]bool{}
	for _, d := range p.changed {
		before := d.Class.MRO()
		after, _ := p.Graph.Linearize(d.Class)
		var names explain.Names
		for i, ancestor := range after {
			if i < len(before) && before[i] == ancestor {
				continue
			}
			for _, name := range c.index.OwnNames(ancestor) {
				s := swap{c.firstIn(before, name), c.firstIn(after, name)}
				if s.before != s.after && s.before != nil && s.after != nil && s.before.AddedBy != resolve.ByPython && !seen[s] {
					if seen[s] = true; names == nil {
						names = explain.NamesOf(d.Class)
					}
					effects = append(effects, fmt.Sprintf("%s.%s would come from %s instead of %s", names.Of(d.Class), name, names.Of(s.after.Owner), names.Of(s.before.Owner)))
				}
			}
		}
	}
	return effects
}

func (c *Checker) firstIn(mro []*resolve.Class, name string) *members.Definition {
	for _, class := range mro {
		if d := c.index.Own(class, name); d != nil {
			return d
		}
	}
	return nil
}

// chainChanges says which methods of a class would keep their owner, but pass the call on to other definitions.
func (t *trial) chainChanges(old *resolve.Definition) (effects []string) {
	class := t.counterpart(old).Class
	var passing []string
	for _, ancestor := range old.Class.MRO() {
		passing = append(passing, t.before.outlineOf(ancestor).expectant...)
	}
	slices.Sort(passing)
	for _, name := range slices.Compact(passing) {
		before, after := running(t.before.index.Chain(old.Class, name)), running(t.index.Chain(class, name))
		if len(before) == 0 || len(after) == 0 || before[0] != after[0] || slices.Equal(before, after) {
			continue
		}
		var changes []string
		if gained := without(after, before); len(gained) > 0 {
			changes = append(changes, "also run "+explain.List(gained))
		}
		if lost := without(before, after); len(lost) > 0 {
			changes = append(changes, "no longer run "+explain.List(lost))
		}
		change := cmp.Or(strings.Join(changes, ", but "), "run "+explain.List(after[1:])+", in this order")
		effects = append(effects, old.Node.Name.Name+"."+name+" would "+change)
	}
	return effects
}

// running names the definitions of a chain, but for object's.
func running(chain *members.Chain) (definitions []string) {
	for _, link := range chain.Links {
		if !isObject(link.Owner) {
			definitions = append(definitions, link.Owner.BareName()+"."+link.Name)
		}
	}
	return definitions
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}
