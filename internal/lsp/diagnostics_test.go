package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// checkout can be created for as long as Cart and Payment agree.
func checkout() sources {
	return sources{
		"mixins.py": "class Cached: pass\nclass Audited: pass\n",
		"cart.py":   "from mixins import *\nclass Cart(Cached, Audited): pass\n",
		"pay.py":    "from mixins import *\nclass Payment(Cached, Audited): pass\n",
		"views.py":  "from cart import Cart\nfrom pay import Payment\nclass Checkout(Cart, Payment): pass\n",
	}
}

const inconsistent, swapped = "inconsistent-mro", "from mixins import *\nclass Payment(Audited, Cached): pass\n"

// published returns the files that diagnostics have been sent for since the last call.
func (c *client) published() (names []string) {
	for _, m := range c.heard {
		if _, rest, ok := strings.Cut(string(m.Params), `{"uri":"`); ok {
			uri, _, _ := strings.Cut(rest, `"`)
			names = append(names, c.name(uri))
		}
	}
	c.heard = nil
	return names
}

func TestAnEditBreaksAnotherFile(t *testing.T) {
	contents := checkout()
	contents["also.py"] = "class Twice(int, int): pass\n"
	c := start(t, contents)
	c.open("pay.py")
	c.await("pay.py")
	c.await("also.py", "duplicate-base")
	c.published()

	c.replace("pay.py", "Cached, Audited", "Audited, Cached")
	d := c.await("views.py", inconsistent)[0]
	c.expect("the edited file, and then what changed", c.published(), "pay.py", "views.py")
	places := []string{c.quote(c.uri("views.py"), d.Range)}
	for _, r := range d.Related {
		places = append(places, c.name(r.Location.URI))
	}
	c.expect("places", places, "views.py:3 Cart, Payment", "cart.py", "pay.py")
	if d.Severity != severityError || !strings.Contains(d.Message, "TypeError") {
		t.Errorf("%+v", d)
	}

	c.close("pay.py") // without saving
	c.await("views.py")
}

func TestFindingsThatRestOnOtherFilesDoNotFlicker(t *testing.T) {
	c := start(t, sources{
		"job.py":  "class Job:\n    def run(self): super().run()\n",
		"main.py": "from job import Job\nJob().run()\n",
		"mixin.py": "class Plain:\n    def go(self): pass\nclass Sized:\n    def go(self): super().go(1)\n" +
			"class Partial(Sized, Plain): pass\n",
		"whole.py": "from mixin import *\nclass Taker(Plain):\n    def go(self, n): super().go()\nclass Whole(Partial, Taker): pass\n",
	})
	c.open("job.py")
	c.open("mixin.py")
	c.await("job.py", "missing-super-target")
	c.await("mixin.py")
	c.published()
	for _, name := range []string{"job.py", "mixin.py"} {
		c.replace(name, "class", "\nclass")
		for len(c.heard) == 0 {
			c.next()
		}
		if got := c.diagnostics[c.uri(name)].Diagnostics; (len(got) == 1) != (name == "job.py") {
			t.Errorf("%s first got %+v", name, got)
		}
		c.published()
	}
}

func TestFilesChangedOnDisk(t *testing.T) {
	c := start(t, checkout())
	c.open("views.py")
	c.await("views.py")
	c.write("pay.py", swapped+"\n")
	c.await("views.py", inconsistent) // with no word from the editor

	saved := func() { c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}}) }
	c.write("new/deep/twice.py", "class Twice(int, int): pass\n")
	saved()
	c.await("new/deep/twice.py", "duplicate-base")
	c.check(os.RemoveAll(filepath.Join(c.dir, "new")))
	saved()
	c.await("new/deep/twice.py")

	c.write("pyproject.toml", "[tool.mro]\nignore = ['inconsistent-mro']\n")
	saved()
	c.await("views.py")
}

func TestBadSettingsAreShownAndOutlived(t *testing.T) {
	for _, settings := range []string{"[tool.mro]\nselekt = []\n", "[tool.mro]\nignore = ['inconsistent']\n"} {
		c := start(t, sources{"pyproject.toml": settings, "a.py": "class A(int, int): pass\n"})
		c.open("a.py")
		c.hover("a.py", "class |A")
		if shown := c.awaitMessage("window/showMessage"); !strings.Contains(shown, "pyproject.toml:2") {
			t.Errorf("shown: %s", shown)
		}
		c.write("pyproject.toml", "")
		c.notify("textDocument/didSave", object{})
		c.await("a.py", "duplicate-base")
	}
}

func TestWhichFilesAreChecked(t *testing.T) {
	const twice = "class A(int, int): pass\n"
	c := start(t, sources{
		"pyproject.toml": "[tool.mro]\nexclude = ['old']\n", "old/a.py": twice, "site-packages/a.py": twice, "stub.pyi": twice,
		"script": twice, "../outside.py": twice, "typing_now.py": twice + "class B(", "closed.py": "class B(",
	})
	for name, rules := range map[string][]string{
		"old/a.py": nil, "site-packages/a.py": nil, "stub.pyi": nil,
		"script": {"duplicate-base"}, "../outside.py": {"duplicate-base"}, "typing_now.py": {"duplicate-base"},
	} {
		c.open(name)
		c.await(name, rules...)
	}
	c.await("closed.py", "unreadable-file")
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:Untitled-1", "text": twice}})
	c.awaitIn("untitled:Untitled-1", 1)
}

func TestAPlainEditorWithNoFolder(t *testing.T) {
	contents := checkout()
	contents["pay.py"] = swapped
	c := connect(t, contents)
	c.initialize(object{"rootUri": nil, "capabilities": object{}})
	c.open("views.py")
	if d := c.await("views.py", inconsistent)[0]; d.Related != nil || !strings.Contains(d.Message, "pay.py:2)") {
		t.Errorf("the notes are not in the message: %+v", d)
	}
	if h := call[hover](c, "textDocument/hover", c.at("views.py", "(|Cart")); h.Contents.Kind != "plaintext" {
		t.Errorf("%+v", h)
	}
}

func TestAWorkspaceBehindALink(t *testing.T) {
	c := connect(t, checkout())
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(c.dir, link); err != nil {
		t.Skip(err)
	}
	c.dir = link
	c.initialize(object{"workspaceFolders": []object{{"uri": c.uri("")}}})
	c.open("pay.py")
	c.change("pay.py", object{"text": swapped})
	c.await("views.py", inconsistent)
}

func (c *client) actions(name, piece string, only ...string) []codeAction {
	at := c.position(name, piece)
	params := object{"textDocument": object{"uri": c.uri(name)}, "range": textRange{at, at}, "context": object{"only": only}}
	return call[[]codeAction](c, "textDocument/codeAction", params)
}

func TestAFixInAnotherFile(t *testing.T) {
	contents := checkout()
	contents["pay.py"] = swapped
	for _, versioned := range []bool{true, false} {
		c := connect(t, contents)
		editor := modernEditor()
		editor["workspace"] = object{"workspaceEdit": object{"documentChanges": versioned}}
		c.initialize(object{"rootUri": c.uri(""), "capabilities": editor})
		c.open("views.py")
		if len(c.actions("views.py", "|from")) > 0 || len(c.actions("views.py", "|class", "refactor")) > 0 {
			t.Error("a fix for another line, or of another kind")
		}
		actions := c.actions("views.py", "|class")
		if len(actions) == 0 {
			t.Fatal("no fix")
		}
		changes := actions[0].Edit.Changes
		if versioned {
			only := actions[0].Edit.DocumentChanges[0]
			changes = map[string][]textEdit{only.TextDocument.URI: only.Edits}
		}
		c.await("views.py", inconsistent)
		for uri, edits := range changes {
			name := c.name(uri)
			if name == "views.py" || !strings.Contains(actions[0].Title, "in "+name) {
				t.Errorf("%q edits %s", actions[0].Title, name)
			}
			c.open(name)
			var steps []object
			for i := len(edits) - 1; i >= 0; i-- {
				steps = append(steps, object{"range": edits[i].Range, "text": edits[i].NewText})
			}
			c.change(name, steps...)
		}
		c.await("views.py")
	}
}

func TestOneActionForTwoFindings(t *testing.T) {
	c := start(t, sources{"a.py": `from abc import abstractmethod
class View:
    def get(self): pass
    @abstractmethod
    def put(self): pass
class Login:
    def get(self): super().get()
class Store:
    def put(self): return 1
class Guarded(Login, Store): pass
class Page(View, Guarded): pass
`})
	c.open("a.py")
	c.await("a.py", "skipped-method", "hidden-implementation")
	actions := c.actions("a.py", "class |Page")
	if len(actions) != 3 || len(actions[0].Diagnostics) != 2 || actions[0].IsPreferred || !strings.Contains(actions[0].Title, "Page.get") {
		t.Fatalf("want an unsafe fix that tells its effects, and two comments: %+v", actions)
	}
	comment := actions[1].Edit.DocumentChanges[0]
	if *comment.TextDocument.Version != c.versions["a.py"] {
		t.Errorf("the edit is for version %d", *comment.TextDocument.Version)
	}
	c.change("a.py", object{"range": comment.Edits[0].Range, "text": comment.Edits[0].NewText})
	c.await("a.py", "hidden-implementation")
}
