package text

import (
	"fmt"
	"strings"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/term"
	"github.com/mro/mro/internal/verify"
)

// Verification puts what matters most last, where it stays in view.
func (p *Printer) Verification(report answer.Verification) {
	p.printImportFailures(report.Failures)
	by := map[verify.Verdict][]answer.Verified{}
	for _, c := range report.Classes {
		by[c.Verdict] = append(by[c.Verdict], c)
	}
	p.printUnreached(by[verify.Unreached])
	p.printVerdicts(term.Bold.Of("Partial, and no class at all"), by[verify.NoClass])
	p.printVerdicts(term.Good.Of("Partial, and the guess was right"), by[verify.Confirmed])
	p.printVerdicts(term.Warning.Of("Partial, and the guess was wrong"), by[verify.Corrected])
	p.printVerdicts(term.Bad.Of("CPython disagrees"), by[verify.Disagreed])

	t := report.Tally
	p.out.Line(term.Sprintf("Python %v imported %d of %s.", p.project.Env.Version,
		report.Modules-len(report.Failures), explain.Count(report.Modules, "module", "modules")))
	p.out.Line(term.Sprintf("%s compared: %d agreed, %d partial and now settled, %d disagreed. %d not reached.",
		explain.Count(t.Compared(), "class", "classes"),
		t[verify.Agreed], t[verify.Confirmed]+t[verify.Corrected], t[verify.Disagreed], t[verify.Unreached]))
	if n := t[verify.NoClass]; n > 0 {
		p.out.Line(term.Plain(explain.Count(n, "other statement makes", "other statements make") + " no class."))
	}
	if t.Compared() > 0 {
		p.out.Line(term.Bold.Of(fmt.Sprintf("%s right, %s wrong while sure, %s right but partial",
			percent(t.Right(), t.Compared()), percent(t[verify.Disagreed], t.Compared()), percent(t[verify.Confirmed], t.Compared()))))
	}
}

// percent never rounds to all or to nothing.
func percent(part, whole int) string {
	share := 100 * float64(part) / float64(whole)
	if 0 < part && part < whole {
		share = min(max(share, 0.01), 99.99)
	}
	return fmt.Sprintf("%.2f%%", share)
}

// printImportFailures gives each cause once, since one missing package can fail hundreds of modules.
func (p *Printer) printImportFailures(failures []verify.Failure) {
	if len(failures) == 0 {
		return
	}
	cause := func(f verify.Failure) term.Text {
		if f.RaisedIn == "" {
			return term.Red.Of(oneLine(f.Reason))
		}
		return term.Red.Of(oneLine(f.Reason)) + "  " + term.Dim.Of(fmt.Sprintf("%s:%s", p.project.Short(f.RaisedIn), f.RaisedAt))
	}
	p.out.Line(term.Bold.Of("Failed to import"))
	for _, group := range groupBy(failures, cause) {
		modules := make([]term.Text, len(group))
		for i, f := range group {
			modules[i] = term.Plain(f.Module)
		}
		p.out.Line("  " + cause(group[0]))
		p.out.Wrap("    ", "    ", modules)
	}
	p.out.Line("")
}

// printUnreached has one entry for each module, in which all have the same reason.
func (p *Printer) printUnreached(classes []answer.Verified) {
	if len(classes) == 0 {
		return
	}
	p.out.Line(term.Bold.Of("Not reached"))
	var names []term.Text
	for i, c := range classes {
		names = append(names, term.Plain(strings.TrimPrefix(c.Name, c.Module+".")))
		if i+1 == len(classes) || classes[i+1].Path != c.Path {
			p.out.Line("  " + term.Dim.Of(p.project.Short(c.Path)) + "  " + term.Plain(c.Reason))
			p.out.Wrap("    ", "    ", names)
			names = nil
		}
	}
	p.out.Line("")
}

func (p *Printer) printVerdicts(heading term.Text, classes []answer.Verified) {
	if len(classes) == 0 {
		return
	}
	p.out.Line(heading)
	for _, c := range classes {
		p.out.Line("  " + p.where(c.Place) + "  " + term.Bold.Of(c.Name))
		if c.Verdict != verify.Corrected && c.Verdict != verify.Disagreed {
			continue
		}
		p.printOutcome("mro      ", c.Ours, c.Actual)
		p.printOutcome("CPython  ", c.Actual, c.Ours)
	}
	p.out.Line("")
}

// printOutcome highlights the classes that the other outcome doesn't have in the same place, counting from either end.
func (p *Printer) printOutcome(label term.Text, outcome, other verify.Outcome) {
	label = "    " + label
	switch {
	case outcome.Error != "":
		p.out.Line(label + term.Plain("TypeError: "+oneLine(outcome.Error)))
	case len(outcome.MRO) == 0:
		p.out.Line(label + "an object that is no class")
	default:
		words := make([]term.Text, len(outcome.MRO))
		for i, name := range outcome.MRO {
			words[i] = term.Yellow.Of(name)
			otherHasAt := func(j int) bool { return 0 <= j && j < len(other.MRO) && other.MRO[j] == name }
			if otherHasAt(i) || otherHasAt(i+len(other.MRO)-len(outcome.MRO)) {
				words[i] = term.Plain(name)
			}
		}
		p.out.Wrap(label, term.Spaces(label.Width()), words)
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
