package lsp

import (
	"strings"
	"testing"

	"github.com/mro/mro/internal/source"
)

// awaitIn waits until a cell has some number of diagnostics.
func (c *client) awaitIn(cell string, count int) []diagnostic {
	c.Helper()
	for ; ; c.next() {
		if latest, published := c.diagnostics[cell]; published && len(latest.Diagnostics) == count {
			return latest.Diagnostics
		}
	}
}

func TestNotebook(t *testing.T) {
	saved := source.NotebookOf([]source.Cell{{Text: "words"}, {IsCode: true, Text: "\nclass Twice(int, int): pass"}})
	c := start(t, sources{"base.py": "class Base: pass\n", "n.ipynb": saved})
	if d := c.await("n.ipynb", "duplicate-base")[0]; !strings.HasPrefix(d.Message, "cell 2:2: ") {
		t.Errorf("in a closed notebook: %+v", d)
	}

	const words, first, second, added = "cell:/n#words", "cell:/n#1", "cell:/n#2", "cell:/n#3"
	python := func(uri, text string) object {
		return object{"uri": uri, "languageId": "python", "version": 1, "text": text}
	}
	code := func(uri string) object { return object{"kind": codeCell, "document": uri} }
	notebook := object{"uri": c.uri("n.ipynb"), "cells": []object{{"kind": 1, "document": words}, code(first), code(second)}}
	c.notify("notebookDocument/didOpen", object{"notebookDocument": notebook, "cellTextDocuments": []object{
		{"uri": words, "languageId": "markdown", "text": "class Words(int, int): pass"},
		python(first, "%matplotlib inline\r\nfrom base import Base\r\nclass Child(Base): pass"),
		python(second, "  !ls\n  class 𠮷(Base, Child): pass\n"),
	}})
	c.await("n.ipynb")
	bases := textRange{position{1, 11}, position{1, 22}}
	if d := c.awaitIn(second, 1)[0]; d.Range != bases || d.Related[1].Location.URI != first {
		t.Errorf("%+v", d)
	}
	in := func(cell string, at position) object {
		return object{"textDocument": object{"uri": cell}, "position": at, "range": textRange{at, at}}
	}
	if h := call[hover](c, "textDocument/hover", in(second, position{1, 18})); !strings.Contains(h.Contents.Value, "Child") || h.Range.Start.Character != 17 {
		t.Errorf("%+v", h)
	}
	for _, method := range []string{"hover", "codeAction", "inlayHint", "definition"} {
		if got := call[any](c, "textDocument/"+method, in(words, position{0, 7})); got != nil {
			t.Errorf("%s in a Markdown cell: %v", method, got)
		}
	}
	if below := call[[]location](c, "textDocument/implementation", c.at("base.py", "|Base")); len(below) != 2 || below[0].URI != first {
		t.Errorf("subclasses: %+v", below)
	}

	change := func(cells object) {
		c.notify("notebookDocument/didChange", object{"notebookDocument": notebook, "change": object{"cells": cells}})
	}
	fix := call[[]codeAction](c, "textDocument/codeAction", in(second, bases.Start))[0].Edit.DocumentChanges[0]
	var steps []object
	for _, e := range fix.Edits {
		steps = append([]object{{"range": e.Range, "text": e.NewText}}, steps...)
	}
	change(object{"textContent": []object{{"document": object{"uri": fix.TextDocument.URI, "version": 2}, "changes": steps}}})
	c.awaitIn(second, 0)

	insert := object{"start": 0, "deleteCount": 1, "cells": []object{code(added)}}
	change(object{"structure": object{"array": insert, "didOpen": []object{python(added, "class A(str, str): pass\nclass B(KeyError, OSError): pass")}}})
	c.awaitIn(added, 1)
	c.expect("hints", c.hints(added, everywhere), "2:32 MRO: KeyError → LookupError → OSError → Exception → BaseException")
	c.expect("hints of another cell", c.hints(first, everywhere))
	change(object{"structure": object{"array": object{"start": 0, "deleteCount": 99}}})
	c.awaitIn(added, 0)
	c.notify("notebookDocument/didClose", object{"notebookDocument": notebook})
	c.await("n.ipynb", "duplicate-base")
}
