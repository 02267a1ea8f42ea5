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

	// BatchSize is how many files are screened at a time; zero for the usual number. It changes no result.
	BatchSize int
}

// Side is the code before, or after. Of a large project it catalogs only the files that a change may affect.
type Side struct {
	*resolve.Analysis
	*catalog.Catalog
	index *members.Index
}

// listing is the files of a side.
type listing struct {
	*project.Project
	paths    []string // sorted
	problems []error
}

func (l listing) has(path string) bool {
	_, found := slices.BinarySearch(l.paths, path)
	return found
}

// load catalogs those of the files that are wanted.
func (l listing) load(ctx context.Context, wanted func(path string) bool) *Side {
	s := newSide(resolve.New(ctx, l.Project), &catalog.Catalog{Problems: l.problems})
	s.AddFiles(ctx, s.Analysis, slices.DeleteFunc(slices.Clone(l.paths), func(path string) bool { return !wanted(path) }), false)
	return s
}

func newSide(a *resolve.Analysis, classes *catalog.Catalog) *Side {
	return &Side{a, classes, members.New()}
}

// Run reads both sides, and compares them.
func Run(ctx context.Context, options Options) (report *Report, err error) {
	options.Project.Pool, options.Project.OwnVersion = project.NewPool(), options.Python != ""
	current, err := project.Open(options.Project)
	if err != nil {
		return nil, err
	}
	news, err := list(ctx, current, options.Project.Paths)
	if err != nil {
		return nil, err
	}
	var tree *files.Revision
	if options.Revision != "" {
		if tree, err = files.OpenRevision(ctx, folder(current, options.Project.Paths), options.Revision, current.Installed); err != nil {
			return nil, err
		}
		defer func() { err = cmp.Or(err, tree.Close()) }()
	}
	olds, err := listOld(ctx, options, current, tree)
	if err != nil {
		return nil, err
	}
	if len(olds.paths)+len(olds.problems)+len(news.paths)+len(news.problems) == 0 {
		return nil, catalog.ErrNoFiles
	}
	s := newScreen(olds, news, tree, options)
	s.run(ctx)
	var before, after *Side
	var loading sync.WaitGroup
	loading.Go(func() { after = news.load(ctx, s.isSuspect) })
	before = olds.load(ctx, s.isSuspect)
	loading.Wait()
	if report, err = compare(ctx, before, after, s, options.Python == ""); err == nil && tree != nil {
		report.Warnings = tree.Warnings
	}
	return report, err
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

func list(ctx context.Context, p *project.Project, paths []string) (listing, error) {
	found, problems, err := catalog.Walk(resolve.New(ctx, p), paths)
	return listing{p, found, problems}, err
}

// listOld lists the old side, on the disk if tree is nil.
func listOld(ctx context.Context, options Options, current *project.Project, tree *files.Revision) (listing, error) {
	p, err := openOld(options, current, tree)
	if err != nil {
		return listing{}, err
	}
	if tree == nil {
		return list(ctx, p, options.Project.Paths)
	}
	// A class may have moved here from any changed file.
	found, problems := walkExisting(p, slices.Concat(askedPaths(p, options), changedModules(tree)))
	return listing{p, found, problems}, nil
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
