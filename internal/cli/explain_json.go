package cli

import (
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

type explanationRow struct {
	classRow
	Lists    [][]string `json:"lists,omitempty"`
	Steps    []stepRow  `json:"steps,omitempty"`
	Cause    *causeRow  `json:"cause,omitempty"`
	Why      *whyRow    `json:"why,omitempty"`
	Shortcut []string   `json:"shortcut,omitempty"`
}

type stepRow struct {
	Take string    `json:"take,omitempty"` // left out where the merge is stuck
	Wait []waitRow `json:"wait,omitempty"`
}

type waitRow struct {
	Head string `json:"head"`
	Tail int    `json:"tail"` // the index of the list that blocks it
}

type causeRow struct {
	Rule    string     `json:"rule"`
	Message string     `json:"message"`
	Notes   []noteRow  `json:"notes"`
	Fix     *adviceRow `json:"fix,omitempty"`
}

type whyRow struct {
	Before string    `json:"before"`
	After  string    `json:"after"`
	Forced bool      `json:"forced"`
	Notes  []noteRow `json:"notes"`
}

func (e *explainer) row(class *resolve.Class, reason *explain.Reason) explanationRow {
	row := explanationRow{classRow: e.classRow(class)}
	if derivation, ok := explain.Derive(class); ok {
		for _, list := range derivation.Lists {
			row.Lists = append(row.Lists, fullNames(list))
		}
		for step := range derivation.Steps() {
			row.Steps = append(row.Steps, newStepRow(step))
		}
	}
	if class.Failure != nil {
		d := e.diagnose(class)
		row.Cause = &causeRow{d.Rule, d.Message, e.noteRows(d.Notes), newAdviceRow(d.Fix)}
	}
	if reason != nil {
		row.Why = &whyRow{reason.Before.Name(), reason.After.Name(), reason.Forced, e.noteRows(reason.Notes)}
	}
	if e.shortcut {
		row.Shortcut = fullNames(explain.ShortcutOf(class).Order)
	}
	return row
}

func newStepRow(step explain.Step) (row stepRow) {
	if !step.Stuck() {
		row.Take = step.Taken.Name()
	}
	for _, skip := range step.Skipped {
		row.Wait = append(row.Wait, waitRow{skip.Head.Name(), skip.Blocker})
	}
	return row
}
