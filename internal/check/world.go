package check

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// world is the code around the classes that are checked. It is read only when a question needs it.
type world struct {
	ctx      context.Context
	analysis *resolve.Analysis
	known    func() *catalog.Catalog // Options.Known

	checked   map[string]*resolve.Module       // by path
	modules   []*resolve.Module                // all, once they have been listed
	heirs     map[any][]*resolve.Class         // the direct subclasses, by the origin of the base
	made      map[any][]*resolve.Definition    // by the origin of the class
	instances map[*resolve.Class]resolve.Place // a call of each class that has been looked for; zero if there is none
}

func newWorld(ctx context.Context, a *resolve.Analysis, known func() *catalog.Catalog) *world {
	return &world{ctx: ctx, analysis: a, known: known, checked: map[string]*resolve.Module{}, instances: map[*resolve.Class]resolve.Place{}}
}

// admit notes the modules that are being checked.
func (w *world) admit(classes *catalog.Catalog) {
	add := func(module *resolve.Module) {
		if w.checked[module.Path] == nil {
			w.checked[module.Path] = module
			if w.modules != nil && !slices.Contains(w.modules, module) {
				w.modules, w.heirs = nil, nil
			}
		}
	}
	for _, module := range classes.Modules {
		add(module)
	}
	for _, d := range classes.Definitions {
		add(d.Module)
	}
}

// allModules returns the modules of the project, by path.
func (w *world) allModules() []*resolve.Module {
	if w.modules != nil {
		return w.modules
	}
	p, all := w.analysis.Project, maps.Clone(w.checked)
	if w.known != nil {
		for _, module := range w.known().Modules {
			all[module.Path] = module
		}
	} else if slices.ContainsFunc(slices.Collect(maps.Keys(all)), func(path string) bool { return isFile(path) && !p.Installed(path) }) {
		paths, _ := p.Walk([]string{p.Root}) // what can't be read has no classes to break
		for path := range catalog.Parsed(w.ctx, p, paths) {
			all[path] = w.analysis.Module(path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if all[path].File != nil {
			w.modules = append(w.modules, all[path])
		}
	}
	return w.modules
}

// isFile tells a file's path from the name of a sketch or of standard input.
func isFile(path string) bool { return filepath.IsAbs(path) }

// owns reports whether a fix may edit a file: one that is being checked, or one of the project's own.
func (w *world) owns(path string) bool {
	p := w.analysis.Project
	return w.checked[path] != nil ||
		strings.HasPrefix(path, p.Root+string(filepath.Separator)) && !p.Installed(path) && !p.Settings.Excluded(path)
}

// origin is the same for all the classes that one statement makes, since an edit of it changes them all.
func origin(class *resolve.Class) any {
	if class.Node != nil {
		return class.Node
	}
	return class
}

// heirsOf returns the statements that make the classes, or that inherit from them, nearest first.
func (w *world) heirsOf(classes ...*resolve.Class) (heirs []*resolve.Definition) {
	if w.heirs == nil {
		w.indexHeirs()
	}
	seen := map[any]bool{}
	for queue := slices.Clone(classes); len(queue) > 0; queue = queue[1:] {
		if key := origin(queue[0]); !seen[key] {
			seen[key], heirs, queue = true, append(heirs, w.made[key]...), append(queue, w.heirs[key]...)
		}
	}
	return heirs
}

func (w *world) indexHeirs() {
	var queue []*resolve.Class
	modules := w.allModules()
	w.heirs, w.made = map[any][]*resolve.Class{}, map[any][]*resolve.Definition{}
	for _, module := range modules {
		for _, d := range module.Definitions(true) {
			w.made[origin(d.Class)], queue = append(w.made[origin(d.Class)], d), append(queue, d.Class)
		}
	}
	seen := make(map[*resolve.Class]bool, len(queue))
	for ; len(queue) > 0; queue = queue[1:] {
		if class := queue[0]; !seen[class] {
			seen[class], queue = true, append(queue, class.Bases...)
			for _, base := range class.Bases {
				w.heirs[origin(base)] = append(w.heirs[origin(base)], class)
			}
		}
	}
}

// definitionOf returns the statement that stands for a class; nil if a call made it.
func definitionOf(class *resolve.Class) *resolve.Definition {
	if class.Node != nil {
		all := class.Module.Definitions(true)
		if i := indexOf(all, class.Node); i >= 0 && all[i].Class.Same(class) {
			return all[i]
		}
	}
	return nil
}

// indexOf finds a statement among those of its module. They are in the order of the text, but for a loop's later passes.
func indexOf(definitions []*resolve.Definition, node *syntax.ClassDef) int {
	if i, found := slices.BinarySearchFunc(definitions, node.Start, func(d *resolve.Definition, pos syntax.Pos) int { return int(d.Node.Start - pos) }); found {
		return i
	}
	return slices.IndexFunc(definitions, func(d *resolve.Definition) bool { return d.Node == node })
}
