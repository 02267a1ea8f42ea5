package web

import (
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/pythontest"
	"github.com/mro/mro/internal/view"
)

func filesOf(t testing.TB, options project.Options) map[string]string {
	return filesOfSite(t, newSite(t, options))
}

func filesOfSite(t testing.TB, site *Site) map[string]string {
	files := map[string]string{}
	var mutex sync.Mutex
	must(t, site.Write(t.Context(), func(path string, content []byte) error {
		mutex.Lock()
		defer mutex.Unlock()
		if _, twice := files[path]; twice {
			return fmt.Errorf("%s is written twice", path)
		}
		files[path] = string(content)
		return nil
	}))
	return files
}

func TestEveryLinkLeadsToAFileOfTheSite(t *testing.T) {
	private := privateShop(t)
	for _, site := range []*Site{newSite(t, shop(t)), newSite(t, private), newSiteWith(t, private, true)} {
		expectNoDeadLink(t, filesOfSite(t, site))
	}
}

func expectNoDeadLink(t *testing.T, files map[string]string) {
	links, sources := regexp.MustCompile(`<[^<>]* (?:href|src)="([^"#]+)`), regexp.MustCompile(`data-source="([^"]+)`)
	safe := regexp.MustCompile(`^([a-z]+/)?[a-z0-9][a-z0-9_.~-]*$`)
	for name, text := range files {
		if !safe.MatchString(name) {
			t.Errorf("%s is not a safe name", name)
		}
		if path.Ext(name) != ".html" && path.Dir(name) != "members" {
			continue
		}
		if strings.Contains(text, `href=""`) {
			t.Errorf("%s has a link to nowhere", name)
		}
		for _, script := range scriptsOf(files, name) {
			if files[script] == "" {
				t.Errorf("%s needs %s", name, script)
			}
		}
		for _, match := range links.FindAllStringSubmatch(text, -1) {
			if files[path.Join(path.Dir(name), match[1])] == "" || path.IsAbs(match[1]) {
				t.Errorf("%s links to %s", name, match[1])
			}
		}
		for _, match := range sources.FindAllStringSubmatch(text, -1) {
			if files["source/"+match[1]+".js"] == "" {
				t.Errorf("%s needs the source %s", name, match[1])
			}
		}
	}
}

// scriptsOf returns the scripts that hold the details of a page's members, in the order in which they are searched.
func scriptsOf(files map[string]string, name string) (scripts []string) {
	named := regexp.MustCompile(`(?:data-details=|lenders: \[)((?:"[^"]+",?)*)`).FindStringSubmatch(files[name])
	if named == nil {
		return nil
	}
	for _, address := range strings.FieldsFunc(named[1], func(r rune) bool { return r == '"' || r == ',' }) {
		script := "members/" + address + ".js"
		scripts = append(append(scripts, script), scriptsOf(files, script)...)
	}
	return scripts
}

// whole returns a page of a site with what the browser loads into it: the details of its rows.
func whole(t testing.TB, files map[string]string, name string) string {
	decode := func(quoted string) (text string) {
		must(t, json.Unmarshal([]byte(quoted), &text))
		return text
	}
	const quoted = `("(?:[^"\\]|\\.)*")`
	details := map[string]string{}
	for _, script := range slices.Backward(scriptsOf(files, name)) {
		for _, row := range regexp.MustCompile(`(?m)^\[`+quoted+",`([^`]*)").FindAllStringSubmatch(files[script], -1) {
			details[decode(row[1])] = strings.NewReplacer("&#96;", "`", "&#92;", `\`, "&#36;", "$").Replace(row[2])
		}
	}
	row := regexp.MustCompile(`<details class=member id="([^"]*)">.*?</summary>`)
	return row.ReplaceAllStringFunc(files[name], func(summary string) string {
		return summary + details[html.UnescapeString(row.FindStringSubmatch(summary)[1])]
	})
}

// withSource adds to a page the lines of source that the browser loads into it.
func withSource(files map[string]string, page string) string {
	for _, match := range regexp.MustCompile(`data-source="([^"]+)"(?: data-lines="(\d+)-(\d+))?`).FindAllStringSubmatch(page, -1) {
		lines := strings.Split(files["source/"+match[1]+".js"], "\n")
		if first, err := strconv.Atoi(match[2]); err == nil {
			last, _ := strconv.Atoi(match[3])
			lines = lines[first-1 : last]
		}
		page += strings.Join(lines, "\n")
	}
	return page
}

func TestSiteTellsNothingOfTheMachine(t *testing.T) {
	python := pythontest.Newest(t)
	options := shop(t)
	save(t, options, "shop/parser.py", "from html.parser import HTMLParser\nclass Parser(HTMLParser): pass\n")
	save(t, options, "pyproject.toml", "")
	save(t, options, "shop/broken.py", "class (:\n")
	source := options.Dir
	options.Dir, options.Paths, options.Python = t.TempDir(), []string{source}, python.Path
	p, err := project.Open(options)
	must(t, err)
	files := filesOf(t, options)
	for name, text := range files {
		for _, private := range []string{filepath.Dir(source), p.Env.Prefix + "/", "in " + p.Env.Name, "a private"} {
			if strings.Contains(text, private) {
				t.Errorf("%s holds %q", name, private)
			}
		}
	}
	if page := files["class/shop.faults.far.html"]; !strings.Contains(page, "not installed in the environment") || !strings.Contains(page, ">shop/faults.py:1<") {
		t.Errorf("the doubt has lost its words or its place:\n%s", page)
	}
}

func TestSiteIsTheSameAnywhere(t *testing.T) {
	if !maps.Equal(filesOf(t, shop(t)), filesOf(t, shop(t))) {
		t.Error("two copies of one project give different sites")
	}
	for _, marked := range []bool{true, false} {
		options := privateShop(t)
		root := options.Dir
		if !marked {
			must(t, os.Remove(filepath.Join(root, "pyproject.toml")))
		}
		want := filesOf(t, options)
		for _, dir := range []string{filepath.Join(root, "shop"), filepath.Dir(root), filepath.Dir(filepath.Dir(root)), t.TempDir()} {
			options.Dir, options.Paths = dir, []string{filepath.Join(root, "shop")}
			if !maps.Equal(filesOf(t, options), want) {
				t.Errorf("with a pyproject.toml: %v; the site differs when it is written from %s", marked, dir)
			}
		}
	}
}

func TestALongChainSaysWhatItsPageLeavesOut(t *testing.T) {
	for last, phrases := range map[int][]string{
		249: {"too many ancestors to draw", "and 51 more, which <code>mro show", "and 210 more, which <code>mro lookup"},
		499: {"too many ancestors to draw", "Its MRO has 501 classes", "chain.c498.html"},
	} {
		options, source := shop(t), "class C0:\n    def f(self): pass\n"
		for i := range last {
			source += fmt.Sprintf("class C%d(C%d):\n    def f(self): super().f()\n", i+1, i)
		}
		save(t, options, "chain.py", source)
		page, err := newSite(t, options).pages.at(fmt.Sprintf("class/chain.c%d.html", last)).content()
		must(t, err)
		for _, want := range phrases {
			if !strings.Contains(string(page), want) {
				t.Errorf("the page of C%d lacks %q", last, want)
			}
		}
	}
}

func TestAFactoryThatCallsItselfGetsFewPages(t *testing.T) {
	options := shop(t)
	save(t, options, "loop.py", "def f(n):\n    class K(*[f(i) for i in (n+1, n+2) if n < 12]): pass\n    return K\nclass Z(f(0)): pass\n")
	pages := 0
	for path := range filesOf(t, options) {
		if strings.HasPrefix(path, "class/loop.") {
			pages++
		}
	}
	if pages != view.MostOfOneName+1 {
		t.Errorf("it gets %d pages, want %d and that of Z", pages, view.MostOfOneName)
	}
}

func FuzzHighlightKeepsTheText(f *testing.F) {
	f.Add("def f(x):\r\n\t'''a <b>\r    & c'''  # </pre>\n\treturn super().f(1 < 2)")
	f.Add("x = '`${y}\\u0060'")
	tags := regexp.MustCompile(`<span class=[a-z]>([^<>\n]*)</span>`)
	f.Fuzz(func(t *testing.T, source string) {
		m := markup{quoted: true}
		m.python(view.Code(source), "")
		bare := tags.ReplaceAllString(string(m.html), "$1")
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\ufffd").Replace(source)
		if strings.ContainsAny(bare, "<>`$\\") || html.UnescapeString(bare) != want {
			t.Errorf("%q became %q", source, bare)
		}
	})
}

// BenchmarkSite writes the pages of 1,000 classes, each with three bases and 60 members, to nowhere.
func BenchmarkSite(b *testing.B) {
	options := shop(b)
	var source strings.Builder
	for i := range 30 {
		fmt.Fprintf(&source, "class Mixin%d:\n", i)
		for k := range 40 {
			fmt.Fprintf(&source, "    def method%d(self, value):\n        return super().method%[1]d(value)\n", i%3*10+k)
		}
	}
	for i := range 1000 {
		fmt.Fprintf(&source, "class Leaf%d(Mixin%d, Mixin%d, Mixin%d): pass\n", i, i%10, 10+i/10%10, 20+i/100)
	}
	save(b, options, "many.py", source.String())
	save(b, options, "pyproject.toml", "[tool.mro]\nselect = []\n")
	for b.Loop() {
		must(b, newSite(b, options).Write(b.Context(), func(string, []byte) error { return nil }))
	}
}
