package cli

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/render/jsonl"
	"github.com/mro/mro/internal/render/text"
	"github.com/mro/mro/internal/resolve"
)

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "Print every class in a folder, with its MRO",
		Long: `Print every class in the files and folders, with its MRO, one per line.

PATH is the current folder by default; - is standard input. Hidden folders, virtual environments and
what git ignores are skipped. So is code that your Python version and platform never run.
The exit code is 0 even if a class has an error, and 2 if no file could be read.`,
		Example: `  mro list
  mro list src/ tests/ --locals
  mro list --format jsonl | jq 'select(.status != "exact")'`,
	}
	format := formatFlag(command, formatText, formatJSONL)
	locals := command.Flags().Bool("locals", false, "include the classes inside functions")
	command.RunE = func(command *cobra.Command, paths []string) error {
		parts, err := a.gatherListings(command.Context(), paths, *locals, *format)
		if err != nil {
			return err
		}
		var problems []error
		for _, part := range parts {
			problems = append(problems, part.problems...)
		}
		a.reportProblems(problems)
		if len(problems) > 0 && !slices.ContainsFunc(parts, func(part listing) bool { return part.readable }) {
			return errors.New("no file could be read")
		}
		for _, part := range parts {
			_, _ = a.out.Write(part.rows) // out keeps any failure to write
		}
		return nil
	}
	return command
}

// listing is what mro list prints for some of the files.
type listing struct {
	rows     []byte
	problems []error
	readable bool // one of the files is
}

func (a *app) gatherListings(ctx context.Context, paths []string, locals bool, format string) ([]listing, error) {
	if slices.Equal(paths, []string{"-"}) {
		classes, err := a.load(ctx, paths, locals)
		if err != nil {
			return nil, err
		}
		return []listing{a.list(classes.OrLocals(), format)}, nil
	}
	analysis, err := a.open(ctx, paths)
	if err != nil {
		return nil, err
	}
	files, problems, err := catalog.Walk(analysis, paths)
	parts := catalog.Gather(ctx, &catalog.Batches{Project: a.project, Locals: locals}, files, func(_ *resolve.Analysis, classes *catalog.Catalog) listing {
		if len(paths) == 1 && len(files) == 1 {
			classes = classes.OrLocals()
		}
		return a.list(classes, format)
	})
	return slices.Insert(parts, 0, listing{problems: problems}), err
}

// usualRow is about the length of a row of JSON, in bytes.
const usualRow = 420

// list prints a catalog's statements into memory. Any goroutine may call it.
func (a *app) list(classes *catalog.Catalog, format string) listing {
	var rows bytes.Buffer
	rows.Grow(usualRow * len(classes.Definitions))
	if format == formatJSONL {
		jsonl.New(&rows, a.project).Classes(answersTo(classes.Definitions, answer.OfDefinition))
	} else {
		out := a.out.Like(&rows)
		lines := text.New(out, a.project)
		for statement := range answersTo(classes.Definitions, answer.OfStatement) {
			lines.Statement(statement)
		}
		_ = out.Flush() // into memory
	}
	readable := slices.ContainsFunc(classes.Modules, func(m *resolve.Module) bool { return m.File != nil })
	return listing{rows.Bytes(), classes.Problems, readable}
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
