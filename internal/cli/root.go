// Package cli is the command line: arguments in, answers out. It holds no analysis.
package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/term"
)

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.showCommand(),
		a.lookupCommand(),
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
	a := &app{stdin: stdin, out: term.NewPrinter(stdout), log: term.NewPrinter(stderr)}
	root := a.rootCommand()
	root.SetArgs(args)
	command, err := root.ExecuteC()
	if failed := a.out.Flush(); failed != nil {
		err = failed
	}
	switch {
	case err == nil:
		return exitAnswered
	case errors.Is(err, errFound):
		return exitFound
	}
	a.reportError(command, err)
	return exitUnanswered
}
