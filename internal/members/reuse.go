package members

import (
	"iter"
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
)

// Most answers about a class also hold for its subclasses. A subclass's MRO is that of its base with some classes
// added, so an answer can differ only if one of those changes the outcome of a search that the answer made. In
//
//	class View:
//	    def post(self): self.load()
//	class Edit(View):
//	    def save(self): ...
//
// the trace of View.post searches for post and load, and Edit has neither. So it is the trace of Edit.post too.
//
// Code that searches the MRO of a chain's or a trace's class must therefore call noteSearch.

// Search is something that an answer has looked for along an MRO.
type Search struct {
	kind searchKind
	name string
}

type searchKind uint8

const (
	forAnything   searchKind = iota // any added class may change the outcome
	forMethod                       // a definition of the name; a method was found
	forAttribute                    // a definition of the name; no method was found
	forCode                         // a definition of the name that runs; see isOnlyData
	forPattern                      // names that start with what is before a star, and end with what is after it
	forAssignment                   // code that assigns the name on self
	forMention                      // methods that may use the name
	forRegistered                   // methods that are put into the table of the name
	forRelay                        // see relays
	forAncestor                     // a class of the name, which wasn't found
)

// Searches calls ask, and returns what the lookups, chains, traces and signatures that it asked for have searched for.
func (x *Index) Searches(ask func()) (searches []Search) {
	x.searches = &searches
	defer func() { x.searches = nil }()
	ask()
	return searches
}

func (x *Index) noteSearch(kind searchKind, name string) {
	if s := (Search{kind, name}); x.searches != nil && !slices.Contains(*x.searches, s) {
		*x.searches = append(*x.searches, s)
	}
}

// noteLookup notes a search for a name's definition. That which it found may be nil.
func (x *Index) noteLookup(name string, found *Definition) {
	if found != nil && found.Kind.Runs() {
		x.noteSearch(forMethod, name)
	} else {
		x.noteSearch(forAttribute, name)
	}
}

// Extension is the classes that an MRO adds to that of a base.
type Extension struct {
	index       *Index
	class, base *resolve.Class
	added       []*resolve.Class
	effects     map[Search]effect
}

// Extension compares a class with one of its bases. It returns nil if any answer may differ between them.
func (x *Index) Extension(c, base *resolve.Class) *Extension {
	sameDoubts := slices.Equal(c.Doubts(), base.Doubts()) && (len(c.Doubts()) == 0 || len(c.Bases()) == 1)
	if !sameDoubts || c.Metaclass != base.Metaclass {
		return nil
	}
	e, inherited := &Extension{index: x, class: c, base: base, effects: map[Search]effect{}}, base.MRO()
	for _, class := range c.MRO() {
		if len(inherited) > 0 && class == inherited[0] {
			inherited = inherited[1:]
		} else {
			e.added = append(e.added, class)
		}
	}
	if len(inherited) > 0 { // a metaclass has chosen the order
		return nil
	}
	return e
}

// An effect is what added classes do to the outcome of a search.
type effect uint8

const (
	keeps   effect = iota
	rewords        // a doubt has the same cause, but names another class
	changes
)

// Keeps reports whether some searches end for the class just as they do for its base. If an answer only tells whether
// it has doubts, and doesn't quote them, their words may differ.
func (e *Extension) Keeps(searches []Search, quotesDoubts bool) bool {
	return !slices.ContainsFunc(searches, func(s Search) bool {
		effect, known := e.effects[s]
		if !known {
			for _, class := range e.added {
				effect = max(effect, e.effectOf(class, s))
			}
			e.effects[s] = effect
		}
		return effect == changes || effect == rewords && quotesDoubts
	})
}

func (e *Extension) effectOf(c *resolve.Class, s Search) effect {
	switch {
	case e.index.answers(c, s):
		return changes
	case s.kind == forMethod || s.kind == forAttribute:
		return e.effectOfDoubt(c, s)
	}
	return keeps
}

// answers reports whether a class itself may have what a search is for.
func (x *Index) answers(c *resolve.Class, s Search) bool {
	switch s.kind {
	case forMethod, forAttribute:
		return x.Own(c, s.name) != nil
	case forCode:
		d := x.Own(c, s.name)
		return d != nil && d.Kind.Runs()
	case forPattern:
		prefix, suffix, _ := strings.Cut(s.name, "*")
		return slices.ContainsFunc(x.OwnNames(c), (&body.Pattern{Prefix: prefix, Suffix: suffix}).Matches)
	case forAssignment:
		return len(x.ownAssignments(c, s.name)) > 0
	case forMention:
		return len(slices.Collect(x.MethodsNaming(c, s.name))) > 0
	case forRegistered:
		return len(x.registeredIn(c, s.name)) > 0
	case forRelay:
		return len(x.relays(c, s.name)) > 0
	case forAncestor:
		return c.BareName() == s.name
	}
	return true
}

// effectOfDoubt asks whether code that isn't followed may give an added class the name of a search. A hook such as
// __init_subclass__ may do so to every subclass, and then the search has passed the base with that doubt already.
func (e *Extension) effectOfDoubt(c *resolve.Class, s Search) effect {
	doubtIn := func(c *resolve.Class) *resolve.Doubt { return e.index.dictionary(c).Adds(s.name, s.kind == forMethod) }
	doubt := doubtIn(c)
	switch {
	case doubt == nil:
		return keeps
	case c != e.class || e.index.Own(e.base, s.name) != nil:
		return changes
	}
	if inherited := doubtIn(e.base); inherited == nil || len(resolve.AddDoubts(nil, inherited, doubt)) > 1 {
		return changes
	}
	return rewords
}

// OwnDefinitions yields all that a class itself defines, in source order.
func (x *Index) OwnDefinitions(c *resolve.Class) iter.Seq[*Definition] {
	return func(yield func(*Definition) bool) {
		dictionary := x.dictionary(c)
		for _, name := range dictionary.AllNames() {
			if d := dictionary.Entry(name); d != nil && !yield(d) {
				return
			}
		}
	}
}
