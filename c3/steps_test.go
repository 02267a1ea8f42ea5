package c3_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/c3"
)

func TestStepsGiveTheDerivation(t *testing.T) {
	for sketch, want := range map[string]string{
		"A(B,C) B(D,E) C(E,F)": `
[] + [[B D E object] [C E F object] [B C]] takes B
[B] + [[D E object] [C E F object] [C]] takes D
[B D] + [[E object] [C E F object] [C]] skips {E 0 1} takes C
[B D C] + [[E object] [E F object] []] takes E
[B D C E] + [[object] [F object] []] skips {object 0 1} takes F
[B D C E F] + [[object] [object] []] takes object`,
		"A(B,C) B(X,Y) C(Y,X)": `
[] + [[B X Y object] [C Y X object] [B C]] takes B
[B] + [[X Y object] [C Y X object] [C]] skips {X 0 1} takes C
[B C] + [[X Y object] [Y X object] []] skips {X 0 1} skips {Y 1 0}`,
	} {
		lists, _ := parse(sketch).graph().Lists("A")
		var got strings.Builder
		for step := range c3.Steps(lists...) {
			fmt.Fprint(&got, "\n", step.Merged, " + ", remains(lists, step))
			for _, skip := range step.Skipped {
				fmt.Fprint(&got, " skips ", skip)
			}
			if !step.Stuck() {
				fmt.Fprint(&got, " takes ", step.Taken)
			}
		}
		if got.String() != want {
			t.Errorf("%s:%s\nwant:%s", sketch, &got, want)
		}
	}
}

func remains[T comparable](lists [][]T, step c3.Step[T]) [][]T {
	rest := make([][]T, len(lists))
	for i, cursor := range step.Cursors {
		rest[i] = lists[i][cursor:]
	}
	return rest
}

func TestStepsFollowTheTextbookMerge(t *testing.T) {
	for seed := range uint64(300) {
		lists := randomLists(rand.New(rand.NewPCG(seed, 0)))
		merged, heads := textbookMerge(lists...)
		steps := slices.Collect(c3.Steps(lists...))
		if len(steps) != len(merged)+min(len(heads), 1) {
			t.Fatalf("%v: %d steps to %v, stuck at %v", lists, len(steps), merged, heads)
		}
		for i, step := range steps {
			rest := remains(lists, step)
			var skipped []c3.Skip[int]
			chosen := -1
			for j, list := range rest {
				if len(list) == 0 || slices.ContainsFunc(skipped, func(s c3.Skip[int]) bool { return s.Head == list[0] }) {
					continue
				}
				blocker := slices.IndexFunc(rest, func(l []int) bool { return len(l) > 0 && slices.Contains(l[1:], list[0]) })
				if blocker < 0 {
					chosen = j
					break
				}
				skipped = append(skipped, c3.Skip[int]{Head: list[0], List: j, Blocker: blocker})
			}
			if !slices.Equal(step.Merged, merged[:i]) || !slices.Equal(step.Skipped, skipped) || step.List != chosen ||
				!step.Stuck() && step.Taken != merged[i] {
				t.Fatalf("%v: step %d is %+v; want skips %v and list %d", lists, i, step, skipped, chosen)
			}
		}
	}
}
