package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// explainer answers mro explain.
type explainer struct {
	*app
	all, unfold, shortcut bool
	why                   string

	names   explain.Names
	printed bool // some section, so that the next needs an empty line
}

func (a *app) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain [CLASS]",
		Short: "Derive a class's MRO step by step, or say why it has none",
		Long: `Show how C3 arrives at a class's MRO, or where it gets stuck.

The merge takes the first head (a list's first class) that is in no list's tail (the rest),
removes it everywhere, and starts again from the first list.`,
		Example: `  mro explain -e 'A(B,C) B(D,E) C(E,F)'
  mro explain shop/views.py:41 --all
  mro explain django.views.generic.UpdateView --why FormMixin,View
  mro explain -e 'C(A,B) D(C,A)' --shortcut`,
		Args: cobra.MaximumNArgs(1),
	}
	a.takesClass(command)
	e, format, flags := &explainer{app: a}, formatFlag(command, formatText, formatJSONL), command.Flags()
	flags.BoolVar(&e.all, "all", false, "derive the ancestors first")
	flags.BoolVar(&e.unfold, "unfold", false, "print every step of a long merge, with its lists in full")
	flags.BoolVar(&e.shortcut, "shortcut", false, "show the depth-first rule of thumb beside C3")
	flags.StringVar(&e.why, "why", "", "say which class statements decide the order of `X,Y`")
	_ = command.RegisterFlagCompletionFunc("why", cobra.NoFileCompletions)
	command.RunE = func(command *cobra.Command, args []string) error {
		selection, err := a.selectClasses(command, optional(args))
		if err != nil {
			return err
		}
		reasons, err := e.reasons(selection.Classes)
		if err != nil {
			return err
		}
		e.print(selection.Classes, reasons, *format)
		return verdict(selection.Classes)
	}
	return command
}

// reasons answers --why for each class that has both X and Y. It fails if none has, unless one has no MRO at all.
func (e *explainer) reasons(classes []*resolve.Class) (map[*resolve.Class]*explain.Reason, error) {
	if e.why == "" {
		return nil, nil
	}
	x, y, ok := strings.Cut(e.why, ",")
	if x, y = strings.TrimSpace(x), strings.TrimSpace(y); !ok || x == "" || y == "" || x == y || strings.Contains(y, ",") {
		return nil, errors.New("--why takes two different classes of the MRO, as in --why FormMixin,View")
	}
	reasons := map[*resolve.Class]*explain.Reason{}
	var failure error
	for _, class := range classes {
		reason, err := reasonFor(class, x, y)
		if err == nil {
			reasons[class] = &reason
		} else if failure == nil {
			failure = err
		}
	}
	if len(reasons) == 0 && verdict(classes) == nil {
		return nil, failure
	}
	return reasons, nil
}

func reasonFor(class *resolve.Class, x, y string) (explain.Reason, error) {
	first, err := catalog.Ancestor(class, x)
	if err != nil {
		return explain.Reason{}, err
	}
	second, err := catalog.Ancestor(class, y)
	if err != nil {
		return explain.Reason{}, err
	}
	return explain.Why(class, first, second)
}

func (e *explainer) print(classes []*resolve.Class, reasons map[*resolve.Class]*explain.Reason, format string) {
	asked := map[*resolve.Class]bool{}
	for _, class := range classes {
		asked[class] = true
	}
	if e.all {
		classes, e.names = explain.Lineage(classes...), explain.NamesOf(classes...)
	}
	for _, class := range classes {
		switch {
		case !asked[class] && (class.Unknown || len(class.Bases) == 0):
		case e.why != "" && !e.all && reasons[class] == nil && explain.Refused(class) == nil:
		case format == formatJSONL:
			e.printJSON(e.row(class, reasons[class]))
		case asked[class]:
			e.printClass(class, reasons[class])
		default:
			e.printMerge(class, !e.unfold && len(class.Bases) == 1)
		}
	}
}

func (e *explainer) section() {
	if e.printed {
		e.out.Line("")
	}
	e.printed = true
}

func (e *explainer) printClass(class *resolve.Class, reason *explain.Reason) {
	if !e.all {
		e.names = explain.NamesOf(class)
	}
	if refused := explain.Refused(class); refused != nil && refused != class {
		if !e.all {
			e.printMerge(refused, false)
		}
		e.section()
		e.out.Line(term.Bold.Of(e.names.Of(class)) + term.Sprintf(" inherits from %s, so it cannot be created either.", e.names.Of(refused)))
		return
	}
	if e.all || class.Failure != nil || reason == nil && !e.shortcut {
		e.printMerge(class, false)
	}
	if reason != nil {
		e.printReason(*reason)
	}
	if e.shortcut {
		e.printShortcut(class)
	}
	if class.Status() == resolve.Partial && class.Failure == nil {
		e.section()
		e.out.Line(term.Bold.Of(e.names.Of(class)) + statusLabel(class))
	}
	e.printDoubts(class.Doubts())
}

// printMerge prints why a class fails, if it does, and its derivation: if brief, only the start and the end.
func (e *explainer) printMerge(class *resolve.Class, brief bool) {
	derivation, ok := explain.Derive(class)
	var fix *explain.Fix // it comes last, after the merge that gets stuck
	if class.Failure != nil {
		d := e.diagnose(class)
		if ok {
			fix, d.Fix = d.Fix, nil
		}
		e.section()
		if e.out.Diagnostic(e.project, d); !ok {
			return
		}
	}
	e.section()
	m := newMergePrinter(e.out, e.names, class)
	if ok {
		m.print(derivation, brief, e.unfold)
	} else {
		m.result(m.lead(), class.MRO())
	}
	if fix != nil {
		e.section()
		e.out.Fix(*fix)
	}
}

func (e *explainer) printReason(reason explain.Reason) {
	e.section()
	e.out.Paragraph("", term.Bold, reason.Message)
	e.out.Notes(e.project, reason.Notes)
}

func (e *explainer) printShortcut(class *resolve.Class) {
	s := explain.ShortcutOf(class)
	e.section()
	e.out.Paragraph(term.Bold.Of("The shortcut:")+" ", "", explain.ShortcutRule)
	e.printWalk(class, s)
	e.section()
	rows := [][]term.Text{{"", term.Bold.Of("shortcut"), term.Bold.Of("C3")}}
	for i, guess := range s.Order {
		row := []term.Text{term.Ordinal(i+1, len(s.Order)), term.Plain(e.names.Of(guess))}
		if i < len(s.MRO) && s.MRO[i] == guess {
			row = append(row, row[1])
		} else if i < len(s.MRO) {
			row = []term.Text{row[0], term.Red.Of(e.names.Of(guess)), term.Green.Of(e.names.Of(s.MRO[i])), term.Dim.Of("differs")}
		}
		rows = append(rows, row)
	}
	e.out.Table("  ", rows)
	e.section()
	switch {
	case s.Agrees():
		e.out.Line(term.Good.Of("The shortcut agrees with C3 here.") + " It does not always.")
	case s.MRO == nil:
		e.out.Line(term.Bad.Of("The shortcut disagrees with Python:") + " it gives an order to a class that cannot be created.")
	default:
		e.out.Line(term.Bad.Of("The shortcut disagrees with C3,") + " which is what Python uses.")
		guessed, actual := s.FirstDifference()
		if reason, err := explain.Why(class, actual, guessed); err == nil {
			e.printReason(reason)
		}
	}
}

// printWalk prints a line for each arrow, indented under the class that it leaves.
func (e *explainer) printWalk(class *resolve.Class, s explain.Shortcut) {
	depths, reached := map[*resolve.Class]int{}, 1
	rows := [][]term.Text{{term.Ordinal(1, len(s.Order)), term.Plain(e.names.Of(class))}}
	for _, arrow := range s.Arrows {
		depth := depths[arrow.From] + 1
		indent, name := term.Spaces(2*min(depth, treeDepth)), e.names.Of(arrow.To)
		if arrow.Followed() {
			depths[arrow.To] = depth
			reached++
			rows = append(rows, []term.Text{term.Ordinal(reached, len(s.Order)), indent + term.Plain(name)})
		} else {
			later := "pass: " + strconv.Itoa(arrow.Later) + " more to come"
			rows = append(rows, []term.Text{"", indent + term.Dim.Of(name), term.Dim.Of(later)})
		}
	}
	e.out.Table("  ", rows)
}
