package view

import (
	"strings"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// A page holds one level of calls under each definition. The browser builds a trace from those, a step at a time.

// Call is the calls that a definition makes of another, for the class of the page.
type Call struct {
	To     string // the Key of a Definition of the page; empty if there is none
	Label  string
	Super  bool
	Own    bool // the project's code, called by a library's
	Remark members.Phrase
}

// mostCalls is how many a page lists under one definition.
const mostCalls = 100

func functionKey(label string, accessor members.Accessor) string {
	return strings.TrimSuffix(label+"."+string(accessor), ".")
}

// calls returns what one of a definition's functions runs on an instance of a class.
func (b *builder) calls(class *resolve.Class, d *members.Definition, accessor members.Accessor, names explain.Names) (calls []Call) {
	root := b.gather.FirstLevel(names, class, d, accessor)
	if root == nil {
		return nil
	}
	quote := func(q members.Quote) string {
		if q.Code != "" && b.redactor.withholds(q.Place.File) {
			return omission
		}
		return q.Code
	}
	var before *answer.Node
	for _, n := range root.Children[:min(len(root.Children), mostCalls)] {
		call := Call{Label: n.Call.Callee, Remark: n.Remark(before, quote)}
		if n.Link != nil {
			call.Label, call.Super, call.Own = n.Label, n.Super, n.Own && !root.Own
			if n.Place.File != nil {
				call.To = functionKey(n.Label, n.Accessor)
			}
		} else if b.redactor.withholds(n.Call.Place.File) {
			continue // its name is that of no member
		}
		calls, before = append(calls, call), n
	}
	return calls
}
