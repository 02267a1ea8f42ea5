package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/uri"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/syntax"
)

func (c *client) expectError(m incoming, code int) {
	c.Helper()
	if m.Error == nil || m.Error.Code != code || m.Result != nil {
		c.Errorf("got %s, %+v; want the error %d", m.Result, m.Error, code)
	}
}

func TestLifecycle(t *testing.T) {
	c := connect(t, nil)
	c.expectError(c.request("textDocument/hover", object{}), serverNotInitialized)
	c.notify("textDocument/didOpen", object{})
	c.initialize(object{"rootUri": c.uri("")})
	c.expectError(c.request("initialize", object{}), invalidRequest)
	if m := c.request("shutdown", nil); string(m.Result) != "null" {
		t.Errorf("shutdown gave %+v", m)
	}
	c.expectError(c.request("textDocument/hover", object{}), invalidRequest)
	c.notify("exit", nil)
	c.check(<-c.ended)

	c = start(t, nil)
	c.notify("exit", nil)
	if err := <-c.ended; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("exit without shutdown gave %v", err)
	}
}

func TestBadMessagesAreAnsweredOrSkipped(t *testing.T) {
	c := start(t, sources{"a.py": "class A: pass\n"})
	c.open("a.py")
	document := `"textDocument":{"uri":"` + c.uri("a.py") + `"}`
	for text, code := range map[string]int{
		frame(`{"id":1,`):                   parseError,
		frame(``):                           parseError,
		frame("\xff\x00"):                   parseError,
		frame(strings.Repeat("[", 1000000)): parseError,
		frame(`[]`):                         invalidRequest,
		frame(`{"id":"x","method":7}`):      invalidRequest,
		frame(`{"id":"x","method":"textDocument/rename"}`):                                         methodNotFound,
		frame(`{"id":"x","method":"$/what"}`):                                                      methodNotFound,
		frame(`{"id":"x","method":"textDocument/hover"}`):                                          invalidParams,
		frame(`{"id":"x","method":"textDocument/hover","params":{"position":"here"}}`):             invalidParams,
		frame(`{"method":"what/ever"}`):                                                            0,
		frame(`{"method":"$/cancelRequest","params":{"id":99}}`):                                   0,
		frame(`{"method":"textDocument/didChange","params":3}`):                                    0,
		frame(`{"method":"textDocument/didChange","params":{"textDocument":{"uri":"file:///x"}}}`): 0,
		frame(`{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:1"}}}`):  0,
		frame(`{"method":"textDocument/didChange","params":{` + document + `,"contentChanges":[
			{"range":{"start":{"line":9,"character":9},"end":{"line":-1,"character":-1}},"text":"#"}]}}`): 0,
		"stray words\r\n\r\n":                       0,
		"Content-Length: many\r\n\r\n{}":            0,
		"Content-Length: -2\r\n\r\n{}":              0,
		"Content-Length: 99999999999999\r\n\r\n{}":  0,
		"Content-Type: text/plain\r\n\r\n{\"a\":1}": 0,
		"Content-Length: 3\r\n\r\n{\"id\":1}":       parseError,
		"content-length:2\nContent-Type: x\n\n[]":   invalidRequest,
	} {
		if c.raw(text); code != 0 {
			c.expectError(c.response(), code)
		}
		if !strings.HasPrefix(c.hover("a.py", "class |A"), "MRO of a.A") {
			t.Errorf("no hover after %q", text)
		}
	}
	for _, uri := range []string{c.uri("missing.py"), c.uri(""), "untitled:1", "file://", "%", c.uri("a.py")} {
		params := object{"textDocument": object{"uri": uri}, "position": position{99, -1}, "range": textRange{}}
		if call[any](c, "textDocument/hover", params) != nil || call[any](c, "textDocument/codeAction", params) != nil {
			t.Errorf("an answer for %s", uri)
		}
	}
}

func TestAPanicOrACancellationFailsOnlyItsRequest(t *testing.T) {
	var out strings.Builder
	s := newServer(bufio.NewWriter(&out), project.Options{}, "")
	s.options.Getenv = func(string) string { return "" }
	s.initialize([]byte("0"), &initializeParams{RootURI: uri.File(t.TempDir()).String()})
	putQuestion(s, message{ID: []byte("1"), Params: []byte("{}")}, func(*responder, object) bool { panic("oops") })
	putQuestion(s, message{ID: []byte("2"), Params: []byte("{}")}, func(*responder, object) bool { return true })
	putQuestion(s, message{ID: []byte("3"), Params: []byte("{}")}, func(v *responder, _ object) bool { <-v.ctx.Done(); return true })
	s.notification(message{Method: "$/cancelRequest", Params: []byte(`{"id":3}`)})
	s.requests.Wait()
	for _, want := range []string{`{"error":{"code":-32603,"message":"internal error in mro: oops"},"id":1,`, `{"id":2,"jsonrpc":"2.0","result":true}`, `cancelled"},"id":3`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in %s", want, out.String())
		}
	}
}

func TestURIsAsEditorsSpellThem(t *testing.T) {
	for _, text := range []string{"file:///c%3A/mon%20caf%C3%A9/a.py", "file:///C:/mon%20caf%c3%a9/a.py", "file:///c:/mon café/a.py"} {
		if got := filePathOn(uri.PlatformWindows, text); got != `c:\mon café\a.py` {
			t.Errorf("%s is %q", text, got)
		}
	}
	if got := filePathOn(uri.PlatformWindows, "file://host/share/a.py"); got != `\\host\share\a.py` {
		t.Errorf("a share is %q", got)
	}

	c := start(t, sources{"a+b.py": ""})
	spelling := strings.NewReplacer("%C3%A9", "%c3%a9", "%2B", "+").Replace(c.uri("a+b.py"))
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": spelling, "text": "class A(int, int): pass"}})
	for len(c.diagnostics[spelling].Diagnostics) == 0 {
		c.next()
	}
}

func FuzzPositions(f *testing.F) {
	f.Add("a😀\r\n\ré\n\n𠮷")
	f.Fuzz(func(t *testing.T, text string) {
		file := syntax.ParseText("a.py", text)
		for i := range file.Text + "." {
			if !utf8.ValidString(text) || i > 0 && strings.HasPrefix(file.Text[i-1:], "\r\n") {
				continue
			}
			if at := positionOf(file, syntax.Pos(i)); at != endOf(file.Text[:i]) || offsetOf(file.Text, at) != i {
				t.Fatalf("byte %d is %v, which is byte %d", i, at, offsetOf(file.Text, at))
			}
		}
	})
}

// FuzzInput feeds a stream that stops short of initialize, so that it can name no file to read.
func FuzzInput(f *testing.F) {
	f.Add(frame(`{"id":1,"method":"shutdown"}`) + "Content-Length: 9\r\n\r\n{" + frame(`{"method":"exit"}`))
	f.Fuzz(func(t *testing.T, input string) {
		if strings.Contains(input, "initialize") {
			t.Skip()
		}
		var out strings.Builder
		_ = Serve(strings.NewReader(input), bufio.NewWriter(&out), project.Options{}, "")
		for sent := bufio.NewReader(strings.NewReader(out.String())); ; {
			frame, err := readFrame(sent)
			if errors.Is(err, io.EOF) {
				break
			}
			if !json.Valid(frame) || strings.Contains(string(frame), "internal error") {
				t.Fatalf("sent %q", frame)
			}
		}
	})
}
