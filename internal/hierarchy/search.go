package hierarchy

import (
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// This file serves the rare questions that no summary answers, by reading the files again.

// Mentioning returns the modules that may have a name as a word, if only in a comment.
func (p *Project) Mentioning(name string) []*resolve.Module {
	var modules []*resolve.Module
	for _, found := range p.search(p.paths(nearby), []string{name}, func(string) bool { return true }) {
		modules = append(modules, found.module)
	}
	return modules
}

// isASCII reports whether a name is sure to be spelled alike in a saved file, whatever its kind and its encoding.
func isASCII(name string) bool { return utf8.RuneCountInString(name) == len(name) }

// paths returns those of the project's modules, in order.
func (p *Project) paths(within extent) []string {
	p.holdKnown()
	var paths []string
	if p.assume(never); p.survey != nil {
		paths = p.survey.paths(within, p)
	}
	for _, module := range p.modules {
		paths = append(paths, module.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// match is a module that has some of the names that were searched for.
type match struct {
	module *resolve.Module
	names  []string
}

// search returns the modules that may have one of some names as a word, with text after it that passes a test.
// It runs on every core, and loads no other module.
func (p *Project) search(paths, names []string, test func(after string) bool) (found []match) {
	hashes := make([]uint64, len(names))
	for i, name := range names {
		hashes[i], _ = hashWord(name)
	}
	words, texts, had := make([]*vocabulary, len(paths)), make([]func() string, len(paths)), make([][]string, len(paths))
	for i, path := range paths {
		words[i], texts[i] = p.wordsOf(path)
	}
	parallel.Each(len(paths), func(i int) {
		words[i].once.Do(func() { words[i].fill(texts[i]()) })
		for n, name := range names {
			if !isASCII(name) || words[i].mayHave(hashes[n]) && hasWord(texts[i](), name, test) {
				had[i] = append(had[i], name)
			}
		}
		texts[i] = nil
	})()
	for i, path := range paths {
		if len(had[i]) > 0 && p.module(path).File != nil {
			found = append(found, match{p.module(path), had[i]})
		}
	}
	return found
}

func hasWord(text, name string, test func(after string) bool) bool {
	for at := range syntax.Words(text, name) {
		if test(text[at+len(name):]) {
			return true
		}
	}
	return false
}

// wordsOf returns a module's vocabulary, and a way for any goroutine to get its text.
func (p *Project) wordsOf(path string) (words *vocabulary, text func() string) {
	files := p.analysis.Project
	text = sync.OnceValue(func() string { return files.Text(path) })
	if p.held[path] {
		file := p.module(path).File
		text = func() string { return file.Text }
	} else if !files.IsBuffer(path) { // the other analyses of the survey may have another text of a buffer
		return p.survey.wordsOf(path), text
	}
	if p.words[path] == nil {
		p.words[path] = new(vocabulary)
	}
	return p.words[path], text
}
