package lsp

import (
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// definition answers only on self.m and super().m, with what each subclass runs. A type checker knows the rest, and
// the editor would list both answers.
func (v *responder) definition(params positionParams) []location {
	uri := params.TextDocument.URI
	if module := v.module(uri); module != nil {
		if class, name := cursor.OnSelf(v.index, module, v.pos(uri, module.File, params.Position)); class != nil {
			return v.winners(class, name)
		}
	}
	subject, _ := v.subjectAt(uri, params.Position)
	if subject == nil || subject.Call == nil {
		return nil
	}
	var places []resolve.Place
	for _, destination := range v.destinations(subject) {
		if d := destination.Definition; d != nil {
			places = append(places, placeOf(d, subject.Call.Accessor))
		}
	}
	return v.locations(places)
}

// winners returns the definitions of a name that are in effect for a class, and for each of those below it.
func (v *responder) winners(class *resolve.Class, name string) []location {
	var places []resolve.Place
	for _, each := range append([]*resolve.Class{class}, v.descendants(class)...) {
		if d := v.index.Lookup(each, name).Winner(); d != nil {
			places = append(places, d.Place)
		}
	}
	return v.locations(places)
}

// implementation gives the classes below a class, the overrides of a member, or where a super() call lands.
func (v *responder) implementation(params positionParams) []location {
	subject, _ := v.subjectAt(params.TextDocument.URI, params.Position)
	if subject == nil || subject.Call != nil {
		return v.definition(params)
	}
	var places []resolve.Place
	below := v.descendants(subject.Class)
	if subject.Member == "" {
		for _, class := range below {
			places = append(places, nameOf(class))
		}
	} else {
		for _, d := range v.index.Overrides(subject.Class, subject.Member, below) {
			places = append(places, placeOf(d, subject.Accessor))
		}
	}
	return v.locations(places)
}

// placeOf returns where a definition, or a property's setter or deleter, is named.
func placeOf(d *members.Definition, accessor members.Accessor) resolve.Place {
	if fn := accessor.Of(d); fn != nil && accessor != members.Get {
		return resolve.Place{File: fn.File(), Span: fn.Def.Name.Span}
	}
	return d.Place
}

// nameOf returns the name in a class's statement, or else the call that makes it.
func nameOf(class *resolve.Class) resolve.Place {
	if class.Node != nil && class.Place.Contains(class.Node.Name.Start) {
		return resolve.Place{File: class.Place.File, Span: class.Node.Name.Span}
	}
	return class.Place
}

// locations leaves out repeats, and what has no source.
func (v *responder) locations(places []resolve.Place) (all []location) {
	seen := map[resolve.Place]bool{}
	for _, place := range places {
		if place.File != nil && !seen[place] {
			seen[place], all = true, append(all, v.location(place))
		}
	}
	return all
}

// route leads back to a class in a later snapshot: to the one named at a position, and then up through its bases.
// That also reaches a class that has no statement of its own, such as a builtin or the product of a factory.
type route struct {
	Folder   string   `json:"folder"` // a library's file may be in the environments of several
	URI      string   `json:"uri"`
	Position position `json:"position"`
	Bases    []int    `json:"bases,omitempty"`
}

func (v *responder) prepareHierarchy(params positionParams) []hierarchyItem {
	subject, place := v.subjectAt(params.TextDocument.URI, params.Position)
	if subject == nil {
		return nil
	}
	return []hierarchyItem{v.item(subject.Class, v.location(place), route{URI: params.TextDocument.URI, Position: params.Position})}
}

func (v *responder) supertypes(params hierarchyParams) (items []hierarchyItem) {
	class, from := v.follow(params.Item.Data, params.Item.Name), params.Item
	if class == nil {
		return nil
	}
	for i, base := range class.Bases() {
		up := from.Data
		up.Bases = append(slices.Clip(up.Bases), i)
		items = append(items, v.item(base, location{from.URI, from.SelectionRange}, up))
	}
	return items
}

func (v *responder) subtypes(params hierarchyParams) (items []hierarchyItem) {
	class := v.follow(params.Item.Data, params.Item.Name)
	if class == nil {
		return nil
	}
	// No route leads down to a class without a statement, so its own subclasses stand in for it.
	for _, sub := range v.everything().Hierarchy().WrittenSubclasses(class) {
		items = append(items, v.item(sub, location{}, route{}))
	}
	return items
}

// item describes a class. at and way serve for one that has no source, or no statement.
func (v *responder) item(class *resolve.Class, at location, way route) hierarchyItem {
	whole := at.Range
	if d := hierarchy.DefinitionOf(class); d != nil {
		at = v.location(resolve.Place{File: d.Module.File, Span: d.Node.Name.Span})
		whole, way = v.rangeOf(resolve.Place{File: d.Module.File, Span: d.Node.Span}), route{URI: at.URI, Position: at.Range.Start}
	} else if class.Place.File != nil {
		at, whole = v.location(nameOf(class)), v.rangeOf(class.Place)
	}
	way.Folder = v.folder
	detail := class.Name()
	if class.Unknown {
		detail = explain.Origin(v.project, class)
	}
	return hierarchyItem{symbol{class.BareName(), classSymbol, detail, at.URI, whole, at.Range}, way}
}

// follow returns the class of some name at the end of a route; nil if edits have moved it since.
func (v *responder) follow(way route, name string) *resolve.Class {
	subject, _ := v.subjectAt(way.URI, way.Position)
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
