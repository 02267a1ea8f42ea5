// Package outdir keeps generated files in a folder that may hold others too. It replaces and deletes only what
// it wrote itself and nobody has edited since, and it follows no symbolic link within the folder.
package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"sync"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Layout says how to find files of ours that the manifest doesn't list.
type Layout struct {
	Folders   []string                  // those to look in
	LooksOurs func(content []byte) bool // for a file without a seal; such a file is reported, but never deleted
}

// Dir is a folder that is being brought up to date. Several goroutines may Write at once, each to its own paths.
type Dir struct {
	root   *os.Root
	layout Layout
	file   *lockedfile.File // the manifest, which is locked until Close
	before manifest         // never changed

	mutex   sync.Mutex
	after   manifest
	wanted  map[string]bool
	folders map[string]error // those that were looked at: nil if they are real folders
	left    Left
}

// Left is the files that an update had to leave as they were, by their sorted paths.
type Left struct {
	InTheWay []string // someone else's, or edited, where one of ours belongs
	Obsolete []string // ours and no longer wanted, but perhaps edited
}

// Open starts an update of a folder, which it makes if need be. It waits for any other update of that folder to end.
// Close it whether or not it is finished.
func Open(dir string, layout Layout) (*Dir, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	d := &Dir{root: root, layout: layout, after: manifest{}, wanted: map[string]bool{}, folders: map[string]error{".": nil}}
	if d.before, d.file, err = openManifest(root); err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return d, nil
}

// Close releases the folder.
func (d *Dir) Close() {
	_ = d.file.Close() // Finish has written it, unbuffered
	_ = d.root.Close()
}

// Write gives the file at a path, with slashes, a content and a seal; or leaves it, if it isn't ours to replace.
// The seal is appended to the content.
func (d *Dir) Write(name string, content []byte) error {
	if err := d.reach(path.Dir(name), true); err != nil {
		return err
	}
	content = sealed(name, content)
	existing, err := d.read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = create(d.root, name, content)
	case err != nil:
	case bytes.Equal(existing, content):
	case d.isOurs(name, existing):
		if err = d.root.Remove(name); err == nil { // writing in place would reach its hard links too
			err = create(d.root, name, content)
		}
	default:
		d.leave(name, &d.left.InTheWay)
		return nil
	}
	if err != nil {
		return err
	}
	sum := digestOf(content)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.wanted[name], d.after[name] = true, []digest{sum}
	return nil
}

// isOurs reports whether a file is as we wrote it, but for the line ends that git may have changed.
func (d *Dir) isOurs(name string, content []byte) bool {
	isUnedited := func(content []byte) bool {
		return hasSeal(name, content) || slices.Contains(d.before[name], digestOf(content))
	}
	return isUnedited(content) || isUnedited(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
}

// leave adds a file to a list of those that are left. It stays in the manifest: undoing an edit makes it ours again.
func (d *Dir) leave(name string, list *[]string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.wanted[name], d.after[name], *list = true, d.before[name], append(*list, name)
}

// Finish deletes our files that were not written this time, and saves the manifest.
func (d *Dir) Finish() (Left, error) {
	names, err := d.candidates()
	if err != nil {
		return Left{}, err
	}
	for _, name := range names {
		if d.wanted[name] || d.reach(path.Dir(name), false) != nil {
			continue
		}
		if err := d.retire(name); err != nil {
			return Left{}, err
		}
	}
	for _, folder := range d.layout.Folders {
		if d.reach(folder, false) == nil {
			_ = d.root.Remove(folder) // which fails unless it is empty
		}
	}
	slices.Sort(d.left.InTheWay)
	return d.left, d.after.save(d.file)
}

// candidates returns, sorted, each path that may hold a file of ours.
func (d *Dir) candidates() ([]string, error) {
	names := slices.Collect(maps.Keys(d.before))
	for _, folder := range d.layout.Folders {
		if d.reach(folder, false) != nil {
			continue
		}
		entries, err := fs.ReadDir(d.root.FS(), folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			names = append(names, path.Join(folder, entry.Name()))
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// retire deletes a file that isn't wanted, if it is ours. One that only was ours, or may be, is listed as obsolete.
func (d *Dir) retire(name string) error {
	content, err := d.read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case content == nil:
	case d.isOurs(name, content):
		return d.root.Remove(name)
	case d.before[name] != nil, hadSeal(content), d.layout.LooksOurs(content):
		d.leave(name, &d.left.Obsolete)
	}
	return nil
}

// reach checks that a path is a real folder, and that those above it are, and can make those that are missing.
func (d *Dir) reach(dir string, making bool) error {
	if dir != "." {
		if err := d.reach(path.Dir(dir), making); err != nil {
			return err
		}
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	err, known := d.folders[dir]
	if known {
		return err
	}
	info, err := d.root.Lstat(dir)
	if making && errors.Is(err, fs.ErrNotExist) {
		err = d.root.Mkdir(dir, 0o777)
	} else if err == nil && !info.IsDir() {
		err = fmt.Errorf("%s is in the way: it is a link or a file, where a folder is needed", shown(d.root, dir))
	}
	d.folders[dir] = err
	return err
}

// read returns a file's content. That of a link, a folder or a device is nil.
func (d *Dir) read(name string) ([]byte, error) {
	info, err := d.root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	return d.root.ReadFile(name)
}

// create writes a file that must not exist, even as a link, and leaves none if it fails.
func create(root *os.Root, name string, content []byte) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, root.Remove(name))
	}
	return nil
}
