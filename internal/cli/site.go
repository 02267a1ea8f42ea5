package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/outdir"
	"github.com/mro/mro/internal/term"
	"github.com/mro/mro/internal/web"
)

func (a *app) siteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "site --output DIR [PATH...]",
		Short: "Write the explorer's pages as static files, to publish",
		Long: `Write a page for each class at and below the paths, with the search and the merge player, as static files
that work from file:// and below any address. The site includes the source of the classes and their ancestors.

PATH is the current folder by default. A later run updates DIR. It never overwrites or deletes a file
that it did not write, or one that has been edited since.`,
		Example: `  mro site --output build/classes src/
  mro site --output public --title 'Shop 2.1'`,
	}
	output := command.Flags().StringP("output", "o", "", "write into the folder `DIR`")
	title := command.Flags().String("title", "", "call the site `TITLE` (default: the package's name)")
	_ = command.MarkFlagDirname("output")
	command.RunE = func(command *cobra.Command, paths []string) error {
		if *output == "" {
			return errors.New("name the folder to write, as in mro site --output DIR")
		}
		analysis, err := a.open(command.Context(), paths)
		if err != nil {
			return err
		}
		site, err := web.NewSite(command.Context(), analysis, paths, *title)
		if err != nil {
			return err
		}
		a.reportProblems(site.Catalog().Problems)
		classes := len(site.Catalog().Classes())
		if classes == 0 { // a wrong path must not empty a site
			return errors.New("there is no class to write a page for")
		}
		if err := publish(command.Context(), site, *output); err != nil {
			return err
		}
		a.out.Line(term.Plain("Wrote the pages of "+explain.Count(classes, "class", "classes")+": open ") + term.Bold.Of(filepath.Join(*output, "index.html")))
		return nil
	}
	return command
}

func publish(ctx context.Context, site *web.Site, output string) error {
	// Ctrl-C waits for the files that are being written, since half of one would pass for an edited one.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := outdir.Open(output)
	if err != nil {
		return err
	}
	defer dir.Close()
	if err := site.Write(ctx, dir.Write); err != nil {
		return fmt.Errorf("the site in %s is unfinished: %w", output, err)
	}
	spared, err := dir.Finish()
	if err != nil || len(spared) == 0 {
		return err
	}
	const listed = 10
	var names []string
	for _, name := range spared[:min(len(spared), listed)] {
		names = append(names, filepath.Join(output, name))
	}
	if len(spared) > listed {
		names = append(names, fmt.Sprintf("and %d more", len(spared)-listed))
	}
	return fmt.Errorf("the site is written but for %s that mro did not write, or that someone has edited:\n\t%s\nmove each away and run again, or choose another folder",
		explain.Count(len(spared), "file", "files"), strings.Join(names, "\n\t"))
}
