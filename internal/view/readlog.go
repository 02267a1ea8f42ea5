package view

import (
	"sync"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/source"
)

// readLog notes which source files are read through it.
type readLog struct {
	files.FS
	mutex sync.Mutex
	paths []string
}

func (l *readLog) ReadFile(path string) ([]byte, error) {
	content, err := l.FS.ReadFile(path)
	if err == nil && source.KindOf(path) != source.Other {
		l.mutex.Lock()
		l.paths = append(l.paths, path)
		l.mutex.Unlock()
	}
	return content, err
}

// all returns the paths that have been read so far. The result must not be changed.
func (l *readLog) all() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.paths
}
