package body

import (
	"slices"

	"github.com/mro/mro/internal/syntax"
)

// Opening is the facts about the first statements of a function, which tell how it passes a call on. Most methods that
// do so start with it, and the rest of them needn't be parsed.
type Opening struct {
	// Uses has every use of super(), every use of the function's own name on a named class, and all that come before.
	// Their Conditional isn't known.
	Uses []*Use

	// These are complete, but for what locals() in a later statement does to them.
	Args, Kwargs Rest
	Keys         []Key
}

// OpeningOf returns that of a function. It is safe for concurrent use, and reads each function once.
func OpeningOf(def *syntax.FuncDef) *Opening { return syntax.Derived(def, readOpening) }

func readOpening(def *syntax.FuncDef) *Opening {
	var facts *Facts
	if upTo := lastHandover(def); upTo < def.End-minSkipped {
		facts = read(def, def.FirstParameter(), upTo)
	}
	if facts == nil {
		facts = Of(def)
	}
	return &Opening{facts.Uses, facts.Args, facts.Kwargs, facts.Keys}
}

// minSkipped is the fewest bytes whose skipping is worth the risk of reading the opening twice.
const minSkipped = 100

// lastHandover returns a position after which a function names neither super, nor itself, nor its *args or **kwargs.
func lastHandover(def *syntax.FuncDef) (last syntax.Pos) {
	if def.Mentions&syntax.MentionsNonASCII != 0 {
		return def.End
	}
	note := func(word string) {
		for at := range syntax.Words(def.Text(), word) {
			last = max(last, def.BodySpan.Start+syntax.Pos(at))
		}
	}
	note("super")
	note(def.Name.Name)
	for _, p := range def.Signature().Params {
		if p.Kind == syntax.VarPositional || p.Kind == syntax.VarKeyword {
			note(p.Name.Name)
		}
	}
	return last
}

// mayHandOver reports whether a variable may stand for **kwargs, for super() or for one of its attributes.
func (l local) mayHandOver() bool {
	return l.kwargs || slices.ContainsFunc(l.sources, func(source syntax.Expr) bool {
		if call, ok := source.(*syntax.Call); ok && is[*syntax.Attribute](call.Func) {
			return false // the result of a method
		}
		return syntax.Any(source, func(name *syntax.Name) bool { return name.ID == "super" })
	})
}
