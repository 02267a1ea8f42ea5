package lsp

import (
	"strings"
	"unicode/utf16"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// This file converts between places in a tree and the editor's positions. A notebook is one tree, but a document for each cell.

func (s *snapshot) hasMark(file *syntax.File) bool {
	d := s.documents[file.Path]
	return d != nil && strings.HasPrefix(d.text, byteOrderMark)
}

// cells returns those of an open notebook.
func (s *snapshot) cells(path string) []cell {
	if d := s.documents[path]; d != nil {
		return d.cells
	}
	return nil
}

// pos returns the place in a file of a position in its document, or in one of its cells. It is -1 in a cell that isn't Python.
func (s *snapshot) pos(uri string, file *syntax.File, at position) syntax.Pos {
	cells := s.cells(file.Path)
	if i := indexOfCell(cells, uri); i >= 0 {
		before := cells[i].text[:offsetOf(cells[i].text, at)]
		location := syntax.Location{Cell: i + 1}
		location.Line, location.Column = (&syntax.File{Text: before}).Position(syntax.Pos(len(before)))
		if pos, ok := source.Offset(file, location); ok {
			return pos
		}
		return -1
	}
	if at.Line == 0 && s.hasMark(file) {
		at.Character--
	}
	return syntax.Pos(offsetOf(file.Text, at))
}

// position is the inverse of pos. A notebook that isn't open has no cells to point at, so it gives the start of that.
func (s *snapshot) position(file *syntax.File, pos syntax.Pos) (at position) {
	if file.Origin == nil {
		if at = positionOf(file, pos); at.Line == 0 && s.hasMark(file) {
			at.Character++
		}
		return at
	}
	c, location := s.cellAt(file, pos)
	if c == nil {
		return position{}
	}
	at.Line = location.Line - 1
	line := []rune(c.text[offsetOf(c.text, at):])
	at.Character = len(utf16.Encode(line[:min(location.Column-1, len(line))]))
	return at
}

// cellAt returns the open cell that a place is in, or nil, and the place within that.
func (s *snapshot) cellAt(file *syntax.File, pos syntax.Pos) (*cell, syntax.Location) {
	cells := s.cells(file.Path)
	if len(cells) > 0 {
		if location := file.Locate(pos); location.Cell > 0 {
			return &cells[location.Cell-1], location
		}
	}
	return nil, syntax.Location{}
}

// documentAt returns the document or the cell that a place is in.
func (s *snapshot) documentAt(place resolve.Place) versionedDocument {
	if c, _ := s.cellAt(place.File, place.Start); c != nil {
		return versionedDocument{c.uri, &c.version}
	}
	return versionedDocument{s.uri(place.File.Path), s.version(place.File.Path)}
}

// canPointInto reports whether the editor has positions for a file's code.
func (s *snapshot) canPointInto(file *syntax.File) bool {
	return file.Origin == nil || s.cells(file.Path) != nil
}

func (s *snapshot) rangeOf(place resolve.Place) textRange {
	return textRange{s.position(place.File, place.Start), s.position(place.File, place.End)}
}

// location is zero for what has no source.
func (s *snapshot) location(place resolve.Place) location {
	if place.File == nil {
		return location{}
	}
	return location{s.documentAt(place).URI, s.rangeOf(place)}
}
