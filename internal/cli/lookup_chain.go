package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// printChain prints a row for each definition: those that run, numbered in that order, and then the rest.
func (l *lookup) printChain(names explain.Names, chain *members.Chain) {
	var rows [][]term.Text
	for _, link := range chain.Links {
		row := []term.Text{term.Ordinal(link.Index+1, len(chain.Links)), term.Plain(definitionName(names, link.Definition)), l.whereIs(link.Definition), fate(link)}
		if link.Code != nil {
			row[2] = l.where(link.Start())
		}
		rows = append(rows, row)
	}
	for _, d := range chain.Skipped {
		state := term.Yellow.Of("never runs")
		switch {
		case !d.Kind.Runs():
			state = term.Dim.Of("hidden") + valueLabel(d)
		case len(chain.Doubts) > 0:
			state = term.Yellow.Of("is not seen to run")
		}
		rows = append(rows, []term.Text{term.Dim.Of("-").Right(len(strconv.Itoa(len(chain.Links)))), term.Dim.Of(definitionName(names, d)), l.whereIs(d), state})
	}
	if !l.source {
		l.out.Table("  ", rows)
		return
	}
	for i, link := range chain.Links {
		parts := link.Parts
		if link.Kind == resolve.Property && link.Code != nil {
			parts = []resolve.Place{link.Code.Place()}
		} else if link.Code != nil && !slices.Contains(parts, link.Code.Place()) {
			parts = append([]resolve.Place{link.Code.Place()}, parts...) // an alias, after its original
		}
		if i > 0 {
			l.out.Line("")
		}
		if l.out.Table("  ", rows[i:i+1]); len(parts) > 0 {
			l.out.Line("")
			l.printSource("     ", parts)
		}
	}
	if len(chain.Skipped) > 0 {
		l.out.Line("")
		l.out.Table("  ", rows[len(chain.Links):])
	}
}

// fate says how often a link runs, and what it does with the call.
func fate(link *members.Link) term.Text {
	if !link.Kind.Runs() {
		return term.Green.Of("in effect") + valueLabel(link.Definition)
	}
	text := runsLabel(link.Runs) + "; "
	if len(link.Steps) == 0 {
		return text + passing(link.Definition, link.Flow)
	}
	var calls []term.Text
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
		return text + "calls " + term.Join(calls, "")
	}
	return text + "may call " + term.Join(calls, "")
}

func runsLabel(runs members.Runs) term.Text {
	times := " " + strconv.Itoa(runs.Most) + " times"
	switch runs.Most {
	case 1:
		times = ""
	case 2:
		times = " twice"
	case members.MaxRuns:
		times += " or more"
	}
	style := term.Green
	if runs.Most > 1 {
		style = term.Warning
	}
	if runs.Least < runs.Most {
		return style.Of("may run" + times)
	}
	return style.Of("runs" + times)
}

// stepLabel spells a call, with the number of its target unless that is the next link.
func stepLabel(step members.Step, next int) term.Text {
	text := term.Plain(callee(step.Call))
	if step.InLoop {
		text += " in a loop"
	}
	switch {
	case step.Target == nil && len(step.Doubts) > 0:
		return text + term.Yellow.Of(", which leads to unknown code")
	case step.Target == nil && step.Guarded:
		return text + " if it exists, which it doesn't"
	case step.Target == nil:
		return text + term.Bad.Of(", which finds nothing")
	case step.Cycle:
		return text + term.Bad.Of(", which goes back to "+strconv.Itoa(step.Target.Index+1))
	case step.Target.Index != next:
		return text + term.Sprintf(" (%d)", step.Target.Index+1)
	}
	return text
}

// callee spells whom a call asks, as the source does.
func callee(call *members.Call) string {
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

// passing says whether a definition passes the call on, whatever class it is used in.
func passing(d *members.Definition, flow *members.Flow) term.Text {
	switch {
	case len(flow.Calls) > 0 && flow.PassesOn():
		return term.Plain("calls " + callee(flow.Calls[0]))
	case len(flow.Calls) > 0:
		return term.Plain("may call " + callee(flow.Calls[0]))
	case !d.Kind.Runs():
		return term.Plain(string(d.Kind)) + valueLabel(d)
	case d.Opaque:
		return term.Yellow.Of("what it calls is unknown")
	case d.AddedBy != "":
		return term.Plain("added by " + d.AddedBy + ", and does not call super()")
	}
	return "does not call super()"
}

// valueWidth is where a long value is cut, in characters.
const valueWidth = 60

// valueOf returns the start of what a definition is assigned, or nothing.
func valueOf(d *members.Definition) term.Text {
	value := []rune(members.Value(d))
	if len(value) > valueWidth {
		return term.Plain(strings.TrimSpace(string(value[:valueWidth])) + "...")
	}
	return term.Plain(string(value))
}

func valueLabel(d *members.Definition) (label term.Text) {
	if value := valueOf(d); value != "" {
		label = ": " + value
	}
	if d.AddedBy != "" {
		label += term.Plain(", from " + d.AddedBy)
	}
	return label
}

// printSource prints whole statements, highlighted, each moved to stand at the indent.
func (a *app) printSource(indent term.Text, parts []resolve.Place) {
	for _, part := range parts {
		line, _ := part.Position()
		lead := part.File.Text[part.File.LineStart(line):part.Start]
		if strings.TrimSpace(lead) != "" {
			lead = ""
		}
		var source strings.Builder
		for text := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(part.File.Source(part))) {
			source.WriteString(strings.TrimPrefix(text, lead))
		}
		for _, text := range term.Highlight(source.String()) {
			if text != "" {
				text = indent + text
			}
			a.out.Line(text)
		}
	}
}
