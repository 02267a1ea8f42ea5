package project

import (
	"hash/maphash"
	"maps"
	"slices"

	"github.com/mro/mro/internal/syntax"
)

type parsed struct {
	file *syntax.File
	err  error
}

// Parse returns a file's tree, the same one each time. The error is for a file that can't be read;
// syntax errors are in the tree.
func (p *Project) Parse(path string) (*syntax.File, error) {
	result := p.parses.get(path, func() parsed {
		if text, ok := p.overlay().Buffers[path]; ok {
			return parsed{file: syntax.ParseText(path, text)}
		}
		source, err := p.Files.ReadFile(path)
		if err != nil {
			return parsed{err: pathError(p.Display(path), err)}
		}
		return parsed{file: p.pool.parse(path, source)}
	})
	return result.file, result.err
}

// Pool lets the projects that are opened with it share the trees of files with equal path and content.
// It keeps every tree, so it suits a comparison, not an editor's session.
type Pool struct {
	seed  maphash.Seed
	trees memo[poolKey, *syntax.File]
}

type poolKey struct {
	path string
	hash uint64
}

// NewPool returns an empty pool.
func NewPool() *Pool { return &Pool{seed: maphash.MakeSeed()} }

func (pool *Pool) parse(path string, source []byte) *syntax.File {
	if pool == nil {
		return syntax.Parse(path, source)
	}
	key := poolKey{path, maphash.Bytes(pool.seed, source)}
	return pool.trees.get(key, func() *syntax.File { return syntax.Parse(path, source) })
}

// Changed returns a snapshot that reads the given files and folders afresh, and shares all else with p.
// The settings and the environment stay as they are: Open reads those.
func (p *Project) Changed(paths ...string) *Project {
	next := *p
	next.parses = p.parses.without(func(file string) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return within(path, file) })
	})
	next.listings = p.listings.without(func(dir string) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return within(path, dir) || within(dir, path) })
	})
	next.homes = new(memo[string, home])
	return &next
}

// WithBuffer returns a snapshot in which an editor's unsaved text stands for the file at path.
func (p *Project) WithBuffer(path, text string) *Project {
	next, buffers := p.changingBuffer(path)
	if _, open := buffers[path]; open { // a keystroke changes no folder
		next.listings, next.homes = p.listings, p.homes
	}
	buffers[path] = text
	return next
}

// WithoutBuffer returns a snapshot in which path is the saved file again.
func (p *Project) WithoutBuffer(path string) *Project {
	next, buffers := p.changingBuffer(path)
	delete(buffers, path)
	return next
}

// changingBuffer returns a snapshot that has forgotten path, and its own copy of the buffers.
func (p *Project) changingBuffer(path string) (*Project, map[string]string) {
	overlay, buffers := p.overlay(), map[string]string{}
	maps.Copy(buffers, overlay.Buffers)
	next := p.Changed(path)
	next.Files = Overlay{overlay.Base, buffers}
	return next, buffers
}

func (p *Project) overlay() Overlay {
	if overlay, ok := p.Files.(Overlay); ok {
		return overlay
	}
	return Overlay{Base: p.Files}
}
