package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/term"
)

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
