package lsp

import (
	"encoding/json"
	"slices"
)

// This file starts the server's work on each folder, and gets the editor's settings for it.

func (s *server) initialize(id json.RawMessage, params *initializeParams) {
	options := s.options
	if !isTrusted(params.InitializationOptions) {
		options.Getenv = untrusted(options.Getenv)
	}
	folders := params.WorkspaceFolders
	if len(folders) == 0 {
		folders = []workspaceFolder{{params.RootURI}}
	}
	s.workspace = newWorkspace(options, &params.Capabilities)
	s.reply(id, object{"serverInfo": object{"name": "mro", "version": s.version}, "capabilities": params.Capabilities.offer()})
	s.workspace.defaults = s.readSettings(params.InitializationOptions)
	s.changeFolders(folders, nil)
}

func (s *server) initialized() {
	if s.workspace.client.Workspace.DidChangeConfiguration.DynamicRegistration {
		const method = "workspace/didChangeConfiguration"
		registration := object{"id": method, "method": method, "registerOptions": object{"section": section}}
		s.ask("client/registerCapability", object{"registrations": []object{registration}}, nil)
	}
	s.configure(s.workspace.folders)
}

func (s *server) didChangeConfiguration(params struct{ Settings json.RawMessage }) {
	var sections map[string]json.RawMessage
	if !s.workspace.client.Workspace.Configuration && json.Unmarshal(params.Settings, &sections) == nil {
		s.workspace.pushed = s.readSettings(sections[section])
	}
	s.configure(s.workspace.folders)
}

func (s *server) didChangeFolders(params foldersParams) {
	s.configure(s.changeFolders(params.Event.Added, params.Event.Removed))
}

// changeFolders returns the new folders. Until they have their settings they answer requests, but send no diagnostics.
func (s *server) changeFolders(added, removed []workspaceFolder) []*folder {
	fresh, gone := s.workspace.changeFolders(added, removed)
	for _, f := range gone {
		f.close()
		s.publisher.withdraw(f.now.folder)
	}
	for _, f := range fresh {
		f.settings = s.workspace.defaults
		s.open(f)
	}
	s.workspace.layDocuments()
	return fresh
}

// configure gets the settings of some folders, and applies them.
func (s *server) configure(folders []*folder) {
	if !s.workspace.client.Workspace.Configuration || len(folders) == 0 {
		for _, f := range folders {
			s.apply(f, s.workspace.pushed)
		}
		return
	}
	var items []configurationItem
	for _, f := range folders {
		items = append(items, configurationItem{f.uri, section})
	}
	s.ask("workspace/configuration", object{"items": items}, func(m message) {
		var answers []json.RawMessage
		_ = json.Unmarshal(m.Result, &answers) // after a failure, nothing is set
		answers = append(answers, make([]json.RawMessage, len(folders))...)
		for i, f := range folders {
			if slices.Contains(s.workspace.folders, f) {
				s.apply(f, s.readSettings(answers[i]))
			}
		}
	})
}

func (s *server) apply(f *folder, given settings) {
	given = given.or(s.workspace.defaults)
	if f.configured && given == f.settings {
		return
	}
	if f.configured = true; given != f.settings || f.now.project == nil {
		f.settings = given
		s.open(f)
	}
}

// open reads a folder's project anew. A fault is shown only once the editor's settings are known, which may mend it.
func (s *server) open(f *folder) {
	if err := f.open(); f.configured {
		s.complain(err)
		if err == nil {
			s.logNotes(f.now.project.Notes(true))
		}
	}
	s.workspace.layDocuments()
}
