package diff

import (
	"cmp"
	"context"
	"slices"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

// Baseline checks a project as it was at a revision, in today's environment and with today's rules.
func Baseline(ctx context.Context, current *project.Project, options Options, chosen check.Options) (_ *check.Baseline, err error) {
	tree, err := files.OpenRevision(ctx, folder(current, options.Project.Paths), options.Revision, current.Installed)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, tree.Close()) }()
	p, err := openOld(options, current, tree)
	if err != nil {
		return nil, err
	}
	old := resolve.New(ctx, p)
	baseline, err := check.NewBaseline(ctx, old, &current.Settings, chosen)
	if err != nil {
		return nil, err
	}
	// The paths come first and alone, as they do today: what other files patch would change their findings.
	asked, problems := walkExisting(p, askedPaths(p, options))
	baseline.Add(asked, problems)
	baseline.Add(walkExisting(p, changedOutside(asked, tree)))
	return baseline, ctx.Err()
}

// changedOutside returns the changed files that are not among some sorted ones. A class may have moved from any of them.
func changedOutside(paths []string, tree *files.Revision) []string {
	return slices.DeleteFunc(changedModules(tree), func(path string) bool {
		_, among := slices.BinarySearch(paths, path)
		return among
	})
}
