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
func manyFiles(t *testing.T) project.Options {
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
