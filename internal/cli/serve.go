package cli

import (
	"fmt"
	"net"
	"os"
	"os/signal"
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
		Short: "Explore the classes in a browser, and play their merges step by step",
		Long: `Serve a page for each class at and below the paths, with a search and a playground, until Ctrl-C.

PATH is the current folder by default. The pages follow edits on disk. The server can be reached only
from this machine, and the pages load nothing from the network.`,
		Example: `  mro serve
  mro serve src/ --port 8080`,
		Annotations: map[string]string{longRunning: "true"},
	}
	port := command.Flags().Uint16("port", defaultPort, "listen on `PORT`; with 0, or if the default is taken, on any that is free")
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
		server, err := web.NewServer(ctx, options)
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		p, classes := server.Snapshot()
		a.project = p
		a.reportProblems(classes.Problems)
		a.out.Line(term.Plain("Serving "+explain.Count(len(classes.Classes()), "class", "classes")+" at ") + term.Bold.Of("http://"+listener.Addr().String()+"/"))
		if err := a.out.Flush(); err != nil {
			return err
		}
		return server.Serve(ctx, listener, func(err error) { a.reportError(command, err) })
	}
	return command
}

func listen(port uint16) (net.Listener, error) {
	return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
}
