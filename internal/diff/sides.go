package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
)

// Options says what to compare. The old side has a Revision, a Python, or both.
type Options struct {
	Project  project.Options // the new side
	Revision string          // the old side's code; empty for the work tree
	Python   string          // the old side's environment; empty for the new side's
}

// Side is the code before, or after.
type Side struct {
	*resolve.Analysis
	*catalog.Catalog
	index *members.Index
}

// Run reads both sides at once, and compares them.
func Run(ctx context.Context, options Options) (report *Report, err error) {
	options.Project.Pool, options.Project.OwnVersion = project.NewPool(), options.Python != ""
	current, err := project.Open(options.Project)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var after *Side
	var afterErr error
	var loading sync.WaitGroup
	defer loading.Wait()
	loading.Go(func() { after, afterErr = load(ctx, current, options.Project.Paths) })

	var tree *files.Revision
	if options.Revision != "" {
		if tree, err = files.OpenRevision(ctx, folder(current, options.Project.Paths), options.Revision, current.Installed); err != nil {
			cancel()
			return nil, err
		}
		defer func() { err = cmp.Or(err, tree.Close()) }()
	}
	before, err := loadOld(ctx, options, current, tree)
	loading.Wait()
	if err := cmp.Or(afterErr, err); err != nil {
		return nil, err
	}
	if before.Empty() && after.Empty() {
		return nil, catalog.ErrNoFiles
	}
	if tree != nil {
		// What the changed files do to other modules' classes counts on the old side, so it must on the new.
		if _, err := loadAt(ctx, after.Analysis, changedOutside(after.Paths(), tree)); err != nil {
			return nil, err
		}
	}
	if report, err = compare(ctx, before, after, options.Python == ""); err != nil {
		return nil, err
	}
	if tree != nil {
		report.Warnings = tree.Warnings
	}
	return report, nil
}

// folder returns where to look for the repository.
func folder(p *project.Project, paths []string) string {
	if len(paths) == 0 {
		return p.Dir
	}
	for path := p.Abs(paths[0]); ; path = filepath.Dir(path) {
		if info, err := p.Files.Stat(path); err == nil && info.IsDir() || path == filepath.Dir(path) {
			return path
		}
	}
}

func load(ctx context.Context, p *project.Project, paths []string) (*Side, error) {
	analysis := resolve.New(ctx, p)
	c, err := catalog.Load(ctx, analysis, paths, false)
	return &Side{analysis, c, members.New()}, err
}

// loadOld loads the old side, from the disk if tree is nil.
func loadOld(ctx context.Context, options Options, current *project.Project, tree *files.Revision) (*Side, error) {
	p, err := openOld(options, current, tree)
	if err != nil {
		return nil, err
	}
	if tree == nil {
		return load(ctx, p, options.Project.Paths)
	}
	analysis := resolve.New(ctx, p)
	// A class may have moved here from any changed file.
	c, err := loadAt(ctx, analysis, slices.Concat(askedPaths(p, options), changedModules(tree)))
	return &Side{analysis, c, members.New()}, err
}

// openOld opens the project of the old side, on the disk if tree is nil.
func openOld(options Options, current *project.Project, tree *files.Revision) (*project.Project, error) {
	old, env := options.Project, current.Env
	old.Python, old.Platform = options.Python, env.Platform
	if options.Python == "" { // whatever the old settings say
		old.Python, old.PythonVersion = cmp.Or(env.Interpreter, env.Prefix), env.Version.String()
		old.PerProject = env.PerProject
		if env.Micro >= 0 {
			old.PythonVersion += "." + strconv.Itoa(env.Micro)
		}
	}
	if tree != nil {
		old.Files = tree
	}
	p, err := project.Open(old)
	if err != nil {
		if named, ok := errors.AsType[*project.PythonError](err); ok {
			return nil, fmt.Errorf("--before %s: %w", named.Name, named.Err)
		}
		return nil, fmt.Errorf("at %s: %w", options.Revision, err)
	}
	return p, nil
}

func askedPaths(p *project.Project, options Options) []string {
	if len(options.Project.Paths) == 0 {
		return []string{p.Dir}
	}
	return options.Project.Paths
}

func changedModules(tree *files.Revision) []string {
	return slices.DeleteFunc(slices.Clone(tree.Changed), func(path string) bool { return !source.KindOf(path).Walked() })
}

// loadAt catalogs those of some paths that exist in an analysis's files.
func loadAt(ctx context.Context, a *resolve.Analysis, paths []string) (*catalog.Catalog, error) {
	found, problems := walkExisting(a.Project, paths)
	c := &catalog.Catalog{Problems: problems}
	c.AddFiles(ctx, a, found, false)
	return c, ctx.Err()
}

// walkExisting walks those of some paths that exist.
func walkExisting(p *project.Project, paths []string) (found []string, problems []error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, err := p.Files.Stat(p.Abs(path))
		return err != nil
	})
	if len(paths) == 0 {
		return nil, nil
	}
	return p.Walk(paths)
}
