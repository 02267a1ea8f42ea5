package lsp

import (
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
)

// This file is the type hierarchy.

// route leads back to a class in a later snapshot: to the one named at a position, and then up through its bases.
// That also reaches a class that has no statement of its own, such as a builtin or the product of a factory.
type route struct {
	Folder   string   `json:"folder"` // a library's file may be in the environments of several
	URI      string   `json:"uri"`
	Position position `json:"position"`
	Bases    []int    `json:"bases,omitempty"`
}

func (r *responder) prepareHierarchy(params positionParams) []hierarchyItem {
	subject, place := r.subjectAt(params.TextDocument.URI, params.Position)
	if subject == nil {
		return nil
	}
	return []hierarchyItem{r.item(subject.Class, r.location(place), route{URI: params.TextDocument.URI, Position: params.Position})}
}

func (r *responder) supertypes(params hierarchyParams) (items []hierarchyItem) {
	class, from := r.follow(params.Item.Data, params.Item.Name), params.Item
	if class == nil {
		return nil
	}
	for i, base := range class.Bases() {
		up := from.Data
		up.Bases = append(slices.Clip(up.Bases), i)
		items = append(items, r.item(base, location{from.URI, from.SelectionRange}, up))
	}
	return items
}

func (r *responder) subtypes(params hierarchyParams) (items []hierarchyItem) {
	class := r.follow(params.Item.Data, params.Item.Name)
	if class == nil {
		return nil
	}
	// No route leads down to a class without a statement, so its own subclasses stand in for it.
	subclasses := r.onlyBelow(class, r.classes().writtenSubclasses(r.ids.idOf(class)))
	for _, sub := range slices.SortedFunc(slices.Values(subclasses), compareClasses) {
		named := symbol{sub.bareName, classSymbol, sub.name(), sub.at.URI, sub.whole, sub.at.Range}
		items = append(items, hierarchyItem{named, route{Folder: r.folder, URI: sub.at.URI, Position: sub.at.Range.Start}})
	}
	return items
}

// item describes a class. at and way serve for one that has no source, or no statement.
func (r *responder) item(class *resolve.Class, at location, way route) hierarchyItem {
	whole := at.Range
	if d := hierarchy.DefinitionOf(class); d != nil {
		at = r.location(resolve.Place{File: d.Module.File, Span: d.Node.Name.Span})
		whole, way = r.rangeOf(resolve.Place{File: d.Module.File, Span: d.Node.Span}), route{URI: at.URI, Position: at.Range.Start}
	} else if class.Place.File != nil {
		at, whole = r.location(nameOf(class)), r.rangeOf(class.Place)
	}
	way.Folder = r.folder
	detail := class.Name()
	if class.Unknown {
		detail = explain.Origin(r.project, class)
	}
	return hierarchyItem{symbol{class.BareName(), classSymbol, detail, at.URI, whole, at.Range}, way}
}

// follow returns the class of some name at the end of a route; nil if edits have moved it since.
func (r *responder) follow(way route, name string) *resolve.Class {
	subject, _ := r.subjectAt(way.URI, way.Position)
	if subject == nil {
		return nil
	}
	class := subject.Class
	for _, i := range way.Bases {
		if i < 0 || i >= len(class.Bases()) {
			return nil
		}
		class = class.Bases()[i]
	}
	if class.BareName() != name {
		return nil
	}
	return class
}
