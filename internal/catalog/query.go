package catalog

import (
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// Stdin is the path of source that was read from standard input.
const Stdin = "<stdin>"

// Query is how a user names classes.
type Query struct {
	// Name is a dotted or bare name, file::name, file:line, notebook:cell 2:line, a file, a folder or a module; "-" is the file on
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
func (q Query) split() (path, name string, at syntax.Location) {
	text := strings.TrimRight(strings.TrimSpace(q.Name), ":")
	if q.Sketch != "" {
		return "", text, at
	}
	if path, name, ok := strings.Cut(text, "::"); ok && path != "" {
		name = strings.ReplaceAll(name, "::", ".") // pytest spells a nested class with more colons
		if strings.Contains(path, ".") && !isPath(path) {
			return "", path + "." + name, at
		}
		return path, name, at
	}
	if path, at.Line = cutNumber(text, ":"); at.Line > 0 {
		if shorter, number := cutNumber(path, ":"); number > 0 { // file:line:column, as in our own messages
			path, at.Line = shorter, number
		}
		path, at.Cell = cutNumber(path, ":cell")
		return path, "", at
	}
	// The colon of a drive, as in C:\a.py, has a path after it.
	if colon := strings.LastIndexByte(text, ':'); colon > 0 && !isPath(text[colon:]) {
		if isPath(text[:colon]) {
			return text[:colon], text[colon+1:], at
		}
		return "", text[:colon] + "." + text[colon+1:], at
	}
	if isPath(text) {
		return text, "", at
	}
	return "", text, at
}

// isPath tells a path from a dotted name.
func isPath(text string) bool {
	return strings.ContainsAny(text, `/\`) || text == "-" || text == "." || text == ".." || IsFileName(text)
}

// IsFileName reports whether a word ends as the name of a file with Python in it does.
func IsFileName(text string) bool {
	kind := source.KindOf(text)
	if kind == source.Markdown || kind == source.RST { // docutils.parsers.rst is a module
		_, err := os.Stat(text)
		return err == nil
	}
	return kind != source.Other
}

// cutNumber cuts a mark and a number from the end of a text, if it has them.
func cutNumber(text, mark string) (before string, number int) {
	if i := strings.LastIndex(text, mark); i > 0 {
		if number, err := strconv.Atoi(strings.TrimPrefix(text[i+len(mark):], " ")); err == nil && number > 0 {
			return text[:i], number
		}
	}
	return text, 0
}
