// Package verify imports a project's modules in its real interpreter, and compares the classes that they make
// with what the resolver says of them. It is the only package that runs the user's code.
package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// DefaultTimeout is long enough for a large package that has no cached bytecode.
const DefaultTimeout = time.Minute

// Options says how to import.
type Options struct {
	Setup    string        // Python code to run in each interpreter before any import
	Timeout  time.Duration // for the setup and for each module; zero: DefaultTimeout
	Progress func(done, total int, next string)
}

// Report is the outcome of a verification.
type Report struct {
	Modules  int       // how many were tried
	Classes  []Class   // by file and line
	Failures []Failure // by file
}

// Failure is a module that couldn't be imported.
type Failure struct {
	Module, Path string
	Reason       string
	// Where the exception was raised; empty if there was none, or if it came from the import system.
	RaisedIn string
	RaisedAt syntax.Location
}

// Run imports modules of the project, and judges each of their class statements.
// No process that it started outlives it.
func Run(ctx context.Context, p *project.Project, sources []*resolve.Module, options Options) (*Report, error) {
	if p.Env.Interpreter == "" {
		return nil, errors.New("verify needs a Python interpreter, and none was found: pass --python")
	}
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	modules := plan(p, sources)
	if len(modules) == 0 {
		return nil, errors.New("found no module to import: __main__.py, setup.py, notebooks without a class and excluded files are skipped")
	}
	if err := importAll(ctx, p, modules, options); err != nil {
		return nil, err
	}

	slices.SortFunc(modules, func(a, b *module) int { return cmp.Compare(a.path, b.path) })
	report := &Report{Modules: len(modules)}
	judge := judge{project: p, names: map[*liveClass]string{}}
	for _, m := range modules {
		if m.failure != nil {
			report.Failures = append(report.Failures, *m.failure)
		}
		for _, definition := range m.source.Definitions(false) {
			definition.Guard(func() { report.Classes = append(report.Classes, judge.class(m, definition)) })
		}
	}
	return report, nil
}

// Tally counts classes by verdict.
type Tally map[Verdict]int

// Tally counts the report's classes.
func (r *Report) Tally() Tally {
	tally := Tally{}
	for _, class := range r.Classes {
		tally[class.Verdict]++
	}
	return tally
}

// Compared returns the number of classes that CPython made or refused.
func (t Tally) Compared() int { return t[Agreed] + t[Confirmed] + t[Corrected] + t[Disagreed] }

// Right returns the number of answers that were CPython's, whether sure or partial.
func (t Tally) Right() int { return t[Agreed] + t[Confirmed] }
