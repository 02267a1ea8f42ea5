package hierarchy

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// This file serves the rare questions that no summary answers, by reading the files again.

// Mentioning returns the modules that may have a name as a word, if only in a comment.
func (p *Project) Mentioning(name string) (modules []*resolve.Module) {
	for _, found := range p.search(nearby, []string{name}, func(string) bool { return true }) {
		modules = append(modules, found.module)
	}
	return modules
}

// match is a module that has some of the names that were searched for.
type match struct {
	path   string
	names  []string
	module *resolve.Module
}

// search returns the modules that may have one of some names as a word, with text after it that passes a test.
// It loads no other.
func (p *Project) search(within extent, names []string, test func(after string) bool) []match {
	p.assume(never)
	words := make([]project.Word, len(names))
	for i, name := range names {
		words[i] = project.WordOf(name)
	}
	var found []match
	for _, file := range p.searchable(within) {
		var likely []string
		for i, name := range names {
			if file.words.MayHave(words[i]) {
				likely = append(likely, name)
			}
		}
		if likely != nil {
			found = append(found, match{path: file.path, names: likely})
		}
	}
	parallel.Each(len(found), func(i int) {
		text := p.textOf(found[i].path)
		found[i].names = slices.DeleteFunc(found[i].names, func(name string) bool { return isASCII(name) && !hasWord(text, name, test) })
	})()
	found = slices.DeleteFunc(found, func(m match) bool { return len(m.names) == 0 || p.module(m.path).File == nil })
	for i := range found {
		found[i].module = p.module(found[i].path)
	}
	return found
}

// isASCII reports whether a name is sure to be spelled alike in a saved file, whatever its encoding.
func isASCII(name string) bool { return utf8.RuneCountInString(name) == len(name) }

func hasWord(text, name string, test func(after string) bool) bool {
	for at := range syntax.Words(text, name) {
		if test(text[at+len(name):]) {
			return true
		}
	}
	return false
}

// textOf returns that of a module. Any goroutine may call it, while the project's own waits.
func (p *Project) textOf(path string) string {
	if module := p.held[path]; module != nil {
		return module.File.Text
	}
	return p.analysis.Project.Text(path)
}

type searchedFile struct {
	path  string
	words project.Vocabulary
}

// searchable returns the files that a search takes, by path. The widest one serves edits, so it takes no installed file.
func (p *Project) searchable(within extent) []searchedFile {
	if p.holdKnown(); p.searched[within] != nil {
		return p.searched[within]
	}
	paths := slices.Collect(maps.Keys(p.held))
	if p.survey != nil {
		paths = append(paths, p.survey.paths(within, p)...)
	}
	if within == everywhere {
		paths = slices.DeleteFunc(paths, p.analysis.Project.Installed)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	files := make([]searchedFile, len(paths))
	parallel.Each(len(paths), func(i int) {
		if files[i].path = paths[i]; IsFile(paths[i]) {
			files[i].words = p.analysis.Project.Vocabulary(paths[i])
		} else {
			files[i].words = project.VocabularyOf(p.textOf(paths[i]))
		}
	})()
	p.searched[within] = files
	return files
}
