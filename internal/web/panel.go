//go:build !js

package web

import (
	"context"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

// Panel is the explorer for an editor, which supplies the snapshots. The editor reads the pages itself, or has them
// served to a browser. A Panel is safe for use by several goroutines.
type Panel struct {
	ctx    context.Context
	latest func() *project.Project

	mutex         sync.Mutex
	server        *Server
	listener      net.Listener // nil until URL is called
	shown, polled *project.Project
}

// NewPanel returns one that lasts until ctx is cancelled. Its pages follow the snapshots that latest returns.
func NewPanel(ctx context.Context, latest func() *project.Project) (*Panel, error) {
	renderer, err := newRenderer()
	return &Panel{ctx: ctx, latest: latest, server: &Server{access: newAccess(NewKey(), ""), renderer: renderer}}, err
}

// Address returns, from the top, that of the page for a class of a snapshot; nothing if the class has no page.
// From then on, the pages cover the paths too.
func (p *Panel) Address(snapshot *project.Project, paths []string, class *resolve.Class) (string, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, path := range paths {
		if covered := &p.server.options.Paths; !slices.Contains(*covered, path) {
			*covered, p.shown = append(*covered, path), nil
		}
	}
	if err := p.show(snapshot); err != nil {
		return "", err
	}
	return string(p.server.Explorer().PageOf(class)), nil
}

// Read returns what a static site would have at an address, or nil. For a page of source, it gives the file too.
func (p *Panel) Read(address string) (content []byte, file string, err error) {
	if err := p.showLatest(); err != nil {
		return nil, "", err
	}
	static := *p.server.current.Load()
	static.frame.Version = ""
	address = strings.ToLower(address)
	found := static.at(address)
	if found == nil {
		return nil, "", nil
	}
	content, err = found.content()
	return content, static.explorer.PathAt(address), err
}

// URL serves the pages as a Server does, on a free port, and returns where an address is there. It holds the token.
func (p *Panel) URL(address string) (string, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.listener == nil {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return "", err
		}
		server := httpServer(p.ctx, p.answer)
		context.AfterFunc(p.ctx, func() { _ = server.Close() })
		go server.Serve(listener) //nolint:errcheck // it ends only by Close
		p.listener = listener
	}
	return "http://" + p.listener.Addr().String() + "/" + address + "?token=" + p.server.access.token, nil
}

func (p *Panel) showLatest() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.show(p.latest())
}

func (p *Panel) show(snapshot *project.Project) error {
	if snapshot == p.shown {
		return nil
	}
	isGone := func(path string) bool { return !files.Exists(snapshot.Files, path) }
	p.server.options.Paths = slices.DeleteFunc(p.server.options.Paths, isGone)
	if err := p.server.analyse(p.ctx, snapshot, p.server.options.Paths, ""); err != nil {
		return err
	}
	p.shown = snapshot
	return nil
}

func (p *Panel) answer(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/version" && p.server.access.admit(w, r) {
		p.follow()
	}
	p.server.answer(w, r)
}

// follow shows the latest snapshot, once a page has asked for the version twice with no edit between.
func (p *Panel) follow() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	latest := p.latest()
	if latest == p.polled {
		if err := p.show(latest); err != nil {
			p.server.warn(err)
		}
	}
	p.polled = latest
}
