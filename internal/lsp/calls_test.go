package lsp

import (
	"bufio"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/projecttest"
)

func views() sources {
	return sources{
		"base.py": `class View:
    def __init__(self, *, title="", strict=False): pass
    def post(self):
        self.load()
        self.save(); self.save()
    def load(self): self.query()
    def query(self): pass
    def save(self): pass
`,
		"shop.py": `from base import View
class Owned:
    def query(self): super().query()
class Edit(Owned, View):
    def __init__(self, model, **options): super().__init__(strict=True, **options)
    def post(self): super().post()
`,
	}
}

func (c *client) callItem(name, piece string) callItem {
	c.Helper()
	items := call[[]callItem](c, "textDocument/prepareCallHierarchy", c.at(name, piece))
	if len(items) != 1 {
		c.Fatalf("%d items at %s", len(items), piece)
	}
	return items[0]
}

// callTree spells all that an item calls, with the code of each call.
func (c *client) callTree(from callItem, indent string) (lines []string) {
	for _, each := range call[[]outgoingCall](c, "callHierarchy/outgoingCalls", object{"item": from}) {
		line := indent + each.To.Name
		for _, at := range each.FromRanges {
			line += ", " + c.quote(from.URI, at)
		}
		lines = append(append(lines, line), c.callTree(each.To, indent+"  ")...)
	}
	return lines
}

func TestOutgoingCallsKeepTheClassThatTheyStartFrom(t *testing.T) {
	c := start(t, views())
	c.expect("for Edit", c.callTree(c.callItem("shop.py", "def |post"), ""),
		"View.post, shop.py:6 super().post",
		"  View.load, base.py:4 self.load",
		"    Owned.query, base.py:6 self.query",
		"      View.query, shop.py:3 super().query",
		"  View.save, base.py:5 self.save, base.py:5 self.save")
	c.expect("for View", c.callTree(c.callItem("base.py", "def |load"), ""), "View.query, base.py:6 self.query")

	var methods []string
	for _, each := range call[[]outgoingCall](c, "callHierarchy/outgoingCalls", object{"item": c.callItem("shop.py", "class |Edit")}) {
		methods = append(methods, each.To.Name)
	}
	c.expect("of a class", methods, "Edit.__init__", "Edit.post", "Owned.query", "View.load", "View.save")
}

func (c *client) callers(name, piece string) (callers []string) {
	for _, each := range call[[]incomingCall](c, "callHierarchy/incomingCalls", object{"item": c.callItem(name, piece)}) {
		callers = append(callers, each.From.Name+" "+each.From.Detail+", "+c.quote(each.From.URI, each.FromRanges[0]))
	}
	return callers
}

func TestIncomingCallsOfAMixin(t *testing.T) {
	c := start(t, views())
	c.expect("callers", c.callers("shop.py", "def |query"), "View.load for Edit, base.py:6 self.query")
}

func TestIncomingCallsAmongManySubclasses(t *testing.T) {
	c := start(t, sources{
		"a.py": "class Base:\n    def on_save(self): pass\n",
		"b.py": "from a import Base\n" + strings.Repeat("class Idle(Base):\n    def on_save(self): pass\n", maxCallerClasses),
		"c.py": `from a import Base
class Form:
    def submit(self): self.on_save()
class Quiet(Base, Form):
    def submit(self): pass
class Loud(Base, Form): pass
class Events(Base):
    def fire(self, event): getattr(self, "on_" + event)()
def make():
    class Made(Base):
        def on_save(self): super().on_save()
    return Made
class Last(make()): pass
`,
	})
	c.expect("callers", c.callers("a.py", "def |on_save"), `Events.fire for Events, c.py:8 getattr(self, "on_" + event)`,
		"Made.on_save for Made, c.py:11 super().on_save", "Form.submit for Loud, c.py:3 self.on_save")
}

func TestCallsOfAnItemThatAnEditHasTakenAway(t *testing.T) {
	c := start(t, views())
	item := c.callItem("shop.py", "def |post")
	c.open("shop.py")
	c.replace("shop.py", "def post", "def put")
	c.expect("calls", c.callTree(item, ""))
}

func TestHoverShowsASignatureThatWasFollowed(t *testing.T) {
	c := start(t, views())
	for _, piece := range []string{"class |Edit", "def |__init__"} {
		if got := c.hover("shop.py", piece); !strings.HasSuffix(got, "\n\nEdit(model, *, title=\"\")\n") {
			t.Errorf("%s:\n%s", piece, got)
		}
	}
	if got := c.hover("base.py", "class |View"); strings.Contains(got, "title") {
		t.Errorf("a plain signature is left to the type checker:\n%s", got)
	}
}

func TestCodeActionsOnAClassThatACallMakes(t *testing.T) {
	c := start(t, sources{"m.py": "class A: pass\nclass B(A): pass\nX = type('X', (A, B), {})\n"})
	c.open("m.py")
	at := c.await("m.py", "inconsistent-mro")[0].Range
	if actions := call[[]codeAction](c, "textDocument/codeAction", object{"textDocument": object{"uri": c.uri("m.py")}, "range": at}); at.Start.Line != 2 || len(actions) > 0 {
		t.Errorf("%v at %v", actions, at)
	}
}

// faultyDisk stands for a bug of ours that only some classes meet.
type faultyDisk struct{ files.Disk }

func (d faultyDisk) ReadDir(path string) ([]fs.DirEntry, error) {
	if filepath.Base(path) == "faulty" {
		panic("a bug")
	}
	return d.Disk.ReadDir(path)
}

func TestAPanicInOneClassIsLoggedOnceAndLeavesTheOthersChecked(t *testing.T) {
	dir := t.TempDir()
	const source = "import faulty\nclass Hit(faulty.Base): pass\nclass A: pass\nclass Twice(A, A): pass\n"
	projecttest.Write(t, dir, map[string]string{"faulty/__init__.py": "class Base: pass", "shop.py": source})
	var out strings.Builder
	s := newServer(bufio.NewWriter(&out), project.Options{}, "")
	s.workspace = newWorkspace(project.Options{Getenv: func(string) string { return "" }}, new(capabilities))
	fresh, _ := s.workspace.changeFolders(nil, nil)
	fresh[0].options.Dir, fresh[0].options.Files = dir, faultyDisk{}
	s.configure(fresh)
	var opened documentParams
	opened.TextDocument.URI, opened.TextDocument.Text = uri.File(filepath.Join(dir, "shop.py")).String(), source
	for range 2 {
		s.workspace.didOpen(opened)
		s.startPasses()
		s.passes.Wait()
	}
	if strings.Count(out.String(), "shop.py:2:1: internal error in mro: a bug") != 1 || !strings.Contains(out.String(), "duplicate-base") {
		t.Error(out.String())
	}
}
