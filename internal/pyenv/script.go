package pyenv

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/mro/mro/internal/files"
)

// ScriptDependencies returns the requirements in a script's inline metadata (PEP 723), and whether it has such a list.
func ScriptDependencies(text string) (requirements []string, declared bool) {
	const opening = "\n# /// script\n"
	if !strings.Contains(text, strings.TrimSpace(opening)) {
		return nil, false
	}
	_, rest, _ := strings.Cut("\n"+strings.ReplaceAll(text, "\r\n", "\n")+"\n", opening)
	block, _, closed := strings.Cut("\n"+rest, "\n# ///\n")
	var metadata struct {
		Dependencies *[]string `toml:"dependencies"`
	}
	if !closed || toml.Unmarshal([]byte(strings.ReplaceAll(block, "\n#", "\n")), &metadata) != nil || metadata.Dependencies == nil {
		return nil, false
	}
	return *metadata.Dependencies, true
}

// OfScript returns the environment that uv has made for a script with inline metadata. Its folder is named by a hash
// that differs between releases of uv, so it is told by the script's file name, and by holding what the script needs.
func OfScript(path string, getenv func(string) string) (Installation, bool) {
	if !files.IsFile(disk, path) {
		return Installation{}, false
	}
	text, _ := disk.ReadFile(path)
	requirements, declared := ScriptDependencies(string(text))
	if !declared {
		return Installation{}, false
	}
	var found []Installation
	for _, store := range foldersWhere(uvCache(getenv), func(name string) bool { return strings.HasPrefix(name, "environments-v") }) {
		for _, name := range foldersIn(store) {
			config := strings.ReplaceAll(readLine(filepath.Join(store, name, "pyvenv.cfg")), "\r", "")
			if !slices.Contains(strings.Split(config, "\n"), "prompt = "+filepath.Base(path)) {
				continue
			}
			if python, ok := At(store, name); ok && python.holdsAll(requirements) {
				found = append(found, python)
			}
		}
	}
	if len(found) != 1 {
		return Installation{}, false
	}
	return found[0], true
}

// uvCache follows the XDG rules on macOS too, unlike the folders of the other tools.
func uvCache(getenv func(string) string) string {
	usual := filepath.Join(cmp.Or(getenv("XDG_CACHE_HOME"), files.Child(Home(getenv), ".cache")), "uv")
	if runtime.GOOS == "windows" {
		usual = filepath.Join(getenv("LOCALAPPDATA"), "uv", "cache")
	}
	return cmp.Or(getenv("UV_CACHE_DIR"), usual)
}

// holdsAll reports whether each requirement is installed, in any version. One with a marker may not apply, and is passed over.
func (python Installation) holdsAll(requirements []string) bool {
	installed := map[string]bool{}
	for _, site := range python.sitesUnder(python.Prefix) {
		for _, folder := range foldersIn(site) {
			if name, _, _ := strings.Cut(folder, "-"); strings.HasSuffix(folder, ".dist-info") {
				installed[NormalName(name)] = true
			}
		}
	}
	return !slices.ContainsFunc(requirements, func(requirement string) bool {
		return !strings.Contains(requirement, ";") && !installed[NormalName(RequiredName(requirement))]
	})
}

// RequiredName returns the name that a requirement such as "torch>=2" starts with.
func RequiredName(requirement string) string {
	if end := strings.IndexAny(requirement, " <>=!~[;@("); end >= 0 {
		return requirement[:end]
	}
	return requirement
}
