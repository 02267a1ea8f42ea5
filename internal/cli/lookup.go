package cli

import (
	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
)

func (a *app) lookupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lookup [CLASS] NAME",
		Short: "Say which definition of a name runs, and where super() goes from there",
		Long: `Say which definition of a method or attribute an instance of the class gets, and where
its calls of super() and of base classes lead for that instance.`,
		Example: `  mro lookup django.views.generic.UpdateView get_context_data
  mro lookup shop/views.py::Payroll dispatch --source
  mro lookup AuditMixin save --overrides`,
		Args: classAndNameArgs,
	}
	a.takesClass(command)
	format := formatFlag(command, formatText, formatJSONL)
	source := command.Flags().Bool("source", false, "also print the code of the definitions, in the order in which they run")
	overrides := command.Flags().Bool("overrides", false, "also print the overrides in the project's subclasses, and where super() goes in each")
	command.RunE = func(command *cobra.Command, args []string) error {
		index := members.New()
		q, err := a.selectMembers(command, args, index)
		if err != nil {
			return err
		}
		l := lookupRun{app: a, gather: a.gatherer(index), format: *format, source: *source}
		if *overrides {
			if l.graph, err = a.around(command.Context(), q.Selection); err != nil {
				return err
			}
		}
		return a.eachMember(q, *format, func(member *members.Member) bool {
			l.print(member)
			return member.Winner() != nil || index.Field(member) != nil
		})
	}
	return command
}

// lookupRun answers mro lookup.
type lookupRun struct {
	*app
	gather *answer.Gatherer
	format string
	source bool
	graph  *hierarchy.Graph // with --overrides
}

func (l lookupRun) print(member *members.Member) {
	if l.format == formatJSONL {
		l.jsonl().Lookup(l.gather.Lookup(member, l.graph))
		return
	}
	if addition := l.gather.Addition(member); addition != nil && l.graph == nil && !l.source {
		l.text().Addition(addition)
		return
	}
	l.text().Lookup(l.gather.Lookup(member, l.graph), l.source)
}
