package view

import (
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// The playground sums up only so much, so that the merge stays on the first screen.
const (
	mostRuns  = 4
	mostTurns = 16
)

// Run says in one line which definitions of a member run.
type Run struct {
	Name      string
	Attribute bool     // it holds a value, and no code
	Turns     []Turn   // in the order in which they start; one that runs twice is there twice
	Skipped   []string // the classes of those that never run
	Partial   bool
}

// Turn is one definition running, or a call that reaches none.
type Turn struct {
	Label string
	Tone  members.Tone
	Maybe bool // it depends on a condition
}

// runs sums up the members that the playground's code defines, those with the most definitions first.
// It also returns how many it leaves out.
func (b *builder) runs(class *resolve.Class) (runs []Run, more int) {
	isWritten := func(d *members.Definition) bool {
		return d.Place.File != nil && d.Place.File.Path == playgroundPath && d.AddedBy == ""
	}
	var written []*members.Member
	for _, member := range b.index.All(class) {
		if slices.ContainsFunc(member.Definitions, isWritten) {
			written = append(written, member)
		}
	}
	slices.SortStableFunc(written, func(a, b *members.Member) int { return len(b.Definitions) - len(a.Definitions) })
	names := explain.NamesOf(class)
	for _, member := range written[:min(len(written), mostRuns)] {
		runs = append(runs, runOf(b.index.Chain(class, member.Name), names))
	}
	return runs, len(written) - len(runs)
}

func runOf(chain *members.Chain, names explain.Names) Run {
	run := Run{Name: chain.Name, Attribute: !chain.Winner().Kind.Runs(), Partial: chain.Status() != resolve.Exact}
	var follow func(link *members.Link, maybe bool)
	follow = func(link *members.Link, maybe bool) {
		run.Turns = append(run.Turns, Turn{labelOf(link.Definition, chain.Member, names), members.Good, maybe})
		for _, step := range link.Steps {
			switch maybe := maybe || step.Conditional; {
			case len(run.Turns) > mostTurns:
			case step.Cycle:
				run.Turns = append(run.Turns, Turn{labelOf(step.Target.Definition, chain.Member, names) + " again", members.Warning, maybe})
			case step.Target != nil:
				follow(step.Target, maybe)
			case len(step.Doubts) > 0:
				run.Turns = append(run.Turns, Turn{"unknown", members.Doubt, maybe})
			case !step.Guarded:
				run.Turns = append(run.Turns, Turn{"not found", members.Bad, maybe})
			}
		}
	}
	follow(chain.Links[0], false)
	if len(run.Turns) > mostTurns {
		run.Turns = append(run.Turns[:mostTurns], Turn{Label: omission})
	}
	for _, d := range chain.Skipped {
		if !members.Universal(d) && len(run.Skipped) < mostTurns {
			run.Skipped = append(run.Skipped, names.Of(d.Owner))
		}
	}
	return run
}
