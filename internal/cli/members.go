package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// flattening is one run of the command members.
type flattening struct {
	*app
	index       *members.Index
	source, all bool
}

func (a *app) membersCommand() *cobra.Command {
	f := &flattening{app: a}
	command := &cobra.Command{
		Use:   "members [CLASS]",
		Short: "Print everything that a class has, and who owns each piece",
		Long:  "Print everything that a class has, grouped by the class that supplies it, with what each piece overrides.",
		Example: `  mro members django.views.generic.UpdateView
  mro members shop/views.py::Checkout --source`,
		Args: cobra.MaximumNArgs(1),
	}
	a.takesClass(command)
	format := formatFlag(command, formatText, formatJSONL)
	command.Flags().BoolVar(&f.source, "source", false, "print the flattened class as one listing")
	command.Flags().BoolVar(&f.all, "all", false, "include the members of object, and Python's own, such as __module__")
	command.RunE = func(command *cobra.Command, args []string) error {
		selection, err := a.selectClasses(command, optional(args))
		if err != nil {
			return err
		}
		f.index = members.New()
		for i, class := range selection.Classes {
			if i > 0 && *format == formatText {
				a.out.Line("")
			}
			switch {
			case a.refused(class, *format):
			case *format == formatJSONL:
				for _, member := range f.index.All(class) {
					a.printJSON(a.memberRow(member, member.Doubts))
				}
			default:
				f.printText(class)
			}
		}
		return verdict(selection.Classes)
	}
	return command
}

// definitionRow is a definition in JSON.
type definitionRow struct {
	Name  string            `json:"name,omitempty"`
	Owner string            `json:"owner,omitempty"`
	Kind  resolve.EntryKind `json:"kind,omitempty"`
	placeRow
}

func (a *app) definitionRow(d *members.Definition) definitionRow {
	if d == nil {
		return definitionRow{}
	}
	return definitionRow{d.Name, d.Owner.Name(), d.Kind, a.placeRow(d.Place)}
}

type memberRow struct {
	definitionRow
	Class     string         `json:"class"`
	Status    resolve.Status `json:"status"`
	Doubts    []doubtRow     `json:"doubts,omitempty"`
	Shadows   []string       `json:"shadows"`
	Signature string         `json:"signature,omitempty"`
	Abstract  bool           `json:"abstract,omitempty"`
	AddedBy   string         `json:"added_by,omitempty"`
}

func (a *app) memberRow(member *members.Member, doubts []*resolve.Doubt) memberRow {
	row := memberRow{
		definitionRow: definitionRow{Name: member.Name},
		Class:         member.Class.Name(), Status: members.StatusOf(doubts), Doubts: a.doubtRows(doubts), Shadows: []string{},
	}
	if d := member.Winner(); d != nil {
		row.definitionRow, row.Shadows = a.definitionRow(d), ownerNames(member.Definitions[1:])
		row.Signature, row.Abstract, row.AddedBy = members.Signature(d), d.Abstract, d.AddedBy
	}
	return row
}

func ownerNames(definitions []*members.Definition) []string {
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = d.Owner.Name()
	}
	return names
}

// shown reports whether the text includes a definition.
func (f *flattening) shown(d *members.Definition) bool {
	return f.all || !members.Universal(d)
}

func (f *flattening) printText(class *resolve.Class) {
	names := explain.NamesOf(class)
	var abstract []string
	var listed []*members.Member
	byOwner := map[*resolve.Class][]*members.Member{}
	for _, member := range f.index.All(class) {
		if d := member.Winner(); f.shown(d) {
			listed, byOwner[d.Owner] = append(listed, member), append(byOwner[d.Owner], member)
			if d.Abstract {
				abstract = append(abstract, d.Name)
			}
		}
	}
	if f.source {
		f.out.Line(term.Highlight(names.Statement(class) + ":")[0])
	} else {
		f.out.Line(term.Bold.Of(strings.TrimPrefix(class.Name(), "__main__.")) + statusLabel(class))
	}
	for _, owner := range class.MRO() {
		if group := byOwner[owner]; len(group) > 0 && f.source {
			f.printListing(names, group)
		} else if len(group) > 0 {
			f.printGroup(names, group)
		}
	}
	if len(listed) == 0 {
		f.out.Line(term.Dim.Of("    # nothing but what every class has; --all prints that"))
	}
	if f.source {
		return
	}
	if len(abstract) > 0 {
		f.out.Line("")
		f.out.Wrap(term.Warning.Of("still abstract:")+" ", "  ", listOf(abstract))
	}
	f.printDoubts(f.index.Unsure(class, listed))
}

// alignedWidth is the width of the longest declaration whose remarks line up with the others.
const alignedWidth = 56

// printGroup prints the members that one class supplies.
func (f *flattening) printGroup(names explain.Names, group []*members.Member) {
	owner := group[0].Winner().Owner
	f.out.Line("")
	f.out.Line(term.Bold.Of(names.Of(owner)) + "  " + f.origin(names, owner))
	var rows [][]term.Text
	for _, member := range group {
		text, remarks := declaration(member.Winner()), f.remarks(names, member)
		if text.Width() > alignedWidth && remarks != "" {
			text, remarks = text+"  "+remarks, ""
		}
		rows = append(rows, []term.Text{text, remarks})
	}
	f.out.Table("  ", rows)
}

// declaration spells a definition in one line.
func declaration(d *members.Definition) term.Text {
	before, after := members.Declaration(d)
	return term.Plain(before) + term.Cyan.Of(d.Name) + term.Plain(after)
}

func (f *flattening) remarks(names explain.Names, member *members.Member) term.Text {
	d := member.Winner()
	var remarks []term.Text
	remark := func(applies bool, style term.Style, text string) {
		if applies {
			remarks = append(remarks, style.Of(text))
		}
	}
	remark(d.Abstract, term.Warning, "abstract")
	remark(d.Kind != resolve.Method && d.Kind != resolve.Attribute && d.Kind != resolve.NestedClass, term.Dim, string(d.Kind))
	remark(d.Setter != nil, term.Dim, "has a setter")
	if d.Func != nil && d.Value != nil && d.Kind != resolve.Property {
		remark(true, term.Dim, "= "+members.ShortValue(d))
	}
	remark(d.AddedBy != "" && d.Kind != resolve.Slot, term.Dim, "from "+d.AddedBy)
	var hidden []string
	for _, later := range member.Definitions[1:] {
		if f.shown(later) {
			hidden = append(hidden, names.Of(later.Owner))
		}
	}
	remark(len(hidden) > 0, term.Dim, "overrides "+strings.Join(hidden, ", "))
	remark(len(member.Doubts) > 0, term.Yellow, "partial")
	return term.Join(remarks, "; ")
}

// printListing prints the source of the members that one class supplies. Under a method that passes the call on
// stand the definitions that it leads to.
func (f *flattening) printListing(names explain.Names, group []*members.Member) {
	const indent = "    "
	owner := group[0].Winner().Owner
	f.out.Line("")
	f.out.Line(indent + term.Bold.Of("# ---- "+names.Of(owner)) + "  " + f.origin(names, owner))
	var printed []resolve.Place
	compact := false
	for _, member := range group {
		d := member.Winner()
		if len(d.Parts) > 0 && slices.Contains(printed, d.Parts[0]) { // a = b = 0
			continue
		}
		printed = append(printed, d.Parts...)
		wasCompact := compact
		if compact = d.Kind != resolve.NestedClass && (d.Func == nil || d.Value != nil); !compact || !wasCompact {
			f.out.Line("")
		}
		if len(d.Parts) == 0 {
			f.out.Line(term.Dim.Of(strings.TrimRight(indent+"# "+declaration(d).Unstyled()+"   "+f.remarks(names, member).Unstyled(), " ")))
			continue
		}
		if len(member.Doubts) > 0 {
			f.out.Line(indent + term.Yellow.Of("# partial: "+member.Doubts[0].What))
		}
		f.printSource(indent, d.Parts)
		for _, link := range f.index.ChainOf(member, members.Get).Links[1:] {
			if link.Code != nil {
				f.out.Line("")
				f.out.Line(indent + indent + term.Dim.Of("# leads to "+names.Member(link.Definition)+"  ") + term.WhereIs(f.project, link.Definition))
				f.printSource(indent+indent, []resolve.Place{link.Code.Place()})
			}
		}
	}
}
