package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/sketch"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// Selection is the answer to a Query.
type Selection struct {
	Analysis *resolve.Analysis
	Classes  []*resolve.Class // at least one, unless Select fails
	Problems []error          // of the files that were searched, as in Catalog

	around *Catalog
}

// Select finds the classes that a query names. Only a bare name, an empty one and a dotted one that can't be
// imported make it walk the project. If it fails, the selection still holds the Problems, which may be why.
func Select(ctx context.Context, a *resolve.Analysis, query Query) (*Selection, error) {
	s := &Selection{Analysis: a}
	path, name, at := query.split()
	name = syntax.Normalize(name)
	var err error
	switch {
	case query.Sketch != "":
		err = s.inSketch(query.Sketch, name)
	case path == "-":
		err = s.inStream(query.Stdin, name, at)
	case path != "":
		err = s.inPath(ctx, path, name, at)
	case strings.Contains(name, "(") && !strings.Contains(name, "."):
		err = fmt.Errorf("%s is not the name of a class; a sketch comes after -e, as in -e '%[1]s'", name)
	default:
		err = s.inProject(ctx, name)
	}
	return s, err
}

// Around returns the classes among which to look for subclasses of the selected ones: those of the sketch or of
// standard input, or else those below the working folder and in the named path. It may add to the Problems.
func (s *Selection) Around(ctx context.Context) (*Catalog, error) {
	if s.around == nil {
		paths := []string{s.Analysis.Project.Dir}
		for _, class := range s.Classes {
			if file := class.Place.File; file != nil && !s.Analysis.Project.Installed(file.Path) {
				paths = append(paths, file.Path)
			}
		}
		c, err := Load(ctx, s.Analysis, slices.Compact(paths), false)
		if err != nil {
			return nil, err
		}
		s.around = c
		if selected := modulesOf(s.Classes); len(selected) > 0 {
			s.around = c.withLocals(func(module *resolve.Module) bool { return selected[module] })
		}
		s.note(c)
	}
	return s.around, nil
}

func modulesOf(classes []*resolve.Class) map[*resolve.Module]bool {
	modules := map[*resolve.Module]bool{}
	for _, class := range classes {
		modules[class.Module] = true
	}
	return modules
}

func (s *Selection) note(c *Catalog) {
	known := map[string]bool{}
	for _, problem := range s.Problems {
		known[problem.Error()] = true
	}
	for _, problem := range c.Problems {
		if !known[problem.Error()] {
			s.Problems = append(s.Problems, problem)
		}
	}
}

func (s *Selection) inSketch(text, name string) error {
	python, err := sketch.Python(text, s.Analysis.IsBuiltinClass)
	if err != nil {
		return err
	}
	s.around = Of(s.Analysis.Main(syntax.ParseText(sketch.Path, python)), false)
	s.note(s.around)
	if name == "" {
		return s.take(s.around.Hierarchy().Leaves(), "the sketch")
	}
	return s.within(s.around, "the sketch", name, syntax.Location{})
}

// Read parses what was pasted on standard input, as the module __main__.
func Read(a *resolve.Analysis, stdin io.Reader) (*resolve.Module, error) {
	content, err := io.ReadAll(io.LimitReader(stdin, syntax.MaxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read standard input: %w", err)
	}
	return a.Main(source.PastedBytes(Stdin, content)), nil
}

func (s *Selection) inStream(stdin io.Reader, name string, at syntax.Location) error {
	module, err := Read(s.Analysis, stdin)
	if err != nil {
		return err
	}
	s.around = Of(module, name != "" || at.Line > 0).OrLocals()
	s.note(s.around)
	return s.within(s.around, "standard input", name, at)
}

func (s *Selection) inPath(ctx context.Context, path, name string, at syntax.Location) error {
	c, err := Load(ctx, s.Analysis, []string{path}, name != "" || at.Line > 0)
	if err != nil {
		return err
	}
	s.note(c)
	return s.within(c.OrLocals(), path, name, at)
}

func (s *Selection) take(classes []*resolve.Class, where string) error {
	if s.Classes = classes; len(classes) == 0 {
		return errors.New("there is no class in " + where)
	}
	return nil
}

// within picks from the catalog of one file or folder: by line, by name, or else all.
func (s *Selection) within(c *Catalog, where, name string, at syntax.Location) error {
	switch {
	case at.Line > 0 && len(c.Modules) > 1:
		return errors.New(where + " is a folder, so it has no lines")
	case at.Line > 0:
		return s.atLine(c, where, at)
	case len(c.Definitions) == 0 && len(c.Problems) > 0:
		return errors.New("no class could be read from " + where)
	case name == "":
		return s.take(c.Classes(), where)
	}
	hints := c.names()
	if len(c.Modules) == 1 {
		if class := c.Modules[0].Find(name); class != nil {
			s.Classes = []*resolve.Class{class}
			return nil
		}
		hints = append(hints, classNames(c.Modules[0], "")...)
	}
	if matches := c.named(name); len(matches) > 0 {
		return s.only(name, matches)
	}
	return notFound(name, where, hints)
}

// atLine takes the innermost class statement that covers a line.
func (s *Selection) atLine(c *Catalog, where string, at syntax.Location) error {
	if at.Cell == 0 && source.KindOf(where) == source.Notebook {
		return fmt.Errorf("a line of a notebook needs its cell, as in '%s:cell 2:%d'", where, at.Line)
	}
	for _, d := range slices.Backward(c.Definitions) {
		first, last := d.Module.File.Locate(d.Node.Start), d.Module.File.Locate(d.Node.End)
		if first.Cell == at.Cell && first.Line <= at.Line && at.Line <= last.Line {
			s.Classes = []*resolve.Class{d.Class}
			return nil
		}
	}
	if at.Cell > 0 {
		where = fmt.Sprintf("cell %d of %s", at.Cell, where)
	}
	env := s.Analysis.Project.Env
	return fmt.Errorf("line %d of %s is in no class statement that Python %s reaches on %s", at.Line, where, env.Version, env.Platform)
}

func (s *Selection) inProject(ctx context.Context, name string) error {
	dotted := strings.Contains(name, ".")
	var doubt *resolve.Doubt
	var absent error
	if dotted {
		var class *resolve.Class
		if class, doubt = s.Analysis.Find(name); class != nil {
			s.Classes = []*resolve.Class{class}
			if m := class.Module; m != nil && m.File != nil && source.IsPython2(m.File) {
				s.Problems = problemsOf(m)
			}
			return nil
		}
		if module := s.Analysis.FindModule(name); module != nil {
			return s.inModule(module)
		}
		// A folder without __init__.py may only be named like the package in it, as in shop/src/shop.
		absent = s.notInModule(name, doubt)
		top, _, _ := strings.Cut(name, ".")
		if location, _ := s.Analysis.Project.Find(top, ""); absent != nil && !s.isOwnFolder(location) {
			return absent
		}
	}
	c, err := s.Around(ctx)
	if err != nil {
		return err
	}
	if name == "" {
		s.around = c.OrLocals()
		return s.take(s.around.Hierarchy().Leaves(), "this folder")
	}
	if matches := c.named(name); len(matches) > 0 {
		return s.only(name, matches)
	}
	if dotted {
		if found, err := s.throughModules(name, c); found {
			return err
		}
		return cmp.Or(absent, s.notImportable(name, c))
	}
	if class, _ := s.Analysis.Find("builtins." + name); class != nil {
		s.Classes = []*resolve.Class{class}
		return nil
	}
	if all := c.withLocals(func(*resolve.Module) bool { return true }); len(all.named(name)) > 0 && s.Analysis.FindModule(name) == nil {
		s.around = all
		return s.only(name, all.named(name))
	}
	hint := DidYouMean(name, c.names())
	if module := s.Analysis.FindModule(name); module != nil && (hint == "" || len(module.Definitions(false)) > 0) {
		return s.inModule(module)
	}
	return fmt.Errorf("there is no class %s in this folder%s", name,
		cmp.Or(hint, "; a class from elsewhere needs its module, as in collections.OrderedDict"))
}

func (s *Selection) isOwnFolder(location project.Location) bool {
	return location.Source == "" && len(location.Dirs) > 0 && !s.Analysis.Project.Installed(location.Dirs[0])
}

// throughModules follows a dotted name from the modules of a walk, which need not be on the search path.
// It reports whether one of them has the name, or is what the name stands for.
func (s *Selection) throughModules(name string, c *Catalog) (found bool, err error) {
	var paths []string
	for _, module := range c.Modules {
		if module.Name == name {
			found, err = true, s.inModule(module)
			paths = append(paths, s.Analysis.Project.Display(module.Path))
		} else if rest, ok := strings.CutPrefix(name, module.Name+"."); ok {
			if class := module.Find(rest); class != nil && !slices.Contains(s.Classes, class) {
				found, s.Classes = true, append(s.Classes, class)
				paths = append(paths, s.Analysis.Project.Display(module.Path)+"::"+rest)
			}
		}
	}
	if len(paths) > 1 {
		return true, fmt.Errorf("%s may be %s; name one of those", name, strings.Join(paths, " or "))
	}
	return found, err
}

func (s *Selection) inModule(module *resolve.Module) error {
	c := Of(module, false).OrLocals()
	s.note(c)
	if len(c.Definitions) == 0 {
		return fmt.Errorf("%s is a module with no class statement; name a class in it, as in %s.NAME", module.Name, module.Name)
	}
	s.Classes = c.Classes()
	return nil
}

// named returns the statements whose dotted name ends in name.
func (c *Catalog) named(name string) (matches []*resolve.Definition) {
	for _, d := range c.Definitions {
		if endsIn(d.Name, name) {
			matches = append(matches, d)
		}
	}
	return matches
}

func (c *Catalog) names() []string {
	names := make([]string, len(c.Definitions))
	for i, d := range c.Definitions {
		names[i] = d.Node.Name.Name
	}
	return names
}

func (s *Selection) only(name string, matches []*resolve.Definition) error {
	// Tools such as jupytext pair a notebook with a module of the same name.
	inModules := map[string]bool{}
	for _, d := range matches {
		inModules[d.Name] = inModules[d.Name] || !source.KindOf(d.Module.Path).Converted()
	}
	matches = slices.DeleteFunc(matches, func(d *resolve.Definition) bool { return inModules[d.Name] && source.KindOf(d.Module.Path).Converted() })
	classes := classesOf(matches)
	if len(classes) > 1 {
		return &AmbiguousError{name, matches}
	}
	s.Classes = classes
	return nil
}
