package lsp

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"go.lsp.dev/uri"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/source"
)

// document is a file that is open in the editor. An edit makes a new one.
type document struct {
	uri, text string
	version   int
	serial    int  // higher for a later edit, of whichever document
	isEdited  bool // since it was opened

	isNotebook bool // its text is then made from its cells
	cells      []cell
}

// snapshot is a folder between two edits. It never changes, so any goroutine may use it.
type snapshot struct {
	project   *project.Project
	documents map[string]*document // by the project's path
	own       map[string]bool      // the documents that are this folder's to check
	folder    string               // as the editor spells it; empty if it has opened only files
	inner     []string             // the workspace's other folders within this one, by the project's paths
	client    *capabilities
	index     *index // shared by the snapshots until the settings or the environment change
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

// path returns the project's path for the URI of a file or of a cell, or nothing for any other.
func (s *snapshot) path(uri string) string {
	for path, d := range s.documents {
		if d.uri == uri || indexOfCell(d.cells, uri) >= 0 {
			return path
		}
	}
	if path := filePath(uri); path != "" {
		return s.project.Abs(path)
	}
	return ""
}

// pathOf is path for a document that may not be open yet. One that has never been saved gets a name in the folder.
// The project knows a notebook by its extension, so a file that the editor only shows as one gets that added.
func (s *snapshot) pathOf(d *document) string {
	path := s.path(d.uri)
	if name, unsaved := strings.CutPrefix(d.uri, "untitled:"); unsaved && path == "" {
		path = filepath.Join(s.project.Dir, "untitled-"+filepath.Base(name))
	}
	if path != "" && d.isNotebook && source.KindOf(path) != source.Notebook {
		return path + ".ipynb"
	}
	return path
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

// isCheckable reports whether a file that is open is the user's own code.
func (s *snapshot) isCheckable(path string) bool {
	p, kind := s.project, source.KindOf(path)
	isLibrary := p.Installed(path) && (!p.Installed(p.Dir) || filepath.IsAbs(p.Display(path)))
	isCode := kind.Walked() || kind == source.Script || filepath.Ext(path) == ""
	return isCode && !isLibrary && !p.Settings.Excluded(path)
}

// walk returns the folder's files.
func (s *snapshot) walk() map[string]bool {
	walked := map[string]bool{}
	if s.folder != "" {
		paths, _ := s.project.Walk(nil) // what can't be listed has no place for a diagnostic
		for _, path := range paths {
			walked[path] = true
		}
	}
	return walked
}

// transient returns the same snapshot, but for keeping no trees. Most files are read only to find nothing in them.
func (s *snapshot) transient() *snapshot {
	next := *s
	next.project = s.project.Transient()
	return &next
}

func (s *snapshot) version(path string) *int {
	if d := s.documents[path]; d != nil {
		return &d.version
	}
	return nil
}
