package files

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Separator is the separator of paths, as a string.
const Separator = string(filepath.Separator)

// Below returns the part of path after dir, which is empty for dir itself. Nothing is below "".
func Below(dir, path string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, dir)
	switch {
	case !ok || dir == "":
		return "", false
	case rest == "" || os.IsPathSeparator(dir[len(dir)-1]):
		return rest, true
	case os.IsPathSeparator(rest[0]):
		return rest[1:], true
	}
	return "", false
}

// Within reports whether path is dir or is below it.
func Within(dir, path string) bool {
	_, ok := Below(dir, path)
	return ok
}

// Child is filepath.Join for a clean folder and a plain name, without the cost of cleaning.
func Child(dir, name string) string {
	return strings.TrimSuffix(dir, Separator) + Separator + name
}

// Parent is filepath.Dir for a clean path, without the cost of cleaning.
func Parent(path string) string {
	if i := strings.LastIndexByte(path, filepath.Separator); i > len(filepath.VolumeName(path)) {
		return path[:i]
	}
	return filepath.Dir(path)
}

// Upward yields dir and then each folder above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && Parent(dir) != dir {
			dir = Parent(dir)
		}
	}
}

// Absolute returns the clean path that path stands for in the folder dir.
func Absolute(dir, path string) string {
	switch {
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case path != "" && os.IsPathSeparator(path[0]): // on Windows, a path from the top of the current drive
		return filepath.Join(filepath.VolumeName(dir), path)
	}
	return filepath.Join(dir, path)
}
