package c3

import (
	"iter"
	"maps"
	"slices"
)

// suspect is a base, by its index in a declaration, whose place may be the cause of a failure.
type suspect struct {
	entry *entry
	base  int
	to    int // the likeliest cure is to move it here; none if there is no such place
}

// suspects returns editable bases such that, unless one of them is moved or dropped, g fails as it does now.
func (s *search[T]) suspects(g *Graph[T]) []suspect {
	var suspects []suspect
	blamed := map[id]bool{}
	blameAll := func(e *entry) {
		if s.canEdit[e.node] && !blamed[e.node] {
			blamed[e.node] = true
			for i := range slices.Backward(e.bases) {
				suspects = append(suspects, suspect{e, i, none})
			}
		}
	}

	_, failed := s.judge(g)
	if failed == nil { // nothing is known about what the goal wants
		for _, e := range s.editable {
			blameAll(g.resolve(e.node))
		}
		return suspects
	}
	culprit, _ := failed.fault()
	if twice := culprit.duplicate(); twice != none {
		for i, base := range slices.Backward(culprit.bases) {
			if base.node == twice && s.canEdit[culprit.node] {
				suspects = append(suspects, suspect{culprit, i, none})
			}
		}
		return suspects
	}

	// Backward, so that a later base gives way to an earlier one.
	for _, claim := range slices.Backward(contradiction(culprit, &g.work)) {
		for _, l := range claim.links {
			switch l.cause {
			case BaseOrder:
				if s.canEdit[l.entry.node] {
					bases := g.basesOf(l.entry.node)
					i, j := slices.Index(bases, l.before), slices.Index(bases, l.after)
					suspects = append(suspects, suspect{l.entry, i, j}, suspect{l.entry, j, i})
				}
			case TieBreak:
				ancestry, _ := l.entry.ancestry()
				g.work += nodeCost * len(ancestry)
				for _, e := range ancestry {
					blameAll(e)
				}
			case Inheritance: // no move changes that
			}
		}
	}
	return suspects
}

// successors yields the candidates that are one move from c and may cure its failure. Those that edit the target
// come first; then likely cures come before drops, and those before the other moves.
func (s *search[T]) successors(c candidate) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		var own, inherited []suspect
		for _, suspect := range s.suspects(s.graph.with(c.edits)) {
			if suspect.entry.node == s.target.node {
				own = append(own, suspect)
			} else {
				inherited = append(inherited, suspect)
			}
		}
		for _, suspects := range [][]suspect{own, inherited} {
			for _, moves := range []func(suspect) []int{likelyPlace, s.dropIfSpare, otherPlaces} {
				for _, suspect := range suspects {
					for _, to := range moves(suspect) {
						if !yield(s.move(c, suspect, to)) {
							return
						}
					}
				}
			}
		}
	}
}

func likelyPlace(s suspect) []int {
	if s.to == none {
		return nil
	}
	return []int{s.to}
}

func (s *search[T]) dropIfSpare(suspect suspect) []int {
	bases := suspect.entry.bases
	base := bases[suspect.base]
	repeated := slices.Contains(bases[:suspect.base], base) || slices.Contains(bases[suspect.base+1:], base)
	if suspect.entry.node == s.target.node && (repeated || s.spare[base.node]) {
		return []int{none}
	}
	return nil
}

func otherPlaces(s suspect) []int {
	var places []int
	for to := range s.entry.bases {
		if to != s.base && to != s.to {
			places = append(places, to)
		}
	}
	return places
}

// move returns c with the suspect at another index, or dropped if that is none.
func (s *search[T]) move(c candidate, suspect suspect, to int) candidate {
	e := suspect.entry
	bases := slices.Delete(e.appendBases(make([]id, 0, len(e.bases))), suspect.base, suspect.base+1)
	if to != none {
		bases = slices.Insert(bases, to, e.bases[suspect.base].node)
	}
	edits := map[id][]id{}
	maps.Copy(edits, c.edits)
	edits[e.node] = bases
	return candidate{edits, c.moves + 1}
}

// distance returns the fewest moves and drops that turn one list of bases into another: one for each base outside
// their longest common subsequence.
func distance(from, to []id) int {
	indexes := make(map[id][]int, len(from))
	for i, base := range slices.Backward(from) {
		indexes[base] = append(indexes[base], i)
	}
	var ends []int // ends[k] is the lowest index in from at which a common subsequence of k+1 bases ends
	for _, base := range to {
		for _, i := range indexes[base] {
			if k, _ := slices.BinarySearch(ends, i); k < len(ends) {
				ends[k] = i
			} else {
				ends = append(ends, i)
			}
		}
	}
	return len(from) - len(ends)
}
