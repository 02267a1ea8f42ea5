package lsp

import (
	"iter"
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// This file is the incoming half of the call hierarchy.

// incomingCalls gives the methods that call a function: in its class, and then in the classes below, as for a mixin.
func (r *responder) incomingCalls(params callParams) (calls []incomingCall) {
	target := params.Item.Data
	class, d := r.find(target)
	if d == nil {
		return nil
	}
	seen := map[location]bool{}
	add := func(within callTarget, callers []members.Caller) {
		for _, caller := range callers {
			for _, item := range r.callItems(within, caller.Definition, caller.Accessor) {
				if at := (location{item.URI, item.SelectionRange}); !seen[at] {
					seen[at], calls = true, append(calls, r.incomingCall(item, caller))
				}
			}
		}
	}
	add(target, r.members.Callers(class, class.MRO(), d, target.Accessor))
	for sub, added := range r.mayCall(class, d.Name) {
		within := callTarget{Route: r.item(sub, location{}, route{}).Data, Class: sub.BareName()}
		add(within, r.members.Callers(sub, added, d, target.Accessor))
	}
	return calls
}

func (r *responder) incomingCall(from callItem, caller members.Caller) incomingCall {
	call := incomingCall{From: from}
	for _, step := range caller.Steps {
		call.FromRanges = append(call.FromRanges, r.siteOf(step, from))
	}
	return call
}

// maxCallerClasses bounds the subclasses that are evaluated in search of callers.
const maxCallerClasses = 100

// mayCall yields subclasses, each with the classes that it adds to the MRO and that may use a name. The classes that
// it inherits from another of them have been searched there, and can only lose calls further down.
func (r *responder) mayCall(class *resolve.Class, name string) iter.Seq2[*resolve.Class, []*resolve.Class] {
	return func(yield func(*resolve.Class, []*resolve.Class) bool) {
		search, evaluated := &nameSearch{r.project, body.Unmangled(name), map[string][]int{}}, 0
		for _, c := range shallowestFirst(r.descendants(class)) {
			added := slices.DeleteFunc(r.classes().addedBy(c, r.ids.idOf(class)), search.rulesOut)
			if len(added) == 0 {
				continue
			}
			if sub := r.evaluate(c); sub != nil {
				isOther := func(ancestor *resolve.Class) bool { return !hasID(added, r.ids.idOf(ancestor)) }
				if evaluated++; !yield(sub, slices.DeleteFunc(slices.Clone(sub.MRO()), isOther)) || evaluated == maxCallerClasses {
					return
				}
			}
		}
	}
}

// nameSearch looks for the uses of a method in the text of classes, which spares their evaluation.
type nameSearch struct {
	project *project.Project
	name    string
	lines   map[string][]int // by path, those with the name or with getattr, counted from 0
}

// rulesOut reports whether a class's statement neither names the method nor could compute the name.
// An operator calls a special method without naming it.
func (s *nameSearch) rulesOut(c *classEntry) bool {
	path := c.id.Value().path
	if path == "" {
		return true // it has no source
	}
	if !c.written || strings.HasSuffix(s.name, "__") || source.KindOf(path).Converted() {
		return false
	}
	if _, done := s.lines[path]; !done {
		s.lines[path] = s.linesIn(s.project.Text(path))
	}
	return !slices.ContainsFunc(s.lines[path], func(line int) bool { return c.whole.Start.Line <= line && line <= c.whole.End.Line })
}

func (s *nameSearch) linesIn(text string) (lines []int) {
	file := &syntax.File{Text: text}
	for _, word := range []string{s.name, "getattr"} {
		for at := range syntax.Words(text, word) {
			if !strings.HasSuffix(text[:at], "def ") {
				line, _ := file.Position(syntax.Pos(at))
				lines = append(lines, line-1)
			}
		}
	}
	return lines
}
