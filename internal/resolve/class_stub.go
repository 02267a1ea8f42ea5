package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// A compiled class is known only from its stub, which may leave out ancestors or make some up. So it is a guess,
// unless a binding generator wrote the stub from the same description as the code. SIP and Shiboken, which wrap
// C++ libraries such as Qt, do that, and all of their classes descend from one root.

// generator is what the stubs of a binding generator's own module don't say.
type generator struct {
	root      string // the ancestor of all wrapped classes
	metaclass string // its type
}

// generatorOf returns the generator whose run-time support a module is, if it is that.
func generatorOf(m *Module) (generator, bool) {
	switch {
	case strings.HasSuffix(m.Name, ".sip"):
		return generator{"simplewrapper", "wrappertype"}, true
	case m.Name == "shiboken6.Shiboken":
		return generator{"Object", "ObjectType"}, true
	}
	return generator{}, false
}

// buildFromStub is build for a statement of a stub.
func (s *statement) buildFromStub(c *call) value {
	m := s.at.frame.module
	g, ok := generatorOf(m)
	isRoot := ok && s.def.Name.Name == g.root && len(s.written) == 0
	hasWrappedBases := len(s.written) > 0 && !slices.ContainsFunc(s.written, func(base value) bool {
		class, ok := base.(*Class)
		return !ok || !class.wrapped
	})
	isGenerated := (isRoot || hasWrappedBases) && filepath.Dir(m.Path) == filepath.Dir(m.location.Compiled)
	if !isGenerated {
		s.doubt(stubDoubt(s.def.Name.Name, s.at.place(s.node)))
		return s.build(c)
	}
	if isRoot {
		c.keywords = []keyword{{"metaclass", m.wrapperType(g)}}
	}
	made := s.build(c)
	s.class.wrapped = true
	if isRoot { // its instances hold a pointer to the C++ object
		s.class.addedSlots, s.class.shape = tuple(strs([]string{"pointer", "__dict__"})...), nil
	}
	return made
}

// wrapperType returns the metaclass of the classes that a generator wraps.
func (m *Module) wrapperType(g generator) *Class {
	if m.metaclass == nil {
		typeClass := m.analysis.builtin("type")
		b := blueprint{at: m.top().end(), name: str(g.metaclass), bases: []*Class{typeClass}, meta: typeClass}
		m.metaclass = b.allocate()
		m.metaclass.object, m.metaclass.wrapped = object{}, true
		m.metaclass.Place = Place{File: m.File}
		m.metaclass.linearize()
	}
	return m.metaclass
}

// keywordsForWrapper returns a doubt if a generator's metaclass gets the keywords of a class, which it may refuse.
func (c *call) keywordsForWrapper(meta *Class) *Doubt {
	if len(c.keywords) == 0 || !slices.ContainsFunc(meta.order, func(class *Class) bool { return class.wrapped }) {
		return nil
	}
	return c.at.doubt(Compiled, c.node, "its metaclass is compiled, and may refuse the keyword "+c.keywords[0].name)
}

// stubAttribute qualifies what a stub binds to a name, which may be unbound. Only its classes and modules can be relied on.
func (m *Module) stubAttribute(v value, name string, at point, node syntax.Node) value {
	if g, ok := generatorOf(m); ok && name == g.metaclass {
		return m.wrapperType(g)
	}
	if is[*Class](v) || is[*Module](v) {
		return v
	}
	compiled := m.compiled(name, at, node)
	return perhaps(orElse(v, func() value { return compiled }), compiled.doubt)
}

// memberDoubt says why the members of a class from a stub are a guess, even where its ancestors are not.
func (c *Class) memberDoubt() *Doubt {
	if c.wrapped {
		return stubDoubt(c.BareName(), c.Place)
	}
	return c.guessed()
}

func stubDoubt(name string, place Place) *Doubt {
	return &Doubt{Kind: Compiled, What: name + " is compiled, so it is known only from its stub", Place: place, Remedy: runVerify}
}
