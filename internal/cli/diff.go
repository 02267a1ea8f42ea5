package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/diff"
	"github.com/mro/mro/internal/term"
)

func (a *app) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff [PATH...]",
		Short: "Tell what a change or an upgrade breaks in your classes",
		Long: `Compare the classes in the files and folders with a git revision, or in two environments.

Each entry is one edit and its effects. First comes what breaks: classes that can't be created, calls that fail,
and overrides that no longer run. Then come changed members, super() chains and inherited values.
Nothing is checked out, and no code is run. The exit code is 1 if a class has changed, unless the change
stays inside a library.`,
		Example: `  mro diff
  mro diff --rev origin/main... --format markdown
  mro diff --before .venv-old --python .venv`,
	}
	var options diff.Options
	format, flags := formatFlag(command, formatText, formatMarkdown, formatJSONL), command.Flags()
	flags.StringVar(&options.Revision, "rev", "HEAD", "compare with the git revision `REV`; write REV... for its merge base with HEAD")
	flags.StringVar(&options.Python, "before", "", "read the old side with the packages of the environment `ENV`, to check an upgrade")
	verbose := flags.BoolP("verbose", "v", false, "also show changes inside libraries, and list every class that is affected")
	_ = command.RegisterFlagCompletionFunc("rev", cobra.NoFileCompletions)
	command.RunE = func(command *cobra.Command, paths []string) error {
		if options.Revision == "" || flags.Changed("before") && options.Python == "" {
			return errors.New("the value of --rev or --before is empty")
		}
		if options.Python != "" && !flags.Changed("rev") {
			options.Revision = ""
		}
		options.Project = a.options
		options.Project.Paths = paths
		report, err := diff.Run(command.Context(), options)
		if err != nil {
			return err
		}
		a.project = report.After.Project
		a.reportDiffProblems(report, options)
		switch *format {
		case formatJSONL:
			for _, change := range report.Changes {
				a.jsonl().Change(answer.OfChange(change))
			}
			for _, file := range report.Unreadable {
				for _, old := range file.Hidden {
					a.jsonl().Change(answer.OfHidden(old, file))
				}
			}
		case formatMarkdown:
			a.text().DiffMarkdown(answer.OfDiff(report, options, *verbose), *verbose)
		default:
			a.text().Diff(answer.OfDiff(report, options, *verbose), *verbose)
		}
		if report.Concerns() {
			return errFound
		}
		return nil
	}
	return command
}

func (a *app) reportDiffProblems(report *diff.Report, options diff.Options) {
	a.reportProblems(slices.Concat(report.After.Problems, report.Warnings))
	current := map[string]bool{}
	for _, problem := range report.After.Problems {
		current[problem.Error()] = true
	}
	for _, problem := range report.Before.Problems {
		if !current[problem.Error()] {
			_, _ = a.log.WriteString(string(term.Sprintf("at %s: ", options.Revision)))
			a.reportProblems([]error{problem})
		}
	}
}
