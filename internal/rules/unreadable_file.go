package rules

import (
	"errors"
	"io/fs"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// UnreadableFile is the rule for the files that are checked, and for those that their classes need.
var UnreadableFile = &Rule{
	Name:       "unreadable-file",
	Severity:   explain.Error,
	Summary:    "A file can't be read or parsed, so its classes went unchecked.",
	RunOnFiles: reportUnreadableFiles,
}

// reportUnreadableFiles reports the first problem of each file, since the rest often follow from that.
func reportUnreadableFiles(p *FilesPass) {
	seen, explained := map[string]bool{}, false
	for _, problem := range p.Classes.Problems {
		if f := p.describeProblem(problem); !seen[f.Path] {
			seen[f.Path] = true
			if e, ok := errors.AsType[*syntax.Error](problem); ok && e.IsPython2() && !explained {
				f.Notes, explained = []explain.Note{{Message: source.ClassicNote}}, true
			}
			p.report(f)
		}
	}
	p.reportDoubts(func(d *resolve.Definition, doubt *resolve.Doubt) *Finding {
		if doubt.Kind != resolve.Unreadable || seen[doubt.Path] {
			return nil
		}
		return findingOnBases(d, doubt.What, d.Node.Name.Name+" needs a file that can't be read", explain.Note{Message: doubt.What, Place: doubt.Place})
	})
}

func (p *FilesPass) describeProblem(problem error) *Finding {
	f, files := &Finding{Location: syntax.Location{Line: 1, Column: 1}, Diagnostic: explain.Diagnostic{Message: problem.Error()}}, p.Analysis.Project
	if e, ok := errors.AsType[*syntax.Error](problem); ok {
		f.Path, f.Location = e.Path, e.Location
		f.Message = "cannot parse " + files.Display(e.Path) + ": " + e.Message
		if module := p.Hierarchy.Added(e.Path); module != nil && module.File != nil && module.File.Text != "" {
			f.Place = resolve.Place{File: module.File, Span: module.File.SpanOf(e)}
		}
	} else if e, ok := errors.AsType[*fs.PathError](problem); ok {
		f.Path = files.Abs(e.Path)
		f.Message = "cannot read " + files.Display(f.Path) + ": " + e.Err.Error()
	}
	return f
}
