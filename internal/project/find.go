package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/files"
)

// Location is where an import leads.
type Location struct {
	Source   string   // the .py or __init__.py; may be empty
	Stub     string   // a .pyi beside it, or the __init__.pyi of a folder of its name; or empty
	Compiled string   // an extension module or a sourceless .pyc that Python would load, or empty
	Dirs     []string // __path__: empty for a plain module; perhaps several for a namespace package
}

func (l Location) loadable() bool { return l.Source != "" || l.Compiled != "" }

// Find looks for a top-level module as Python's path finder would; built-in modules are not its concern.
// importer is the importing file, or empty: one that isn't installed also sees the modules around it.
// The caller must not change the Dirs of the result.
func (p *Project) Find(name, importer string) (Location, bool) {
	key := importKey{name: strings.Clone(name)} // lest it keep the importer's text alive
	if p.Installed(importer) {
		key.prefix = p.EnvironmentOf(importer).Prefix
	} else if filepath.IsAbs(importer) {
		key.dir, key.named, key.test = files.Parent(importer), p.named[importer], isTest(importer)
	}
	location := p.imports.get(key, func() *Location {
		if location, found := p.find(key.name, importer); found {
			return &location
		}
		return nil
	})
	if location == nil {
		return Location{}, false
	}
	return *location, true
}

// importKey is a top-level name, with all that its place depends on.
type importKey struct {
	name        string
	prefix      string // of the environment, for an installed importer
	dir         string // of any other
	named, test bool
}

func (p *Project) find(name, importer string) (Location, bool) {
	location, found := p.search(p.searchPathFor(name, importer), name, true)
	if location.loadable() {
		return location, true
	}
	if mapped, ok := p.findEditable(p.EnvironmentOf(importer), name); ok {
		if !mapped.loadable() {
			mapped.Dirs = unique(append(location.Dirs, mapped.Dirs...))
		}
		return mapped, true
	}
	return location, found
}

// FindIn looks for a submodule, by the last part of its name, in its package's __path__.
func (p *Project) FindIn(dirs []string, name string) (Location, bool) {
	location, found := p.search(dirs, name, false)
	if found || len(dirs) == 0 {
		return location, found
	}
	env := p.EnvironmentOf(files.Child(dirs[0], name))
	if len(env.editables) == 0 {
		return Location{}, false
	}
	return p.findEditable(env, dotted.Join(p.originOf(dirs[0]).pkg, name))
}

// LocationOf returns that of the module in a source file, as an import would find it.
func (p *Project) LocationOf(path string) Location {
	location, dir := Location{Source: path}, files.Parent(path)
	if name, isModule := strings.CutSuffix(filepath.Base(path), ".py"); isModule {
		if found := p.moduleFiles(p.list(dir), name); found.Source == path {
			location = found
		}
		if name == "__init__" {
			location.Dirs = []string{dir}
		}
	}
	return location
}

// StubOf returns the file that describes a compiled module: its own stub, one from a package of stubs (PEP 561),
// or else Cython's .pxd beside it. It gives "" if there is none.
func (p *Project) StubOf(name string, location Location) string {
	if location.Stub != "" {
		return location.Stub
	}
	parts := strings.Split(name, ".")
	parts[0] += "-stubs"
	for _, dir := range p.EnvironmentOf(location.Compiled).SearchPath {
		if !p.list(dir).has(parts[0]) {
			continue
		}
		path := filepath.Join(dir, filepath.Join(parts...))
		for _, stub := range []string{files.Child(path, "__init__.pyi"), path + ".pyi"} {
			if files.IsFile(p.Files, stub) {
				return stub
			}
		}
	}
	dir, file := filepath.Split(location.Compiled)
	if stem, _, _ := strings.Cut(file, "."); p.list(filepath.Clean(dir)).has(stem + ".pxd") {
		return dir + stem + ".pxd"
	}
	return ""
}

func (p *Project) searchPathFor(name, importer string) []string {
	if !filepath.IsAbs(importer) {
		return p.Env.SearchPath
	}
	o := p.originOf(files.Parent(importer))
	dirs := p.SearchPathOf(importer)
	if o.installed || o.root == "" {
		return dirs
	}
	around := []string{o.root, o.neighbours}
	own, _, _ := strings.Cut(o.pkg, ".")
	if p.named[importer] || o.rootFirst || name == own {
		return slices.Concat(around[:1], dirs, around[1:])
	}
	return slices.Concat(dirs, around)
}

func (p *Project) search(dirs []string, name string, topLevel bool) (Location, bool) {
	var portions []string
	for _, dir := range dirs {
		location := p.findInFolder(dir, name, topLevel)
		if location.loadable() {
			return location, true
		}
		portions = append(portions, location.Dirs...)
	}
	return Location{Dirs: unique(portions)}, len(portions) > 0
}

// findInFolder prefers a regular package to a module, and a module to a portion of a namespace package.
func (p *Project) findInFolder(dir, name string, topLevel bool) Location {
	folder := p.list(dir)
	var pkg Location
	if i, ok := files.Search(folder.entries, name); ok && p.kind(dir, folder.entries[i]).IsDir() {
		path := files.Child(dir, name)
		if topLevel && isLink(folder.entries[i]) {
			// A package that is installed as a link is the very one that a walk of its source meets.
			if target := p.Files.RealPath(path); filepath.Base(target) == name {
				path = target
			}
		}
		pkg = p.moduleFiles(p.list(path), "__init__")
		pkg.Dirs = []string{path}
	}
	if !pkg.loadable() {
		if module := p.moduleFiles(folder, name); module.loadable() {
			module.Stub = cmp.Or(module.Stub, pkg.Stub)
			return module
		}
	}
	return pkg
}

func (p *Project) moduleFiles(folder listing, name string) Location {
	var location Location
	var bytecode string
	bestRank := 0
	for _, entry := range folder.startingWith(name + ".") {
		if !p.kind(folder.dir, entry).IsRegular() {
			continue
		}
		path := files.Child(folder.dir, entry.Name())
		switch suffix := entry.Name()[len(name):]; suffix {
		case ".py":
			location.Source = path
		case ".pyi":
			location.Stub = path
		case ".pyc":
			bytecode = path
		default:
			if rank := p.EnvironmentOf(path).extensionRank(suffix); rank > bestRank {
				location.Compiled, bestRank = path, rank
			}
		}
	}
	if !location.loadable() {
		location.Compiled = bytecode
	}
	return location
}

// extensionRank is 0 for a suffix that the interpreter would not load, and higher the sooner it tries it.
func (e *Environment) extensionRank(suffix string) int {
	extension := filepath.Ext(suffix)
	if extension != ".so" && extension != ".pyd" {
		return 0
	}
	switch tag := strings.TrimSuffix(suffix, extension); {
	case strings.HasPrefix(tag, ".cpython-"+e.abi+"-"), strings.HasPrefix(tag, ".cp"+e.abi+"-"):
		return 3
	case strings.HasPrefix(tag, ".abi3"):
		return 2
	case tag == "":
		return 1
	}
	return 0
}
