package text

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
	"github.com/mro/mro/internal/term"
)

// Problems tells of files that couldn't be read or parsed. Of the syntax of Python 2 it gives one error for each file.
func (p *Printer) Problems(problems []error) {
	python2 := map[string]bool{}
	for _, problem := range problems {
		if e, ok := errors.AsType[*syntax.Error](problem); ok {
			if e.IsPython2() {
				if python2[e.Path] {
					continue
				}
				python2[e.Path] = true
			}
			p.out.Line(term.Sprintf("%s:%s: ", p.project.Display(e.Path), e.Location) + term.Red.Of(e.Message))
			if e.IsPython2() && len(python2) == 1 {
				p.out.Line(term.Plain("note: " + source.ClassicNote))
			}
		} else if e, ok := errors.AsType[*fs.PathError](problem); ok {
			p.out.Line(term.Sprintf("%s:1:1: ", p.project.Display(e.Path)) + term.Red.Of("cannot be read: "+e.Err.Error()))
		} else {
			p.out.Line(term.Plain(problem.Error()))
		}
	}
}

// Error says why a command gave no answer.
func (p *Printer) Error(err error) {
	prefix := term.Bad.Of("mro:") + " "
	for line := range strings.SplitSeq(strings.TrimSpace(err.Error()), "\n") {
		p.out.Line(prefix + term.Plain(strings.ReplaceAll(line, "\t", "  ")))
		prefix = ""
	}
	if e, ok := errors.AsType[*catalog.AmbiguousError](err); ok {
		rows := make([][]term.Text, len(e.Matches))
		for i, d := range e.Matches {
			rows[i] = []term.Text{term.Plain(d.Name), p.where(d.Place())}
		}
		p.out.Table("  ", rows)
	}
	if e, ok := errors.AsType[*catalog.UnknownError](err); ok {
		p.Diagnostic(explain.OfDoubt(e.Doubt))
	}
}
