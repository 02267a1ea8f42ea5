package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
)

// Code assigns to a finished class in two ways. Evaluation follows "C.x = 1" through the variable that the class is
// first bound to: those are the class's patches. A follower finds all the rest: those are classWrites.

// listAssigned adds the names that code assigns to the finished class.
func (d *Dictionary) listAssigned() {
	c := d.class
	for _, p := range c.patches {
		sites := p.frame.index.Sites()
		for i := range sites {
			site := &sites[i]
			owner, name, _ := strings.Cut(site.Name, ".")
			if owner == p.name && name != "" && site.Kind != scope.SetAttr && !strings.Contains(name, ".") && !keptByType(name) {
				s := d.slot(name)
				s.assigned, s.atTopLevel = p.frame.end().place(site.Stmt), p.frame.lasting
			}
		}
	}
	own := c.Module.writes()
	for _, write := range own.byClass[keyOf(c)] {
		d.addWrite(write)
	}
	for _, write := range own.byClass[classKey{}] {
		if write.root().pos > c.Place.Start && (write.name != "" || write.methods) {
			d.addWrite(write)
		}
	}
	for _, h := range own.unfinished[keyOf(c)] {
		d.mayBeChangedBy(h.callee, h.place, false)
	}
	for _, write := range c.foreignWrites() {
		write.runs.doubt = mayChange(write.at.quote(write.node), write.place(), "change "+c.BareName()+", once its module is imported")
		d.addWrite(write)
	}
}

// addWrite files a write that comes after the class's hooks: under its name, or as a doubt.
func (d *Dictionary) addWrite(write classWrite) {
	switch {
	case write.name == "":
		d.writers = append(d.writers, write.writer())
	case write.class == nil || !write.runs.holds && d.slots.Get(write.name) == nil:
		d.mayAdd(write.name, d.unsureWrite(write.name, write.place()))
	default:
		s := d.slot(write.name)
		s.writes = append(s.writes, write)
	}
}

func (d *Dictionary) hookWrites(name string) (writes []classWrite) {
	for h := range d.hooksFor(name) {
		for _, write := range h.writes {
			if write.name == name {
				writes = append(writes, write)
			}
		}
	}
	return writes
}

func (d *Dictionary) unsureWrite(name string, place Place) *Doubt {
	what := "whether this changes " + d.class.BareName() + "." + name + " is only known at run time"
	return &Doubt{Kind: Branch, What: what, Place: place, Remedy: runVerify}
}

// afterAssignments returns what the patches and the writes make of the entry that the class starts with.
func (d *Dictionary) afterAssignments(name string, s *entrySlot, e *Entry) *Entry {
	for _, write := range d.hookWrites(name) {
		e = d.afterWrite(write, e, false)
	}
	isPatched := s.assigned.File == nil
	patch := func() {
		if !isPatched {
			e, isPatched = d.afterPatches(name, s, e), true
		}
	}
	for _, write := range s.writes {
		if !s.atTopLevel || write.root().pos > s.assigned.Start || write.root().frame.module != d.class.Module {
			patch()
		}
		e = d.afterWrite(write, e, true)
	}
	patch()
	return e
}

func (d *Dictionary) afterWrite(write classWrite, before *Entry, late bool) *Entry {
	name := write.name
	doubt := write.runs.doubt
	if doubt != nil && write.class.Module == write.root().frame.module {
		doubt = d.unsureWrite(name, write.place())
	}
	var e *Entry
	switch v := settle(force(write.value)); {
	case !write.runs.holds:
		e = before
	case !is[deleted](v):
		e = d.replaced(name, write.place(), before, v, late)
	}
	switch {
	case doubt == nil:
	case e == nil:
		d.mayAdd(name, doubt)
	case e == before && e.Kind.Runs() && !is[deleted](write.value) && (write.runs.holds || !late):
		// it is taken to be wrapped at most
	default:
		guess := *e
		guess.Doubts, e = AddDoubts(e.Doubts, doubt), &guess
	}
	return e
}

// afterPatches returns what the class's patches make of an entry.
func (d *Dictionary) afterPatches(name string, s *entrySlot, before *Entry) *Entry {
	c := d.class
	if before.isWrittenCode() && !s.atTopLevel {
		return before
	}
	v := c.at().patched(c, c.patches, name)
	switch {
	case is[unbound](v):
		return before
	case is[deleted](v):
		return nil
	}
	e := d.replaced(name, s.assigned, before, v, s.atTopLevel)
	isUnsure := some(v, is[deleted]) || some(v, is[unbound]) || c.Module.analysis.task.fuel < 0
	if e == before || !isUnsure {
		return e
	}
	e.Doubts = []*Doubt{d.unsureWrite(name, s.assigned)}
	if options, ok := v.(*choice); ok && before == nil && is[unbound](options.options[0]) {
		d.mayAdd(name, e.Doubts[0])
		return nil
	}
	return e
}

// isWrittenCode reports whether there is an entry, and it is a method or a property that a statement defines.
func (e *Entry) isWrittenCode() bool { return e != nil && e.Kind.Runs() && e.AddedBy == "" }

// replaced returns the entry once a value is assigned over it. It is the same entry if the value is taken to wrap it:
// a hook's assignment over a method, or "C.m = decorate(C.m)".
func (d *Dictionary) replaced(name string, place Place, before *Entry, v value, late bool) *Entry {
	if before.isWrittenCode() && !late {
		return before
	}
	e := d.newEntry(name, Attribute, place)
	e.Parts = []Place{place}
	e.hold(v)
	isWrapper := e.Func != nil && e.Func.wraps()
	if before != nil && before.Kind.Runs() && (e.Opaque || isWrapper) {
		return before
	}
	isInherited := func(ancestor *Class) bool { return !is[unbound](ancestor.written(name, d.class.at())) }
	if before == nil && isWrapper && slices.ContainsFunc(d.class.order[1:], isInherited) {
		e.Opaque = true // it may well call the inherited method, though not through super()
	}
	return e
}
