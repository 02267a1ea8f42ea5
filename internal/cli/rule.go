package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/term"
)

func (a *app) ruleCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "rule [NAME]",
		Short:             "Explain a rule of mro check, or list them all",
		Long:              "Print a rule's page: what it finds, why that matters, an example and the cure. Without NAME, list the rules.",
		Example:           "  mro rule\n  mro rule skipped-method",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRule,
	}
	format := formatFlag(command, formatText, formatJSONL)
	command.RunE = func(_ *cobra.Command, args []string) error {
		rules := check.Rules()
		if len(args) > 0 {
			rule, err := check.RuleNamed(args[0])
			if err != nil {
				return err
			}
			rules = []check.Rule{rule}
		}
		switch {
		case *format == formatJSONL:
			for _, rule := range rules {
				a.printJSON(ruleRow{rule.Name, rule.Severity, rule.Summary, rule.Page()})
			}
		case len(args) > 0:
			a.printPage(rules[0].Page())
		default:
			var rows [][]term.Text
			for _, rule := range rules {
				rows = append(rows, []term.Text{term.Bold.Of(rule.Name), term.Dim.Of(string(rule.Severity)), term.Plain(rule.Summary)})
			}
			a.out.Table("", rows)
		}
		return nil
	}
	return command
}

type ruleRow struct {
	Name     string           `json:"name"`
	Severity explain.Severity `json:"severity"`
	Summary  string           `json:"summary"`
	Page     string           `json:"page"`
}

// printPage prints Markdown, with its headings in bold and its code indented.
func (a *app) printPage(page string) {
	for i, part := range strings.Split(strings.TrimSpace(page), "\n```") {
		_, lines, _ := strings.Cut(part, "\n") // a fence ends its line
		if i%2 == 1 {
			for _, line := range term.Highlight(lines) {
				a.out.Line(term.Spaces(min(line.Width(), 1)*4) + line)
			}
			continue
		}
		if i == 0 {
			lines = part
		}
		for line := range strings.SplitSeq(lines, "\n") {
			if strings.HasPrefix(line, "#") {
				a.out.Line(term.Bold.Of(strings.TrimLeft(line, "# ")))
			} else {
				a.out.Line(term.Plain(line))
			}
		}
	}
}

func completeRule(*cobra.Command, []string, string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, rule := range check.Rules() {
		names = append(names, cobra.CompletionWithDesc(rule.Name, rule.Summary))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
