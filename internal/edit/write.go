package edit

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	udiff "github.com/aymanbagabas/go-udiff"

	"github.com/mro/mro/internal/project"
)

// encoded returns the file's bytes before and after the change.
func (c Change) encoded() (before, after []byte, err error) {
	if before, err = c.File.Encode(c.File.Text); err == nil {
		after, err = c.File.Encode(c.Text)
	}
	return before, after, err
}

// Diff returns the change as a unified diff of the file's bytes, under a name.
func (c Change) Diff(name string) (string, error) {
	before, after, err := c.encoded()
	if err != nil {
		return "", fmt.Errorf("cannot change %s: %w", name, err)
	}
	return udiff.Unified(name, name, string(before), string(after)), nil
}

// Write saves the changes. One fix may span several files, so it replaces none until it is ready to replace all.
// Each is replaced in one step, and keeps its mode, its owner and any link to it.
func Write(p *project.Project, changes []Change) error {
	var drafts []draft
	defer func() {
		for _, d := range drafts {
			_ = os.Remove(d.path) // it is gone already, unless something failed
		}
	}()
	for _, change := range changes {
		d, err := change.prepare(p)
		if d.path != "" {
			drafts = append(drafts, d)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w; no file was changed", p.Display(change.File.Path), err)
		}
	}
	for _, d := range drafts {
		if err := os.Rename(d.path, d.target); err != nil {
			return err
		}
	}
	return nil
}

// draft is a new file that is ready to take the place of the one beside it.
type draft struct{ path, target string }

func (c Change) prepare(p *project.Project) (d draft, err error) {
	before, after, err := c.encoded()
	if err != nil {
		return d, err
	}
	if d.target, err = filepath.EvalSymlinks(c.File.Path); err != nil {
		return d, err
	}
	if p.Installed(d.target) && !p.Installed(c.File.Path) {
		return d, errors.New("it is a link into an installed package")
	}
	info, err := os.Stat(d.target)
	if err != nil {
		return d, err
	}
	if info.Mode().Perm()&0o222 == 0 {
		return d, errors.New("it is read-only")
	}
	if now, err := p.Files.ReadFile(d.target); err != nil || !bytes.Equal(now, before) {
		return d, errors.New("it has changed since it was read")
	}
	file, err := os.CreateTemp(filepath.Dir(d.target), ".mro-*")
	if err != nil {
		return d, err
	}
	d.path = file.Name()
	_, err = file.Write(after)
	keepOwner(file, info)
	return d, errors.Join(err, file.Chmod(info.Mode()), file.Sync(), file.Close())
}
