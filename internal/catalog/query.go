package catalog

import (
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Stdin is the path of source that was read from standard input.
const Stdin = "<stdin>"

// Query is how a user names classes.
type Query struct {
	// Name is a dotted or bare name, file::name, file:line, a file, a folder or a module; "-" is the file on
	// standard input. An empty name asks for the classes that nothing inherits from.
	Name   string
	Sketch string // if not empty, Name is looked for in here and not in the project
	Stdin  io.Reader
}

// Paths returns the file or folder that the query names, if any, for project.Options.
func (q Query) Paths() []string {
	if path, _, _ := q.split(); path != "" && path != "-" {
		return []string{path}
	}
	return nil
}

// split takes Name apart. People put one colon or two before a class's name, as pytest and entry points do.
func (q Query) split() (path, name string, line int) {
	text := strings.TrimRight(strings.TrimSpace(q.Name), ":")
	if q.Sketch != "" {
		return "", text, 0
	}
	if path, name, ok := strings.Cut(text, "::"); ok && path != "" {
		name = strings.ReplaceAll(name, "::", ".") // pytest spells a nested class with more colons
		if strings.Contains(path, ".") && !isPath(path) {
			return "", path + "." + name, 0
		}
		return path, name, 0
	}
	if path, line = cutNumber(text); line > 0 {
		if shorter, number := cutNumber(path); number > 0 { // file:line:column, as in our own messages
			return shorter, "", number
		}
		return path, "", line
	}
	// The colon of a drive, as in C:\a.py, has a path after it.
	if colon := strings.LastIndexByte(text, ':'); colon > 0 && !isPath(text[colon:]) {
		if isPath(text[:colon]) {
			return text[:colon], text[colon+1:], 0
		}
		return "", text[:colon] + "." + text[colon+1:], 0
	}
	if isPath(text) {
		return text, "", 0
	}
	return "", text, 0
}

// isPath tells a path from a dotted name.
func isPath(text string) bool {
	return strings.ContainsAny(text, `/\`) || text == "-" || text == "." || text == ".." ||
		slices.Contains([]string{".py", ".pyi", ".pyw", ".ipynb"}, filepath.Ext(text))
}

func cutNumber(text string) (before string, number int) {
	if colon := strings.LastIndexByte(text, ':'); colon > 0 {
		if number, err := strconv.Atoi(text[colon+1:]); err == nil && number > 0 {
			return text[:colon], number
		}
	}
	return text, 0
}
