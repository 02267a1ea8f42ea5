// Package jsonl prints the answers of the commands as JSON, one row a line.
package jsonl

import (
	"encoding/json"
	"io"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

// Printer prints rows.
type Printer struct {
	encoder *json.Encoder
	project *project.Project
}

// New returns a printer for the answers about a project. It ignores errors in writing, so out must remember them.
func New(out io.Writer, in *project.Project) *Printer {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return &Printer{encoder, in}
}

func (p *Printer) print(row any) { _ = p.encoder.Encode(row) } // rows are plain data

// placeRow is a place in JSON. It is left out for what has no source.
type placeRow struct {
	File string `json:"file,omitempty"`
	Cell int    `json:"cell,omitempty"`
	Line int    `json:"line,omitempty"`
}

func (p *Printer) placeRow(place resolve.Place) placeRow {
	if place.File == nil {
		return placeRow{}
	}
	at := place.Locate()
	return placeRow{p.project.Display(place.File.Path), at.Cell, at.Line}
}

type doubtRow struct {
	What string `json:"what"`
	placeRow
	Column int    `json:"column,omitempty"`
	Remedy string `json:"remedy"`
}

func (p *Printer) doubtRows(doubts []*resolve.Doubt) (rows []doubtRow) {
	for _, doubt := range doubts {
		rows = append(rows, doubtRow{doubt.What, p.placeRow(doubt.Place), doubt.Place.Locate().Column, doubt.Remedy})
	}
	return rows
}

type noteRow struct {
	Message string `json:"message"`
	Code    string `json:"code,omitempty"`
	placeRow
	Column int `json:"column,omitempty"`
}

func (p *Printer) noteRows(notes []explain.Note) []noteRow {
	rows := make([]noteRow, len(notes))
	for i, note := range notes {
		rows[i] = noteRow{note.Message, note.Code, p.placeRow(note.Place), note.Place.Locate().Column}
	}
	return rows
}
