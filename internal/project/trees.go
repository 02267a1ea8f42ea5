package project

import (
	"errors"
	"sync"
	"weak"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// treeEntry is what the snapshots of a project know of one file.
type treeEntry struct {
	mutex sync.Mutex
	file  weak.Pointer[syntax.File]
	kept  *syntax.File // the same, once a snapshot that isn't transient has asked for it
	err   error

	wordsOnce sync.Once
	words     Vocabulary
}

func (p *Project) treeEntry(path string) *treeEntry {
	return p.trees.get(path, func() *treeEntry { return new(treeEntry) })
}

// Parse returns a file's tree, the same one each time. The error is for a file that can't be read;
// syntax errors are in the tree.
func (p *Project) Parse(path string) (*syntax.File, error) {
	t := p.treeEntry(path)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	file := t.file.Value()
	if file == nil && t.err == nil {
		t.err = errPanicked // this stays if reading does
		file, t.err = p.read(path)
		t.file = weak.Make(file)
	}
	if !p.transient {
		t.kept = file
	}
	if t.err != nil {
		return nil, files.ReadError(p.Display(path), t.err)
	}
	if p.Env.Version >= 14 {
		return file.WithStrictComments(), nil
	}
	return file, nil
}

var errPanicked = errors.New("mro failed on it")

func (p *Project) read(path string) (*syntax.File, error) {
	if text, ok := p.overlay().Buffers[path]; ok {
		return source.ParseText(path, text), nil
	}
	content, err := p.Files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return p.pool.parse(path, content), nil
}

// Transient returns the same snapshot, but for keeping a tree only while its callers use it. After that it reads the
// file again. So a pass over all files needs no more memory than one over a few.
func (p *Project) Transient() *Project {
	next := *p
	next.transient = true
	return &next
}
