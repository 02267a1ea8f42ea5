package hierarchy

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// This file finds the subclasses that calls make.

// HiddenCalls returns the calls that make a subclass of some dependents, and that Dependents misses: those in the
// user's own files that pass one of the classes, by its name, to a factory or a metaclass inside a function.
func (p *Project) HiddenCalls(known []Dependent) []Dependent {
	var names []string
	isKnown := map[ID]bool{}
	for _, d := range known {
		names, isKnown[d.ID] = append(names, d.Name()), true
	}
	slices.Sort(names)
	mayBePassed := func(after string) bool { return !strings.HasPrefix(after, "(") && !strings.HasPrefix(after, ".") }
	var calls []Dependent
	for _, found := range p.search(everywhere, slices.Compact(names), mayBePassed) {
		calls = append(calls, p.callsIn(found.module, &callSearch{found.names})...)
	}
	return slices.DeleteFunc(inheritingFrom(known, calls), func(call Dependent) bool { return isKnown[call.ID] })
}

// callSearch looks for the calls that are passed one of some names.
type callSearch struct{ names []string }

func (s *callSearch) wants(call *syntax.Call) bool {
	return slices.ContainsFunc(call.Args, func(arg syntax.Arg) bool { return s.isHeldBy(arg.Value) })
}

// isHeldBy reports whether an argument is one of the names, or a tuple, a list or a sum that has one.
func (s *callSearch) isHeldBy(e syntax.Expr) bool {
	switch e := syntax.Force(e).(type) {
	case *syntax.Tuple, *syntax.List:
		return slices.ContainsFunc(scope.Unpacked(e), s.isHeldBy)
	case *syntax.Binary:
		return s.isHeldBy(e.Left) || s.isHeldBy(e.Right)
	case *syntax.Subscript:
		return s.isHeldBy(e.Value)
	default:
		return slices.Contains(s.names, syntax.LastName(e))
	}
}

// inheritingFrom returns those of some calls whose class inherits from that of a dependent.
func inheritingFrom(dependents, calls []Dependent) (below []Dependent) {
	origins := map[any]bool{}
	for _, d := range dependents {
		origins[origin(d.Class)] = true
	}
	for _, call := range calls {
		if slices.ContainsFunc(withAncestors([]*resolve.Class{call.Class}), func(a *resolve.Class) bool { return origins[origin(a)] }) {
			below = append(below, call)
		}
	}
	return below
}

type callListing struct {
	module *resolve.Module
	search *callSearch // nil for the calls that are quick to find
}

func (p *Project) callsIn(module *resolve.Module, search *callSearch) []Dependent {
	key := callListing{module, search}
	calls, done := p.calls[key]
	if done {
		return calls
	}
	earlier := map[string]int{}
	var also resolve.CallFilter
	if search != nil {
		also = resolve.CallFilter{Words: search.names, Accepts: search.wants}
	}
	for _, call := range module.ClassCalls(also) {
		source := module.File.Source(call.Place.Span)
		calls = append(calls, Dependent{ID: ID{module.Path, source, earlier[source]}, Class: call.Class, Module: module, search: search})
		earlier[source]++
	}
	p.calls[key] = calls
	return calls
}
