package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/diff"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/term"
)

// How much is printed without --verbose.
const (
	entriesShown = 20
	effectsShown = 5
	faultsShown  = 10
	namesShown   = 4
	valueShown   = 60 // characters
)

// diffView prints a report for people.
type diffView struct {
	*Printer
	answer.Diff
	verbose bool
}

// quoter marks the user's own words within a sentence, and makes them safe to print.
type quoter func(string) term.Text

// shown splits a list into what is printed, and the number of the rest. It never leaves out just one.
func shown[T any](v diffView, all []T, limit int) ([]T, int) {
	if v.verbose || len(all) <= limit+1 {
		return all, 0
	}
	return all[:limit], len(all) - limit
}

// Diff prints a report, worst news first; if verbose, all of it.
func (p *Printer) Diff(report answer.Diff, verbose bool) {
	v := diffView{p, report, verbose}
	for _, file := range v.Unreadable {
		v.out.Line(term.Bad.Of("unreadable:") + " " + v.unreadable(file, term.Plain))
		v.out.Line("")
	}
	v.body(func(e *answer.Cause) {
		style := term.Cyan
		if e.Kind <= diff.Fails {
			style = term.Bad
		} else if e.Kind < diff.Repaired {
			style = term.Warning
		}
		v.out.Line(style.Of(entryLabel(e)+":") + " " + v.headline(e, term.Bold.Of) + "  " + v.where(e.Place))
		v.details(v.out, e)
	})
	v.out.Line(v.summary(term.Plain))
}

// unreadable tells of a file that can no longer be read.
func (v diffView) unreadable(file answer.Unreadable, quote quoter) term.Text {
	line := quote(cmp.Or(explain.Where(v.project, file.Place), v.project.Short(file.Path))) + ": " + quote(file.Problem)
	if len(file.Hidden) > 0 {
		line += term.Sprintf("; this hides %s: ", countClasses(len(file.Hidden))) + quote(v.some(file.Hidden))
	}
	return line
}

// body prints the entries, each followed by an empty line. None that needs action is ever left out.
func (v diffView) body(entry func(*answer.Cause)) {
	entries, urgent := slices.DeleteFunc(slices.Clone(v.Causes), func(e *answer.Cause) bool { return e.Internal && !v.verbose }), 0
	for urgent < len(entries) && entries[urgent].Kind.NeedsAction() {
		urgent++
	}
	entries, more := shown(v, entries, max(urgent, entriesShown))
	for _, e := range entries {
		entry(e)
		v.out.Line("")
	}
	if more > 0 {
		v.out.Line(term.Sprintf("... and %d more causes; --verbose lists them.", more))
		v.out.Line("")
	}
}

var kindLabels = map[diff.Kind]string{
	diff.Broken: "broken", diff.Fails: "breaks", diff.Bypassed: "bypassed", diff.Orphan: "orphaned", diff.Clash: "name clash",
	diff.Owner: "new owner", diff.Chain: "new chain", diff.Frequency: "new chain", diff.Value: "new value",
	diff.Repaired: "repaired", diff.Order: "new MRO",
}

func entryLabel(e *answer.Cause) string {
	label := kindLabels[e.Kind]
	if e.Doubt != nil {
		label = "perhaps " + label
	}
	if e.Internal {
		label += ", within a library"
	}
	return label
}

// headline says what was edited, and in which other classes too.
func (v diffView) headline(e *answer.Cause, quote quoter) term.Text {
	line := edit(e, quote)
	if len(e.Siblings) > 0 {
		line += "; likewise " + quote(v.some(e.Siblings))
	}
	return line
}

func edit(e *answer.Cause, quote quoter) term.Text {
	class := quote(e.Class.Label)
	switch e.Edit {
	case diff.Rebased:
		return class + " has other bases"
	case diff.Renamed:
		return quote(e.OldName) + " is now called " + class
	case diff.Unseen:
		return class + " exists only before the change, or only after it"
	case diff.Added:
		return class + " now defines " + quote(e.Name)
	case diff.Removed:
		return class + " no longer defines " + quote(e.Name)
	case diff.Rerouted:
		return quote(e.Class.Label+"."+e.Name) + " passes the call on differently"
	case diff.Rewritten:
		return quote(strings.TrimSuffix(e.Class.Label+"."+e.Name, ".")) + " has changed"
	}
	return class + " resolves differently, with the same bases"
}

// some lists the first few of many names.
func (v diffView) some(names []string) string {
	names, more := shown(v, names, namesShown)
	if more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), more)
	}
	return strings.Join(names, ", ")
}

// details prints what an edit did, and to which classes.
func (v diffView) details(out *term.Printer, e *answer.Cause) {
	if e.Edit == diff.Rebased {
		for side, bases := range [][]string{e.OldBases, e.NewBases} {
			out.Line("  " + diffSign(side) + term.Sprintf(" class %s(%s)", e.Class.Label, strings.Join(bases, ", ")))
		}
	}
	goesWithoutSaying := func(effect answer.Effect) bool {
		return effect.Kind == diff.Order && len(e.Effects) > 1 || effect.Internal && !v.verbose
	}
	groups := groupBy(slices.DeleteFunc(slices.Clone(e.Effects), goesWithoutSaying), effectKey)
	urgent := 0
	for urgent < min(len(groups), faultsShown) && groups[urgent][0].Kind.NeedsAction() {
		urgent++
	}
	groups, more := shown(v, groups, max(urgent, effectsShown))
	explained := map[[2]string]bool{} // a rule's evidence is given once for a member
	for _, group := range groups {
		effect := group[0]
		line := "  " + v.effect(group)
		if effect.Classes < len(e.Reaches) && effect.Fault == nil {
			line += term.Dim.Of(" (in " + countClasses(effect.Classes) + ")")
		}
		out.Line(line)
		if caveat := effect.Caveat; caveat != nil && e.Doubt == nil {
			out.Line("    " + term.Dim.Of("though "+caveat.What) + "  " + v.where(caveat.Place))
		}
		if fault := cmp.Or(effect.Failure, effect.Fault); fault != nil && !explained[[2]string{fault.Rule, effect.Name}] {
			explained[[2]string{fault.Rule, effect.Name}] = effect.Fault != nil && fault.Rule != "" && !v.verbose
			notes := slices.Clone(fault.Notes)
			for i := range notes {
				notes[i].Depth++
			}
			New(out, v.project).Notes(notes)
		}
	}
	if more > 0 {
		out.Line(term.Sprintf("  ... and %d more", more))
	}
	if len(e.Lost) > 0 {
		out.Line(term.Plain("  loses " + v.some(e.Lost)))
	}
	if len(e.Gained) > 0 {
		out.Line(term.Plain("  gains " + v.some(e.Gained)))
	}
	if e.Doubt != nil {
		out.Line("  " + term.Warning.Of("not sure:") + " " + term.Plain(e.Doubt.What) + "  " + v.where(e.Doubt.Place))
	}
	v.reach(out, e)
}

// effectKey is equal for the effects that one sentence can tell.
func effectKey(e answer.Effect) string {
	words := fmt.Sprint(e.Kind, e.Before, e.After, e.StillRuns, e.Classes, e.Runs)
	if e.Kind.NeedsAction() || e.Kind == diff.Value {
		words += fmt.Sprintf("%s %p %s", e.Name, e.Fault, e.Values)
	}
	return words
}

// effect tells of effects that differ only in their member.
func (v diffView) effect(group []answer.Effect) term.Text {
	e, s, subjects := group[0], "s", make([]string, len(group))
	for i, effect := range group {
		subjects[i] = strings.TrimSpace(effect.Name + " " + string(effect.Accessor))
	}
	if len(group) > 1 {
		s = ""
	}
	member := term.Bold.Of(v.some(subjects))
	before, after := v.some(e.Before), v.some(e.After)
	switch e.Kind {
	case diff.Broken:
		return term.Plain(e.Failure.Message) + "  " + v.where(e.Failure.Place)
	case diff.Fails, diff.Bypassed, diff.Clash:
		line := term.Plain(e.Fault.Message)
		if e.Fault.Rule != "" {
			line += " " + term.Dim.Of("["+e.Fault.Rule+"]")
		}
		return line + "  " + v.where(e.Place)
	case diff.Frequency:
		return member + term.Sprintf(" run%s in %s %s, instead of %s", s, after, frequency(e.Runs[1]), frequency(e.Runs[0]))
	case diff.Value:
		was, is := v.contrast(e.Values[0], e.Values[1])
		return member + term.Sprintf(" is %s instead of %s", is, was)
	case diff.Owner:
		if e.StillRuns {
			return member + term.Sprintf(" come%s from %s, ahead of %s, which still runs", s, after, before)
		}
		return member + term.Sprintf(" come%s from %s instead of %s", s, after, before)
	case diff.Chain:
		switch {
		case before == "":
			return member + term.Plain(" also run"+s+" in "+after)
		case after == "":
			return member + term.Plain(" no longer run"+s+" in "+before)
		}
		return member + term.Sprintf(" run%s in %s instead of %s", s, after, before)
	case diff.Orphan:
		line := term.Bold.Of(after+"."+e.Name) + term.Sprintf(" overrode %s.%s, which is gone", before, e.Name)
		if e.Dangles {
			line += ", " + term.Bad.Of("and still calls it")
		}
		return line + "  " + v.where(e.Place)
	case diff.Repaired:
		return "what CPython refused can now be created"
	}
	return "no known effect on any member"
}

func frequency(runs members.Runs) string {
	switch {
	case runs.Most <= 1 && runs.Least == 0:
		return "only on some paths"
	case runs.Most <= 1:
		return "always once"
	case runs.Least == 2 && runs.Most == 2:
		return "twice"
	case runs.Least > 1:
		return "more than once"
	}
	return "more than once on some paths"
}

// contrast cuts two long values down to where they first differ.
func (v diffView) contrast(before, after string) (was, is string) {
	olds, news, from := []rune(before), []rune(after), 0
	if v.verbose || max(len(olds), len(news)) <= valueShown {
		return before, after
	}
	for from < min(len(olds), len(news)) && olds[from] == news[from] {
		from++
	}
	from = max(0, from-valueShown/3)
	cut := func(value []rune) string {
		text := string(value[from:min(len(value), from+valueShown)])
		if from > 0 {
			text = "..." + text
		}
		if len(value) > from+valueShown {
			text += "..."
		}
		return text
	}
	return cut(olds), cut(news)
}

// reach names the classes that an entry concerns; with --verbose, their places and MROs too.
func (v diffView) reach(out *term.Printer, e *answer.Cause) {
	lead := "  " + term.Dim.Of("reaches "+countClasses(len(e.Reaches))+":")
	if !v.verbose {
		names, namesakes := make([]string, len(e.Reaches)), map[string]int{}
		for _, change := range e.Reaches {
			namesakes[change.QualName]++
		}
		for i, change := range e.Reaches {
			if names[i] = change.QualName; namesakes[change.QualName] > 1 {
				names[i] = change.Name
			}
		}
		out.Line(lead + " " + term.Plain(v.some(names)))
		return
	}
	out.Line(lead)
	for _, change := range e.Reaches {
		out.Line("    " + term.Plain(change.QualName) + "  " + v.where(change.Place))
		if e.Name != "" || e.Kind == diff.Broken {
			continue
		}
		for side, order := range [][]string{change.OldMRO, change.NewMRO} {
			out.Line("      " + diffSign(side) + " " + term.Plain(cmp.Or(strings.Join(order, " "), "cannot be created")))
		}
	}
}

// diffSign marks the old side, 0, or the new one.
func diffSign(side int) term.Text {
	if side == 0 {
		return term.Red.Of("-")
	}
	return term.Green.Of("+")
}
