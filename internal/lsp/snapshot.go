package lsp

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"go.lsp.dev/uri"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// document is a file that is open in the editor. An edit makes a new one.
type document struct {
	uri, text string
	version   int
	serial    int // higher for a later edit, of whichever document
}

// snapshot is a folder between two edits. It never changes, so any goroutine may use it.
type snapshot struct {
	project   *project.Project
	documents map[string]*document // by the project's path
	own       map[string]bool      // the documents that are this folder's to check
	folder    string               // as the editor spells it; empty if it has opened only files
	inner     []string             // the workspace's other folders within this one, by the project's paths
	client    *capabilities
}

// filePath returns the path in a file URI, or nothing for any other.
func filePath(text string) string {
	if runtime.GOOS == "windows" {
		return filePathOn(uri.PlatformWindows, text)
	}
	return filePathOn(uri.PlatformPOSIX, text)
}

func filePathOn(platform uri.Platform, text string) string {
	if u, err := uri.Parse(text); err == nil && u.IsFile() && u.Path() != "/" { // Neovim's unnamed buffer is file://
		return uri.FsPathFor(u, platform, false)
	}
	return ""
}

// path returns the project's path for a file URI, or nothing for any other.
func (s *snapshot) path(uri string) string {
	if path := filePath(uri); path != "" {
		return s.project.Abs(path)
	}
	return ""
}

// uri spells a path as the editor does, which may have come to the workspace through a link.
func (s *snapshot) uri(path string) string {
	if d := s.documents[path]; d != nil {
		return d.uri
	}
	if relative := s.project.Display(path); s.folder != "" && !filepath.IsAbs(relative) {
		path = filepath.Join(s.folder, relative)
	}
	return uri.File(path).String()
}

// checks reports whether a file's diagnostics come from this folder.
func (s *snapshot) checks(path string) bool {
	if s.documents[path] != nil {
		return s.own[path]
	}
	return !slices.ContainsFunc(s.inner, func(dir string) bool { return files.Within(dir, path) })
}

func (s *snapshot) version(path string) *int {
	if d := s.documents[path]; d != nil {
		return &d.version
	}
	return nil
}

func (s *snapshot) hasMark(file *syntax.File) bool {
	d := s.documents[file.Path]
	return d != nil && strings.HasPrefix(d.text, byteOrderMark)
}

func (s *snapshot) pos(file *syntax.File, at position) syntax.Pos {
	if at.Line == 0 && s.hasMark(file) {
		at.Character--
	}
	return syntax.Pos(offsetOf(file.Text, at))
}

func (s *snapshot) position(file *syntax.File, pos syntax.Pos) position {
	at := positionOf(file, pos)
	if at.Line == 0 && s.hasMark(file) {
		at.Character++
	}
	return at
}

func (s *snapshot) rangeOf(place resolve.Place) textRange {
	return textRange{s.position(place.File, place.Start), s.position(place.File, place.End)}
}

func (s *snapshot) location(place resolve.Place) location {
	return location{s.uri(place.File.Path), s.rangeOf(place)}
}
