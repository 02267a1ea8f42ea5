package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/term"
)

// report prints the findings and a summary, which may start with what was done.
func (c *checker) report(result *check.Result, done string) error {
	summary := c.log
	result.Fixes(result.Findings)
	switch *c.format {
	case formatJSONL:
		for _, f := range result.Findings {
			c.printJSON(c.findingRow(f, result.Fix(f)))
		}
	case formatSARIF:
		c.printSARIF(result)
	case formatGitHub:
		for _, f := range result.Findings {
			c.printAnnotation(f, result.Fix(f))
		}
	default:
		for _, f := range result.Findings {
			c.printFinding(f, result.Fix(f))
		}
		summary = c.out
	}
	if done != "" {
		summary.Line(term.Good.Of(done))
	}
	c.printSummary(summary, result)
	var mistakes []error
	for _, module := range result.Classes.Modules {
		mistakes = append(mistakes, result.Mistakes(module)...)
	}
	_ = c.out.Flush() // so that it comes first on a terminal; Run reports a failure
	c.reportProblems(mistakes)
	switch {
	case len(mistakes) > 0:
		return errors.New("mend " + explain.Count(len(mistakes), "comment", "comments") + " above")
	case len(result.Findings) > 0:
		return errFound
	}
	return nil
}

func (c *checker) printFinding(f *check.Finding, fix *check.Fix) {
	d := f.Diagnostic
	if fix != nil {
		d.Fix = &fix.Fix
	}
	c.out.Diagnostic(c.project, d)
	c.out.Line("")
}

func (c *checker) printSummary(to *term.Printer, result *check.Result) {
	counts := map[explain.Severity]int{}
	for _, f := range result.Findings {
		counts[f.Severity]++
	}
	var found []string
	for _, severity := range []explain.Severity{explain.Error, explain.Warning} {
		if n := counts[severity]; n > 0 {
			found = append(found, explain.Count(n, string(severity), string(severity)+"s"))
		}
	}
	scope := " in " + explain.Count(len(result.Classes.Definitions), "class", "classes") + " of " + explain.Count(len(result.Classes.Modules), "file", "files") + "."
	if len(found) == 0 {
		to.Line(term.Good.Of("No findings") + term.Plain(scope))
	} else {
		to.Line(term.Bold.Of("Found "+explain.List(found)) + term.Plain(scope))
	}
	c.printFixable(to, result)
	for _, unchecked := range check.CountUnchecked(result.Classes.Definitions) {
		to.Line(term.Sprintf("%s went unchecked because of %s.", explain.Count(unchecked.Classes, "class", "classes"), unchecked.Reason))
	}
}

func (c *checker) printFixable(to *term.Printer, result *check.Result) {
	bySafety := map[bool]int{}
	for _, f := range result.Findings {
		if fix := result.Fix(f); fix != nil && len(fix.Edits) > 0 {
			bySafety[fix.Safe]++
		}
	}
	if n := bySafety[true]; n > 0 {
		to.Line(term.Sprintf("%d can be fixed with --fix.", n))
	}
	if n := bySafety[false]; n > 0 {
		to.Line(term.Sprintf("%d can be fixed with --fix --unsafe-fixes, which may change classes that work today.", n))
	}
}

type findingRow struct {
	Rule     string           `json:"rule"`
	Severity explain.Severity `json:"severity"`
	File     string           `json:"file"`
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

func (a *app) findingRow(f *check.Finding, fix *check.Fix) findingRow {
	row := findingRow{f.Rule, f.Severity, a.project.Display(f.Path), f.Line, f.Column, nil, f.Message, a.noteRows(f.Notes), nil}
	if f.Definition != nil {
		row.Class = &f.Definition.Name
	}
	if fix != nil {
		row.Fix = &fixRow{newAdviceRow(&fix.Fix), fix.Safe, []editRow{}}
		for _, e := range fix.Edits {
			_, column := e.Position()
			endLine, endColumn := e.File.Position(e.End)
			row.Fix.Edits = append(row.Fix.Edits, editRow{a.placeRow(e.Place), column, endLine, endColumn, e.Text})
		}
	}
	return row
}

// findingLines returns a finding as plain lines: its message, its notes with their places, and its fix.
func (a *app) findingLines(f *check.Finding, fix *check.Fix) []string {
	lines := []string{f.Message}
	for _, note := range f.Notes {
		if where := explain.Where(a.project, note.Place); where != "" {
			note.Message += " (" + where + ")"
		}
		lines = append(lines, note.Message)
	}
	if fix != nil {
		lines = append(append(lines, "fix: "+fix.Message), fix.Effects...)
	}
	return lines
}

// printAnnotation prints a finding as a command for GitHub Actions.
func (c *checker) printAnnotation(f *check.Finding, fix *check.Fix) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	property := strings.NewReplacer(":", "%3A", ",", "%2C").Replace
	file := filepath.ToSlash(c.project.Display(f.Path))
	// The log shows the message alone, so that repeats the place.
	message := fmt.Sprintf("%s:%d:%d: %s", file, f.Line, f.Column, strings.Join(c.findingLines(f, fix), "\n"))
	c.out.Line(term.Sprintf("::%s file=%s,line=%d,col=%d,title=mro (%s)::%s", f.Severity, property(data(file)), f.Line, f.Column, f.Rule, data(message)))
}
