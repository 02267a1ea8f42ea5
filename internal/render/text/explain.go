package text

import (
	"slices"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// Explainer prints explanations, one after another.
type Explainer struct {
	*Printer
	unfold  bool // every step of a long merge
	printed bool // some section, so that the next needs an empty line
}

// Explainer returns one that folds long merges, unless told to unfold them.
func (p *Printer) Explainer(unfold bool) *Explainer { return &Explainer{Printer: p, unfold: unfold} }

func (e *Explainer) section() {
	if e.printed {
		e.out.Line("")
	}
	e.printed = true
}

// Explanation prints each part that one has.
func (e *Explainer) Explanation(x answer.Explanation) {
	if x.ThenAs != "" {
		e.section()
		e.out.Line(term.Sprintf("mro(%s) = [%[1]s] + mro(%s)", x.Label, x.ThenAs))
	}
	if x.Merge != nil {
		e.printMerge(x.Merge)
	}
	if x.FailedAncestor != "" {
		e.section()
		e.out.Line(term.Bold.Of(x.Label) + term.Sprintf(" inherits from %s, so it cannot be created either.", x.FailedAncestor))
	}
	e.printReason(x.Reason)
	if x.Shortcut != nil {
		e.printShortcut(x.Shortcut)
	}
	if x.Guessed {
		e.section()
		e.out.Line(term.Bold.Of(x.Label) + statusLabel(resolve.Partial))
	}
	e.printDoubts(x.Doubts)
}

// printMerge prints why a class fails, if it does, and its derivation.
func (e *Explainer) printMerge(merge *answer.Merge) {
	e.section()
	m := newMergePrinter(e.out, merge)
	switch {
	case merge.Failure == nil && merge.Lists == nil:
		m.result(m.lead(), merge.MRO)
	case merge.Failure == nil:
		m.print(e.unfold)
	case merge.Lists == nil:
		e.Diagnostic(*merge.Failure)
	default: // the fix comes last, after the merge that gets stuck
		failure := *merge.Failure
		failure.Fix = nil
		e.Diagnostic(failure)
		e.section()
		m.print(e.unfold)
		if fix := merge.Failure.Fix; fix != nil {
			e.section()
			e.printFix(fix)
		}
	}
}

func (e *Explainer) printReason(reason *answer.Reason) {
	if reason != nil {
		e.section()
		e.out.Paragraph("", term.Bold, reason.Message)
		e.Notes(reason.Notes)
	}
}

func (e *Explainer) printShortcut(s *answer.Shortcut) {
	e.section()
	e.out.Paragraph(term.Bold.Of("The shortcut:")+" ", "", explain.ShortcutRule)
	e.printWalk(s)
	e.section()
	rows := [][]term.Text{{"", term.Bold.Of("shortcut"), term.Bold.Of("C3")}}
	for i, guess := range s.Order {
		switch number := term.Ordinal(i+1, len(s.Order)); {
		case i >= len(s.MRO):
			rows = append(rows, []term.Text{number, term.Plain(guess.Label)})
		case s.MRO[i] == guess:
			rows = append(rows, []term.Text{number, term.Plain(guess.Label), term.Plain(guess.Label)})
		default:
			rows = append(rows, []term.Text{number, term.Red.Of(guess.Label), term.Green.Of(s.MRO[i].Label), term.Dim.Of("differs")})
		}
	}
	e.out.Table("  ", rows)
	e.section()
	switch {
	case slices.Equal(s.Order, s.MRO):
		e.out.Line(term.Good.Of("The shortcut agrees with C3 here.") + " It does not always.")
	case len(s.MRO) == 0:
		e.out.Line(term.Bad.Of("The shortcut disagrees with Python:") + " it gives an order to a class that cannot be created.")
	default:
		e.out.Line(term.Bad.Of("The shortcut disagrees with C3,") + " which is what Python uses.")
		e.printReason(s.Reason)
	}
}

// printWalk prints a line for each arrow, indented under the class that it leaves.
func (e *Explainer) printWalk(s *answer.Shortcut) {
	reached := 1
	rows := [][]term.Text{{term.Ordinal(reached, len(s.Order)), term.Plain(s.Order[0].Label)}}
	for _, arrow := range s.Arrows {
		if arrow.Later > 0 {
			remark := term.Dim.Of("skipped: " + explain.Count(arrow.Later, "later arrow leads", "later arrows lead") + " to it")
			rows = append(rows, []term.Text{"", treeIndent(arrow.Depth) + term.Dim.Of(arrow.To.Label), remark})
			continue
		}
		reached++
		rows = append(rows, []term.Text{term.Ordinal(reached, len(s.Order)), treeIndent(arrow.Depth) + term.Plain(arrow.To.Label)})
	}
	e.out.Table("  ", rows)
}
