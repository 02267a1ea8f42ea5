package term

import (
	"strconv"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

// ChainRows returns a row for each definition: those that run, numbered in that order, and then the rest.
func ChainRows(p *project.Project, names explain.Names, chain *members.Chain) [][]Text {
	var rows [][]Text
	for _, link := range chain.Links {
		row := []Text{Ordinal(link.Index+1, len(chain.Links)), Plain(DefinitionName(names, link.Definition)), WhereIs(p, link.Definition), fate(link)}
		if link.Code != nil {
			row[2] = Dim.Of(explain.Where(p, link.Start()))
		}
		rows = append(rows, row)
	}
	for _, d := range chain.Skipped {
		state := Yellow.Of("never runs")
		switch {
		case !d.Kind.Runs():
			state = Dim.Of("hidden") + valueLabel(d)
		case len(chain.Doubts) > 0:
			state = Yellow.Of("is not seen to run")
		}
		rows = append(rows, []Text{Dim.Of("-").Right(len(strconv.Itoa(len(chain.Links)))), Dim.Of(DefinitionName(names, d)), WhereIs(p, d), state})
	}
	return rows
}

// DefinitionName spells a definition as Class.name.
func DefinitionName(names explain.Names, d *members.Definition) string {
	return names.Of(d.Owner) + "." + d.Name
}

// WhereIs says where a definition stands or, if it has no place, what its class is.
func WhereIs(p *project.Project, d *members.Definition) Text {
	if d.Place.File == nil {
		return Dim.Of(explain.Origin(p, d.Owner))
	}
	return Dim.Of(explain.Where(p, d.Place))
}

// GuessLabel follows an answer that has doubts.
func GuessLabel(doubts []*resolve.Doubt) Text {
	if len(doubts) == 0 {
		return ""
	}
	return "  " + Warning.Of("partial: a best guess")
}

// fate says how often a link runs, and what it does with the call.
func fate(link *members.Link) Text {
	if !link.Kind.Runs() {
		return Green.Of("in effect") + valueLabel(link.Definition)
	}
	text := runsLabel(link.Runs) + "; "
	if len(link.Steps) == 0 {
		return text + Passing(link.Definition, link.Flow)
	}
	var calls []Text
	for i, step := range link.Steps {
		if i > 0 && step.Target == link.Steps[i-1].Target && step.Excludes(link.Steps[i-1].Call) {
			continue
		}
		call := stepLabel(step, link.Index+1)
		switch {
		case i == 0:
			calls = append(calls, call)
		case step.Excludes(link.Steps[i-1].Call):
			calls = append(calls, " or "+call)
		default:
			calls = append(calls, ", then "+call)
		}
	}
	if link.Flow.PassesOn() {
		return text + "calls " + Join(calls, "")
	}
	return text + "may call " + Join(calls, "")
}

func runsLabel(runs members.Runs) Text {
	times := " " + strconv.Itoa(runs.Most) + " times"
	switch runs.Most {
	case 1:
		times = ""
	case 2:
		times = " twice"
	case members.MaxRuns:
		times += " or more"
	}
	style := Green
	if runs.Most > 1 {
		style = Warning
	}
	if runs.Least < runs.Most {
		return style.Of("may run" + times)
	}
	return style.Of("runs" + times)
}

// stepLabel spells a call, with the number of its target unless that is the next link.
func stepLabel(step members.Step, next int) Text {
	text := Plain(Callee(step.Call))
	if step.InLoop {
		text += " in a loop"
	}
	switch {
	case step.Target == nil && len(step.Doubts) > 0:
		return text + Yellow.Of(", which leads to unknown code")
	case step.Target == nil && step.Guarded:
		return text + " if it exists, which it doesn't"
	case step.Target == nil:
		return text + Bad.Of(", which finds nothing")
	case step.Cycle:
		return text + Bad.Of(", which goes back to "+strconv.Itoa(step.Target.Index+1))
	case step.Target.Index != next:
		return text + Sprintf(" (%d)", step.Target.Index+1)
	}
	return text
}

// Callee spells whom a call asks, as the source does.
func Callee(call *members.Call) string {
	switch {
	case call.OfInstance:
		return "super(type(self), self)"
	case call.Form == members.Super || call.Class == nil && call.Form != members.Direct:
		return "super()"
	case call.Class == nil:
		return "a computed class's " + call.Name
	case call.Form == members.Direct:
		return call.Class.BareName() + "." + call.Name
	}
	return "super(" + call.Class.BareName() + ", self)"
}

// Passing says whether a definition passes the call on, whatever class it is used in.
func Passing(d *members.Definition, flow *members.Flow) Text {
	switch {
	case len(flow.Calls) > 0 && flow.PassesOn():
		return Plain("calls " + Callee(flow.Calls[0]))
	case len(flow.Calls) > 0:
		return Plain("may call " + Callee(flow.Calls[0]))
	case !d.Kind.Runs():
		return Plain(string(d.Kind)) + valueLabel(d)
	case d.Opaque:
		return Yellow.Of("what it calls is unknown")
	case d.AddedBy != "":
		return Plain("added by " + d.AddedBy + ", and does not call super()")
	}
	return "does not call super()"
}

// valueWidth is where a long value is cut, in characters.
const valueWidth = 60

// ValueOf returns the start of what a definition is assigned, or nothing.
func ValueOf(d *members.Definition) Text {
	value := []rune(members.Value(d))
	if len(value) > valueWidth {
		return Plain(strings.TrimSpace(string(value[:valueWidth])) + "...")
	}
	return Plain(string(value))
}

func valueLabel(d *members.Definition) (label Text) {
	if value := ValueOf(d); value != "" {
		label = ": " + value
	}
	if d.AddedBy != "" {
		label += Plain(", from " + d.AddedBy)
	}
	return label
}
