package c3_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/mro/mro/c3"
)

// textbookMerge is the merge as it is usually written down. It returns the heads that remain if it sticks.
func textbookMerge[T comparable](lists ...[]T) (merged, heads []T) {
	lists = slices.Clone(lists)
	for {
		lists = slices.DeleteFunc(lists, func(list []T) bool { return len(list) == 0 })
		chosen := slices.IndexFunc(lists, func(list []T) bool {
			return !slices.ContainsFunc(lists, func(other []T) bool { return slices.Contains(other[1:], list[0]) })
		})
		if chosen < 0 {
			break
		}
		head := lists[chosen][0]
		merged = append(merged, head)
		for i, list := range lists {
			if list[0] == head {
				lists[i] = list[1:]
			}
		}
	}
	for _, list := range lists {
		if !slices.Contains(heads, list[0]) {
			heads = append(heads, list[0])
		}
	}
	return merged, heads
}

// randomLists draws lists from one hidden order, and now and then spoils one with a swap or a repeat.
func randomLists(random *rand.Rand) [][]int {
	scale := []int{4, 12, 90}[random.IntN(3)]
	order := random.Perm(1 + random.IntN(scale))
	lists := make([][]int, random.IntN(scale))
	for i := range lists {
		list := slices.DeleteFunc(slices.Clone(order), func(int) bool { return random.IntN(3) > 0 })
		if len(list) > 1 && random.IntN(len(lists)+1) == 0 {
			a, b := random.IntN(len(list)), random.IntN(len(list))
			if list[a], list[b] = list[b], list[a]; random.IntN(4) == 0 {
				list[a] = list[b]
			}
		}
		lists[i] = list
	}
	return lists
}

func TestMergeEqualsTheTextbookMerge(t *testing.T) {
	for seed := range uint64(1500) {
		lists := randomLists(rand.New(rand.NewPCG(seed, 0)))
		want, wantHeads := textbookMerge(lists...)
		got, err := c3.Merge(lists...)
		var heads []int
		if stuck, ok := errors.AsType[*c3.MergeError[int]](err); ok {
			got, heads = stuck.Merged, stuck.Heads
		}
		if !slices.Equal(got, want) || !slices.Equal(heads, wantHeads) {
			t.Fatalf("Merge(%v) = %v, heads %v; want %v, heads %v", lists, got, heads, want, wantHeads)
		}
		if !reflect.DeepEqual(lists, randomLists(rand.New(rand.NewPCG(seed, 0)))) {
			t.Fatalf("seed %d: Merge changed its input", seed)
		}
	}
}

func TestMergeTellsPointersApartByIdentity(t *testing.T) {
	var targets [100]int
	for seed := range uint64(500) {
		var lists [][]*int
		for _, list := range randomLists(rand.New(rand.NewPCG(seed, 0))) {
			pointers := make([]*int, len(list))
			for i, n := range list {
				if n > 0 { // nil is a value like any other
					pointers[i] = &targets[n]
				}
			}
			lists = append(lists, pointers)
		}
		want, heads := textbookMerge(lists...)
		if got, err := c3.Merge(lists...); (err == nil) != (heads == nil) || err == nil && !slices.Equal(got, want) {
			t.Fatalf("Merge(%v) = %v, %v; want %v, heads %v", lists, got, err, want, heads)
		}
	}
}
