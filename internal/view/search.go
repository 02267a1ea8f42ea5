package view

import "slices"

// SearchIndex is what the search knows.
type SearchIndex struct {
	Classes []SearchEntry
	Aliases []Alias // those of one module are together
}

// SearchEntry is a class in the search index. An unknown base has one too, with no Slug.
type SearchEntry struct {
	Name, Module string
	Slug         Address
	Where        Location // if its name doesn't tell which class it is
	// Next is the entries that follow in its MRO, as far as one whose own MRO is all the rest.
	Next []int
}

// Alias is another name by which a class can be imported.
type Alias struct {
	Module, Name string
	Class        int // an index of the Classes
}

// SearchIndex returns an entry for each class, and its other names.
func (e *Explorer) SearchIndex() *SearchIndex {
	classes, numbers := slices.Clone(e.classes), map[classKey]int{}
	for i, class := range classes {
		numbers[class.key] = i
	}
	index := &SearchIndex{Aliases: e.aliases(numbers)}
	for i := 0; i < len(classes); i++ {
		class := classes[i]
		row := SearchEntry{Name: class.name, Module: class.module, Slug: class.slug, Where: e.tellApart(class), Next: []int{}}
		for _, key := range class.next {
			if _, numbered := numbers[key]; !numbered {
				numbers[key], classes = len(classes), append(classes, e.byKey[key])
			}
			row.Next = append(row.Next, numbers[key])
		}
		index.Classes = append(index.Classes, row)
	}
	return index
}
