package lsp

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// inBatchesOfOne returns a client whose server has read some files, so that none is summarized again for another's sake.
func inBatchesOfOne(t *testing.T, contents sources) *stepped {
	actLarge(t)
	laterBatch = 1
	c := connectStepped(t, contents)
	c.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor()})
	c.settle()
	return c
}

func TestARequestSeesAnIndirectEffectAtOnce(t *testing.T) {
	const (
		base = "class Base:\n    def run(self): self.run()\n"
		leaf = "from middle import Base\nclass Leaf(Base):\n    def run(self): pass\n"
		pick = "import edited\nif %s:\n    from base import Base\nelse:\n    Base = object\n"
	)
	for name, each := range map[string]struct{ edited, old, typed, middle string }{
		"a flag":              {"FLAG = False\n", "False", "True", fmt.Sprintf(pick, "edited.FLAG")},
		"a class attribute":   {"class C:\n    on = False\n", "False", "True", fmt.Sprintf(pick, "edited.C.on")},
		"a method's result":   {"class C:\n    def on(): return False\n", "False", "True", fmt.Sprintf(pick, "edited.C.on()")},
		"a new method":        {"class C:\n    def off(self): pass\n", "off", "on", fmt.Sprintf(pick, "hasattr(edited.C, 'on')")},
		"a test of ancestry":  {"class C(list): pass\nclass D(C): pass\n", "list", "dict", fmt.Sprintf(pick, "issubclass(edited.D, dict)")},
		"a name behind stars": {"from base import *\nclass Basis: pass\n", "Basis", "Base", "from edited import *\n"},
		"an order of statements": {
			"import base\nclass Base: pass\nBase = base.Base\n", "class Base: pass\nBase = base.Base", "Base = base.Base\nclass Base: pass", "from edited import Base\n",
		},
		"a factory that has moved": {
			"def make(base):\n    class Made(base):\n        def run(self): pass\n    return Made\n", "def make", "\n\ndef make",
			"import base, edited\nBase = edited.make(base.Base)\n",
		},
		"an ancestor that is mended": {
			"import base\nclass C(base.Base, base.Base): pass\n", "base.Base, ", "", "import edited\nclass Base(edited.C): pass\n",
		},
		"a hook that raises": {
			"import base\nclass Base(base.Base):\n    def __init_subclass__(cls): pass\n", "pass", "raise TypeError", "from edited import Base\n",
		},
		"new bases from elsewhere": {
			"import base, middle\npass\n", "pass", "middle.Base.__bases__ = (base.Base,)", "class Root: pass\nclass Base(Root): pass\n",
		},
		"a patch of another class": {
			"from leaf import Leaf as Target\n", "leaf import Leaf", "base import Base", "from base import Base\nimport edited\nedited.Target.run = lambda self: 0\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := inBatchesOfOne(t, sources{"base.py": base, "edited.py": each.edited, "middle.py": each.middle, "leaf.py": leaf})
			c.open("edited.py")
			c.settle()
			c.expectNewAnswers(func() { c.replace("edited.py", each.old, each.typed) })
		})
	}
	t.Run("a new module", func(t *testing.T) {
		middle := "try:\n    import extra\nexcept ImportError:\n    Base = object\nelse:\n    from base import Base\n"
		c := inBatchesOfOne(t, sources{"base.py": base, "middle.py": middle, "leaf.py": leaf})
		notify := func() {
			c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": c.uri("extra.py")}}})
		}
		c.expectNewAnswers(func() { c.write("extra.py", ""); notify() })
		c.settle()
		c.expectNewAnswers(func() { c.check(os.Remove(filepath.Join(c.dir, "extra.py"))); notify() })
	})
}

func TestARequestBeforeTheFirstPassSeesNewBases(t *testing.T) {
	actLarge(t)
	laterBatch = 1
	c := connectStepped(t, sources{
		"base.py": "class Base: pass\nclass Root: pass\n", "leaf.py": "import base\nclass Leaf(base.Root): pass\n",
		"rebase.py": "import base, leaf\nleaf.Leaf.__bases__ = (base.Base,)\n",
	})
	c.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor()})
	c.open("base.py")
	c.expectSame("before the first pass", c.answers("base.py"), c.twin().answers("base.py"))
}

// expectNewAnswers makes an edit, which must change the answers about base.py to those of a new server, without a pass.
func (c *stepped) expectNewAnswers(edit func()) {
	before := c.answers("base.py")
	edit()
	want := c.twin().answers("base.py")
	if c.expectSame("before the pass", c.answers("base.py"), want); slices.Equal(before, want) {
		c.Error("the edit changes no answer")
	}
}

func TestARequestSummarizesOnlyWhatAnEditReaches(t *testing.T) {
	c := inBatchesOfOne(t, sources{
		"base.py":  "LIMIT = 1\ndef helper(): return 1\nclass Base:\n    'Text.'\n    size = 1\n    def run(self): return 1\nclass Other: pass\n",
		"leaf.py":  "from base import Base\nclass Leaf(Base): pass\n",
		"other.py": "from base import Other\nclass Second(Other): pass\n",
	})
	c.open("base.py")
	outdated := func(old, typed string) (names []string) {
		c.settle()
		c.replace("base.py", old, typed)
		now := c.server.workspace.folders[0].now
		for _, path := range newAnalyzer(t.Context(), &now, now.index.knowledge()).outdated() {
			names = append(names, filepath.Base(path))
		}
		return names
	}
	for old, typed := range map[string]string{
		"LIMIT = 1": "LIMIT = 2", "(): return 1": "(): return 2", "Text": "Words", "size = 1": "size = 2", "(self): return 1": "(self): return 2",
		"    def run": "    def more(self): pass\n    def run", "class Other": "class New(Base): pass\nclass Other",
	} {
		c.expect(typed, outdated(old, typed), "base.py")
	}
	c.expect("new bases", outdated("class Other:", "class Other(Base):"), "base.py", "other.py")
	c.expect("an import", outdated("def helper", "import os\ndef helper"), "base.py", "leaf.py", "other.py")
}

func TestHintsAreAskedForAgainOnceThePassHasCaughtUp(t *testing.T) {
	contents := sources{"base.py": "class Base:\n    def run(self): pass\nAlias = object\n"}
	for i := range 2 * fewFiles {
		contents[fmt.Sprintf("m%d.py", i)] = fmt.Sprintf("from base import Alias\nclass C%d(Alias):\n    def run(self): pass\n", i)
	}
	c, editor := connectStepped(t, contents), modernEditor()
	maps.Copy(editor, object{"workspace": object{"inlayHint": object{"refreshSupport": true}}})
	c.initialize(object{"rootUri": c.uri(""), "capabilities": editor})
	c.open("base.py")
	c.settle()
	hints := func() int {
		return len(call[[]inlayHint](c.client, "textDocument/inlayHint", object{"textDocument": object{"uri": c.uri("base.py")}, "range": everywhere}))
	}
	c.replace("base.py", "object", "Base")
	draft := hints()
	c.server.startPasses()
	c.server.passes.Wait()
	final := hints()
	isRefresh := func(m incoming) bool { return m.Method == "workspace/inlayHint/refresh" }
	if refreshed := slices.ContainsFunc(c.heard, isRefresh); draft != 0 || final != 1 || !refreshed {
		t.Errorf("%d hints and then %d; refreshed: %v", draft, final, refreshed)
	}
}

func TestTheSubclassesThatAnEditMayBreakAreCheckedFirst(t *testing.T) {
	c := inBatchesOfOne(t, sources{
		"base.py":     "class Base:\n    def run(self): pass\n",
		"near.py":     "from base import Base\nclass Near(Base): pass\n",
		"faulty.py":   "from near import Near\nclass Faulty(Near): pass\nclass Twice(int, int): pass\n",
		"mixed.py":    "from faulty import Faulty\nclass Mixed(Faulty, dict): pass\n",
		"override.py": "from faulty import Faulty\nclass Override(Faulty):\n    def run(self): super().run()\n",
	})
	c.open("base.py")
	order := func(old, typed string) (names []string) {
		c.settle()
		c.replace("base.py", old, typed)
		now := c.server.workspace.folders[0].now
		p := &pass{ctx: t.Context(), snapshot: &now}
		for _, path := range p.onlyStale(&p.index.checked, p.likelyAffected(now.index.knowledge())) {
			names = append(names, filepath.Base(path))
		}
		return names
	}
	c.expect("a signature", order("run(self)", "run(self, x)"), "base.py", "override.py", "faulty.py", "near.py", "mixed.py")
	c.expect("new bases", order("Base:", "Base(int):"), "base.py", "mixed.py", "faulty.py", "override.py", "near.py")
}
