package web

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/view"
)

func (s served) request(t testing.TB, method, address, body string, headers ...string) (status int, text string, header http.Header) {
	r, err := http.NewRequestWithContext(t.Context(), method, s.top+address, strings.NewReader(body))
	must(t, err)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := s.client.Do(r)
	must(t, err)
	content, err := io.ReadAll(response.Body)
	must(t, err)
	must(t, response.Body.Close())
	return response.StatusCode, string(content), response.Header
}

// await waits until a page has some text, or no longer has it.
func (s served) await(t testing.TB, address, text string, want bool) {
	t.Helper()
	eventually(t, text+" in /"+address, strconv.FormatBool(want), func() string {
		_, page, _ := s.request(t, "GET", address, "")
		return strconv.FormatBool(strings.Contains(page, text))
	})
}

func play(t testing.TB, server served, code string) (status int, text string) {
	status, text, _ = server.request(t, "POST", "playground/answer", url.Values{"code": {code}}.Encode())
	return status, text
}

func TestPagesSayWhatIsKnown(t *testing.T) {
	server := serve(t, shop(t))
	for address, wants := range map[string][]string{
		"":                                {"inconsistent-mro", "skipped-method", `href="class/shop.letters.a.html"`},
		"class/shop.faults.checkout.html": {"its bases disagree about Cached and Audited", "<b>Fix</b>"},
		"class/shop.faults.express.html":  {"Checkout cannot be created"},
		"class/shop.faults.far.html":      {"partial: a best guess", "elsewhere"},
		"class/shop.faults.payroll.html":  {"skipped-method", "never runs", "write class Payroll(LoginRequired, View)</p><p class=effect>Payroll.dispatch"},
		"class/shop.storage.Storage.html": {"Direct subclasses", "shop.store.validated.html"},
		"class/builtins.object.html":      {"__init_subclass__"},
		"source/shop.letters.html":        {`data-source="shop.letters.`},
	} {
		status, text, _ := server.request(t, "GET", address, "")
		for _, want := range wants {
			if status != http.StatusOK || !strings.Contains(text, want) {
				t.Errorf("/%s (status %d) lacks %q", address, status, want)
			}
		}
	}
}

func TestOnlyAnalysedSourceIsServed(t *testing.T) {
	server := serve(t, shop(t))
	for _, address := range []string{
		"notes.txt", "shop/secrets.py", "source/shop.secrets.html", "source/shop.secrets.js", "source/../notes.txt",
		"assets/..%2f..%2fnotes.txt", "assets/../templates/class.html", "class/shop.letters.a.js", "class/", "class/.html",
	} {
		if status, text, _ := server.request(t, "GET", address, ""); status != http.StatusNotFound || strings.Contains(text, "a private") {
			t.Errorf("/%s: status %d", address, status)
		}
	}
}

// Every request goes to the test's own server; only its headers vary.
func TestOtherSitesAreRefused(t *testing.T) {
	server := serve(t, shop(t))
	for host, want := range map[string]int{
		"localhost:9000": 200, "LOCALHOST": 200, "127.0.0.1": 200, "[::1]:7303": 200,
		"shop.example": 403, "localhost.example:7303": 403, "127.0.0.1.example": 403,
	} {
		if status, _, _ := server.request(t, "GET", strings.TrimPrefix(server.entrance, server.top), "", "Host", host); status != want {
			t.Errorf("Host %s: status %d, want %d", host, status, want)
		}
	}
	if status, _, _ := server.request(t, "POST", "playground/answer", "code=A", "Sec-Fetch-Site", "cross-site"); status != http.StatusForbidden {
		t.Errorf("another site's form: status %d", status)
	}
	if _, _, header := server.request(t, "GET", "assets/classes.js", ""); header.Get("Cross-Origin-Resource-Policy") != "same-origin" {
		t.Error("another site could include the source as a script")
	}
}

func init() { longestAnswer = time.Minute }

func TestPlayground(t *testing.T) {
	server := serve(t, shop(t))
	var chain strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&chain, "C%d(C%d) ", i+1, i)
	}
	for _, c := range []struct {
		code, want string
		status     int
	}{
		{"A(B", "line 1, column", 200},
		{"class A(:", "line 1, column 9", 200},
		{"", "There is no class yet", 200},
		{"Ａ（Ｂ，Ｃ）", "They agree here", 200},
		{"from shop.store import Store\nclass Mine(Store): pass", `href="../class/shop.store.store.html"`, 200},
		{chain.String(), "too many ancestors", 200},
		{strings.Repeat("#", longestCode+1), "up to 64 KB", 413},
		{strings.Repeat("#", 2*longestCode), "up to 64 KB", 413},
	} {
		if status, text := play(t, server, c.code); status != c.status || !strings.Contains(text, c.want) {
			t.Errorf("%.40q: status %d, want %d and %q in %.300s", c.code, status, c.status, c.want, text)
		}
	}
}

func TestExamplesShowWhatTheirTitlesSay(t *testing.T) {
	server := serve(t, shop(t))
	wants := []string{
		"&#34;blocker&#34;", "→ Validated → Storage", "They disagree,", "its bases disagree", "which is a subclass of Animal",
		"skipped-method", "metaclass-conflict", "most_common",
	}
	for i, e := range view.Examples() {
		if _, text := play(t, server, e.Code); !strings.Contains(text, wants[i]) {
			t.Errorf("%s: the answer lacks %q", e.Title, wants[i])
		}
	}
}

func TestPlaygroundReadsOnlyWhatImportsReach(t *testing.T) {
	options, outside := shop(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(outside, "hidden.py"), []byte("class Hidden:\n    private_word = 1\n"), 0o600))
	relative, err := filepath.Rel(options.Dir, outside)
	must(t, err)
	server := serve(t, options)
	for _, code := range []string{
		"import sys\nsys.path.insert(0, " + strconv.Quote(outside) + ")\nimport hidden",
		"import importlib\nhidden = importlib.import_module(" + strconv.Quote(filepath.Join(outside, "hidden")) + ")",
		"hidden = __import__(" + strconv.Quote(filepath.Join(relative, "hidden")) + ")",
		"import shop\nshop.__path__.append(" + strconv.Quote(outside) + ")\nfrom shop import hidden",
		"__path__ = [" + strconv.Quote(outside) + "]\nfrom . import hidden",
	} {
		if _, text := play(t, server, code+"\nclass Mine(hidden.Hidden): pass\n"); strings.Contains(text, "private_word") || !strings.Contains(text, "a best guess") {
			t.Errorf("%s\nreached a file that is not on the search path", code)
		}
	}
}

func TestServerFollowsEdits(t *testing.T) {
	options := shop(t)
	server := serve(t, options)
	await := func(address, text string, want bool) { t.Helper(); server.await(t, address, text, want) }
	save(t, options, "shop/new/deep.py", "class Fresh: pass\n")
	await("", "Fresh", true)
	save(t, options, "shop/new/deep.py", "class Fresh(dict): pass\n")
	await("class/shop.new.deep.fresh.html", "setdefault", true)
	save(t, options, "shop/tools.py", "def tool(self): return 'old'\n")
	save(t, options, "shop/new/deep.py", "from ..tools import tool\nclass Fresh:\n    use = tool\n")
	await("class/shop.new.deep.fresh.html", "source/shop.tools.html", true)
	save(t, options, "shop/tools.py", "def tool(self): return 'newer'\n")
	await("source/shop.tools.html", "shop.tools."+string(view.Fingerprint([]byte("def tool(self): return 'newer'\n"))), true)
	save(t, options, "pyproject.toml", "[tool.mro]\npython-version = \"3.11\"\n")
	await("", "Python 3.11", true)
	must(t, os.RemoveAll(filepath.Join(options.Dir, "shop/new")))
	await("", "Fresh", false)
}

func TestClutterIsNoEdit(t *testing.T) {
	for name, want := range map[string]bool{
		"a.py": false, "a.pyi": false, "a.ipynb": false, "notes.md": true, "package": false, ".gitignore": false, "pyproject.toml": false,
		".a.py.swp": true, "a.py~": true, "__pycache__": true, "db.sqlite3-journal": true, ".git/index": true,
	} {
		if got := (&Server{disk: new(files.WatchedDisk)}).isClutter(filepath.Join(t.TempDir(), name)); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

// With the race detector, this shows that requests share no analysis unguarded.
func TestRequestsAtOnceGetTheSamePage(t *testing.T) {
	server := serve(t, shop(t))
	pages := make([]string, 8)
	var all sync.WaitGroup
	for i := range pages {
		all.Go(func() {
			play(t, server, "from shop.store import Store\nclass Mine(Store): pass")
			_, pages[i], _ = server.request(t, "GET", "class/shop.store.store.html", "")
		})
	}
	all.Wait()
	for _, page := range pages {
		if page != pages[0] {
			t.Fatal("the pages differ")
		}
	}
}
