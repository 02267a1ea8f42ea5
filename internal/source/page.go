package source

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// parsePage makes one module of the Python blocks of a page.
func parsePage(path, text string) *syntax.File {
	if strings.ContainsRune(text, 0) {
		return syntax.Unreadable(path, 1, 1, "the page has NUL bytes, as UTF-16 does; save it as UTF-8")
	}
	blocksOf := markdownBlocks
	if KindOf(path) == RST {
		blocksOf = rstBlocks
	}
	return newDocument(text).parse(path, blocksOf(plainLines(text)))
}

// pageBlocks returns the Python in a page's block of code, going by the language that the page gives it, if any.
func pageBlocks(lines []line, language string) []block {
	switch strings.ToLower(language) {
	case "python", "python3", "python2", "py", "py3", "pycon", "pycon3", "python-console", "python-repl", "ipython", "ipython3", "doctest":
		return codeBlocks(lines)
	case "console", "shell-session":
		if anyOutsideStrings(lines, hasPrompt) {
			return codeBlocks(lines)
		}
	case "", "default":
		isSession := anyOutsideStrings(lines, hasPrompt)
		if blocks := codeBlocks(lines); isSession || looksLikePython(blocks[0].lines) {
			return blocks
		}
	}
	return nil
}

// looksLikePython reports whether a block with no language has a class statement, or else binds a name and has no error.
func looksLikePython(lines []line) bool {
	file := parseLines(lines)
	return slices.ContainsFunc(file.Body, func(stmt syntax.Stmt) bool {
		switch stmt := stmt.(type) {
		case *syntax.ClassDef:
			_, isBad := stmt.Body[0].(*syntax.BadStmt)
			return !isBad
		case *syntax.ExprStmt, *syntax.AnnAssign: // output and YAML may pass for these
			return false
		}
		return len(file.Errors) == 0
	})
}

// indentedEnd returns the index after the last line, from start on, of a run that is indented more than margin.
func indentedEnd(lines []line, start, margin int) int {
	end := start
	for i := start; i < len(lines) && (lines[i].isBlank() || columns(lines[i]) > margin); i++ {
		if !lines[i].isBlank() {
			end = i + 1
		}
	}
	return end
}

// columns returns the width of a line's indentation, taking a tab as four spaces.
func columns(l line) int { return l.indent() + 3*strings.Count(l.text[:l.indent()], "\t") }
