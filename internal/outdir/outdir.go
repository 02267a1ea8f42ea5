// Package outdir keeps generated files in a folder that may hold others too. It replaces and deletes only what
// it wrote itself and nobody has edited since, and it follows no symbolic link within the folder.
package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"sync"
)

// Dir is a folder that is being brought up to date. Several goroutines may Write at once, each to its own paths.
type Dir struct {
	root    *os.Root
	before  manifest // never changed
	journal *os.File

	mutex   sync.Mutex
	after   manifest
	wanted  map[string]bool
	folders map[string]error // those that were looked at: nil if they are real folders
	spared  []string
}

// Open starts an update of a folder, which it makes if need be. Close it whether or not it is finished.
func Open(dir string) (*Dir, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	d := &Dir{root: root, after: manifest{}, wanted: map[string]bool{}, folders: map[string]error{".": nil}}
	if d.before, d.journal, err = openManifest(root); err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return d, nil
}

// Close releases the folder.
func (d *Dir) Close() {
	_ = d.journal.Close() // Finish may have closed it; its lines were written unbuffered
	_ = d.root.Close()
}

// Write gives the file at a path, with slashes, a content; or spares it, if it isn't ours to replace.
func (d *Dir) Write(name string, content []byte) error {
	if err := d.reach(path.Dir(name), true); err != nil {
		return err
	}
	want := digestOf(content)
	have, err := d.digest(name)
	switch ours := slices.Contains(d.before[name], have); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case have == want || !ours:
		d.settle(name, have, ours, have != want)
		return nil
	default:
		if err := d.root.Remove(name); err != nil { // writing in place would reach its hard links too
			return err
		}
	}
	// The entry comes first, so that a run that is cut short leaves no file of ours unclaimed.
	if _, err := d.journal.WriteString(entry(name, want)); err != nil {
		return err
	}
	d.settle(name, want, true, false)
	return create(d.root, name, content)
}

func (d *Dir) settle(name string, have digest, ours, spared bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.wanted[name] = true
	if ours {
		d.after[name] = []digest{have}
	} else if old := d.before[name]; old != nil { // it is ours again if the edit is undone
		d.after[name] = old
	}
	if spared {
		d.spared = append(d.spared, name)
	}
}

// Finish deletes our files that were not written this time. It returns, sorted, the paths at which
// Write found someone else's file, or an edited one, and left it as it was.
func (d *Dir) Finish() (spared []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(d.before)) {
		if d.wanted[name] || d.reach(path.Dir(name), false) != nil {
			continue
		}
		if have, err := d.digest(name); err == nil && slices.Contains(d.before[name], have) {
			if err := d.root.Remove(name); err != nil {
				return nil, err
			}
		}
	}
	if err := d.journal.Close(); err != nil { // Windows can't replace an open file
		return nil, err
	}
	slices.Sort(d.spared)
	return d.spared, d.after.save(d.root)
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

// digest returns that of a file. For a link, a folder or a device it is empty, which no manifest has.
func (d *Dir) digest(name string) (digest, error) {
	info, err := d.root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return "", err
	}
	content, err := d.root.ReadFile(name)
	return digestOf(content), err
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
