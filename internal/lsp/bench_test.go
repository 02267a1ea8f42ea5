package lsp

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"
)

var (
	benchFolder = flag.String("folder", "", "type in this `folder`, which holds the source of Django and SymPy, and not in a generated one")
	benchPython = flag.String("python", "", "the `environment` for that folder")
	benchPause  = flag.Duration("pause", 100*time.Millisecond, "the time between an answer and the next keystroke")
	benchOnly   = flag.String("only", "", "time only the requests whose names hold this `text`")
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

// typing is a place to type in. Each keystroke turns old into typed, or back. The other texts say, with a |, where to ask.
type typing struct {
	name, file, old, typed     string
	class, method, self, super string
}

var (
	inGenerated = []typing{
		{"leaf", "part39/m1599.py", "return value", "return value1", "class |Mixin", "def |__init__", "self.|step0", "super().|__init__"},
		{"base", "part5/m5.py", "return value", "return value1", "class |C5", "def |own1", "self.|step0", "super().|__init__"},
		{"root", "base.py", "Basic(Root)", "Basic(Roo)", "class |Basic", "def |step1", "self.|step0", "super().|__init__"},
	}
	inRealCode = []typing{
		{"leaf", "django/contrib/auth/views.py", "form.get_user()", "form.get_use()", "class |LoginView", "def |form_valid", "self.|get_success_url", "super().|dispatch"},
		{"base", "sympy/core/function.py", "n = len(args)", "n = len(arg)", "class |Function(", "def |_eval_evalf", "self.|fdiff", "result = super().|__new__"},
		{"root", "sympy/core/basic.py", "Basic(Printable)", "Basic(Printabl)", "class |Basic(", "def |_hashable_content", "self.|_eval_subs", "super().|__reduce_ex__"},
	}
)

func (c *client) keystroke(t typing) {
	if strings.Contains(c.buffers[t.file], t.typed) {
		c.replace(t.file, t.typed, t.old)
	} else {
		c.replace(t.file, t.old, t.typed)
	}
}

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
		return func() { c.request("textDocument/"+method, c.at(t.file, piece)) }
	}
	within := func(method string, lines int) func() {
		return func() {
			start := c.position(t.file, t.class)
			shown := textRange{start, position{Line: start.Line + lines}}
			c.request("textDocument/"+method, object{"textDocument": object{"uri": c.uri(t.file)}, "range": shown})
		}
	}
	from := func(prepare, piece, method string) func() {
		item := call[[]any](c, "textDocument/"+prepare, c.at(t.file, piece))[0]
		return func() { c.request(method, object{"item": item}) }
	}
	return []wait{
		{"diagnostics", func() { c.awaitVersion(t.file) }},
		{"hover on a class", at("hover", t.class)},
		{"hover on a method", at("hover", t.method)},
		{"hover on super().m", at("hover", t.super)},
		{"definition of self.m", at("definition", t.self)},
		{"definition of super().m", at("definition", t.super)},
		{"implementations of a class", at("implementation", t.class)},
		{"implementations of a method", at("implementation", t.method)},
		{"code actions", within("codeAction", 1)},
		{"hints for 200 lines", within("inlayHint", 200)},
		{"hints for 5,000 lines", within("inlayHint", 5000)},
		{"supertypes", from("prepareTypeHierarchy", t.class, "typeHierarchy/supertypes")},
		{"subtypes", from("prepareTypeHierarchy", t.class, "typeHierarchy/subtypes")},
		{"outgoing calls", from("prepareCallHierarchy", t.method, "callHierarchy/outgoingCalls")},
		{"incoming calls", from("prepareCallHierarchy", t.method, "callHierarchy/incomingCalls")},
	}
}

// eager starts a pass after each message, as Serve does.
type eager struct{ *stepped }

func (e eager) Write(framed []byte) (int, error) {
	defer e.server.startPasses()
	return e.stepped.Write(framed)
}

func openForTyping(b *testing.B) (*stepped, []typing) {
	c, places := connectStepped(b, nil), inRealCode
	if *benchFolder == "" {
		c, places = connectStepped(b, generated(1600)), inGenerated
	} else {
		c.dir, _ = filepath.Abs(*benchFolder)
	}
	c.in = eager{c}
	start := time.Now()
	c.initialize(object{"rootUri": c.uri(""), "capabilities": modernEditor(), "initializationOptions": object{"python": *benchPython}})
	c.settle()
	fmt.Printf("The first pass took %.1f s, and left %.0f MB.\n", time.Since(start).Seconds(), c.settledHeap())
	return c, places
}

// percentiles spells the median and the 95th percentile, in milliseconds.
func percentiles(times []time.Duration) string {
	slices.Sort(times)
	return fmt.Sprintf("%.0f / %.0f", times[len(times)/2].Seconds()*1000, times[len(times)*95/100].Seconds()*1000)
}

// BenchmarkKeystroke prints the time from an edit to each answer: in a leaf, in a method of a base, and in the class
// statement of a root. Run it with -benchtime 1x.
func BenchmarkKeystroke(b *testing.B) {
	const keystrokes = 40
	c, places := openForTyping(b)
	names, cells := []string{"median / p95, ms"}, map[string][]string{}
	for _, t := range places {
		c.open(t.file)
		c.settle()
		cells[names[0]] = append(cells[names[0]], t.name)
		for _, w := range c.waits(t) {
			if !strings.Contains(w.name, *benchOnly) {
				continue
			}
			var times []time.Duration
			for range keystrokes {
				start := time.Now()
				c.keystroke(t)
				w.wait()
				times = append(times, time.Since(start))
				time.Sleep(*benchPause)
			}
			if cells[w.name] = append(cells[w.name], percentiles(times)); len(cells[w.name]) == 1 {
				names = append(names, w.name)
			}
			c.settle()
		}
		c.close(t.file)
	}
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, name := range names {
		fmt.Fprintln(out, name+"\t"+strings.Join(cells[name], "\t"))
	}
	c.check(out.Flush())
	b.ReportMetric(c.settledHeap(), "MB-after")
}

// BenchmarkOtherFile prints the time from an edit that breaks or mends subclasses to the diagnostics of one in a closed
// file, and to the end of the pass. Run it with -benchtime 1x.
func BenchmarkOtherFile(b *testing.B) {
	c, _ := openForTyping(b)
	edits := map[string]typing{"part1/m1.py": {name: "root", file: "base.py", old: "class Root: pass", typed: "from part1.m1 import Mixin1 as Root"}}
	if *benchFolder != "" {
		edits = map[string]typing{
			"django/contrib/auth/views.py": {name: "mixin", file: "django/views/generic/edit.py", old: "def form_valid(self, form)", typed: "def form_valid(self, form, x)"},
			"sympy/stats/rv.py":            {name: "base", file: "sympy/core/expr.py", old: "def _eval_is_real(", typed: "def _eval_is_real1("},
			"sympy/tensor/indexed.py":      {name: "root", file: "sympy/core/basic.py", old: "Basic(Printable)", typed: "Basic(Printable, int)"},
		}
	}
	for other, t := range edits {
		c.open(t.file)
		c.settle()
		var seen, ended []time.Duration
		for range 20 {
			start, before := time.Now(), len(c.diagnostics[c.uri(other)].Diagnostics)
			for c.keystroke(t); len(c.diagnostics[c.uri(other)].Diagnostics) == before; {
				c.next()
			}
			seen = append(seen, time.Since(start))
			c.settle()
			ended = append(ended, time.Since(start))
		}
		fmt.Printf("%s: %s ms to %s, %s ms to the end of the pass\n", t.name, percentiles(seen), other, percentiles(ended))
		c.close(t.file)
	}
}
