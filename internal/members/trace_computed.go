package members

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// This file follows the calls whose callee is picked at run time.

// computedMoves follows getattr(self, name) to each method that the class shows it may be.
func (x *Index) computedMoves(link *Link, use *Call) (moves []move) {
	if use.Use.Raw || use.Use.Action == body.Test || use.Form == Direct || link.Kind == resolve.StaticMethod {
		return nil
	}
	names, complete := x.candidates(link, use)
	for _, name := range names {
		call := use.sometimes()
		if call.Name, call.Picked = name, true; call.HandsOver() {
			moves = append(moves, x.tracedHandOver(link, call)...)
		} else {
			moves = append(moves, x.movesOnSelf(link, call)...)
		}
	}
	moves = slices.DeleteFunc(moves, func(m move) bool { return m.Definition == nil })
	if !complete && use.Form == OnSelf && !use.Use.Repeated && !link.onClass() {
		moves = append(moves, x.hookMoves(link, use.sometimes(), "__getattr__")...)
	}
	var doubt *resolve.Doubt
	switch called := use.Use.Action == body.Call; {
	case !complete && (called || use.IsCallback()):
		place := resolve.Place{File: use.Place.File, Span: cmp.Or(use.Use.Fetched, use.Use.Span)}
		doubt = &resolve.Doubt{What: "which attribute `" + QuoteOf(place).Code + "` gives is only known at run time", Place: place, Remedy: "run the code"}
	case called && len(moves) < len(names):
		doubt = x.givenMethods(link.class)
	}
	if doubt != nil {
		moves = append(moves, move{use, Landing{Doubts: []*resolve.Doubt{doubt}}, link.class})
	}
	return moves
}

// givenMethods returns a doubt if a class method sets attributes of computed names on the instances that it makes.
func (x *Index) givenMethods(class *resolve.Class) *resolve.Doubt {
	x.noteSearch(forMention, "setattr")
	for _, ancestor := range class.MRO() {
		for m := range x.MethodsNaming(ancestor, "setattr") {
			if span := m.Facts().SetsOnResult; span != (syntax.Span{}) {
				what := label(m.Definition) + " may give the instance methods that its class lacks"
				return &resolve.Doubt{What: what, Place: resolve.Place{File: m.Code.File(), Span: span}, Remedy: "trace the method that it picks"}
			}
		}
	}
	return nil
}

// candidates returns the names that a computed use may give in a class, and whether the class shows them all.
func (x *Index) candidates(link *Link, use *Call) (names []string, complete bool) {
	pattern := use.Use.Pattern
	middles, complete := x.stringsIn(link.class, use.In.Mangle(pattern.Among))
	if complete || pattern.Prefix == "" && pattern.Suffix == "" {
		for _, middle := range middles {
			names = append(names, pattern.Prefix+middle+pattern.Suffix)
		}
		return uniq(names), complete
	}
	x.noteSearch(forPattern, pattern.Prefix+"*"+pattern.Suffix)
	for _, ancestor := range link.class.MRO() {
		for _, name := range x.OwnNames(ancestor) {
			if pattern.Matches(name) && len(ancestor.Bases()) > 0 {
				names = append(names, name)
			}
		}
	}
	return uniq(names), true
}

// stringsIn returns those that a class attribute is, or holds, and whether it can have no others.
func (x *Index) stringsIn(class *resolve.Class, name string) (found []string, complete bool) {
	d := x.Lookup(class, name).Winner()
	if d == nil || d.Kind != resolve.Attribute || d.None {
		return nil, false
	}
	held := d.Referent()
	for _, item := range append(held.Items, held) {
		found = append(found, item.Strings...)
	}
	return found, held.Doubt == nil && len(x.Assignments(class, name)) == 0
}

// uniq drops repeats, and keeps the order.
func uniq[T comparable](all []T) (kept []T) {
	seen := map[T]bool{}
	for _, each := range all {
		if !seen[each] {
			seen[each], kept = true, append(kept, each)
		}
	}
	return kept
}
