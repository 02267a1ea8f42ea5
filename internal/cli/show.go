package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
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
	subclasses := command.Flags().Bool("subclasses", false, "also print the project's classes below this one")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *subclasses && *format == formatPython {
			return errors.New("--subclasses needs --format text or jsonl")
		}
		selection, err := a.selectClasses(command, optional(args))
		if err != nil {
			return err
		}
		var around *catalog.Catalog
		if *subclasses {
			if around, err = a.around(command.Context(), selection); err != nil {
				return err
			}
		}
		out := a.text()
		for i, class := range selection.Classes {
			switch *format {
			case formatJSONL:
				a.jsonl().Class(class, around)
			case formatPython:
				out.Python(class)
				for _, doubt := range class.Doubts() { // they have no place in what Python prints
					a.log.Diagnostic(a.project, explain.OfDoubt(doubt))
				}
				_ = a.log.Flush() // there is nowhere left to complain
			default:
				if i > 0 {
					a.out.Line("")
				}
				out.Class(class)
				if around != nil {
					out.Subclasses(class, around)
				}
			}
		}
		return verdict(selection.Classes)
	}
	return command
}
