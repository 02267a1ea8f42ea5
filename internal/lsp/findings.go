package lsp

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/fix"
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

// codeActions offers the fixes of the findings on the selected lines, and then the comments that silence them.
func (v *responder) codeActions(params codeActionParams) []codeAction {
	module, only := v.module(params.TextDocument.URI), params.Context.Only
	checker, err := v.checker()
	if err != nil || module == nil || len(only) > 0 && !slices.Contains(only, quickFix) {
		return nil
	}
	var fixes, ignores []codeAction
	uri, file := params.TextDocument.URI, module.File
	first, _ := file.Position(max(0, v.pos(uri, file, params.Range.Start)))
	last := v.pos(uri, file, params.Range.End)
	findings := slices.DeleteFunc(v.findingsIn(checker, module.Path), func(f *rules.Finding) bool {
		place := placeOfFinding(f)
		if f.Definition != nil && place.Start < f.Definition.Place().End {
			place.Start = min(place.Start, f.Definition.Place().Start) // the bases may be on later lines than the name
		}
		return last < 0 || place.End < file.LineStart(first) || lineEnd(file, last) < place.Start
	})
	isOutOfReach := func(e edit.Edit) bool { return !v.canPointInto(e.File) }
	for i, fix := range fix.New(v.ctx, checker).Fixes(findings) {
		f, d := findings[i], v.diagnostic(findings[i])
		if fix != nil && len(fix.Edits) > 0 && !slices.ContainsFunc(fix.Edits, isOutOfReach) {
			preferred := fix.Safe && v.client.TextDocument.CodeAction.IsPreferredSupport
			fixes = offer(fixes, codeAction{v.title(fix, f.Path), quickFix, []diagnostic{d}, preferred, v.workspaceEdit(fix.Edits)})
		}
		if edits := checker.Ignore([]*rules.Finding{f}); len(edits) > 0 {
			title := "ignore " + f.Rule + " for " + f.Definition.Node.Name.Name
			ignores = offer(ignores, codeAction{title, quickFix, []diagnostic{d}, false, v.workspaceEdit(edits)})
		}
	}
	return append(fixes, ignores...)
}

// applyEdit is the command that asks the client to make the edit which is its argument.
const applyEdit = "mro.applyEdit"

// commands is codeActions for a client that takes only commands.
func (v *responder) commands(params codeActionParams) (commands []command) {
	for _, action := range v.codeActions(params) {
		commands = append(commands, command{action.Title, applyEdit, []workspaceEdit{action.Edit}})
	}
	return commands
}

// offer adds an action, unless the same edit is on offer for another finding.
func offer(actions []codeAction, action codeAction) []codeAction {
	for i, other := range actions {
		if reflect.DeepEqual(other.Edit, action.Edit) {
			actions[i].Diagnostics = append(other.Diagnostics, action.Diagnostics...)
			return actions
		}
	}
	return append(actions, action)
}

// title says what a fix does, in which other files and, unless it is safe, at what cost.
func (s *snapshot) title(fix *fix.Fix, path string) string {
	title := fix.Message
	var others []string
	for _, e := range fix.Edits {
		if other := s.project.Short(e.File.Path); e.File.Path != path && !slices.Contains(others, other) {
			others = append(others, other)
		}
	}
	if len(others) > 0 {
		title += " in " + explain.List(others)
	}
	if !fix.Safe {
		title += ": " + cmp.Or(strings.Join(fix.Effects, "; "), "this changes classes that work today")
	}
	return title
}

// workspaceEdit names the versions that the edits are for, if the client understands those.
func (s *snapshot) workspaceEdit(edits []edit.Edit) workspaceEdit {
	var documents []versionedDocument
	byURI := map[string][]textEdit{}
	for _, e := range edits {
		document := s.documentAt(e.Place)
		if byURI[document.URI] == nil {
			documents = append(documents, document)
		}
		byURI[document.URI] = append(byURI[document.URI], textEdit{s.rangeOf(e.Place), e.Text})
	}
	if !s.client.Workspace.WorkspaceEdit.DocumentChanges {
		return workspaceEdit{Changes: byURI}
	}
	var changes []documentEdit
	for _, document := range documents {
		changes = append(changes, documentEdit{document, byURI[document.URI]})
	}
	return workspaceEdit{DocumentChanges: changes}
}
