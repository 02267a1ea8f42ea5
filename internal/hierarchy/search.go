package hierarchy

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/resolve"
)

// This file serves the rare questions that no summary answers, by reading the files again.

// Mentioning returns the modules that may have a name anywhere, if only in a comment.
func (p *Project) Mentioning(name string) []*resolve.Module {
	return p.search(p.paths(nearby), func(text string) bool { return !isASCII(name) || strings.Contains(text, name) })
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

// search returns the modules whose text passes a test. It runs on every core, and loads no other.
func (p *Project) search(paths []string, test func(text string) bool) (found []*resolve.Module) {
	texts, passes := make([]string, len(paths)), make([]bool, len(paths))
	for i, path := range paths {
		if p.held[path] {
			texts[i] = p.module(path).File.Text
		}
	}
	parallel.Each(len(paths), func(i int) {
		if p.held[paths[i]] {
			passes[i] = test(texts[i])
		} else if saved, err := p.analysis.Project.Files.ReadFile(paths[i]); err == nil {
			passes[i] = test(string(saved))
		}
	})()
	for i, path := range paths {
		if passes[i] && p.module(path).File != nil {
			found = append(found, p.module(path))
		}
	}
	return found
}
