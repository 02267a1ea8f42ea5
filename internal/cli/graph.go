package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/diagram"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/render/jsonl"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
	"github.com/mro/mro/internal/term"
)

func (a *app) graphCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "graph [CLASS...]",
		Short: "Draw classes and their ancestors, with each one's place in the MRO",
		Long: `Draw an inheritance diagram. Each class is numbered with its place in the MRO,
and the arrows to its bases go from left to right, in the order written.
Several classes, or a file, make one diagram.`,
		Example: `  mro graph -e 'A(B,C) B(D,E) C(E,F)'
  mro graph django.views.generic.UpdateView --output update.svg
  mro graph django.views.generic.UpdateView --member get_context_data
  mro graph django.views.generic.UpdateView --member post --trace
  mro graph shop/views.py --format mermaid`,
	}
	a.takesClass(command)
	format := formatFlag(command, formatText, formatSVG, formatDOT, formatMermaid, formatJSONL)
	output := command.Flags().StringP("output", "o", "", "write to `FILE`, whose extension picks the format: .svg, .dot, .mmd or .txt")
	member := command.Flags().String("member", "", "mark the definitions of `NAME`, and the order in which super() runs them")
	trace := command.Flags().Bool("trace", false, "with --member, draw everything that a call of it runs, in place of the classes")
	depth := command.Flags().Int("depth", 0, "with --trace, draw `N` levels of calls (default: as many as fit a screen)")
	width := command.Flags().Int("width", 0, "fit a text diagram into this many `COLUMNS` (default: the terminal's width)")
	command.RunE = func(command *cobra.Command, args []string) error {
		toFile := *output != "" && *output != "-"
		if toFile && !command.Flags().Changed("format") {
			if *format = formatOfFile(*output); *format == "" {
				return fmt.Errorf("cannot tell the format of %s: end its name in .svg, .dot, .mmd or .txt, or give --format", *output)
			}
		}
		if *width < 0 {
			return errors.New("--width cannot be negative")
		}
		if *trace && *member == "" || !*trace && *depth != 0 || *depth < 0 {
			return errors.New("to draw a trace, write --member NAME --trace, and perhaps a --depth of 1 or more")
		}
		classes, err := a.selectSeveral(command, args)
		if err != nil {
			return err
		}
		if *trace && (len(classes) != 1 || *format == formatJSONL) {
			return errors.New("--trace draws one class's method; for several classes, or for JSON, use mro trace")
		}
		d, outcome := diagramOf(classes, *member)
		if *trace && outcome == nil {
			index := members.New()
			traced := memberQuery{index: index, name: syntax.Normalize(*member)}.of(classes[0])
			d = diagram.OfTrace(a.gatherer(index).Trace(traced, answer.TraceOptions{Depth: *depth}))
		}
		picture := a.render(d, *format, cmp.Or(*width, a.out.Columns), a.out.Colour && !toFile)
		if !toFile {
			_, _ = a.out.Write(picture) // Run reports a failure to write
		} else if err := os.WriteFile(*output, picture, 0o666); err != nil { //nolint:gosec // a picture, under the user's umask
			return err
		}
		return outcome
	}
	return command
}

// diagramOf returns the diagram, and errFound if it shows a class that fails or a member that is missing.
func diagramOf(classes []*resolve.Class, member string) (*diagram.Diagram, error) {
	if member == "" {
		return diagram.Of(classes...), verdict(classes)
	}
	index := members.New()
	d, chain := diagram.OfMember(index, syntax.Normalize(member), classes...)
	if len(chain.Links) > 0 {
		return d, verdict(classes)
	}
	if nearest := index.Explain(chain.Class, chain.Name).Nearest; len(nearest) > 0 {
		d.Notes = append(d.Notes, diagram.Note{Text: "Did you mean " + strings.Join(nearest, " or ") + "?"})
	}
	return d, errFound
}

func formatOfFile(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		return formatSVG
	case ".dot", ".gv":
		return formatDOT
	case ".mmd", ".mermaid":
		return formatMermaid
	case ".txt":
		return formatText
	}
	return ""
}

func (a *app) render(d *diagram.Diagram, format string, width int, colour bool) []byte {
	var text bytes.Buffer
	switch format {
	case formatJSONL:
		out := jsonl.New(&text, a.project)
		for _, class := range d.Classes() {
			out.Node(answer.OfClass(class), explain.FullNames(class.Bases()))
		}
		return text.Bytes()
	case formatSVG:
		return d.SVG()
	case formatDOT:
		return d.DOT()
	case formatMermaid:
		return d.Mermaid()
	}
	printer := term.NewPrinter(&text)
	printer.Colour = colour
	for _, line := range d.Text(width) {
		printer.Line(line)
	}
	_ = printer.Flush() // a buffer takes everything
	return text.Bytes()
}
