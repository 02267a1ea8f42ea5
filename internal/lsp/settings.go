package lsp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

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
