package cli

import (
	"fmt"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/term"
	"github.com/mro/mro/internal/web"
)

const defaultPort = 7303

func (a *app) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [PATH...]",
		Short: "Explore the classes in a browser",
		Long: `Serve a page for each class in the files and folders, with a search and a playground, until Ctrl-C.

PATH is the current folder by default. The pages follow edits on disk. The server can be reached only
from this machine, by a browser that has opened the address that it prints, with its secret token.
The pages load nothing from the network.`,
		Example: `  mro serve
  mro serve src/ --port 8080`,
	}
	port := command.Flags().Uint16("port", defaultPort, "listen on `PORT`; with 0, or if the default is taken, a free one is chosen")
	noBrowser := command.Flags().Bool("no-browser", false, "only print the address; on a terminal, a browser opens by default")
	command.RunE = func(command *cobra.Command, paths []string) error {
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		listener, err := listen(*port)
		if err != nil && !command.Flags().Changed("port") {
			listener, err = listen(0)
		}
		if err != nil {
			return fmt.Errorf("%w; --port picks another", err)
		}
		defer listener.Close() //nolint:errcheck // Serve has closed it, unless it was never reached
		options := a.options
		options.Paths = paths
		server, err := web.NewServer(ctx, options, a.serverKey(command))
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		explorer, address := server.Explorer(), server.Address(listener)
		a.project = explorer.Project()
		a.reportProblems(explorer.Problems())
		a.reportEnvironment(command)
		a.out.Line(term.Plain("Serving "+explain.Count(explorer.ClassCount(), "class", "classes")+" at ") + term.Bold.Of(address))
		if err := a.out.Flush(); err != nil {
			return err
		}
		if a.out.Terminal && !*noBrowser {
			if remove, err := openBrowser(address); err != nil {
				a.reportError(command, fmt.Errorf("cannot open a browser: %w", err))
			} else {
				defer remove()
			}
		}
		return server.Serve(ctx, listener, func(err error) { a.reportError(command, err) })
	}
	return command
}

// serverKey returns the user's key or, if it can't be kept, one for this run.
func (a *app) serverKey(command *cobra.Command) web.Key {
	var key web.Key
	folder, err := os.UserConfigDir()
	if err == nil {
		key, err = web.LoadKey(filepath.Join(folder, "mro", "serve-key"))
	}
	if err != nil {
		a.reportError(command, fmt.Errorf("the token can't be saved, so it lasts only for this run: %w", err))
		return web.NewKey()
	}
	return key
}

func listen(port uint16) (net.Listener, error) {
	return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
}
