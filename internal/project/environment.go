package project

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/spelling"
)

// Environment is the Python that the project's code is taken to run on.
type Environment struct {
	Version  cpython.Version
	Micro    int    // -1 if unknown
	Platform string // as sys.platform

	// These are empty with no Python. Stdlib is also empty when Version is not the interpreter's,
	// whose library would then mislead.
	Interpreter, Prefix, Stdlib string
	Name                        string // for messages: ".venv", or the end of a path

	SearchPath []string // as sys.path, but only the folders that exist
	Startup    []string // the lines of code in .pth files, which Python runs as it starts

	extensions string // the folder of the standard library's extension modules
	abi        string // in the names of extension modules: "313", or "313t" if free-threaded
	editables  []editable
}

func (p *Project) findEnvironment(options Options) error {
	python, err := p.choosePython(options)
	if err != nil {
		return err
	}
	env := &p.Env
	env.Platform = cmp.Or(options.Platform, p.Settings.Platform, python.platform())
	if options.Platform != "" {
		if err := checkPlatform(options.Platform); err != nil {
			return fmt.Errorf("--platform: %w", err)
		}
	}
	env.Version, env.Micro = python.version, python.micro
	requested := options.PythonVersion
	if !options.OwnVersion || python.prefix == "" {
		requested = cmp.Or(requested, p.Settings.PythonVersion)
	}
	if requested != "" {
		if env.Version, env.Micro, err = parseTarget(requested); err != nil {
			return fmt.Errorf("--python-version: %w", err)
		}
		if env.Version == python.version && env.Micro < 0 {
			env.Micro = python.micro
		}
	} else if python.prefix == "" {
		env.Version, env.Micro = p.requiredVersion(), -1
	} else if python.version < cpython.Oldest {
		return fmt.Errorf("%s is Python %s, and the oldest that mro knows is %s: name another with --python, or give --python-version",
			briefly(p.Display(python.prefix)), python.version, cpython.Oldest)
	}
	env.abi = "3" + strconv.Itoa(int(cmp.Or(python.version, env.Version))) + python.flags
	if python.prefix != "" {
		env.Interpreter, env.Prefix, env.Name = python.interpreter, python.prefix, briefly(p.Display(python.prefix))
	}
	if env.Version == python.version {
		env.Stdlib, env.extensions = python.stdlib, python.extensions()
	}
	p.buildSearchPath(python, options.Getenv)
	return nil
}

// choosePython returns the zero installation if there is no Python.
func (p *Project) choosePython(options Options) (installation, error) {
	getenv := options.Getenv
	if options.Python != "" {
		python, err := namedPython(options.Python, p.Dir, getenv)
		if err != nil {
			err = fmt.Errorf("--python %s: %w", options.Python, err)
		}
		return python, err
	}
	if name := p.Settings.Python; name != "" {
		python, err := namedPython(name, filepath.Dir(p.Settings.File), getenv)
		if err != nil {
			err = p.Settings.ErrorAt("python", fmt.Errorf("python = %q: %w", name, err))
		}
		return python, err
	}
	prefixes := []string{getenv("VIRTUAL_ENV")}
	for _, start := range unique([]string{p.Root, p.Dir}) {
		dirs, inRepository := p.enclosing(start)
		if !inRepository {
			dirs = dirs[:1]
		}
		for _, dir := range dirs {
			prefixes = append(prefixes, child(dir, ".venv"))
		}
	}
	for _, prefix := range append(prefixes, getenv("CONDA_PREFIX")) {
		if prefix != "" && isDir(Disk{}, absolute(p.Dir, prefix)) {
			if python, ok := readPrefix(absolute(p.Dir, prefix)); ok {
				return python, nil
			}
		}
	}
	python, ok := pythonOnPath("python3", p.Dir, getenv)
	if !ok {
		python, _ = pythonOnPath("python", p.Dir, getenv)
	}
	return python, nil
}

// parseVersion reads the start of "3.13", "3.13.1" or "3.15.0rc1". micro is -1 if absent.
func parseVersion(text string) (version cpython.Version, micro int, rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, "3.")
	minor, rest := cutNumber(rest)
	if !ok || minor < 0 {
		return 0, -1, text, false
	}
	micro = -1
	if after, dot := strings.CutPrefix(rest, "."); dot {
		if micro, after = cutNumber(after); micro >= 0 {
			rest = after
		}
	}
	return cpython.Version(minor), micro, rest, true
}

// cutNumber splits off the leading digits. The number is -1 if there are none.
func cutNumber(text string) (int, string) {
	rest := strings.TrimLeft(text, "0123456789")
	number, err := strconv.Atoi(text[:len(text)-len(rest)])
	if err != nil {
		return -1, text
	}
	return number, rest
}

// parseTarget reads a version that the user asked for.
func parseTarget(text string) (cpython.Version, int, error) {
	version, micro, rest, ok := parseVersion(text)
	if !ok || rest != "" {
		return 0, 0, fmt.Errorf("%q is not a version of Python 3, such as %s", text, cpython.Newest)
	}
	if version < cpython.Oldest {
		return 0, 0, fmt.Errorf("%s is too old: the oldest Python that mro knows is %s", version, cpython.Oldest)
	}
	return version, micro, nil
}

// versionFloor returns the oldest known version that a requires-python specifier admits, if it has a floor.
func versionFloor(specifier string) (floor cpython.Version, ok bool) {
	for _, match := range regexp.MustCompile(`(?:>=?|==|~=)\s*(3\.\d+)`).FindAllStringSubmatch(specifier, -1) {
		version, _, _, _ := parseVersion(match[1])
		floor, ok = max(floor, version, cpython.Oldest), true
	}
	return floor, ok
}

func checkPlatform(platform string) error {
	known := []string{
		"linux", "darwin", "win32", "aix", "android", "cygwin", "emscripten", "ios", "wasi",
		"freebsd", "netbsd", "openbsd", "sunos",
	}
	// The last four carry their release: freebsd14.
	if slices.Contains(known, platform) || slices.Contains(known[len(known)-4:], strings.TrimRight(platform, "0123456789")) {
		return nil
	}
	switch strings.ToLower(platform) {
	case "windows", "win", "win64":
		return unknown("platform", platform, []string{"win32"}, known)
	case "macos", "mac", "osx":
		return unknown("platform", platform, []string{"darwin"}, known)
	}
	return unknown("platform", platform, spelling.Nearest(platform, known), known)
}

func unknown(what, word string, nearest, known []string) error {
	if len(nearest) > 0 {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, word, nearest[0])
	}
	return fmt.Errorf("unknown %s %q; choose from %s", what, word, strings.Join(known, ", "))
}

func (python installation) platform() string {
	if python.windows || runtime.GOOS == "windows" {
		return "win32"
	}
	return runtime.GOOS
}

// briefly cuts a long path down to its last two parts, which are enough to know an environment by.
func briefly(path string) string {
	const longest = 24
	parent := filepath.Dir(path)
	if len(path) <= longest || len(filepath.Dir(parent)) <= len("...") {
		return path
	}
	return filepath.Join("...", filepath.Base(parent), filepath.Base(path))
}
