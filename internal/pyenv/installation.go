// Package pyenv finds Python interpreters and their environments, by reading the disk. It starts no program but a
// shim on PATH, such as that of the tool pyenv, to ask where the interpreter is.
package pyenv

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/files"
)

// Installation is a Python as the disk shows it. The zero value is no Python.
type Installation struct {
	Interpreter string
	Prefix      string // sys.prefix
	Extends     string // the environment that this one is laid over, as by uv run --with; or empty
	Stdlib      string // empty for a virtual environment whose Python is gone
	Version     cpython.Version
	Micro       int    // -1 if unknown
	Flags       string // "t" if free-threaded
	Windows     bool   // laid out as Lib, DLLs and Scripts

	base     string // sys.base_prefix; empty if Stdlib is
	local    string // PDM's folder of packages within the project, which replaces all others; or empty
	isolated bool   // a virtual environment that sees no packages but its own
}

// disk holds the interpreters, even where the code comes from a revision or an editor.
var disk files.Disk

// Named reads what the user named: an interpreter, an environment, or a command on PATH.
func Named(name, dir string, getenv func(string) string) (Installation, error) {
	path := files.Absolute(dir, ExpandHome(name, getenv))
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		if python, ok := readPrefix(path); ok {
			return python, nil
		}
		return Installation{}, errors.New("this folder is not a Python environment: it has neither a pyvenv.cfg nor a standard library")
	case err == nil:
		onPath := slices.Contains(filepath.SplitList(getenv("PATH")), filepath.Dir(path))
		if python, ok := readCommand(path, dir, onPath && files.MayStartPrograms(getenv)); ok {
			return python, nil
		}
		return Installation{}, errors.New("not a Python 3 interpreter: no standard library was found for it")
	case filepath.Base(name) == name:
		if _, _, _, ok := cutVersion(name); ok {
			name = "python" + name
		}
		if python, ok := pythonOnPath(name, dir, getenv); ok {
			return python, nil
		}
		return Installation{}, errors.New("no such file or folder, and no such Python on PATH")
	case errors.Is(err, fs.ErrNotExist):
		return Installation{}, errors.New("no such file or folder")
	}
	return Installation{}, files.ReadError(path, err)
}

func pythonOnPath(name, dir string, getenv func(string) string) (Installation, bool) {
	for _, folder := range filepath.SplitList(getenv("PATH")) {
		if !filepath.IsAbs(folder) { // it would lead into the code under analysis
			continue
		}
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			if python, ok := readCommand(path, dir, files.MayStartPrograms(getenv)); ok {
				return python, true
			}
		}
	}
	return Installation{}, false
}

// readCommand reads an interpreter, or else takes a command on PATH for a shim and asks it where Python is.
func readCommand(path, dir string, mayAsk bool) (Installation, bool) {
	if python, ok := readInterpreter(path); ok || !mayAsk || !strings.HasPrefix(filepath.Base(path), "python") {
		return python, ok
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	shim := exec.CommandContext(ctx, path, "-I", "-S", "-X", "utf8", "-c", "import sys; print(sys.executable)")
	shim.Dir, shim.WaitDelay = dir, time.Second // the folder decides which Python pyenv picks
	output, err := shim.Output()
	if path = strings.TrimSpace(string(output)); err != nil || !filepath.IsAbs(path) {
		return Installation{}, false
	}
	return readInterpreter(path)
}

func readInterpreter(path string) (Installation, bool) {
	if !strings.HasPrefix(strings.ToLower(filepath.Base(path)), "python") && !isPythonBinary(disk.RealPath(path)) {
		return Installation{}, false
	}
	bin := filepath.Dir(path)
	for _, prefix := range []string{filepath.Dir(bin), bin} {
		if python, ok := readVenv(prefix, path); ok {
			return python, true
		}
	}
	binary := disk.RealPath(path)
	if !isPythonBinary(binary) {
		return Installation{}, false
	}
	python, ok := readBase(filepath.Dir(binary), versionInName(binary))
	python.Interpreter = path
	return python, ok
}

func isPythonBinary(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return strings.HasPrefix(name, "python") && !strings.HasPrefix(name, "python2")
}

func readPrefix(prefix string) (Installation, bool) {
	prefix = disk.RealPath(prefix)
	var interpreter string
	for _, name := range []string{"bin/python3", "bin/python", "Scripts/python.exe", "python.exe"} {
		if path := filepath.Join(prefix, name); files.IsFile(disk, path) {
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
func readVenv(prefix, interpreter string) (Installation, bool) {
	content, err := disk.ReadFile(files.Child(prefix, "pyvenv.cfg"))
	if err != nil {
		return Installation{}, false
	}
	config := map[string]string{}
	for line := range strings.Lines(string(content)) {
		key, value, _ := strings.Cut(line, "=")
		config[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
	}
	version, micro, _, _ := cutVersion(cmp.Or(config["version"], config["version_info"]))
	var release string
	if releases := releasesIn(files.Child(prefix, "lib")); len(releases) > 0 {
		// An environment that was upgraded in place keeps its old folder.
		release = releases[max(0, slices.IndexFunc(releases, func(r string) bool { return strings.TrimSuffix(r, "t") == version.String() }))]
	}
	var python Installation
	home := files.Absolute(prefix, config["home"])
	for _, binary := range []string{interpreter, files.Child(home, "python"+release), files.Child(home, "python3")} {
		if binary == "" {
			continue
		}
		if base, ok := readBase(filepath.Dir(disk.RealPath(binary)), release); ok {
			python = base
			break
		}
	}
	if python.Stdlib == "" {
		python.Windows = files.IsDir(disk, files.Child(prefix, "Scripts"))
		python.Version, _, python.Flags, _ = cutVersion(release)
		python.Version, python.Micro = cmp.Or(python.Version, version), -1
	}
	if python.Micro < 0 && python.Version == version {
		python.Micro = micro
	}
	python.Interpreter, python.Prefix = interpreter, disk.RealPath(prefix)
	python.Extends = config["extends-environment"]
	python.isolated = !strings.EqualFold(cmp.Or(config["include-system-site-packages"], "true"), "true")
	return python, python.Version != 0
}

// readBase reads the installation whose interpreter is in the folder bin.
func readBase(bin, release string) (Installation, bool) {
	if python, ok := readLibrary(filepath.Dir(bin), release); ok {
		return python, true
	}
	return readLibrary(bin, release)
}

// readLibrary finds the standard library under prefix by the landmark that Python itself looks for.
// release is "3.13" or "3.13t", or empty for the newest there.
func readLibrary(prefix, release string) (Installation, bool) {
	python := Installation{Prefix: prefix, base: prefix}
	if files.IsFile(disk, filepath.Join(prefix, "Lib", "os.py")) {
		python.Windows, python.Stdlib = true, disk.RealPath(files.Child(prefix, "Lib"))
		python.Version, python.Micro = headerVersion(files.Child(prefix, "include"))
		python.Version = cmp.Or(python.Version, dllVersion(prefix))
		_, _, python.Flags, _ = cutVersion(release)
		return python, python.Version != 0
	}
	for _, lib := range []string{files.Child(prefix, "lib"), files.Child(prefix, "lib64")} {
		releases := []string{release, release + "t"} // conda-forge calls its free-threaded interpreter python3.14
		if release == "" {
			releases = releasesIn(lib)
		}
		for _, release := range releases {
			if stdlib := files.Child(lib, "python"+release); files.IsFile(disk, files.Child(stdlib, "os.py")) {
				python.Stdlib = disk.RealPath(stdlib)
				python.Version, _, python.Flags, _ = cutVersion(release)
				_, python.Micro = headerVersion(filepath.Join(prefix, "include", "python"+release))
				return python, true
			}
		}
	}
	return Installation{}, false
}

// versionInName returns "3.13t" for python3.13t or python3.13t.exe, and "" for a name without a version.
func versionInName(path string) string {
	version, _, rest, ok := cutVersion(strings.TrimPrefix(filepath.Base(path), "python"))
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
		older, _, _, _ := cutVersion(a)
		newer, _, _, _ := cutVersion(b)
		return cmp.Compare(newer, older)
	})
	return releases
}

// headerVersion reads the version from the C headers, where they are installed.
func headerVersion(include string) (cpython.Version, int) {
	header, _ := disk.ReadFile(files.Child(include, "patchlevel.h"))
	_, definition, _ := strings.Cut(string(header), "#define PY_VERSION ")
	version, micro, _, _ := cutVersion(strings.TrimLeft(definition, " \t\""))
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

// Extensions returns the folder of the standard library's extension modules, or "".
func (python Installation) Extensions() string {
	switch {
	case python.Stdlib == "":
		return ""
	case python.Windows:
		return files.Child(python.base, "DLLs")
	}
	return files.Child(python.Stdlib, "lib-dynload")
}

// Home returns the user's home folder, or "".
func Home(getenv func(string) string) string {
	return cmp.Or(getenv("HOME"), getenv("USERPROFILE"))
}

// ExpandHome replaces a leading ~/ in a path.
func ExpandHome(path string, getenv func(string) string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		return filepath.Join(Home(getenv), rest)
	}
	return path
}

// Platform returns sys.platform; with no Python, that of this machine.
func (python Installation) Platform() string {
	if python.Windows || runtime.GOOS == "windows" {
		return "win32"
	}
	return runtime.GOOS
}
