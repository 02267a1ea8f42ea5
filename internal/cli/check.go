package cli

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/diff"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/pyenv"
	"github.com/mro/mro/internal/render/ci"
	"github.com/mro/mro/internal/render/text"
)

// checkRun answers mro check.
type checkRun struct {
	*app
	rules                                  check.Options
	fix, unsafe, diff, addIgnore, exitZero bool
	since                                  string
	format                                 *string
}

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find the classes that will fail on import, and the methods that silently never run",
		Long: `Check every class in the files and folders, including those inside functions.

PATH is the current folder by default; - is standard input. 'mro rule' lists the rules. A comment
# mro: ignore[RULE] on a class statement, or on the line at fault, silences a rule there. The exit code is 1
if there is a finding.`,
		Example: `  mro check
  mro check src/ --ignore skipped-method --format github
  mro check --diff --unsafe-fixes
  mro check --since origin/main`,
	}
	c, flags := &checkRun{app: a}, command.Flags()
	c.format = formatFlag(command, formatText, formatJSONL, formatSARIF, formatGitHub)
	flags.StringSliceVar(&c.rules.Select, "select", nil, "apply only these `RULES`, whatever the settings say")
	flags.StringSliceVar(&c.rules.ExtendSelect, "extend-select", nil, "apply these `RULES` too")
	flags.StringSliceVar(&c.rules.Ignore, "ignore", nil, "leave out these `RULES`")
	flags.StringSliceVar(&a.options.Exclude, "exclude", nil, "skip these `PATTERNS`, instead of those in the settings")
	flags.StringSliceVar(&a.options.ExtendExclude, "extend-exclude", nil, "skip these `PATTERNS` too")
	flags.StringVar(&c.since, "since", "", "leave out the findings that the git revision `REV` already had")
	_ = command.RegisterFlagCompletionFunc("since", cobra.NoFileCompletions)
	flags.BoolVar(&c.fix, "fix", false, "apply the fixes that change no class that works today")
	flags.BoolVar(&c.unsafe, "unsafe-fixes", false, "with --fix or --diff, include the fixes that may change working classes")
	flags.BoolVar(&c.diff, "diff", false, "print the edits as a diff, and write nothing")
	flags.BoolVar(&c.addIgnore, "add-ignore", false, "silence each finding with a comment")
	flags.BoolVar(&c.exitZero, "exit-zero", false, "exit with 0 even if there are findings")
	inHook := flags.Bool("pre-commit", false, "pass over the environment that pre-commit made for the hook")
	_ = flags.MarkHidden("pre-commit")
	command.MarkFlagsMutuallyExclusive("fix", "add-ignore")
	for _, name := range []string{"select", "extend-select", "ignore"} {
		_ = command.RegisterFlagCompletionFunc(name, completeRule)
	}
	command.RunE = func(command *cobra.Command, paths []string) error {
		if flags.Changed("since") && c.since == "" {
			return errors.New("the value of --since is empty")
		}
		if *inHook {
			a.options.Getenv, a.options.Program = pyenv.BeforeHook(os.Getenv, os.Getppid()), os.DevNull // its environment is no project's
		}
		err := c.run(command.Context(), paths)
		if c.exitZero && errors.Is(err, errFound) {
			return nil
		}
		return err
	}
	return command
}

func (c *checkRun) run(ctx context.Context, paths []string) error {
	if slices.Equal(paths, []string{"-"}) {
		return c.runOnStdin(ctx)
	}
	if err := c.openWithHistory(ctx, paths); err != nil {
		return err
	}
	if c.addIgnore {
		return c.silence(ctx, paths)
	}
	if c.fix || c.diff {
		return c.applyFixes(ctx, paths)
	}
	result, fixes, err := fix.Check(ctx, c.project, paths, c.rules)
	if err != nil {
		return err
	}
	return c.report(result, fixes, "")
}

// openWithHistory opens the project and, for --since, checks the revision. The two share their unchanged files.
func (c *checkRun) openWithHistory(ctx context.Context, paths []string) error {
	if c.since != "" {
		c.options.Pool = project.NewPool()
	}
	_, err := c.open(ctx, paths)
	if err == nil && c.since != "" {
		options := diff.Options{Project: c.options, Revision: c.since}
		options.Project.Paths = paths
		c.rules.Baseline, err = diff.Baseline(ctx, c.project, options, c.rules)
	}
	return err
}

func (c *checkRun) runOnStdin(ctx context.Context) error {
	if c.fix || c.diff || c.addIgnore || c.since != "" {
		return errors.New("--fix, --diff, --add-ignore and --since need files, not standard input")
	}
	analysis, err := c.open(ctx, nil)
	if err != nil {
		return err
	}
	rules, err := check.New(ctx, analysis, c.rules)
	if err != nil {
		return err
	}
	module, err := catalog.Read(analysis, c.stdin)
	if err != nil {
		return err
	}
	classes := catalog.Of(module, true)
	findings := rules.Check(classes)
	return c.report(rules.Result(classes, findings), fix.New(ctx, rules).Fixes(findings), "")
}

func (c *checkRun) applyFixes(ctx context.Context, paths []string) error {
	outcome, err := fix.ApplyFixes(ctx, c.project, paths, c.rules, c.unsafe)
	if err != nil {
		return err
	}
	return c.save(ctx, outcome, "fix", "Fixed", explain.Count(outcome.Fixed, "finding", "findings"))
}

func (c *checkRun) silence(ctx context.Context, paths []string) error {
	result, comments, err := check.RunWith(ctx, c.project, paths, c.rules, (*check.Checker).Comments)
	if err != nil {
		return err
	}
	changes := edit.Apply(check.EditsOf(comments))
	left, fixes, err := fix.Check(ctx, edit.Preview(c.project, changes), paths, c.rules)
	if err != nil {
		return err
	}
	outcome := fix.Outcome{Changes: changes, Left: left, Fixes: fixes}
	return c.save(ctx, outcome, "silence", "Silenced", explain.Count(len(result.Findings)-len(left.Findings), "finding", "findings"))
}

// save writes the changes and reports the findings that are left, or else prints the changes as a diff.
func (c *checkRun) save(ctx context.Context, outcome fix.Outcome, verb, done, what string) error {
	changes, left := outcome.Changes, outcome.Left
	what += " in " + explain.Count(len(changes), "file", "files") + "."
	if !c.diff {
		if err := edit.Write(ctx, c.project, changes); err != nil {
			return err
		}
		if len(changes) == 0 {
			return c.report(left, outcome.Fixes, "")
		}
		return c.report(left, outcome.Fixes, done+" "+what)
	}
	for _, change := range changes {
		patch, err := change.Diff(c.project)
		if err != nil {
			return err
		}
		c.text().Patch(patch)
	}
	c.tell(func(p *text.Printer) { p.Forecast(left, outcome.Fixes, "Would "+verb+" "+what) })
	if len(changes) > 0 || len(left.Findings) > 0 {
		return errFound
	}
	return nil
}

// report prints the findings and a summary, which may start with what was done.
func (c *checkRun) report(result *check.Result, fixes []*fix.Fix, done string) error {
	switch *c.format {
	case formatJSONL:
		rows := c.jsonl()
		for i, f := range result.Findings {
			rows.Finding(f, fixes[i])
		}
	case formatSARIF:
		ci.New(c.out, c.project).SARIF(result.Findings, fixes, currentVersion())
	case formatGitHub:
		ci.New(c.out, c.project).Annotations(result.Findings, fixes)
	default:
		for _, group := range check.Groups(result.Findings) {
			c.text().Findings(result.Findings, fixes, group)
		}
		c.text().Summary(result, fixes, done)
	}
	mistakes := result.Totals.Mistakes
	_ = c.out.Flush() // so that it comes first on a terminal; Run reports a failure
	if *c.format != formatText {
		c.tell(func(p *text.Printer) {
			p.Summary(result, fixes, done)
		})
	}
	c.reportProblems(mistakes)
	switch {
	case len(mistakes) > 0:
		return errors.New("correct " + explain.Count(len(mistakes), "comment", "comments") + " above")
	case len(result.Findings) > 0:
		return errFound
	}
	return nil
}
