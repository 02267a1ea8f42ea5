package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/mro/mro/internal/files"
)

// pytestPaths is what pytest adds to sys.path before it imports the tests of one folder.
type pytestPaths struct {
	conftests  []string // the folders that the conftest.py files here and above are imported from, the nearest first
	pythonpath []string
	importMode string // empty for the default, prepend
}

// SearchPathOf returns sys.path for a file: that of its environment, with the folders that pytest adds.
// Those come first for a test, and last for any other file, which pytest need not be the one to import.
func (p *Project) SearchPathOf(path string) []string {
	dirs, dir := p.EnvironmentOf(path).SearchPath, files.Parent(path)
	if p.Installed(dir) {
		return dirs
	}
	added := p.pytestPathsOf(dir)
	switch {
	case len(added.conftests)+len(added.pythonpath) == 0:
		return dirs
	case !isTest(path):
		return slices.Concat(dirs, added.conftests, added.pythonpath)
	case added.importMode == "importlib":
		return slices.Concat(added.pythonpath, dirs)
	case added.importMode == "append":
		return slices.Concat(added.pythonpath, dirs, added.conftests)
	}
	return slices.Concat([]string{p.abovePackages(dir)}, added.conftests, added.pythonpath, dirs)
}

func isTest(path string) bool {
	name := filepath.Base(path)
	return name == "conftest.py" || strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test.py")
}

func (p *Project) pytestPathsOf(dir string) pytestPaths {
	return p.pytest.get(dir, func() (paths pytestPaths) {
		if !files.Within(p.Root, dir) {
			return paths
		}
		// pytest looks for no conftest.py above its configuration.
		if options, ok := p.pytestOptions(dir); ok {
			for _, entry := range words(options["pythonpath"]) {
				paths.pythonpath = append(paths.pythonpath, p.Files.RealPath(files.Absolute(dir, entry)))
			}
			flags := words(strings.ReplaceAll(strings.Join(words(options["addopts"]), " "), "=", " "))
			if i := slices.Index(flags, "--import-mode"); i >= 0 && i+1 < len(flags) {
				paths.importMode = flags[i+1]
			}
		} else if dir != p.Root {
			paths = p.pytestPathsOf(filepath.Dir(dir))
		}
		if p.list(dir).has("conftest.py") {
			paths.conftests = slices.Concat([]string{p.abovePackages(dir)}, paths.conftests)
		}
		return paths
	})
}

// pytestOptions reads the first file in dir that configures pytest, in pytest's order.
func (p *Project) pytestOptions(dir string) (map[string]any, bool) {
	for _, name := range []string{"pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"} {
		if !p.list(dir).has(name) {
			continue
		}
		var options map[string]any
		switch path := files.Child(dir, name); filepath.Ext(name) {
		case ".toml":
			options = p.pytestTable(path)
		case ".ini":
			options = iniSection(p.lines(path), "pytest")
		default:
			options = iniSection(p.lines(path), "tool:pytest")
		}
		if options != nil || strings.Contains(name, "pytest") {
			return options, true
		}
	}
	return nil, false
}

func (p *Project) pytestTable(path string) map[string]any {
	var document struct {
		Pytest map[string]any
		Tool   struct{ Pytest map[string]any }
	}
	source, _ := p.readPyproject(path) // pytest reports a file that is unreadable or broken
	if !strings.Contains(string(source), "pytest") || toml.Unmarshal(source, &document) != nil {
		return nil
	}
	if filepath.Base(path) != "pyproject.toml" {
		return document.Pytest
	}
	if options, ok := document.Tool.Pytest["ini_options"].(map[string]any); ok {
		return options
	}
	return document.Tool.Pytest
}

// iniSection returns the options in one section of an INI file; nil if it has no such section.
func iniSection(lines []string, name string) (options map[string]any) {
	var inside bool
	var key, value string
	for _, line := range lines {
		switch text := strings.TrimSpace(line); {
		case text == "" || text[0] == '#' || text[0] == ';':
		case line[0] == '[':
			if inside = strings.HasPrefix(line, "["+name+"]"); inside {
				options = map[string]any{}
			}
		case !inside:
		case text != line: // an indented line continues the value
			value += " " + text
			options[key] = value
		case strings.ContainsAny(line, "=:"):
			i := strings.IndexAny(line, "=:")
			key, value = strings.TrimSpace(line[:i]), line[i+1:]
			options[key] = value
		}
	}
	return options
}

// words returns the items of an option: a list of strings, or one string that is split as a shell would.
func words(option any) (items []string) {
	switch option := option.(type) {
	case []any:
		for _, item := range option {
			if text, ok := item.(string); ok {
				items = append(items, text)
			}
		}
	case string:
		var quote rune
		items = strings.FieldsFunc(option, func(r rune) bool {
			switch {
			case r == quote:
				quote = 0
			case quote == 0 && (r == '"' || r == '\''):
				quote = r
			default:
				return quote == 0 && strings.ContainsRune(" \t\n", r)
			}
			return true
		})
	}
	return items
}
