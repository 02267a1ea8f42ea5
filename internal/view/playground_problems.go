package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/syntax"
)

// mostProblems is how many the playground lists.
const mostProblems = 20

// Problem is a fault in the playground's code, told in one line.
type Problem struct {
	Severity explain.Severity
	Kind     string // the exception that Python raises, or else a rule
	Message  string
	At       Position // zero for a class of a sketch
	Class    Link     // the class whose page says more, if any
}

// Position is a place in the text as it was pasted.
type Position struct{ Line, Column int }

func positionOf(at syntax.Location) Position { return Position{at.Line, at.Column} }

// Href leads there in the editor.
func (p Position) Href() Address { return Address(fmt.Sprintf("#line=%d&column=%d", p.Line, p.Column)) }

// addProblems keeps the first of them in the order of the text, errors before warnings.
func (v *Answer) addProblems(problems []Problem) {
	rank := func(p Problem) int {
		return slices.Index([]explain.Severity{explain.Error, explain.Warning}, p.Severity)
	}
	all := append(v.Problems, problems...)
	slices.SortStableFunc(all, func(a, b Problem) int { return cmp.Or(rank(a)-rank(b), a.At.Line-b.At.Line) })
	v.Problems = all[:min(len(all), mostProblems)]
	v.MoreProblems += len(all) - len(v.Problems)
}

func sketchProblem(err error) Problem {
	p := Problem{Severity: explain.Error, Kind: "sketch", Message: err.Error()}
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		p.Message, p.At = e.Message, positionOf(e.Location)
	}
	return p
}

// syntaxProblems returns a file's syntax errors, and whether any of them may make the answer wrong.
// It leaves out those of Python 2 that can't, as one note covers them all.
func syntaxProblems(file *syntax.File) (problems []Problem, matter bool) {
	harmless := map[syntax.Location]bool{}
	syntax.Inspect(file, func(n syntax.Node) bool {
		if bad, ok := n.(*syntax.BadStmt); ok {
			harmless[bad.Err.Location] = isHarmless(file, bad)
		}
		return true
	})
	for _, e := range file.AllErrors() {
		if e.IsPrint() {
			continue
		}
		matter = matter || !harmless[e.Location]
		if !harmless[e.Location] || !e.IsPython2() {
			problems = append(problems, Problem{Severity: explain.Error, Kind: "SyntaxError", Message: e.Message, At: positionOf(e.Location)})
		}
	}
	return problems, matter
}

// isHarmless reports whether the answer can do without a statement that can't be parsed, and that defines no class.
// Stray text at the margin, such as a program's output, is harmless. So is Python 2, whose methods are marked as partial.
func isHarmless(file *syntax.File, bad *syntax.BadStmt) bool {
	line, _ := file.Position(bad.Start)
	telling := []string{"class"}
	if !bad.Err.IsPython2() {
		if bad.Start != file.LineStart(line) || strings.IndexFunc(file.Line(line), unicode.IsSpace) == 0 {
			return false
		}
		telling = append(telling, "def")
	}
	text, before := file.Source(bad), ""
	for token := range syntax.Tokens(text) {
		word := text[token.Start:token.End]
		if slices.Contains(telling, word) && before != "<" { // as in <class 'A'>
			return false
		}
		before = word
	}
	return true
}

// problemsOfCode returns the names that don't exist, and the findings of every class.
func (b *builder) problemsOfCode(module *resolve.Module, c *catalog.Catalog, checked []*rules.Finding, names explain.Names) (problems []Problem) {
	undefined := map[resolve.Place]bool{}
	for _, fault := range module.NameFaults() {
		undefined[fault.Place] = true
		message := explain.DescribeUndefined(fault.Undefined)
		if fault.Later.File != nil {
			message += " yet: see " + string(b.locate(fault.Later))
		}
		problems = append(problems, Problem{Severity: explain.Error, Kind: fault.Exception, Message: message, At: positionOf(fault.Place.Locate())})
	}
	add := func(d explain.Diagnostic, definition *resolve.Definition) {
		p, place := Problem{Severity: d.Severity, Kind: d.Rule, Message: d.Message}, d.Place
		if definition != nil {
			p.Class = b.linkTo(definition.Class, names.Of(definition.Class))
			if place.File != module.File {
				place = definition.Place()
			}
		}
		if place.File != nil && place.File.Path == playgroundPath {
			p.At = positionOf(place.Locate())
		}
		problems = append(problems, p)
	}
	hasError := map[*resolve.Definition]bool{}
	for _, f := range checked {
		hasError[f.Definition] = hasError[f.Definition] || f.Severity == explain.Error
		if !undefined[f.Place] {
			add(f.Diagnostic, f.Definition)
		}
	}
	for _, d := range c.Definitions { // no rule reports a failure that is caught, or silenced
		if d.Class.Failure != nil && !hasError[d] {
			add(explain.Diagnose(d.Class), d)
		}
	}
	return problems
}
