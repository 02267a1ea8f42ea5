package view

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// mostErrors is how many syntax errors of one file a page shows. Later ones mostly follow from the first.
const mostErrors = 5

// findErrors looks for the syntax errors of some files, on every core. The analysis skims function bodies, but an
// error there can hide a finding, so the project's own files are parsed in full. Installed ones aren't being edited.
func (e *Explorer) findErrors(files ...*syntax.File) {
	files = slices.DeleteFunc(files, func(file *syntax.File) bool {
		_, known := e.errors[file]
		return known || file == nil
	})
	found := make([][]*syntax.Error, len(files))
	parallel.Each(len(files), func(i int) {
		crash.Guard(e.ctx, nil, func() {
			switch file := files[i]; {
			case e.project.Installed(file.Path):
				found[i] = file.Errors
			case file.Origin != nil || len(file.Errors) > 0:
				found[i] = file.AllErrors()
			default: // a copy, so that the bodies aren't kept
				found[i] = syntax.ParseText(file.Path, file.Text).AllErrors()
			}
		})
	})()
	for i, file := range files {
		e.errors[file] = found[i][:min(len(found[i]), mostErrors)]
	}
}

// errorsIn returns a notice for each syntax error of a file, which may be nil.
func (e *Explorer) errorsIn(file *syntax.File) (notices []Notice) {
	e.findErrors(file)
	for _, err := range e.errors[file] {
		place := resolve.Place{File: file, Span: file.SpanOf(err)}
		n := Notice{Severity: explain.Error, Rule: "syntax error", Message: err.Message, Where: e.evidence(place), Code: e.quoteLine(place)}
		if e.redactor.withholds(file) {
			n.Message = "in source that this site leaves out"
		}
		if file.Text == "" { // the error is about the file as it is saved
			n.Where = Place{Text: e.lineIn(file.Path, err.Location)}
		}
		notices = append(notices, n)
	}
	return notices
}

// problems tells of the catalog's files that couldn't be read or parsed.
func (e *Explorer) problems() (notices []Notice) {
	for _, problem := range e.catalog.Problems {
		if _, ok := errors.AsType[*syntax.Error](problem); ok {
			continue // see below
		}
		n := Notice{Severity: explain.Error, Message: problem.Error()}
		if err, ok := errors.AsType[*fs.PathError](problem); ok {
			n.Message, n.Where.Text = "cannot be read: "+err.Err.Error(), e.path(e.project.Abs(err.Path))
			e.redactor.allow(err.Err.Error()) // the system's words
		}
		notices = append(notices, n)
	}
	var files []*syntax.File
	for _, module := range e.catalog.Modules {
		files = append(files, module.File)
	}
	e.findErrors(slices.Clone(files)...)
	for _, file := range files {
		notices = append(notices, e.errorsIn(file)...)
	}
	return notices
}

// Missing is the page at an address that has none.
type Missing struct {
	Errors []Notice // of the file in which a class with that address would be
}

// Missing says why there may be no class with a slug.
func (e *Explorer) Missing(slug Address) *Missing {
	page := &Missing{e.errorsIn(e.likelyFile(slug))}
	e.redactor.redact(page)
	return page
}

// likelyFile returns the file that had a class with a slug, or else that of the module which the slug starts with; or nil.
func (e *Explorer) likelyFile(slug Address) (file *syntax.File) {
	if path, ok := e.earlierPaths[slug]; ok {
		file, _ = e.project.Parse(path) // it may be gone
		return file
	}
	longest := 0
	for _, module := range e.catalog.Modules {
		if prefix := string(slugOf(module.Name)) + "."; strings.HasPrefix(string(slug), prefix) && len(prefix) > longest {
			file, longest = module.File, len(prefix)
		}
	}
	return file
}
