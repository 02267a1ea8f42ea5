package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/mro/mro/internal/syntax"
)

// Files is where a project's files come from. Paths are absolute and clean.
// An implementation is safe for use by several goroutines.
type Files interface {
	// ReadFile returns a file's content, which the caller must not change.
	ReadFile(path string) ([]byte, error)
	// ReadDir returns a folder's entries, sorted by name.
	ReadDir(path string) ([]fs.DirEntry, error)
	// Stat describes a file or a folder, following links.
	Stat(path string) (fs.FileInfo, error)
}

// Disk is the machine's own file system.
type Disk struct{}

// ReadFile refuses, before reading it, what is not a regular file or is too large to be parsed.
func (Disk) ReadFile(path string) ([]byte, error) {
	content, err := readRegular(path)
	if err != nil {
		return nil, pathError(path, err)
	}
	return content, nil
}

// ReadDir implements Files.
func (Disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }

// Stat implements Files.
func (Disk) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

var errNotRegular = errors.New("not a regular file")

func checkReadable(regular bool, size int64) error {
	if !regular {
		return errNotRegular
	}
	if size > syntax.MaxFileSize {
		return fmt.Errorf("larger than the limit of %d MB", syntax.MaxFileSize>>20)
	}
	return nil
}

// pathError words a failure for users, who don't care which system call met it.
func pathError(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &fs.PathError{Op: "cannot read", Path: path, Err: err}
}

func isFile(files Files, path string) bool {
	info, err := files.Stat(path)
	return err == nil && !info.IsDir()
}

func isDir(files Files, path string) bool {
	info, err := files.Stat(path)
	return err == nil && info.IsDir()
}

func exists(files Files, path string) bool {
	_, err := files.Stat(path)
	return err == nil
}
