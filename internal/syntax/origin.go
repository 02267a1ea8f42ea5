package syntax

import (
	"fmt"
	"strconv"
)

// Origin is the notebook, page or pasted text that a file's Python was taken from. The package source makes them.
type Origin interface {
	// Locate returns where a line and a column of the Python were written.
	Locate(line, column int) Location
}

// Location is a place as its reader sees it. All count from 1, and columns count characters.
type Location struct {
	Cell         int // of a notebook, and then Line is within that cell; or zero
	Line, Column int
}

// String spells a location to follow a path and a colon: "3:5", or "cell 2:3:5". A zero column is left out.
func (l Location) String() string {
	text := strconv.Itoa(l.Line)
	if l.Cell > 0 {
		text = fmt.Sprintf("cell %d:%s", l.Cell, text)
	}
	if l.Column > 0 {
		text += ":" + strconv.Itoa(l.Column)
	}
	return text
}

// WholeLine returns the location without its column.
func (l Location) WholeLine() Location { return Location{Cell: l.Cell, Line: l.Line} }

// Locate returns the place of pos to show to users. Position, in contrast, counts in Text.
func (f *File) Locate(pos Pos) Location {
	line, column := f.Position(pos)
	if f.Origin != nil {
		return f.Origin.Locate(line, column)
	}
	return Location{Line: line, Column: column}
}

// ParseParts is ParseText for Python that was taken from an origin. Each part, such as a cell, is parsed
// by itself, so that an open bracket doesn't spoil the next. Only blank lines may stand between parts.
func ParseParts(path, text string, parts []Span, origin Origin) *File {
	f := &File{Path: path, Text: text, Origin: origin}
	f.parseParts(parts...)
	return f
}

// Unreadable returns a file that has nothing but an error.
func Unreadable(path string, line, column int, message string) *File {
	f := &File{Path: path}
	f.refuse(message)
	f.Errors[0].Line, f.Errors[0].Column = line, column
	return f
}
