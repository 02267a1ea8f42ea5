package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/syntax"
)

// origin says how the modules in one folder are imported.
type origin struct {
	pkg        string // the folder's dotted name; empty if its modules are top-level
	root       string // the folder that pkg starts from; empty if an editable install maps pkg
	rootFirst  bool   // root is the top of a project within the project, so it leads the search path
	neighbours string // the first folder, from here up, that is no regular package
	installed  bool
}

// ModuleName returns the dotted name by which Python code would import the file at path.
func (p *Project) ModuleName(path string) string {
	pkg := p.originOf(files.Parent(path)).pkg
	name := filepath.Base(path)
	switch extension := filepath.Ext(name); extension {
	case ".so", ".pyd":
		name, _, _ = strings.Cut(name, ".")
	default:
		name = strings.TrimSuffix(name, extension)
	}
	if name == "__init__" && pkg != "" {
		return pkg
	}
	return dotted.Join(pkg, name)
}

func (p *Project) originOf(dir string) origin {
	return p.origins.get(dir, func() origin { return p.findOrigin(dir) })
}

// findOrigin climbs from dir, through folders that could be packages, to one that imports start from.
// If there is none, they start above the topmost regular package that it passed.
func (p *Project) findOrigin(dir string) origin {
	o := origin{root: dir, installed: p.Installed(dir)}
	if !o.installed {
		o.neighbours = p.abovePackages(dir)
	}
	nameFrom := func(root string) string {
		rest, _ := files.Below(root, dir)
		return strings.ReplaceAll(rest, files.Separator, ".")
	}
	for at := range files.Upward(dir) {
		if p.isEntry(at) && !p.isRootPackage(at) {
			o.root = at
			break
		}
		if i := slices.IndexFunc(p.Env.editables, func(e editable) bool { return e.path == at }); i >= 0 {
			o.root, o.pkg = "", dotted.Join(p.Env.editables[i].name, nameFrom(at))
			return o
		}
		if p.isPackage(at) {
			o.root = files.Parent(at)
		} else if !o.installed && p.startsImports(at) {
			o.root, o.rootFirst = at, true
			break
		} else if !isIdentifier(filepath.Base(at)) {
			break
		}
	}
	o.pkg = nameFrom(o.root)
	return o
}

// isEntry also accepts the site-packages of other environments, in which users may name files.
func (p *Project) isEntry(dir string) bool {
	return slices.Contains(p.Env.SearchPath, dir) || isSitePackages(filepath.Base(dir))
}

// isPackage reports whether dir is a regular package. One whose name is no identifier counts only inside
// another, where importlib loads it; elsewhere it is a checkout with a stray __init__.py.
func (p *Project) isPackage(dir string) bool {
	name, parent := filepath.Base(dir), files.Parent(dir)
	if parent == dir || strings.Contains(name, ".") || !p.holdsFile(dir, "__init__.py") {
		return false
	}
	return isIdentifier(name) || p.isPackage(parent)
}

// isRootPackage reports whether dir is the root and itself a package, as a plug-in's repository is.
// Its relative imports need it to have a name.
func (p *Project) isRootPackage(dir string) bool {
	return dir == p.Root && p.isPackage(dir) && !files.Exists(p.Files, files.Child(dir, "manage.py"))
}

// startsImports reports whether a folder without __init__.py is the top of some code, as in a
// monorepo, rather than a namespace package.
func (p *Project) startsImports(dir string) bool {
	if filepath.Base(dir) == "src" {
		dir = filepath.Dir(dir)
	}
	return slices.ContainsFunc([]string{"pyproject.toml", "setup.py", "setup.cfg", "manage.py"}, func(name string) bool {
		return files.Exists(p.Files, files.Child(dir, name))
	})
}

func (p *Project) abovePackages(dir string) string {
	for p.isPackage(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// addNamedRoots ends the search path with the folders that imports start from in the working folder
// and in what the user named. A lone script's folder is one, so its neighbours are top-level modules.
func (p *Project) addNamedRoots(named []string) {
	var roots []string
	add := func(dir string, lone bool) {
		if p.Installed(dir) {
			return
		}
		o := p.findOrigin(dir)
		if lone && o.root == p.Root && !p.insidePackage(dir) {
			o.root = dir
		}
		if o.root != "" {
			roots = append(roots, o.root)
		}
	}
	hasFile := map[string]bool{}
	for _, path := range named {
		if dir := p.folderOf(path); dir == path {
			add(dir, false)
		} else if !hasFile[dir] {
			hasFile[dir] = true
			add(dir, true)
		}
	}
	if files.Within(p.Root, p.Dir) {
		add(p.Dir, true)
	}
	p.Env.SearchPath, p.Env.namedRoots = unique(append(p.Env.SearchPath, roots...)), roots
}

// insidePackage reports whether dir, or a folder between it and the root, is a regular package.
func (p *Project) insidePackage(dir string) bool {
	for ; dir != p.Root; dir = filepath.Dir(dir) {
		if p.isPackage(dir) {
			return true
		}
	}
	return false
}

// entryHolding returns the deepest entry of the search path that holds path, or "".
func (p *Project) entryHolding(path string) string {
	for dir := range files.Upward(path) {
		if p.isEntry(dir) {
			return dir
		}
	}
	return ""
}

func isIdentifier(name string) bool { return name != "" && syntax.NameLength(name) == len(name) }

// unique keeps the first of each path.
func unique(paths []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(paths, func(path string) bool {
		repeated := seen[path]
		seen[path] = true
		return repeated
	})
}
