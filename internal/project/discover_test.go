package project

import (
	"crypto/sha256"
	"encoding/base64"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const venvSite = "/lib/python3.12/site-packages/"

// venvs lays out virtual environments of Python 3.12, each with a module dep.
func venvs(prefixes ...string) (entries []string) {
	for _, prefix := range prefixes {
		entries = append(entries, prefix+"/pyvenv.cfg: version = 3.12.0", prefix+"/bin/python", prefix+venvSite+"dep.py")
	}
	return entries
}

// The layouts are those that Poetry 2.5, Hatch 1.18, pipenv 2022.12, PDM 2.26, pixi 0.69 and uv 0.12 make.
// The project is in app, and # stands for the hash of its path.
func TestEnvironmentsOfTools(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the tools keep their files elsewhere on this platform")
	}
	const (
		poetry = "home/.cache/pypoetry/virtualenvs/"
		hatch  = "home/.local/share/hatch/env/virtual/"
		pipenv = "home/.local/share/virtualenvs/"
	)
	for _, test := range []struct {
		name, want, others, variables string
		entries                       []string
	}{
		{name: "any name", want: "app/.py312"},
		{name: "a usual name before any", want: "app/venv", others: "app/old"},
		{name: ".venv before a usual name", want: "app/.venv", others: "app/venv"},
		{name: "two of any name", others: "app/a app/b"},
		{name: "a link is no second one", want: "app/a", entries: []string{"app/b -> a"}},
		{name: "chosen conda", want: "conda", others: "app/venv", variables: "CONDA_PREFIX $T/conda CONDA_DEFAULT_ENV ml"},
		{name: "conda's base", want: "app/venv", others: "conda", variables: "CONDA_PREFIX $T/conda CONDA_DEFAULT_ENV base"},
		{name: "conda's base alone", want: "conda", variables: "CONDA_PREFIX $T/conda CONDA_DEFAULT_ENV base"},
		{name: "Poetry", want: poetry + "my-shop-#-py3.12", others: poetry + "my-shop-AAAAAAAA-py3.12 app/venv"},
		{name: "Poetry, two", others: poetry + "my-shop-#-py3.12 " + poetry + "my-shop-#-py3.13"},
		{name: "poetry env use", want: poetry + "my-shop-#-py3.13", others: poetry + "my-shop-#-py3.12",
			entries: []string{poetry + "envs.toml: [my-shop-#]\nminor = '3.13'"}},
		{name: "Poetry 1", want: poetry + "old-#-py3.12", entries: []string{"app/pyproject.toml: [tool.poetry]\nname = 'Old'"}},
		{name: "Poetry's variable", want: "c/virtualenvs/my-shop-#-py3.12", variables: "POETRY_CACHE_DIR $T/c"},
		{name: "Poetry's settings", want: "home/c/v/my-shop-#-py3.12",
			entries: []string{"home/.config/pypoetry/config.toml: cache-dir = '~/c'", "app/poetry.toml: virtualenvs.path = '{cache-dir}/v'"}},
		{name: "XDG", want: "x/pypoetry/virtualenvs/my-shop-#-py3.12", variables: "XDG_CACHE_HOME $T/x"},
		{name: "Hatch", want: hatch + "my-shop/#/my-shop", others: hatch + "my-shop/#/docs"},
		{name: "Hatch, no default", want: hatch + "my-shop/#/test", others: hatch + "my-shop/#/my-shop-build"},
		{name: "Hatch's path", want: "app/e/main", entries: []string{"app/hatch.toml: envs.default.path = 'e/main'"}},
		{name: "Hatch's settings", want: "app/.hatch/my-shop", entries: []string{"home/.config/hatch/config.toml: dirs.env.virtual = '.hatch'"}},
		{name: "pipenv", want: pipenv + "app-b", others: pipenv + "app-a",
			entries: []string{"app/Pipfile", pipenv + "app-a/.project: $T/other/app", pipenv + "app-b/.project: $T/app"}},
		{name: "pipenv's .venv file", want: "w/mine", variables: "WORKON_HOME $T/w", entries: []string{"app/Pipfile", "app/.venv: mine\n"}},
		{name: "PDM", want: "store/app-x", others: "app/.venv", entries: []string{"app/.pdm-python: $T/store/app-x/bin/python"}},
		{name: "PDM's is gone", want: "app/.venv", entries: []string{"app/.pdm-python: $T/gone/bin/python"}},
		{name: "pixi", want: "app/.pixi/envs/default", others: "app/.pixi/envs/test"},
		{name: "uv's variable", want: "app/e/main", others: "app/.venv", variables: "UV_PROJECT_ENVIRONMENT e/main", entries: []string{"app/uv.lock"}},
		{name: "uv workspace", want: ".venv", entries: []string{"pyproject.toml: tool.uv.workspace.members = ['a*']"}},
		{name: "no member", others: ".venv", entries: []string{"pyproject.toml: tool.uv.workspace = {members = ['*'], exclude = ['app']}"}},
		{name: "broken settings", want: "app/venv", entries: []string{"app/poetry.toml: [", "app/hatch.toml: envs = 1"}},
		{name: "mro's own", want: "tools"},
		{name: "the project's before mro's own", want: "app/venv", others: "tools"},
		{name: "pipx", others: "tools", entries: []string{"tools/pipx_metadata.json"}},
		{name: "uv tool", others: "tools", entries: []string{"tools/uv-receipt.toml"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := tree(t, "app/pyproject.toml: [project]\nname = 'My_Shop'")
			sum := sha256.Sum256([]byte(filepath.Join(dir, "app")))
			fill := strings.NewReplacer("#", base64.URLEncoding.EncodeToString(sum[:6]), "$T", dir).Replace
			for _, entry := range slices.Concat(venvs(strings.Fields(test.want+" "+test.others)...), test.entries) {
				write(t, dir, fill(entry))
			}
			getenv := variables(strings.Fields(fill("HOME $T/home " + test.variables))...)
			p := open(t, Options{Dir: filepath.Join(dir, "app"), Getenv: getenv, Program: filepath.Join(dir, "tools", "bin", "mro")})
			expect(t, "environment", spell(dir, p.Env.Prefix), fill(test.want))
			expect(t, "says that it can't choose", len(p.Notes(true)) > 0, strings.Contains(test.name, "two"))
		})
	}
}

func TestEnvironmentsThatAreNoProjects(t *testing.T) {
	dir := tree(t, append(venvs("home/ml", "cache/archive-v0/x"), "cache/CACHEDIR.TAG")...)
	home := filepath.Join(dir, "home")
	p := open(t, Options{Dir: home, Getenv: variables("HOME", home), Program: filepath.Join(dir, "cache/archive-v0/x/bin/mro")})
	expect(t, "environment", p.Env.Prefix, "")
}

func TestOverlayOfUv(t *testing.T) {
	dir := tree(t, append(venvs("over", "with", "app/.venv"),
		"over/pyvenv.cfg: version_info = 3.12.0\nextends-environment = $T/app/.venv",
		"over"+venvSite+`_uv.pth: import site; site.addsitedir(__import__("os").fsdecode(b"$T/with`+venvSite+`")); site.addsitedir("$T/app/.venv`+venvSite+`")`,
		"with"+venvSite+`loop.pth: import site; site.addsitedir("$T/over`+venvSite+`"); site.addsitedir(f()); site.addsitedir(); 0 and site.addsitedir("$T")`,
		"app/.venv"+venvSite+"editable.pth: $T/lib", "lib/x.py")...)
	env := open(t, Options{Dir: filepath.Join(dir, "app"), Getenv: variables("VIRTUAL_ENV", "../over")}).Env
	expect(t, "search path", strings.ReplaceAll(spell(dir, env.SearchPath...), strings.TrimSuffix(venvSite, "/"), "/*"), "app over/* with/* app/.venv/* lib")
	expect(t, "name", env.Name, ".venv")
}

func TestFreeThreadedPythonOfCondaForge(t *testing.T) {
	dir := tree(t, "py/bin/python3.14", "py/bin/python3 -> python3.14", "py/lib/python3.14t/os.py", "py/lib/python3.14t/site-packages/x.py")
	env := open(t, Options{Dir: dir, Python: "py"}).Env
	expect(t, "environment", env.abi+" "+spell(dir, env.SearchPath[1:]...), "314t py/lib/python3.14t py/lib/python3.14t/site-packages")
}

func TestEachSubprojectHasItsOwnPackages(t *testing.T) {
	dir := tree(t, append(venvs("api/.venv", "jobs/mail/env", "set", "two/a", "two/b"), ".git/HEAD", "api/pyproject.toml", "jobs/mail/requirements.txt",
		"web/pyproject.toml: tool.mro.python = '../set'", "two/setup.py", "new/.venv/pyvenv.cfg: version = 3.13.0", "set/.hidden")...)
	p := open(t, Options{Dir: dir})
	for importer, want := range map[string]string{
		"api/shop/views.py":                       "api/.venv",
		"jobs/mail/send.py":                       "jobs/mail/env",
		"jobs/mail/env" + venvSite + "other/x.py": "jobs/mail/env",
		"web/x.py":                                "set",
		"new/x.py":                                "",
	} {
		location, _ := p.Find("dep", p.Abs(importer))
		expect(t, "dep for "+importer, strings.TrimSuffix(spell(dir, location.Source), venvSite+"dep.py"), want)
	}
	pinned, _ := open(t, Options{Dir: dir, Python: "set"}).Find("dep", p.Abs("api/x.py"))
	expect(t, "dep with --python", spell(dir, pinned.Source), "set"+venvSite+"dep.py")
}

func TestTheTopOfARepositoryBorrowsAnEnvironment(t *testing.T) {
	dir := tree(t, append(venvs("services/api/.venv"), ".git/HEAD", "pyproject.toml: [tool.ruff]")...)
	p := open(t, Options{Dir: dir})
	expect(t, "with one", spell(dir, p.Env.Prefix)+strings.Join(p.Notes(true), "\n"), "services/api/.venv")

	write(t, dir, append(venvs("two/a", "two/b"), "two/setup.py", "web/.venv/pyvenv.cfg: version = 3.13.0")...)
	p = open(t, Options{Dir: dir})
	p.Find("dep", p.Abs("services/api/x.py"))
	expect(t, "notes", filepath.ToSlash(strings.Join(p.Notes(true), "\n")), ""+
		"cannot choose among the environments two/a, two/b, so mro read web/.venv; name one with --python\n"+
		"each project was read with its own environment, and any other file with web/.venv\n"+
		"services/api/.venv is Python 3.12, but the answers are for 3.13; to use its own version, run mro on that project alone")

	for _, own := range []string{"pyproject.toml: [project]", "main.py", "shop/__init__.py", "src/x.py", "requirements.txt"} {
		dir := tree(t, append(venvs("docs/.venv"), ".git/HEAD", own)...)
		expect(t, "with "+own, open(t, Options{Dir: dir}).Env.Prefix, "")
	}
}

func TestThePythonOnPathIsNamed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the layout has no python.exe")
	}
	dir := tree(t, fakePython("app/x.py", fakeSite+"dep.py")...)
	must(t, os.Chmod(filepath.Join(dir, "py/bin/python3.13"), 0o700)) //nolint:gosec // a command must be executable
	p := open(t, Options{Dir: filepath.Join(dir, "app"), Getenv: variables("PATH", filepath.Join(dir, "py/bin"))})
	want := "found no environment for the project, so mro read Python 3.13 from PATH, " + dir + "/py/bin/python3; to read another, pass --python"
	expect(t, "always", strings.Join(p.Notes(true), "\n"), want)
	expect(t, "before a package is read", len(p.Notes(false)), 0)
	_, err := p.Parse(filepath.Join(dir, fakeSite, "dep.py"))
	must(t, err)
	expect(t, "afterwards", strings.Join(p.Notes(false), "\n"), want)
}

func TestAScriptSaysThatItDeclaresDependencies(t *testing.T) {
	for text, want := range map[string]bool{
		"# /// script\r\n# dependencies = [\r\n#   'rich',\r\n# ]\r\n# ///\r\n": true,
		"# /// script\n# requires-python = '>=3.12'\n# ///\n":                   false,
		"# /// script\n# dependencies = ['rich']\n":                             false,
	} {
		p := open(t, Options{Dir: tree(t, "run.py: "+text)})
		_, err := p.Parse(p.Abs("run.py"))
		must(t, err)
		what, _ := p.WhyMissing("rich", p.Abs("run.py"))
		expect(t, text, strings.Contains(what, "declares its own dependencies"), want)
	}
}

func TestEnvironmentOfAScript(t *testing.T) {
	const store = "cache/environments-v2/"
	script := func(dependencies string) string {
		return ": # /// script\n# dependencies = [\n#  " + dependencies + "\n# ]\n# ///\n"
	}
	dir := tree(t, append(venvs("app/.venv", store+"tool-1", store+"tool-2"),
		store+"tool-1/pyvenv.cfg: version_info = 3.12.0\nprompt = tool.py\n",
		store+"tool-2/pyvenv.cfg: version_info = 3.12.0\nprompt = tool.py\n", store+"tool-2"+venvSite+"my_dep-1.0.dist-info/METADATA",
		"app/pyproject.toml", "app/tool.py"+script(`"My.Dep>=1", "winonly; os_name == 'nt'"`), "app/other.py"+script(`"my-dep"`),
		"app/either/tool.py"+script(""), "app/unsynced/tool.py"+script(`"absent"`), "app/plain/tool.py")...)
	for path, want := range map[string]string{
		"tool.py": store + "tool-2", "other.py": "app/.venv", "either/tool.py": "app/.venv", "unsynced/tool.py": "app/.venv", "plain/tool.py": "app/.venv",
	} {
		p := open(t, Options{Dir: filepath.Join(dir, "app"), Paths: []string{path}, Getenv: variables("UV_CACHE_DIR", filepath.Join(dir, "cache"))})
		expect(t, path, spell(dir, p.Env.Prefix), want)
	}
}

func TestLocalPackagesOfPDM(t *testing.T) {
	dir := tree(t, "py/bin/python3.12", "py/lib/python3.12/os.py", "py"+venvSite+"global.py", "app/pyproject.toml", "app/own.py",
		"app/.pdm-python: $T/py/bin/python3.12", "app/__pypackages__/3.12/lib/dep.py")
	p := open(t, Options{Dir: filepath.Join(dir, "app")})
	expect(t, "search path", spell(dir, p.Env.SearchPath...), "app py/lib/python3.12 app/__pypackages__/3.12/lib")
	dep, _ := p.Find("dep", "")
	expect(t, "module", p.ModuleName(dep.Source), "dep")
	expect(t, "installed", p.Installed(dep.Source), true)
	walked, _ := p.Walk([]string{p.Root})
	expect(t, "walk", spell(dir, walked...), "app/own.py")
}
