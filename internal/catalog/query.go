package catalog

import (
	"io"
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

// split takes Name apart. A colon that is followed by neither a colon nor a number, as in C:\a.py, is part of the path.
func (q Query) split() (path, name string, line int) {
	if q.Sketch != "" {
		return "", q.Name, 0
	}
	if path, name, ok := strings.Cut(q.Name, "::"); ok && path != "" {
		return path, strings.ReplaceAll(name, "::", "."), 0 // pytest spells a nested class with more colons
	}
	if path, line = cutNumber(q.Name); line > 0 {
		if shorter, number := cutNumber(path); number > 0 { // file:line:column, as in our own messages
			return shorter, "", number
		}
		return path, "", line
	}
	if strings.ContainsAny(path, `/\`) || path == "-" || path == "." || path == ".." ||
		strings.HasSuffix(path, ".py") || strings.HasSuffix(path, ".pyi") || strings.HasSuffix(path, ".pyw") {
		return path, "", 0
	}
	return "", q.Name, 0
}

func cutNumber(text string) (before string, number int) {
	if colon := strings.LastIndexByte(text, ':'); colon > 0 {
		if number, err := strconv.Atoi(text[colon+1:]); err == nil && number > 0 {
			return text[:colon], number
		}
	}
	return text, 0
}
