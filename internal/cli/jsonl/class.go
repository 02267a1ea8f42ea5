package jsonl

import (
	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/diagram"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

type classRow struct {
	Name string `json:"name"`
	placeRow
	Status resolve.Status `json:"status"`
	MRO    []string       `json:"mro"`
	Error  string         `json:"error,omitempty"`
	Doubts []doubtRow     `json:"doubts,omitempty"`
}

func (p *Printer) classRow(class *resolve.Class) classRow {
	return p.namedRow(class.Name(), class.Place, class)
}

// namedRow is the row of a class under the name and the place of a statement that stands for it.
func (p *Printer) namedRow(name string, place resolve.Place, class *resolve.Class) classRow {
	row := classRow{name, p.placeRow(place), class.Status(), explain.FullNames(class.MRO()), "", p.doubtRows(class.Doubts())}
	if row.Status == resolve.Error {
		row.Error = class.Failure.Message
	}
	return row
}

// Statement prints the class that a statement stands for.
func (p *Printer) Statement(d *resolve.Definition) { p.print(p.namedRow(d.Name, d.Place(), d.Class)) }

// Class prints a class, with its descendants in a catalog unless that is nil.
func (p *Printer) Class(class *resolve.Class, around *catalog.Catalog) {
	row := struct {
		classRow
		Subclasses []string `json:"subclasses,omitzero"`
	}{classRow: p.classRow(class)}
	if around != nil {
		row.Subclasses = explain.FullNames(around.Descendants(class))
	}
	p.print(row)
}

// Diagram prints each class of a diagram with its bases, before them.
func (p *Printer) Diagram(d *diagram.Diagram) {
	for _, box := range d.Boxes {
		p.print(struct {
			classRow
			Bases []string `json:"bases"`
		}{p.classRow(box.Class), explain.FullNames(box.Class.Bases)})
	}
}
