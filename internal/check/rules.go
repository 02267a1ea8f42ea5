package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/docs/rules"
	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

// The rules that are not a resolve.FailureKind.
const (
	UnreadableFile       = "unreadable-file"
	MissingPackage       = "missing-package"
	SkippedMethod        = "skipped-method"
	RepeatedCall         = "repeated-call"
	MissingSuperTarget   = "missing-super-target"
	SuperArguments       = "super-arguments"
	HiddenImplementation = "hidden-implementation"
	BaseOrder            = "base-order"
)

// allRules selects every rule.
const allRules = "ALL"

// Rule is one kind of finding.
type Rule struct {
	Name     string
	Severity explain.Severity
	Summary  string
}

// Rules returns every rule, errors first.
func Rules() []Rule {
	return []Rule{
		{string(resolve.InconsistentMRO), explain.Error, "No order of the ancestors agrees with all the bases."},
		{string(resolve.DuplicateBase), explain.Error, "A class has the same base twice."},
		{string(resolve.MetaclassConflict), explain.Error, "A class needs two metaclasses, and neither derives from the other."},
		{string(resolve.LayoutConflict), explain.Error, "Two bases store their instances in ways that can't be combined."},
		{string(resolve.InvalidBase), explain.Error, "A base can't be inherited from."},
		{UnreadableFile, explain.Error, "A file can't be read or parsed, so its classes went unchecked."},
		{MissingPackage, explain.Warning, "A package that supplies a base can't be found, so its subclasses went unchecked."},
		{SkippedMethod, explain.Warning, "A method that expects to run never does."},
		{RepeatedCall, explain.Warning, "One call runs an ancestor's method twice."},
		{MissingSuperTarget, explain.Warning, "A super() call finds nothing, in a class that the project instantiates."},
		{SuperArguments, explain.Warning, "A super() call's arguments don't fit the method that it reaches."},
		{HiddenImplementation, explain.Warning, "An abstract method hides a concrete one from another base."},
		{BaseOrder, explain.Warning, "Two classes come in an order that the project's settings forbid."},
	}
}

// RuleNamed returns a rule, or an error that suggests the nearest name.
func RuleNamed(name string) (Rule, error) {
	var names []string
	for _, rule := range Rules() {
		if rule.Name == name {
			return rule, nil
		}
		names = append(names, rule.Name)
	}
	hint := catalog.DidYouMean(name, names)
	if hint == "" {
		hint = "; 'mro rule' lists them"
	}
	return Rule{}, fmt.Errorf("there is no rule %q%s", name, hint)
}

// enabledRules works as ruff does: a selection on the command line replaces the settings' selection and their ignores.
func enabledRules(settings *project.Settings, options Options) (map[string]bool, error) {
	written := slices.Concat(settings.Select, settings.Ignore)
	for _, each := range settings.PerFileIgnores {
		written = append(written, each.Rules...)
	}
	for i, name := range slices.Concat(written, options.Select, options.ExtendSelect, options.Ignore) {
		if _, err := RuleNamed(name); err != nil && name != allRules {
			if i < len(written) {
				err = settings.ErrorAt(name, err)
			}
			return nil, err
		}
	}
	selected, ignored := options.Select, options.Ignore
	if selected == nil {
		selected, ignored = settings.Select, slices.Concat(settings.Ignore, ignored)
	}
	if selected == nil {
		selected = []string{allRules}
	}
	enabled := map[string]bool{}
	for _, rule := range Rules() {
		enabled[rule.Name] = chosen(rule.Name, selected, ignored) || chosen(rule.Name, options.ExtendSelect, options.Ignore)
	}
	return enabled, nil
}

// chosen reports whether a rule is selected and not ignored. Its own name outweighs ALL.
func chosen(rule string, selected, ignored []string) bool {
	return slices.Contains(selected, rule) && !slices.Contains(ignored, rule) || covers(selected, rule) && !covers(ignored, rule)
}

// covers reports whether a list of rules' names takes in one rule.
func covers(names []string, rule string) bool {
	return slices.Contains(names, rule) || slices.Contains(names, allRules)
}

// Page returns the rule's page, in Markdown: what it finds, why that matters, an example and the cure.
func (r Rule) Page() string {
	page, _ := rules.Pages.ReadFile(r.Name + ".md") // a test sees to it that each has one
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}
