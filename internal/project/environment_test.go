package project

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/pythontest"
)

// compareWithPython checks an environment against what its interpreter says of itself.
func compareWithPython(t *testing.T, python string) {
	t.Helper()
	dir := tree(t, "work/x.py", "extra/x.py")
	getenv := variables("HOME", dir, "APPDATA", dir, "PYTHONPATH", filepath.Join(dir, "extra"))
	options := Options{Dir: filepath.Join(dir, "work"), Python: python, Getenv: getenv}
	interpreter := open(t, options).Env.Interpreter
	ask := func(program string) string {
		command := exec.CommandContext(t.Context(), interpreter, "-c", program)
		command.Dir = options.Dir
		command.Env = []string{"HOME=" + dir, "APPDATA=" + dir, "PYTHONPATH=" + getenv("PYTHONPATH"), "PYTHONUTF8=1"}
		output, err := command.Output()
		must(t, err)
		return strings.TrimSpace(string(output))
	}
	want := ask(`
import os, site, sys
from os.path import realpath
if site.ENABLE_USER_SITE and not os.path.isdir(site.getusersitepackages()):
    os.makedirs(site.getusersitepackages())
print(*sys.version_info[1:3], sys.platform, realpath(sys.prefix), realpath(os.path.dirname(os.__file__)))`)
	env := open(t, options).Env
	if env.Micro < 0 { // no headers are installed
		_, _ = fmt.Sscanf(want, "%d %d", new(int), &env.Micro)
	}
	expect(t, python, fmt.Sprint(int(env.Version), env.Micro, " "+env.Platform, " "+env.Prefix, " "+env.Stdlib), want)
	expect(t, "search path of "+python, strings.Join(env.SearchPath, " "),
		ask(`import os, sys; print(*dict.fromkeys(p for p in map(os.path.realpath, sys.path) if os.path.isdir(p)))`))
}

func TestEnvironmentsAgreeWithPython(t *testing.T) {
	for _, python := range pythontest.All(t) {
		t.Run(python.Version.String(), func(t *testing.T) {
			compareWithPython(t, python.Path)
			dir := tree(t, "né here/x.py", "second/x.py")
			for _, flag := range []string{"--clear", "--system-site-packages", "--copies"} {
				venv := filepath.Join(dir, "venv"+flag)
				python.Run(t, "", "-m", "venv", "--without-pip", flag, venv)
				searchPath := open(t, Options{Dir: dir, Python: venv}).Env.SearchPath
				site := searchPath[slices.IndexFunc(searchPath, inSitePackages)]
				write(t, site, "a.pth: # note\r\nimport os\r\n\r\nmissing\r\n"+filepath.Join(dir, "second")+" \r\nnear", "near/x.py")
				compareWithPython(t, venv)
			}
		})
	}
}

func TestSystemPythonAgrees(t *testing.T) {
	if _, err := Open(Options{Python: "/usr/bin/python3"}); err != nil {
		t.Skip("no supported system Python:", err)
	}
	compareWithPython(t, "/usr/bin/python3")
}

func TestLayouts(t *testing.T) {
	windows := []string{"win/python.exe", "win/python3.dll", "win/python312.dll", "win/Lib/os.py", "win/DLLs/_ssl.pyd", "win/Lib/site-packages/x.py"}
	const framework = "Python.framework/Versions/3.12/"
	for _, test := range []struct {
		name, python, want string
		entries            []string
	}{
		{"Windows", "win/python.exe", "3.12.-1 win/DLLs win/Lib home/Python/Python312/site-packages win/Lib/site-packages",
			append(windows, "home/Python/Python312/site-packages/x.py")},
		{"Windows venv", "v", "3.12.4 win/DLLs win/Lib v/Lib/site-packages", append(windows, "v/Scripts/python.exe",
			"v/Lib/site-packages/x.py", "v/pyvenv.cfg: home = $T/win\r\ninclude-system-site-packages = false\r\nversion = 3.12.4\r\n")},
		{"uv", "v/bin/python", "3.13.2 py/lib/python3.13 v/lib/python3.13/site-packages", fakePython(fakeSite+"x.py",
			"v/bin/python -> ../../py/bin/python3", "v/lib64 -> lib", "v/lib/python3.13/site-packages/x.py",
			"v/pyvenv.cfg: home = $T/py/bin\nuv = 0.9\nversion_info = 3.13.2\ninclude-system-site-packages = false")},
		{"venv whose Python is gone", "v", "3.11.1 v/lib/python3.11/site-packages",
			[]string{"v/lib/python3.11/site-packages/x.py", "v/pyvenv.cfg: home = $T/gone/bin\nversion = 3.11.1.final.0"}},
		{"free-threaded", "py/bin/python3.13t", "3.13.-1 py/lib/python3.13t py/lib/python3.13t/site-packages",
			fakePython("py/bin/python3.13t", "py/lib/python3.13t/os.py", "py/lib/python3.13t/site-packages/x.py")},
		{"no version in the name", "p", "3.10.-1 p/lib/python3.10",
			[]string{"p/bin/python", "p/lib/python3.9/os.py", "p/lib/python3.10/os.py", "p/lib/python3.11/site-packages/x.py"}},
		{"newer than any known", "p", "3.40.-1 p/lib/python3.40", []string{"p/lib/python3.40/os.py"}},
		{"framework", "bin/python3", "3.12.-1 " + framework + "lib/python3.12 home/Library/Python/3.12/lib/python/site-packages",
			[]string{"bin/python3 -> ../" + framework + "bin/python3.12", framework + "bin/python3.12", framework + "lib/python3.12/os.py",
				"home/Library/Python/3.12/lib/python/site-packages/x.py"}},
		{"Fedora", "u/bin/python3.12", "3.12.-1 u/lib64/python3.12 u/local/lib/python3.12/site-packages u/lib/python3.12/site-packages",
			[]string{"u/bin/python3.12", "u/lib64/python3.12/os.py", "u/lib/python3.12/site-packages/x.py", "u/local/lib/python3.12/site-packages/x.py"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := tree(t, test.entries...)
			home := filepath.Join(dir, "home")
			env := open(t, Options{Dir: dir, Python: test.python, Getenv: variables("HOME", home, "APPDATA", home)}).Env
			expect(t, "environment", fmt.Sprintf("%s.%d %s", env.Version, env.Micro, spell(dir, env.SearchPath[1:]...)), test.want)
			if strings.HasPrefix(test.name, "Windows") {
				expect(t, "platform", env.Platform, "win32")
			}
		})
	}
}

func TestOrderOfDiscovery(t *testing.T) {
	const config = "/pyvenv.cfg: version = 3.12.0"
	dir := tree(t, "active"+config, "conda"+config, "set"+config, "repo/.venv"+config, "repo/.git/HEAD",
		"repo/member/pyproject.toml", "plain/x.py", "configured/pyproject.toml: tool.mro.python = '../set'")
	for _, test := range []struct{ dir, flag, active, want string }{
		{"configured", "../conda", "../active", "conda"},
		{"configured", "", "../active", "set"},
		{"repo", "", "../active", "active"},
		{"repo", "", "../deleted", "repo/.venv"},
		{"repo/member", "", "", "repo/.venv"},
		{"plain", "", "", "conda"},
	} {
		getenv := variables("VIRTUAL_ENV", test.active, "CONDA_PREFIX", filepath.Join(dir, "conda"))
		p := open(t, Options{Dir: filepath.Join(dir, test.dir), Python: test.flag, Getenv: getenv})
		expect(t, fmt.Sprint(test), spell(dir, p.Env.Prefix), test.want)
	}
	expect(t, "name", open(t, Options{Dir: filepath.Join(dir, "repo")}).Env.Name, ".venv")
}

func TestVersionWithoutPython(t *testing.T) {
	for specifier, want := range map[string]cpython.Version{
		">=3.11": 11, "<3.14, >= 3.10.2": 10, "~=3.12.0": 12, "==3.13.*": 13, ">=3.7": cpython.Oldest, "!=3.10": cpython.Newest,
	} {
		env := open(t, Options{Dir: tree(t, "pyproject.toml: [project]\nrequires-python = '"+specifier+"'")}).Env
		expect(t, specifier, env.Version, want)
		expect(t, "interpreter", env.Interpreter+env.Prefix+env.Stdlib+env.Name, "")
	}
}

func TestAnotherVersionHidesTheLibrary(t *testing.T) {
	dir := tree(t, fakePython(fakeSite+"x.py")...)
	env := open(t, Options{Dir: dir, Python: "py", PythonVersion: "3.10.4", Platform: "freebsd14"}).Env
	expect(t, "environment", fmt.Sprint(env.Version, env.Micro, env.Stdlib, env.Platform), "3.10 4freebsd14")
	expect(t, "search path", spell(dir, env.SearchPath...)+"/", ". "+fakeSite)
}

func TestBadFlags(t *testing.T) {
	dir := tree(t, "old/lib/python3.8/os.py", "empty/notes.txt")
	for want, options := range map[string]Options{
		"--python nowhere: no such file or folder, and no such Python on PATH": {Python: "nowhere"},
		"--python a/b: no such file or folder":                                 {Python: "a/b"},
		"--python empty: this folder is not a Python environment":              {Python: "empty"},
		"--python empty/notes.txt: not a Python 3 interpreter":                 {Python: "empty/notes.txt"},
		"old is Python 3.8, and the oldest that mro knows is 3.9":              {Python: "old"},
		"--python-version: 3.8 is too old":                                     {PythonVersion: "3.8"},
		`--python-version: "313" is not a version of Python 3`:                 {PythonVersion: "313"},
		`--platform: unknown platform "windows"; did you mean "win32"?`:        {Platform: "windows"},
		`--platform: unknown platform "beos"; choose from linux, darwin`:       {Platform: "beos"},
	} {
		options.Dir, options.Getenv = dir, variables()
		if _, err := Open(options); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkOpen(b *testing.B) {
	options := Options{Dir: tree(b, "pyproject.toml"), Python: pythontest.Newest(b).Path}
	for b.Loop() {
		open(b, options)
	}
}
