package web

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mro/mro/internal/project"
)

// manyFiles returns a project whose first and last files fall into different batches.
func manyFiles(t testing.TB) project.Options {
	options := unpack(t, "batches.txtar")
	for i := range 300 {
		save(t, options, fmt.Sprintf("m%03d.py", i), "from a import Base\nclass Middle(Base): pass\n")
	}
	return options
}

func TestBatchesKnowOfEachOther(t *testing.T) {
	files := expectRowsAsAlone(t, manyFiles(t))
	expectNoDeadLink(t, files)
	expectPresent(t, files, map[string][]string{
		"class/a.base.html":                 {"301 direct subclasses", "1 possible subclass", "added"},
		"class/a.moved.html":                {"Other"},
		"class/a.make.-locals-.made.html":   {"2 direct subclasses", "First", "Sharing"},
		"class/a.make.-locals-.made~2.html": {"1 direct subclass", "Last"},
		"class/z.heir.html":                 {"Inherited from Hidden"},
	})
	expectAbsent(t, files, `made~3|base~2`)
}

func TestAClassThatGoesWhileASiteIsWrittenKeepsItsAddress(t *testing.T) {
	options := shop(t)
	site := newSite(t, options)
	must(t, os.Remove(filepath.Join(options.Dir, "shop", "letters.py")))
	runtime.GC() // so that its tree is gone too
	runtime.GC()
	if page := filesOfSite(t, site)["class/shop.letters.a.html"]; !strings.Contains(page, "renamed or removed") {
		t.Errorf("the page is:\n%s", page)
	}
}

func TestAPageOfALargeProjectComesBeforeItsFindings(t *testing.T) {
	const mark, finding = "checking for findings", "skipped-method"
	options := manyFiles(t)
	server := serve(t, options)
	expect := func(address string, want map[string]bool) {
		t.Helper()
		_, page, _ := server.request(t, "GET", address, "")
		for text, has := range want {
			if strings.Contains(page, text) != has {
				t.Errorf("/%s has %q: %v", address, text, !has)
			}
		}
	}
	for i, bases := range []string{"View, Login", "Login, View"} {
		name := fmt.Sprint("Edit", i)
		save(t, options, "page.py", mixins+"class Page("+bases+"): pass\nclass "+name+": pass\n")
		server.await(t, "", name, true)
		expect("", map[string]bool{mark: true, "Page": true})
		expect("class/page.page.html", map[string]bool{mark: true, finding: false})
		expect("findings/page.page.js", map[string]bool{dataScriptStart: true, finding: i == 0})
		expect("findings.js", map[string]bool{"Login.dispatch never runs": i == 0})
		expect("class/page.page.html", map[string]bool{mark: false, finding: i == 0})
	}
}

const mixins = "class View:\n    def dispatch(self): return 1\nclass Login:\n    def dispatch(self): return super().dispatch()\n"

func TestASnapshotThatIsReplacedGivesNoFindings(t *testing.T) {
	server, err := NewServer(t.Context(), manyFiles(t), NewKey())
	must(t, err)
	old := server.current.Load()
	must(t, server.analyse(t.Context(), old.explorer.Project(), nil, ""))
	if old.at(homeFindingsScript) != nil || !old.explorer.Home().Unchecked {
		t.Error("a check that was cancelled passes for one that has found nothing")
	}
}
