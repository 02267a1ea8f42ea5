package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

const formatPython = "python"

func (a *app) showCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "show [CLASS]",
		Short: "Print a class's MRO, and where each class in it comes from",
		Long:  "Print a class's method resolution order, and where each class in it comes from.",
		Example: `  mro show django.views.generic.UpdateView
  mro show shop/views.py::Checkout --subclasses
  mro show -e 'A(B,C) B(D) C(D)' --format python`,
		Args: cobra.MaximumNArgs(1),
	}
	a.takesClass(command)
	format := formatFlag(command, formatText, formatJSONL, formatPython)
	subclasses := command.Flags().Bool("subclasses", false, "also print the project's classes below this one")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *subclasses && *format == formatPython {
			return errors.New("--subclasses needs --format text or jsonl")
		}
		selection, err := a.selectClasses(command, optional(args))
		if err != nil {
			return err
		}
		var around *catalog.Catalog
		if *subclasses {
			if around, err = a.around(command.Context(), selection); err != nil {
				return err
			}
		}
		for i, class := range selection.Classes {
			switch *format {
			case formatJSONL:
				a.showJSON(class, around)
			case formatPython:
				a.showPython(class)
			default:
				if i > 0 {
					a.out.Line("")
				}
				a.showText(class)
				if around != nil {
					a.showSubclasses(class, around)
				}
			}
		}
		return verdict(selection.Classes)
	}
	return command
}

func (a *app) showJSON(class *resolve.Class, around *catalog.Catalog) {
	row := struct {
		classRow
		Subclasses []string `json:"subclasses,omitzero"`
	}{classRow: a.classRow(class)}
	if around != nil {
		row.Subclasses = fullNames(around.Descendants(class))
	}
	a.printJSON(row)
}

// showPython prints what print(C.mro()) would. Doubts have no place in that, so they go to standard error.
func (a *app) showPython(class *resolve.Class) {
	if class.Status() == resolve.Error {
		for line := range strings.SplitSeq("TypeError: "+class.Failure.Message, "\n") {
			a.out.Line(term.Plain(line))
		}
		return
	}
	reprs := make([]string, len(class.MRO()))
	for i, ancestor := range class.MRO() {
		reprs[i] = ancestor.Repr()
	}
	a.out.Line(term.Plain("[" + strings.Join(reprs, ", ") + "]"))
	for _, doubt := range class.Doubts() {
		a.log.Diagnostic(a.project, explain.OfDoubt(doubt))
	}
	_ = a.log.Flush() // there is nowhere left to complain
}

func (a *app) showText(class *resolve.Class) {
	if class.Failure != nil {
		a.out.Diagnostic(a.project, a.diagnose(class))
		if class.Failure.Sure {
			a.printDoubts(class.Doubts())
			return
		}
		a.out.Line("")
	}
	heading := term.Bold.Of(strings.TrimPrefix(class.Name(), "__main__."))
	if meta := class.Metaclass; meta != nil && meta.Name() != "builtins.type" {
		heading += term.Dim.Of("  metaclass " + meta.BareName())
	}
	a.out.Line(heading + statusLabel(class))
	names, order := explain.NamesOf(class), class.MRO()
	rows := make([][]term.Text, len(order))
	for i, ancestor := range order {
		rows[i] = []term.Text{term.Ordinal(i+1, len(order)), className(names, ancestor), a.origin(names, ancestor)}
	}
	a.out.Table("  ", rows)
	if refused := explain.Refused(class); refused != nil {
		a.out.Line("")
		a.out.Diagnostic(a.project, a.diagnose(refused))
	} else {
		a.printDoubts(class.Doubts())
	}
}

// statusLabel follows the name of a class whose MRO is not exact.
func statusLabel(class *resolve.Class) term.Text {
	switch class.Status() {
	case resolve.Partial:
		return "  " + term.Warning.Of("partial: a best guess")
	case resolve.Error:
		return "  " + term.Bad.Of("cannot be created")
	}
	return ""
}

func className(names explain.Names, class *resolve.Class) term.Text {
	if class.Unknown {
		return term.Yellow.Of(names.Of(class))
	}
	return term.Plain(names.Of(class))
}

// origin says where a class comes from. A class of a sketch has no place, so its statement serves.
func (a *app) origin(names explain.Names, class *resolve.Class) term.Text {
	if origin := explain.Origin(a.project, class); origin != "" {
		return term.Dim.Of(origin)
	}
	return term.Dim.Of(names.Statement(class))
}

// treeDepth is the level at which a tree of subclasses stops moving right.
const treeDepth = 24

// showSubclasses prints the tree below a class. A class with several bases in it is unfolded once.
func (a *app) showSubclasses(class *resolve.Class, around *catalog.Catalog) {
	a.out.Line("")
	below := around.Descendants(class)
	if len(below) == 0 {
		a.out.Line(term.Sprintf("%s has no subclasses here", class.BareName()))
		return
	}
	names, shown := explain.NamesOf(below...), map[*resolve.Class]bool{}
	var rows [][]term.Text
	var unfold func(parent *resolve.Class, depth int)
	unfold = func(parent *resolve.Class, depth int) {
		for _, sub := range around.Subclasses(parent) {
			name := term.Spaces(2*min(depth, treeDepth)) + className(names, sub)
			if shown[sub] {
				rows = append(rows, []term.Text{name, term.Dim.Of("see above")})
				continue
			}
			shown[sub], rows = true, append(rows, []term.Text{name, a.origin(names, sub) + statusLabel(sub)})
			unfold(sub, depth+1)
		}
	}
	unfold(class, 0)
	a.out.Line(term.Bold.Of(explain.Count(len(shown), "subclass", "subclasses") + " of " + names.Of(class)))
	a.out.Table("  ", rows)
}
