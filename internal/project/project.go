// Package project knows where Python code is: the project's root and settings, the environment that it
// runs in, which files a walk covers, and which file an import leads to. It runs none of that code.
//
// Every path that it takes or gives is absolute and clean, and each file has one path;
// Project.Abs makes such a path from what a user wrote.
package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/pyenv"
)

// Options says what to open. The zero value opens the project around the current folder.
type Options struct {
	Dir   string   // the working folder
	Paths []string // the files and folders that the user named, if any

	Python, PythonVersion, Platform string // the flags, which override the settings
	OwnVersion                      bool   // the interpreter's version overrides the setting python-version

	PerProject bool // even with Python set, sub-projects have their own environments

	// Portable makes the root the working folder, once the relative paths in the options have been read,
	// so that names and paths are the same wherever the command was started.
	Portable bool

	// Patterns for a walk to skip, from the working folder. Exclude, if not nil, replaces those of the settings.
	Exclude, ExtendExclude []string

	Files   files.FS            // nil: the disk
	Getenv  func(string) string // nil: os.Getenv
	Program string              // mro's own file; empty: os.Executable
	Pool    *Pool               // nil: trees are shared with no other project
}

// Project is a snapshot of a project's files: what it has read once, it never reads again.
// It is safe for use by several goroutines.
type Project struct {
	Root     string
	Dir      string // the working folder
	Settings Settings
	Env      Environment
	Files    files.FS

	named     map[string]bool // Options.Paths
	pool      *Pool
	getenv    func(string) string
	transient bool // see Transient

	trees     *memo[string, *treeEntry]
	listings  *memo[string, listing]
	discovery discovery
	layout
}

// layout holds what has been worked out about folders, which any change to the files may alter.
type layout struct {
	origins      *memo[string, origin]
	imports      *memo[importKey, *Location]
	pytest       *memo[string, pytestPaths]
	pythons      *memo[string, pyenv.Installation]   // for any folder
	subprojects  *memo[string, []pyenv.Installation] // for the top of each
	environments *memo[string, *Environment]         // by prefix
}

func newLayout() layout {
	return layout{
		new(memo[string, origin]), new(memo[importKey, *Location]), new(memo[string, pytestPaths]),
		new(memo[string, pyenv.Installation]), new(memo[string, []pyenv.Installation]), new(memo[string, *Environment]),
	}
}

// Open finds the project's root, its settings and its environment.
func Open(options Options) (*Project, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, fmt.Errorf("cannot find the working folder: %w", err)
	}
	if options.Files == nil {
		options.Files = files.Disk{}
	}
	if options.Getenv == nil {
		options.Getenv = os.Getenv
	}
	p := &Project{
		Dir: options.Files.RealPath(dir), Files: options.Files, named: map[string]bool{}, pool: options.Pool, getenv: options.Getenv,
		trees: new(memo[string, *treeEntry]), listings: new(memo[string, listing]), layout: newLayout(),
	}
	var named []string
	for _, path := range p.absAll(options.Paths) {
		p.named[path] = true
		if !inSitePackages(path) {
			named = append(named, path)
		}
	}
	p.Root = p.findRoot(named, options.Portable)
	if err := p.readSettings(); err != nil {
		return nil, err
	}
	if err := p.Settings.exclude(p.Dir, options); err != nil {
		return nil, err
	}
	if err := p.findEnvironment(options); err != nil {
		return nil, err
	}
	p.addNamedRoots(named)
	return p, nil
}

// findRoot returns the nearest folder, around all that was named, that looks like the top of a project.
func (p *Project) findRoot(named []string, portable bool) string {
	start := p.Dir
	if len(named) > 0 {
		start = p.folderOf(named[0])
		for dir := range files.Upward(start) {
			if !slices.ContainsFunc(named, func(path string) bool { return !files.Within(dir, path) }) {
				start = dir
				break
			}
		}
	}
	for dir := range files.Upward(start) {
		if p.marksRoot(dir) {
			return dir
		}
	}
	home := pyenv.Home(p.getenv)
	// The home folder and the top of the disk are no roots: module names, and the search for subclasses, would start there.
	isHome := home != "" && p.Dir == p.Files.RealPath(home)
	isTop := p.Dir == filepath.Dir(p.Dir)
	tooFar := portable && p.Dir != filepath.Dir(start)
	if files.Within(p.Dir, start) && !isHome && !isTop && !tooFar {
		start = p.Dir
	}
	return p.abovePackages(start)
}

func (p *Project) marksRoot(dir string) bool {
	has := func(name string) bool { return files.Exists(p.Files, files.Child(dir, name)) }
	if has("pyproject.toml") || has(".git") {
		return true
	}
	return (has("setup.py") || has("setup.cfg")) && !has("__init__.py") // a package may have a module called setup
}

func (p *Project) folderOf(path string) string {
	if files.IsDir(p.Files, path) {
		return path
	}
	return filepath.Dir(path)
}

// enclosing returns dir and the folders above it, as far as the top of its repository.
func (p *Project) enclosing(dir string) (dirs []string, inRepository bool) {
	for dir := range files.Upward(dir) {
		dirs = append(dirs, dir)
		if files.Exists(p.Files, files.Child(dir, ".git")) {
			return dirs, true
		}
	}
	return dirs, false
}
