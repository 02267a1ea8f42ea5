package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/spelling"
)

// AmbiguousError is a name that several classes have.
type AmbiguousError struct {
	Name    string
	Matches []*resolve.Definition
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("%d classes are called %s; name one by its dotted name or its place", len(e.Matches), e.Name)
}

// UnknownError is a name that only running the code would give a value.
type UnknownError struct {
	Name  string
	Doubt *resolve.Doubt
}

func (e *UnknownError) Error() string { return "cannot tell which class " + e.Name + " is" }

func notFound(name, where string, candidates []string) error {
	return fmt.Errorf("there is no class %s in %s%s", name, where, DidYouMean(dotted.Last(name), candidates))
}

// DidYouMean returns the end of a message that offers the nearest spellings of a word; nothing if none is near.
func DidYouMean(word string, candidates []string) string {
	nearest := spelling.Nearest(word, slices.Compact(slices.Sorted(slices.Values(candidates))))
	nearest = slices.DeleteFunc(nearest, func(candidate string) bool { return candidate == word })
	if len(nearest) == 0 {
		return ""
	}
	return "; did you mean " + strings.Join(nearest, " or ") + "?"
}

// noSuchPath tells where a module is, if its name was written in place of a path.
func noSuchPath(a *resolve.Analysis, err error) error {
	missing, ok := errors.AsType[*fs.PathError](err)
	if !ok || isPath(missing.Path) {
		return err
	}
	module := a.FindModule(missing.Path)
	if module == nil || module.File == nil {
		return err
	}
	path := strings.TrimSuffix(module.Path, string(filepath.Separator)+"__init__.py")
	return fmt.Errorf("%w; the module of that name is at %s", err, a.Project.Display(path))
}

// notInModule says why a dotted name is no class, if it starts with a module; otherwise it returns nil.
func (s *Selection) notInModule(name string, doubt *resolve.Doubt) error {
	var module *resolve.Module
	rest := name
	for {
		part, after, ok := strings.Cut(rest, ".")
		inner := s.Analysis.FindModule(name[:len(name)-len(rest)] + part)
		if !ok || part == "" || inner == nil {
			break
		}
		module, rest = inner, after
	}
	if module == nil {
		return nil
	}
	s.Problems = append(s.Problems, problemsOf(module)...)
	if doubt != nil {
		return &UnknownError{name, doubt}
	}
	where := strings.TrimSuffix(name, "."+rest)
	if slices.Contains(module.Names(), rest) {
		return fmt.Errorf("%s has the name %s, but it is not a class", where, rest)
	}
	return notFound(rest, where, classNames(module, ""))
}

func (s *Selection) notImportable(name string, c *Catalog) error {
	top, _, _ := strings.Cut(name, ".")
	if outer := dotted.Parent(name); len(c.named(outer)) > 0 {
		return fmt.Errorf("%s has no inner class %s; for a method or an attribute, write mro lookup %[1]s %[2]s", outer, name[len(outer)+1:])
	}
	if top == "" || len(c.named(top)) > 0 {
		return notFound(name, "this folder", c.names())
	}
	env := cmp.Or(s.Analysis.Project.Env.Name, "the standard library")
	return fmt.Errorf("there is no class %s: no module %s is in the project or in %s; to read another environment, pass --python", name, top, env)
}

// classNames returns the module's globals that start with a prefix and are classes.
func classNames(module *resolve.Module, prefix string) []string {
	return slices.DeleteFunc(slices.Clone(module.Names()), func(name string) bool {
		return !strings.HasPrefix(name, prefix) || module.Find(name) == nil
	})
}
