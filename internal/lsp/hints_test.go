package lsp

import (
	"fmt"
	"testing"
)

func (c *client) hints(uri string, within textRange) (hints []string) {
	for _, h := range call[[]inlayHint](c, "textDocument/inlayHint", object{"textDocument": object{"uri": uri}, "range": within}) {
		hints = append(hints, fmt.Sprintf("%d:%d %s", h.Position.Line+1, h.Position.Character, h.Label))
	}
	return hints
}

var everywhere = textRange{End: position{Line: 1 << 20}}

func TestHints(t *testing.T) {
	c := start(t, sources{
		"base.py": `from abc import abstractmethod
class View:
    def get(self): pass
    def post(self): pass
    @abstractmethod
    def put(self): pass
    @property
    def size(self): return 0
    @size.setter
    def size(self, n): pass
class Login:
    def get(self): super().get()
`,
		"pages.py": `from base import *
from nowhere import Remote
class Good(Login, View):
    def post(self): super().post()
    def put(self): pass
    @View.size.setter
    def size(self, n): pass
class Bad(
    View, Login
):  # é
    def post(self): pass
class Worse(Bad):
    def post(self): pass
class Unsure(Remote, View): pass
class Broken(View, Good): pass
`,
	})
	c.open("base.py")
	c.await("base.py")
	c.expect("methods", c.hints(c.uri("base.py"), everywhere), "4:24 never runs in Bad", "10:27 never runs in Good", "12:32 never runs in Bad")
	c.expect("classes", c.hints(c.uri("pages.py"), everywhere),
		"3:24 MRO: Login → View", "10:7 MRO: View → Login", "11:24 never runs in Worse", "14:32 MRO, a best guess: Remote → View")
	c.expect("a range", c.hints(c.uri("base.py"), textRange{position{3, 0}, position{4, 0}}), "4:24 never runs in Bad")

	c.replace("base.py", "class Login", "class A(View):\n    post = None\nclass B(View):\n    def post(self): pass\nclass Login")
	c.expect("many", c.hints(c.uri("base.py"), textRange{End: position{Line: 4}}), "4:24 never runs in A, B and others")
}

func TestALongHintKeepsTheBases(t *testing.T) {
	c := start(t, sources{"m.py": `class TemplateResponseMixin: pass
class SingleObjectMixin(TemplateResponseMixin): pass
class DetailView(SingleObjectMixin): pass
class AccessMixin: pass
class LoginRequiredMixin(AccessMixin): pass
class Page(DetailView, LoginRequiredMixin, dict): pass
`})
	hint := call[[]inlayHint](c, "textDocument/inlayHint", object{"textDocument": object{"uri": c.uri("m.py")}, "range": everywhere})[0]
	c.expect("label and tooltip", []string{hint.Label, hint.Tooltip},
		"MRO: DetailView → 2 more → LoginRequiredMixin → AccessMixin → dict",
		"DetailView → SingleObjectMixin → TemplateResponseMixin → LoginRequiredMixin → AccessMixin → dict")
}

func TestDefinitionOnSelfFindsTheMethodOfAClassThatADecoratorReplaces(t *testing.T) {
	c := start(t, sources{
		"mixin.py": "class Mixin:\n    def run(self): self.step()\n",
		"steps.py": "def extend(base):\n    class Extended(base): pass\n    return Extended\n@extend\nclass Steps:\n    def step(self): pass\n",
		"jobs.py":  "from mixin import Mixin\nfrom steps import Steps\nclass Job(Mixin, Steps): pass\n",
	})
	c.open("mixin.py")
	c.await("mixin.py")
	c.expect("places", c.places("definition", "mixin.py", "self.|step"), "steps.py:6 step")
}

func TestDefinitionOnSelfIsWhatEachSubclassRuns(t *testing.T) {
	c := start(t, sources{
		"mixin.py": "class Mixin:\n    def run(self): self.step(); self.run()\n",
		"jobs.py": `from mixin import Mixin
class First:
    def step(self): pass
class Hidden:
    def step(self): pass
class A(Mixin, First, Hidden): pass
class B(A):
    def step(self): pass
`,
	})
	c.expect("only in subclasses", c.places("definition", "mixin.py", "self.step|"), "jobs.py:3 step", "jobs.py:8 step")
	c.expect("its own", c.places("definition", "mixin.py", "self.|run"), "mixin.py:2 run")
}
