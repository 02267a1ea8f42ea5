package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// This file holds what the commands that take a CLASS share.

// classHelp ends the help of each command that takes a CLASS.
const classHelp = `

CLASS is one of:
  django.views.generic.UpdateView   a dotted name; re-exports are followed
  shop/views.py::Checkout           a file and a name
  shop/views.py:41                  a file and any line of the class
  Checkout                          a bare name, searched below this folder
  shop/views.py, shop.views, -      each class of a file, a module or standard input

A file may be a notebook, or a .md or .rst page. Standard input may be a pasted >>> session.

-e takes a sketch in place of real code, such as 'A(B,C) B(D,E) C(E,F)'.
Without CLASS, mro answers for each class of the project that has no subclass.`

// takesClass gives a command whose first argument is CLASS the flag -e, the help on names, and their completion.
func (a *app) takesClass(command *cobra.Command) {
	command.Flags().StringVarP(&a.sketch, "sketch", "e", "", "ask about a `SKETCH` of classes, such as 'A(B,C) B(D)'")
	command.Long += classHelp
	command.ValidArgsFunction = a.completeClass
	_ = command.RegisterFlagCompletionFunc("sketch", cobra.NoFileCompletions)
}

// query is the question that CLASS, which may be empty, and -e ask together.
func (a *app) query(name string) catalog.Query {
	return catalog.Query{Name: name, Sketch: a.sketch, Stdin: a.stdin}
}

// selectClasses opens the project and finds the classes that CLASS, which may be empty, and -e name.
func (a *app) selectClasses(command *cobra.Command, name string) (*catalog.Selection, error) {
	if command.Flags().Changed("sketch") && a.sketch == "" {
		return nil, errors.New("the sketch is empty; write one as -e 'A(B,C) B(D)'")
	}
	query := a.query(name)
	analysis, err := a.open(command.Context(), query.Paths())
	if err != nil {
		return nil, err
	}
	selection, err := catalog.Select(command.Context(), analysis, query)
	a.fixes = sync.OnceValue(func() map[*resolve.Class]*fix.Fix {
		checker, err := check.New(command.Context(), analysis, check.Options{})
		if err != nil {
			return nil // mro check reports the mistake in the settings
		}
		return fix.New(command.Context(), checker).FixFailures(explain.Lineage(selection.Classes...))
	})
	a.reportProblems(selection.Problems)
	return selection, err
}

// selectSeveral finds the classes that any number of names stand for, in one analysis, so that they share their ancestors.
func (a *app) selectSeveral(command *cobra.Command, names []string) ([]*resolve.Class, error) {
	if len(names) < 2 {
		selection, err := a.selectClasses(command, optional(names))
		if err != nil {
			return nil, err
		}
		return selection.Classes, nil
	}
	var paths []string
	for _, name := range names {
		paths = append(paths, a.query(name).Paths()...)
	}
	analysis, err := a.open(command.Context(), paths)
	if err != nil {
		return nil, err
	}
	var classes []*resolve.Class
	for _, name := range names {
		// Each reading of a sketch makes new classes, so later names are looked for in the first.
		if a.sketch != "" && len(classes) > 0 {
			if class := classes[0].Module.Find(name); class != nil {
				classes = append(classes, class)
				continue
			}
		}
		selection, err := catalog.Select(command.Context(), analysis, a.query(name))
		if a.reportProblems(selection.Problems); err != nil {
			return nil, err
		}
		classes = append(classes, selection.Classes...)
	}
	return classes, nil
}

// diagnose says why CPython refuses one of the selected classes or an ancestor, and what would fix it.
func (a *app) diagnose(class *resolve.Class) explain.Diagnostic {
	d := explain.Diagnose(class)
	if fix := a.fixes()[class]; fix != nil {
		d.Fix = &fix.Fix
	}
	return d
}

// around returns the classes among which to look for the subclasses of a selection.
func (a *app) around(ctx context.Context, selection *catalog.Selection) (*hierarchy.Graph, error) {
	reported := len(selection.Problems)
	c, err := selection.Around(ctx)
	a.reportProblems(selection.Problems[reported:])
	if err != nil {
		return nil, err
	}
	return c.Hierarchy(), nil
}

// optional returns the first argument, if there is one.
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

// verdict is errFound if CPython is sure to refuse one of the classes, or an ancestor of one.
func verdict(classes []*resolve.Class) error {
	for _, class := range classes {
		if explain.Refused(class) != nil {
			return errFound
		}
	}
	return nil
}

// eachCreatable answers for the classes that have members, and prints the failure of each other one in its turn.
// In text, an empty line separates the answers.
func (a *app) eachCreatable(classes []*resolve.Class, format string, answerFor func(*resolve.Class)) {
	for i, class := range classes {
		if i > 0 && format == formatText {
			a.out.Line("")
		}
		class.Guard(func() {
			switch {
			case !explain.SurelyFails(class):
				answerFor(class)
			case format == formatJSONL:
				a.jsonl().Class(answer.OfClass(class), nil)
			default:
				a.text().Order(a.gatherer(nil).Order(class))
			}
		})
	}
}

// oneClass accepts the arguments of a command that takes at most one CLASS, and guesses what a second one meant.
func oneClass(command *cobra.Command, args []string) error {
	switch {
	case len(args) < 2:
		return nil
	case catalog.IsFileName(args[0]) && !catalog.IsFileName(args[1]):
		return fmt.Errorf("%s takes one CLASS; for a class of a file, write %s::%s", command.Name(), args[0], args[1])
	}
	return fmt.Errorf("%s takes one CLASS; for one of its members, write mro lookup CLASS NAME", command.Name())
}

// completeClass offers the shell the names that start with what was typed. With none, the shell offers files.
func (a *app) completeClass(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 && !strings.Contains(command.Use, "CLASS...") {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	query := a.query(typed)
	analysis, err := a.open(command.Context(), query.Paths())
	if err != nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	names := slices.DeleteFunc(catalog.Complete(command.Context(), analysis, query), func(name string) bool {
		return string(term.Plain(name)) != name
	})
	if slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, ".") }) {
		return names, cobra.ShellCompDirectiveNoSpace
	}
	return names, cobra.ShellCompDirectiveDefault
}
