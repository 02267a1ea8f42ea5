package web

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/source"
)

func TestSharedRowsAreThoseThatAClassWouldGetAlone(t *testing.T) {
	options := unpack(t, "rows.txtar")
	files := expectRowsAsAlone(t, options)
	if got := scriptsOf(files, "class/subclasses.deeper.html"); len(got) < 2 || strings.Contains(files[got[0]], `".step"`) {
		t.Errorf("a class that changes nothing has details of its own, in %v", got)
	}
	if own := files[scriptsOf(files, "class/subclasses.recolours.html")[0]]; strings.Contains(own, `".paint"`) {
		t.Error("a method that only reads a value is stored again for a class with another value")
	}
}

func expectRowsAsAlone(t *testing.T, options project.Options) map[string]string {
	files, alone := filesOf(t, options), newSite(t, options).pages
	script := regexp.MustCompile(`data-details="[^"]*"`)
	for name := range files {
		if !strings.HasPrefix(name, "class/") {
			continue
		}
		page, err := alone.at(name).content()
		must(t, err)
		got, want := strings.Split(whole(t, files, name), "\n"), strings.Split(string(page), "\n")
		for i := range want {
			if script.ReplaceAllString(got[i], "") != script.ReplaceAllString(want[i], "") {
				t.Errorf("%s has\n%s\nwant\n%s", name, got[i], want[i])
				break
			}
		}
	}
	return files
}

func TestClassesAreFoundAndToldApart(t *testing.T) {
	files := filesOf(t, unpack(t, "names.txtar"))
	expectNoDeadLink(t, files)
	expectPresent(t, files, map[string][]string{
		"index.html":                   {"15 classes", "appin accounts/", "appin billing/", "Order Point Pair Colour Movie Row Made Status"},
		"class/db.records.point.html":  {"db/records.py:2", "_asdict"},
		"class/db.records.colour.html": {"IntFlag"},
		"class/builtins.dict.html":     {"Made"},
		"class/builtins.object.html":   {"accounts/app/models.py:1", "billing/app/models.py:1"},
	})
}

func TestASubclassShowsTheFindingsThatItInherits(t *testing.T) {
	options := shop(t)
	save(t, options, "shop/heirs.py", `from .faults import LoginRequired, Payroll
class Same(Payroll): pass
class Wraps(Same):
    def dispatch(self): super().dispatch()
class Replaces(Payroll):
    def dispatch(self): pass
class Mends(Payroll):
    def dispatch(self):
        super().dispatch()
        LoginRequired.dispatch(self)
`)
	files := filesOf(t, options)
	for class, want := range map[string]bool{"same": true, "wraps": true, "replaces": false, "mends": false} {
		if got := strings.Contains(files["class/shop.heirs."+class+".html"], "Inherited from"); got != want {
			t.Errorf("%s: got %v, want %v", class, got, want)
		}
	}
}

func TestADocstringLosesItsSphinxRoles(t *testing.T) {
	options := shop(t)
	save(t, options, "doc.py", "class A:\n    'A :class:`B` (:py:func:`f`), as in: `c`.'\n")
	expectPresent(t, filesOf(t, options), map[string][]string{"class/doc.a.html": {"A B (f), as in: c."}})
}

func TestPlacesInANotebookAreByCell(t *testing.T) {
	options := shop(t)
	save(t, options, "lesson.ipynb", source.NotebookOf([]source.Cell{
		{Text: "# Title"}, {IsCode: true, Text: "%time 1\nclass A:\n    def f(self): pass"}, {IsCode: true, Text: "class B(A): pass\nx = (1 2)"},
	}))
	files := filesOf(t, options)
	expectPresent(t, files, map[string][]string{
		"class/lesson.b.html": {"lesson.ipynb:cell 3:1", "lesson.ipynb:cell 2:3", "def f(self): pass", "lesson.ipynb:cell 3:2"},
		"source/lesson.html":  {"cell 2, line 2", "%time 1\nclass A:"},
	})
	if want := `[{&#34;number&#34;:2,&#34;first&#34;:1},{&#34;number&#34;:3,&#34;first&#34;:5}]`; !strings.Contains(files["source/lesson.html"], want) {
		t.Errorf("the cells are not marked:\n%s", files["source/lesson.html"])
	}
}

func TestASyntaxErrorIsOnThePagesOfItsFile(t *testing.T) {
	const page = "class/shop.storage.logged.html"
	options := shop(t)
	server := serve(t, options)
	for text, line := range map[string]string{
		"class Logged(:\n    pass\n":                                           "1",
		"class Logged:\n    def save(self):\n        return 1 2\n":             "3",
		"class Logged: pass\n\n\ndef f():\n    def g():\n        return 1 +\n": "6",
	} {
		save(t, options, "shop/storage.py", text)
		for _, address := range []string{page, "", "source/shop.storage.html"} {
			server.await(t, address, ">shop/storage.py:"+line+"</a></p><pre>", true)
		}
	}
	save(t, options, "shop/storage.py", "class Renamed: pass\n")
	server.await(t, page, "renamed or removed", true)
}

func TestPagesAreNeverStaleInSilence(t *testing.T) {
	const page, noWarning = "class/shop.letters.a.html", `role="alert"></p>`
	options := shop(t)
	options.Paths = []string{"shop/letters.py", "notes.md"}
	save(t, options, "notes.md", "```python\nclass First: pass\n```\n")
	server := serve(t, options)
	save(t, options, "notes.md", "```python\nclass Second: pass\n```\n")
	server.await(t, "", "Second", true)

	must(t, os.Remove(filepath.Join(options.Dir, "notes.md")))
	server.await(t, page, "notes.md, which can no longer be found", true)
	save(t, options, "shop/letters.py", "class A(dict): pass\n")
	server.await(t, page, "setdefault", true)
	must(t, os.Remove(filepath.Join(options.Dir, "shop/letters.py")))
	server.await(t, page, "These pages are out of date", true)
	save(t, options, "notes.md", "")
	save(t, options, "shop/letters.py", "class A: pass\n")
	server.await(t, page, noWarning, true)

	for _, setting := range []string{"[tool.mro", "[tool.mro]\nselect = ['nonsense']"} {
		save(t, options, "pyproject.toml", setting)
		server.await(t, page, "earlier settings", true)
		save(t, options, "shop/letters.py", "class A(list): pass\n")
		server.await(t, page, "append", true)
		save(t, options, "pyproject.toml", "")
		save(t, options, "shop/letters.py", "class A: pass\n")
		server.await(t, page, noWarning, true)
	}
}

func TestALazyPackageOffersWhatItDeclares(t *testing.T) {
	var names []string
	for _, alias := range newSite(t, unpack(t, "names.txtar")).pages.explorer.SearchIndex().Aliases {
		if alias.Module == "db.replaced" {
			names = append(names, alias.Name)
		}
	}
	if !slices.Equal(names, []string{"Later"}) {
		t.Errorf("got %v, want only Later, which is in __all__", names)
	}
}
