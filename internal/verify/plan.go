package verify

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
)

// module is a file to import, and what came of it.
type module struct {
	source     *resolve.Module
	name, path string
	searchPath []string
	cells      []cell // to run in place of an import, if it is a notebook or a page

	failure *Failure
	origin  string        // the file that its name led to, if known
	runs    map[int][]run // by line
}

// plan returns the modules to import. Those that share a search path are together, each package before its content.
func plan(p *project.Project, sources []*resolve.Module) []*module {
	var modules []*module
	for _, each := range sources {
		m := &module{source: each, name: p.ModuleName(each.Path), path: each.Path}
		if source.KindOf(m.path).Converted() {
			if m.cells = cellsToRun(each); m.cells == nil {
				continue
			}
		}
		if !isSkipped(p, m.name, m.path) {
			m.searchPath = searchPath(p, m.name, m.path)
			modules = append(modules, m)
		}
	}
	slices.SortStableFunc(modules, func(a, b *module) int {
		return cmp.Or(slices.Compare(a.searchPath, b.searchPath), cmp.Compare(a.name, b.name))
	})
	return modules
}

// cellsToRun returns those of a notebook or a page, as far as its last class statement: what follows may take hours.
func cellsToRun(m *resolve.Module) (cells []cell) {
	definitions := m.Definitions(false)
	if len(definitions) == 0 {
		return nil
	}
	last := definitions[len(definitions)-1].Node.End
	for span, output := range source.Blocks(m.File) {
		if span.Start >= last {
			break
		}
		line, _ := m.File.Position(span.Start)
		cells = append(cells, cell{line, m.File.Source(span), output})
	}
	return cells
}

// isSkipped reports whether a file is a program, which does its work when it is imported, or is excluded.
func isSkipped(p *project.Project, name, path string) bool {
	if base := filepath.Base(path); base == "__main__.py" || base == "setup.py" {
		return true
	}
	// A walk applies no pattern outside the working folder, so such a file is matched as if its package stood there.
	return !files.Within(p.Dir, path) && p.Settings.Excluded(filepath.Join(p.Dir, pathFromRoot(name, path)))
}

// pathFromRoot spells a module's file from the folder that its name starts in: "shop/views.py".
func pathFromRoot(name, path string) string {
	stem := strings.ReplaceAll(name, ".", "/")
	if filepath.Base(path) == "__init__.py" {
		stem += "/__init__"
	}
	return stem + filepath.Ext(path)
}

// searchPath returns a sys.path on which a file has its name, and sees the modules around it, as for the resolver.
func searchPath(p *project.Project, name, path string) []string {
	dirs := p.SearchPathOf(path)
	if source.KindOf(path).Converted() { // Jupyter starts in the notebook's folder
		return slices.Concat([]string{filepath.Dir(path)}, dirs)
	}
	if root, ok := strings.CutSuffix(path, filepath.FromSlash(pathFromRoot(name, path))); ok {
		root = filepath.Clean(root)
		top, _, _ := strings.Cut(name, ".")
		usual, _ := p.Find(top, "")
		own, _ := p.Find(top, path)
		if !slices.Contains(dirs, root) || usual.Source != own.Source {
			dirs = slices.Concat([]string{root}, dirs)
		}
	}
	if p.Installed(path) {
		return dirs
	}
	neighbours := filepath.Dir(path)
	for neighbours != filepath.Dir(neighbours) && files.IsFile(p.Files, files.Child(neighbours, "__init__.py")) {
		neighbours = filepath.Dir(neighbours)
	}
	if slices.Contains(dirs, neighbours) {
		return dirs
	}
	return slices.Concat(dirs, []string{neighbours})
}
