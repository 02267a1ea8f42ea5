package cli

import (
	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

func (a *app) signatureCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "signature [CLASS] [NAME]",
		Short: "Print everything that a constructor or a method accepts",
		Long: `Print what a class's constructor, or its method NAME, accepts once *args and **kwargs have been
followed along the chain: which method takes each parameter, and what happens to any other keyword.`,
		Example: `  mro signature django.forms.IntegerField
  mro signature shop/models.py::Order save`,
		Args: cobra.MaximumNArgs(2),
	}
	a.takesClass(command)
	format := formatFlag(command, formatText, formatJSONL)
	command.RunE = func(command *cobra.Command, args []string) error {
		class, name := optional(args), "__init__"
		if len(args) == 2 {
			name = args[1]
		}
		index := members.New()
		q, err := a.selectMembers(command, []string{class, name}, index)
		if err != nil {
			return err
		}
		return a.eachMember(q, *format, func(member *members.Member) bool { return a.printSignature(index, member, *format) })
	}
	return command
}

// printSignature reports whether some call of the member can succeed.
func (a *app) printSignature(index *members.Index, member *members.Member, format string) bool {
	gather := a.gatherer(index)
	if d := member.Winner(); d == nil || d.Kind == resolve.Property || !d.Kind.Runs() && !d.Opaque {
		if format == formatJSONL {
			a.jsonl().Lookup(gather.Lookup(member, nil))
		} else {
			a.text().NoMethod(gather.Lookup(member, nil))
		}
		return false
	}
	signature := gather.Signature(member)
	if format == formatJSONL {
		a.jsonl().Signature(signature)
	} else {
		a.text().Signature(signature)
	}
	return len(signature.Faults) == 0
}
