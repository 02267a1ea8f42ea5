package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/projecttest"
	"github.com/mro/mro/internal/pythontest"
	"github.com/mro/mro/internal/rules"
)

// open makes a project of one module, shop, and of some settings.
func open(t *testing.T, python, source, settings string) *project.Project {
	t.Helper()
	return projecttest.Open(t, python, map[string]string{"shop.py": source, "pyproject.toml": settings})
}

// findings returns each as "line rule".
func findings(t *testing.T, p *project.Project) (found []string) {
	t.Helper()
	result, err := check.Run(t.Context(), p, nil, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.Findings {
		found = append(found, fmt.Sprint(f.Line, " ", f.Rule))
	}
	return found
}

// TestCases checks each testdata/*.py, where "# want: RULE" marks a finding. Each ends with assertions that
// show the faults and their harmless twins to be what they claim, so CPython runs it too.
func TestCases(t *testing.T) {
	python := pythontest.AtLeast(t, 12) // super() in a comprehension
	paths, _ := filepath.Glob("testdata/*.py")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			python.Run(t, "", path)
			var want []string
			for i, line := range strings.Split(string(source), "\n") {
				if _, rule, marked := strings.Cut(line, "# want: "); marked {
					want = append(want, fmt.Sprint(i+1, " ", strings.TrimSpace(rule)))
				}
			}
			if got := findings(t, open(t, python.Path, string(source), "")); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}

// TestPages holds each rule's page to its word: the example has the finding, and the cure has none.
func TestPages(t *testing.T) {
	blocks, statement := regexp.MustCompile("(?s)```(\\w+)\n(.*?)```"), regexp.MustCompile(`(?m)^class (\w+)`)
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			if !strings.HasPrefix(rule.Page(), "# "+rule.Name+"\n\n"+rule.Summary+"\n") {
				t.Fatalf("the page doesn't start with the rule's name and summary:\n%s", rule.Page())
			}
			if regexp.MustCompile(`\]\([^)]*\.md`).MatchString(rule.Page()) {
				t.Error("the page links to another, which is missing in a terminal and in SARIF")
			}
			code := map[string][]string{}
			for _, block := range blocks.FindAllStringSubmatch(rule.Page(), -1) {
				code[block[1]] = append(code[block[1]], block[2])
			}
			settings, example, cure := strings.Join(code["toml"], ""), code["python"][0], code["python"][1]
			if got := findings(t, open(t, "", example, settings)); len(got) != 1 || !strings.HasSuffix(got[0], " "+rule.Name) {
				t.Errorf("the example has %q", got)
			}
			// The cure takes the place of the example's last class, and of what follows it.
			statements := statement.FindAllStringIndex(example, -1)
			if got := findings(t, open(t, "", example[:statements[len(statements)-1][0]]+cure, settings)); len(got) > 0 {
				t.Errorf("the cure has %q", got)
			}
		})
	}
}

func TestAnAttributeWithASetterIsNotCalledNeverSet(t *testing.T) {
	const source = `
class Client:
    def __init__(self):
        self.stream = None
    def attach(self, stream):
        self.stream = stream
    def is_open(self):
        return self.stream is not None
class Named(Client):
    def __init__(self, name):
        self.name = name
`
	result, err := check.Run(t.Context(), open(t, pythontest.Newest(t).Path, source, ""), nil, check.Options{})
	if err != nil || len(result.Findings) != 1 {
		t.Fatal(result, err)
	}
	const want = "Named.__init__ doesn't call Client.__init__, so stream may be read before it is set"
	if got := result.Findings[0].Message; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
