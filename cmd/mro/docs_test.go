package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n.*?```")
	prompt       = regexp.MustCompile(`(?m)^\$ (.*)\n`)
	localLink    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation  = regexp.MustCompile(`[^\w -]`)
)

func eachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	pages, _ := filepath.Glob(root + "/docs/*.md")
	rules, _ := filepath.Glob(root + "/docs/rules/*.md")
	for _, path := range slices.Concat(pages, rules, []string{root + "/README.md", root + "/CHANGELOG.md"}) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, path, string(text))
		})
	}
}

// TestDocsShowRealOutput runs each command of a console block from the repository's root. -update rewrites the pages.
func TestDocsShowRealOutput(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("the docs' commands are written for sh")
	}
	eachPage(t, func(t *testing.T, path, text string) {
		current := consoleBlock.ReplaceAllStringFunc(text, func(block string) string {
			var sessions []string
			for _, command := range prompt.FindAllStringSubmatch(block, -1) {
				sessions = append(sessions, command[0]+outputOf(t, shell, command[1]))
			}
			actual := "```console\n" + strings.Join(sessions, "\n") + "```"
			if actual != block && !*update {
				t.Errorf("the page shows:\n%s\nmro prints:\n%s", block, actual)
			}
			return actual
		})
		if *update && current != text {
			if err := os.WriteFile(path, []byte(current), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// outputOf runs a command with only mro on PATH, in an empty environment of Python 3.13.
func outputOf(t *testing.T, shell, command string) string {
	venv := t.TempDir()
	if err := os.WriteFile(filepath.Join(venv, "pyvenv.cfg"), []byte("version = 3.13.0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ours, _, _ := strings.Cut(os.Getenv("PATH"), string(filepath.ListSeparator))
	cmd := exec.CommandContext(t.Context(), shell, "-c", command)
	cmd.Dir, cmd.Env = root, []string{"PATH=" + ours, "VIRTUAL_ENV=" + venv}
	out, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() > 2) {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

func TestDocsLinkToFilesAndHeadingsThatExist(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			target, anchor := filepath.Join(filepath.Dir(path), cmp.Or(link[1], filepath.Base(path))), link[2]
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchorsOf(t, target), anchor) {
				t.Errorf("broken link %s", link[0])
			}
		}
	})
}

// anchorsOf returns the names that GitHub gives to a page's headings.
func anchorsOf(t *testing.T, path string) (anchors []string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, title := range heading.FindAllStringSubmatch(string(text), -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return anchors
}
