package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mro/mro/internal/docstest"
	"github.com/mro/mro/internal/pythontest"
)

var update = flag.Bool("update", false, "rewrite the files that a script's cmp finds different")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"mro": main}) }

// TestScripts runs each testdata/*.txtar. A script sees no Python, and its folder is a project whose
// settings, unless it brings its own pyproject.toml, ask for Python 3.13 on Linux. It has these commands too:
//
//	mro ARGS...         run mro, and expect exit code 0
//	exits N mro ARGS... run a program, and expect exit code N
//	needs PROGRAM...    make one of the machine's programs available, or skip the script
//	sample PAGE PHRASE  print the block of code in a page of the docs that contains the phrase
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup:         isolate,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "needs": needs, "sample": sample},
	})
}

func isolate(env *testscript.Env) error {
	env.Values[testKey{}] = env.T()
	ours, _, _ := strings.Cut(env.Getenv("PATH"), string(filepath.ListSeparator))
	env.Setenv("PATH", ours)
	settings := filepath.Join(env.WorkDir, "pyproject.toml")
	if _, err := os.Stat(settings); err == nil {
		return nil
	}
	return os.WriteFile(settings, []byte("[tool.mro]\npython-version = \"3.13\"\nplatform = \"linux\"\n"), 0o600)
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARGS...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func needs(ts *testscript.TestScript, _ bool, programs []string) {
	bin := ts.MkAbs(filepath.Join(ts.Getenv("WORK"), ".bin"))
	ts.Check(os.MkdirAll(bin, 0o700))
	ts.Setenv("PATH", ts.Getenv("PATH")+string(filepath.ListSeparator)+bin)
	for _, program := range programs {
		path, err := locate(program)
		if err != nil {
			pythontest.Missing(ts.Value(testKey{}).(testing.TB), program+" is not on PATH")
		}
		ts.Check(os.Symlink(path, filepath.Join(bin, program)))
	}
}

func sample(ts *testscript.TestScript, _ bool, args []string) {
	fmt.Fprint(ts.Stdout(), docstest.Sample(ts.Value(testKey{}).(testing.TB), filepath.Join("..", "..", "docs", args[0]), args[1]))
}

// locate sees through a shim for Python, such as pyenv's, which would not work on a script's PATH.
func locate(program string) (string, error) {
	if !strings.HasPrefix(program, "python") {
		return exec.LookPath(program)
	}
	path, err := exec.Command(program, "-I", "-c", "import sys; print(sys.executable)").Output()
	return strings.TrimSpace(string(path)), err
}

type testKey struct{}
