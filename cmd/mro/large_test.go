package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const (
	cooperates = "    def m(self):\n        return super().m()\n"
	rootClass  = "class C0:\n    def m(self):\n        return 0\n"
	lastClass  = "class Z(C0):\n" + cooperates
)

// hierarchy is class headers such as "C1(C0)", from below C0 down to Z. In each shape here, Z's MRO is the reverse.
type hierarchy []string

func chainOf(n int) (h hierarchy) {
	for i := 1; i < n-1; i++ {
		h = append(h, fmt.Sprintf("C%d(C%d)", i, i-1))
	}
	return append(h, fmt.Sprintf("Z(C%d)", n-2))
}

func fanOf(n int) (h hierarchy) {
	bases := make([]string, n)
	for i := range n {
		h, bases[n-1-i] = append(h, fmt.Sprintf("B%d(C0)", i)), fmt.Sprint("B", i)
	}
	return append(h, "Z("+strings.Join(bases, ",")+")")
}

func diamondsOf(n int) (h hierarchy) {
	for i := range n {
		h = append(h, fmt.Sprintf("R%d(C%[1]d)", i), fmt.Sprintf("L%d(C%[1]d)", i), fmt.Sprintf("C%d(L%d,R%[2]d)", i+1, i))
	}
	return append(h, fmt.Sprintf("Z(C%d)", n))
}

func (h hierarchy) source() string {
	return rootClass + "class " + strings.Join(h, ":\n"+cooperates+"class ") + ":\n" + cooperates
}

// files gives each class a module of its own.
func (h hierarchy) files() map[string]string {
	files := map[string]string{"mC0.py": rootClass}
	for _, header := range h {
		name, bases, _ := strings.Cut(strings.TrimSuffix(header, ")"), "(")
		var text strings.Builder
		for base := range strings.SplitSeq(bases, ",") {
			fmt.Fprintf(&text, "from m%s import %[1]s\n", base)
		}
		files["m"+name+".py"] = text.String() + "class " + header + ":\n" + cooperates
	}
	return files
}

func (h hierarchy) mro() (names []string) {
	for _, header := range slices.Backward(h) {
		names = append(names, header[:strings.IndexByte(header, '(')])
	}
	return append(names, "C0", "object")
}

// answers wants each kind of command to answer about Z, whose m calls on to that of C0.
func (f folder) answers(mro []string) {
	f.Helper()
	f.expectMRO("exact", mro, "Z")
	f.expect("explain Z", 0, "mro(Z) = ")
	f.expect("lookup Z m", 0, "Z.m", "C0.m")
	f.expect("members Z", 0, "m(self")
	f.expect("graph Z --format mermaid", 0, "C0")
	f.expect("check", 0, "No findings")
}

func TestLargeHierarchies(t *testing.T) {
	for name, h := range map[string]hierarchy{"chain": chainOf(3000), "bases": fanOf(2000), "diamonds": diamondsOf(300)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newFolder(t, map[string]string{"a.py": h.source()}).answers(h.mro())
			f := newFolder(t, h.files())
			f.expectMRO("exact", h.mro(), "mZ.Z")
			if sketch := strings.Join(h, " "); runtime.GOOS != "windows" { // whose command lines are too short
				f.expectMRO("exact", h.mro(), "-e", sketch)
			}
		})
	}
}

func TestLargeLiterals(t *testing.T) {
	text := strings.Repeat("a", 1000)
	items := strings.Repeat("('"+text+"', -1), ", 20_000)
	for name, source := range map[string]string{
		"list":      "x = [" + items + "]\n" + lastClass,
		"dict":      "x = {" + strings.ReplaceAll(items, "),", "): 0,\n") + "}\n" + lastClass,
		"string":    "x = '" + strings.Repeat(text, 20_000) + "'\n" + lastClass,
		"tuple":     "x = " + items + "\n" + lastClass,
		"attribute": lastClass + "    x = [" + items + "]\n",
		"default":   strings.Replace(lastClass, "self", "self, x=["+items+"]", 1),
		"decorator": "def keep(x):\n    return lambda cls: cls\n@keep([" + items + "])\n" + lastClass,
		"method":    strings.Replace(lastClass, "return", "x = ["+items+"]\n        return", 1),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newFolder(t, map[string]string{"a.py": rootClass + source}).answers([]string{"Z", "C0", "object"})
		})
	}
}

func TestRunaways(t *testing.T) {
	for name, test := range map[string]struct{ source, status, phrase string }{
		"brackets": {"x = " + strings.Repeat("(", 1e6) + strings.Repeat(")", 1e6) + "\n" + lastClass, "exact", "a.py:4:205: brackets are nested more than 200 deep"},
		"terms":    {"x = 1" + strings.Repeat("+1", 2e6) + "\n" + lastClass, "exact", "more than 10000 levels deep"},
		"factory":  {"def make():\n    class K(make()): pass\n    return K\nclass Z(make()): pass\n", "partial", "doubt: "},
		"doubling": {"t = (C0,)\n" + strings.Repeat("t = t + t\n", 60) + "class Z(*t): pass\n", "partial", "doubt: "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t, map[string]string{"a.py": rootClass + test.source})
			f.expectMRO(test.status, nil, "Z")
			f.expect("show Z", 0, test.phrase)
			for _, args := range []string{"explain Z", "lookup Z m", "members Z", "graph Z", "list", "check"} {
				if got := f.run(strings.Fields(args)...); got.stdout == "" {
					t.Errorf("mro %s gives no answer: %.500s", args, got.stderr)
				}
			}
		})
	}
}

func TestReexportsInARow(t *testing.T) {
	t.Parallel()
	files := map[string]string{"m0.py": rootClass, "a.py": "from m3000 import C0\n" + lastClass}
	for i := range 3000 {
		files[fmt.Sprintf("m%d.py", i+1)] = fmt.Sprintf("from m%d import %s\n", i, []string{"C0", "*"}[i%2])
	}
	newFolder(t, files).answers([]string{"Z", "C0", "object"})
}

func TestSameOutputOnOneCoreAndOnMany(t *testing.T) {
	t.Parallel()
	files := diamondsOf(20).files()
	for i := range 20 {
		files[fmt.Sprintf("p%d/broken.py", i)] = "print 'a'\n"
		files[fmt.Sprintf("p%d/ring.py", i)] = fmt.Sprintf("from mC%d import C%[1]d, C0\nfrom p%d.ring import A\nfrom gone import G\n"+
			"class A(A): pass\nclass Bad(object, C%[1]d): pass\nclass Unsure(G, C%[1]d): pass\n", i, (i+1)%20)
	}
	one := newFolder(t, files)
	many := one
	one.env, many.env = []string{"GOMAXPROCS=1"}, []string{"GOMAXPROCS=8"}
	for _, line := range []string{
		"list", "list --format jsonl", "check", "check --format sarif", "check --diff", "show", "show C0 --subclasses",
		"explain Z --all", "lookup C0 m --overrides", "members Z", "graph --format svg",
	} {
		if got, want := many.run(strings.Fields(line)...), one.run(strings.Fields(line)...); got != want || got.stdout == "" {
			t.Errorf("mro %s gives on many cores\n%.1000v\nand on one\n%.1000v", line, got, want)
		}
	}
}
