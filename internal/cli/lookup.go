package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
	"github.com/mro/mro/internal/term"
)

// lookup is one run of the command.
type lookup struct {
	*app
	index  *members.Index
	source bool
	around *catalog.Catalog // set by --overrides
}

func (a *app) lookupCommand() *cobra.Command {
	l := &lookup{app: a}
	command := &cobra.Command{
		Use:   "lookup [CLASS] NAME",
		Short: "Say which definition of a name runs, and where super() goes from there",
		Long: `Say which definition of a method or attribute is in effect for a class, and follow its
calls of super() and of base classes as they go for an instance of that very class.`,
		Example: `  mro lookup django.views.generic.UpdateView get_context_data
  mro lookup shop/views.py::Payroll dispatch --source
  mro lookup AuditMixin save --overrides`,
		Args: cobra.RangeArgs(1, 2),
	}
	a.takesClass(command)
	format := formatFlag(command, formatText, formatJSONL)
	command.Flags().BoolVar(&l.source, "source", false, "print the definitions in the order in which they run")
	overrides := command.Flags().Bool("overrides", false, "also print what the project's classes below this one make of it")
	command.RunE = func(command *cobra.Command, args []string) error {
		class, name, err := classAndName(args)
		if err != nil {
			return err
		}
		selection, err := a.selectClasses(command, class)
		if err == nil && *overrides {
			l.around, err = a.around(command.Context(), selection)
		}
		if err != nil {
			return err
		}
		l.index = members.New()
		return l.answer(selection.Classes, name, *format)
	}
	return command
}

// classAndName reads CLASS NAME, CLASS.NAME, or NAME alone.
func classAndName(args []string) (class, name string, err error) {
	if name = args[len(args)-1]; len(args) == 2 {
		class = args[0]
	} else if dot := strings.LastIndexByte(name, '.'); dot > 0 && !strings.HasSuffix(name, ".py") {
		class, name = name[:dot], name[dot+1:]
	}
	if name == "" || syntax.NameLength(name) != len(name) {
		return "", "", errors.New("`" + name + "` is not the name of an attribute; write mro lookup CLASS NAME")
	}
	return class, syntax.Normalize(name), nil
}

func (l *lookup) answer(classes []*resolve.Class, name, format string) error {
	found := false
	for i, class := range classes {
		if i > 0 && format == formatText {
			l.out.Line("")
		}
		if l.refused(class, format) {
			continue
		}
		member := l.index.Lookup(class, l.index.Mangled(class, name))
		if found = found || member.Winner() != nil; format == formatJSONL {
			l.printJSON(l.row(member))
		} else {
			l.printText(member)
		}
	}
	if !found {
		return errFound
	}
	return verdict(classes)
}

// refused prints the failure of a class that can't be created, which so has no members, and reports whether it is one.
func (a *app) refused(class *resolve.Class, format string) bool {
	if !explain.SurelyFails(class) {
		return false
	}
	if format == formatJSONL {
		a.printJSON(a.classRow(class))
	} else {
		a.showText(class)
	}
	return true
}

func (l *lookup) printText(member *members.Member) {
	names, chains := explain.NamesOf(member.Class), l.index.Chains(member)
	heading, doubts := term.Bold.Of(names.Of(member.Class)+"."+member.Name), members.DoubtsOf(chains)
	if winner := member.Winner(); winner == nil {
		l.out.Line(heading + " is not defined by any class of the MRO" + term.GuessLabel(doubts))
		l.printAbsence(names, member)
	} else {
		if winner.Owner == member.Class {
			heading += " is defined in the class itself"
		} else {
			heading += " is " + term.Bold.Of(names.Member(winner))
		}
		l.out.Line(heading + term.Dim.Of(kindLabel(winner)) + term.GuessLabel(doubts))
		for _, chain := range chains {
			if l.out.Line(""); len(chains) > 1 {
				l.out.Line("  " + term.Bold.Of(chain.Accessor.Name()))
			}
			l.printChain(names, chain)
		}
	}
	if l.around != nil {
		l.printBelow(member)
	}
	l.printDoubts(doubts)
}

// kindLabel says in brackets what a definition is, unless it is a plain method.
func kindLabel(d *members.Definition) string {
	switch {
	case d.Abstract:
		return "  (abstract " + string(d.Kind) + ")"
	case d.Kind != resolve.Method:
		return "  (" + string(d.Kind) + ")"
	}
	return ""
}

func (l *lookup) printAbsence(names explain.Names, member *members.Member) {
	absence := l.index.Explain(member.Class, member.Name)
	var rows [][]term.Text
	for _, assignment := range absence.Assignments {
		rows = append(rows, []term.Text{term.Plain(names.Member(assignment.In) + " assigns it"), l.where(assignment.Place)})
	}
	if d := absence.Fallback; d != nil {
		rows = append(rows, []term.Text{term.Plain(names.Member(d) + " may answer for an instance"), term.WhereIs(l.project, d)})
	}
	if d := absence.OnMetaclass; d != nil {
		verb := " may answer"
		if d.Name == member.Name {
			verb = " answers"
		}
		rows = append(rows, []term.Text{term.Plain("the metaclass's " + names.Member(d) + verb + " for the class itself"), term.WhereIs(l.project, d)})
	}
	if len(absence.Nearest) > 0 && len(absence.Assignments) == 0 {
		rows = append(rows, []term.Text{term.Plain("did you mean " + strings.Join(absence.Nearest, " or ") + "?")})
	}
	if len(rows) > 0 {
		l.out.Line("")
		l.out.Table("  ", rows)
	}
}

// superCalls returns the calls of a member's own definition whose landing depends on the instance's class.
func (l *lookup) superCalls(member *members.Member) (calls []*members.Call) {
	if member.Winner() != nil {
		for _, call := range l.index.Flow(member.Winner(), members.Get).Calls {
			if call.Form != members.Direct && (len(calls) == 0 || calls[len(calls)-1].Class != call.Class) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// printBelow prints the overrides in the classes below, and where the member's super() lands for each of those.
func (l *lookup) printBelow(member *members.Member) {
	below := l.around.Descendants(member.Class)
	if l.out.Line(""); len(below) == 0 {
		l.out.Line(term.Sprintf("%s has no subclasses here", member.Class.BareName()))
		return
	}
	names, overrides := explain.NamesOf(below...), l.index.Overrides(member.Class, member.Name, below)
	l.out.Line(term.Bold.Of(explain.Count(len(overrides), "override", "overrides") + " in " + explain.Count(len(below), "subclass", "subclasses")))
	rows := make([][]term.Text, len(overrides))
	for i, d := range overrides {
		rows[i] = []term.Text{term.Plain(names.Member(d)), term.WhereIs(l.project, d), term.Styled(members.Passing(d, l.index.Flow(d, members.Get)))}
	}
	l.out.Table("  ", rows)
	for _, call := range l.superCalls(member) {
		l.out.Line("")
		l.out.Line(term.Bold.Of(call.Callee() + " in " + names.Member(member.Winner()) + " goes to"))
		for _, destination := range l.index.Destinations(call, below) {
			if d := destination.Definition; d == nil {
				l.out.Line("  " + term.Bad.Of("nothing") + term.GuessLabel(destination.Doubts))
			} else {
				l.out.Line("  " + term.Plain(names.Member(d)) + "  " + term.WhereIs(l.project, d) + term.GuessLabel(destination.Doubts))
			}
			l.out.Wrap("    for ", "        ", l.users(names, member, destination.Classes))
		}
	}
}

// users lists the classes that inherit a member, and marks those whose order of bases keeps it from running.
func (l *lookup) users(names explain.Names, member *members.Member, classes []*resolve.Class) []term.Text {
	items := names.All(classes)
	for i, class := range classes {
		if len(class.Bases) > 1 && slices.Contains(l.index.Chain(class, member.Name).Skipped, member.Winner()) {
			items[i] += " (where it never runs)"
		}
	}
	return listOf(items)
}

// listOf makes the words of a list with commas.
func listOf(items []string) []term.Text {
	words := make([]term.Text, len(items))
	for i, item := range items {
		if words[i] = term.Plain(item); i < len(items)-1 {
			words[i] += ","
		}
	}
	return words
}
