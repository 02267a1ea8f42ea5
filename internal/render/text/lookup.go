package text

import (
	"strconv"
	"strings"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// Lookup prints what a name means for a class; with source, the definitions that run too.
func (p *Printer) Lookup(l answer.Lookup, source bool) {
	heading := term.Bold.Of(l.Label)
	switch {
	case l.Field != nil:
		p.printField(l, source)
	case l.Winner.Name == "" && len(l.Assignments) > 0:
		p.out.Line(heading + " is an attribute of the instance; no class of the MRO defines it" + GuessLabel(l.Doubts))
	case l.Winner.Name == "":
		p.out.Line(heading + " is not defined by any class of the MRO" + GuessLabel(l.Doubts))
	case l.Own:
		p.out.Line(heading + " is defined in the class itself" + kindLabel(l.Member) + GuessLabel(l.Doubts))
		p.printChains(l.Chains, source)
	default:
		p.out.Line(heading + " is " + term.Bold.Of(l.Winner.Label) + kindLabel(l.Member) + GuessLabel(l.Doubts))
		p.printChains(l.Chains, source)
	}
	p.printInstanceSide(l)
	if l.Below != nil {
		p.printOverrides(l.Below)
		p.printOtherSubclasses(l.Below.Of, l.Below.Subclasses, l.Below.Possible)
	}
	p.printDoubts(l.Doubts)
}

// Addition prints only what a class adds to the answer about its base.
func (p *Printer) Addition(a *answer.Addition) {
	subject := term.Bold.Of(a.Label)
	if a.Own != nil {
		p.out.Line(subject + " is defined in the class itself; " + styled(a.Own.Fate) + "  " + p.WhereIs(a.Own.Definition))
		subject = "  the rest"
	}
	p.out.Line(subject + term.Sprintf(" is the same as in %s, above", a.ThenAs))
}

// kindLabel says in brackets what a member is, unless it is a plain method.
func kindLabel(member answer.Member) term.Text {
	switch kind := member.Winner.Kind; {
	case member.Abstract:
		return term.Dim.Of("  (abstract " + string(kind) + ")")
	case kind != resolve.Method:
		return term.Dim.Of("  (" + string(kind) + ")")
	}
	return ""
}

func (p *Printer) printChains(chains []answer.Chain, source bool) {
	for _, chain := range chains {
		p.out.Line("")
		if len(chains) > 1 {
			p.out.Line("  " + term.Bold.Of(chain.Accessor.Name()))
		}
		if source {
			p.printChainWithSource(chain)
		} else {
			p.out.Table("  ", p.ChainRows(chain))
		}
	}
}

func (p *Printer) printChainWithSource(chain answer.Chain) {
	rows := p.ChainRows(chain)
	for i, link := range chain.Links {
		if i > 0 {
			p.out.Line("")
		}
		p.out.Table("  ", rows[i:i+1])
		if len(link.Source) > 0 {
			p.out.Line("")
			p.printSource("     ", link.Source...)
		}
	}
	if len(chain.Skipped) > 0 {
		p.out.Line("")
		p.out.Table("  ", rows[len(chain.Links):])
	}
}

// ChainRows returns a row for each definition: those that run, numbered in that order, and then the rest.
func (p *Printer) ChainRows(chain answer.Chain) (rows [][]term.Text) {
	for i, link := range chain.Links {
		rows = append(rows, []term.Text{term.Ordinal(i+1, len(chain.Links)), term.Plain(link.Label), p.WhereIs(link.Definition), styled(link.Fate)})
	}
	dash := term.Dim.Of("-").Right(len(strconv.Itoa(len(chain.Links))))
	for _, skipped := range chain.Skipped {
		rows = append(rows, []term.Text{dash, term.Dim.Of(skipped.Label), p.WhereIs(skipped.Definition), styled(skipped.Fate)})
	}
	return rows
}

// WhereIs says where a definition stands or, if it has no place, what its class is.
func (p *Printer) WhereIs(d answer.Definition) term.Text {
	if d.Place.File == nil {
		return term.Dim.Of(d.Origin)
	}
	return p.where(d.Place)
}

func styled(phrase members.Phrase) (text term.Text) {
	styles := map[members.Tone]term.Style{
		members.Quiet: term.Dim, members.Good: term.Green, members.Doubt: term.Yellow, members.Warning: term.Warning, members.Bad: term.Bad,
	}
	for _, words := range phrase {
		text += styles[words.Tone].Of(words.Text)
	}
	return text
}

func (p *Printer) printField(l answer.Lookup, source bool) {
	declared := "the field " + term.Bold.Of(l.Field.Label)
	if l.Field.Owner == l.Class {
		declared = "a field of the class itself"
	}
	p.out.Line(term.Bold.Of(l.Label) + " is " + declared + GuessLabel(l.Doubts))
	p.out.Line("")
	p.out.Line("  " + term.Plain(l.Field.Declared) + "  " + p.WhereIs(l.Field.Definition))
	if chain := l.Chains[0]; len(chain.Links) > 0 && (len(chain.Skipped) > 0 || l.Winner.Owner != l.Field.Owner) {
		p.printChains(l.Chains, source) // another class has a value for it too
	}
}

// printInstanceSide prints what may supply it on an instance, beside the definitions in the classes.
func (p *Printer) printInstanceSide(l answer.Lookup) {
	name, absence := l.Name, l.Absence
	var rows [][]term.Text
	add := func(d answer.Definition, format string) {
		if d.Name != "" {
			rows = append(rows, []term.Text{term.Sprintf(format, d.Label), p.WhereIs(d)})
		}
	}
	for _, assignment := range l.Assignments {
		if assignment.Initial {
			add(assignment.Definition, "%s assigns it when an instance is made")
		} else {
			add(assignment.Definition, "%s assigns it")
		}
	}
	add(absence.Fallback, "%s may supply it on an instance")
	if absence.OnMetaclass.Name == name {
		add(absence.OnMetaclass, "the metaclass's %s supplies it on the class itself")
	} else {
		add(absence.OnMetaclass, "the metaclass's %s may supply it on the class itself")
	}
	if len(absence.Nearest) > 0 && len(l.Assignments) == 0 {
		rows = append(rows, []term.Text{term.Plain("did you mean " + strings.Join(absence.Nearest, " or ") + "?")})
	}
	if len(rows) > 0 {
		p.out.Line("")
		p.out.Table("  ", rows)
	}
}

// printOverrides prints those in the known subclasses, and where the member's super() lands for each of them.
func (p *Printer) printOverrides(below *answer.Below) {
	if below.Subclasses == 0 {
		return
	}
	p.out.Line("")
	p.out.Line(term.Bold.Of(explain.Count(len(below.Overrides), "override", "overrides") + " in " + explain.Count(below.Subclasses, "subclass", "subclasses")))
	rows := make([][]term.Text, len(below.Overrides))
	for i, override := range below.Overrides {
		rows[i] = []term.Text{term.Plain(override.Label), p.WhereIs(override.Definition), styled(override.Fate)}
	}
	p.out.Table("  ", rows)
	for _, call := range below.OpenCalls {
		p.out.Line("")
		p.out.Line(term.Bold.Of(call.Callee + " in " + call.In + " goes to"))
		for _, landing := range call.Landings {
			p.printLanding(landing)
		}
	}
}

func (p *Printer) printLanding(landing answer.Landing) {
	target := term.Bad.Of("nothing")
	if landing.Name != "" {
		target = term.Plain(landing.Label) + "  " + p.WhereIs(landing.Definition)
	}
	p.out.Line("  " + target + GuessLabel(landing.Doubts))
	heirs := make([]string, len(landing.Classes))
	for i, heir := range landing.Classes {
		heirs[i] = heir.Label
		if heir.NeverRuns {
			heirs[i] += " (where it never runs)"
		}
	}
	p.out.Wrap("    for ", "        ", words(heirs))
}
