package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

// explainRun answers mro explain.
type explainRun struct {
	*app
	answer.ExplainOptions
	why string
}

func (a *app) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain [CLASS]",
		Short: "Work out a class's MRO step by step, or say why it has none",
		Long: `Show how C3 arrives at a class's MRO, or where it gets stuck.

The merge takes the first head (a list's first class) that is in no list's tail (the rest),
removes it everywhere, and starts again from the first list.`,
		Example: `  mro explain -e 'A(B,C) B(D,E) C(E,F)'
  mro explain shop/views.py:41 --all
  mro explain django.views.generic.UpdateView --why FormMixin,View
  mro explain -e 'C(A,B) D(C,A)' --shortcut`,
		Args: oneClass,
	}
	a.takesClass(command)
	e, format, flags := &explainRun{app: a}, formatFlag(command, formatText, formatJSONL), command.Flags()
	flags.BoolVar(&e.All, "all", false, "explain each ancestor's MRO first")
	flags.BoolVar(&e.Unfold, "unfold", false, "print every step of a long merge, with its lists in full")
	flags.BoolVar(&e.Shortcut, "shortcut", false, "compare C3 with the depth-first walk that people often use to guess an MRO")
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
func (e *explainRun) reasons(classes []*resolve.Class) (map[*resolve.Class]*explain.Reason, error) {
	if e.why == "" {
		return nil, nil
	}
	x, y, _ := strings.Cut(e.why, ",")
	x, y = strings.TrimSpace(x), strings.TrimSpace(y)
	if x == "" || y == "" || x == y || strings.Contains(y, ",") {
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

func (e *explainRun) print(classes []*resolve.Class, reasons map[*resolve.Class]*explain.Reason, format string) {
	asked := map[*resolve.Class]bool{}
	for _, class := range classes {
		asked[class] = true
	}
	gather, out := e.gatherer(nil).Explainer(classes, e.ExplainOptions), e.text().Explainer(e.Unfold)
	if e.All {
		classes = explain.Lineage(classes...)
	}
	for _, class := range classes {
		class.Guard(func() {
			switch {
			case !asked[class] && (class.Unknown || len(class.Bases()) == 0): // there is nothing to derive
			case e.why != "" && !e.All && reasons[class] == nil && explain.Refused(class) == nil: // it lacks X or Y
			case format == formatJSONL:
				e.jsonl().Explanation(answer.OfClass(class), gather.Whole(class, reasons[class]))
			case asked[class]:
				out.Explanation(gather.Explain(class, reasons[class]))
			default:
				out.Explanation(gather.Ancestor(class))
			}
		})
	}
}
