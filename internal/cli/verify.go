package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/verify"
)

func (a *app) verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify [PATH...]",
		Short: "Import the code in the real Python, and compare its classes with mro's answers",
		Long: `Import the modules in the files and folders in the real interpreter, and compare each class with mro's answer.

THIS RUNS THE CODE, with your permissions and no sandbox. No other command does. Use it only on code that
you would import yourself. Files called __main__.py and setup.py are skipped.

A module that fails, hangs or ends the interpreter is reported, and the rest are still imported.
The exit code is 1 if CPython contradicts an answer that was given as exact or error,
or if a module fails to import.`,
		Example: `  mro verify
  mro verify src/ --exclude tests --exclude 'conftest.py'
  mro verify --setup 'import django; django.setup()'`,
	}
	var options verify.Options
	format, flags := formatFlag(command, formatText, formatJSONL), command.Flags()
	flags.StringVar(&options.Setup, "setup", "", "Python `CODE` to run before the imports")
	flags.StringSliceVar(&a.options.ExtendExclude, "exclude", nil, "skip these `PATTERNS`, as well as those in the settings")
	seconds := flags.Uint32("timeout", uint32(verify.DefaultTimeout/time.Second), "the time limit for each module, in `SECONDS`")
	command.RunE = func(command *cobra.Command, paths []string) error {
		if *seconds == 0 {
			return errors.New("--timeout must be at least 1")
		}
		options.Timeout = time.Duration(*seconds) * time.Second
		report, err := a.verify(command.Context(), paths, options)
		if err != nil {
			return err
		}
		if *format == formatJSONL {
			a.jsonl().Verification(answer.OfVerification(report))
		} else {
			a.text().Verification(answer.OfVerification(report))
		}
		switch tally := report.Tally(); {
		case tally.Compared() == 0 && len(report.Failures) > 0:
			return errors.New("no class could be compared; the imports may need --python or --setup")
		case tally[verify.Disagreed] > 0 || len(report.Failures) > 0:
			return errFound
		}
		return nil
	}
	return command
}

func (a *app) verify(ctx context.Context, paths []string, options verify.Options) (*verify.Report, error) {
	analysis, err := a.open(ctx, paths)
	if err != nil {
		return nil, err
	}
	c, err := catalog.LoadSome(ctx, analysis, paths, false)
	if err != nil {
		return nil, err
	}
	a.reportProblems(c.Problems)
	if a.log.Terminal {
		options.Progress = a.drawProgress
		defer a.overwrite("")
	}
	// The interpreter is out of the terminal's reach, so these must not end us before we have ended it.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	report, err := verify.Run(ctx, a.project, c.Modules, options)
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	return report, err
}

func (a *app) drawProgress(done, total int, module string) {
	const width = 24
	filled := width * done / total
	// The name is in ASCII so that its length is its width: a line that wraps can't be overwritten.
	line := fmt.Sprintf("[%-*s] %d/%d %s", width, strings.Repeat("=", filled), done, total, strings.Trim(fmt.Sprintf("%+q", module), `"`))
	a.overwrite(line[:min(len(line), max(a.log.Columns-1, 0))])
}

// overwrite replaces the terminal's current line.
func (a *app) overwrite(line string) {
	fmt.Fprint(a.log, "\r\x1b[K", line)
	_ = a.log.Flush() // there is nowhere left to complain
}
