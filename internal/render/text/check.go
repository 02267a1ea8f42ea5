package text

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/term"
)

// othersNamed bounds the further classes that one entry names.
const othersNamed = 3

// Findings prints a group of findings that have one cause: the first with its fix, and a count of the rest.
func (p *Printer) Findings(findings []*check.Finding, fixes []*fix.Fix, group []int) {
	d, others := findings[group[0]].Diagnostic, group[1:]
	if fix := fixes[group[0]]; fix != nil {
		d.Fix = &fix.Fix
	}
	d.Notes = slices.Clone(d.Notes)
	if len(d.Notes) > 0 && d.Notes[0].Place == d.Place && d.Severity == explain.Warning {
		d.Notes[0] = explain.Note{Message: d.Notes[0].Message} // the snippet has just shown its code and its place
	}
	if len(others) > 0 {
		message := "the same goes for " + explain.Count(len(others), "more class", "more classes")
		if len(others) > othersNamed {
			message += ", which --format jsonl lists, such as"
		}
		d.Notes = append(d.Notes, explain.Note{Message: message})
	}
	for _, i := range others[:min(len(others), othersNamed)] {
		other := findings[i].Statement
		d.Notes = append(d.Notes, explain.Note{Message: other.BareName, Place: other.Header, Depth: 1})
	}
	p.Diagnostic(d)
	p.out.Line("")
}

// Summary prints what was done, if anything, and counts the findings, their fixes and the unchecked classes.
func (p *Printer) Summary(result *check.Result, fixes []*fix.Fix, done string) {
	if done != "" {
		p.out.Line(term.Good.Of(done))
	}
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
	scope := " in " + explain.Count(result.Totals.Classes, "class", "classes") + " of " + explain.Count(result.Totals.Files, "file", "files") + "."
	switch {
	case len(found) == 0 && result.Old > 0:
		p.out.Line(term.Good.Of("No new findings") + term.Plain(scope))
	case len(found) == 0:
		p.out.Line(term.Good.Of("No findings") + term.Plain(scope))
	default:
		p.out.Line(term.Bold.Of("Found "+explain.List(found)) + term.Plain(scope))
	}
	if result.Old > 0 {
		p.out.Line(term.Sprintf("Left out %s that the revision already had.", explain.Count(result.Old, "finding", "findings")))
	}
	p.printFixable(fixes)
	for _, some := range result.Totals.Unchecked {
		p.out.Line(term.Sprintf("%s not checked in full, because of %s.", explain.Count(some.Classes, "class was", "classes were"), some.Reason))
	}
}

// Forecast prints what would be done, and what would then be left.
func (p *Printer) Forecast(left *check.Result, fixes []*fix.Fix, would string) {
	p.out.Line(term.Plain(would))
	if len(left.Findings) > 0 {
		p.out.Line(term.Plain(explain.Count(len(left.Findings), "finding", "findings") + " would be left."))
		p.printFixable(fixes)
	}
}

func (p *Printer) printFixable(fixes []*fix.Fix) {
	bySafety := map[bool]int{}
	for _, fix := range fixes {
		if fix != nil && len(fix.Edits) > 0 {
			bySafety[fix.Safe]++
		}
	}
	if n := bySafety[true]; n > 0 {
		p.out.Line(term.Sprintf("%d can be fixed with --fix.", n))
	}
	if n := bySafety[false]; n > 0 {
		p.out.Line(term.Sprintf("%d can be fixed with --fix --unsafe-fixes, which may change classes that work today.", n))
	}
}

// Patch prints a diff byte for byte, so that patch can apply it; on a terminal, coloured and made harmless.
func (p *Printer) Patch(diff string) {
	if !p.out.Terminal {
		_, _ = p.out.WriteString(diff) // out keeps any failure to write
		return
	}
	for line := range strings.Lines(diff) {
		text := strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		if i := strings.IndexByte("+-@", line[0]); i >= 0 {
			p.out.Line([...]term.Style{term.Green, term.Red, term.Cyan}[i].Of(text))
		} else {
			p.out.Line(term.Plain(text))
		}
	}
}
