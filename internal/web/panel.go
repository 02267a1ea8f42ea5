package web

import (
	"context"
	"crypto/hmac"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

// Panel serves the explorer to a frame in an editor. Such a frame gets no cookies, so the token is the first part
// of each address. Only who has that can frame a page. A Panel is safe for use by several goroutines.
type Panel struct {
	ctx      context.Context
	server   *Server
	listener net.Listener
	latest   func() *project.Project

	mutex         sync.Mutex
	shown, polled *project.Project
}

// NewPanel serves on a free port of this machine until ctx is cancelled. Open pages follow the snapshots that latest returns.
func NewPanel(ctx context.Context, latest func() *project.Project) (*Panel, error) {
	renderer, err := newRenderer(false)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	server := &Server{access: newAccess(NewKey(), ""), renderer: renderer, framed: true}
	p := &Panel{ctx: ctx, server: server, listener: listener, latest: latest}
	listening := httpServer(ctx, p.answer)
	context.AfterFunc(ctx, func() { _ = listening.Close() })
	go listening.Serve(listener) //nolint:errcheck // it ends only by Close
	return p, nil
}

// Address returns that of the page for a class of a snapshot; nothing if the class has no page.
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
	p.server.reading.Lock()
	defer p.server.reading.Unlock()
	page := p.server.Explorer().PageOf(class)
	if page == "" {
		return "", nil
	}
	return "http://" + p.listener.Addr().String() + "/" + p.server.access.token + "/" + string(page), nil
}

func (p *Panel) show(snapshot *project.Project) error {
	if snapshot == p.shown {
		return nil
	}
	exists := func(path string) bool { _, err := snapshot.Files.Stat(path); return err == nil }
	p.server.options.Paths = slices.DeleteFunc(p.server.options.Paths, func(path string) bool { return !exists(path) })
	if err := p.server.analyse(p.ctx, snapshot); err != nil {
		return err
	}
	p.shown = snapshot
	return nil
}

// follow shows the latest snapshot, once a page has asked for the version twice with no edit between.
func (p *Panel) follow() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	latest := p.latest()
	if latest == p.polled {
		_ = p.show(latest) // the old pages stay, and the editor shows what is wrong
	}
	p.polled = latest
}

func (p *Panel) answer(w http.ResponseWriter, r *http.Request) {
	access := p.server.access
	token, address, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if !hmac.Equal([]byte(token), []byte(access.token)) {
		http.Error(w, "Open this page from your editor.", http.StatusForbidden)
		return
	}
	if address == "version" {
		p.follow()
	}
	admitted := r.Clone(r.Context())
	admitted.URL.Path = "/" + address
	admitted.Header.Del("Cookie")
	admitted.AddCookie(&http.Cookie{Name: access.cookieName, Value: access.token})
	p.server.answer(w, admitted)
}
