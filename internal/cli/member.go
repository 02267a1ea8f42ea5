package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// This file holds what the commands that take [CLASS] NAME share.

// memberQuery is one name, asked of some classes.
type memberQuery struct {
	*catalog.Selection
	index *members.Index
	name  string
}

func (q memberQuery) of(class *resolve.Class) *members.Member {
	return q.index.Lookup(class, q.index.Mangled(class, q.name))
}

// selectMembers opens the project and reads the arguments.
func (a *app) selectMembers(command *cobra.Command, args []string, index *members.Index) (q memberQuery, err error) {
	class, name := classAndName(args)
	if name == "" || syntax.NameLength(name) != len(name) {
		return q, errors.New("`" + name + "` is not the name of an attribute; write " + command.CommandPath() + " CLASS NAME")
	}
	q.index, q.name = index, syntax.Normalize(name)
	if q.Selection, err = a.selectClasses(command, class); err != nil {
		return q, err
	}
	hasIt := func(class *resolve.Class) bool { return q.of(class).Winner() != nil || index.Field(q.of(class)) != nil }
	if class == "" && a.sketch == "" && !slices.ContainsFunc(q.Classes, hasIt) {
		return q, fmt.Errorf("no class here has %s; to ask about one class, write %s CLASS NAME", q.name, command.CommandPath())
	}
	return q, nil
}

// eachMember answers for each class. It returns errFound unless some answer finds what was asked for.
func (a *app) eachMember(q memberQuery, format string, answerFor func(*members.Member) (found bool)) error {
	found := false
	a.eachCreatable(q.Classes, format, func(class *resolve.Class) { found = answerFor(q.of(class)) || found })
	if !found {
		return errFound
	}
	return verdict(q.Classes)
}

func classAndNameArgs(command *cobra.Command, args []string) error {
	if len(args) == 0 || len(args) > 2 {
		return fmt.Errorf("name a class and one of its members, as in %s Checkout save", command.CommandPath())
	}
	return nil
}

// classAndName reads CLASS NAME, CLASS.NAME, or NAME alone.
func classAndName(args []string) (class, name string) {
	if name = args[len(args)-1]; len(args) == 2 {
		return args[0], name
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && !catalog.IsFileName(name) {
		return name[:dot], name[dot+1:]
	}
	return "", name
}
