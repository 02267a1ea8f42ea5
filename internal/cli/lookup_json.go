package cli

import (
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

type lookupRow struct {
	memberRow
	Chain   []linkRow `json:"chain"`
	Skipped []string  `json:"skipped,omitempty"`
	Setter  []linkRow `json:"setter,omitempty"`
	Deleter []linkRow `json:"deleter,omitempty"`

	// For a name that isn't found.
	Assigned  []definitionRow `json:"assigned,omitempty"`
	Fallback  definitionRow   `json:"fallback,omitzero"`
	Metaclass definitionRow   `json:"metaclass,omitzero"`
	Nearest   []string        `json:"nearest,omitempty"`

	// With --overrides.
	Overrides []definitionRow `json:"overrides,omitzero"`
	Landings  []landingRow    `json:"landings,omitempty"`
}

type linkRow struct {
	definitionRow
	Least int       `json:"least"`
	Most  int       `json:"most"`
	Calls []callRow `json:"calls"`
}

type callRow struct {
	Form        members.Form `json:"form"`
	Line        int          `json:"line,omitempty"`
	To          *int         `json:"to"` // an index into the chain
	Conditional bool         `json:"conditional"`
	Loop        bool         `json:"loop,omitempty"`
	Cycle       bool         `json:"cycle,omitempty"`
}

type landingRow struct {
	definitionRow
	Status  resolve.Status `json:"status"`
	Classes []string       `json:"classes"`
}

func (l *lookup) row(member *members.Member) lookupRow {
	chains := l.index.Chains(member)
	row := lookupRow{memberRow: l.memberRow(member, members.DoubtsOf(chains)), Skipped: ownerNames(chains[0].Skipped)}
	for _, chain := range chains {
		switch chain.Accessor {
		case members.Get:
			row.Chain = l.linkRows(chain)
		case members.Set:
			row.Setter = l.linkRows(chain)
		case members.Delete:
			row.Deleter = l.linkRows(chain)
		}
	}
	if member.Winner() == nil {
		absence := l.index.Explain(member.Class, member.Name)
		row.Fallback, row.Metaclass, row.Nearest = l.definitionRow(absence.Fallback), l.definitionRow(absence.OnMetaclass), absence.Nearest
		for _, assignment := range absence.Assignments {
			in := l.definitionRow(assignment.In)
			in.placeRow = l.placeRow(assignment.Place)
			row.Assigned = append(row.Assigned, in)
		}
	}
	if l.around != nil {
		l.addBelow(&row, member)
	}
	return row
}

func (l *lookup) addBelow(row *lookupRow, member *members.Member) {
	below := l.around.Descendants(member.Class)
	row.Overrides = []definitionRow{}
	for _, d := range l.index.Overrides(member.Class, member.Name, below) {
		row.Overrides = append(row.Overrides, l.definitionRow(d))
	}
	for _, call := range l.superCalls(member) {
		for _, to := range l.index.Destinations(call, below) {
			row.Landings = append(row.Landings, landingRow{l.definitionRow(to.Definition), members.StatusOf(to.Doubts), fullNames(to.Classes)})
		}
	}
}

func (l *lookup) linkRows(chain *members.Chain) []linkRow {
	rows := make([]linkRow, len(chain.Links))
	for i, link := range chain.Links {
		rows[i] = linkRow{l.definitionRow(link.Definition), link.Runs.Least, link.Runs.Most, make([]callRow, len(link.Steps))}
		rows[i].placeRow = l.placeRow(link.Start())
		for j, step := range link.Steps {
			rows[i].Calls[j] = callRow{step.Form, l.placeRow(step.Place).Line, nil, step.Conditional, step.InLoop, step.Cycle}
			if step.Target != nil {
				rows[i].Calls[j].To = &step.Target.Index
			}
		}
	}
	return rows
}
