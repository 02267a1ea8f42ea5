package resolve

import (
	"slices"
	"strings"
)

// meddler is code that may change a class's dictionary under names that it computes. It is taken to move or add
// any plain attribute, but a method or a special name only if its module spells that name.
type meddler struct {
	module *Module // nil if its source can't be read
	place  Place
	who    string
}

func (m meddler) doubt(does string) *Doubt {
	return &Doubt{What: m.who + " may " + does, Place: m.place, Remedy: runVerify}
}

func (d *Dictionary) meddle(module *Module, place Place, who string) {
	if !slices.ContainsFunc(d.meddlers, func(m meddler) bool { return m.module == module }) {
		d.meddlers = append(d.meddlers, meddler{module, place, who})
	}
}

// Open reports whether the class may have entries that aren't among its Names.
func (d *Dictionary) Open() bool { return d.class.Unknown || len(d.meddlers) > 0 }

// Adds returns why the class may have an entry that isn't seen, for a name that is a method elsewhere or is not;
// nil if there is no reason to think so.
func (d *Dictionary) Adds(name string, method bool) *Doubt {
	if d.class.Unknown {
		return d.class.guessed()
	}
	for _, m := range d.meddlers {
		if !method && !isDunder(name) || m.spells(name) {
			return m.doubt("give " + d.class.BareName() + " its own " + name)
		}
	}
	return nil
}

func (m meddler) spells(name string) bool {
	if m.module == nil || m.module.File == nil {
		return isDunder(name)
	}
	text := m.module.File.Text
	return strings.Contains(text, `"`+name+`"`) || strings.Contains(text, "'"+name+"'") || strings.Contains(text, "."+name+" = ")
}

func (d *Dictionary) findMeddlers() {
	c := d.class
	if d.given != nil && d.given.doubt != nil {
		d.meddle(c.Metaclass.Module, c.Place, "the code that makes "+c.BareName())
	}
	for _, hook := range c.hooks {
		if fn := functionOf(hook); fn != nil {
			d.meddle(fn.at.frame.module, fn.at.place(fn.Def.Name), fn.Def.Name.Name)
		}
	}
}
