package lsp

import (
	"slices"

	"github.com/mro/mro/internal/source"
)

// cell is one cell of an open notebook. To the editor it is a document with a URI of its own.
type cell struct {
	uri, text, language string
	version             int
	isCode              bool
}

func (c cell) isPython() bool { return c.isCode && c.language == "python" }

// cellsOf pairs cells with the documents that were opened for them. A cell that was only moved keeps its old one.
func cellsOf(listed []notebookCell, opened []textDocument, old []cell) (cells []cell) {
	for _, each := range listed {
		c := cell{uri: each.Document}
		if i := slices.IndexFunc(opened, func(d textDocument) bool { return d.URI == c.uri }); i >= 0 {
			c.text, c.language, c.version = opened[i].Text, opened[i].LanguageID, opened[i].Version
		} else if i := indexOfCell(old, c.uri); i >= 0 {
			c = old[i]
		}
		c.isCode = each.Kind == codeCell
		cells = append(cells, c)
	}
	return cells
}

func indexOfCell(cells []cell, uri string) int {
	return slices.IndexFunc(cells, func(c cell) bool { return c.uri == uri })
}

func (w *workspace) didOpenNotebook(params notebookParams) {
	w.editNotebook(params, cellsOf(params.NotebookDocument.Cells, params.CellTextDocuments, nil))
}

func (w *workspace) didChangeNotebook(params notebookParams) {
	d := w.byURI[params.NotebookDocument.URI]
	if d == nil {
		return
	}
	cells, change := slices.Clone(d.cells), params.Change.Cells
	array := change.Structure.Array
	start := min(int(array.Start), len(cells))
	end := min(start+int(array.DeleteCount), len(cells))
	cells = slices.Replace(cells, start, end, cellsOf(array.Cells, change.Structure.DidOpen, d.cells)...)
	for _, each := range change.Data {
		if i := indexOfCell(cells, each.Document); i >= 0 {
			cells[i].isCode = each.Kind == codeCell
		}
	}
	for _, each := range change.TextContent {
		if i := indexOfCell(cells, each.Document.URI); i >= 0 {
			cells[i].text, cells[i].version = edited(cells[i].text, each.Changes), each.Document.Version
		}
	}
	w.editNotebook(params, cells)
}

func (w *workspace) didCloseNotebook(params notebookParams) { w.close(params.NotebookDocument.URI) }

func (w *workspace) editNotebook(params notebookParams, cells []cell) {
	plain := make([]source.Cell, len(cells))
	for i, c := range cells {
		plain[i] = source.Cell{IsCode: c.isPython(), Text: c.text}
	}
	notebook := params.NotebookDocument
	w.edit(&document{uri: notebook.URI, text: source.NotebookOf(plain), version: notebook.Version, isNotebook: true, cells: cells})
}

// fileOf returns the URI of the notebook that a cell is in, and any other as it is.
func (w *workspace) fileOf(uri string) string {
	for _, d := range w.byURI {
		if indexOfCell(d.cells, uri) >= 0 {
			return d.uri
		}
	}
	return uri
}
