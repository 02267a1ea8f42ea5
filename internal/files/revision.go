package files

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mro/mro/internal/syntax"
)

// Revision shows a work tree as it was at a git commit, with no checkout. It is the disk with the
// differences undone, so what git doesn't track on purpose, such as a virtual environment or a generated
// module, is the same on both sides, and only the files that differ are read from git.
type Revision struct {
	Changed  []string // the commit's files that may differ from the work tree's
	Added    []string // the work tree's files that the commit lacks
	Warnings []error  // about submodules that are taken as they are now

	top      string
	stores   []*objectStore
	undo     map[string]map[string]*entry // by folder and name; a nil entry is not in the commit
	listings sync.Map                     // by folder, a func() ([]fs.DirEntry, error)
}

// OpenRevision finds how the work tree around dir differs from a revision. Untracked files count as new, except
// those for which keep is true.
func OpenRevision(ctx context.Context, dir, name string, keep func(path string) bool) (*Revision, error) {
	top, commit, err := locate(ctx, dir, name)
	if err != nil {
		return nil, err
	}
	t := &Revision{top: top, undo: map[string]map[string]*entry{}}
	return t, t.add(&objectStore{ctx: ctx, top: top}, commit, keep)
}

// Close ends git. It fails if a file couldn't be read from there, since answers may then be wrong.
func (t *Revision) Close() (err error) {
	for _, r := range t.stores {
		err = cmp.Or(err, r.close())
	}
	return err
}

func (t *Revision) add(r *objectStore, commit string, keep func(string) bool) error {
	differences, err := r.differences(commit)
	if err != nil {
		return err
	}
	t.stores = append(t.stores, r)
	for _, d := range differences {
		switch d.mode {
		case modeAbsent:
			if !keep(d.path) {
				t.set(d.path, nil)
				t.Added = append(t.Added, d.path)
			}
		case modeSubmodule:
			_, err := os.Stat(filepath.Join(d.path, ".git"))
			if err != nil || t.add(&objectStore{ctx: r.ctx, top: d.path}, d.id, keep) != nil {
				t.Warnings = append(t.Warnings, fmt.Errorf("the submodule %s is read as it is now, because its old commit %.12s is missing", d.path, d.id))
			}
		default:
			e := &entry{name: filepath.Base(d.path), store: r, id: d.id}
			if d.mode == modeLink {
				e.mode = fs.ModeSymlink
			}
			t.set(d.path, e)
			t.Changed = append(t.Changed, d.path)
			for dir := filepath.Dir(d.path); dir != r.top; dir = filepath.Dir(dir) {
				t.set(dir, &entry{name: filepath.Base(dir), mode: fs.ModeDir})
			}
		}
	}
	return nil
}

// set records what the commit has at a path. A path may be both in the commit and untracked now: then the commit's entry stays.
func (t *Revision) set(path string, e *entry) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	for above := dir; t.undo[above] == nil && Within(t.top, above); above = filepath.Dir(above) {
		t.undo[above] = map[string]*entry{}
	}
	t.undo[dir][name] = cmp.Or(e, t.undo[dir][name])
}

// ReadFile implements FS.
func (t *Revision) ReadFile(path string) ([]byte, error) {
	resolved, e, err := t.follow(path, maxLinks)
	if err != nil {
		return nil, &fs.PathError{Op: "cannot read", Path: path, Err: err}
	}
	content, err := Disk{}.ReadFile(resolved)
	if e == nil || e.IsDir() {
		return content, err
	}
	if err == nil && isBlob(content, e.id) { // it was only touched
		return content, nil
	}
	return e.store.blob(e.id, syntax.MaxFileSize)
}

// isBlob reports whether git would give this content this object name.
func isBlob(content []byte, id string) bool {
	hash := sha1.New()
	if len(id) == 2*sha256.Size {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil)) == id
}

// ReadDir implements FS.
func (t *Revision) ReadDir(path string) ([]fs.DirEntry, error) {
	resolved, _, err := t.follow(path, maxLinks)
	if err != nil {
		return nil, &fs.PathError{Op: "cannot read", Path: path, Err: err}
	}
	return t.list(resolved)
}

// Stat implements FS. The size of a file that differs from the work tree's is not given.
func (t *Revision) Stat(path string) (fs.FileInfo, error) {
	resolved, e, err := t.follow(path, maxLinks)
	switch {
	case err != nil:
		return nil, &fs.PathError{Op: "cannot read", Path: path, Err: err}
	case e != nil:
		return e, nil
	}
	return os.Stat(resolved)
}

// RealPath implements FS. It goes by the disk, so that a file has the same path in the revision and in the work tree.
func (t *Revision) RealPath(path string) string { return Disk{}.RealPath(path) }

// list returns the entries of a folder whose path has no links.
func (t *Revision) list(dir string) ([]fs.DirEntry, error) {
	listing, ok := t.listings.Load(dir)
	if !ok {
		listing, _ = t.listings.LoadOrStore(dir, sync.OnceValues(func() ([]fs.DirEntry, error) { return t.undone(dir) }))
	}
	return listing.(func() ([]fs.DirEntry, error))()
}

func (t *Revision) undone(dir string) ([]fs.DirEntry, error) {
	undo := t.undo[dir]
	if undo == nil {
		return os.ReadDir(dir)
	}
	var entries []fs.DirEntry
	if info, err := os.Lstat(dir); err == nil && info.IsDir() {
		if entries, err = os.ReadDir(dir); err != nil {
			return nil, err
		}
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		_, differs := undo[e.Name()]
		isNewFolder := e.IsDir() && t.isNew(filepath.Join(dir, e.Name()))
		return differs || isNewFolder
	})
	for _, e := range undo {
		if e != nil {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

// isNew reports whether a folder holds only new files. Left empty, it would be a namespace package.
func (t *Revision) isNew(dir string) bool {
	if t.undo[dir] == nil {
		return false
	}
	entries, _ := t.list(dir)
	return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != "__pycache__" })
}

// maxLinks is how many links may lead to one another.
const maxLinks = 8

// follow resolves a path's links as the commit has them: even a link that is the same may lead to a file that
// is not. It returns the commit's own entry, or nil if the disk can answer for the resolved path.
func (t *Revision) follow(path string, links int) (resolved string, own *entry, err error) {
	if path == t.top || !Within(t.top, path) {
		return path, nil, nil
	}
	dir, _, err := t.follow(filepath.Dir(path), links)
	if err != nil {
		return "", nil, err
	}
	entries, err := t.list(dir)
	if err != nil {
		return "", nil, errors.Unwrap(err)
	}
	name := filepath.Base(path)
	i, found := Search(entries, name)
	if !found {
		return "", nil, fs.ErrNotExist
	}
	if dir != filepath.Dir(path) {
		path = filepath.Join(dir, name)
	}
	own, _ = entries[i].(*entry)
	if entries[i].Type()&fs.ModeSymlink == 0 {
		return path, own, nil
	}
	if links == 0 {
		return "", nil, errors.New("too many levels of symbolic links")
	}
	target, err := readLink(path, own)
	if err != nil {
		return "", nil, err
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(dir, target)
	}
	return t.follow(filepath.Clean(target), links-1)
}

func readLink(path string, own *entry) (string, error) {
	if own == nil {
		return os.Readlink(path)
	}
	target, err := own.store.blob(own.id, syntax.MaxFileSize)
	return string(target), err
}

// entry is a file, a link or a folder of the commit.
type entry struct {
	name  string
	mode  fs.FileMode
	store *objectStore
	id    string
}

func (e *entry) Name() string               { return e.name }
func (e *entry) IsDir() bool                { return e.mode.IsDir() }
func (e *entry) Type() fs.FileMode          { return e.mode }
func (e *entry) Info() (fs.FileInfo, error) { return e, nil }
func (e *entry) Mode() fs.FileMode          { return e.mode | 0o555 }
func (e *entry) Size() int64                { return 0 }
func (e *entry) ModTime() time.Time         { return time.Time{} }
func (e *entry) Sys() any                   { return nil }
