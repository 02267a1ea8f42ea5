package jsonl

import (
	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

type lookupRow struct {
	memberRow
	Chain   []linkRow `json:"chain"`
	Skipped []string  `json:"skipped,omitempty"`
	Setter  []linkRow `json:"setter,omitempty"`
	Deleter []linkRow `json:"deleter,omitempty"`

	Field    definitionRow   `json:"field,omitzero"`
	Assigned []assignmentRow `json:"assigned,omitempty"`

	// For a name that isn't found.
	Fallback  definitionRow `json:"fallback,omitzero"`
	Metaclass definitionRow `json:"metaclass,omitzero"`
	Nearest   []string      `json:"nearest,omitempty"`

	// With --overrides.
	Overrides []definitionRow `json:"overrides,omitzero"`
	Landings  []landingRow    `json:"landings,omitempty"`
	Possible  []string        `json:"possible_subclasses,omitempty"`
}

type assignmentRow struct {
	definitionRow
	Initial bool `json:"initial,omitempty"`
}

type linkRow struct {
	definitionRow
	*runsRow                  // not in a trace
	Accessor members.Accessor `json:"accessor,omitempty"`
	Doubts   []doubtRow       `json:"doubts,omitempty"`
	Calls    []callRow        `json:"calls"`
}

type runsRow struct {
	Least int `json:"least"`
	Most  int `json:"most"`
}

type callRow struct {
	Form        members.Form `json:"form"`
	Cell        int          `json:"cell,omitempty"`
	Line        int          `json:"line,omitempty"`
	To          *int         `json:"to"` // an index into the chain
	Conditional bool         `json:"conditional"`
	Loop        bool         `json:"loop,omitempty"`
	Cycle       bool         `json:"cycle,omitempty"`
	Name        string       `json:"name,omitempty"`
	Conditions  []string     `json:"conditions,omitempty"`
	Computed    bool         `json:"computed,omitempty"`
	Callback    bool         `json:"callback,omitempty"`
	Through     string       `json:"through,omitempty"`
	Fault       string       `json:"fault,omitempty"`
	Doubts      []doubtRow   `json:"doubts,omitempty"`
}

type landingRow struct {
	definitionRow
	Status  resolve.Status `json:"status"`
	Classes []string       `json:"classes"`
}

// Lookup prints a member with its chains.
func (p *Printer) Lookup(l answer.Lookup) { p.print(p.lookupRow(l)) }

func (p *Printer) lookupRow(l answer.Lookup) lookupRow {
	row := lookupRow{
		memberRow: p.memberRow(l.Member),
		Fallback:  p.definitionRow(l.Absence.Fallback), Metaclass: p.definitionRow(l.Absence.OnMetaclass), Nearest: l.Absence.Nearest,
	}
	for _, skipped := range l.Chains[0].Skipped {
		row.Skipped = append(row.Skipped, skipped.Owner)
	}
	for _, chain := range l.Chains {
		switch chain.Accessor {
		case members.Get:
			row.Chain = p.linkRows(chain)
		case members.Set:
			row.Setter = p.linkRows(chain)
		case members.Delete:
			row.Deleter = p.linkRows(chain)
		}
	}
	for _, assignment := range l.Assignments {
		row.Assigned = append(row.Assigned, assignmentRow{p.definitionRow(assignment.Definition), assignment.Initial})
	}
	if l.Field != nil {
		if row.Field = p.definitionRow(l.Field.Definition); l.Winner.Name == "" {
			row.definitionRow = row.Field
		}
	}
	if l.Below != nil {
		p.addBelow(&row, l.Below)
	}
	return row
}

func (p *Printer) addBelow(row *lookupRow, below *answer.Below) {
	row.Overrides, row.Possible = []definitionRow{}, possibleNames(below.Possible)
	for _, override := range below.Overrides {
		row.Overrides = append(row.Overrides, p.definitionRow(override.Definition))
	}
	for _, call := range below.OpenCalls {
		for _, landing := range call.Landings {
			classes := make([]string, len(landing.Classes))
			for i, heir := range landing.Classes {
				classes[i] = heir.Name
			}
			row.Landings = append(row.Landings, landingRow{p.definitionRow(landing.Definition), members.StatusOf(landing.Doubts), classes})
		}
	}
}

func (p *Printer) linkRows(chain answer.Chain) []linkRow {
	rows := make([]linkRow, len(chain.Links))
	for i, link := range chain.Links {
		rows[i] = linkRow{definitionRow: p.definitionRow(link.Definition), Accessor: link.Accessor, Doubts: p.doubtRows(link.Unseen), Calls: []callRow{}}
		if link.Fate != nil {
			rows[i].runsRow = &runsRow{link.Runs.Least, link.Runs.Most}
		}
		for _, call := range link.Calls {
			rows[i].Calls = append(rows[i].Calls, p.callRow(call))
		}
	}
	return rows
}

func (p *Printer) callRow(call answer.Call) callRow {
	at := call.Place.Locate()
	row := callRow{
		Form: call.Form, Cell: at.Cell, Line: at.Line, To: call.To, Conditional: call.Conditional, Loop: call.InLoop, Cycle: call.Cycle,
		Name: call.Name, Computed: call.Computed, Callback: call.Callback, Through: call.Through.Code, Fault: call.Fault, Doubts: p.doubtRows(call.Doubts),
	}
	for _, condition := range call.Conditions {
		row.Conditions = append(row.Conditions, condition.String())
	}
	return row
}
