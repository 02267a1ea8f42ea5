package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// The values of --format.
const (
	formatText     = "text"
	formatJSONL    = "jsonl"
	formatPython   = "python"
	formatMarkdown = "markdown"
	formatSARIF    = "sarif"
	formatGitHub   = "github"
	formatSVG      = "svg"
	formatDOT      = "dot"
	formatMermaid  = "mermaid"
)

// choice is the value of a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return errors.New("choose from " + strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// formatFlag gives a command the flag --format, whose default is the first of the formats.
func formatFlag(command *cobra.Command, formats ...string) *string {
	format := &choice{formats[0], formats}
	command.Flags().Var(format, "format", "how to print the answer")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return &format.value
}
