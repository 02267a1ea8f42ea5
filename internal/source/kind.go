// Package source knows the kinds of file that hold Python, and takes the Python out of those that hold more:
// notebooks, pages and pasted text. Each line of the result is one line of what was written, so that places and
// edits can be led back there.
package source

import (
	"path/filepath"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// Kind is what a file holds, going by its name.
type Kind uint8

// The kinds of file. One of an Other kind is read as Python if it is named, as a script may have any name.
const (
	Other    Kind = iota
	Python        // .py
	Script        // .pyw
	Stub          // .pyi
	Notebook      // .ipynb
	Markdown      // .md
	RST           // .rst
)

// KindOf returns the kind of the file at path.
func KindOf(path string) Kind {
	extension := filepath.Ext(path)
	switch extension { // Python imports only these spellings
	case ".py":
		return Python
	case ".pyw":
		return Script
	case ".pyi":
		return Stub
	}
	switch strings.ToLower(extension) {
	case ".ipynb":
		return Notebook
	case ".md", ".markdown":
		return Markdown
	case ".rst":
		return RST
	}
	return Other
}

// Walked reports whether a walk takes such files. The other kinds must be named.
func (k Kind) Walked() bool { return k == Python || k == Notebook }

// Converted reports whether such a file holds more than Python. Its tree then has an Origin, and no import finds it.
func (k Kind) Converted() bool { return k == Notebook || k == Markdown || k == RST }

// Parse reads a file of any kind, as it is saved. It takes ownership of content. The result is never nil:
// what can't be read is listed in its Errors.
func Parse(path string, content []byte) *syntax.File {
	switch kind := KindOf(path); {
	case kind == Notebook:
		return parseNotebook(path, content)
	case kind.Converted():
		return parsePage(path, string(content))
	}
	return syntax.Parse(path, content)
}

// ParseText is Parse for text that is already decoded, such as an editor's.
func ParseText(path, text string) *syntax.File {
	if KindOf(path).Converted() {
		return Parse(path, []byte(text))
	}
	return syntax.ParseText(path, text)
}
