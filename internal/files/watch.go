package files

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"time"
)

// WatchedDisk is a Disk that remembers what was read from it, and can tell which of that has changed since.
// It needs no help from the system, so it covers installed packages and network folders too.
type WatchedDisk struct {
	mutex sync.Mutex
	seen  map[use]*pathState
	brief []string // what an access found otherwise than it is remembered; it may be back before Changes looks
}

// use is one way in which a path was accessed.
type use struct {
	path string
	how  access
}

type access uint8

const (
	lookedFor access = iota
	read
	listed
)

type pathState struct {
	stamp   stamp
	entries []fs.DirEntry // if it was listed
	fresh   bool          // the folder had just changed, and a coarse clock may give its next change the same time
}

// stamp is zero for what doesn't exist.
type stamp struct {
	exists         bool
	mode           fs.FileMode
	modified, size int64
}

func (u use) stamp() stamp {
	info, err := Disk{}.Stat(u.path)
	switch {
	case err != nil:
		return stamp{}
	case u.how == lookedFor:
		return stamp{exists: true, mode: info.Mode().Type()}
	}
	return stamp{true, info.Mode(), info.ModTime().UnixNano(), info.Size()}
}

// note must come before the access itself, so that a write between the two is seen as a change.
func (w *WatchedDisk) note(u use) *pathState {
	w.mutex.Lock()
	known := w.seen[u]
	w.mutex.Unlock()
	if known != nil {
		return known
	}
	state := u.state()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.seen == nil {
		w.seen = map[use]*pathState{}
	}
	if w.seen[u] == nil {
		w.seen[u] = state
	}
	return w.seen[u]
}

// noteOutcome has Changes tell of a path if an access has found that it has come or gone.
func (w *WatchedDisk) noteOutcome(path string, before *pathState, err error) {
	if err == nil && !before.stamp.exists || errors.Is(err, fs.ErrNotExist) && before.stamp.exists {
		w.noteBrief(path)
	}
}

func (w *WatchedDisk) noteBrief(paths ...string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.brief = append(w.brief, paths...)
}

func (u use) state() *pathState {
	state := &pathState{stamp: u.stamp()}
	if u.how == listed {
		state.entries, _ = Disk{}.ReadDir(u.path) // one that can't be listed counts as empty
		state.fresh = time.Since(time.Unix(0, state.stamp.modified)) < 2*time.Second
	}
	return state
}

// ReadFile implements FS.
func (w *WatchedDisk) ReadFile(path string) ([]byte, error) {
	before := w.note(use{path, read})
	content, err := Disk{}.ReadFile(path)
	w.noteOutcome(path, before, err)
	return content, err
}

// ReadDir implements FS.
func (w *WatchedDisk) ReadDir(path string) ([]fs.DirEntry, error) {
	before := w.note(use{path, listed})
	entries, err := Disk{}.ReadDir(path)
	w.noteBrief(differing(path, before.entries, entries)...)
	return entries, err
}

// Stat implements FS.
func (w *WatchedDisk) Stat(path string) (fs.FileInfo, error) {
	before := w.note(use{path, lookedFor})
	info, err := Disk{}.Stat(path)
	w.noteOutcome(path, before, err)
	return info, err
}

// RealPath implements FS.
func (w *WatchedDisk) RealPath(path string) string { return Disk{}.RealPath(path) }

// Used reports whether a path has itself been read or looked for, and not only been listed with its folder.
func (w *WatchedDisk) Used(path string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.seen[use{path, read}] != nil || w.seen[use{path, lookedFor}] != nil
}

// Changes returns, sorted, the paths to pass to Project.Changed: those that were written, made or removed since
// they or their folders were read, or since the last call. It costs a system call for each that was read.
func (w *WatchedDisk) Changes() (paths []string) {
	w.mutex.Lock()
	seen := maps.Clone(w.seen)
	paths, w.brief = w.brief, nil
	w.mutex.Unlock()
	for u, before := range seen {
		if u.stamp() == before.stamp && !before.fresh {
			continue
		}
		now := u.state()
		if u.how == listed && now.stamp.mode == before.stamp.mode {
			paths = append(paths, differing(u.path, before.entries, now.entries)...)
		} else {
			paths = append(paths, u.path)
		}
		w.mutex.Lock()
		w.seen[u] = now
		w.mutex.Unlock()
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func differing(dir string, before, after []fs.DirEntry) []string {
	return append(onlyIn(dir, before, after), onlyIn(dir, after, before)...)
}

func onlyIn(dir string, entries, others []fs.DirEntry) (paths []string) {
	for _, entry := range entries {
		if i, found := Search(others, entry.Name()); !found || others[i].Type() != entry.Type() {
			paths = append(paths, Child(dir, entry.Name()))
		}
	}
	return paths
}
