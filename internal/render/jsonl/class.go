package jsonl

import (
	"iter"

	"github.com/mro/mro/internal/answer"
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

func (p *Printer) classRow(c answer.Class) classRow {
	return classRow{c.Name, p.placeRow(c.Place), c.Status, c.MRO, c.Error, p.doubtRows(c.Doubts)}
}

// Classes prints many classes.
func (p *Printer) Classes(classes iter.Seq[answer.Class]) {
	var row classRow // one for all, as it escapes to the heap
	for class := range classes {
		row = p.classRow(class)
		p.print(&row)
	}
}

// Class prints a class, with its subclasses unless those are nil.
func (p *Printer) Class(class answer.Class, below *answer.Subclasses) {
	row := struct {
		classRow
		Subclasses []string `json:"subclasses,omitzero"`
		Possible   []string `json:"possible_subclasses,omitempty"`
	}{classRow: p.classRow(class)}
	if below != nil {
		row.Subclasses, row.Possible = below.Names, possibleNames(below.Possible)
	}
	p.print(row)
}

func possibleNames(possible []answer.PossibleSubclass) (names []string) {
	for _, sub := range possible {
		names = append(names, sub.Name)
	}
	return names
}

// Node prints a class of a diagram, with the names of its bases.
func (p *Printer) Node(class answer.Class, bases []string) {
	p.print(struct {
		classRow
		Bases []string `json:"bases"`
	}{p.classRow(class), bases})
}
