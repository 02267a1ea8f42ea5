package pyenv

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/mro/mro/internal/files"
)

// Active returns the virtual environment that the shell has activated.
func Active(dir string, getenv func(string) string) (Installation, bool) {
	return At(dir, getenv("VIRTUAL_ENV"))
}

// ActiveConda returns the conda environment that the shell has activated.
func ActiveConda(dir string, getenv func(string) string) (Installation, bool) {
	return At(dir, getenv("CONDA_PREFIX"))
}

// CondaChosen reports whether the user has activated a conda environment. Most shells activate base by themselves.
func CondaChosen(getenv func(string) string) bool {
	return getenv("CONDA_DEFAULT_ENV") != "base" && files.IsDir(disk, getenv("CONDA_PREFIX"))
}

// OnPath returns the Python that the command python3, or else python, starts in dir.
func OnPath(dir string, getenv func(string) string) (Installation, bool) {
	if python, ok := pythonOnPath("python3", dir, getenv); ok {
		return python, true
	}
	return pythonOnPath("python", dir, getenv)
}

// At reads the environment in the folder prefix, which may be relative to dir, or empty.
func At(dir, prefix string) (Installation, bool) {
	if prefix == "" || !files.IsDir(disk, files.Absolute(dir, prefix)) {
		return Installation{}, false
	}
	return readPrefix(files.Absolute(dir, prefix))
}

// IsEnvironment reports whether dir is the top of a virtual or a conda environment.
func IsEnvironment(dir string) bool {
	return has(dir, "pyvenv.cfg") || has(dir, "conda-meta")
}

// Holding returns the environment that a program is installed in, unless that was made for the program alone.
func Holding(program string) (Installation, bool) {
	bin := filepath.Dir(disk.RealPath(program))
	prefix := filepath.Dir(bin)
	if name := filepath.Base(bin); name != "bin" && name != "Scripts" || !IsEnvironment(prefix) {
		return Installation{}, false
	}
	byPipx, byUvTool := has(prefix, "pipx_metadata.json"), has(prefix, "uv-receipt.toml")
	inCache := has(filepath.Dir(filepath.Dir(prefix)), "CACHEDIR.TAG") // as under uvx
	if byPipx || byUvTool || inCache {
		return Installation{}, false
	}
	return readPrefix(prefix)
}

// OfProject returns the environments of the project in dir. There are several if nothing says which one is meant.
func OfProject(dir string, getenv func(string) string) []Installation {
	p := &projectFolder{dir: dir, getenv: getenv}
	// What a tool was told to use comes first, and what merely lies in the folder last.
	sources := []func() []string{p.uv, p.pdm, p.dotVenv, p.poetry, p.pipenv, p.hatch, p.pixi, p.usualNames, p.anyName}
	if CondaChosen(getenv) {
		sources = []func() []string{p.dotVenv}
	}
	for _, source := range sources {
		var found []Installation
		for _, path := range source() {
			python, ok := At(dir, path)
			if !ok && files.IsFile(disk, path) {
				python, ok = readInterpreter(path)
				python = python.withLocalPackages(dir)
			}
			if ok && !slices.ContainsFunc(found, func(other Installation) bool { return other.Prefix == python.Prefix }) {
				found = append(found, python)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func (p *projectFolder) dotVenv() []string { return []string{files.Child(p.dir, ".venv")} }

func (p *projectFolder) usualNames() []string { return p.environmentsAmong("venv", "env") }

func (p *projectFolder) anyName() []string { return p.environmentsAmong(foldersIn(p.dir)...) }

// environmentsAmong finds none in the home folder or at the top of the disk, where they are no project's.
func (p *projectFolder) environmentsAmong(names ...string) (prefixes []string) {
	for _, name := range names {
		if prefix := files.Child(p.dir, name); IsEnvironment(prefix) {
			prefixes = append(prefixes, prefix)
		}
	}
	if len(prefixes) > 0 && (p.dir == filepath.Dir(p.dir) || p.dir == disk.RealPath(Home(p.getenv))) {
		return nil
	}
	return prefixes
}

func has(dir, name string) bool { return files.Exists(disk, files.Child(dir, name)) }

// foldersIn returns the sorted names of the folders in dir, and of the links, which may lead to folders.
func foldersIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 {
			names = append(names, entry.Name())
		}
	}
	return names
}
