package edit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/source"
)

// Diff returns the change as a unified diff of the file's bytes.
func (c Change) Diff(p *project.Project) (string, error) {
	name := p.Display(c.File.Path)
	before, after, err := source.Encode(c.File, c.Text, p.Files.ReadFile)
	if err != nil {
		return "", fmt.Errorf("cannot change %s: %w", name, err)
	}
	return udiff.Unified(name, name, string(before), string(after)), nil
}

// Write saves all the changes, or none: one fix may span several files. If a file has changed since it was read or
// can't be written, or if the process is told to stop, it restores the files that it has written.
//
// It writes into each file rather than replace it. So the file keeps its mode, owner, links and extended attributes,
// and there is no temporary file to leave behind.
func Write(ctx context.Context, p *project.Project, changes []Change) error {
	rewrites := make([]rewrite, len(changes))
	for i, change := range changes {
		var err error
		if rewrites[i], err = change.prepare(p); err != nil {
			return undo(p, nil, cannotWrite(p, change.File.Path, err))
		}
	}
	ctx, stop := signal.NotifyContext(ctx, stopSignals...)
	defer stop()
	for i, r := range rewrites {
		if ctx.Err() != nil {
			return undo(p, rewrites[:i], context.Cause(ctx))
		}
		if err := r.run(); err != nil {
			return undo(p, rewrites[:i], cannotWrite(p, r.path, err))
		}
	}
	return nil
}

func cannotWrite(p *project.Project, path string, err error) error {
	if e, ok := err.(*fs.PathError); ok { //nolint:errorlint // only the outermost error repeats the path
		err = e.Err
	}
	return fmt.Errorf("cannot write %s: %w", p.Display(path), err)
}

// undo restores the files that have been written, and returns the cause with what has become of them.
func undo(p *project.Project, done []rewrite, cause error) error {
	var kept []string
	for _, r := range done {
		if (rewrite{r.path, r.after, r.before}).run() != nil {
			kept = append(kept, p.Display(r.path))
		}
	}
	switch {
	case len(kept) > 0:
		return fmt.Errorf("%w; could not undo the changes to %s", cause, strings.Join(kept, ", "))
	case errors.Is(cause, errHalfWritten):
		return cause
	}
	return fmt.Errorf("%w; no file was changed", cause)
}

var errHalfWritten = errors.New("it is left half written")

// rewrite turns a file's content from one thing into another.
type rewrite struct {
	path          string
	before, after []byte
}

// prepare finds all that can be known to stand against a change before any file is written.
func (c Change) prepare(p *project.Project) (r rewrite, err error) {
	r.path = c.File.Path
	if r.before, r.after, err = source.Encode(c.File, c.Text, p.Files.ReadFile); err != nil {
		return r, err
	}
	target, err := filepath.EvalSymlinks(r.path)
	if err != nil {
		return r, err
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return r, err
	case p.Installed(target) && !p.Installed(r.path):
		return r, errors.New("it is a link into an installed package")
	case p.Installed(target) && hasHardLinks(info):
		return r, errors.New("it is a hard link, which the installer may share with other environments")
	case info.Mode().Perm()&0o222 == 0:
		return r, errors.New("it is read-only")
	}
	now, err := os.ReadFile(target)
	if err == nil && !bytes.Equal(now, r.before) {
		err = source.ErrChanged
	}
	return r, err
}

// run compares and writes through one descriptor, with nothing in between. An editor that saves by renaming
// puts another file under the path, which is then never written.
func (r rewrite) run() (err error) {
	file, err := os.OpenFile(r.path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	now, err := io.ReadAll(file)
	switch {
	case err != nil:
		return err
	case bytes.Equal(now, r.after): // it has been written under another of its names
		return nil
	case !bytes.Equal(now, r.before):
		return source.ErrChanged
	}
	if err := overwrite(file, r.after); err != nil {
		return r.restore(file, err)
	}
	if !isStillAt(file, r.path) {
		return source.ErrChanged
	}
	return nil
}

func overwrite(file *os.File, content []byte) error {
	if _, err := file.WriteAt(content, 0); err != nil {
		return err
	}
	return file.Truncate(int64(len(content)))
}

// restore puts the old content back after a failed write. On a full disk that works, as it needs no more room.
func (r rewrite) restore(file *os.File, cause error) error {
	_ = overwrite(file, r.before) // it may fail past the last byte that was changed, so the content decides
	if now, err := os.ReadFile(r.path); err != nil || !bytes.Equal(now, r.before) {
		return fmt.Errorf("%w; %w", cause, errHalfWritten)
	}
	return cause
}

func isStillAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(opened, named)
}
