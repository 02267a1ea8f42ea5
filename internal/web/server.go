//go:build !js

package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/view"
)

// Server shows a project to the browsers on this machine that have its token.
type Server struct {
	options  project.Options
	disk     *files.WatchedDisk
	access   access
	renderer *renderer

	current atomic.Pointer[pages]
	playing sync.Mutex // held while the playground works out an answer
}

// NewServer analyses the options' Paths. Its pages mean nothing once ctx is cancelled.
func NewServer(ctx context.Context, options project.Options, key Key) (*Server, error) {
	s := &Server{options: options, disk: new(files.WatchedDisk)}
	s.options.Files = s.disk
	p, err := project.Open(s.options)
	if err != nil {
		return nil, err
	}
	s.access = newAccess(key, p.Root)
	if s.renderer, err = newRenderer(); err != nil {
		return nil, err
	}
	return s, s.analyse(ctx, p, options.Paths, "")
}

// analyse replaces the pages with those of a snapshot. They all show the warning, if there is one.
func (s *Server) analyse(ctx context.Context, p *project.Project, paths []string, warning string) error {
	explorer, err := view.New(ctx, p, paths)
	if err != nil {
		return err
	}
	snapshot := newPages(explorer, s.renderer, "")
	snapshot.frame.Warning = warning
	snapshot.frame.Version = strconv.FormatInt(time.Now().UnixNano(), 36) // a page also notices a server that was restarted
	if old := s.current.Load(); old != nil {
		explorer.Succeed(old.explorer)
	}
	s.current.Store(snapshot)
	return nil
}

// Explorer returns the current snapshot.
func (s *Server) Explorer() *view.Explorer { return s.current.Load().explorer }

// Address returns the one to open first, when the server is on a listener. It holds the secret token.
func (s *Server) Address(listener net.Listener) string {
	return "http://" + listener.Addr().String() + "/?token=" + s.access.token
}

// Serve answers on a listener, and follows edits, until ctx is cancelled. If the pages can't follow
// an edit in full, it reports why, and so do they.
func (s *Server) Serve(ctx context.Context, listener net.Listener, report func(error)) error {
	ctx, stop := context.WithCancel(ctx)
	server := httpServer(ctx, s.answer)
	var following sync.WaitGroup
	following.Go(func() {
		s.follow(ctx, report)
		_ = server.Close() // nothing that it was sending matters now
	})
	err := server.Serve(listener)
	stop()
	following.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func httpServer(ctx context.Context, answer http.HandlerFunc) *http.Server {
	guarded := func(w http.ResponseWriter, r *http.Request) {
		if !crash.Guard(ctx, nil, func() { answer(w, r) }) {
			http.Error(w, "mro has crashed on this page. Its terminal has the details.", http.StatusInternalServerError)
		}
	}
	return &http.Server{
		Handler:     http.NewCrossOriginProtection().Handler(http.HandlerFunc(guarded)),
		BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
	}
}

// answer replies to one request. Addresses are only ever looked up among the snapshot's pages, never on the disk.
func (s *Server) answer(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin") // source travels as scripts, which any site could include
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-cache")
	// Any other host name may be an attacker's, which resolves to this machine (DNS rebinding).
	if host := (&url.URL{Host: strings.ToLower(r.Host)}).Hostname(); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		http.Error(w, "mro serve answers only to localhost and its addresses.", http.StatusForbidden)
		return
	}
	p, address := s.current.Load(), cmp.Or(strings.ToLower(strings.TrimPrefix(r.URL.Path, "/")), "index.html")
	isStyling := address == p.frame.Styles || address == p.frame.Icon // the same for every project
	switch {
	case !s.access.admit(w, r) && !isStyling:
		send(w, http.StatusForbidden, ".html", p.framed(frame{Root: "/", Icon: p.frame.Icon, Styles: p.frame.Styles}, "locked page", "", nil))
	case r.Method == http.MethodPost && address == "playground/answer":
		s.play(w, r, p)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "This page can only be read.", http.StatusMethodNotAllowed)
	case address == "version":
		fmt.Fprint(w, p.frame.Version+"\n"+p.frame.Warning)
	case address == "playground":
		http.Redirect(w, r, "playground/", http.StatusFound)
	case address == "playground/":
		send(w, http.StatusOK, ".html", p.framed(p.frame, "playground page", "Playground", newPlaygroundPage()))
	default:
		sendPage(w, p, address)
	}
}

func sendPage(w http.ResponseWriter, p *pages, address string) {
	if found := p.at(address); found != nil {
		send(w, http.StatusOK, path.Ext(address), found)
	} else {
		send(w, http.StatusNotFound, ".html", p.missing(address))
	}
}

func send(w http.ResponseWriter, status int, extension string, p page) {
	content, err := p.content()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	// The system's own table may call a script plain text, which a browser would then refuse.
	kinds := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", kinds[extension]+"; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write(content) // the browser has moved on
}
