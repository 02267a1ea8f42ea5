package jsonl

import (
	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/verify"
)

// verdictImportFailed marks the rows that are about a module.
const verdictImportFailed = "import-failed"

// Verification prints each class with its verdict, and then each module that failed to import.
func (p *Printer) Verification(report answer.Verification) {
	type outcomeRow struct {
		MRO   []string `json:"mro"`
		Error string   `json:"error,omitempty"`
	}
	for _, c := range report.Classes {
		row := struct {
			Verdict verify.Verdict `json:"verdict"`
			classRow
			Actual *outcomeRow `json:"actual,omitempty"`
			Reason string      `json:"reason,omitempty"`
		}{c.Verdict, p.classRow(c.Class), nil, c.Reason}
		if c.Verdict != verify.Unreached {
			row.Actual = &outcomeRow{append([]string{}, c.Actual.MRO...), c.Actual.Error}
		}
		p.print(row)
	}
	for _, f := range report.Failures {
		row := struct {
			Verdict string `json:"verdict"`
			Name    string `json:"name"`
			placeRow
			Reason string   `json:"reason"`
			Raised placeRow `json:"raised,omitzero"`
		}{verdictImportFailed, f.Module, placeRow{File: p.project.Display(f.Path)}, f.Reason, placeRow{}}
		if f.RaisedIn != "" {
			row.Raised = placeRow{p.project.Display(f.RaisedIn), f.RaisedAt.Cell, f.RaisedAt.Line}
		}
		p.print(row)
	}
}
