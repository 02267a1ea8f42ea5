package browsertest

import (
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A Tab is a page in a browser, and the test that uses it. Its viewport starts at 1280 by 800.
type Tab struct {
	*testing.T
	Timeout time.Duration // how long a wait lasts before it fails the test

	session *session
	id      string
}

func newTab(t *testing.T, s *session) *Tab {
	tab := &Tab{T: t, Timeout: 30 * time.Second, session: s}
	var made struct{ UserContext, Context string }
	tab.must(s.send("browser.createUserContext", object{}, &made))
	tab.must(s.send("browsingContext.create", object{"type": "tab", "userContext": made.UserContext}, &made))
	tab.id = made.Context
	t.Cleanup(func() {
		for _, thrown := range s.uncaught {
			t.Errorf("uncaught in the page: %s", thrown)
		}
		tab.must(s.send("browser.removeUserContext", object{"userContext": made.UserContext}, nil))
		s.uncaught = nil
	})
	tab.Resize(1280, 800)
	return tab
}

func (t *Tab) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// do runs a command on this tab.
func (t *Tab) do(method string, params object, result any) {
	t.Helper()
	params["context"] = t.id
	t.must(t.session.send(method, params, result))
}

// FileURL returns the file:// address of a folder, with a slash at the end.
func FileURL(folder string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/")
	return (&url.URL{Scheme: "file", Path: path + "/"}).String()
}

// Open goes to an address, and waits until the page has loaded.
func (t *Tab) Open(address string) {
	t.Helper()
	// This returns once the new document is there. On a busy machine, Firefox may never answer a wait for "complete".
	t.do("browsingContext.navigate", object{"url": address, "wait": "none"}, nil)
	t.Holds("document.readyState", "complete")
}

// Reload is F5. It waits until the page has loaded.
func (t *Tab) Reload() {
	t.Helper()
	t.do("browsingContext.reload", object{"wait": "complete"}, nil)
}

// Back is the browser's Back button. It doesn't wait for the page.
func (t *Tab) Back() {
	t.Helper()
	t.do("browsingContext.traverseHistory", object{"delta": -1}, nil)
}

// Activate brings the tab to the front.
func (t *Tab) Activate() {
	t.Helper()
	t.do("browsingContext.activate", object{}, nil)
}

// tabs returns the ids of all that the browser has open.
func (t *Tab) tabs() (ids []string) {
	t.Helper()
	var tree struct{ Contexts []struct{ Context string } }
	t.must(t.session.send("browsingContext.getTree", object{"maxDepth": 0}, &tree))
	for _, tab := range tree.Contexts {
		ids = append(ids, tab.Context)
	}
	return ids
}

// Resize sets the size of the viewport, in CSS pixels.
func (t *Tab) Resize(width, height int) {
	t.Helper()
	t.do("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}}, nil)
}

// Screenshot saves the viewport as a PNG file.
func (t *Tab) Screenshot(path string) {
	t.Helper()
	var image struct{ Data []byte }
	t.do("browsingContext.captureScreenshot", object{}, &image)
	t.must(os.WriteFile(path, image.Data, 0o600))
}

// Eval returns the value of a JavaScript expression as a string. It awaits a promise.
func (t *Tab) Eval(expression string) string {
	t.Helper()
	value, err := t.eval(expression)
	t.must(err)
	return value
}

func (t *Tab) eval(expression string) (string, error) {
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := t.session.send("script.evaluate", object{
		"expression": "Promise.resolve(" + expression + ").then(String)", "awaitPromise": true, "target": object{"context": t.id},
	}, &reply)
	if reply.ExceptionDetails != nil {
		err = errors.New(reply.ExceptionDetails.Text)
	}
	return reply.Result.Value, err
}

// Holds waits until an expression has a value, as Eval gives it.
func (t *Tab) Holds(expression, want string) {
	t.Helper()
	t.await(expression, want, func() (string, error) { return t.eval(expression) })
}

// Shows waits until the visible elements that match a selector have these texts, with commas between.
func (t *Tab) Shows(selector, want string) {
	t.Helper()
	t.await(selector, want, func() (string, error) { return t.eval(visible(selector) + ".map(e => e.textContent)") })
}

// await polls through errors, as a page may be loading. The limit is only there to end a test that has failed.
func (t *Tab) await(what, want string, get func() (string, error)) {
	t.Helper()
	for limit := time.Now().Add(t.Timeout); ; time.Sleep(10 * time.Millisecond) {
		got, err := get()
		switch {
		case err == nil && got == want:
			return
		case time.Now().Before(limit):
			continue
		case err != nil:
			t.Fatalf("%s: %v", what, err)
		default:
			t.Fatalf("%s:\n got %q\nwant %q", what, got, want)
		}
	}
}

// visible returns an expression for the visible elements that match a selector. It throws while the page is loading.
func visible(selector string) string {
	return `(document.readyState == "complete" ? [...document.querySelectorAll(` + Quote(selector) + `)] : null).filter(e => e.checkVisibility())`
}

// Quote returns a text as a JavaScript string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // any string can be encoded
	return string(quoted)
}
