// Package spelling finds what a mistyped name was meant to be.
package spelling

import (
	"cmp"
	"slices"
	"strings"
)

const maxSuggestions = 3

// Nearest returns the few candidates that word could be a slip for, best first, or none.
// A slip is a change of case, or up to one edit for every three characters.
func Nearest(word string, candidates []string) []string {
	type match struct {
		candidate string
		edits     int
	}
	typed := []rune(strings.ToLower(word))
	limit := min(max(len(typed)/3, 1), len(typed)-1, 4)
	var matches []match
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if candidate == word || max(len(typed)-len(meant), len(meant)-len(typed)) > limit {
			continue
		}
		if edits := distance(typed, meant); edits <= limit {
			matches = append(matches, match{candidate, edits})
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.edits, b.edits), cmp.Compare(a.candidate, b.candidate))
	})
	matches = slices.Compact(matches)
	var nearest []string
	for _, m := range matches[:min(len(matches), maxSuggestions)] {
		nearest = append(nearest, m.candidate)
	}
	return nearest
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, last, row = last, row, older
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
