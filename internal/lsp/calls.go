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

func (v *responder) prepareCalls(params positionParams) []callItem {
	subject, place := v.subjectAt(params.TextDocument.URI, params.Position)
	if subject == nil || explain.SurelyFails(subject.Class) {
		return nil
	}
	class := subject.Class
	item := v.item(class, v.location(place), route{URI: params.TextDocument.URI, Position: params.Position})
	target := callTarget{Route: item.Data, Class: class.BareName()}
	switch {
	case subject.Call != nil:
		return v.callItems(target, v.members.Land(class, subject.Call).Definition, subject.Call.Accessor)
	case subject.Member != "":
		return v.callItems(target, v.members.Lookup(class, subject.Member).Winner(), subject.Accessor)
	}
	return []callItem{{item.symbol, target}}
}

// callItems describes a function for the class of some target. It returns nothing for one without source.
func (v *responder) callItems(target callTarget, d *members.Definition, accessor members.Accessor) []callItem {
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
	at := v.location(name)
	return []callItem{{symbol{d.Owner.BareName() + "." + d.Name, kind, detail, at.URI, v.rangeOf(whole), at.Range}, target}}
}

// find returns what a target stands for now: nil for what edits have taken away.
func (v *responder) find(target callTarget) (*resolve.Class, *members.Definition) {
	class := v.follow(target.Route, target.Class)
	if class == nil {
		return nil, nil
	}
	for _, owner := range slices.Concat(class.MRO(), class.Metaclass.MRO()) {
		if owner.Name() == target.Owner && v.members.Own(owner, target.Member) != nil {
			return class, v.members.Own(owner, target.Member)
		}
	}
	return class, nil
}

// outgoingCalls gives what a function runs on its object. For a class it gives the methods, inherited ones too.
func (v *responder) outgoingCalls(params callParams) (calls []outgoingCall) {
	target := params.Item.Data
	class, d := v.find(target)
	if class != nil && target.Member == "" {
		return v.methodsOf(class, params.Item)
	}
	if d == nil {
		return nil
	}
	for _, step := range v.members.FirstLevel(class, d, target.Accessor).Links[0].Steps {
		if step.Target == nil {
			continue
		}
		for _, item := range v.callItems(target, step.Target.Definition, step.Target.Accessor) {
			i := slices.IndexFunc(calls, func(call outgoingCall) bool { return call.To.symbol == item.symbol })
			if i < 0 {
				i, calls = len(calls), append(calls, outgoingCall{To: item})
			}
			calls[i].FromRanges = append(calls[i].FromRanges, v.siteOf(step, params.Item))
		}
	}
	return calls
}

func (v *responder) methodsOf(class *resolve.Class, of callItem) (calls []outgoingCall) {
	for _, member := range v.members.All(class) {
		if d := member.Winner(); !members.Universal(d) {
			for _, item := range v.callItems(of.Data, d, members.Get) {
				calls = append(calls, outgoingCall{item, []textRange{of.SelectionRange}})
			}
		}
	}
	return calls
}

// siteOf returns where a caller makes a call. One that is generated has only its own place.
func (v *responder) siteOf(step members.Step, caller callItem) textRange {
	if step.Site().File == nil {
		return caller.SelectionRange
	}
	return v.rangeOf(step.Site())
}

// maxCallerClasses bounds the subclasses in which callers are looked for.
const maxCallerClasses = 100

// mayCall returns the first classes below one that add code in which a name may be used.
func (v *responder) mayCall(class *resolve.Class, name string) (classes []*resolve.Class) {
	for _, below := range v.descendants(class) {
		if len(classes) == maxCallerClasses {
			break
		}
		if sub := v.evaluate(below); sub != nil {
			classes = append(classes, sub)
		}
	}
	return classes
}

// incomingCalls gives the methods that call a function: in its class, and then in the classes below, as for a mixin.
func (v *responder) incomingCalls(params callParams) (calls []incomingCall) {
	target := params.Item.Data
	class, d := v.find(target)
	if d == nil {
		return nil
	}
	for i, each := range append([]*resolve.Class{class}, v.mayCall(class, d.Name)...) {
		within := target
		if i > 0 {
			within = callTarget{Route: v.item(each, location{}, route{}).Data, Class: each.BareName()}
		}
		for _, caller := range v.members.Callers(each, d, target.Accessor) {
			for _, item := range v.callItems(within, caller.Definition, caller.Accessor) {
				if slices.ContainsFunc(calls, func(call incomingCall) bool {
					return call.From.URI == item.URI && call.From.SelectionRange == item.SelectionRange
				}) {
					continue
				}
				call := incomingCall{From: item}
				for _, step := range caller.Steps {
					call.FromRanges = append(call.FromRanges, v.siteOf(step, item))
				}
				calls = append(calls, call)
			}
		}
	}
	return calls
}
