package lsp

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	benchFolder = flag.String("folder", "", "type in this `folder`, which holds the source of Django, SymPy, PyTorch or Transformers, and not in a generated one")
	benchPython = flag.String("python", "", "the `environment` for that folder")
	benchPause  = flag.Duration("pause", 100*time.Millisecond, "the time between an answer and the next keystroke")
)

// generated returns modules of 500 lines, whose classes all descend from one in a file of 2,500.
func generated(modules int) sources {
	methods := func(prefix string, n int) (text string) {
		for i := range n {
			text += fmt.Sprintf("    def %s%d(self, value):\n%s        return value\n", prefix, i, strings.Repeat("        value = self.step0([1, 2, 3])\n", 23))
		}
		return text
	}
	const constructor = "    def __init__(self): super().__init__()\n"
	all := sources{"base.py": "class Root: pass\nclass Basic(Root):\n" + constructor + methods("step", 100)}
	for i := range modules {
		module, parent := "base", "Basic"
		if i > 0 {
			module, parent = fmt.Sprintf("part%d.m%d", (i-1)/4%40, (i-1)/4), fmt.Sprint("C", (i-1)/4)
		}
		all[fmt.Sprintf("part%d/m%d.py", i%40, i)] = fmt.Sprintf("from %s import %s\nclass Mixin%d:\n%s%sclass C%[3]d(Mixin%[3]d, %[2]s):\n%[6]s",
			module, parent, i, constructor, methods("mixed", 10), methods("own", 10))
	}
	return all
}

// keystroke is an edit that turns old into typed, or back.
type keystroke struct{ name, file, old, typed string }

func (c *client) press(k keystroke) {
	if strings.Contains(c.buffers[k.file], k.typed) {
		c.replace(k.file, k.typed, k.old)
	} else {
		c.replace(k.file, k.old, k.typed)
	}
}

// typing is a keystroke, and the places to ask about after it, each marked with a |.
type typing struct {
	keystroke
	class, method, self, super string
}

// The benchmarks take those of these whose files are in the folder.
var (
	typings = []typing{
		{keystroke{"leaf", "part39/m1599.py", "return value", "return value1"}, "class |Mixin", "def |__init__", "self.|step0", "super().|__init__"},
		{keystroke{"base", "part5/m5.py", "return value", "return value1"}, "class |C5", "def |own1", "self.|step0", "super().|__init__"},
		{keystroke{"root", "base.py", "Basic(Root)", "Basic(Roo)"}, "class |Basic", "def |step1", "self.|step0", "super().|__init__"},
		{
			keystroke{"django-view", "django/contrib/auth/views.py", "form.get_user()", "form.get_use()"},
			"class |LoginView", "def |form_valid", "self.|get_success_url", "super().|dispatch",
		},
		{
			keystroke{"django-model", "django/contrib/auth/models.py", "max_length=255", "max_length=25 "},
			"class |AbstractUser", "def |clean", "self.|has_perm", "super().|clean",
		},
		{
			keystroke{"sympy-base", "sympy/core/function.py", "n = len(args)", "n = len(arg)"},
			"class |Function(", "def |_eval_evalf", "self.|fdiff", "result = super().|__new__",
		},
		{
			keystroke{"sympy-root", "sympy/core/basic.py", "n1 = self.__class__", "n1 = self.__class_"},
			"class |Basic(", "def |_hashable_content", "self.|_eval_subs", "super().|__reduce_ex__",
		},
		{
			keystroke{"sympy-root-bases", "sympy/core/basic.py", "Basic(Printable)", "Basic(Printabl)"},
			"class |Basic(", "def |_hashable_content", "self.|_eval_subs", "super().|__reduce_ex__",
		},
		{
			keystroke{"llama", "transformers/models/llama/modeling_llama.py", "epsilon = eps", "epsilon = eps1"},
			"class |LlamaForCausalLM", "def |forward", "self.|post_init", "super().|__init__",
		},
		{
			keystroke{"torch-root", "torch/nn/modules/module.py", "module.train(mode)", "module.train(mod)"},
			"class |Module:", "def |train", "self.|_apply(", "super().|__setattr__",
		},
	}

	// Each of these adds or removes a finding in another file.
	breakages = []struct {
		keystroke
		other string
	}{
		{keystroke{"root", "base.py", "class Root: pass", "from part1.m1 import Mixin1 as Root"}, "part1/m1.py"},
		{keystroke{"django-mixin", "django/views/generic/edit.py", "def form_valid(self, form)", "def form_valid(self, form, x)"}, "django/contrib/auth/views.py"},
		{keystroke{"sympy-root", "sympy/core/basic.py", "Basic(Printable)", "Basic(Printable, int)"}, "sympy/matrices/expressions/matadd.py"},
		{keystroke{"torch-root", "torch/nn/modules/module.py", "def __init__(self, *args", "def __init__(self, x, *args"}, "torch/nn/modules/linear.py"},
	}
)

// awaitVersion waits for the diagnostics of a file's latest text.
func (c *client) awaitVersion(name string) {
	for version := c.diagnostics[c.uri(name)].Version; version == nil || *version != c.versions[name]; {
		c.next()
		version = c.diagnostics[c.uri(name)].Version
	}
}

type wait struct {
	name string
	wait func()
}

// waits returns all that a user may wait for after a keystroke.
func (c *client) waits(t typing) []wait {
	at := func(method, piece string) func() {
		return func() { call[json.RawMessage](c, "textDocument/"+method, c.at(t.file, piece)) }
	}
	within := func(method string, lines int) func() {
		return func() {
			start := c.position(t.file, t.class)
			shown := textRange{start, position{Line: start.Line + lines}}
			call[json.RawMessage](c, "textDocument/"+method, object{"textDocument": object{"uri": c.uri(t.file)}, "range": shown})
		}
	}
	from := func(prepare, piece, method string) func() {
		item := call[[]any](c, "textDocument/"+prepare, c.at(t.file, piece))[0]
		return func() { call[json.RawMessage](c, method, object{"item": item}) }
	}
	return []wait{
		{"diagnostics", func() { c.awaitVersion(t.file) }},
		{"hover-class", at("hover", t.class)},
		{"hover-method", at("hover", t.method)},
		{"hover-super", at("hover", t.super)},
		{"definition-self", at("definition", t.self)},
		{"definition-super", at("definition", t.super)},
		{"implementations-class", at("implementation", t.class)},
		{"implementations-method", at("implementation", t.method)},
		{"code-actions", within("codeAction", 1)},
		{"hints-200-lines", within("inlayHint", 200)},
		{"hints-5000-lines", within("inlayHint", 5000)},
		{"supertypes", from("prepareTypeHierarchy", t.class, "typeHierarchy/supertypes")},
		{"subtypes", from("prepareTypeHierarchy", t.class, "typeHierarchy/subtypes")},
		{"outgoing-calls", from("prepareCallHierarchy", t.method, "callHierarchy/outgoingCalls")},
		{"incoming-calls", from("prepareCallHierarchy", t.method, "callHierarchy/incomingCalls")},
	}
}

// eager starts a pass after each message, as Serve does.
type eager struct{ *stepped }

func (e eager) Write(framed []byte) (int, error) {
	defer e.server.startPasses()
	return e.stepped.Write(framed)
}

// openFolder prints what the first pass takes.
func openFolder(b *testing.B) *stepped {
	c := connectStepped(b, nil)
	if *benchFolder == "" {
		for name, text := range generated(1600) {
			c.write(name, text)
		}
	} else {
		c.dir, _ = filepath.Abs(*benchFolder)
	}
	c.in = eager{c}
	start := time.Now()
	c.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor(), "initializationOptions": object{"python": *benchPython}})
	c.settle()
	took := time.Since(start)
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	fmt.Printf("The first pass took %.1f s and %d MB, and kept %.0f MB.\n", took.Seconds(), stats.Sys>>20, c.settledHeap())
	return c
}

// editing runs a benchmark with the file of a keystroke open, if the folder has that.
func (c *stepped) editing(b *testing.B, k keystroke, run func(*testing.B)) {
	if _, err := os.Stat(filepath.Join(c.dir, k.file)); err == nil {
		b.Run(k.name, func(b *testing.B) {
			c.open(k.file)
			c.settle()
			run(b)
			c.close(k.file)
		})
	}
}

// measure reports the time from a keystroke to the end of a wait. After each, it calls rest.
func (c *stepped) measure(b *testing.B, k keystroke, wait, rest func()) {
	var times []float64
	for b.Loop() {
		start := time.Now()
		c.press(k)
		wait()
		times = append(times, time.Since(start).Seconds()*1000)
		rest()
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op") // which would count the rests
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[(len(times)*95+99)/100-1], "p95-ms")
}

// BenchmarkKeystroke times each answer that a user may wait for after an edit. Run it with -benchtime 40x.
func BenchmarkKeystroke(b *testing.B) {
	c := openFolder(b)
	for _, t := range typings {
		c.editing(b, t.keystroke, func(b *testing.B) {
			for _, w := range c.waits(t) {
				b.Run(w.name, func(b *testing.B) { c.measure(b, t.keystroke, w.wait, func() { time.Sleep(*benchPause) }) })
			}
		})
	}
}

// BenchmarkOtherFile times the diagnostics of a file whose class an edit breaks or mends. Run it with -benchtime 10x.
func BenchmarkOtherFile(b *testing.B) {
	c := openFolder(b)
	for _, each := range breakages {
		count := func() int { return len(c.diagnostics[c.uri(each.other)].Diagnostics) }
		awaitChange := func() {
			for before := count(); count() == before; {
				c.next()
			}
		}
		c.editing(b, each.keystroke, func(b *testing.B) {
			b.Run("closed", func(b *testing.B) { c.measure(b, each.keystroke, awaitChange, c.settle) })
			c.open(each.other)
			c.settle()
			b.Run("open", func(b *testing.B) { c.measure(b, each.keystroke, awaitChange, func() { time.Sleep(*benchPause) }) })
			c.close(each.other)
		})
	}
}
