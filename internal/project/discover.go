package project

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/pyenv"
)

// discovery is how the environment was come by, if the user neither named nor activated one.
type discovery struct {
	onPath    bool                 // nothing else was found
	borrowed  bool                 // it is the newest of several sub-projects'
	undecided []pyenv.Installation // the root's own, if there are several
}

// discover returns the Python that a user who names none would mean; the zero one if there is none.
func (p *Project) discover(options Options) pyenv.Installation {
	if len(options.Paths) == 1 {
		if python, ok := pyenv.OfScript(p.Abs(options.Paths[0]), p.getenv); ok {
			return python
		}
	}
	if python, ok := pyenv.Active(p.Dir, p.getenv); ok {
		return python
	}
	p.Env.PerProject = true
	own := p.environmentsAround()
	if len(own) == 1 {
		return own[0]
	}
	p.discovery.undecided = own
	if len(own) == 0 && !pyenv.CondaChosen(p.getenv) {
		if below := p.environmentsBelow(); len(below) > 0 {
			p.discovery.borrowed = len(below) > 1
			// Code for an older Python mostly works on a newer one, and seldom the other way round.
			return slices.MaxFunc(below, func(a, b pyenv.Installation) int { return cmp.Compare(a.Version, b.Version) })
		}
	}
	conda, condaActive := pyenv.ActiveConda(p.Dir, p.getenv)
	if condaActive && pyenv.CondaChosen(p.getenv) {
		return conda
	}
	program := options.Program
	if program == "" {
		program, _ = os.Executable() // without it, the step is skipped
	}
	if python, ok := pyenv.Holding(program); ok {
		return python
	}
	if condaActive {
		return conda
	}
	python, ok := pyenv.OnPath(p.Dir, p.getenv)
	p.discovery.onPath = ok
	return python
}

// environmentsAround returns those of the nearest folder that has any: the root, or one above it in its repository
// or its workspace; and then likewise from the working folder.
func (p *Project) environmentsAround() []pyenv.Installation {
	asked := map[string]bool{"": true}
	ask := func(dirs ...string) []pyenv.Installation {
		for _, dir := range dirs {
			if !asked[dir] {
				if found := pyenv.OfProject(dir, p.getenv); len(found) > 0 {
					return found
				}
			}
			asked[dir] = true
		}
		return nil
	}
	for _, start := range []string{p.Root, p.Dir} {
		if found := ask(start); found != nil {
			return found
		}
		dirs, inRepository := p.enclosing(start)
		if !inRepository {
			dirs = []string{pyenv.Workspace(start)}
		}
		if found := ask(dirs...); found != nil {
			return found
		}
	}
	return nil
}

// environmentsBelow returns those of the projects one or two folders down, if the root only holds them together.
func (p *Project) environmentsBelow() (found []pyenv.Installation) {
	const mostEntries = 100 // a larger folder holds data, and would take long
	if !p.marksRoot(p.Root) || p.isProject(p.Root) {
		return nil
	}
	var search func(dir string, depth int)
	search = func(dir string, depth int) {
		entries := p.list(dir).entries
		if depth == 0 || len(entries) > mostEntries {
			return
		}
		for _, entry := range entries {
			if !entry.IsDir() || !mayHoldCode(entry) {
				continue
			}
			sub := files.Child(dir, entry.Name())
			if python := p.pythonOfSubproject(sub); python.Version >= cpython.Oldest {
				found = append(found, python)
			} else if !p.isPackage(sub) {
				search(sub, depth-1)
			}
		}
	}
	search(p.Root, 2)
	return found
}

// isProject reports whether dir has code or dependencies of its own, for which an environment in docs/ would be wrong.
func (p *Project) isProject(dir string) bool {
	return slices.ContainsFunc(p.list(dir).entries, func(entry fs.DirEntry) bool {
		name := entry.Name()
		return name == "src" || filepath.Ext(name) == ".py" || slices.Contains(projectFiles, name) ||
			entry.IsDir() && p.isPackage(files.Child(dir, name))
	}) || pyenv.DeclaresProject(dir)
}

// projectFiles mark the top of a project, as does a pyproject.toml.
var projectFiles = []string{"setup.py", "manage.py", "requirements.txt", "Pipfile", "pixi.toml", "hatch.toml"}

// pythonOfSubproject returns the environment that mro would read if it were started in dir, if that is the folder's own.
func (p *Project) pythonOfSubproject(dir string) pyenv.Installation {
	folder := p.list(dir)
	if !slices.ContainsFunc(projectFiles, folder.has) && !slices.ContainsFunc([]string{"pyproject.toml", "setup.cfg", ".venv", "venv"}, folder.has) {
		return pyenv.Installation{}
	}
	found := p.subprojects.get(dir, func() []pyenv.Installation {
		sub := Project{Root: dir, Dir: p.Dir, Files: p.Files}
		if sub.readSettings() == nil && sub.Settings.Python != "" && filepath.Dir(sub.Settings.File) == dir {
			if python, err := pyenv.Named(sub.Settings.Python, dir, p.getenv); err == nil {
				return []pyenv.Installation{python}
			}
		}
		return pyenv.OfProject(dir, p.getenv)
	})
	if len(found) != 1 {
		return pyenv.Installation{}
	}
	return found[0]
}

// EnvironmentOf returns the environment whose packages a file imports. It differs from Env, and only in its packages,
// for a file of a sub-project that has its own, and for a file that is installed there.
func (p *Project) EnvironmentOf(path string) *Environment {
	if !p.Env.PerProject || !filepath.IsAbs(path) {
		return &p.Env
	}
	python := p.pythonOf(files.Parent(path))
	if python.Prefix == "" || python.Prefix == p.Env.Prefix {
		return &p.Env
	}
	return p.environments.get(python.Prefix, func() *Environment {
		other := *p
		other.Env = Environment{Version: p.Env.Version, Micro: p.Env.Micro, Platform: p.Env.Platform, Stdlib: p.Env.Stdlib, extensions: p.Env.extensions}
		other.adopt(python)
		other.Env.Name = p.nameOf(python)
		other.Env.SearchPath = unique(append(other.Env.SearchPath, p.Env.namedRoots...))
		return &other.Env
	})
}

// pythonOf returns the environment of the sub-project that dir is in, or that dir is installed in; or the zero one.
func (p *Project) pythonOf(dir string) pyenv.Installation {
	return p.pythons.get(dir, func() (python pyenv.Installation) {
		switch {
		case isSitePackages(filepath.Base(dir)):
			if !slices.Contains(p.Env.SearchPath, dir) {
				python = pyenv.OfSite(dir)
			}
			return python
		case inSitePackages(dir):
		case dir == p.Root || !files.Within(p.Root, dir):
			return python
		default:
			if python = p.pythonOfSubproject(dir); python.Prefix != "" {
				return python
			}
		}
		return p.pythonOf(filepath.Dir(dir))
	})
}

func (p *Project) nameOf(python pyenv.Installation) string {
	prefix := python.Packages()
	if files.Within(p.Dir, prefix) {
		return p.Display(prefix)
	}
	return shortenPath(prefix)
}

// Notes tells, after an analysis, where the choice of an environment may not be what the user meant.
// Unless always is set, it tells of the Python on PATH only if one of its packages has been read.
func (p *Project) Notes(always bool) (notes []string) {
	matters := always || slices.ContainsFunc(p.trees.keys(), func(path string) bool {
		return inSitePackages(path) && slices.Contains(p.Env.SearchPath, p.entryHolding(path)) && p.EnvironmentOf(path) == &p.Env
	})
	switch d := p.discovery; {
	case len(d.undecided) > 0:
		notes = append(notes, p.cannotChoose(d.undecided, p.Env.Name))
	case d.onPath && matters:
		read := "Python " + p.Env.release.String() + " from PATH, " + p.Env.Interpreter
		notes = append(notes, "found no environment for the project, so mro read "+read+"; to read another, pass --python")
	case d.borrowed && matters && !p.allInSubprojects():
		notes = append(notes, "each project was read with its own environment, and any other file with "+p.Env.Name)
	}
	for _, dir := range p.subprojects.keys() {
		if found := p.subprojects.get(dir, nil); len(found) > 1 {
			notes = append(notes, p.cannotChoose(found, p.EnvironmentOf(files.Child(dir, "__init__.py")).Name))
		}
	}
	overridden := p.Env.release != 0 && p.Env.release != p.Env.Version
	for _, prefix := range p.environments.keys() {
		if env := p.environments.get(prefix, nil); env.release != p.Env.Version && !overridden {
			notes = append(notes, env.Name+" is Python "+env.release.String()+", but the answers are for "+env.Version.String()+"; to use its own version, run mro on that project alone")
		}
	}
	slices.Sort(notes)
	return notes
}

// allInSubprojects reports whether some of the user's files have been read, and all have environments of their own.
func (p *Project) allInSubprojects() bool {
	own := slices.DeleteFunc(p.trees.keys(), p.Installed)
	return len(own) > 0 && !slices.ContainsFunc(own, func(path string) bool { return p.pythonOf(filepath.Dir(path)).Prefix == "" })
}

func (p *Project) cannotChoose(candidates []pyenv.Installation, read string) string {
	names := make([]string, len(candidates))
	for i, python := range candidates {
		names[i] = p.Display(python.Prefix)
	}
	return "cannot choose among the environments " + strings.Join(names, ", ") + ", so mro read " + cmp.Or(read, "none") + "; name one with --python"
}
