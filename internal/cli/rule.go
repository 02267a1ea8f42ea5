package cli

import (
	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/rules"
)

func (a *app) ruleCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "rule [NAME]",
		Short:             "Explain a rule of mro check, or list them all",
		Long:              "Print a rule's page: what it finds, why that matters, an example and its fix. Without NAME, list the rules.",
		Example:           "  mro rule\n  mro rule skipped-method",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRule,
	}
	format := formatFlag(command, formatText, formatJSONL)
	command.RunE = func(_ *cobra.Command, args []string) error {
		shown := rules.All()
		if len(args) > 0 {
			rule, err := rules.Named(args[0])
			if err != nil {
				return err
			}
			shown = []*rules.Rule{rule}
		}
		switch {
		case *format == formatJSONL:
			for _, rule := range shown {
				a.jsonl().Rule(rule)
			}
		case len(args) > 0:
			a.text().Page(shown[0].Page())
		default:
			a.text().Rules(shown)
		}
		return nil
	}
	return command
}

func completeRule(*cobra.Command, []string, string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, rule := range rules.All() {
		names = append(names, cobra.CompletionWithDesc(rule.Name, rule.Summary))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
