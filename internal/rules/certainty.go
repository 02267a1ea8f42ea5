package rules

import (
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// A doubt holds a finding back only if it could change it. In class Panel(Stop, Audit, QObject), nothing about the
// compiled QObject can put Audit ahead of Stop. So the rules ask how much of an MRO is sure, and judge that part.

// certainty is how much of a class's MRO is sure.
type certainty struct {
	sure     int  // how many classes at its start are
	complete bool // no other class can be among them or follow them
}

type certaintyKey struct{ *resolve.Class }

func (c *Context) certainty(class *resolve.Class) certainty {
	mro, standIns := class.MRO(), class.StandIns()
	if len(class.Doubts()) == 0 && len(standIns) == 0 && !slices.ContainsFunc(mro, (*resolve.Class).FromStub) {
		return certainty{len(mro), true}
	}
	return share(c, certaintyKey{class}, func() certainty {
		if slices.ContainsFunc(class.Doubts(), unsettlesAll) {
			return certainty{}
		}
		known := certainty{len(mro), true}
		guess := func(ancestor *resolve.Class) {
			if i := slices.Index(mro, ancestor); i >= 0 {
				known = certainty{sure: min(known.sure, i)}
			}
		}
		for _, standIn := range standIns {
			guess(standIn.Base)
			known.complete = false
		}
		for _, ancestor := range mro {
			if ancestor.Unread() {
				guess(ancestor)
			} else if base := c.guessedBase(ancestor); base != nil {
				guess(base)
			}
		}
		return known
	})
}

// unsettlesAll reports whether a doubt may change any part of an MRO.
func unsettlesAll(doubt *resolve.Doubt) bool {
	switch doubt.Kind {
	case resolve.Reordered, resolve.FailedAncestor, resolve.Unreadable, resolve.PastLimit, resolve.Ambiguous:
		return true
	}
	return false
}

type guessedBaseKey struct{ *resolve.Class }

// guessedBase returns the first base of a class that may really be another class, or have another ahead of it; or nil.
func (c *Context) guessedBase(class *resolve.Class) *resolve.Class {
	if len(class.Doubts()) == 0 {
		return nil
	}
	return share(c, guessedBaseKey{class}, func() *resolve.Class {
		if class.Node == nil {
			for _, base := range class.Bases() {
				if !slices.Equal(class.Doubts(), base.Doubts()) {
					return base
				}
			}
			return nil
		}
		for _, arg := range class.Node.Args {
			if arg.Keyword == "" && class.Module.ReferentAt(arg.Value.Range()).Doubt != nil {
				return baseFrom(class, arg.Start)
			}
		}
		return nil
	})
}

// baseFrom returns the first base that is written at or after a position, or else object. A guess may give no
// class at all for an argument, as for a mock with an __mro_entries__.
func baseFrom(class *resolve.Class, start syntax.Pos) *resolve.Class {
	for i, base := range class.Bases() {
		if arg := class.BaseArg(i); arg != nil && arg.Start >= start {
			return base
		}
	}
	return class.MRO()[len(class.MRO())-1]
}

// Judges reports whether the warnings apply to a statement: it is sure to make a class, of which something is known.
func (c *Context) Judges(d *resolve.Definition) bool {
	class := d.Class
	if class.Node != d.Node || class.Failure != nil || c.certainty(class).sure == 0 {
		return false
	}
	_, undefined := explain.UndefinedBase(d)
	return !undefined
}

// isSure reports whether an answer about a class stands whatever its unknown ancestors are: it has no doubt of its
// own, and the classes that it rests on come ahead of those.
func (c *Context) isSure(class *resolve.Class, doubts []*resolve.Doubt, restsOn ...*resolve.Class) bool {
	if slices.ContainsFunc(doubts, func(doubt *resolve.Doubt) bool { return !slices.Contains(class.Doubts(), doubt) }) {
		return false
	}
	known := c.certainty(class)
	return known.complete || !slices.ContainsFunc(restsOn, func(ancestor *resolve.Class) bool {
		return !slices.ContainsFunc(class.MRO()[:known.sure], ancestor.Same)
	})
}

// isSureOfNone is isSure for the answer that no ancestor has something.
func (c *Context) isSureOfNone(class *resolve.Class, doubts []*resolve.Doubt) bool {
	return c.certainty(class).complete && c.isSure(class, doubts)
}

// landsSurely reports whether a call is sure to arrive where it is said to.
func (c *Context) landsSurely(class *resolve.Class, landing members.Landing) bool {
	if landing.Definition == nil {
		return c.isSureOfNone(class, landing.Doubts)
	}
	return c.isSure(class, landing.Doubts, landing.Definition.Owner)
}

// runsUnknownCode reports whether some links may lead into an ancestor that is only guessed at.
func (c *Context) runsUnknownCode(class *resolve.Class, links []*members.Link) bool {
	if c.certainty(class).complete {
		return false
	}
	return slices.ContainsFunc(links, func(link *members.Link) bool {
		return !c.isSure(class, nil, link.Owner) && link.Name != "__new__" ||
			slices.ContainsFunc(link.Steps, func(step members.Step) bool { return step.Target == nil })
	})
}
