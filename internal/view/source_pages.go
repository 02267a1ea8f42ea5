package view

import (
	"maps"
	"slices"
	"sync"

	"github.com/mro/mro/internal/project"
)

// sourcePages says which files have a page. A file gets one when it defines a class, or another page first leads to it.
type sourcePages struct {
	project *project.Project
	policy  *policy

	mutex  sync.Mutex
	slugs  map[string]Address // by path; empty for a file that is withheld
	bySlug map[Address]string
	shown  map[string]bool // by path: a page leads to it, or would if it weren't withheld
}

// newSourcePages gives out the slugs of all files that may share a name, so that none depends on which page comes first.
func newSourcePages(p *project.Project, policy *policy, d *directory) *sourcePages {
	s := &sourcePages{project: p, policy: policy, slugs: map[string]Address{}, bySlug: map[Address]string{}, shown: map[string]bool{}}
	for _, class := range d.classes {
		if class.path != "" {
			s.show(class.path)
		}
	}
	for _, module := range d.modules {
		s.slugOf(module.path)
	}
	return s
}

func (s *sourcePages) slugOf(path string) Address {
	slug, known := s.slugs[path]
	if !known && !s.policy.withholds(path) {
		slug = firstFree(slugOf(s.project.ModuleName(path)), func(slug Address) bool { return s.bySlug[slug] != "" })
		s.bySlug[slug] = path
	}
	s.slugs[path] = slug
	return slug
}

// show gives a file a page, and returns its slug; or nothing if the file is withheld.
func (s *sourcePages) show(path string) Address {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.shown[path] = true
	return s.slugOf(path)
}

// pathAt returns that of the file whose page has a slug; or nothing.
func (s *sourcePages) pathAt(slug Address) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if path := s.bySlug[slug]; s.shown[path] {
		return path
	}
	return ""
}

// paths returns, sorted, those that show was called with.
func (s *sourcePages) paths() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Sorted(maps.Keys(s.shown))
}
