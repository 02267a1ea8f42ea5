package web

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/outdir"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shop unpacks the test project, and returns the options that open it with no Python.
func shop(t testing.TB) project.Options {
	archive, err := txtar.ParseFile("testdata/shop.txtar")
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

// serve runs a server on loopback until the test ends, and returns its address.
func serve(t testing.TB, options project.Options) string {
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(stop)
	server, err := NewServer(ctx, options)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	done := make(chan error)
	go func() { done <- server.Serve(ctx, listener, func(err error) { t.Log(err) }) }()
	t.Cleanup(func() { must(t, <-done) })
	return "http://" + listener.Addr().String() + "/"
}

func newSite(t testing.TB, options project.Options) *Site {
	p, err := project.Open(options)
	must(t, err)
	site, err := NewSite(t.Context(), resolve.New(t.Context(), p), options.Paths, "")
	must(t, err)
	return site
}

// publish writes a site into a folder.
func publish(t testing.TB, options project.Options, folder string) {
	dir, err := outdir.Open(folder)
	must(t, err)
	defer dir.Close()
	must(t, newSite(t, options).Write(t.Context(), dir.Write))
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
