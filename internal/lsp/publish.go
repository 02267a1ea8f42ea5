package lsp

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/rules"
)

// publisher keeps the client's diagnostics up to date, and sends only what has changed.
type publisher struct {
	sender *sender

	mutex     sync.Mutex
	files     map[string]publication // by path: the open ones, and others that have diagnostics
	complaint string                 // about the settings, as last shown

	rest atomic.Int64 // the time.Duration to wait before checking the whole workspace
}

// maxRest bounds the wait, which is as long as the last whole check took. A small workspace is so checked at once,
// and a large one not between two quick keystrokes, where the work would be lost.
const maxRest = 200 * time.Millisecond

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

// pass checks a snapshot, unless ctx is cancelled first: the open files, each on its own, and then the workspace.
// The first part reads only what those files import, so its time doesn't grow with the workspace.
func (p *publisher) pass(ctx context.Context, now *snapshot) {
	s := newAnalyzer(ctx, now)
	open := slices.SortedFunc(maps.Keys(now.own), func(a, b string) int {
		return now.documents[b].serial - now.documents[a].serial
	})
	for _, path := range open {
		if ctx.Err() == nil {
			p.publish(s, path, p.preview(s, path))
		}
	}
	select {
	case <-ctx.Done():
		return
	case <-time.After(time.Duration(p.rest.Load())):
	}
	start := time.Now()
	if p.checkAll(s, open); ctx.Err() == nil {
		p.rest.Store(int64(min(time.Since(start), maxRest)))
	}
}

func (p *publisher) checkAll(s *analyzer, open []string) {
	checker, err := s.checker(s.everything)
	all := s.everything()
	if s.ctx.Err() != nil {
		return
	}
	byPath := map[string][]diagnostic{}
	if p.complainOnce(err); err == nil {
		for _, f := range checker.Check(all) {
			if f.Path != "" && s.documents[f.Path] == nil && s.checks(f.Path) {
				byPath[f.Path] = append(byPath[f.Path], s.diagnostic(f))
			}
		}
		for _, path := range open {
			for _, f := range s.findingsIn(checker, path) {
				byPath[path] = append(byPath[path], s.diagnostic(f))
			}
		}
	}
	for _, path := range p.paths(s.folder, byPath) {
		p.publish(s, path, byPath[path])
	}
}

// preview checks an open file without the rest of the workspace. Two rules look at the rest, and must not flicker.
// A finding that rests on a call in another file is kept by reading the files that it pointed at last time.
// One that a subclass elsewhere may excuse is left for the whole pass to bring up.
func (p *publisher) preview(s *analyzer, path string) (diagnostics []diagnostic) {
	p.mutex.Lock()
	var last []diagnostic
	for _, part := range p.files[path].parts {
		last = append(last, part.Diagnostics...)
	}
	p.mutex.Unlock()
	lookedAround := false
	checker, err := s.checker(func() *catalog.Catalog {
		lookedAround = true
		near := new(catalog.Catalog)
		for _, d := range last {
			for _, cited := range d.cites {
				near.Add(catalog.Of(s.analysis.Module(cited), true))
			}
		}
		return near
	})
	if err != nil {
		return nil
	}
	for _, f := range s.findingsIn(checker, path) {
		d := s.diagnostic(f)
		known := slices.ContainsFunc(last, func(old diagnostic) bool { return old.summary == d.summary })
		if rule, _ := rules.Named(f.Rule); known || !lookedAround || !rule.NeedsProject {
			diagnostics = append(diagnostics, d)
		}
	}
	return diagnostics
}

// paths returns, sorted, the files that have diagnostics now, and those that may have had some.
func (p *publisher) paths(folder string, now map[string][]diagnostic) []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	paths := slices.Collect(maps.Keys(now))
	for path, last := range p.files {
		if last.folder == folder {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// publish sends a file's diagnostics if they, or its text, have changed. A cancelled analyzer's mean nothing.
func (p *publisher) publish(s *analyzer, path string, diagnostics []diagnostic) {
	next := s.publication(path, diagnostics)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if s.ctx.Err() != nil {
		return
	}
	p.replace(p.files[path], next)
	if p.files[path] = next; s.documents[path] == nil && len(diagnostics) == 0 {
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
