// Package cli is the command line: arguments in, answers out. Each command has a file, which reads its flags,
// asks the layers below, and hands the answer to the package for its format: text, jsonl or ci.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/term"
)

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.showCommand(),
		a.lookupCommand(),
		a.traceCommand(),
		a.signatureCommand(),
		a.membersCommand(),
		a.explainCommand(),
		a.listCommand(),
		a.diffCommand(),
		a.checkCommand(),
		a.ruleCommand(),
		a.graphCommand(),
		a.serveCommand(),
		a.siteCommand(),
		a.verifyCommand(),
		a.lspCommand(),
	}
}

// The exit codes.
const (
	exitAnswered   = 0
	exitFound      = 1
	exitUnanswered = 2
)

// errFound ends a command whose answer, already printed, is bad news: exit code 1 and no further message.
var errFound = errors.New("found something")

// Run runs mro with the arguments after its name, and returns the exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return newApp(stdin, stdout, stderr).run(args)
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	return &app{stdin: stdin, stderr: stderr, out: term.NewPrinter(stdout), log: term.NewPrinter(stderr)}
}

func (a *app) run(args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	command := root
	err := a.guarded(func(ctx context.Context) (err error) {
		command, err = root.ExecuteContextC(ctx)
		return err
	})
	if failed := a.out.Flush(); failed != nil {
		err = failed
	}
	if command.Name() != "serve" { // which tells as it starts
		a.reportEnvironment(command)
	}
	switch {
	case err == nil:
		return exitAnswered
	case errors.Is(err, errFound):
		return exitFound
	}
	if !a.started && command == root && isNoCommand(root, args) {
		err = fmt.Errorf("%w; if that is a class or a file, write mro show %s", err, args[0])
	}
	a.reportError(command, err)
	return exitUnanswered
}

// isNoCommand reports whether the first argument is a word that is neither a command nor close to one.
func isNoCommand(root *cobra.Command, args []string) bool {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return false
	}
	_, _, err := root.Find(args[:1])
	return err != nil && len(root.SuggestionsFor(args[0])) == 0
}

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use: "mro",
		Long: `mro finds inheritance bugs in Python code without running it. It also shows a class's method
resolution order (MRO), the reasons for it, and which code a call runs.
It gives CPython's answer, or says that it isn't sure.

Exit codes: 0 answered, 1 a fault was found, 2 no answer.`,
		Example: `  mro check
  mro show django.views.generic.UpdateView
  mro explain -e 'A(B,C) B(D,E) C(E,F)'`,
		Version:          currentVersion(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { a.started = true },
	}
	root.SetVersionTemplate("mro {{.Version}}\n")
	root.SetIn(a.stdin)
	root.SetOut(a.out)
	root.SetErr(a.log)
	flags := root.PersistentFlags()
	flags.StringVar(&a.options.Python, "python", "", "read the Python environment `ENV`: an interpreter, a virtual or conda environment, or a version on PATH")
	flags.StringVar(&a.options.PythonVersion, "python-version", "", "answer for this `VERSION` of Python, such as 3.13 (default: the environment's)")
	flags.StringVar(&a.options.Platform, "platform", "", "answer for this `PLATFORM`, such as linux, darwin or win32")
	root.AddCommand(a.commands()...)
	return root
}

// version is set by a release build, with -ldflags=-X.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return version
}
