package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/render/text"
	"github.com/mro/mro/internal/resolve"
)

func (a *app) showCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "show [CLASS]",
		Short: "Print a class's MRO, and where each class in it comes from",
		Long:  "Print a class's method resolution order, and where each class in it comes from.",
		Example: `  mro show django.views.generic.UpdateView
  mro show shop/views.py::Checkout --subclasses
  mro show -e 'A(B,C) B(D) C(D)' --format python`,
		Args: oneClass,
	}
	a.takesClass(command)
	format := formatFlag(command, formatText, formatJSONL, formatPython)
	subclasses := command.Flags().Bool("subclasses", false, "also print the class's subclasses in the project")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *subclasses && *format == formatPython {
			return errors.New("--subclasses needs --format text or jsonl")
		}
		selection, err := a.selectClasses(command, optional(args))
		if err != nil {
			return err
		}
		s := showRun{app: a, gather: a.gatherer(nil), format: *format}
		if *subclasses {
			if s.graph, err = a.around(command.Context(), selection); err != nil {
				return err
			}
		}
		for i, class := range selection.Classes {
			if i > 0 && *format == formatText {
				a.out.Line("")
			}
			class.Guard(func() { s.show(class) })
		}
		return verdict(selection.Classes)
	}
	return command
}

// showRun answers mro show.
type showRun struct {
	*app
	gather *answer.Gatherer
	format string
	graph  *hierarchy.Graph // with --subclasses
}

func (s showRun) show(class *resolve.Class) {
	var below *answer.Subclasses
	if s.graph != nil {
		below = s.gather.Subclasses(class, s.graph)
	}
	switch s.format {
	case formatJSONL:
		s.jsonl().Class(answer.OfClass(class), below)
	case formatPython:
		s.text().Printed(s.gather.Printed(class))
		for _, doubt := range class.Doubts() { // they have no place in what Python prints
			s.tell(func(p *text.Printer) { p.Diagnostic(explain.OfDoubt(doubt)) })
		}
	default:
		s.text().Order(s.gather.Order(class))
		if below != nil {
			s.text().Subclasses(below)
		}
	}
}
