package view

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
)

// NewPublic analyses the options' Paths for a site that anyone may read. Of the project's source, its pages show only
// the files that the walk takes; with noSource, they show none at all. They are the same from any working folder.
func NewPublic(ctx context.Context, options project.Options, noSource bool) (*Explorer, error) {
	reads := &readLog{FS: options.Files}
	if reads.FS == nil {
		reads.FS = files.Disk{}
	}
	paths, err := absolutePaths(options)
	if err != nil {
		return nil, err
	}
	options.Files, options.Paths, options.Portable = reads, paths, true
	p, err := project.Open(options)
	if err != nil {
		return nil, err
	}
	e, err := load(ctx, p.Transient(), paths, func(walked []string) *policy { return newPolicy(ctx, p, options, reads, walked, noSource) })
	if err != nil {
		return nil, err
	}
	e.policy.addClasses(e.classes)
	// Such a page takes time for each of its ancestors, and a site must write every page.
	e.terse = len(slices.DeleteFunc(slices.Clone(e.classes), func(class *entry) bool { return class.depth <= mostAncestors })) > mostAncestors
	e.Check() // before any page reads more files, as the redactor goes by those that have been read
	return e, ctx.Err()
}

// absolutePaths returns what the options name, or else the working folder.
func absolutePaths(options project.Options) ([]string, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil || len(options.Paths) == 0 {
		return []string{dir}, err
	}
	paths := slices.Clone(options.Paths)
	for i, path := range paths {
		if !filepath.IsAbs(path) {
			paths[i] = filepath.Join(dir, path)
		}
	}
	return paths, nil
}

// Contents is what source the pages gathered so far hold, and what they leave out.
type Contents struct {
	ProjectFiles, InstalledFiles int
	Packages                     []string // the top-level names of the installed files, sorted; not the standard library's
	Stdlib                       bool     // some installed files are the standard library's
	Withheld                     []string // the files that pages would otherwise show, sorted
}

// Contents sums up the source in the pages.
func (e *Explorer) Contents() (c Contents) {
	for _, path := range e.sources.paths() {
		switch {
		case e.policy.withholds(path):
			c.Withheld = append(c.Withheld, string(spellPath(e.project, path)))
		case !e.project.Installed(path):
			c.ProjectFiles++
		case e.project.InStdlib(path):
			c.InstalledFiles, c.Stdlib = c.InstalledFiles+1, true
		default:
			top, _, _ := strings.Cut(e.project.ModuleName(path), ".")
			c.InstalledFiles, c.Packages = c.InstalledFiles+1, append(c.Packages, top)
		}
	}
	slices.Sort(c.Withheld)
	slices.Sort(c.Packages)
	c.Packages = slices.Compact(c.Packages)
	return c
}
