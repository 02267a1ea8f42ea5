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
	"github.com/mro/mro/internal/view"
	"github.com/mro/mro/internal/web"
)

func (a *app) siteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "site --output DIR [PATH...]",
		Short: "Write the explorer's pages as static files, to publish",
		Long: `Write a page for each class in the files and folders, as static files that work from file:// and on any web host.

The site publishes the source of those files, unless they are hidden, ignored by git or excluded, and that of the
installed classes that they inherit from. Of the project's other files, it shows only the names of classes and members.

PATH is the current folder by default. A later run updates DIR. It never overwrites or deletes a file
that it did not write, or one that has been edited since.`,
		Example: `  mro site --output build/classes src/
  mro site --output public --title 'Shop 2.1'`,
	}
	output := command.Flags().StringP("output", "o", "", "write into the folder `DIR`")
	title := command.Flags().String("title", "", "call the site `TITLE` (default: the package's name)")
	noSource := command.Flags().Bool("no-source", false, "publish names only: no source, value, signature or docstring")
	_ = command.MarkFlagDirname("output")
	command.RunE = func(command *cobra.Command, paths []string) error {
		if *output == "" {
			return errors.New("name the folder to write, as in mro site --output DIR")
		}
		options := a.options
		options.Paths = paths
		explorer, err := view.NewPublic(command.Context(), options, *noSource)
		if err != nil {
			return err
		}
		a.project = explorer.Project()
		a.reportProblems(explorer.Problems())
		classes := explorer.ClassCount()
		if classes == 0 { // a wrong path must not empty a site
			return errors.New("there is no class to write a page for")
		}
		site, err := web.NewSite(explorer, *title)
		if err != nil {
			return err
		}
		left, err := publish(command.Context(), site, *output)
		if err != nil {
			return err
		}
		a.out.Line(term.Plain("Wrote the pages of "+explain.Count(classes, "class", "classes")+": open ") + term.Bold.Of(filepath.Join(*output, "index.html")))
		for _, sentence := range describeContents(explorer.Contents(), *noSource) {
			a.out.Paragraph("  ", "", sentence)
		}
		return errorForLeft(left, *output)
	}
	return command
}

func publish(ctx context.Context, site *web.Site, output string) (outdir.Left, error) {
	dir, err := outdir.Open(output, web.Layout())
	if err != nil {
		return outdir.Left{}, err
	}
	defer dir.Close()
	// Ctrl-C waits for the files that are being written, since half of one would pass for an edited one.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := site.Write(ctx, dir.Write); err != nil {
		return outdir.Left{}, fmt.Errorf("the site in %s is unfinished: %w", output, err)
	}
	return dir.Finish()
}

// describeContents says what source went into a site.
func describeContents(c view.Contents, noSource bool) (sentences []string) {
	if noSource {
		return []string{"It holds names only, and no source."}
	}
	var held []string
	if c.ProjectFiles > 0 {
		held = append(held, explain.Count(c.ProjectFiles, "file", "files")+" of the project")
	}
	if c.InstalledFiles > 0 {
		from := firstFew(c.Packages)
		if c.Stdlib {
			from = append(from, "the standard library")
		}
		held = append(held, explain.Count(c.InstalledFiles, "installed file", "installed files")+" ("+strings.Join(from, ", ")+")")
	}
	if len(held) > 0 {
		sentences = append(sentences, "It holds the full source of "+explain.List(held)+".")
	}
	if len(c.Withheld) > 0 {
		sentences = append(sentences, "It holds names only from what is ignored, excluded or outside the paths: "+strings.Join(firstFew(c.Withheld), ", ")+".")
	}
	return sentences
}

// errorForLeft lists the files that keep a site from being up to date; nil if there are none.
func errorForLeft(left outdir.Left, output string) error {
	list := func(names []string) string {
		paths := make([]string, len(names))
		for i, name := range names {
			paths[i] = filepath.Join(output, name)
		}
		return "\n\t" + strings.Join(firstFew(paths), "\n\t")
	}
	var errs []error
	if n := len(left.InTheWay); n > 0 {
		errs = append(errs, fmt.Errorf("the site is written, except for %s that mro did not write, or that someone has edited:%s\nmove each away and run again, or choose another folder",
			explain.Count(n, "file", "files"), list(left.InTheWay)))
	}
	if n := len(left.Obsolete); n > 0 {
		errs = append(errs, fmt.Errorf("the folder still holds %s of an earlier site, which someone may have edited:%s\ndelete each before you publish: it may show source that is gone or private",
			explain.Count(n, "file", "files"), list(left.Obsolete)))
	}
	return errors.Join(errs...)
}

// firstFew cuts a long list short, and ends it with how many more there are.
func firstFew(items []string) []string {
	const listed = 10
	if len(items) <= listed {
		return items
	}
	return append(items[:listed:listed], fmt.Sprintf("%d more", len(items)-listed))
}
