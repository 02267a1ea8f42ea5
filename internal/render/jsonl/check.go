package jsonl

import (
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/source"
)

type findingRow struct {
	Rule     string           `json:"rule"`
	Severity explain.Severity `json:"severity"`
	File     string           `json:"file"`
	Cell     int              `json:"cell,omitempty"`
	Line     int              `json:"line"`
	Column   int              `json:"column"`
	Class    *string          `json:"class"`
	Message  string           `json:"message"`
	Notes    []noteRow        `json:"notes"`
	Fix      *fixRow          `json:"fix"`
}

type adviceRow struct {
	Message string   `json:"message"`
	Effects []string `json:"effects"`
}

func newAdviceRow(fix *explain.Fix) *adviceRow {
	if fix == nil {
		return nil
	}
	return &adviceRow{fix.Message, append([]string{}, fix.Effects...)}
}

type fixRow struct {
	*adviceRow
	Safe  bool      `json:"safe"`
	Edits []editRow `json:"edits"`
}

type editRow struct {
	placeRow
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	Text      string `json:"text"`
}

// Finding prints a finding and its fix, which may be nil.
func (p *Printer) Finding(f *check.Finding, fix *fix.Fix) {
	row := findingRow{f.Rule, f.Severity, p.project.Display(f.Path), f.Cell, f.Line, f.Column, nil, f.Message, p.noteRows(f.Notes), nil}
	if f.Statement != nil {
		row.Class = &f.Statement.Name
	}
	if fix != nil {
		row.Fix = &fixRow{newAdviceRow(&fix.Fix), fix.Safe, []editRow{}}
		for _, e := range fix.Edits {
			end, text := e.File.Locate(e.End), source.AsWritten(e.File, e.Start, e.Text)
			row.Fix.Edits = append(row.Fix.Edits, editRow{p.placeRow(e.Place), e.Locate().Column, end.Line, end.Column, text})
		}
	}
	p.print(row)
}

type ruleRow struct {
	Name     string           `json:"name"`
	Severity explain.Severity `json:"severity"`
	Summary  string           `json:"summary"`
	Page     string           `json:"page"`
}

// Rule prints a rule with its page.
func (p *Printer) Rule(rule *rules.Rule) {
	p.print(ruleRow{rule.Name, rule.Severity, rule.Summary, rule.Page()})
}
