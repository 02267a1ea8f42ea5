package c3_test

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mro/mro/c3"
)

func Example() {
	bases := map[string][]string{"A": {"B", "C"}, "B": {"D", "E"}, "C": {"E", "F"}}
	graph := c3.NewGraph(func(node string) []string { return bases[node] })
	fmt.Println(graph.Linearize("A"))
	// Output: [A B D C E F] <nil>
}

func ExampleMerge() {
	fmt.Println(c3.Merge([]int{1, 3, 4}, []int{2, 3, 5}))
	fmt.Println(c3.Merge([]int{1, 2, 3}, []int{3, 2}))
	// Output:
	// [1 2 3 4 5] <nil>
	// [] c3: no consistent order for [2 3]
}

func ExampleSteps() {
	lists := [][]string{{"B", "D", "E"}, {"C", "E", "F"}, {"B", "C"}}
	for step := range c3.Steps(lists...) {
		for _, skip := range step.Skipped {
			fmt.Println(skip.Head, "must wait: it is in the tail of", lists[skip.Blocker][step.Cursors[skip.Blocker]:])
		}
		fmt.Println(step.Merged, "takes", step.Taken)
	}
	// Output:
	// [] takes B
	// [B] takes D
	// E must wait: it is in the tail of [C E F]
	// [B D] takes C
	// [B D C] takes E
	// [B D C E] takes F
}

func ExampleConflictError_Cycle() {
	bases := map[string][]string{"A": {"X", "Y"}, "B": {"Y", "X"}, "C": {"B"}, "Z": {"A", "C"}}
	_, err := c3.NewGraph(func(node string) []string { return bases[node] }).Linearize("Z")
	fmt.Println(err)
	if conflict, ok := errors.AsType[*c3.ConflictError[string]](err); ok {
		for _, constraint := range conflict.Cycle() {
			for _, link := range constraint.Links {
				fmt.Println(link.Before, "before", link.After, "by", link.Cause, "in", link.Node, link.Path)
			}
		}
	}
	// Output:
	// c3: the bases of Z allow no consistent order for [X Y]
	// X before Y by base order in A [Z A]
	// Y before X by base order in B [Z C B]
}

func ExampleGraph_Why() {
	bases := map[string][]string{"A": {"B", "C"}, "B": {"D", "E"}, "C": {"E", "F"}}
	graph := c3.NewGraph(func(node string) []string { return bases[node] })
	for _, other := range []string{"F", "C"} {
		constraint, _ := graph.Why("A", "D", other)
		fmt.Println(constraint.Before, "before", constraint.After)
		for _, link := range constraint.Links {
			fmt.Println(" ", link.Before, "before", link.After, "by", link.Cause, "in", link.Node)
		}
	}
	// Output:
	// D before F
	//   D before E by base order in B
	//   E before F by base order in C
	// D before C
	//   D before C by tie-break in A
}

func ExampleGraph_Shortcut() {
	bases := map[string][]string{"C": {"A", "B"}, "D": {"C", "A"}}
	graph := c3.NewGraph(func(node string) []string { return bases[node] })
	walk, _ := graph.Shortcut("D")
	for _, arrow := range walk.Arrows {
		fmt.Println(arrow.From, "to", arrow.To, "followed:", arrow.Followed())
	}
	order, _ := graph.Linearize("D")
	fmt.Println(walk.Order, order, "agree:", slices.Equal(walk.Order, order))
	// Output:
	// D to C followed: true
	// C to A followed: false
	// C to B followed: true
	// D to A followed: true
	// [D C B A] [D C A B] agree: false
}

func ExampleGraph_With() {
	bases := map[string][]string{"B": {"X", "Y"}, "A": {"B"}}
	graph := c3.NewGraph(func(node string) []string { return bases[node] })
	fmt.Println(graph.With(c3.Edit[string]{Node: "B", Bases: []string{"Y", "X"}}).Linearize("A"))
	fmt.Println(graph.Linearize("A"))
	// Output:
	// [A B Y X] <nil>
	// [A B X Y] <nil>
}

func ExampleGraph_Repairs() {
	bases := map[string][]string{
		"Cart":     {"Cached", "Audited"},
		"Payment":  {"Audited", "Cached"},
		"Refund":   {"Payment"},
		"Checkout": {"Cart", "Payment"},
	}
	graph := c3.NewGraph(func(node string) []string { return bases[node] })
	for _, err := range graph.Repairs("Checkout", c3.RepairOptions[string]{}) {
		fmt.Println("in Checkout alone:", err)
	}
	options := c3.RepairOptions[string]{Editable: func(string) bool { return true }, Dependents: []string{"Refund"}}
	for repair, err := range graph.Repairs("Checkout", options) {
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(repair.Edits, "changes", repair.Changed)
	}
	// Output:
	// in Checkout alone: c3: no repair exists
	// [{Payment [Cached Audited]}] changes [Payment Refund]
	// [{Cart [Audited Cached]}] changes [Cart]
}

// A goal turns the search on an order that is valid but unwanted.
func ExampleGraph_Repairs_goal() {
	bases := map[string][]string{"Payroll": {"TemplateView", "LoginRequired"}, "TemplateView": {"View"}}
	graph := c3.NewGraph(func(node string) []string { return bases[node] })
	loginFirst := func(edited *c3.Graph[string]) bool {
		order, _ := edited.Linearize("Payroll")
		return slices.Index(order, "LoginRequired") < slices.Index(order, "View")
	}
	for repair, err := range graph.Repairs("Payroll", c3.RepairOptions[string]{Goal: loginFirst}) {
		fmt.Println(repair.Edits, err)
	}
	// Output: [{Payroll [LoginRequired TemplateView]}] <nil>
}
