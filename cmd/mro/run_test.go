package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// folder is a project for Python 3.13, for the tests whose input a script can't spell.
type folder struct {
	*testing.T
	dir string
	env []string
}

func newFolder(t *testing.T, files map[string]string) folder {
	f := folder{T: t, dir: t.TempDir()}
	f.write("pyproject.toml", "[tool.mro]\npython-version = \"3.13\"\nplatform = \"linux\"\n")
	for name, text := range files {
		f.write(name, text)
	}
	return f
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, text string) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o700))
	f.must(os.WriteFile(f.path(name), []byte(text), 0o600))
}

// command prepares to run mro, which TestMain has put on PATH, where it sees no Python.
func (f folder) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "mro", args...)
	command.Dir = f.dir
	command.Env = slices.Concat(os.Environ(), []string{"PATH=", "VIRTUAL_ENV=", "CONDA_PREFIX=", "PYTHONPATH="}, f.env)
	return command
}

type result struct {
	code           int
	stdout, stderr string
}

func (f folder) run(args ...string) result {
	f.Helper()
	var stdout, stderr strings.Builder
	command := f.command(f.Context(), args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		f.must(err)
	}
	if strings.Contains(stderr.String(), "\ngoroutine ") {
		f.Fatalf("mro %.100s crashed: %.2000s", strings.Join(args, " "), &stderr)
	}
	return result{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// expect runs mro, and wants an exit code and each phrase on either stream.
func (f folder) expect(args string, code int, phrases ...string) {
	f.Helper()
	got := f.run(strings.Fields(args)...)
	output := filepath.ToSlash(got.stdout + got.stderr)
	if got.code != code || slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(output, phrase) }) {
		f.Errorf("mro %s: want exit code %d and %q, got %d and\n%.2000s", args, code, phrases, got.code, output)
	}
}

// expectMRO wants the status of one class, and its MRO in bare names.
func (f folder) expectMRO(status string, mro []string, class ...string) {
	f.Helper()
	got := f.run(append([]string{"show", "--format", "jsonl"}, class...)...)
	var row struct {
		Status string
		MRO    []string
	}
	if err := json.Unmarshal([]byte(got.stdout), &row); err != nil {
		f.Fatalf("%v: %.500s", err, got.stderr)
	}
	for i, name := range row.MRO {
		row.MRO[i] = name[strings.LastIndexByte(name, '.')+1:]
	}
	if row.Status != status || mro != nil && !slices.Equal(row.MRO, mro) {
		f.Errorf("got %s %.300s, want %s %.300s", row.Status, strings.Join(row.MRO, " "), status, strings.Join(mro, " "))
	}
}
