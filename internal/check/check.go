// Package check finds the classes that CPython refuses, and those that hide a fault, and searches for their cures.
package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// Finding is one fault. Its Diagnostic has no Fix: ask Checker.Fix.
type Finding struct {
	explain.Diagnostic
	Definition *resolve.Definition // the statement where it first arises; nil for a file that can't be read

	// Where to file it: on the line of the word "class", even if Place is further down the header.
	Path         string
	Line, Column int

	subject string // what tells it from other findings of its rule
}

// Options adjusts a Checker. The zero value follows the project's settings.
type Options struct {
	Select []string // if not nil, these rules in place of those that the settings choose
	Ignore []string // not these

	// Index is shared with the caller, if it has one.
	Index *members.Index

	// Known returns all the classes and modules that count as the project: those that a fix must not break, and
	// that may instantiate a class. It is called only when needed. If nil, they are those below the project's root.
	Known func() *catalog.Catalog
}

// Checker applies the rules to one analysis, and belongs to that one's goroutine.
type Checker struct {
	ctx      context.Context
	analysis *resolve.Analysis
	options  Options
	index    *members.Index
	enabled  map[string]bool
}

// New returns a checker. It fails if the options or the settings name a rule or a class that doesn't exist.
func New(ctx context.Context, a *resolve.Analysis, options Options) (*Checker, error) {
	c := &Checker{ctx: ctx, analysis: a, options: options, index: cmp.Or(options.Index, members.New())}
	var err error
	c.enabled, err = enabledRules(&a.Project.Settings, options)
	return c, err
}

// Check returns the findings of a catalog's Definitions and Problems, in the order of the source, but for those
// that the settings or a comment turn off. Catalog the classes in functions too, as catalog.Of(module, true) does.
func (c *Checker) Check(classes *catalog.Catalog) (findings []*Finding) {
	for _, d := range classes.Definitions {
		if d.Class.Failure != nil && d.Class.Failure.Sure && !d.ExpectsFailure() {
			findings = append(findings, newFinding(d, explain.Diagnose(d.Class), ""))
		}
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool { return !c.enabled[f.Rule] })
}

func newFinding(d *resolve.Definition, diagnostic explain.Diagnostic, subject string) *Finding {
	f := &Finding{Diagnostic: diagnostic, Definition: d, Path: d.Module.File.Path, subject: subject}
	f.Line, f.Column = d.Place().Position()
	if line, column := f.Place.Position(); line == f.Line && f.Place.File == d.Module.File {
		f.Column = column
	}
	return f
}

// Fix is the cure for a finding: Message is its title, and Effects its consequences.
type Fix struct {
	explain.Fix
	Edits []Edit // in order, without overlaps, perhaps in other files; none if the fix is only advice
	Safe  bool   // it changes no class that works today
}

// Edit replaces a span of a file's Text.
type Edit struct {
	resolve.Place
	Text string
}

// Fix searches for the cure of a finding; nil if there is nothing to suggest. It may analyse the whole project.
func (c *Checker) Fix(*Finding) *Fix { return nil }
