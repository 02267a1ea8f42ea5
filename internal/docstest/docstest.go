// Package docstest gives tests the very samples that the docs show.
package docstest

import (
	"os"
	"strings"
	"testing"
)

// Sample returns the first block of code in a Markdown file that contains a phrase.
func Sample(t testing.TB, path, phrase string) string {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i, part := range strings.Split(string(page), "\n```") {
		if _, code, _ := strings.Cut(part, "\n"); i%2 == 1 && strings.Contains(code, phrase) {
			return code + "\n"
		}
	}
	t.Fatalf("%s has no sample with %q", path, phrase)
	return ""
}
