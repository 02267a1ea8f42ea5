package project

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
)

const separator = string(filepath.Separator)

// Abs returns the one path by which the project knows a file or a folder that a user or an editor
// has named, perhaps relative to the working folder or through links. It need not exist.
// A file that is itself a link keeps its name, which is the name that Python imports it by.
func (p *Project) Abs(path string) string {
	path = absolute(p.Dir, path)
	if isDir(Disk{}, path) {
		return realPath(path)
	}
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}

// Installed reports whether path is in the standard library or in a site-packages folder.
func (p *Project) Installed(path string) bool {
	return inSitePackages(path) || within(p.Env.Stdlib, path) || within(p.Env.extensions, path)
}

// InStdlib reports whether path is in the standard library, its site-packages apart.
func (p *Project) InStdlib(path string) bool {
	rest, ok := below(p.Env.Stdlib, path)
	return ok && !inSitePackages(separator+rest) || within(p.Env.extensions, path)
}

// Display spells a path for programs and links: relative to the working folder if below it, else absolute.
func (p *Project) Display(path string) string {
	if rest, ok := below(p.Dir, path); ok {
		return filepath.Clean(rest)
	}
	return path
}

// Short spells a path for people: as Display does, but an installed file is relative to its import root.
func (p *Project) Short(path string) string {
	if p.Installed(path) {
		if rest, _ := below(p.entryHolding(path), path); rest != "" {
			return rest
		}
	}
	return p.Display(path)
}

func isSitePackages(name string) bool { return name == "site-packages" || name == "dist-packages" }

func inSitePackages(path string) bool {
	for name := range strings.SplitSeq(path, separator) {
		if isSitePackages(name) {
			return true
		}
	}
	return false
}

// below returns the part of path after dir, which is empty for dir itself. Nothing is below "".
func below(dir, path string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, dir)
	switch {
	case !ok || dir == "":
		return "", false
	case rest == "" || os.IsPathSeparator(dir[len(dir)-1]):
		return rest, true
	case os.IsPathSeparator(rest[0]):
		return rest[1:], true
	}
	return "", false
}

func within(dir, path string) bool {
	_, ok := below(dir, path)
	return ok
}

// child is filepath.Join for a clean folder and a plain name, without the cost of cleaning.
func child(dir, name string) string {
	return strings.TrimSuffix(dir, separator) + separator + name
}

// upward yields dir and then each folder above it.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

func absolute(dir, path string) string {
	switch {
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case path != "" && os.IsPathSeparator(path[0]): // on Windows, a path from the top of the current drive
		return filepath.Join(filepath.VolumeName(dir), path)
	}
	return filepath.Join(dir, path)
}

// realPath resolves the links in as much of path as exists.
func realPath(path string) string {
	for dir := range upward(path) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			rest, _ := below(dir, path)
			return filepath.Join(resolved, rest)
		}
	}
	return path
}
