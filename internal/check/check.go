// Package check applies the selected rules to a set of classes, and leaves out what settings and comments silence.
package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/syntax"
)

// Options adjusts a Checker. The zero value follows the project's settings.
type Options struct {
	Select       []string // if not nil, these rules in place of those that the settings choose
	ExtendSelect []string // these too
	Ignore       []string // not these

	// Baseline holds the findings for Run to leave out; or is nil.
	Baseline *Baseline

	// BatchSize is how many files Run screens at a time; zero for the usual number. It changes no finding.
	BatchSize int

	// Index is shared with the caller, if it has one.
	Index *members.Index

	// Known returns all the classes and modules that count as the project: those that a fix must not break, and
	// that may instantiate a class. It is called only when needed. If nil, they are the modules that have been
	// checked and, if one of those is a file that isn't installed, all below the project's root.
	Known func() *catalog.Catalog

	// Survey holds the summaries of the project's files, if the caller keeps them; see Summarize.
	Survey *hierarchy.Survey
}

// Checker applies the rules to one analysis, and belongs to that one's goroutine.
type Checker struct {
	*rules.Context

	ctx            context.Context
	rules          []*rules.Rule
	survey         *hierarchy.Survey
	found          map[*resolve.Definition][]*rules.Finding
	directives     map[*syntax.File][]directive
	notesAddresses bool                          // see Totals
	share          float64                       // of all suspects, in a batch of the second pass
	texts          *texts                        // nil unless the analysis is one of many
	kept           map[*syntax.File]*syntax.File // remembers texts.of
}

// New returns a checker. It fails if the options or the settings name a rule or a class that doesn't exist.
func New(ctx context.Context, a *resolve.Analysis, options Options) (*Checker, error) {
	selected, err := selectedRules(&a.Project.Settings, options)
	if err != nil {
		return nil, err
	}
	return newRootChecker(ctx, a, selected, options)
}

func newRootChecker(ctx context.Context, a *resolve.Analysis, selected []*rules.Rule, options Options) (*Checker, error) {
	var known func() []*resolve.Module
	if options.Known != nil {
		known = func() []*resolve.Module { return options.Known().Modules }
	}
	survey := options.Survey
	if survey == nil {
		survey = hierarchy.NewSurvey(a.Project, func(files []string) []*hierarchy.Summary { return Summarize(ctx, a.Project, files) })
	}
	c, err := newChecker(ctx, a, cmp.Or(options.Index, members.New()), selected, hierarchy.New(a, survey, known))
	c.survey = survey
	return c, err
}

// On returns a checker with the same rules for an analysis of edited text. Its Hierarchy holds only the modules
// that are added to it.
func (c *Checker) On(a *resolve.Analysis) *Checker {
	return c.sibling(a, hierarchy.New(a, hierarchy.NewSurvey(a.Project, nil), nil))
}

// sibling returns a checker with the same rules for another analysis.
func (c *Checker) sibling(a *resolve.Analysis, around *hierarchy.Project) *Checker {
	other, _ := newChecker(c.ctx, a, members.New(), c.rules, around) // the settings were read before, and an edit removes no class that they name
	other.texts, other.notesAddresses = c.texts, c.notesAddresses
	return other
}

func newChecker(ctx context.Context, a *resolve.Analysis, index *members.Index, selected []*rules.Rule, around *hierarchy.Project) (*Checker, error) {
	shared, err := rules.NewContext(ctx, a, index, around, selected)
	return &Checker{
		Context: shared, ctx: ctx, rules: selected,
		found: map[*resolve.Definition][]*rules.Finding{}, directives: map[*syntax.File][]directive{}, kept: map[*syntax.File]*syntax.File{},
	}, err
}

// add makes a catalog's modules part of the project.
func (c *Checker) add(classes *catalog.Catalog) {
	for _, module := range classes.Modules {
		c.Hierarchy.Add(module)
	}
	for _, d := range classes.Definitions {
		c.Hierarchy.Add(d.Module)
	}
}

// Check returns the findings of a catalog's Definitions and Problems, in the order of the source, but for those
// that the settings or a comment turn off. Catalog the classes in functions too, as catalog.Of(module, true) does.
func (c *Checker) Check(classes *catalog.Catalog) []*rules.Finding {
	c.add(classes)
	finish := c.readAhead(classes)
	var findings []*rules.Finding
	for _, d := range classes.Definitions {
		findings = append(findings, c.FindingsOf(d)...)
	}
	finish()
	return c.reported(append(findings, c.ApplyToFiles(c.rules, classes, c.applies)...))
}

// reported drops the findings that are silenced, and puts the rest in the order of the source.
func (c *Checker) reported(findings []*rules.Finding) []*rules.Finding {
	findings = slices.DeleteFunc(findings, c.silenced)
	slices.SortStableFunc(findings, func(a, b *rules.Finding) int { return rankOf(a).compare(rankOf(b)) })
	return findings
}

// FindingsOf returns what the selected rules find in one statement, even if a comment or its file's settings silence that.
func (c *Checker) FindingsOf(d *resolve.Definition) []*rules.Finding { return c.findingsOf(d, c.rules) }

// findingsOf is FindingsOf, where only some of the rules can find anything.
func (c *Checker) findingsOf(d *resolve.Definition, by []*rules.Rule) []*rules.Finding {
	findings, done := c.found[d]
	if !done && c.ctx.Err() == nil {
		d.Guard(func() { findings = c.Apply(by, d) })
		c.found[d] = findings
	}
	return findings
}

// readAhead has the other cores read what takes no evaluation, while the caller applies the rules: outlines, the
// facts of the methods that use super(), and comments. The caller must call finish.
func (c *Checker) readAhead(classes *catalog.Catalog) (finish func()) {
	definitions, directives := classes.Definitions, make([][]directive, len(classes.Modules))
	wait := parallel.Each(len(definitions)+len(directives), func(i int) {
		// A fault of ours is reported when the rules come to the same code.
		crash.Guard(crash.WithHandler(c.ctx, func(*crash.Report) {}), func() crash.Place { return crash.Place{} }, func() {
			if i < len(definitions) && c.ctx.Err() == nil {
				readMethods(members.OutlineOf(definitions[i].Node))
			} else if i >= len(definitions) && classes.Modules[i-len(definitions)].File != nil {
				directives[i-len(definitions)] = readDirectives(classes.Modules[i-len(definitions)].File.Text)
			}
		})
	})
	return func() {
		wait()
		for i, module := range classes.Modules {
			c.directives[module.File] = directives[i]
		}
	}
}

func readMethods(outline *members.Outline) {
	outline.Mention("") // reads them all
	for _, def := range outline.Defs() {
		if def.Mentions&syntax.MentionsSuper != 0 {
			body.OpeningOf(def)
		}
	}
}
