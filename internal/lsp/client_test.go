package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/uri"

	"github.com/mro/mro/internal/project"
)

// client plays an editor, against a server at the other end of two pipes.
type client struct {
	testing.TB
	dir      string
	in       io.WriteCloser
	incoming chan incoming
	ended    chan error

	lastID      int
	buffers     map[string]string // by name
	versions    map[string]int
	diagnostics map[string]publishParams // the latest, by URI
	heard       []incoming               // the notifications and requests
	settings    map[string]object        // by the URI of a folder
	variables   map[string]string        // the server's environment; set it before initialize
}

type incoming = message

type sources = map[string]string

func modernEditor() object {
	return object{
		"workspace": object{"workspaceEdit": object{"documentChanges": true}},
		"textDocument": object{
			"hover":              object{"contentFormat": []string{"markdown", "plaintext"}},
			"publishDiagnostics": object{"relatedInformation": true},
			"codeAction":         object{"codeActionLiteralSupport": object{}, "isPreferredSupport": true},
		},
	}
}

// newClient writes the files into a folder with an awkward name. It returns what a server that sees no Python needs.
func newClient(t testing.TB, contents sources) (*client, io.WriteCloser, project.Options) {
	responses, out := io.Pipe()
	c := &client{
		TB: t, dir: filepath.Join(t.TempDir(), "mon café #1 100%"), incoming: make(chan incoming, 1<<12), ended: make(chan error, 1),
		buffers: sources{}, versions: map[string]int{}, diagnostics: map[string]publishParams{}, variables: map[string]string{},
	}
	c.write("pyproject.toml", "")
	for name, text := range contents {
		c.write(name, text)
	}
	go func() {
		defer close(c.incoming)
		for reader := bufio.NewReader(responses); ; {
			var m incoming
			if frame, err := readFrame(reader); err != nil || json.Unmarshal(frame, &m) != nil {
				return
			}
			c.incoming <- m
		}
	}()
	t.Cleanup(func() {
		_ = c.in.Close()
		for m := range c.incoming {
			c.hear(m)
		}
		c.check(<-c.ended)
	})
	return c, out, project.Options{PythonVersion: "3.13", Platform: "linux", Getenv: func(name string) string { return c.variables[name] }}
}

func connect(t testing.TB, contents sources) *client {
	c, out, options := newClient(t, contents)
	requests, in := io.Pipe()
	c.in = in
	go func() {
		c.ended <- Serve(requests, bufio.NewWriter(out), options, "1.2")
		close(c.ended)
		_ = out.Close()
	}()
	return c
}

// stepped is a client that plays the server's main goroutine too, and so decides when a pass starts, and knows when it ends.
type stepped struct {
	*client
	server *server
	out    io.Closer
}

func connectStepped(t testing.TB, contents sources) *stepped {
	c, out, options := newClient(t, contents)
	s := &stepped{c, newServer(bufio.NewWriter(out), options, "1.2"), out}
	c.in = s
	return s
}

func (s *stepped) Write(framed []byte) (int, error) {
	_, body, _ := bytes.Cut(framed, []byte("\r\n\r\n"))
	s.server.receive(body)
	return len(framed), nil
}

func (s *stepped) Close() error {
	s.server.finish()
	close(s.ended)
	return s.out.Close()
}

// settle lets the passes finish, and hears all that they have sent.
func (s *stepped) settle() {
	s.server.startPasses()
	s.server.passes.Wait()
	s.request("$/flush", nil)
	s.heard = nil
}

func start(t testing.TB, contents sources) *client {
	c := connect(t, contents)
	c.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor()})
	return c
}

func (c *client) initialize(params object) {
	call[object](c, "initialize", params)
	c.notify("initialized", object{})
}

func (c *client) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *client) write(name, text string) {
	path := filepath.Join(c.dir, name)
	c.check(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
}

func (c *client) text(name string) string {
	if text, open := c.buffers[name]; open {
		return text
	}
	text, err := os.ReadFile(filepath.Join(c.dir, name))
	c.check(err)
	return string(text)
}

func (c *client) uri(name string) string { return uri.File(filepath.Join(c.dir, name)).String() }

func (c *client) name(uri string) string {
	name, err := filepath.Rel(c.dir, filePath(uri))
	c.check(err)
	return filepath.ToSlash(name)
}

func (c *client) raw(text string) {
	_, err := io.WriteString(c.in, text)
	c.check(err)
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func (c *client) send(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	c.check(err)
	c.raw(frame(string(body)))
}

func (c *client) notify(method string, params any) {
	c.send(object{"method": method, "params": params})
}

func (c *client) next() incoming {
	c.Helper()
	select {
	case m, ok := <-c.incoming:
		if !ok {
			c.Fatal("the server has ended")
		}
		c.hear(m)
		c.answer(m)
		return m
	case <-time.After(20 * time.Second):
		c.Fatalf("the server is silent; its diagnostics are %+v", c.diagnostics)
	}
	panic("unreachable")
}

func (c *client) hear(m incoming) {
	if m.Method != "" {
		c.heard = append(c.heard, m)
	}
	if m.Method == "textDocument/publishDiagnostics" {
		var params publishParams
		c.check(json.Unmarshal(m.Params, &params))
		c.diagnostics[params.URI] = params
	}
	if m.Method == "window/logMessage" && strings.Contains(string(m.Params), "internal error") {
		c.Errorf("%s", m.Params)
	}
}

// answer responds to a request from the server.
func (c *client) answer(m incoming) {
	if m.ID == nil || m.Method == "" {
		return
	}
	var result []object
	if m.Method == "workspace/configuration" {
		var params struct{ Items []configurationItem }
		c.check(json.Unmarshal(m.Params, &params))
		for _, item := range params.Items {
			result = append(result, c.settings[item.ScopeURI])
		}
	}
	c.send(object{"id": m.ID, "result": result})
}

// awaitMessage returns the parameters of the server's first message with a method, and forgets what has been heard.
func (c *client) awaitMessage(method string) string {
	c.Helper()
	for ; ; c.next() {
		if i := slices.IndexFunc(c.heard, func(m incoming) bool { return m.Method == method }); i >= 0 {
			defer func() { c.heard = nil }()
			return string(c.heard[i].Params)
		}
	}
}

func (c *client) response() incoming {
	c.Helper()
	for {
		if m := c.next(); m.Method == "" {
			return m
		}
	}
}

func (c *client) request(method string, params any) incoming {
	c.Helper()
	c.lastID++
	c.send(object{"id": c.lastID, "method": method, "params": params})
	m := c.response()
	if string(m.ID) != fmt.Sprint(c.lastID) {
		c.Fatalf("%s got the response %+v", method, m)
	}
	return m
}

func call[Result any](c *client, method string, params any) (result Result) {
	c.Helper()
	m := c.request(method, params)
	if m.Error != nil {
		c.Fatalf("%s: %s", method, m.Error.Message)
	}
	c.check(json.Unmarshal(m.Result, &result))
	return result
}

func (c *client) open(name string) {
	c.buffers[name] = c.text(name)
	c.versions[name]++
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "version": c.versions[name], "text": c.buffers[name]}})
}

func (c *client) close(name string) {
	delete(c.buffers, name)
	c.notify("textDocument/didClose", object{"textDocument": object{"uri": c.uri(name)}})
}

// replace edits the first occurrence of old in an open file.
func (c *client) replace(name, old, with string) {
	within := textRange{c.position(name, "|"+old), c.position(name, old+"|")}
	c.buffers[name] = strings.Replace(c.buffers[name], old, with, 1)
	c.change(name, object{"range": within, "text": with})
}

func (c *client) change(name string, changes ...object) {
	c.versions[name]++
	c.notify("textDocument/didChange", object{"textDocument": object{"uri": c.uri(name), "version": c.versions[name]}, "contentChanges": changes})
}

func unixLines(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

// endOf is the tests' own account of positions.
func endOf(text string) position {
	text = unixLines(text)
	return position{strings.Count(text, "\n"), len(utf16.Encode([]rune(text[strings.LastIndexByte(text, '\n')+1:])))}
}

// position finds a piece of a file's text, in which | marks the spot.
func (c *client) position(name, piece string) position {
	c.Helper()
	before, after, _ := strings.Cut(piece, "|")
	text := c.text(name)
	i := strings.Index(text, before+after)
	if i < 0 {
		c.Fatalf("%s has no %q", name, piece)
	}
	return endOf(text[:i+len(before)])
}

func (c *client) at(name, piece string) object {
	c.Helper()
	return object{"textDocument": object{"uri": c.uri(name)}, "position": c.position(name, piece)}
}

// quote spells a place on one line as "file:line text".
func (c *client) quote(uri string, within textRange) string {
	line := utf16.Encode([]rune(strings.Split(unixLines(c.text(c.name(uri))), "\n")[within.Start.Line]))
	return fmt.Sprintf("%s:%d %s", c.name(uri), within.Start.Line+1, string(utf16.Decode(line[within.Start.Character:within.End.Character])))
}

// await waits until a file's current text has diagnostics with just these rules.
func (c *client) await(name string, rules ...string) []diagnostic {
	c.Helper()
	for ; ; c.next() {
		latest, published := c.diagnostics[c.uri(name)]
		_, open := c.buffers[name]
		current := !open && latest.Version == nil || open && latest.Version != nil && *latest.Version == c.versions[name]
		if published && current && slices.EqualFunc(latest.Diagnostics, rules, func(d diagnostic, rule string) bool { return d.Code == rule }) {
			return latest.Diagnostics
		}
	}
}

func (c *client) expect(what string, got []string, want ...string) {
	c.Helper()
	if !slices.Equal(got, want) {
		c.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}
