package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
	"github.com/mro/mro/internal/term"
)

// app is what the commands share.
type app struct {
	stdin io.Reader
	out   *term.Printer // answers; Run flushes it
	log   *term.Printer // all else; whoever writes to it flushes it

	options project.Options  // the global flags
	sketch  string           // the flag -e
	started bool             // the arguments were accepted
	project *project.Project // set by open

	// mender searches for the fixes of the selected classes; nil if the settings of its rules have a mistake.
	mender func() *check.Checker
}

// open starts an analysis of the project around the paths that the user named.
func (a *app) open(ctx context.Context, paths []string) (*resolve.Analysis, error) {
	options := a.options
	options.Paths = paths
	var err error
	if a.project, err = project.Open(options); err != nil {
		return nil, err
	}
	return resolve.New(ctx, a.project), nil
}

// takesClass gives a command whose first argument is CLASS the flag -e, the help on names, and their completion.
func (a *app) takesClass(command *cobra.Command) {
	command.Flags().StringVarP(&a.sketch, "sketch", "e", "", "ask about a `SKETCH` of classes, such as 'A(B,C) B(D)'")
	command.Long += classHelp
	command.ValidArgsFunction = a.completeClass
	_ = command.RegisterFlagCompletionFunc("sketch", cobra.NoFileCompletions)
}

// query is the question that CLASS, which may be empty, and -e ask together.
func (a *app) query(name string) catalog.Query {
	return catalog.Query{Name: name, Sketch: a.sketch, Stdin: a.stdin}
}

// selectClasses opens the project and finds the classes that CLASS, which may be empty, and -e name.
func (a *app) selectClasses(command *cobra.Command, name string) (*catalog.Selection, error) {
	if command.Flags().Changed("sketch") && a.sketch == "" {
		return nil, errors.New("the sketch is empty; write one as -e 'A(B,C) B(D)'")
	}
	query := a.query(name)
	analysis, err := a.open(command.Context(), query.Paths())
	if err != nil {
		return nil, err
	}
	a.mender = sync.OnceValue(func() *check.Checker {
		checker, _ := check.New(command.Context(), analysis, check.Options{}) // mro check reports the mistake
		return checker
	})
	selection, err := catalog.Select(command.Context(), analysis, query)
	a.reportProblems(selection.Problems)
	return selection, err
}

// diagnose says why CPython refuses one of the selected classes or an ancestor, and what would mend it.
func (a *app) diagnose(class *resolve.Class) explain.Diagnostic {
	d := explain.Diagnose(class)
	if checker := a.mender(); checker != nil {
		if fix := checker.FixFailure(class); fix != nil {
			d.Fix = &fix.Fix
		}
	}
	return d
}

// around returns the classes among which to look for the subclasses of a selection.
func (a *app) around(ctx context.Context, selection *catalog.Selection) (*catalog.Catalog, error) {
	reported := len(selection.Problems)
	c, err := selection.Around(ctx)
	a.reportProblems(selection.Problems[reported:])
	return c, err
}

// optional returns the first argument, if there is one.
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

// verdict is errFound if CPython is sure to refuse one of the classes, or an ancestor of one.
func verdict(classes []*resolve.Class) error {
	for _, class := range classes {
		if explain.Refused(class) != nil {
			return errFound
		}
	}
	return nil
}

// reportProblems tells of files that couldn't be read or parsed.
func (a *app) reportProblems(problems []error) {
	for _, problem := range problems {
		if e, ok := errors.AsType[*syntax.Error](problem); ok {
			a.log.Line(term.Sprintf("%s:%d:%d: ", a.project.Display(e.Path), e.Line, e.Column) + term.Red.Of(e.Message))
		} else if e, ok := errors.AsType[*fs.PathError](problem); ok {
			a.log.Line(term.Sprintf("%s:1:1: ", a.project.Display(e.Path)) + term.Red.Of("cannot be read: "+e.Err.Error()))
		} else {
			a.log.Line(term.Plain(problem.Error()))
		}
	}
	_ = a.log.Flush() // there is nowhere left to complain
}

// reportError says why a command gave no answer.
func (a *app) reportError(command *cobra.Command, err error) {
	prefix := term.Bad.Of("mro:") + " "
	for line := range strings.SplitSeq(strings.TrimSpace(err.Error()), "\n") {
		a.log.Line(prefix + term.Plain(strings.ReplaceAll(line, "\t", "  ")))
		prefix = ""
	}
	if e, ok := errors.AsType[*catalog.AmbiguousError](err); ok {
		rows := make([][]term.Text, len(e.Matches))
		for i, d := range e.Matches {
			rows[i] = []term.Text{term.Plain(d.Name), a.where(d.Place())}
		}
		a.log.Table("  ", rows)
	}
	if e, ok := errors.AsType[*catalog.UnknownError](err); ok {
		a.log.Diagnostic(a.project, explain.OfDoubt(e.Doubt))
	}
	if !a.started {
		a.log.Line(term.Sprintf("See '%s --help'.", command.CommandPath()))
	}
	_ = a.log.Flush() // there is nowhere left to complain
}

// where spells a place as file:line, in the style for places.
func (a *app) where(place resolve.Place) term.Text {
	return term.Dim.Of(explain.Where(a.project, place))
}

// printDoubts prints, after an empty line each, what is not known, where, and what would settle it.
func (a *app) printDoubts(doubts []*resolve.Doubt) {
	for _, doubt := range doubts {
		a.out.Line("")
		a.out.Diagnostic(a.project, explain.OfDoubt(doubt))
	}
}
