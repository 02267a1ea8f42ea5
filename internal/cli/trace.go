package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/members"
)

func (a *app) traceCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "trace [CLASS] NAME",
		Short: "Print everything that one call runs on the object",
		Long: `Print, as a tree, everything that a call of a method runs on the object itself: its calls on self,
on super() and on base classes, its properties and its special methods, all as they resolve for CLASS.`,
		Example: `  mro trace django.views.generic.UpdateView post
  mro trace shop/views.py::Edit post --depth 2
  mro trace Edit post --to get_queryset --source`,
		Args: classAndNameArgs,
	}
	a.takesClass(command)
	format := formatFlag(command, formatText, formatJSONL)
	var options answer.TraceOptions
	command.Flags().IntVar(&options.Depth, "depth", 0, "show `N` levels of calls (default: as many as fit a screen)")
	command.Flags().StringVar(&options.To, "to", "", "show only the paths that lead to the method `NAME`")
	source := command.Flags().Bool("source", false, "also print the code of the methods in the tree")
	command.RunE = func(command *cobra.Command, args []string) error {
		if command.Flags().Changed("depth") && options.Depth < 1 {
			return errors.New("--depth must be 1 or more")
		}
		index := members.New()
		q, err := a.selectMembers(command, args, index)
		if err != nil {
			return err
		}
		return a.eachMember(q, *format, func(member *members.Member) bool {
			trace := a.gatherer(index).Trace(member, options)
			missed := member.Winner() != nil && len(trace.Shown()) == 0
			switch {
			case *format == formatJSONL:
				a.jsonl().Trace(trace)
			case missed:
				a.text().NoPath(trace)
			default:
				a.text().Trace(trace, *source)
			}
			return member.Winner() != nil && !missed
		})
	}
	return command
}
