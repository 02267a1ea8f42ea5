package cli

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

// The formats that most commands have.
const (
	formatText  = "text"
	formatJSONL = "jsonl"
)

// choice is the value of a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return errors.New("choose from " + strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// formatFlag gives a command the flag --format, whose default is the first of the formats.
func formatFlag(command *cobra.Command, formats ...string) *string {
	format := &choice{formats[0], formats}
	command.Flags().Var(format, "format", "how to print the answer")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return &format.value
}

// printJSON prints one row of --format jsonl.
func (a *app) printJSON(row any) {
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(row) // rows are plain data, and Run reports a failure to write
}

// placeRow is a place in JSON. It is left out for what has no source.
type placeRow struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

func (a *app) placeRow(place resolve.Place) placeRow {
	if place.File == nil {
		return placeRow{}
	}
	line, _ := place.Position()
	return placeRow{a.project.Display(place.File.Path), line}
}

type doubtRow struct {
	What string `json:"what"`
	placeRow
	Column int    `json:"column,omitempty"`
	Remedy string `json:"remedy"`
}

func (a *app) doubtRows(doubts []*resolve.Doubt) (rows []doubtRow) {
	for _, doubt := range doubts {
		_, column := doubt.Place.Position()
		rows = append(rows, doubtRow{doubt.What, a.placeRow(doubt.Place), column, doubt.Remedy})
	}
	return rows
}

type noteRow struct {
	Message string `json:"message"`
	Code    string `json:"code,omitempty"`
	placeRow
	Column int `json:"column,omitempty"`
}

func (a *app) noteRows(notes []explain.Note) []noteRow {
	rows := make([]noteRow, len(notes))
	for i, note := range notes {
		_, column := note.Place.Position()
		rows[i] = noteRow{note.Message, note.Code, a.placeRow(note.Place), column}
	}
	return rows
}

type classRow struct {
	Name string `json:"name"`
	placeRow
	Status resolve.Status `json:"status"`
	MRO    []string       `json:"mro"`
	Error  string         `json:"error,omitempty"`
	Doubts []doubtRow     `json:"doubts,omitempty"`
}

func (a *app) classRow(class *resolve.Class) classRow {
	return a.namedRow(class.Name(), class.Place, class)
}

// namedRow is the row of a class under the name and the place of a statement that stands for it.
func (a *app) namedRow(name string, place resolve.Place, class *resolve.Class) classRow {
	row := classRow{name, a.placeRow(place), class.Status(), fullNames(class.MRO()), "", a.doubtRows(class.Doubts())}
	if row.Status == resolve.Error {
		row.Error = class.Failure.Message
	}
	return row
}

func fullNames(classes []*resolve.Class) []string {
	names := make([]string, len(classes))
	for i, class := range classes {
		names[i] = class.Name()
	}
	return names
}
