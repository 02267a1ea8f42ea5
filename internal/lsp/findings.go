package lsp

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// findingsIn checks a file. An open one's syntax errors are left to the type checker: most are half-typed code.
func (a *analyzer) findingsIn(checker *check.Checker, path string) []*rules.Finding {
	isOpen := a.documents[path] != nil
	if isOpen && !a.isCheckable(path) {
		return nil
	}
	findings := checker.Check(catalog.Of(a.analysis.Module(path), true))
	return slices.DeleteFunc(findings, func(f *rules.Finding) bool { return isOpen && f.Rule == rules.UnreadableFile.Name })
}

// placeOfFinding returns what to underline in a finding's own file; nowhere if that can't be read.
func placeOfFinding(f *rules.Finding) resolve.Place {
	switch {
	case f.Place.File != nil && f.Place.File.Path == f.Path:
		return f.Place
	case f.Definition != nil:
		return f.Definition.Place()
	}
	return resolve.Place{}
}

func (s *snapshot) diagnostic(f *rules.Finding) diagnostic {
	d := diagnostic{Severity: severityWarning, Code: f.Rule, Source: "mro", Message: f.Message}
	if f.Rule == rules.MissingPackage.Name {
		d.missing = strings.Clone(f.Subject)
	}
	if f.Severity == explain.Error {
		d.Severity = severityError
	}
	place := placeOfFinding(f)
	if place.File != nil {
		d.Range = s.rangeOf(place)
		if c, _ := s.cellAt(place.File, place.Start); c != nil {
			d.cell = c.uri
		} else if !s.canPointInto(place.File) {
			d.Message = place.File.Locate(place.Start).WholeLine().String() + ": " + d.Message
		}
	}
	for _, note := range f.Notes {
		text := note.Message
		if note.Code != "" {
			text += ": " + note.Code
		}
		if note.Place.File == nil {
			d.Message += "\n" + text
			continue
		}
		if s.client.TextDocument.PublishDiagnostics.RelatedInformation && s.canPointInto(note.Place.File) {
			d.Related = append(d.Related, related{s.location(note.Place), text})
		} else {
			d.Message += "\n" + text + " (" + explain.Where(s.project, note.Place) + ")"
		}
	}
	return d
}
