// These tests follow docs/install.md with the real programs.
package packaging

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mro/mro/internal/docstest"
	"github.com/mro/mro/internal/pythontest"
)

// folder is a place to run programs in, away from the user's git settings and Python environment.
type folder struct {
	*testing.T
	path string
	env  []string
}

func newFolder(t *testing.T, programs ...string) *folder {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			pythontest.Missing(t, program+" is not on PATH")
		}
	}
	f := &folder{T: t, path: t.TempDir(), env: []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); !strings.HasPrefix(name, "GIT_") && name != "VIRTUAL_ENV" && name != "PYTHONPATH" {
			f.env = append(f.env, variable)
		}
	}
	return f
}

func (f *folder) try(args ...string) (string, error) {
	cmd := exec.CommandContext(f.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env = f.path, f.env
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (f *folder) run(args ...string) string {
	f.Helper()
	out, err := f.try(args...)
	if err != nil {
		f.Fatalf("%s: %v\n%s", args, err, out)
	}
	return out
}

func (f *folder) write(name, text string) {
	path := filepath.Join(f.path, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		f.Fatal(err)
	}
}

func (f *folder) prependPath(bin string) {
	f.env = append(f.env, "PATH="+bin+string(filepath.ListSeparator)+f.run("printenv", "PATH"))
}

func (f *folder) commit() (string, error) {
	f.run("git", "add", "--all")
	return f.try("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--message", "test")
}

func (f *folder) mustCommit() string {
	f.Helper()
	out, err := f.commit()
	if err != nil {
		f.Fatalf("git commit: %v\n%s", err, out)
	}
	return out
}

// repository commits a copy of this checkout as it stands, since pre-commit takes its hooks from a commit.
func repository(t *testing.T) *folder {
	repo := newFolder(t, "git")
	checkout := &folder{t, "..", repo.env}
	for name := range strings.SplitSeq(checkout.run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		if text, err := os.ReadFile(filepath.Join("..", name)); err == nil { // a deleted file is listed too
			repo.write(name, string(text))
		}
	}
	repo.run("git", "init")
	repo.mustCommit()
	return repo
}

func pythonWithDjango(f *folder) string {
	for _, python := range pythontest.All(f.T) {
		if _, err := f.try(python.Path, "-I", "-c", "import django"); err == nil {
			return python.Path
		}
	}
	pythontest.Missing(f.T, "no python3.N on PATH has Django")
	return ""
}

func TestHookSeesDjangoAndFilesThatAreNotStaged(t *testing.T) {
	site := newFolder(t, "git", "pre-commit")
	python := pythonWithDjango(site)
	site.run(python, "-m", "venv", "--system-site-packages", "--without-pip", ".venv")
	hooks := repository(t)
	hooks.run("go", "list", "-deps", "./cmd/mro") // fills the module cache, as the proxy below has only Go
	withOldGo(site, serveGo(t, hooks).URL)
	hooks.mustCommit()
	site.env = append(site.env, "PRE_COMMIT_HOME="+t.TempDir(), "PIP_NO_INDEX=1", "VIRTUALENV_NO_PERIODIC_UPDATE=1")

	ours := strings.NewReplacer("MRO_GIT_URL", hooks.path, "MRO_COMMIT", hooks.run("git", "rev-parse", "HEAD"))
	site.write(".pre-commit-config.yaml", ours.Replace(docstest.Sample(t, "../docs/install.md", "mro-check")))
	site.write(".gitignore", ".venv\n")
	site.write("pages.py", "class Page: pass\n")
	site.write("payroll.py", "from django.contrib.auth.mixins import LoginRequiredMixin\nfrom pages import Page\n"+
		"class Payroll(Page, LoginRequiredMixin): pass\n")
	site.run("git", "init")
	site.run("pre-commit", "install")
	if out := site.mustCommit(); !strings.Contains(out, "Passed") {
		t.Fatalf("the hook did not run:\n%s", out)
	}

	// Only Django's source says that View.dispatch ends the chain, and only payroll.py is at fault.
	site.write("pages.py", "from django.views.generic import TemplateView\nclass Page(TemplateView): pass\n")
	refused := func(wants ...string) {
		t.Helper()
		out, err := site.commit()
		for _, want := range wants {
			if err == nil || !strings.Contains(out, want) {
				t.Fatalf("want a refusal with %q, got %v:\n%s", want, err, out)
			}
		}
	}
	refused("skipped-method", "payroll.py:3", "LoginRequiredMixin.dispatch")
	if staged := site.run("git", "diff", "--cached", "--name-only"); staged != "pages.py" {
		t.Errorf("staged: %s", staged)
	}

	// An active environment comes before .venv, though pre-commit overwrites VIRTUAL_ENV. This one lacks Django.
	active := t.TempDir()
	site.run(python, "-m", "venv", "--without-pip", active)
	site.env = append(site.env, "VIRTUAL_ENV="+active)
	if runtime.GOOS != "linux" {
		site.prependPath(filepath.Join(active, "bin"))
	}
	refused("missing-package")

	// With no other environment, the Python on PATH is read, and not the hook's own.
	site.env = append(site.env, "VIRTUAL_ENV=", "CONDA_PREFIX=")
	site.run("mv", ".venv", t.TempDir())
	bin := t.TempDir()
	site.run("ln", "-s", python, filepath.Join(bin, "python3"))
	site.prependPath(bin)
	refused("skipped-method")
}

func TestWorkflowPassesActionlint(t *testing.T) {
	f := newFolder(t, "actionlint")
	f.write("mro.yml", docstest.Sample(t, "../docs/install.md", "runs-on"))
	f.run("actionlint", "mro.yml")
}
