package project

import (
	"hash/maphash"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"weak"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// Pool lets the projects that are opened with it share the trees of files with equal path and content.
// It keeps a tree only while one of them does.
type Pool struct {
	seed  maphash.Seed
	trees memo[poolKey, *pooledTree]
}

type pooledTree struct {
	mutex sync.Mutex
	file  weak.Pointer[syntax.File]
}

type poolKey struct {
	path string
	hash uint64
}

// NewPool returns an empty pool.
func NewPool() *Pool { return &Pool{seed: maphash.MakeSeed()} }

func (pool *Pool) parse(path string, content []byte) *syntax.File {
	if pool == nil {
		return source.Parse(path, content)
	}
	t := pool.trees.get(poolKey{path, maphash.Bytes(pool.seed, content)}, func() *pooledTree { return new(pooledTree) })
	t.mutex.Lock()
	defer t.mutex.Unlock()
	file := t.file.Value()
	if file == nil {
		file = source.Parse(path, content)
		t.file = weak.Make(file)
	}
	return file
}

// Changed returns a snapshot that reads the given files and folders afresh, and shares all else with p.
// The settings and the environment stay as they are: Open reads those.
func (p *Project) Changed(paths ...string) *Project {
	next := *p
	next.trees = p.trees.without(func(file string) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return files.Within(path, file) })
	})
	next.listings = p.listings.without(func(dir string) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return files.Within(path, dir) || files.Within(dir, path) })
	})
	next.layout = newLayout()
	return &next
}

// WithBuffer returns a snapshot in which an editor's unsaved text stands for the file at path.
func (p *Project) WithBuffer(path, text string) *Project {
	return p.WithBuffers(map[string]string{path: text})
}

// WithBuffers is WithBuffer for several files, by path.
func (p *Project) WithBuffers(texts map[string]string) *Project {
	next := *p
	unlisted := slices.DeleteFunc(slices.Collect(maps.Keys(texts)), func(path string) bool {
		return p.list(filepath.Dir(path)).has(filepath.Base(path))
	})
	if len(unlisted) > 0 { // only a new file changes its folder
		next = *p.Changed(unlisted...)
	}
	next.trees = next.trees.without(func(file string) bool { _, replaced := texts[file]; return replaced })
	buffers := map[string]string{}
	maps.Copy(buffers, p.overlay().Buffers)
	maps.Copy(buffers, texts)
	next.Files = files.Overlay{Base: p.overlay().Base, Buffers: buffers}
	return &next
}

// WithoutBuffer returns a snapshot in which path is the saved file again.
func (p *Project) WithoutBuffer(path string) *Project {
	next, buffers := p.Changed(path), maps.Clone(p.overlay().Buffers)
	delete(buffers, path)
	next.Files = files.Overlay{Base: p.overlay().Base, Buffers: buffers}
	return next
}

func (p *Project) overlay() files.Overlay {
	if overlay, ok := p.Files.(files.Overlay); ok {
		return overlay
	}
	return files.Overlay{Base: p.Files}
}

// Configures reports whether a change to path may change the settings or the environment, which only Open reads.
func Configures(path string) bool {
	names := []string{"pyproject.toml", "src", "site-packages", ".venv", "venv", "env", ".pixi", ".pdm-python", "poetry.lock", "Pipfile.lock"}
	return slices.Contains(names, filepath.Base(path)) ||
		slices.Contains([]string{".pth", ".egg-link"}, filepath.Ext(path))
}
