package project

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mro/mro/internal/cpython"
)

// installation is a Python as the disk shows it, whatever Files the project has.
type installation struct {
	interpreter string
	prefix      string // sys.prefix
	base        string // sys.base_prefix; empty, as stdlib is, for a virtual environment whose Python is gone
	stdlib      string
	version     cpython.Version
	micro       int
	flags       string // "t" if free-threaded
	windows     bool   // laid out as Lib, DLLs and Scripts
	isolated    bool   // a virtual environment that sees no packages but its own
}

// namedPython reads what the user named: an interpreter, an environment, or a command on PATH.
func namedPython(name, dir string, getenv func(string) string) (installation, error) {
	path := absolute(dir, expandHome(name, getenv))
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		if python, ok := readPrefix(path); ok {
			return python, nil
		}
		return installation{}, errors.New("this folder is no Python environment: it has neither a pyvenv.cfg nor a standard library")
	case err == nil:
		onPath := slices.Contains(filepath.SplitList(getenv("PATH")), filepath.Dir(path))
		if python, ok := readCommand(path, dir, onPath); ok {
			return python, nil
		}
		return installation{}, errors.New("not a Python 3 interpreter: no standard library was found for it")
	case filepath.Base(name) == name:
		if _, _, _, ok := parseVersion(name); ok {
			name = "python" + name
		}
		if python, ok := pythonOnPath(name, dir, getenv); ok {
			return python, nil
		}
		return installation{}, errors.New("no such file or folder, and no such Python on PATH")
	case errors.Is(err, fs.ErrNotExist):
		return installation{}, errors.New("no such file or folder")
	}
	return installation{}, pathError(path, err)
}

func pythonOnPath(name, dir string, getenv func(string) string) (installation, bool) {
	for _, folder := range filepath.SplitList(getenv("PATH")) {
		if !filepath.IsAbs(folder) { // it would lead into the code under analysis
			continue
		}
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			if python, ok := readCommand(path, dir, true); ok {
				return python, true
			}
		}
	}
	return installation{}, false
}

// readCommand reads an interpreter, or else takes a command on PATH for a shim and asks it where Python is.
func readCommand(path, dir string, onPath bool) (installation, bool) {
	if python, ok := readInterpreter(path); ok || !onPath || !strings.HasPrefix(filepath.Base(path), "python") {
		return python, ok
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	shim := exec.CommandContext(ctx, path, "-I", "-S", "-X", "utf8", "-c", "import sys; print(sys.executable)")
	shim.Dir, shim.WaitDelay = dir, time.Second // the folder decides which Python pyenv picks
	output, err := shim.Output()
	if path = strings.TrimSpace(string(output)); err != nil || !filepath.IsAbs(path) {
		return installation{}, false
	}
	return readInterpreter(path)
}

func readInterpreter(path string) (installation, bool) {
	if !strings.HasPrefix(strings.ToLower(filepath.Base(path)), "python") && !isPythonBinary(realPath(path)) {
		return installation{}, false
	}
	bin := filepath.Dir(path)
	for _, prefix := range []string{filepath.Dir(bin), bin} {
		if python, ok := readVenv(prefix, path); ok {
			return python, true
		}
	}
	binary := realPath(path)
	if !isPythonBinary(binary) {
		return installation{}, false
	}
	python, ok := readBase(filepath.Dir(binary), versionInName(binary))
	python.interpreter = path
	return python, ok
}

func isPythonBinary(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return strings.HasPrefix(name, "python") && !strings.HasPrefix(name, "python2")
}

func readPrefix(prefix string) (installation, bool) {
	prefix = realPath(prefix)
	var interpreter string
	for _, name := range []string{"bin/python3", "bin/python", "Scripts/python.exe", "python.exe"} {
		if path := filepath.Join(prefix, name); isFile(Disk{}, path) {
			interpreter = path
			break
		}
	}
	if python, ok := readVenv(prefix, interpreter); ok {
		return python, true
	}
	if interpreter == "" {
		return readLibrary(prefix, "")
	}
	return readInterpreter(interpreter)
}

// readVenv reads a virtual environment, as venv, virtualenv and uv make them.
func readVenv(prefix, interpreter string) (installation, bool) {
	content, err := Disk{}.ReadFile(child(prefix, "pyvenv.cfg"))
	if err != nil {
		return installation{}, false
	}
	config := map[string]string{}
	for line := range strings.Lines(string(content)) {
		key, value, _ := strings.Cut(line, "=")
		config[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
	}
	version, micro, _, _ := parseVersion(cmp.Or(config["version"], config["version_info"]))
	var release string
	if releases := releasesIn(child(prefix, "lib")); len(releases) > 0 {
		// An environment that was upgraded in place keeps its old folder.
		release = releases[max(0, slices.IndexFunc(releases, func(r string) bool { return strings.TrimSuffix(r, "t") == version.String() }))]
	}
	var python installation
	home := absolute(prefix, config["home"])
	for _, binary := range []string{interpreter, child(home, "python"+release), child(home, "python3")} {
		if binary == "" {
			continue
		}
		if base, ok := readBase(filepath.Dir(realPath(binary)), release); ok {
			python = base
			break
		}
	}
	if python.stdlib == "" {
		python.windows = isDir(Disk{}, child(prefix, "Scripts"))
		python.version, _, python.flags, _ = parseVersion(release)
		python.version, python.micro = cmp.Or(python.version, version), -1
	}
	if python.micro < 0 && python.version == version {
		python.micro = micro
	}
	python.interpreter, python.prefix = interpreter, realPath(prefix)
	python.isolated = !strings.EqualFold(cmp.Or(config["include-system-site-packages"], "true"), "true")
	return python, python.version != 0
}

// readBase reads the installation whose interpreter is in the folder bin.
func readBase(bin, release string) (installation, bool) {
	if python, ok := readLibrary(filepath.Dir(bin), release); ok {
		return python, true
	}
	return readLibrary(bin, release)
}

// readLibrary finds the standard library under prefix by the landmark that Python itself looks for.
// release is "3.13" or "3.13t", or empty for the newest there.
func readLibrary(prefix, release string) (installation, bool) {
	python := installation{prefix: prefix, base: prefix}
	if isFile(Disk{}, filepath.Join(prefix, "Lib", "os.py")) {
		python.windows, python.stdlib = true, realPath(child(prefix, "Lib"))
		python.version, python.micro = headerVersion(child(prefix, "include"))
		python.version = cmp.Or(python.version, dllVersion(prefix))
		_, _, python.flags, _ = parseVersion(release)
		return python, python.version != 0
	}
	for _, lib := range []string{child(prefix, "lib"), child(prefix, "lib64")} {
		releases := []string{release}
		if release == "" {
			releases = releasesIn(lib)
		}
		for _, release := range releases {
			if stdlib := child(lib, "python"+release); isFile(Disk{}, child(stdlib, "os.py")) {
				python.stdlib = realPath(stdlib)
				python.version, _, python.flags, _ = parseVersion(release)
				_, python.micro = headerVersion(filepath.Join(prefix, "include", "python"+release))
				return python, true
			}
		}
	}
	return installation{}, false
}

// versionInName returns "3.13t" for python3.13t or python3.13t.exe, and "" for a name without a version.
func versionInName(path string) string {
	version, _, rest, ok := parseVersion(strings.TrimPrefix(filepath.Base(path), "python"))
	switch {
	case !ok:
		return ""
	case strings.HasPrefix(rest, "t"):
		return version.String() + "t"
	}
	return version.String()
}

// releasesIn returns the releases that have a folder in lib, newest first. Links, such as conda's
// python3.1, are other names for those.
func releasesIn(lib string) []string {
	entries, _ := os.ReadDir(lib)
	var releases []string
	for _, entry := range entries {
		if release := versionInName(entry.Name()); release != "" && entry.IsDir() {
			releases = append(releases, release)
		}
	}
	slices.SortStableFunc(releases, func(a, b string) int {
		older, _, _, _ := parseVersion(a)
		newer, _, _, _ := parseVersion(b)
		return cmp.Compare(newer, older)
	})
	return releases
}

// headerVersion reads the version from the C headers, where they are installed.
func headerVersion(include string) (cpython.Version, int) {
	header, _ := Disk{}.ReadFile(child(include, "patchlevel.h"))
	_, definition, _ := strings.Cut(string(header), "#define PY_VERSION ")
	version, micro, _, _ := parseVersion(strings.TrimLeft(definition, " \t\""))
	return version, micro
}

// dllVersion reads the version from the name of python313.dll.
func dllVersion(prefix string) cpython.Version {
	entries, _ := os.ReadDir(prefix)
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.Name(), "python3"); ok {
			if minor, rest := cutNumber(name); minor >= 0 && strings.HasSuffix(rest, ".dll") {
				return cpython.Version(minor)
			}
		}
	}
	return 0
}

func (python installation) extensions() string {
	switch {
	case python.stdlib == "":
		return ""
	case python.windows:
		return child(python.base, "DLLs")
	}
	return child(python.stdlib, "lib-dynload")
}

func homeFolder(getenv func(string) string) string {
	return cmp.Or(getenv("HOME"), getenv("USERPROFILE"))
}

func expandHome(path string, getenv func(string) string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		return filepath.Join(homeFolder(getenv), rest)
	}
	return path
}
