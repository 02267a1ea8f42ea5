package view

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// mostErrors is how many syntax errors of one file a page shows. Later ones mostly follow from the first.
const mostErrors = 5

// A textKey is a hash of a file's text.
type textKey uint64

func keyOfText(file *syntax.File) textKey { return textKey(maphash.String(keySeed, file.Text)) }

// textSet is safe for concurrent use.
type textSet struct{ keys sync.Map }

func (s *textSet) add(key textKey) { s.keys.Store(key, true) }

func (s *textSet) has(key textKey) bool {
	_, has := s.keys.Load(key)
	return has
}

// findErrors returns the first syntax errors of a file. The analysis skims function bodies, but an error there can
// hide a finding, so the project's own files are parsed in full. Installed ones aren't being edited.
func (p *part) findErrors(file *syntax.File) []*syntax.Error {
	found, known := p.errors[file]
	switch {
	case known, file == nil:
		return found
	case p.project.Installed(file.Path):
		found = file.Errors
	case file.Origin != nil || len(file.Errors) > 0:
		found = file.AllErrors()
	case !p.explorer.faultless.has(keyOfText(file)):
		// A copy, so that the bodies aren't kept.
		if found = syntax.ParseText(file.Path, file.Text).AllErrors(); len(found) == 0 {
			p.explorer.faultless.add(keyOfText(file))
		}
	}
	p.errors[file] = found[:min(len(found), mostErrors)]
	return p.errors[file]
}

// errorsIn returns a redacted notice for each syntax error of a file, which may be nil.
func (p *part) errorsIn(file *syntax.File) (notices []Notice) {
	for _, err := range p.findErrors(file) {
		place := resolve.Place{File: file, Span: file.SpanOf(err)}
		n := Notice{Severity: explain.Error, Rule: "syntax error", Message: err.Message, Where: p.evidence(place), Code: p.quoteLine(place)}
		if p.redactor.withholds(file) {
			n.Message = "in source that this site leaves out"
		}
		if file.Text == "" { // the error is about the file as it is saved
			n.Where = Place{Text: p.lineIn(file.Path, err.Location)}
		}
		notices = append(notices, n)
	}
	p.redactor.redact(&notices)
	return notices
}

// errorsAt is errorsIn for the file at a path.
func (e *Explorer) errorsAt(path string) []Notice {
	p := e.filePart()
	return p.errorsIn(p.analysis.Module(path).File)
}

// fileProblems tells of the files that were asked for, and couldn't be read or parsed.
func (e *Explorer) fileProblems() (notices []Notice) {
	p := e.filePart()
	for _, problem := range e.problems {
		if _, ok := errors.AsType[*syntax.Error](problem); ok {
			continue // see below
		}
		n := Notice{Severity: explain.Error, Message: problem.Error()}
		if err, ok := errors.AsType[*fs.PathError](problem); ok {
			n.Message, n.Where.Text = "cannot be read: "+err.Err.Error(), p.path(e.project.Abs(err.Path))
			p.redactor.allow(err.Err.Error()) // the system's words
		}
		p.redactor.redact(&n)
		notices = append(notices, n)
	}
	found := make([][]Notice, len(e.modules))
	parallel.Each(len(found), func(i int) {
		if module := e.modules[i]; module.hasErrors || !e.project.Installed(module.path) && !e.faultless.has(module.text) {
			crash.Guard(e.ctx, nil, func() { found[i] = e.errorsAt(module.path) })
		}
	})()
	return append(notices, slices.Concat(found...)...)
}

// Missing is the page at an address that has none.
type Missing struct {
	Errors []Notice // of the file in which a class with that address would be
}

// Missing says why there may be no class with a slug.
func (e *Explorer) Missing(slug Address) *Missing {
	if path := e.likelyFile(slug); path != "" {
		return &Missing{e.errorsAt(path)}
	}
	return new(Missing)
}

// likelyFile returns the path of the file that had a class with a slug, or else of the module which the slug starts with.
func (e *Explorer) likelyFile(slug Address) (path string) {
	if path, ok := e.earlierPaths[slug]; ok {
		return path
	}
	longest := 0
	for _, module := range e.modules {
		if prefix := string(slugOf(module.name)) + "."; strings.HasPrefix(string(slug), prefix) && len(prefix) > longest {
			path, longest = module.path, len(prefix)
		}
	}
	return path
}
