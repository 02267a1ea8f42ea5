package c3_test

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/mro/mro/c3"
)

// hierarchy gives the bases of each class. A class without any has the base "object".
type hierarchy map[string][]string

// parse reads declarations such as "A(B,C) B(D)".
func parse(sketch string) hierarchy {
	h := hierarchy{}
	for declaration := range strings.FieldsSeq(sketch) {
		name, bases, _ := strings.Cut(strings.TrimSuffix(declaration, ")"), "(")
		h[name] = strings.Split(bases, ",")
	}
	return h
}

func (h hierarchy) bases(name string) []string {
	if len(h[name]) == 0 && name != "object" {
		return []string{"object"}
	}
	return h[name]
}

func (h hierarchy) graph() *c3.Graph[string] { return c3.NewGraph(h.bases) }

func (h hierarchy) names() []string { return slices.Sorted(maps.Keys(h)) }

func (h hierarchy) with(name string, bases []string) hierarchy {
	edited := maps.Clone(h)
	edited[name] = bases
	return edited
}

// textbook linearizes a class of a hierarchy without cycles as the definition says. It returns nil if that fails.
func (h hierarchy) textbook(name string) []string {
	var lists [][]string
	for _, base := range h.bases(name) {
		if lists = append(lists, h.textbook(base)); lists[len(lists)-1] == nil {
			return nil
		}
	}
	merged, heads := textbookMerge(append(lists, h.bases(name))...)
	if heads != nil {
		return nil
	}
	return append([]string{name}, merged...)
}

// depthFirst lists a class and its ancestors, each as often as a path leads to it.
func (h hierarchy) depthFirst(name string) []string {
	listing := []string{name}
	for _, base := range h.bases(name) {
		listing = append(listing, h.depthFirst(base)...)
	}
	return listing
}

// randomHierarchies yields hierarchies without cycles whose classes are named from A on, bases first. Most classes
// can be linearized, so that the faults lie deep.
func randomHierarchies(count, classes, maxBases int) iter.Seq[hierarchy] {
	return func(yield func(hierarchy) bool) {
		for seed := range count {
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			h := hierarchy{}
			for i := range classes {
				name := string(rune('A' + i))
				for range 1 + (classes-1-i)*random.IntN(3) {
					h[name] = nil
					for _, base := range random.Perm(i)[:min(i, random.IntN(maxBases+1))] {
						h[name] = append(h[name], string(rune('A'+base)))
					}
					if len(h[name]) > 0 && len(h[name]) < maxBases && random.IntN(30) == 0 {
						h[name] = append(h[name], h[name][0])
					}
					if h.textbook(name) != nil {
						break
					}
				}
			}
			if !yield(h) {
				return
			}
		}
	}
}

func numbered(prefix string, i int) string { return fmt.Sprint(prefix, i) }

// chain has one class on top of another, from "Top" down to C0(X, Y).
func chain(length int) hierarchy {
	h := hierarchy{"C0": {"X", "Y"}, "Top": {numbered("C", length-1)}}
	for i := 1; i < length; i++ {
		h[numbered("C", i)] = []string{numbered("C", i-1)}
	}
	return h
}

// wide gives "Top" many bases, each the end of its own chain.
func wide(bases, depth int) hierarchy {
	h := hierarchy{}
	for i := range bases {
		name := numbered("B", i)
		h["Top"] = append(h["Top"], name)
		for level := 1; level < depth; level++ {
			base := fmt.Sprint("B", i, "_", level)
			h[name], name = []string{base}, base
		}
	}
	return h
}

// diamonds stacks diamonds, from "Top" down to D0(X, Y).
func diamonds(count int) hierarchy {
	h := hierarchy{"D0": {"X", "Y"}, "Top": {numbered("D", count)}}
	for i := range count {
		left, right, base := numbered("L", i), numbered("R", i), []string{numbered("D", i)}
		h[left], h[right], h[numbered("D", i+1)] = base, base, []string{left, right}
	}
	return h
}

// ring gives "Top" bases that disagree only when all are taken together.
func ring(bases int) hierarchy {
	h := wide(bases, 1)
	for i, base := range h["Top"] {
		h[base] = []string{numbered("X", i), numbered("X", (i+1)%bases)}
	}
	return h
}

// opposed adds "Bad", which has "Top" as a base, and another base that puts y before x.
func (h hierarchy) opposed(x, y string) hierarchy {
	return h.with("Other", []string{y, x}).with("Bad", []string{"Top", "Other"})
}
