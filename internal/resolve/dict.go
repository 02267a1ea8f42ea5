package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/nametable"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Entry is one name in a class's own __dict__.
type Entry struct {
	Name  string // mangled, if it is private
	Owner *Class
	Kind  EntryKind
	Place Place       // the name, where it is bound; the class's place for what no statement binds
	Parts []Place     // the whole statements that make it, in order: overloads, a getter and its setter
	Value syntax.Expr // what the class body assigns, if that is how it is bound

	// The code of a method, or a property's getter; nil if there is none to read. Decorators are taken to call it.
	Func, Setter, Deleter *Function

	// From is the entry that this one takes code from: Base.run for "_orig = Base.run", and Base.size for
	// "@Base.size.setter", whose other accessors it keeps.
	From *Entry
	// Fixed is what functools.partialmethod passes to Func after self, ahead of the caller's arguments.
	Fixed []FixedArgument

	Abstract bool
	Cached   bool            // it is a property that runs once, and leaves its result on the instance
	None     bool            // its value is None
	Opaque   bool            // its value is only known at run time, and may be a function
	Forwards bool            // it is a protocol's __init__: it runs the next real one if it is in effect, and else does nothing
	Recorded *cpython.Member // if it is known from the tables
	AddedBy  string          // what makes it, if no statement does: "@dataclass", "__eq__", ByPython...
	Doubts   []*Doubt        // whether the class has it, and as given here
}

// FixedArgument is an argument that functools.partialmethod supplies.
type FixedArgument struct {
	Keyword string // empty if it is positional
	Value   Place
}

// ByPython is the AddedBy of the interpreter's own bookkeeping, such as __module__.
const ByPython = "Python"

// EntryKind is the sort of thing that an Entry holds.
type EntryKind string

// The kinds of entry. They read as those of cpython.MemberKind do.
const (
	Method       EntryKind = "method"
	ClassMethod  EntryKind = "classmethod"
	StaticMethod EntryKind = "staticmethod"
	Property     EntryKind = "property"
	Slot         EntryKind = "slot"
	NestedClass  EntryKind = "class"
	Attribute    EntryKind = "attribute"
)

// Runs reports whether using such an entry runs code.
func (k EntryKind) Runs() bool { return k != Slot && k != NestedClass && k != Attribute }

// Dictionary is a class's own __dict__, once its module has been imported. It works out each entry when asked.
type Dictionary struct {
	// Names holds each name that may have an entry, in the order of the source, but for those that only a hook
	// adds through a call. AllNames has those too, and Entry finds them.
	Names []string

	class *Class
	slots nametable.Table[*entrySlot]
	spare []entrySlot // room for more slots
	given *mapping    // what a call or a metaclass passed for the body

	hooks         []*hook
	hookFunctions []*function // of all that listHooks has looked at
	writers       []dynamicWriter
	unlikely      map[string]*Doubt // the names that it may have, but is guessed not to
	declared      map[string]bool   // see isDeclared

	lacksBookkeeping    bool // it is a draft
	inheritsAnnotations bool // and has none of its own
}

// dictMemos are the questions that listing a class's names asks of a frame.
type dictMemos struct {
	summaries, ownSummaries table[*syntax.FuncDef, *writeSummary]
}

// entrySlot is what is known of a name before anything is evaluated.
type entrySlot struct {
	sites    []*scope.Site // in the class body
	recorded *cpython.Member
	added    *Entry // by Python or the standard library

	assigned   Place // the last statement of a patch that assigns it
	atTopLevel bool  // that statement is in no function

	writes []classWrite // by the top level of a module

	entry *Entry
	done  bool
}

// Dictionary lists the class's own names. It keeps nothing: the caller does.
func (c *Class) Dictionary() *Dictionary {
	d := &Dictionary{class: c}
	switch {
	case c.Unknown:
	case c.Recorded != nil:
		members := c.recordedMembers()
		d.grow(len(members))
		for i := range members {
			d.slot(members[i].Name).recorded = &members[i]
		}
	default:
		for _, step := range []func(){
			d.listWritten, d.listHooks, d.listAssigned, d.listGenerated, d.listBookkeeping, d.findUnfollowedHooks, d.findOuterHooks, d.findUnreadCode,
		} {
			d.briefly(step)
		}
	}
	return d
}

// MaxMemberSteps bounds the work on one entry. A class has many, and what takes longer is seldom settled at all.
const MaxMemberSteps = 2_000

func (d *Dictionary) briefly(step func()) {
	a := d.class.Module.analysis
	ask(a, func() bool {
		a.task.fuel = min(a.task.fuel, MaxMemberSteps)
		step()
		return true
	})
}

func (d *Dictionary) slot(name string) *entrySlot {
	s := d.slots.Get(name)
	if s == nil {
		if len(d.spare) == 0 {
			d.grow(typicalGenerated)
		}
		s, d.spare = &d.spare[0], d.spare[1:]
		*d.slots.At(name) = s
		d.Names = slices.Clip(d.slots.Names)
	}
	return s
}

// grow makes room for some more names.
func (d *Dictionary) grow(n int) {
	d.slots.Grow(n)
	d.spare = make([]entrySlot, n)
}

// typicalGenerated is about how many entries Python adds to a class.
const typicalGenerated = 6

// listBound adds the names that the class body binds.
func (d *Dictionary) listBound() {
	index := d.class.body.index
	sites := index.Sites()
	d.grow(len(sites))
	room := make([]*scope.Site, len(sites)) // most names have one site
	for i := range sites {
		site := &sites[i]
		if global, nonlocal := index.Declared(site.Name); site.Name != "" && !global && !nonlocal && !strings.Contains(site.Name, ".") {
			s := d.slot(site.Name)
			if s.sites == nil {
				s.sites = room[i : i : i+1]
			}
			s.sites = append(s.sites, site)
		}
	}
}

func (d *Dictionary) listWritten() {
	c := d.class
	if c.body != nil {
		d.listBound()
	}
	if c.namespace != nil {
		d.given = c.at().mappingOf(force(c.namespace), nil)
		for _, key := range d.given.keys {
			if name, ok := key.(str); ok && name != "__qualname__" && name != "__classcell__" {
				d.slot(string(name))
			}
		}
	}
}

// AllNames is Names with what the class's hooks add. It follows those, which takes some time.
func (d *Dictionary) AllNames() []string {
	names := slices.Clip(d.Names)
	for h := range d.hooksFor("") {
		for _, write := range h.writes {
			if write.runs.holds && !slices.Contains(names, write.name) {
				names = append(names, write.name)
			}
		}
	}
	return names
}

// Entry returns the entry for a name, or nil if there is none.
func (d *Dictionary) Entry(name string) *Entry {
	s := d.slots.Get(name)
	if s == nil {
		if len(d.hookWrites(name)) == 0 {
			return nil
		}
		s = new(entrySlot)
		*d.slots.At(name) = s
	}
	if !s.done {
		s.done = true
		if m := s.recorded; m != nil {
			s.entry = d.newEntry(name, EntryKind(m.Kind.String()), d.class.Place)
			s.entry.Recorded, s.entry.Abstract, s.entry.None = m, m.Abstract, m.None
		} else {
			s.entry = s.added
			d.briefly(func() { s.entry = d.evaluate(name, s) })
		}
	}
	return s.entry
}

func (d *Dictionary) evaluate(name string, s *entrySlot) *Entry {
	e := d.afterAssignments(name, s, cmp.Or(s.added, d.initial(name, s)))
	if e == nil {
		return nil
	}
	if e.Kind == Method && e.Func != nil {
		e.Kind = impliedKind(name)
	}
	e.Doubts = AddDoubts(e.Doubts, d.doubtAbout(e))
	return e
}

// impliedKind returns what type.__new__ makes of a plain function with this name.
func impliedKind(name string) EntryKind {
	switch name {
	case "__new__":
		return StaticMethod
	case "__init_subclass__", "__class_getitem__":
		return ClassMethod
	}
	return Method
}

// doubtAbout says why the class may not keep an entry as it is given; it may be nil.
func (d *Dictionary) doubtAbout(e *Entry) *Doubt {
	c := d.class
	switch {
	case c.Module.stub:
		return c.memberDoubt()
	case d.compiled() && (e.AddedBy == ByPython || !e.Kind.Runs()):
		return mayChange("compiling", c.Place, "leave out "+c.BareName()+"."+e.Name)
	case e.Name == "__firstlineno__" && d.mayBeAssigned("__module__"):
		return mayChange("assigning __module__", c.Place, "remove "+e.Name)
	case e.Kind.Runs() && !(e.Value != nil && d.isDeclared(e.Name)):
		return nil
	case e.AddedBy != "" || isDunder(e.Name) || len(e.Doubts) > 0:
		return nil
	}
	if w := d.writerOf(e.Name, e.Kind == NestedClass); w != nil {
		return w.doubt("move or replace " + c.BareName() + "." + e.Name)
	}
	return nil
}

func (d *Dictionary) mayBeAssigned(name string) bool {
	s := d.slots.Get(name)
	return s.assigned.File != nil || len(s.writes)+len(d.hookWrites(name)) > 0 || d.writerOf(name, true) != nil
}

func isDunder(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// initial returns the entry that the class is made with.
func (d *Dictionary) initial(name string, s *entrySlot) *Entry {
	e := d.written(name, s.sites)
	if d.given == nil {
		return e
	}
	isPassed, isGuess := slices.Contains(d.given.keys, value(str(name))), d.given.doubt != nil
	switch {
	case !isPassed && !isGuess:
		return nil
	case e != nil || !isPassed:
		return e
	}
	v := d.given.guess(str(name))
	if is[unbound](v) {
		return nil
	}
	e = d.newEntry(name, Attribute, d.class.Place)
	e.hold(v)
	if d.class.body != nil {
		e.AddedBy = "the metaclass " + d.class.Metaclass.BareName()
	}
	if isGuess {
		e.Doubts = AddDoubts(e.Doubts, d.class.rewritten(name))
	}
	return e
}

func (d *Dictionary) newEntry(name string, kind EntryKind, place Place) *Entry {
	return &Entry{Name: name, Owner: d.class, Kind: kind, Place: place}
}

// Same reports whether two classes are one, though perhaps seen with different doubts or rebuilt by a decorator.
func (c *Class) Same(other *Class) bool { return c == other || c.body != nil && c.body == other.body }
