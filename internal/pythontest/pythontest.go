// Package pythontest finds real interpreters for tests to use as their oracle.
package pythontest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/mro/mro/internal/cpython"
)

// Interpreter is an installed CPython of a supported version.
type Interpreter struct {
	Path    string
	Version cpython.Version
}

// All returns one interpreter for each supported version that is on PATH as python3.N, oldest first.
// With none, it skips the test.
func All(t testing.TB) []Interpreter {
	t.Helper()
	if len(installed()) == 0 {
		Missing(t, "no Python from "+cpython.Oldest.String()+" on is on PATH")
	}
	return installed()
}

// Newest returns the newest of All.
func Newest(t testing.TB) Interpreter {
	t.Helper()
	all := All(t)
	return all[len(all)-1]
}

// AtLeast is Newest, for a test whose cases hold only from some version on.
func AtLeast(t testing.TB, version cpython.Version) Interpreter {
	t.Helper()
	python := Newest(t)
	if python.Version < version {
		Missing(t, "no Python from "+version.String()+" on is on PATH")
	}
	return python
}

// Missing skips a test for want of a program; in CI, where all must run, it fails the test.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Run runs the interpreter, isolated from the user's settings, and returns what it printed.
func (python Interpreter) Run(t testing.TB, stdin string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), python.Path, append([]string{"-I", "-B", "-X", "utf8"}, args...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("Python %v: %v\n%s", python.Version, err, stderr.String())
	}
	return string(out)
}

var installed = sync.OnceValue(func() (found []Interpreter) {
	for version := cpython.Oldest; version <= cpython.Newest; version++ {
		// Asking the interpreter sees through shims, and drops those whose version isn't selected.
		out, err := exec.Command("python3."+strconv.Itoa(int(version)), "-I", "-c", "import sys; print(sys.executable)").Output()
		if err == nil {
			found = append(found, Interpreter{filepath.Clean(strings.TrimSpace(string(out))), version})
		}
	}
	return found
})
