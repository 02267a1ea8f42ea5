package cli

import (
	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

func (a *app) membersCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "members [CLASS]",
		Short: "Print every member of a class, and which class defines it",
		Long:  "Print every member of a class, grouped by the class that defines it, and say what each one overrides.",
		Example: `  mro members django.views.generic.UpdateView
  mro members shop/views.py::Checkout --source`,
		Args: oneClass,
	}
	a.takesClass(command)
	format := formatFlag(command, formatText, formatJSONL)
	var options answer.ListingOptions
	command.Flags().BoolVar(&options.Source, "source", false, "print the source of all the members, as if they were one class")
	command.Flags().BoolVar(&options.All, "all", false, "include the members of object, and Python's own, such as __module__")
	command.RunE = func(command *cobra.Command, args []string) error {
		selection, err := a.selectClasses(command, optional(args))
		if err != nil {
			return err
		}
		gather := a.gatherer(members.New())
		a.eachCreatable(selection.Classes, *format, func(class *resolve.Class) {
			switch {
			case *format == formatJSONL:
				out := a.jsonl()
				for _, member := range gather.Members(class) {
					out.Member(member)
				}
			case options.Source:
				a.text().Flattened(gather.Listing(class, options))
			default:
				a.text().Listing(gather.Listing(class, options))
			}
		})
		return verdict(selection.Classes)
	}
	return command
}
