package lsp

import (
	"strings"
	"unicode/utf16"

	"github.com/mro/mro/internal/syntax"
)

// byteOrderMark counts as a character in an editor that sends it, but is no part of a syntax.File's Text.
const byteOrderMark = "\uFEFF"

// offsetOf returns the byte at a position. Past the end of a line or of the text, it gives that end.
func offsetOf(text string, at position) int {
	start := 0
	for range at.Line {
		end := strings.IndexAny(text[start:], "\r\n")
		if end < 0 {
			return len(text)
		}
		if start += end + 1; strings.HasPrefix(text[start-1:], "\r\n") {
			start++
		}
	}
	units := 0
	for i, r := range text[start:] {
		if units += utf16.RuneLen(r); units > at.Character || r == '\r' || r == '\n' {
			return start + i
		}
	}
	return len(text)
}

func positionOf(file *syntax.File, pos syntax.Pos) position {
	line, _ := file.Position(pos)
	at := position{Line: line - 1}
	for _, r := range file.Text[file.LineStart(line):pos] {
		at.Character += utf16.RuneLen(r)
	}
	return at
}

// edited returns the text after some changes, each of which counts in what the last has left.
func edited(text string, changes []contentChange) string {
	for _, change := range changes {
		start, end := 0, len(text)
		if change.Range != nil {
			start, end = offsetOf(text, change.Range.Start), offsetOf(text, change.Range.End)
		}
		text = text[:start] + change.Text + text[max(start, end):]
	}
	return text
}
