package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/pyenv"
	"github.com/mro/mro/internal/source"
)

// Abs returns the one path by which the project knows a file or a folder that a user or an editor
// has named, perhaps relative to the working folder or through links. It need not exist.
// A file that is itself a link keeps its name, which is the name that Python imports it by.
func (p *Project) Abs(path string) string {
	path = files.Absolute(p.Dir, path)
	resolved := p.Files.RealPath(path)
	if resolved == path || files.IsDir(p.Files, resolved) {
		return resolved
	}
	if path = filepath.Join(p.Files.RealPath(filepath.Dir(path)), filepath.Base(path)); strings.EqualFold(path, resolved) {
		return resolved // no link, though perhaps named in another letter case
	}
	return path
}

// absAll is Abs for each of some paths. A hook may name a thousand files, so it resolves each of their folders only once.
func (p *Project) absAll(paths []string) []string {
	all, folders := make([]string, len(paths)), map[string]listing{}
	for i, path := range paths {
		path = files.Absolute(p.Dir, path)
		dir, name := files.Parent(path), filepath.Base(path)
		folder, known := folders[dir]
		if !known && source.KindOf(name).Walked() { // then the listing will be needed anyway
			folder = p.list(p.Files.RealPath(dir))
			folders[dir] = folder
		}
		if at, listed := files.Search(folder.entries, name); listed && folder.entries[at].Type().IsRegular() {
			all[i] = files.Child(folder.dir, name)
		} else {
			all[i] = p.Abs(path)
		}
	}
	return all
}

// FromRepositoryTop returns the project with the top of its repository, if it has one, as the working folder.
// That is where a service such as GitHub reads paths from.
func (p *Project) FromRepositoryTop() *Project {
	// The working folder's repository comes first, as the root may be in a submodule of it.
	// GitHub's checkout has no .git where the job's container has no git.
	tops := []string{files.RepositoryTop(p.Files, p.Dir), files.RepositoryTop(p.Files, p.Root)}
	if workspace := p.getenv("GITHUB_WORKSPACE"); workspace != "" {
		tops = append(tops, p.Abs(workspace))
	}
	next := *p
	if i := slices.IndexFunc(tops, func(top string) bool { return files.Within(top, p.Root) }); i >= 0 {
		next.Dir = tops[i]
	}
	return &next
}

// Installed reports whether path is in the standard library or in a site-packages folder.
func (p *Project) Installed(path string) bool {
	return inSitePackages(path) || files.Within(p.Env.Stdlib, path) || files.Within(p.Env.extensions, path)
}

// InStdlib reports whether path is in the standard library, its site-packages apart.
func (p *Project) InStdlib(path string) bool {
	rest, ok := files.Below(p.Env.Stdlib, path)
	if ok && !inSitePackages(rest) {
		return true
	}
	return files.Within(p.Env.extensions, path)
}

// Display spells a path for programs and links: relative to the working folder if below it, else absolute.
func (p *Project) Display(path string) string {
	if rest, ok := files.Below(p.Dir, path); ok {
		return filepath.Clean(rest)
	}
	return path
}

// Short spells a path for people: as Display does, but an installed file is relative to its import root.
func (p *Project) Short(path string) string {
	if p.Installed(path) {
		if rest, _ := files.Below(p.entryHolding(path), path); rest != "" {
			return rest
		}
	}
	return p.Display(path)
}

func isSitePackages(name string) bool {
	return name == "site-packages" || name == "dist-packages" || name == pyenv.LocalPackages
}

func inSitePackages(path string) bool {
	for name := range strings.SplitSeq(path, files.Separator) {
		if isSitePackages(name) {
			return true
		}
	}
	return false
}
