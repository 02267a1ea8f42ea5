package view

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/sketch"
	"github.com/mro/mro/internal/syntax"
)

// A builder gathers pages from one analysis, for an Explorer or for the playground.
type builder struct {
	analysis *resolve.Analysis
	project  *project.Project
	index    *members.Index
	gather   *answer.Gatherer
	redactor *redactor // nil if everything may be shown
	classKeys
	addresses

	terse  bool                         // as in Explorer
	paths  map[string]Location          // remembers spellPath
	tables map[*resolve.Class]*rowTable // of the classes that may lend their rows

	definitions map[*resolve.Class][]*members.Definition // remembers definitionsOf
}

// addresses says where things are shown. An empty answer means nowhere.
type addresses interface {
	classHref(*resolve.Class) Address
	fileSlug(*syntax.File) Address
	linesAddress(*syntax.File) Address
}

func newBuilder(analysis *resolve.Analysis, policy *policy, at addresses) *builder {
	index := members.New()
	return &builder{
		analysis: analysis, project: analysis.Project, index: index, gather: answer.New(analysis.Project, index, explain.Diagnose),
		redactor: newRedactor(policy, analysis), classKeys: newClassKeys(), addresses: at,
		paths: map[string]Location{}, tables: map[*resolve.Class]*rowTable{}, definitions: map[*resolve.Class][]*members.Definition{},
	}
}

// quote returns some text of a file, or nothing if the file is withheld.
func (b *builder) quote(file *syntax.File, text string) Code {
	if b.redactor.withholds(file) {
		return ""
	}
	return Code(text)
}

func (b *builder) linkTo(class *resolve.Class, name string) Link {
	return Link{name, b.classHref(class)}
}

func (b *builder) path(path string) Location {
	if _, known := b.paths[path]; !known {
		b.paths[path] = spellPath(b.project, path)
	}
	return b.paths[path]
}

// spellPath names a file as its readers know it, and never by where it is on this machine.
func spellPath(p *project.Project, path string) Location {
	short := p.Short(path)
	if filepath.IsAbs(short) { // keep as many parts as the module's name has
		parts := strings.Split(short, string(filepath.Separator))
		depth := strings.Count(p.ModuleName(path), ".") + 1
		if isPackage(path) {
			depth++
		}
		short = filepath.Join(parts[max(len(parts)-depth, 1):]...)
	}
	return Location(filepath.ToSlash(short))
}

func isPackage(path string) bool { return strings.HasPrefix(filepath.Base(path), "__init__.") }

func (b *builder) lineIn(path string, at syntax.Location) Location {
	if path == playgroundPath {
		return spellLine(at)
	}
	return b.path(path) + Location(":"+at.WholeLine().String())
}

// spellLine names a line of a file that the reader knows already.
func spellLine(at syntax.Location) Location {
	line := "line " + strconv.Itoa(at.Line)
	if at.Cell > 0 {
		return Location("cell " + strconv.Itoa(at.Cell) + ", " + line)
	}
	return Location(line)
}

// locate spells a place as file:line. A sketch has no lines.
func (b *builder) locate(place resolve.Place) Location {
	if place.File == nil || place.File.Path == sketch.Path {
		return ""
	}
	return b.lineIn(place.File.Path, place.Locate())
}

// where leads to a place, and so gives its file a page, unless that is withheld.
func (b *builder) where(place resolve.Place) Place {
	where := Place{Text: b.locate(place)}
	if where.Text == "" {
		return where
	}
	if place.File.Path == playgroundPath {
		where.Href = positionOf(place.Locate()).Href()
	} else if slug := b.fileSlug(place.File); slug != "" {
		line, _ := place.Position()
		where.Href = "../source/" + slug + Address(".html#L"+strconv.Itoa(line))
	}
	return where
}

// origin says where a class is made or, for one without source, what it is.
func (b *builder) origin(class *resolve.Class) Place {
	if class.Unknown || class.Recorded != nil {
		return Place{Text: Location(explain.Origin(b.project, class))}
	}
	return b.where(class.Place)
}

// splitName takes a class's name apart, into its module and the rest.
func splitName(class *resolve.Class) (module, name string) {
	name = class.Name()
	if class.Recorded != nil {
		module = class.Recorded.Module
	} else if class.Module != nil {
		module = class.Module.Name
	}
	if rest, ok := strings.CutPrefix(name, module+"."); ok {
		return module, rest
	}
	return "", name
}
