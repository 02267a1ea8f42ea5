// Package sketch turns a hierarchy in shorthand, such as "A(B,C) B(D)", into Python source.
package sketch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// Path stands for the file in a sketch's errors.
const Path = "<sketch>"

// Python returns source with one class statement a line, bases before their users and otherwise in
// the order written. Only brackets define a name. One that is never defined is a plain class, unless
// isBuiltin knows it or it is O, which stands for object. An error is a *syntax.Error.
func Python(sketch string, isBuiltin func(string) bool) (source string, err error) {
	r := reader{text: sketch}
	entries, err := r.entries()
	if err != nil {
		return "", err
	}
	w := writer{sketch: sketch, isBuiltin: isBuiltin, definitions: map[string]entry{}, states: map[string]state{}}
	for _, e := range entries {
		if err := w.define(e); err != nil {
			return "", err
		}
	}
	for _, e := range entries {
		if err := w.write(e.mention); err != nil {
			return "", err
		}
	}
	if w.source.Len() == 0 {
		return "", errorAt(sketch, 0, "the sketch has no class of its own; write one such as A(B,C)")
	}
	return w.source.String(), nil
}

type state uint8

const (
	unseen state = iota
	awaitingBases
	written
)

type writer struct {
	sketch      string
	isBuiltin   func(string) bool
	definitions map[string]entry
	states      map[string]state
	source      strings.Builder
}

func (w *writer) define(e entry) error {
	_, again := w.definitions[e.name]
	switch {
	case !e.defines:
	case again:
		return errorAt(w.sketch, e.at, e.name+" is defined twice")
	case e.name == "object":
		return errorAt(w.sketch, e.at, "object is the root of every class, and can't be defined")
	default:
		w.definitions[e.name] = e
	}
	return nil
}

// builtin returns the builtin class that a name stands for, if any.
func (w *writer) builtin(name string) (string, bool) {
	switch _, defined := w.definitions[name]; {
	case defined:
		return name, false
	case name == "O" || name == "object":
		return "object", true
	}
	return name, w.isBuiltin(name)
}

// visit is a class on the way up from a root, with the bases that are yet to be written.
type visit struct {
	name    string
	pending []mention
}

// write writes a class after its ancestors. It keeps its own stack, so a chain can have any length.
func (w *writer) write(root mention) error {
	path := []visit{{pending: []mention{root}}}
	for len(path) > 1 || len(path[0].pending) > 0 {
		top := &path[len(path)-1]
		if len(top.pending) == 0 {
			w.statement(top.name)
			path = path[:len(path)-1]
			continue
		}
		base := top.pending[0]
		top.pending = top.pending[1:]
		switch _, builtin := w.builtin(base.name); {
		case w.states[base.name] == awaitingBases:
			return errorAt(w.sketch, base.at, describeCycle(path, base.name))
		case w.states[base.name] == unseen && !builtin:
			w.states[base.name] = awaitingBases
			path = append(path, visit{base.name, w.definitions[base.name].bases})
		}
	}
	return nil
}

func (w *writer) statement(name string) {
	w.states[name] = written
	var bases []string
	for _, base := range w.definitions[name].bases {
		spelling, _ := w.builtin(base.name)
		bases = append(bases, spelling)
	}
	if bases != nil {
		name += "(" + strings.Join(bases, ", ") + ")"
	}
	w.source.WriteString("class " + name + ": pass\n")
}

func describeCycle(path []visit, name string) string {
	var names []string
	for _, v := range path[slices.IndexFunc(path, func(v visit) bool { return v.name == name }):] {
		names = append(names, v.name)
	}
	const shown = 4 // at each end
	if len(names) > 2*shown+1 {
		names = slices.Replace(names, shown, len(names)-shown, "...")
	}
	return fmt.Sprintf("%s inherits from itself: %s -> %[1]s", name, strings.Join(names, " -> "))
}

func errorAt(sketch string, at int, message string) error {
	file := syntax.File{Text: sketch}
	return &syntax.Error{Path: Path, Location: file.Locate(syntax.Pos(at)), Message: message}
}
