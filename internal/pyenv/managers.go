package pyenv

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mro/mro/internal/files"
)

// projectFolder has a method for each tool that manages environments. Each returns the paths at which that tool
// would keep the project's environment, or its interpreter. They need not exist.
type projectFolder struct {
	dir    string
	getenv func(string) string
	parsed *table // pyproject.toml, once it is needed
}

func (p *projectFolder) pyproject() table {
	if p.parsed == nil {
		p.parsed = new(readTable(files.Child(p.dir, "pyproject.toml")))
	}
	return *p.parsed
}

// path makes a configured path absolute. An empty one stays empty.
func (p *projectFolder) path(configured string) string {
	if configured == "" {
		return ""
	}
	return files.Absolute(p.dir, ExpandHome(configured, p.getenv))
}

func (p *projectFolder) uv() []string {
	if path := p.getenv("UV_PROJECT_ENVIRONMENT"); path != "" && has(p.dir, "uv.lock") {
		return []string{p.path(path)}
	}
	return nil
}

// Workspace returns the top of the uv workspace that dir is a member of, or "".
func Workspace(dir string) string {
	if !has(dir, "pyproject.toml") {
		return ""
	}
	for top := range files.Upward(filepath.Dir(dir)) {
		if !has(top, "pyproject.toml") {
			continue
		}
		settings := readTable(files.Child(top, "pyproject.toml"))
		matches := func(key string) bool {
			patterns, _ := settings.get("tool", "uv", "workspace", key).([]any)
			member, _ := files.Below(top, dir)
			return slices.ContainsFunc(patterns, func(pattern any) bool {
				text, _ := pattern.(string)
				matched, _ := filepath.Match(filepath.Clean(text), member)
				above, anyDepth := strings.CutSuffix(text, "**")
				return matched || anyDepth && files.Within(filepath.Join(top, above), dir)
			})
		}
		if matches("members") && !matches("exclude") {
			return top
		}
		break // as uv does, at the first project above
	}
	return ""
}

func (p *projectFolder) pdm() []string {
	return []string{p.path(readLine(files.Child(p.dir, ".pdm-python")))}
}

func (p *projectFolder) poetry() []string {
	if !has(p.dir, "pyproject.toml") {
		return nil
	}
	configDir := cmp.Or(p.path(p.getenv("POETRY_CONFIG_DIR")), configFolder.of("pypoetry", "APPDATA", p.getenv))
	local, global := readTable(files.Child(p.dir, "poetry.toml")), readTable(files.Child(configDir, "config.toml"))
	setting := func(variable string, keys ...string) string {
		return cmp.Or(p.getenv(variable), local.text(keys...), global.text(keys...))
	}
	cache := cmp.Or(setting("POETRY_CACHE_DIR", "cache-dir"), cacheFolder.of("pypoetry", "LOCALAPPDATA", p.getenv))
	store := cmp.Or(setting("POETRY_VIRTUALENVS_PATH", "virtualenvs", "path"), "{cache-dir}/virtualenvs")
	store = p.path(strings.ReplaceAll(store, "{cache-dir}", cache))
	if !files.IsDir(disk, store) {
		return nil
	}
	name := NormalName(cmp.Or(p.pyproject().text("project", "name"), p.pyproject().text("tool", "poetry", "name"), "non-package-mode"))
	name = name[:min(len(name), 42)] + "-" + pathHash(p.dir, runtime.GOOS == "windows")
	if minor := readTable(files.Child(store, "envs.toml")).text(name, "minor"); minor != "" { // poetry env use
		return []string{files.Child(store, name+"-py"+minor)}
	}
	return foldersWhere(store, func(folder string) bool { return strings.HasPrefix(folder, name+"-py") })
}

func (p *projectFolder) pipenv() []string {
	if !has(p.dir, "Pipfile") {
		return nil
	}
	store := filepath.Join(cmp.Or(p.getenv("XDG_DATA_HOME"), "~/.local/share"), "virtualenvs")
	if runtime.GOOS == "windows" {
		store = "~/.virtualenvs"
	}
	store = p.path(cmp.Or(os.Expand(p.getenv("WORKON_HOME"), p.getenv), store))
	if named := readLine(files.Child(p.dir, ".venv")); strings.ContainsAny(named, `/\`) {
		return []string{p.path(named)}
	} else if named = cmp.Or(named, p.getenv("PIPENV_CUSTOM_VENV_NAME")); named != "" {
		return []string{filepath.Join(store, named)}
	}
	// How the folder is named differs between versions of pipenv, but each says whose it is.
	return foldersWhere(store, func(folder string) bool {
		owner := readLine(filepath.Join(store, folder, ".project"))
		return strings.EqualFold(filepath.Base(owner), filepath.Base(p.dir)) && disk.RealPath(owner) == p.dir
	})
}

func (p *projectFolder) hatch() []string {
	if !has(p.dir, "pyproject.toml") && !has(p.dir, "hatch.toml") {
		return nil
	}
	own := readTable(files.Child(p.dir, "hatch.toml")).text("envs", "default", "path")
	if path := cmp.Or(p.getenv("HATCH_ENV_TYPE_VIRTUAL_PATH"), own, p.pyproject().text("tool", "hatch", "envs", "default", "path")); path != "" {
		return []string{p.path(path)}
	}
	config := readTable(cmp.Or(p.getenv("HATCH_CONFIG"), files.Child(configFolder.of("hatch", "LOCALAPPDATA", p.getenv), "config.toml")))
	data := cmp.Or(p.getenv("HATCH_DATA_DIR"), config.text("dirs", "data"), dataFolder.of("hatch", "LOCALAPPDATA", p.getenv))
	store := p.path(os.Expand(cmp.Or(config.text("dirs", "env", "virtual"), filepath.Join(data, "env", "virtual")), p.getenv))
	id := pathHash(p.dir, runtime.GOOS == "windows" || runtime.GOOS == "darwin")
	name := cmp.Or(NormalName(p.pyproject().text("project", "name")), id+"-unmanaged")
	if store == p.path("~/.virtualenvs") {
		return []string{files.Child(store, name)}
	}
	if !files.Within(p.dir, store) || store == p.dir {
		store = filepath.Join(store, name, id)
	}
	return defaultIn(store, name)
}

func (p *projectFolder) pixi() []string {
	return defaultIn(filepath.Join(p.dir, ".pixi", "envs"), "default")
}

// defaultIn returns the default one of the environments in store or, if that hasn't been made, the others.
func defaultIn(store, name string) []string {
	if has(store, name) {
		return []string{files.Child(store, name)}
	}
	return foldersWhere(store, func(folder string) bool { return !strings.HasSuffix(folder, "-build") }) // Hatch builds wheels there
}

func foldersWhere(dir string, wanted func(name string) bool) (paths []string) {
	for _, name := range foldersIn(dir) {
		if wanted(name) {
			paths = append(paths, files.Child(dir, name))
		}
	}
	return paths
}

// pathHash is how Poetry and Hatch tell projects of one name apart.
func pathHash(dir string, foldCase bool) string {
	if foldCase {
		dir = strings.ToLower(dir)
	}
	sum := sha256.Sum256([]byte(dir))
	return base64.URLEncoding.EncodeToString(sum[:])[:8]
}

// NormalName is a project's name as PEP 503 normalizes it.
func NormalName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_.", r) })
	return strings.Join(words, "-")
}
