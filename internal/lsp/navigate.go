package lsp

import (
	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// definition answers only on self.m and super().m, with what each subclass runs. A type checker knows the rest, and
// the editor would list both answers.
func (r *responder) definition(params positionParams) []location {
	uri := params.TextDocument.URI
	if module := r.module(uri); module != nil {
		if class, name := cursor.OnSelf(r.members, module, r.pos(uri, module.File, params.Position)); class != nil {
			return r.winners(class, name)
		}
	}
	subject, _ := r.subjectAt(uri, params.Position)
	if subject == nil || subject.Call == nil {
		return nil
	}
	var found []location
	for _, destination := range r.destinations(subject) {
		if d := destination.Definition; d != nil {
			found = append(found, r.location(placeOf(d, subject.Call.Accessor)))
		}
	}
	return distinct(found)
}

// winners returns the definitions of a name that are in effect for a class, and for each of those below it.
func (r *responder) winners(class *resolve.Class, name string) []location {
	var found []location
	own := r.members.Lookup(class, name).Winner()
	if own != nil {
		found = append(found, r.location(own.Place))
	}
	for _, below := range r.descendants(class) {
		if ahead := r.definersAhead(below, name, own); len(ahead) > 0 {
			found = append(found, ahead[0].member(name, members.Get).at())
		}
	}
	return distinct(found)
}

// definersAhead returns the classes of an MRO that define a name before it comes to a definition, which may be nil.
func (r *responder) definersAhead(c *classEntry, name string, d *members.Definition) (definers []*classEntry) {
	var owner classID
	if d != nil {
		owner = r.ids.idOf(d.Owner)
	}
	for _, ancestor := range r.classes().mro(c) {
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
func (r *responder) implementation(params positionParams) []location {
	subject, _ := r.subjectAt(params.TextDocument.URI, params.Position)
	if subject == nil || subject.Call != nil {
		return r.definition(params)
	}
	var found []location
	if subject.Member == "" {
		for _, below := range r.descendants(subject.Class) {
			found = append(found, below.at)
		}
		return distinct(found)
	}
	own := r.members.Lookup(subject.Class, subject.Member).Winner()
	for _, below := range r.descendants(subject.Class) {
		for _, definer := range r.definersAhead(below, subject.Member, own) {
			found = append(found, definer.member(subject.Member, subject.Accessor).at())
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
