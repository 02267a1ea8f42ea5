package lsp

import (
	"slices"
	"time"
)

// The disk is looked at after a second without a message, or less often if that takes over 1% of the time.
const (
	pollInterval = time.Second
	pollShare    = 100
)

// watcher looks for changes on the disk beside the main goroutine, as that takes a system call for each file.
type watcher struct {
	found   chan diskChanges
	pause   time.Duration
	looking bool
	again   bool // it was asked to while it was looking
}

type diskChanges struct {
	paths map[*folder][]string
	took  time.Duration
}

func newWatcher() watcher { return watcher{found: make(chan diskChanges, 1), pause: pollInterval} }

func (s *server) lookAtDisk() {
	w := &s.watcher
	if w.again = w.looking; w.looking || s.workspace == nil || s.shutDown {
		return
	}
	w.looking = true
	go func(folders []*folder) {
		start, paths := time.Now(), map[*folder][]string{}
		for _, f := range folders {
			paths[f] = f.disk.Changes()
		}
		w.found <- diskChanges{paths, time.Since(start)}
	}(s.workspace.folders)
}

func (s *server) followDisk(found diskChanges) {
	w := &s.watcher
	w.looking, w.pause = false, max(pollInterval, pollShare*found.took)
	for f, paths := range found.paths {
		if !s.shutDown && slices.Contains(s.workspace.folders, f) && f.changedOnDisk(paths) {
			s.open(f)
		}
	}
	if w.again {
		s.lookAtDisk()
	}
}

// didChangeWatchedFiles takes the named files in at once, so that the next request sees them.
func (s *server) didChangeWatchedFiles(params struct{ Changes []struct{ URI string } }) {
	for _, f := range s.workspace.folders {
		var paths []string
		for _, change := range params.Changes {
			if path := filePath(change.URI); path != "" && f.now.project != nil {
				paths = append(paths, f.now.project.Abs(path))
			}
		}
		if f.changedOnDisk(paths) {
			s.open(f)
		}
	}
	s.lookAtDisk()
}
