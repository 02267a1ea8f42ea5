package rules

import (
	"context"
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// Context is what the rules share within one analysis. It belongs to that one's goroutine.
type Context struct {
	Analysis  *resolve.Analysis
	Index     *members.Index
	Hierarchy *hierarchy.Project // the modules that have been checked, and those around them

	orders  []requiredOrder
	topics  topics
	byClass map[*resolve.Class]*classMemos
	memos   map[any]any // see memoFor

	// Nearly every class has no finding, and following the code that may write to it costs the most. So a
	// rule is first run on this context, which takes classes as they are written, and again only if it finds something.
	draft *Context
}

// NewContext prepares to apply some rules. It fails if the settings of one name a class that doesn't exist.
func NewContext(ctx context.Context, a *resolve.Analysis, index *members.Index, project *hierarchy.Project, rules []*Rule) (*Context, error) {
	over := func(index *members.Index) *Context {
		return &Context{Analysis: a, Index: index, Hierarchy: project, byClass: map[*resolve.Class]*classMemos{}, memos: map[any]any{}}
	}
	c := over(index)
	var err error
	if slices.Contains(rules, baseOrder) {
		err = c.readOrders(ctx)
	}
	c.draft = over(index.Draft())
	c.draft.draft, c.draft.orders = c.draft, c.orders
	c.draft.topics = c.draft.newTopics()
	c.topics = c.draft.topics
	return c, err
}

// all is &&, but a false answer rests only on what the test that failed has assumed. That spares a second look at a class
// that is cleared by its own code, after a question about the project came first for being cheaper.
func (c *Context) all(tests ...func() bool) bool {
	var passed []*hierarchy.Assumption
	for _, test := range tests {
		holds := false
		assumed := c.Hierarchy.Assuming(func() { holds = test() })
		if !holds {
			c.Hierarchy.Assume(assumed)
			return false
		}
		if assumed != nil {
			passed = append(passed, assumed)
		}
	}
	for _, assumed := range passed {
		c.Hierarchy.Assume(assumed)
	}
	return true
}

// Pass is the application of one rule to one class statement.
type Pass struct {
	*Context
	Definition *resolve.Definition
	Class      *resolve.Class

	rule     *Rule
	findings []*Finding
	spelled  explain.Names
}

// Apply returns what some rules find in a statement. Where several see one fault, the first of them reports it.
func (c *Context) Apply(rules []*Rule, d *resolve.Definition) []*Finding {
	p := &Pass{Context: c, Definition: d, Class: d.Class}
	for _, suspicion := range c.Suspicions(rules, d) {
		p.rule = suspicion.Rule
		p.rule.Run(p)
	}
	var distinct []*Finding
	for _, f := range p.findings {
		if !slices.ContainsFunc(distinct, f.repeats) {
			distinct = append(distinct, f)
		}
	}
	return distinct
}

// Suspicion is that a rule may find something in a statement.
type Suspicion struct {
	Rule *Rule
	// Unless is nil if the rule has found something on the draft. Otherwise it found nothing in a hierarchy.Part,
	// on this assumption.
	Unless *hierarchy.Assumption
}

// Suspicions tries some rules on the draft.
func (c *Context) Suspicions(rules []*Rule, d *resolve.Definition) (found []Suspicion) {
	trial, judged := &Pass{Context: c.draft, Definition: d, Class: d.Class}, c.Judges(d)
	for _, rule := range rules {
		if rule.Run == nil || rule.Severity == explain.Warning && !judged {
			continue
		}
		trial.rule, trial.findings = rule, nil
		if assumed := c.Hierarchy.Assuming(func() { rule.Run(trial) }); len(trial.findings) > 0 {
			found = append(found, Suspicion{Rule: rule})
		} else if assumed != nil {
			found = append(found, Suspicion{rule, assumed})
		}
	}
	return found
}

// names tells the classes of the MRO apart.
func (p *Pass) names() explain.Names {
	if p.spelled == nil {
		p.spelled = explain.NamesOf(p.Class)
	}
	return p.spelled
}

// report adds a finding about the bases of the statement.
func (p *Pass) report(subject, message string, notes ...explain.Note) *Finding {
	place := explain.BasesOf(p.Definition.Place(), p.Definition.Node)
	f := findingOn(p.Definition, explain.Diagnostic{Rule: p.rule.Name, Severity: p.rule.Severity, Message: message, Place: place, Notes: notes})
	f.Subject, p.findings = subject, append(p.findings, f)
	return f
}

// reportAt adds a finding about the code of its first note. It points there, if that is within the statement.
func (p *Pass) reportAt(subject, message string, notes ...explain.Note) *Finding {
	f := p.report(subject, message, notes...)
	if at := notes[0].Place; p.holds(at) {
		f.Place = at
	} else {
		f.Cause = at
	}
	return f
}

// holds reports whether a place is in the body of the statement.
func (p *Pass) holds(place resolve.Place) bool {
	return place.File == p.Definition.Module.File && place.Start >= p.Definition.Place().End && place.Start < p.Definition.Node.End
}

// member spells a definition with its class.
func (p *Pass) member(d *members.Definition) string { return p.names().Member(d) }

// hasReported reports whether the rule has a finding with this subject in the statement.
func (p *Pass) hasReported(subject string) bool {
	return slices.ContainsFunc(p.findings, func(f *Finding) bool { return f.Rule == p.rule.Name && f.Subject == subject })
}

// FilesPass is the application of one rule to all that is checked.
type FilesPass struct {
	*Context
	Classes *catalog.Catalog

	rule     *Rule
	applies  func(*Finding) bool
	findings []*Finding
}

// ApplyToFiles returns what some rules find in a catalog as a whole, of the findings that apply in their files.
func (c *Context) ApplyToFiles(rules []*Rule, classes *catalog.Catalog, applies func(*Finding) bool) []*Finding {
	p := &FilesPass{Context: c, Classes: classes, applies: applies}
	for _, p.rule = range rules {
		if p.rule.RunOnFiles != nil {
			p.rule.RunOnFiles(p)
		}
	}
	return p.findings
}

// report adds a finding under the pass's rule, and reports whether it applies in its file.
func (p *FilesPass) report(f *Finding) bool {
	if f.Rule, f.Severity = p.rule.Name, p.rule.Severity; !p.applies(f) {
		return false
	}
	p.findings = append(p.findings, f)
	return true
}

// reportDoubts reports each cause of doubt once, at the first class that has it and for which describe gives a finding.
func (p *FilesPass) reportDoubts(describe func(*resolve.Definition, *resolve.Doubt) *Finding) {
	seen := map[string]bool{}
	for _, d := range p.Classes.Definitions {
		for _, doubt := range d.Class.Doubts() {
			if f := describe(d, doubt); f != nil && !seen[f.Subject] {
				f.Advice = doubt.Remedy
				seen[f.Subject] = p.report(f)
			}
		}
	}
}

// findingOnBases is a finding for a FilesPass to report.
func findingOnBases(d *resolve.Definition, subject, message string, note explain.Note) *Finding {
	f := findingOn(d, explain.Diagnostic{Message: message, Place: explain.BasesOf(d.Place(), d.Node), Notes: []explain.Note{note}})
	f.Subject = subject
	return f
}
