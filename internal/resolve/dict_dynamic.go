package resolve

import (
	"iter"
	"slices"

	"github.com/mro/mro/internal/body"
)

// dynamicWriter is code that may change a class's dictionary in a way that isn't known in full.
type dynamicWriter struct {
	who   string
	place Place

	assigns    map[string]bool // names that it may write, whatever they hold
	attributes patterns        // the computed names of plain attributes that it may write
	methods    patterns        // those of methods and special names
	strings    map[string]bool // the names that it spells, which count among attributes even if they are a method's
}

// patterns is a set of computed names.
type patterns []body.Pattern

func anyName() patterns { return patterns{{}} }

func (ps patterns) match(name string) bool {
	return slices.ContainsFunc(ps, func(p body.Pattern) bool { return p.Matches(name) })
}

// mayWrite reports whether the code may write a name, which may be that of a method.
func (w *dynamicWriter) mayWrite(name string, isMethod bool) bool {
	if w.assigns[name] || w.methods.match(name) {
		return true
	}
	isPlain := !isMethod && !isDunder(name)
	return (isPlain || w.strings[name]) && w.attributes.match(name)
}

func (w *dynamicWriter) doubt(does string) *Doubt { return mayChange(w.who, w.place, does) }

func mayChange(who string, place Place, does string) *Doubt {
	return &Doubt{What: who + " may " + does, Place: place, Remedy: "look at the class's __dict__ at run time"}
}

// mayWriteAnything notes code that may write any name.
func (d *Dictionary) mayWriteAnything(who string, place Place) {
	d.writers = append(d.writers, dynamicWriter{who: who, place: place, attributes: anyName(), methods: anyName()})
}

// mayWriteAttributes notes code that may write any plain attribute.
func (d *Dictionary) mayWriteAttributes(who string, place Place) {
	d.writers = append(d.writers, dynamicWriter{who: who, place: place, attributes: anyName()})
}

// mayBeChangedBy notes all that a callable which gets the class may do to it. The caller may know that it computes names.
func (d *Dictionary) mayBeChangedBy(callee value, place Place, computes bool) {
	d.writers = append(d.writers, d.summarized(callee, place, computes)...)
}

// summarized returns the callable's summary as a writer, or nothing if it is empty.
func (d *Dictionary) summarized(callee value, place Place, computes bool) []dynamicWriter {
	callee, _ = likeliest(callee)
	s := summaryOf(callee)
	if s.isEmpty() && !computes {
		return nil
	}
	w := dynamicWriter{"code that is handed " + d.class.BareName(), place, s.assigns, s.computed, s.methods, s.strings}
	if computes {
		w.attributes = anyName()
	}
	if functions := functionsIn(callee); len(functions) > 0 {
		fn := functions[0]
		if w.who, w.place = fn.def.Name.Name, fn.at.place(fn.def.Name); fn.at.frame.kind == classFrame {
			w.who = fn.at.frame.index.Class() + "." + w.who
		}
	}
	return []dynamicWriter{w}
}

// findUnreadCode notes the parts of the class body that may bind any name.
func (d *Dictionary) findUnreadCode() {
	c := d.class
	if c.body != nil {
		for _, site := range c.body.index.Wildcards() {
			d.mayWriteAnything(c.body.end().quote(site.Stmt), c.body.end().place(site.Stmt))
		}
	}
	if c.statement != nil && c.Node != nil {
		if bad := c.statement.cutShort(); bad != nil {
			d.mayWriteAnything("the text after "+c.statement.at.quote(bad), c.statement.at.place(bad))
		}
	}
}

// Open reports whether Adds may give a doubt for a name that an ancestor defines.
func (d *Dictionary) Open() bool {
	return d.class.Unknown || d.class.wrapped || len(d.writers)+len(d.hooks)+len(d.class.patches)+len(d.unlikely) > 0 || d.inheritsAnnotations || d.compiled()
}

// compiled reports whether the class is native, and its source no more than what it was compiled from.
func (d *Dictionary) compiled() bool {
	return d.class.Node != nil && d.class.Module.location.Compiled != ""
}

// Unseen returns why the class may have more entries, under names that code computes; nil if nothing suggests so.
func (d *Dictionary) Unseen() *Doubt {
	if d.class.wrapped {
		return d.class.memberDoubt()
	}
	for w := range d.writersFor("") {
		if len(w.attributes) > 0 {
			return w.doubt("give " + d.class.BareName() + " more members than these")
		}
	}
	return nil
}

// Adds returns why the class may have an entry that isn't seen, or nil. It matters whether the name is that of a
// method elsewhere, since most code that computes names writes only plain attributes.
func (d *Dictionary) Adds(name string, method bool) *Doubt {
	c := d.class
	d.Entry(name) // which finds out whether it is unlikely
	switch {
	case c.Unknown, c.wrapped:
		return c.memberDoubt()
	case d.unlikely[name] != nil:
		return d.unlikely[name]
	case c.Recorded == nil && c.Module.analysis.isAddedOnReading(name):
		return mayChange("reading its annotations", c.Place, "give "+c.BareName()+" its own "+name)
	case d.compiled() && isDunder(name) && name != "__init__":
		return mayChange("compiling", c.Place, "give "+c.BareName()+" its own "+name)
	}
	if w := d.writerOf(name, method); w != nil {
		return w.doubt("give " + c.BareName() + " its own " + name)
	}
	return nil
}

// writerOf returns code that may write a name, or nil. Code that only assigns it in a statement which evaluation
// follows doesn't count.
func (d *Dictionary) writerOf(name string, method bool) *dynamicWriter {
	isFollowed := d.slots.Get(name) != nil && d.slots.Get(name).assigned.File != nil
	for w := range d.writersFor(name) {
		if isFollowed {
			w.assigns = nil
		}
		if w.mayWrite(name, method) || w.attributes.match(name) && d.isDeclared(name) {
			return new(w) // &w would put every writer on the heap
		}
	}
	return nil
}

// isDeclared reports whether the body annotates a name or lists it in __slots__. Code that builds a class from its
// declarations may do anything with those, whatever they hold.
func (d *Dictionary) isDeclared(name string) bool {
	if d.declared == nil && d.class.body != nil {
		d.declared = map[string]bool{}
		d.briefly(func() {
			slots, _ := texts(d.class.at().iterate(d.class.written("__slots__", d.class.at()), nil).items)
			for _, name := range slices.Concat(annotatedNames(d.class.body), slots) {
				d.declared[name] = true
			}
		})
	}
	return d.declared[name]
}

// writersFor yields the writers, and then those of the hooks that may write a name.
func (d *Dictionary) writersFor(name string) iter.Seq[dynamicWriter] {
	return func(yield func(dynamicWriter) bool) {
		lists := append(make([][]dynamicWriter, 0, 8), d.writers)
		for h := range d.hooksFor(name) {
			lists = append(lists, h.writers)
		}
		for _, writers := range lists {
			for _, w := range writers {
				if !yield(w) {
					return
				}
			}
		}
	}
}

// mayAdd notes a write that is guessed not to happen.
func (d *Dictionary) mayAdd(name string, doubt *Doubt) {
	if d.unlikely == nil {
		d.unlikely = map[string]*Doubt{}
	}
	d.unlikely[name] = doubt
}
