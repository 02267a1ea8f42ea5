package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/term"
)

const (
	formatSARIF  = "sarif"
	formatGitHub = "github"
)

// checker answers mro check.
type checker struct {
	*app
	rules                                  check.Options
	fix, unsafe, diff, addIgnore, exitZero bool
	format                                 *string
}

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find the classes that will fail on import, and the methods that silently never run",
		Long: `Check every class at and below the paths, those in functions too.

PATH is the current folder by default; - is standard input. 'mro rule' lists the rules. A comment
# mro: ignore[RULE] on a class statement silences a rule there. The exit code is 1 if there is a finding.`,
		Example: `  mro check
  mro check src/ --ignore skipped-method --format github
  mro check --diff --unsafe-fixes
  mro check --add-ignore`,
		Annotations: map[string]string{readsBodies: "yes"},
	}
	c, flags := &checker{app: a}, command.Flags()
	c.format = formatFlag(command, formatText, formatJSONL, formatSARIF, formatGitHub)
	flags.StringSliceVar(&c.rules.Select, "select", nil, "apply only these `RULES`, whatever the settings say")
	flags.StringSliceVar(&c.rules.ExtendSelect, "extend-select", nil, "apply these `RULES` too")
	flags.StringSliceVar(&c.rules.Ignore, "ignore", nil, "leave out these `RULES`")
	flags.StringSliceVar(&a.options.Exclude, "exclude", nil, "skip these `PATTERNS`, in place of those of the settings")
	flags.StringSliceVar(&a.options.ExtendExclude, "extend-exclude", nil, "skip these `PATTERNS` too")
	flags.BoolVar(&c.fix, "fix", false, "apply the fixes that change no class that works today")
	flags.BoolVar(&c.unsafe, "unsafe-fixes", false, "with --fix or --diff, take the other fixes too")
	flags.BoolVar(&c.diff, "diff", false, "print the edits as a diff, and write nothing")
	flags.BoolVar(&c.addIgnore, "add-ignore", false, "silence each finding with a comment")
	flags.BoolVar(&c.exitZero, "exit-zero", false, "exit with 0 even if there are findings")
	command.MarkFlagsMutuallyExclusive("fix", "add-ignore")
	for _, name := range []string{"select", "extend-select", "ignore"} {
		_ = command.RegisterFlagCompletionFunc(name, completeRule)
	}
	command.RunE = func(command *cobra.Command, paths []string) error {
		err := c.run(command.Context(), paths)
		if c.exitZero && errors.Is(err, errFound) {
			return nil
		}
		return err
	}
	return command
}

func (c *checker) run(ctx context.Context, paths []string) error {
	if slices.Equal(paths, []string{"-"}) {
		return c.runOnStdin(ctx)
	}
	if _, err := c.open(ctx, paths); err != nil {
		return err
	}
	if (c.fix || c.diff) && !c.addIgnore {
		return c.mend(ctx, paths)
	}
	result, err := check.Run(ctx, c.project, paths, c.rules)
	if err != nil {
		return err
	}
	if c.addIgnore {
		return c.silence(ctx, result, paths)
	}
	return c.report(result, "")
}

func (c *checker) runOnStdin(ctx context.Context) error {
	if c.fix || c.diff || c.addIgnore {
		return errors.New("--fix, --diff and --add-ignore need files, not standard input")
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
	return c.report(rules.Result(catalog.Of(module, true)), "")
}

func (c *checker) mend(ctx context.Context, paths []string) error {
	mended, err := check.Mend(ctx, c.project, paths, c.rules, c.unsafe)
	if err != nil {
		return err
	}
	return c.save(mended.Result, mended.Changes, "fix", "Fixed", explain.Count(mended.Fixed, "finding", "findings"))
}

func (c *checker) silence(ctx context.Context, result *check.Result, paths []string) error {
	edits := result.Ignore(result.Findings)
	changes := edit.Apply(edits)
	result, err := check.Run(ctx, edit.Preview(c.project, changes), paths, c.rules)
	if err != nil {
		return err
	}
	return c.save(result, changes, "silence", "Silenced", explain.Count(len(edits), "class", "classes"))
}

// save writes the changes and reports the findings that are left, or else prints the changes as a diff.
func (c *checker) save(left *check.Result, changes []edit.Change, verb, done, what string) error {
	what += " in " + explain.Count(len(changes), "file", "files") + "."
	if !c.diff {
		if err := edit.Write(c.project, changes); err != nil {
			return err
		}
		if len(changes) == 0 {
			return c.report(left, "")
		}
		return c.report(left, done+" "+what)
	}
	for _, change := range changes {
		diff, err := change.Diff(c.project.Display(change.File.Path))
		if err != nil {
			return err
		}
		c.printPatch(diff)
	}
	c.log.Line(term.Plain("Would " + verb + " " + what))
	if len(left.Findings) > 0 {
		c.log.Line(term.Plain(explain.Count(len(left.Findings), "finding", "findings") + " would be left."))
		c.printFixable(c.log, left)
	}
	_ = c.log.Flush() // there is nowhere left to complain
	if len(changes) > 0 || len(left.Findings) > 0 {
		return errFound
	}
	return nil
}

// printPatch prints a diff byte for byte, so that patch can apply it; on a terminal, coloured and made harmless.
func (c *checker) printPatch(diff string) {
	if !c.out.Terminal {
		_, _ = c.out.WriteString(diff) // Run reports a failure to write
		return
	}
	for line := range strings.Lines(diff) {
		text := strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		if i := strings.IndexByte("+-@", line[0]); i >= 0 {
			c.out.Line([...]term.Style{term.Green, term.Red, term.Cyan}[i].Of(text))
		} else {
			c.out.Line(term.Plain(text))
		}
	}
}
