package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server, for an editor",
		Long: `Speak the Language Server Protocol on standard input and output. An editor starts this command.

It is made to run beside a type checker, and gives only what those lack: a class's MRO and a method's
chain and signature on hover, where super() lands in each subclass, overrides, the type and call
hierarchies, inlay hints, and the findings of 'mro check' on unsaved text, with their fixes.`,
		Args: cobra.NoArgs,
	}
	command.Flags().Bool("stdio", true, "has no effect; some editors pass it")
	command.RunE = func(*cobra.Command, []string) error {
		err := lsp.Serve(a.stdin, a.out.Writer, a.options, currentVersion())
		if errors.Is(err, lsp.ErrNoShutdown) {
			return errFound
		}
		return err
	}
	return command
}
