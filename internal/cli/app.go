package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/render/jsonl"
	"github.com/mro/mro/internal/render/text"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// app is what the commands share.
type app struct {
	stdin  io.Reader
	stderr io.Writer
	out    *term.Printer // answers; Run flushes it
	log    *term.Printer // all else; whoever writes to it flushes it

	options project.Options  // the global flags
	sketch  string           // the flag -e
	started bool             // the arguments were accepted
	project *project.Project // set by open

	// fixes searches, once, for the cures of the selected classes that fail, and of their ancestors.
	fixes func() map[*resolve.Class]*fix.Fix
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

// text returns the printer of answers for people. The project must be open.
func (a *app) text() *text.Printer { return text.New(a.out, a.project) }

// gatherer returns a new one, with which a command puts its answers together. The project must be open.
func (a *app) gatherer(index *members.Index) *answer.Gatherer {
	return answer.New(a.project, index, a.diagnose)
}

// jsonl returns the printer of answers as JSON. The project must be open.
func (a *app) jsonl() *jsonl.Printer { return jsonl.New(a.out, a.project) }

// tell prints something that is no answer, at once.
func (a *app) tell(write func(*text.Printer)) {
	write(text.New(a.log, a.project))
	_ = a.log.Flush() // there is nowhere left to complain
}

// reportProblems tells of files that couldn't be read or parsed.
func (a *app) reportProblems(problems []error) {
	a.tell(func(p *text.Printer) { p.Problems(problems) })
}

// reportEnvironment tells where the environment that was read may not be the one that the user meant.
// A command that covers the whole project always says so: its silence would be trusted.
func (a *app) reportEnvironment(command *cobra.Command) {
	if a.project == nil {
		return
	}
	for _, note := range a.project.Notes(slices.Contains([]string{"check", "diff", "serve", "site"}, command.Name())) {
		a.log.Line(term.Plain("note: " + note))
	}
	_ = a.log.Flush() // there is nowhere left to complain
}

// reportError says why a command gave no answer.
func (a *app) reportError(command *cobra.Command, err error) {
	if !a.started {
		err = fmt.Errorf("%s\nSee '%s --help'.", strings.TrimSpace(err.Error()), command.CommandPath()) //nolint:staticcheck // a sentence for people
	}
	a.tell(func(p *text.Printer) { p.Error(err) })
}
