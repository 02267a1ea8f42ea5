package pyenv

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// BeforeHook returns the variables as they were before pre-commit, the process parent, activated a hook's own
// environment. That put a folder at the front of PATH, and overwrote VIRTUAL_ENV.
func BeforeHook(getenv func(string) string, parent int) func(string) string {
	hook := getenv("VIRTUAL_ENV")
	path := slices.DeleteFunc(filepath.SplitList(getenv("PATH")), func(bin string) bool { return filepath.Dir(bin) == hook })
	active, known := startedWith(parent, "VIRTUAL_ENV")
	if !known || active == hook {
		active = activeOn(path)
	}
	return func(name string) string {
		switch name {
		case "PATH":
			return strings.Join(path, string(filepath.ListSeparator))
		case "VIRTUAL_ENV":
			return active
		}
		return getenv(name)
	}
}

// startedWith returns the value that a variable had when a process started. Only Linux tells.
func startedWith(process int, name string) (value string, known bool) {
	variables, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", process))
	for variable := range strings.SplitSeq(string(variables), "\x00") {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value, true
		}
	}
	return "", err == nil
}

// activeOn returns the virtual environment of the first Python on a PATH, where activating it would have put it; or "".
func activeOn(path []string) string {
	first := slices.IndexFunc(path, func(bin string) bool {
		return filepath.IsAbs(bin) && (has(bin, "python3") || has(bin, "python") || has(bin, "python.exe"))
	})
	if first < 0 || !has(filepath.Dir(path[first]), "pyvenv.cfg") {
		return ""
	}
	return filepath.Dir(path[first])
}
