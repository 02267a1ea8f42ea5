package pyenv

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The tests in packaging run pre-commit itself, whose variables Linux can tell. This is the way of other systems.
func TestBeforeHookFindsTheActiveEnvironmentOnPath(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"hook/pyvenv.cfg", "hook/bin/python", "venv/pyvenv.cfg", "venv/bin/python", "usr/bin/python3", "git/bin/git"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	pathOf := func(prefixes string) string {
		var folders []string
		for prefix := range strings.FieldsSeq(prefixes) {
			folders = append(folders, filepath.Join(dir, prefix, "bin"))
		}
		return strings.Join(folders, string(filepath.ListSeparator))
	}
	for before, want := range map[string]string{"git venv usr": filepath.Join(dir, "venv"), "git usr venv": "", "git": ""} {
		variables := map[string]string{"PATH": pathOf("hook " + before), "VIRTUAL_ENV": filepath.Join(dir, "hook"), "HOME": dir}
		const noProcess = -1
		getenv := BeforeHook(func(name string) string { return variables[name] }, noProcess)
		if getenv("VIRTUAL_ENV") != want || getenv("PATH") != pathOf(before) || getenv("HOME") != dir {
			t.Errorf("%s: VIRTUAL_ENV=%s PATH=%s HOME=%s", before, getenv("VIRTUAL_ENV"), getenv("PATH"), getenv("HOME"))
		}
	}
}
