package lsp

import (
	"context"
	"reflect"
	"slices"
	"sync"
)

// publisher keeps the client's diagnostics up to date, and sends only what has changed.
type publisher struct {
	sender *sender

	mutex     sync.Mutex
	files     map[string]publication // by path: the open ones, and others that have diagnostics
	complaint string                 // about the settings, as last shown
}

// publication is what the client holds for one file.
type publication struct {
	folder string          // that sent it
	parts  []publishParams // for the file, or for each of its cells
}

func (s *snapshot) publication(path string, diagnostics []diagnostic) publication {
	p := publication{folder: s.folder}
	add := func(uri, cell string, version *int) {
		within := slices.DeleteFunc(append([]diagnostic{}, diagnostics...), func(d diagnostic) bool { return d.cell != cell })
		p.parts = append(p.parts, publishParams{uri, version, within})
	}
	if d := s.documents[path]; d == nil || !d.isNotebook {
		add(s.uri(path), "", s.version(path))
	}
	for _, c := range s.cells(path) {
		if c.isPython() {
			add(c.uri, c.uri, &c.version)
		}
	}
	return p
}

// paths returns the files for which a folder has something published.
func (p *publisher) paths(folder string) (paths []string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for path, last := range p.files {
		if last.folder == folder {
			paths = append(paths, path)
		}
	}
	return paths
}

// publish sends a file's diagnostics if they, or its text, have changed. Those of a cancelled pass mean nothing.
func (p *publisher) publish(ctx context.Context, s *snapshot, path string, diagnostics []diagnostic) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	last, published := p.files[path]
	hasNews := len(diagnostics) > 0 || s.own[path] || published && last.folder == s.folder
	if ctx.Err() != nil || !hasNews {
		return
	}
	next := s.publication(path, diagnostics)
	p.replace(last, next)
	if p.files[path] = next; !s.own[path] && len(diagnostics) == 0 {
		delete(p.files, path)
	}
}

// replace sends the parts that differ, and clears those that are gone.
func (p *publisher) replace(last, next publication) {
	const method = "textDocument/publishDiagnostics"
	for _, old := range last.parts {
		if len(old.Diagnostics) > 0 && !slices.ContainsFunc(next.parts, func(part publishParams) bool { return part.URI == old.URI }) {
			p.sender.notify(method, publishParams{URI: old.URI, Diagnostics: []diagnostic{}})
		}
	}
	for _, part := range next.parts {
		if !slices.ContainsFunc(last.parts, func(old publishParams) bool { return reflect.DeepEqual(old, part) }) {
			p.sender.notify(method, part)
		}
	}
}

// withdraw takes back the diagnostics of a folder that has left the workspace.
func (p *publisher) withdraw(folder string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for path, last := range p.files {
		if last.folder == folder {
			delete(p.files, path)
			p.replace(last, publication{})
		}
	}
}

func (p *publisher) complainOnce(err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err == nil {
		p.complaint = ""
	} else if p.complaint != err.Error() {
		p.complaint = err.Error()
		p.sender.complain(err)
	}
}
