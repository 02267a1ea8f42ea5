package lsp

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/project"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of TestEditsLeaveNothingStale")
	seeds     = flag.Uint64("seeds", 4, "how many seeds it tries")
)

// author writes random modules, m0 to m7, as lists of statements. Each imports from the earlier ones.
type author struct {
	*rand.Rand
	modules [8][]string

	farReaching bool // it also writes statements that affect the classes of other files without being named there
}

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

// class names one that a module up to this one is likely to have.
func (a *author) class(module int) string {
	return fmt.Sprintf("%s%d", a.pick("A", "B"), a.IntN(max(module, 1)))
}

func (a *author) method() string {
	name := a.pick("run", "save", "__init__")
	body := a.pick("pass", "super()."+name+"()", "super()."+name+"()", "super()."+name+"(1)", "self.save()", "self.load()", "self.x = 1", "return self.x")
	return fmt.Sprintf("    def %s(self):\n        %s\n", a.pick(name, name, name, "load"), body)
}

func (a *author) classStatement(module int, letter string) string {
	var bases []string
	for range min(module, a.IntN(3)) {
		bases = append(bases, a.pick(a.class(module), a.class(module), a.class(module), "Alias", a.pick("int", "dict", a.class(module)), "make("+a.class(module)+")"))
	}
	return fmt.Sprintf("class %s%d(%s):\n%s%s", letter, module, strings.Join(bases, ", "), a.method(), a.method())
}

// statement returns a new one for a slot of a module.
func (a *author) statement(module, slot int) string {
	class, earlier := a.class(module), max(module-1, 0)
	switch {
	case slot == 0 && module == 0:
		return "class Root:\n    def run(self): pass\ndef make(base):\n" + a.pick("    return base\n", "    class Made(base):\n        def run(self): super().run()\n    return Made\n")
	case slot == 0:
		imports := fmt.Sprintf("from m0 import make, Root\nfrom m%d import Alias, FLAG\n", earlier)
		for i := range module {
			imports += fmt.Sprintf(a.pick("from m%d import A%[1]d, B%[1]d\n", "from m%d import A%[1]d, B%[1]d\n", "from m%d import *\n", "from m%d import A%[1]d as B%[1]d, B%[1]d as A%[1]d\n"), i)
		}
		return imports
	case slot <= 2:
		return a.classStatement(module, string(rune('A'+slot-1)))
	case slot == 3:
		return a.pick("Alias = "+a.class(module+1), "from elsewhere import Alias", fmt.Sprintf("Alias = make(A%d)", module), "") + "\n"
	case slot == 4 && a.farReaching:
		return a.pick(
			"FLAG = True", "FLAG = False", fmt.Sprintf("if FLAG:\n    B%d = %s", module, class),
			fmt.Sprintf("if issubclass(%s, A0):\n    B%d = %s", a.class(module), module, class),
			fmt.Sprintf("if hasattr(%s, 'load'):\n    B%d = %s", a.class(module), module, class),
			class+".load = lambda self: 0", fmt.Sprintf("B%d.__bases__ = (Root,)", earlier)) + "\n"
	}
	return a.pick(class+"().run()", class+"(1)", "def test():\n    class Local("+class+"): pass", "", "") + "\n"
}

func (a *author) text(module int) string { return strings.Join(a.modules[module], "") }

func (a *author) files() sources {
	all := sources{}
	for module := range a.modules {
		for slot := range 6 {
			a.modules[module] = append(a.modules[module], a.statement(module, slot))
		}
		all[fmt.Sprintf("m%d.py", module)] = a.text(module)
	}
	return all
}

// edit makes one random change, in a buffer or on the disk, and returns the file's name.
func (a *author) edit(c *stepped) string {
	module, slot := a.IntN(len(a.modules)), a.IntN(6)
	name := fmt.Sprintf("m%d.py", module)
	a.modules[module][slot] = a.pick("", "\n") + a.statement(module, slot)
	text := a.text(module)
	if cut := a.IntN(len(text)); a.IntN(4) == 0 {
		text = text[:cut] + text[cut+1:] // as if half typed
	}
	_, isOpen := c.buffers[name]
	switch n := a.IntN(10); {
	case n == 0 && isOpen:
		c.close(name)
	case n <= 2:
		if c.write(name, text); n == 1 {
			c.check(os.Remove(filepath.Join(c.dir, name)))
		}
		c.server.lookAtDisk()
		c.server.followDisk(<-c.server.watcher.found)
	default:
		if !isOpen {
			saved, _ := os.ReadFile(filepath.Join(c.dir, name)) // it may be gone
			c.buffers[name] = string(saved)
			c.open(name)
		}
		c.buffers[name] = text
		c.change(name, object{"text": text})
	}
	return name
}

// twin returns a new server on the same files and buffers, once it has read them.
func (c *stepped) twin() *stepped {
	fresh := connectStepped(c.TB, nil)
	fresh.dir, fresh.buffers = c.dir, maps.Clone(c.buffers)
	fresh.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor()})
	for name := range c.buffers {
		fresh.open(name)
	}
	fresh.settle()
	return fresh
}

var askable = regexp.MustCompile(`(class |def |self\.|super\(\)\.)\w`)

// answers puts the requests that look at the whole folder, at every name of some files.
func (c *stepped) answers(names ...string) (all []string) {
	note := func(method string, params object) json.RawMessage {
		result := call[json.RawMessage](c.client, method, params)
		all = append(all, fmt.Sprintf("%s %v: %s", method, params["position"], result))
		return result
	}
	for _, name := range names {
		text, isOpen := c.buffers[name]
		if saved, _ := os.ReadFile(filepath.Join(c.dir, name)); !isOpen {
			text = string(saved)
		}
		all = append(all, name)
		note("textDocument/inlayHint", object{"textDocument": object{"uri": c.uri(name)}, "range": everywhere})
		for _, match := range askable.FindAllStringIndex(text, -1) {
			at := object{"textDocument": object{"uri": c.uri(name)}, "position": endOf(text[:match[1]])}
			for _, method := range []string{"hover", "definition", "implementation"} {
				note("textDocument/"+method, at)
			}
			var items []any
			if c.check(json.Unmarshal(note("textDocument/prepareTypeHierarchy", at), &items)); len(items) > 0 {
				note("typeHierarchy/subtypes", object{"item": items[0]})
			}
		}
	}
	return all
}

func (c *stepped) shown() (all []string) {
	for uri, published := range c.diagnostics {
		for _, d := range published.Diagnostics {
			all = append(all, fmt.Sprintf("%s %s %s %v %v", c.name(uri), d.Code, d.Message, d.Range, d.Related))
		}
	}
	return slices.Sorted(slices.Values(all))
}

// expectAsChecked compares the diagnostics with the findings of one analysis of all files, which keeps nothing.
func (c *stepped) expectAsChecked() {
	p, err := project.Open(c.server.workspace.folders[0].options)
	c.check(err)
	for name, text := range c.buffers {
		p = p.WithBuffer(p.Abs(name), text)
	}
	result, err := check.Run(c.Context(), p, nil, check.Options{Ignore: []string{"missing-package", "unreadable-file"}})
	c.check(err)
	var got, want []string
	for _, f := range result.Findings {
		want = append(want, p.Display(f.Path)+" "+f.Message)
	}
	for uri, published := range c.diagnostics {
		for _, d := range published.Diagnostics {
			if first, _, _ := strings.Cut(d.Message, "\n"); d.Code != "missing-package" && d.Code != "unreadable-file" {
				got = append(got, c.name(uri)+" "+first)
			}
		}
	}
	c.expectSame("mro check", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
}

func (c *stepped) expectSame(what string, got, want []string) {
	c.Helper()
	for i := range max(len(got), len(want)) {
		if got, want := append(got, "")[min(i, len(got))], append(want, "")[min(i, len(want))]; got != want {
			for name, text := range c.buffers {
				c.write(name, text)
			}
			for i := range 8 {
				text, _ := os.ReadFile(filepath.Join(c.dir, fmt.Sprintf("m%d.py", i))) // it may be gone
				c.Logf("m%d.py:\n%s", i, text)
			}
			c.Fatalf("%s:\n got %s\nwant %s", what, got, want)
		}
	}
}

// actLarge makes the server treat a small folder as it does a large one.
func actLarge(t *testing.T) {
	urgent, later, pause := urgentBatch, laterBatch, rest
	urgentBatch, laterBatch, rest = 1, 2, 0
	t.Cleanup(func() { urgentBatch, laterBatch, rest = urgent, later, pause })
}

func TestEditsLeaveNothingStale(t *testing.T) {
	actLarge(t)
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			a := &author{Rand: rand.New(rand.NewPCG(seed, 0)), farReaching: seed%2 == 1}
			c := connectStepped(t, a.files())
			c.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor()})
			c.settle()
			for round := range 8 {
				names := []string{"m0.py", a.edit(c)}
				for a.IntN(2) == 0 {
					c.server.startPasses() // for the next edit to cancel
					runtime.Gosched()
					names = append(names, a.edit(c))
				}
				fresh := c.twin()
				want := fresh.answers(names...)
				c.expectSame(fmt.Sprint("before the pass, round ", round, names), c.answers(names...), want)
				c.settle()
				c.expectSame(fmt.Sprint("after the pass, round ", round, names), c.answers(names...), want)
				c.expectSame(fmt.Sprint("diagnostics, round ", round, names), c.shown(), fresh.shown())
				c.expectAsChecked()
			}
		})
	}
}

func TestAnEditRechecksOnlyWhatRestsOnIt(t *testing.T) {
	actLarge(t)
	laterBatch = 1
	c := connectStepped(t, checkout())
	c.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor()})
	c.settle()
	stale := func() (names []string) {
		for _, path := range c.server.workspace.folders[0].now.index.checked.staleFiles() {
			names = append(names, filepath.Base(path))
		}
		c.settle()
		return names
	}
	c.open("pay.py")
	c.expect("opened", stale(), "pay.py")
	c.replace("pay.py", "pass", "x = 1")
	c.expect("edited", stale(), "pay.py", "views.py")
	c.write("pay.py", c.buffers["pay.py"])
	c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": c.uri("pay.py")}}})
	c.expect("saved", stale())
}

func (c *stepped) settledHeap() float64 {
	c.settle()
	c.server.requests.Wait()
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // a sync.Pool outlives one collection
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// Nothing runs while the heap is measured, so the machine's load doesn't matter.
func TestMemoryIsFlat(t *testing.T) {
	c := connectStepped(t, generated(3))
	c.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor()})
	c.open("base.py")
	edit := func(from, to int) float64 {
		for i := from; i < to; i++ {
			c.change("base.py", object{"text": fmt.Sprintf("%sclass Typed%d(Basic): name%[2]d = 1\n", c.buffers["base.py"], i)})
			call[any](c.client, "textDocument/implementation", c.at("base.py", "class |Basic"))
			if c.server.startPasses(); i%2 == 0 {
				c.settle()
			}
		}
		return c.settledHeap()
	}
	const slack = 1 // MB; to keep only the text of each edit would take 10
	if before, after := edit(0, 10), edit(10, 110); after > before+slack {
		t.Errorf("the heap grew from %.1f to %.1f MB", before, after)
	}
}

func TestRequestsBeforeALargeFolderIsRead(t *testing.T) {
	contents := sources{"base.py": "class Base:\n    def run(self): self.step()\nclass Broken(object, Base): pass\n"}
	for i := range 2 * laterBatch {
		contents[fmt.Sprintf("m%d.py", i)] = fmt.Sprintf("from base import Base\nclass C%d(Base):\n    def step(self): pass\n", i)
	}
	c := connectStepped(t, contents)
	c.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor()})
	c.open("base.py")
	actions := func(shown ...diagnostic) []codeAction {
		return call[[]codeAction](c.client, "textDocument/codeAction",
			object{"textDocument": object{"uri": c.uri("base.py")}, "range": everywhere, "context": object{"diagnostics": shown}})
	}
	if places := c.places("definition", "base.py", "self.|step"); len(places) != 2*laterBatch {
		t.Errorf("%d definitions", len(places))
	}
	if unasked, asked := actions(), actions(diagnostic{}); len(unasked) > 0 || len(asked) == 0 {
		t.Errorf("%v without a diagnostic, and %v with one", unasked, asked)
	}
	if c.settle(); len(actions()) == 0 {
		t.Error("no action once the folder is read")
	}
}
