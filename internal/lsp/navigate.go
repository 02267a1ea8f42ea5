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
		if class, name := cursor.OnSelf(v.members, module, v.pos(uri, module.File, params.Position)); class != nil {
			return v.winners(class, name)
		}
	}
	subject, _ := v.subjectAt(uri, params.Position)
	if subject == nil || subject.Call == nil {
		return nil
	}
	var found []location
	for _, destination := range v.destinations(subject) {
		if d := destination.Definition; d != nil {
			found = append(found, v.location(placeOf(d, subject.Call.Accessor)))
		}
	}
	return distinct(found)
}

// winners returns the definitions of a name that are in effect for a class, and for each of those below it.
func (v *responder) winners(class *resolve.Class, name string) []location {
	var found []location
	own := v.members.Lookup(class, name).Winner()
	if own != nil {
		found = append(found, v.location(own.Place))
	}
	for _, below := range v.descendants(class) {
		if ahead := v.definersAhead(below, name, own); len(ahead) > 0 {
			at, _ := ahead[0].member(name, members.Get)
			found = append(found, at)
		}
	}
	return distinct(found)
}

// definersAhead returns the classes of an MRO that define a name before it comes to a definition, which may be nil.
func (v *responder) definersAhead(c *classEntry, name string, d *members.Definition) (definers []*classEntry) {
	var owner classID
	if d != nil {
		owner = v.ids.idOf(d.Owner)
	}
	for _, ancestor := range v.classes().mro(c) {
		if ancestor.id == owner {
			break
		}
		if ancestor.binds(name) {
			definers = append(definers, ancestor)
		}
	}
	return definers
}

// implementation gives the classes below a class, the overrides of a member, or where a super() call lands.
func (v *responder) implementation(params positionParams) []location {
	subject, _ := v.subjectAt(params.TextDocument.URI, params.Position)
	if subject == nil || subject.Call != nil {
		return v.definition(params)
	}
	var found []location
	if subject.Member == "" {
		for _, below := range v.descendants(subject.Class) {
			found = append(found, below.at)
		}
		return distinct(found)
	}
	own := v.members.Lookup(subject.Class, subject.Member).Winner()
	for _, below := range v.descendants(subject.Class) {
		for _, definer := range v.definersAhead(below, subject.Member, own) {
			at, _ := definer.member(subject.Member, subject.Accessor)
			found = append(found, at)
		}
	}
	return distinct(found)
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

// distinct leaves out repeats, and what has no source.
func distinct(locations []location) (kept []location) {
	seen := map[location]bool{{}: true}
	for _, at := range locations {
		if !seen[at] {
			seen[at], kept = true, append(kept, at)
		}
	}
	return kept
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
	subclasses := v.onlyBelow(class, v.classes().writtenSubclasses(v.ids.idOf(class)))
	for _, sub := range slices.SortedFunc(slices.Values(subclasses), compareClasses) {
		named := symbol{sub.bareName, classSymbol, sub.name(), sub.at.URI, sub.whole, sub.at.Range}
		items = append(items, hierarchyItem{named, route{Folder: v.folder, URI: sub.at.URI, Position: sub.at.Range.Start}})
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
