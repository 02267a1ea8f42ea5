package lsp

import "slices"

// capabilities are the client's. The server uses nothing optional that they don't offer.
type capabilities struct {
	Workspace struct {
		ApplyEdit              bool
		Configuration          bool
		WorkspaceEdit          struct{ DocumentChanges bool }
		DidChangeConfiguration struct{ DynamicRegistration bool }
		InlayHint              struct{ RefreshSupport bool }
	}
	NotebookDocument struct{ Synchronization *struct{} }
	TextDocument     struct {
		Hover              struct{ ContentFormat []string }
		PublishDiagnostics struct{ RelatedInformation bool }
		CodeAction         struct {
			CodeActionLiteralSupport *struct{}
			IsPreferredSupport       bool
		}
	}
}

// prefersMarkdown goes by the order of the formats, which is that of the client's preference.
func (c *capabilities) prefersMarkdown() bool {
	formats := c.TextDocument.Hover.ContentFormat
	i := slices.IndexFunc(formats, func(format string) bool { return format == "markdown" || format == "plaintext" })
	return i >= 0 && formats[i] == "markdown"
}

func (c *capabilities) takesCodeActions() bool {
	return c.TextDocument.CodeAction.CodeActionLiteralSupport != nil
}

// offer returns the server's capabilities for this client.
func (c *capabilities) offer() object {
	const incremental = 2
	offer := object{
		"positionEncoding":       "utf-16", // which every client must take
		"textDocumentSync":       object{"openClose": true, "change": incremental, "save": true},
		"workspace":              object{"workspaceFolders": object{"supported": true, "changeNotifications": true}},
		"hoverProvider":          true,
		"definitionProvider":     true,
		"implementationProvider": true,
		"callHierarchyProvider":  true,
		"typeHierarchyProvider":  true,
		"inlayHintProvider":      true,
		"experimental":           object{"classPage": true},
	}
	if c.NotebookDocument.Synchronization != nil {
		// All cells, of any language, so that they have the same numbers as in mro check.
		offer["notebookDocumentSync"] = object{"notebookSelector": []object{{"notebook": "*"}}}
	}
	switch {
	case c.takesCodeActions():
		offer["codeActionProvider"] = object{"codeActionKinds": []string{quickFix}}
	case c.Workspace.ApplyEdit:
		offer["codeActionProvider"] = true
		offer["executeCommandProvider"] = object{"commands": []string{applyEdit}}
	}
	return offer
}
