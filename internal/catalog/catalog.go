// Package catalog finds classes: all those in a set of paths, and the ones that a user names.
package catalog

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
)

// Catalog is the class statements of a set of modules. Like its analysis, it belongs to one goroutine at a time.
type Catalog struct {
	Modules     []*resolve.Module     // by path
	Definitions []*resolve.Definition // by path, then line
	Problems    []error               // a *syntax.Error, or an *fs.PathError for what can't be read

	hierarchy *hierarchy.Graph
}

// Load catalogs the files at and below paths, or below the working folder if there are none; with locals,
// the classes in functions too. It fails if a named path doesn't exist, or if ctx is cancelled.
func Load(ctx context.Context, a *resolve.Analysis, paths []string, locals bool) (*Catalog, error) {
	files, problems, err := Walk(a, paths)
	if err != nil {
		return nil, err
	}
	c := &Catalog{Problems: problems}
	c.AddFiles(ctx, a, files, locals)
	return c, ctx.Err()
}

// Walk is that of the project, but fails if a named path doesn't exist.
func Walk(a *resolve.Analysis, paths []string) (files []string, problems []error, err error) {
	files, problems = a.Project.Walk(paths)
	for _, problem := range problems {
		if errors.Is(problem, fs.ErrNotExist) {
			return nil, nil, noSuchPath(a, problem)
		}
	}
	if len(files) > 1 {
		paceCollector()
	}
	return files, problems, nil
}

// AddFiles catalogs some files, until ctx is cancelled.
func (c *Catalog) AddFiles(ctx context.Context, a *resolve.Analysis, files []string, locals bool) {
	for path := range a.Project.ParseAhead(ctx, files) {
		c.Add(Of(a.Module(path), locals))
	}
}

// ErrNoFiles is the answer of a command that would otherwise pass without having looked at anything.
var ErrNoFiles = errors.New("found no Python files or notebooks; those that are hidden, ignored by git or excluded are skipped")

// LoadSome is Load, but fails with ErrNoFiles if the walk finds nothing, not even a problem.
func LoadSome(ctx context.Context, a *resolve.Analysis, paths []string, locals bool) (*Catalog, error) {
	c, err := Load(ctx, a, paths, locals)
	if err == nil && c.Empty() {
		return nil, ErrNoFiles
	}
	return c, err
}

// Paths returns those of the modules.
func (c *Catalog) Paths() []string {
	paths := make([]string, len(c.Modules))
	for i, module := range c.Modules {
		paths[i] = module.Path
	}
	return paths
}

// Empty reports whether there is neither a module nor a problem.
func (c *Catalog) Empty() bool { return len(c.Modules)+len(c.Problems) == 0 }

// Of catalogs one module. A module can change the bases of another's classes, so catalog all before asking for an MRO.
func Of(module *resolve.Module, locals bool) *Catalog {
	module.ApplyRebasings()
	module.CountPatches()
	return &Catalog{Modules: []*resolve.Module{module}, Definitions: slices.Clip(module.Definitions(locals)), Problems: problemsOf(module)}
}

// OrLocals returns the catalog itself if it has a class, and else one with the classes in its functions.
func (c *Catalog) OrLocals() *Catalog {
	if len(c.Definitions) > 0 {
		return c
	}
	return c.withLocals(func(*resolve.Module) bool { return true })
}

// withLocals adds the classes in the functions of the wanted modules, for those that have no other class.
func (c *Catalog) withLocals(wanted func(*resolve.Module) bool) *Catalog {
	with := &Catalog{Modules: c.Modules, Definitions: slices.Clone(c.Definitions), Problems: c.Problems}
	for _, module := range c.Modules {
		if wanted(module) && len(module.Definitions(false)) == 0 {
			with.Definitions = append(with.Definitions, module.Definitions(true)...)
		}
	}
	slices.SortStableFunc(with.Definitions, func(a, b *resolve.Definition) int { return strings.Compare(a.Module.Path, b.Module.Path) })
	return with
}

// Add appends another catalog.
func (c *Catalog) Add(part *Catalog) {
	c.Modules = append(c.Modules, part.Modules...)
	c.Definitions = append(c.Definitions, part.Definitions...)
	c.Problems, c.hierarchy = append(c.Problems, part.Problems...), nil
}

func problemsOf(module *resolve.Module) (problems []error) {
	if module.Err != nil {
		return []error{module.Err}
	}
	if module.File != nil {
		for _, err := range module.File.Errors {
			problems = append(problems, err)
		}
	}
	return problems
}

// QualName returns a statement's name within its module, such as Outer.Inner.
func QualName(d *resolve.Definition) string { return strings.TrimPrefix(d.Name, d.Module.Name+".") }

// Classes returns the classes that the statements stand for, each once.
func (c *Catalog) Classes() []*resolve.Class { return classesOf(c.Definitions) }

func classesOf(definitions []*resolve.Definition) (classes []*resolve.Class) {
	seen := make(map[*resolve.Class]bool, len(definitions))
	for _, definition := range definitions {
		if !seen[definition.Class] {
			seen[definition.Class], classes = true, append(classes, definition.Class)
		}
	}
	return classes
}

// Hierarchy returns who inherits from whom among the catalog's classes.
func (c *Catalog) Hierarchy() *hierarchy.Graph {
	if c.hierarchy == nil {
		c.hierarchy = hierarchy.NewGraph(c.Classes())
	}
	return c.hierarchy
}
