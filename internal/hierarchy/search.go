package hierarchy

import (
	"maps"
	"slices"

	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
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
	module *resolve.Module
	names  []string
}

// search returns the modules that may have one of some names as a word, with text after it that passes a test.
// It loads no other.
func (p *Project) search(within extent, names []string, test func(after string) bool) (found []match) {
	p.assume(never)
	paths, likely := p.candidates(within, names)
	had := make([][]string, len(paths))
	parallel.Each(len(paths), func(i int) {
		text := p.textOf(paths[i])
		for _, word := range likely[i] {
			if word.MayStandIn(text, test) {
				had[i] = append(had[i], word.Name)
			}
		}
	})()
	for i, path := range paths {
		if had[i] != nil && p.module(path).File != nil {
			found = append(found, match{p.module(path), had[i]})
		}
	}
	return found
}

// candidates returns the files whose vocabularies may have some of the names, and those names for each.
func (p *Project) candidates(within extent, names []string) (paths []string, likely [][]project.Word) {
	words := make([]project.Word, len(names))
	for i, name := range names {
		words[i] = project.WordOf(name)
	}
	for _, file := range p.searchable(within) {
		var some []project.Word
		for _, word := range words {
			if file.words.MayHave(word) {
				some = append(some, word)
			}
		}
		if some != nil {
			paths, likely = append(paths, file.path), append(likely, some)
		}
	}
	return paths, likely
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
