package lsp

import (
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// This file is the call hierarchy. Each item remembers the class that the user started from, so that every call
// below it is resolved in that class, and not in the one where it is written.

// callTarget is the data of an item: a function as it runs for one class. Without a Member it is the class itself.
type callTarget struct {
	Route    route            `json:"route"`
	Class    string           `json:"class"` // its bare name
	Owner    string           `json:"owner,omitempty"`
	Member   string           `json:"member,omitempty"`
	Accessor members.Accessor `json:"accessor,omitempty"`
}

func (r *responder) prepareCalls(params positionParams) []callItem {
	subject, place := r.subjectAt(params.TextDocument.URI, params.Position)
	if subject == nil || explain.SurelyFails(subject.Class) {
		return nil
	}
	class := subject.Class
	item := r.item(class, r.location(place), route{URI: params.TextDocument.URI, Position: params.Position})
	target := callTarget{Route: item.Data, Class: class.BareName()}
	switch {
	case subject.Call != nil:
		return r.callItems(target, r.members.Land(class, subject.Call).Definition, subject.Call.Accessor)
	case subject.Member != "":
		return r.callItems(target, r.members.Lookup(class, subject.Member).Winner(), subject.Accessor)
	}
	return []callItem{{item.symbol, target}}
}

// callItems describes a function for the class of some target. It returns nothing for one without source.
func (r *responder) callItems(target callTarget, d *members.Definition, accessor members.Accessor) []callItem {
	if d == nil || !d.Kind.Runs() || d.Place.File == nil {
		return nil
	}
	name, whole := d.Place, d.Place
	if fn := accessor.Of(d); fn != nil {
		name, whole = resolve.Place{File: fn.File(), Span: fn.Def.Name.Span}, fn.Place()
	}
	kind, detail := methodSymbol, "for "+target.Class
	if d.Kind == resolve.Property {
		kind, detail = propertySymbol, accessor.Name()+", "+detail
	}
	target.Owner, target.Member, target.Accessor = d.Owner.Name(), d.Name, accessor
	at := r.location(name)
	return []callItem{{symbol{d.Owner.BareName() + "." + d.Name, kind, detail, at.URI, r.rangeOf(whole), at.Range}, target}}
}

// find returns what a target stands for now: nil for what edits have taken away.
func (r *responder) find(target callTarget) (*resolve.Class, *members.Definition) {
	class := r.follow(target.Route, target.Class)
	if class == nil {
		return nil, nil
	}
	for _, owner := range slices.Concat(class.MRO(), class.Metaclass.MRO()) {
		if owner.Name() == target.Owner && r.members.Own(owner, target.Member) != nil {
			return class, r.members.Own(owner, target.Member)
		}
	}
	return class, nil
}

// outgoingCalls gives what a function runs on its object. For a class it gives the methods, inherited ones too.
func (r *responder) outgoingCalls(params callParams) (calls []outgoingCall) {
	target := params.Item.Data
	class, d := r.find(target)
	if class != nil && target.Member == "" {
		return r.methodsOf(class, params.Item)
	}
	if d == nil {
		return nil
	}
	for _, step := range r.members.FirstLevel(class, d, target.Accessor).Links[0].Steps {
		if step.Target == nil {
			continue
		}
		for _, item := range r.callItems(target, step.Target.Definition, step.Target.Accessor) {
			i := slices.IndexFunc(calls, func(call outgoingCall) bool { return call.To.symbol == item.symbol })
			if i < 0 {
				i, calls = len(calls), append(calls, outgoingCall{To: item})
			}
			calls[i].FromRanges = append(calls[i].FromRanges, r.siteOf(step, params.Item))
		}
	}
	return calls
}

func (r *responder) methodsOf(class *resolve.Class, of callItem) (calls []outgoingCall) {
	for _, member := range r.members.All(class) {
		if d := member.Winner(); !members.Universal(d) {
			for _, item := range r.callItems(of.Data, d, members.Get) {
				calls = append(calls, outgoingCall{item, []textRange{of.SelectionRange}})
			}
		}
	}
	return calls
}

// siteOf returns where a caller makes a call. One that is generated has only its own place.
func (r *responder) siteOf(step members.Step, caller callItem) textRange {
	if step.Site().File == nil {
		return caller.SelectionRange
	}
	return r.rangeOf(step.Site())
}
