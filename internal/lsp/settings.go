package lsp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
)

// section is where the editor keeps the settings.
const section = "mro"

// settings are the editor's, for one folder. An empty one is not set.
type settings struct {
	Python, PythonVersion, Platform string // as the flags, which they override
	DefaultPython                   string // the editor's interpreter, for a project that names none
}

// or fills in what isn't set.
func (s settings) or(other settings) settings {
	return settings{
		cmp.Or(s.Python, other.Python), cmp.Or(s.PythonVersion, other.PythonVersion),
		cmp.Or(s.Platform, other.Platform), cmp.Or(s.DefaultPython, other.DefaultPython),
	}
}

// open opens a project with the settings laid over the flags.
func (s settings) open(options project.Options) (*project.Project, error) {
	s = s.or(settings{Python: options.Python, PythonVersion: options.PythonVersion, Platform: options.Platform})
	options.Python, options.PythonVersion, options.Platform = s.Python, s.PythonVersion, s.Platform
	if s.Python == "" && s.DefaultPython != "" {
		selected := options
		selected.Python, selected.PerProject = s.DefaultPython, true
		if p, err := project.Open(selected); err == nil && p.Settings.Python == "" {
			return p, nil
		}
	}
	return project.Open(options)
}

// readSettings shows the user what it can't read, and returns the rest.
func (s *server) readSettings(text json.RawMessage) (read settings) {
	if len(text) == 0 || string(text) == "[]" { // Lua can't tell an empty object from an empty list
		return read
	}
	if err := json.Unmarshal(text, &read); err != nil {
		s.complain(fmt.Errorf("the editor's settings must be an object of strings: %w", err))
	}
	return read
}

// isTrusted reports whether the initialization options leave "trusted" out, or set it to true.
func isTrusted(text json.RawMessage) bool {
	var options struct{ Trusted any }
	_ = json.Unmarshal(text, &options) // readSettings complains
	return options.Trusted == nil || options.Trusted == true
}

// untrusted returns an environment in which no program is started.
func untrusted(getenv func(string) string) func(string) string {
	if getenv == nil {
		getenv = os.Getenv
	}
	return func(name string) string {
		if name == files.UntrustedVariable {
			return "1"
		}
		return getenv(name)
	}
}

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
