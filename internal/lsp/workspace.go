package lsp

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
)

// workspace follows the editor's folders and buffers. It belongs to the server's main goroutine.
type workspace struct {
	options  project.Options
	client   *capabilities
	defaults settings // the initialization options
	pushed   settings // by a client that can't be asked for them

	folders []*folder // at least one
	byURI   map[string]*document
	edits   int
}

func newWorkspace(options project.Options, client *capabilities) *workspace {
	return &workspace{options: options, client: client, byURI: map[string]*document{}}
}

// changeFolders returns the folders that are new, and those that are gone. If the editor has none, one without
// a path stands in.
func (w *workspace) changeFolders(added, removed []workspaceFolder) (fresh, gone []*folder) {
	before := w.folders
	w.folders = slices.DeleteFunc(slices.Clone(before), func(f *folder) bool {
		return f.uri == "" || slices.ContainsFunc(removed, func(other workspaceFolder) bool { return filePath(other.URI) == f.now.folder })
	})
	for _, each := range added {
		if dir := filePath(each.URI); dir != "" && w.folderAt(dir) == nil {
			fresh = append(fresh, newFolder(each.URI, w.options, w.client))
			w.folders = append(w.folders, fresh[len(fresh)-1])
		}
	}
	if len(w.folders) == 0 {
		w.folders = []*folder{newFolder("", w.options, w.client)}
		fresh = w.folders
	}
	return fresh, slices.DeleteFunc(slices.Clone(before), func(f *folder) bool { return slices.Contains(w.folders, f) })
}

// folderAt returns the folder with a path; or nil.
func (w *workspace) folderAt(dir string) *folder {
	if i := slices.IndexFunc(w.folders, func(f *folder) bool { return dir != "" && f.now.folder == dir }); i >= 0 {
		return w.folders[i]
	}
	return nil
}

// ownerOf returns the innermost folder that holds a file; else the first that can import it; else the first of all.
func (w *workspace) ownerOf(uri string) *folder {
	if len(w.folders) == 1 {
		return w.folders[0]
	}
	uri = w.fileOf(uri)
	var holder, importer *folder
	for _, f := range slices.Backward(w.folders) {
		if f.now.project == nil {
			continue
		}
		path := f.now.path(uri)
		holds := func(dir string) bool { return files.Within(dir, path) }
		if holds(f.now.project.Dir) && (holder == nil || len(f.now.project.Dir) > len(holder.now.project.Dir)) {
			holder = f
		}
		if slices.ContainsFunc(f.now.project.Env.SearchPath, holds) {
			importer = f
		}
	}
	return cmp.Or(holder, importer, w.folders[0])
}

// layDocuments shares the files out anew, after a change of the folders or of their environments.
func (w *workspace) layDocuments() {
	for _, f := range w.folders {
		if inner := w.foldersWithin(f); !slices.Equal(inner, f.now.inner) {
			f.now.inner = inner
			f.advance(f.now.project)
			f.now.index.recheck()
		}
	}
	for _, uri := range slices.Sorted(maps.Keys(w.byURI)) {
		w.set(uri, w.byURI[uri])
	}
}

func (w *workspace) foldersWithin(outer *folder) (dirs []string) {
	for _, f := range w.folders {
		if f.now.project == nil || outer.now.project == nil {
			continue
		}
		if rest, ok := files.Below(outer.now.project.Dir, f.now.project.Dir); ok && rest != "" {
			dirs = append(dirs, f.now.project.Dir)
		}
	}
	return dirs
}

func (w *workspace) didOpen(params documentParams) {
	opened := params.TextDocument
	w.edit(&document{uri: opened.URI, text: opened.Text, version: opened.Version})
}

func (w *workspace) didChange(params documentParams) {
	if d := w.byURI[params.TextDocument.URI]; d != nil {
		w.edit(&document{uri: d.uri, text: edited(d.text, params.ContentChanges), version: params.TextDocument.Version})
	}
}

func (w *workspace) didClose(params documentParams) { w.close(params.TextDocument.URI) }

func (w *workspace) close(uri string) {
	delete(w.byURI, uri)
	w.set(uri, nil)
}

func (w *workspace) edit(d *document) {
	w.edits++
	d.serial, d.isEdited = w.edits, w.byURI[d.uri] != nil
	w.byURI[d.uri] = d
	w.set(d.uri, d)
}

func (w *workspace) set(uri string, d *document) {
	owner := w.ownerOf(uri)
	for _, f := range w.folders {
		f.set(uri, d, d != nil && f == owner)
	}
}
