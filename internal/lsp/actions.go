package lsp

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/rules"
)

// codeActions offers the fixes of the findings on the selected lines, and then the comments that silence them.
func (r *responder) codeActions(params codeActionParams) []codeAction {
	if len(params.Context.Diagnostics) == 0 && r.isFarBehind() {
		return nil // an editor asks at each move of the cursor
	}
	module, only := r.module(params.TextDocument.URI), params.Context.Only
	checker, err := r.checker()
	if err != nil || module == nil || len(only) > 0 && !slices.Contains(only, quickFix) {
		return nil
	}
	var fixes, ignores []codeAction
	uri, file := params.TextDocument.URI, module.File
	first, _ := file.Position(max(0, r.pos(uri, file, params.Range.Start)))
	last := r.pos(uri, file, params.Range.End)
	findings := slices.DeleteFunc(r.findingsIn(checker, module.Path), func(f *rules.Finding) bool {
		place := placeOfFinding(f)
		if f.Definition != nil && place.Start < f.Definition.Place().End {
			place.Start = min(place.Start, f.Definition.Place().Start) // the bases may be on later lines than the name
		}
		return last < 0 || place.End < file.LineStart(first) || lineEnd(file, last) < place.Start
	})
	isOutOfReach := func(e edit.Edit) bool { return !r.canPointInto(e.File) }
	for i, fix := range fix.New(r.ctx, checker).Fixes(findings) {
		f, d := findings[i], r.diagnostic(findings[i])
		if fix != nil && len(fix.Edits) > 0 && !slices.ContainsFunc(fix.Edits, isOutOfReach) {
			preferred := fix.Safe && r.client.TextDocument.CodeAction.IsPreferredSupport
			fixes = offer(fixes, codeAction{r.title(fix, f.Path), quickFix, []diagnostic{d}, preferred, r.workspaceEdit(fix.Edits)})
		}
		if edits := checker.Ignore([]*rules.Finding{f}); len(edits) > 0 {
			title := "ignore " + f.Rule + " for " + f.Definition.Node.Name.Name
			ignores = offer(ignores, codeAction{title, quickFix, []diagnostic{d}, false, r.workspaceEdit(edits)})
		}
	}
	return append(fixes, ignores...)
}

// applyEdit is the command that asks the client to make the edit which is its argument.
const applyEdit = "mro.applyEdit"

// commands is codeActions for a client that takes only commands.
func (r *responder) commands(params codeActionParams) (commands []command) {
	for _, action := range r.codeActions(params) {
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
