package web

import (
	"context"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/outdir"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/view"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func shop(t testing.TB) project.Options { return unpack(t, "shop.txtar") }

// unpack writes out a test project, and returns the options that open it with no Python.
func unpack(t testing.TB, name string) project.Options {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	must(t, err)
	options := project.Options{Dir: t.TempDir(), Getenv: func(string) string { return "" }}
	must(t, txtar.Write(archive, options.Dir))
	return options
}

func save(t testing.TB, options project.Options, name, text string) {
	path := filepath.Join(options.Dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

// served is a running server, and a client that has opened the address with its token.
type served struct {
	top, entrance string
	client        *http.Client
	stop          func()
}

// serve runs a server on loopback until the test ends.
func serve(t testing.TB, options project.Options) served { return serveWith(t, options, NewKey()) }

func serveWith(t testing.TB, options project.Options, key Key) served {
	return serveAt(t, options, key, "127.0.0.1:0")
}

func serveAt(t testing.TB, options project.Options, key Key, address string) served {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	server, err := NewServer(ctx, options, key)
	must(t, err)
	listener, err := net.Listen("tcp", address)
	must(t, err)
	done := make(chan error)
	go func() { done <- server.Serve(ctx, listener, func(err error) { t.Log(err) }) }()
	stop := sync.OnceFunc(func() { cancel(); must(t, <-done) })
	t.Cleanup(stop)
	jar, err := cookiejar.New(nil)
	must(t, err)
	s := served{"http://" + listener.Addr().String() + "/", server.Address(listener), &http.Client{Jar: jar}, stop}
	s.request(t, "GET", strings.TrimPrefix(s.entrance, s.top), "")
	return s
}

func newSite(t testing.TB, options project.Options) *Site { return newSiteWith(t, options, false) }

func newSiteWith(t testing.TB, options project.Options, noSource bool) *Site {
	explorer, err := view.NewPublic(t.Context(), options, noSource)
	must(t, err)
	site, err := NewSite(explorer, "")
	must(t, err)
	return site
}

// publish writes a site into a folder.
func publish(t testing.TB, options project.Options, folder string) outdir.Left {
	dir, err := outdir.Open(folder, Layout())
	must(t, err)
	defer dir.Close()
	must(t, newSite(t, options).Write(t.Context(), dir.Write))
	left, err := dir.Finish()
	must(t, err)
	return left
}

// eventually waits until something is as wanted. The limit is only there to end a test that has failed.
func eventually(t testing.TB, what, want string, got func() string) {
	t.Helper()
	for limit := time.Now().Add(15 * time.Second); got() != want; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("%s:\n got %q\nwant %q", what, got(), want)
		}
	}
}
