package lsp

import (
	"maps"
	"slices"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/source"
)

// folder is one folder of the workspace, with its own settings and environment. It belongs to the main goroutine.
type folder struct {
	uri        string // empty if the editor has opened only files
	options    project.Options
	settings   settings
	configured bool // the editor's settings have come
	disk       files.WatchedDisk

	now        snapshot // without a project, if that has never been opened
	unchecked  bool     // no pass has started on it
	cancelPass func()
	page       page
}

func newFolder(uri string, options project.Options, client *capabilities) *folder {
	f := &folder{uri: uri, options: options, now: snapshot{folder: filePath(uri), client: client}, cancelPass: func() {}}
	f.options.Dir, f.options.Files = f.now.folder, &f.disk
	return f
}

func (f *folder) close() {
	f.cancelPass()
	f.page.close()
}

// advance stops the work on the last snapshot. It must come before the index is told what has changed.
func (f *folder) advance(p *project.Project) {
	f.cancelPass()
	f.now.project, f.unchecked = p, true
	f.page.latest.Store(p)
}

// open reads the settings and the environment, and drops the documents. If it fails, the last good snapshot stays.
func (f *folder) open() error {
	p, err := f.settings.open(f.options)
	if err == nil {
		f.advance(p)
		f.now.documents, f.now.own, f.now.index = nil, nil, newIndex()
	}
	return err
}

// changedOnDisk takes in what other programs have written, and reports whether the folder must be opened again.
func (f *folder) changedOnDisk(paths []string) (reopen bool) {
	if len(paths) == 0 || f.now.project == nil {
		return len(paths) > 0
	}
	f.advance(f.now.project.Changed(paths...))
	// A buffer hides its file. One that has no edits may have been opened between that change and this news of it.
	f.now.index.changedOnDisk(f.now.project, slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return f.now.documents[path] != nil && f.now.documents[path].isEdited
	}))
	return slices.ContainsFunc(paths, project.Configures)
}

// set lays a document over its file, or with nil uncovers the file. Even another folder's file may be imported here.
func (f *folder) set(uri string, d *document, own bool) {
	if f.now.project == nil {
		return
	}
	path := f.now.path(uri)
	if d != nil {
		path = f.now.pathOf(d)
	}
	if path == "" || f.now.documents[path] == d && f.now.own[path] == own {
		return
	}
	last, old := f.now.documents[path], f.now.project
	f.now.documents, f.now.own = with(f.now.documents, path, d), with(f.now.own, path, own)
	if d == nil {
		f.advance(old.WithoutBuffer(path))
	} else {
		f.advance(old.WithBuffer(path, d.text))
	}
	before, _ := old.Parse(path) // nil if there was no such file
	if last != nil && d != nil {
		f.now.index.edited(path, before)
		return
	}
	after, _ := f.now.project.Parse(path)
	switch {
	case before == nil || after == nil:
		if f.now.index.edited(path, before); source.KindOf(path) != source.Other {
			f.now.index.moved(path)
		}
	case before.Text == after.Text && before.Origin == nil:
		f.now.index.toggled(path, before)
	default:
		f.now.index.edited(path, before)
	}
}

// with returns a copy of a map in which a key has a value; or is absent, if that is zero.
func with[V comparable](old map[string]V, key string, value V) map[string]V {
	next := map[string]V{}
	maps.Copy(next, old)
	if next[key] = value; value == *new(V) {
		delete(next, key)
	}
	return next
}
