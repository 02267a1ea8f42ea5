//go:build !js

package web

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/source"
)

// follow analyses the project anew whenever a file that it rests on has changed.
func (s *Server) follow(ctx context.Context, report func(error)) {
	const (
		shortestRest = 200 * time.Millisecond
		restRatio    = 30 // so that looking over a large project takes a small share of one core
	)
	var pending []string // changes that no snapshot has taken in yet
	for rest := shortestRest; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		started := time.Now()
		changes := slices.DeleteFunc(s.disk.Changes(), s.isClutter)
		if rest = max(shortestRest, restRatio*time.Since(started)); len(changes) == 0 {
			continue
		}
		pending = append(pending, changes...)
		before := s.current.Load().frame.Warning
		if !crash.Guard(ctx, nil, func() { pending = s.refresh(ctx, pending) }) {
			s.warn(errors.New("mro has crashed; its terminal has the details"))
		}
		if warning := s.current.Load().frame.Warning; warning != "" && warning != before && ctx.Err() == nil {
			report(errors.New(warning))
		}
	}
}

// isClutter reports whether no answer can rest on a path: an editor's backup, a log, a database and the like.
func (s *Server) isClutter(path string) bool {
	switch name := filepath.Base(path); {
	case filepath.Base(filepath.Dir(path)) == ".git":
		return true
	case s.disk.Used(path) || name == ".gitignore" || project.Configures(path):
		return false
	case name == "__pycache__" || strings.HasPrefix(name, "."):
		return true
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return false
	}
	switch source.KindOf(path) {
	case source.Python, source.Script, source.Stub, source.Notebook:
		return false
	}
	return !slices.Contains([]string{"", ".pyc", ".pyd", ".so"}, filepath.Ext(path))
}

// configures reports whether a change to a path may change the settings or the environment.
func (s *Server) configures(path string) bool {
	isSource := source.KindOf(path) != source.Other || filepath.Ext(path) == "" || filepath.Base(path) == ".gitignore"
	return project.Configures(path) || s.disk.Used(path) && !isSource
}

// refresh brings the pages up to date with some changes as far as it can, and returns those that it has to try again.
func (s *Server) refresh(ctx context.Context, changes []string) (pending []string) {
	var warnings []string
	if slices.ContainsFunc(changes, s.configures) {
		p, err := project.Open(s.options)
		if err == nil {
			err = s.analyseRemaining(ctx, p, nil)
		}
		if err == nil {
			return nil
		}
		warnings, pending = []string{"These pages use the earlier settings, because the new ones have an error: " + err.Error() + "."}, changes
	}
	if err := s.analyseRemaining(ctx, s.current.Load().explorer.Project().Changed(changes...), warnings); err != nil {
		s.warn(err)
		return changes
	}
	return pending
}

// analyseRemaining analyses those of the named paths that still exist, and warns of the others.
func (s *Server) analyseRemaining(ctx context.Context, p *project.Project, warnings []string) error {
	var remaining, gone []string
	for _, path := range s.options.Paths {
		if files.Exists(p.Files, p.Abs(path)) {
			remaining = append(remaining, path)
		} else {
			gone = append(gone, path)
		}
	}
	if len(gone) > 0 {
		cause := "mro serve was started with " + explain.List(gone) + ", which can no longer be found"
		if len(remaining) == 0 {
			return errors.New(cause)
		}
		warnings = append(warnings, "Some classes are missing: "+cause+".")
	}
	return s.analyse(ctx, p, remaining, strings.Join(warnings, " "))
}

// warn keeps the pages as they are, and has each say why it is out of date.
func (s *Server) warn(cause error) {
	stale := *s.current.Load()
	stale.frame.Warning = "These pages are out of date: " + cause.Error() + "."
	s.current.Store(&stale)
}
