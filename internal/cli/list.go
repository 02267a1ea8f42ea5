package cli

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/resolve"
)

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "Print every class of a tree, with its MRO",
		Long: `Print every class at and below the paths, one a line, with its MRO.

PATH is the current folder by default; - is standard input. The walk obeys .gitignore, and skips hidden
folders and virtual environments. Statements that the target Python never reaches are left out.
The exit code is 0 whatever the rows say, and 2 if no file could be read.`,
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
		if len(paths) == 1 && len(classes.Modules) == 1 {
			classes = classes.OrLocals()
		}
		a.reportProblems(classes.Problems)
		if len(classes.Problems) > 0 && !slices.ContainsFunc(classes.Modules, func(m *resolve.Module) bool { return m.File != nil }) {
			return errors.New("no file could be read")
		}
		if *format == formatJSONL {
			a.jsonl().Classes(answersTo(classes.Definitions, answer.OfDefinition))
			return nil
		}
		out := a.text()
		for statement := range answersTo(classes.Definitions, answer.OfStatement) {
			out.Statement(statement)
		}
		return nil
	}
	return command
}

// answersTo yields the answer for each statement, but for those on which gathering it crashes, which are reported.
func answersTo[A any](definitions []*resolve.Definition, gather func(*resolve.Definition) A) iter.Seq[A] {
	return func(yield func(A) bool) {
		for _, d := range definitions {
			var gathered A
			if d.Guard(func() { gathered = gather(d) }) && !yield(gathered) {
				return
			}
		}
	}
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
