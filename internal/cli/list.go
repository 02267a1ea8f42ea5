package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "Print every class of a tree, with its MRO",
		Long: `Print every class at and below the paths, one a line, with its MRO.

PATH is the current folder by default; - is standard input. The walk obeys .gitignore, and skips hidden
folders and virtual environments. Statements that the target Python never reaches are left out.
The exit code is 0 whatever the rows say.`,
		Example: `  mro list
  mro list src/ tests/ --locals
  mro list --format jsonl | jq 'select(.status != "exact")'`,
	}
	format := formatFlag(command, formatText, formatJSONL)
	locals := command.Flags().Bool("locals", false, "include the classes inside functions")
	command.RunE = func(command *cobra.Command, paths []string) error {
		classes, err := a.load(command.Context(), paths, *locals)
		if err != nil {
			return err
		}
		a.reportProblems(classes.Problems)
		for _, d := range classes.Definitions {
			if *format == formatJSONL {
				a.printJSON(a.namedRow(d.Name, d.Place(), d.Class))
			} else {
				a.listText(d)
			}
		}
		return nil
	}
	return command
}

// load opens the project and catalogs the files below the paths, or standard input for "-".
func (a *app) load(ctx context.Context, paths []string, locals bool) (*catalog.Catalog, error) {
	fromStdin := slices.Equal(paths, []string{"-"})
	if fromStdin {
		paths = nil
	}
	analysis, err := a.open(ctx, paths)
	if err != nil {
		return nil, err
	}
	if !fromStdin {
		return catalog.Load(ctx, analysis, paths, locals)
	}
	module, err := catalog.Read(analysis, a.stdin)
	if err != nil {
		return nil, err
	}
	return catalog.Of(module, locals), nil
}

func (a *app) listText(d *resolve.Definition) {
	class, name := d.Class, catalog.QualName(d)
	line := a.where(d.Place()) + "  " + term.Bold.Of(name)
	if class.Status() == resolve.Error {
		message := strings.ReplaceAll(class.Failure.Message, "\n", " ")
		a.out.Line(line + "  " + term.Bad.Of("error:") + " " + term.Plain(message))
		return
	}
	order := explain.NamesOf(class).All(class.MRO())
	if class.Node != d.Node && class.BareName() != d.Node.Name.Name { // a decorator put another class in its place
		line += " = " + term.Plain(order[0])
	}
	line += ": " + term.Plain(strings.Join(order[1:], " "))
	if doubts := class.Doubts(); len(doubts) > 0 {
		line += "  " + term.Warning.Of("partial:") + " " + term.Plain(doubts[0].What)
		if where := a.where(doubts[0].Place); where != "" {
			line += " (" + where + ")"
		}
	}
	a.out.Line(line)
}
