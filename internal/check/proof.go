package check

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// proof is what a new analysis of the edited text says of a repair.
type proof struct {
	repair
	edits    []edit.Edit
	reach    []*resolve.Definition // the edited statements, and all that inherit from them
	changed  []*resolve.Definition // that work today, and would have another MRO
	failing  []*resolve.Definition // that still can't be created
	warnings []*Finding            // that are new
	rerouted []string              // what would become of the chains of the class that it is about, in words
	unsure   bool                  // some ancestor is unknown
}

func (p *proof) isSafe() bool { return len(p.changed) == 0 && !p.unsure }

// isIdeal reports whether no other repair could be better. That of a warning always changes a class that works.
func (p *proof) isIdeal(f *Finding) bool {
	return len(p.warnings) == 0 && (f.Severity == explain.Warning || len(p.failing) == 0 && len(p.changed) == 0)
}

// compare is negative if this is the better repair.
func (p *proof) compare(other *proof) int {
	return cmp.Or(
		min(len(p.warnings), 1)-min(len(other.warnings), 1), min(len(p.changed), 1)-min(len(other.changed), 1),
		len(p.failing)-len(other.failing), p.Moves-other.Moves, len(p.changed)-len(other.changed),
	)
}

// newProof returns a repair that has yet to be tried.
func (c *Checker) newProof(f *Finding, r repair) *proof {
	p := &proof{repair: r, edits: editsOf(r)}
	var edited []*resolve.Class
	for _, e := range r.Edits {
		edited = append(edited, e.Node)
	}
	if p.reach = c.heirsOf(edited...); !slices.Contains(p.reach, f.Definition) {
		p.reach = append(p.reach, f.Definition)
	}
	return p
}

// prove fills in a proof whose edits the trial has made. It reports false if they leave the fault, break a class
// that works, or trade a warning for another.
func (t *trial) prove(f *Finding, p *proof) bool {
	if t.spoils(p) {
		return false
	}
	c := t.before
	for _, old := range p.reach {
		now := t.counterpart(old)
		switch {
		case !works(now.Class) && (old == f.Definition || works(old.Class)):
			return false
		case !works(now.Class):
			p.failing = append(p.failing, old)
			continue
		case works(old.Class) && (slices.Contains(p.Changed, old.Class) || !slices.EqualFunc(old.Class.MRO(), now.Class.MRO(), sameName)):
			if !c.broken[statementOf(old)] {
				p.changed = append(p.changed, old)
			}
		case works(old.Class):
			continue
		}
		for _, warning := range t.inspect(now) {
			same := func(other *Finding) bool { return other.Rule == warning.Rule && other.subject == warning.subject }
			if old == f.Definition && same(f) {
				return false
			}
			if c.enabled[warning.Rule] && !slices.ContainsFunc(c.inspect(old), same) {
				if p.warnings = append(p.warnings, warning); f.Severity == explain.Warning {
					return false
				}
			}
		}
	}
	p.unsure = t.counterpart(f.Definition).Class.Status() != resolve.Exact
	if len(p.changed) > 0 {
		p.rerouted = t.chainChanges(p.changed[max(slices.Index(p.changed, f.Definition), 0)])
	}
	return true
}

// works reports whether neither a class nor an ancestor is refused.
func works(class *resolve.Class) bool {
	return class.Failure == nil && !slices.ContainsFunc(class.MRO(), func(ancestor *resolve.Class) bool { return ancestor.Failure != nil })
}

func sameName(a, b *resolve.Class) bool { return a.Name() == b.Name() }

// trial checks the project as it would be after some changes.
type trial struct {
	*Checker
	before  *Checker
	changes []edit.Change
	modules map[*resolve.Module]*resolve.Module // by the module as it was
}

func (c *Checker) newTrial(edits []edit.Edit) *trial {
	changes := edit.Apply(edits)
	files := slices.DeleteFunc(slices.Clone(changes), func(change edit.Change) bool { return !isFile(change.File.Path) })
	a := resolve.New(c.ctx, edit.Preview(c.analysis.Project, files))
	w := newWorld(c.ctx, a, func() *catalog.Catalog { return new(catalog.Catalog) }) // only what the edits reach
	t := &trial{newChecker(c.ctx, a, members.New(), c.enabled, w), c, changes, map[*resolve.Module]*resolve.Module{}}
	_ = t.readOrders() // they were read before, and no class has gone
	return t
}

// spoils reports whether a statement that a repair reaches has lost its counterpart.
func (t *trial) spoils(p *proof) bool {
	return slices.ContainsFunc(p.reach, func(old *resolve.Definition) bool { return t.counterpart(old) == nil })
}

// counterpart returns what has become of a statement; nil if the edits have spoilt its file.
func (t *trial) counterpart(old *resolve.Definition) *resolve.Definition {
	module := t.modules[old.Module]
	if module == nil {
		module = t.reopen(old.Module)
		t.modules[old.Module], t.checked[module.Path] = module, module
	}
	was, now := old.Module.Definitions(true), module.Definitions(true)
	i := statementOf(old).index
	if i < 0 || len(was) != len(now) || len(module.File.Errors) > len(old.Module.File.Errors) {
		return nil
	}
	if call, known := t.before.instances[old.Class]; known {
		t.instances[now[i].Class] = call
	}
	return now[i]
}

func (t *trial) reopen(old *resolve.Module) *resolve.Module {
	if isFile(old.Path) {
		return t.analysis.Module(old.Path)
	}
	for _, change := range t.changes {
		if change.File == old.File {
			return t.analysis.Main(syntax.ParseText(old.Path, change.Text))
		}
	}
	return t.analysis.Main(old.File)
}
