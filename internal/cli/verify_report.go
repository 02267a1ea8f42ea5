package cli

import (
	"fmt"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/term"
	"github.com/mro/mro/internal/verify"
)

// verdictImportFailed marks the rows that are about a module.
const verdictImportFailed = "import-failed"

func (a *app) verifyJSON(report *verify.Report) {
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
		}{c.Verdict, a.namedRow(c.Name, c.Place(), c.Class), nil, c.Reason}
		if c.Verdict != verify.Unreached {
			row.Actual = &outcomeRow{append([]string{}, c.Actual.MRO...), c.Actual.Error}
		}
		a.printJSON(row)
	}
	for _, f := range report.Failures {
		row := struct {
			Verdict string `json:"verdict"`
			Name    string `json:"name"`
			placeRow
			Reason string   `json:"reason"`
			Raised placeRow `json:"raised,omitzero"`
		}{verdictImportFailed, f.Module, placeRow{File: a.project.Display(f.Path)}, f.Reason, placeRow{}}
		if f.RaisedIn != "" {
			row.Raised = placeRow{a.project.Display(f.RaisedIn), f.RaisedAt}
		}
		a.printJSON(row)
	}
}

// verifyText puts what matters most last, where it stays in view.
func (a *app) verifyText(report *verify.Report) {
	a.printImportFailures(report.Failures)
	by := map[verify.Verdict][]verify.Class{}
	for _, c := range report.Classes {
		by[c.Verdict] = append(by[c.Verdict], c)
	}
	a.printUnreached(by[verify.Unreached])
	a.printVerdicts(term.Bold.Of("Partial, and no class at all"), by[verify.NoClass])
	a.printVerdicts(term.Good.Of("Partial, and the guess was right"), by[verify.Confirmed])
	a.printVerdicts(term.Warning.Of("Partial, and the guess was off"), by[verify.Corrected])
	a.printVerdicts(term.Bad.Of("CPython disagrees"), by[verify.Disagreed])

	t := report.Tally()
	a.out.Line(term.Sprintf("Python %v imported %d of %s.", a.project.Env.Version,
		report.Modules-len(report.Failures), explain.Count(report.Modules, "module", "modules")))
	a.out.Line(term.Sprintf("%s compared: %d agreed, %d partial and now settled, %d disagreed. %d not reached.",
		explain.Count(t.Compared(), "class", "classes"),
		t[verify.Agreed], t[verify.Confirmed]+t[verify.Corrected], t[verify.Disagreed], t[verify.Unreached]))
	if n := t[verify.NoClass]; n > 0 {
		a.out.Line(term.Plain(explain.Count(n, "other statement makes", "other statements make") + " no class."))
	}
	if t.Compared() > 0 {
		a.out.Line(term.Bold.Of(fmt.Sprintf("%s right, %s wrong while sure, %s right but partial",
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
func (a *app) printImportFailures(failures []verify.Failure) {
	if len(failures) == 0 {
		return
	}
	var causes []term.Text
	modules := map[term.Text][]term.Text{}
	for _, f := range failures {
		cause := term.Red.Of(oneLine(f.Reason))
		if f.RaisedIn != "" {
			cause += "  " + term.Dim.Of(fmt.Sprintf("%s:%d", a.project.Short(f.RaisedIn), f.RaisedAt))
		}
		if modules[cause] == nil {
			causes = append(causes, cause)
		}
		modules[cause] = append(modules[cause], term.Plain(f.Module))
	}
	a.out.Line(term.Bold.Of("Failed to import"))
	for _, cause := range causes {
		a.out.Line("  " + cause)
		a.out.Wrap("    ", "    ", modules[cause])
	}
	a.out.Line("")
}

// printUnreached has one entry for each module, in which all have the same reason.
func (a *app) printUnreached(classes []verify.Class) {
	if len(classes) == 0 {
		return
	}
	a.out.Line(term.Bold.Of("Not reached"))
	var names []term.Text
	for i, c := range classes {
		names = append(names, term.Plain(strings.TrimPrefix(c.Name, c.Module.Name+".")))
		if i+1 == len(classes) || classes[i+1].Module != c.Module {
			a.out.Line("  " + term.Dim.Of(a.project.Short(c.Module.Path)) + "  " + term.Plain(c.Reason))
			a.out.Wrap("    ", "    ", names)
			names = nil
		}
	}
	a.out.Line("")
}

func (a *app) printVerdicts(heading term.Text, classes []verify.Class) {
	if len(classes) == 0 {
		return
	}
	a.out.Line(heading)
	for _, c := range classes {
		a.out.Line("  " + a.where(c.Place()) + "  " + term.Bold.Of(c.Name))
		if c.Verdict != verify.Corrected && c.Verdict != verify.Disagreed {
			continue
		}
		answer := verify.Outcome{MRO: fullNames(c.Class.MRO())}
		if c.Class.Failure != nil {
			answer.Error = c.Class.Failure.Message
		}
		a.printOutcome("mro      ", answer, c.Actual)
		a.printOutcome("CPython  ", c.Actual, answer)
	}
	a.out.Line("")
}

// printOutcome highlights the classes that the other outcome doesn't have in the same place, counting from either end.
func (a *app) printOutcome(label term.Text, outcome, other verify.Outcome) {
	label = "    " + label
	switch {
	case outcome.Error != "":
		a.out.Line(label + term.Plain("TypeError: "+oneLine(outcome.Error)))
	case len(outcome.MRO) == 0:
		a.out.Line(label + "an object that is no class")
	default:
		words := make([]term.Text, len(outcome.MRO))
		for i, name := range outcome.MRO {
			words[i] = term.Yellow.Of(name)
			if j := i + len(other.MRO) - len(outcome.MRO); i < len(other.MRO) && other.MRO[i] == name || j >= 0 && other.MRO[j] == name {
				words[i] = term.Plain(name)
			}
		}
		a.out.Wrap(label, term.Spaces(label.Width()), words)
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
