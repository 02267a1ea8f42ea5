package text

import (
	"strings"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// Order prints a class's MRO and its doubts, or why it has none.
func (p *Printer) Order(o answer.Order) {
	if o.Failure != nil {
		p.Diagnostic(*o.Failure)
		if len(o.MRO) == 0 {
			p.printApart(o.Doubts...)
			return
		}
		p.out.Line("")
	}
	heading := classHeading(o.Name)
	if o.Metaclass != "" {
		heading += term.Dim.Of("  metaclass " + o.Metaclass)
	}
	p.out.Line(heading + statusLabel(o.Status))
	rows := make([][]term.Text, len(o.MRO))
	for i, ancestor := range o.MRO {
		rows[i] = []term.Text{term.Ordinal(i+1, len(o.MRO)), label(ancestor), term.Dim.Of(ancestor.Origin)}
	}
	p.out.Table("  ", rows)
	if o.ThenAs != "" {
		p.out.Line(term.Sprintf("  then the MRO of %s, as above", o.ThenAs))
	}
	if o.FailedAncestor != nil {
		p.printApart(*o.FailedAncestor)
	}
	p.printApart(o.Doubts...)
}

func classHeading(name string) term.Text { return term.Bold.Of(strings.TrimPrefix(name, "__main__.")) }

func label(class answer.Mention) term.Text {
	if class.Unknown {
		return term.Yellow.Of(class.Label)
	}
	return term.Plain(class.Label)
}

// Subclasses prints the tree below a class, and the classes that may belong in it.
func (p *Printer) Subclasses(s *answer.Subclasses) {
	var rows [][]term.Text
	count := 0
	for _, sub := range s.Tree {
		remark := term.Dim.Of("see above")
		if !sub.Repeated {
			count, remark = count+1, term.Dim.Of(sub.Origin)+statusLabel(sub.Status)
		}
		rows = append(rows, []term.Text{treeIndent(sub.Depth) + label(sub.Mention), remark})
	}
	if count > 0 {
		p.out.Line("")
		p.out.Line(term.Bold.Of(explain.Count(count, "subclass", "subclasses") + " of " + s.Of))
		p.out.Table("  ", rows)
	}
	p.printOtherSubclasses(s.Of, count, s.Possible)
}

// printOtherSubclasses follows the known subclasses of a class. It prints those that may be, or that there are none.
func (p *Printer) printOtherSubclasses(of string, known int, possible []answer.PossibleSubclass) {
	if len(possible) == 0 {
		if known == 0 {
			p.out.Line("")
			p.out.Line(term.Sprintf("%s has no subclasses in this project", of))
		}
		return
	}
	rows := make([][]term.Text, len(possible))
	for i, sub := range possible {
		rows[i] = []term.Text{label(sub.Mention), term.Dim.Of(sub.Origin), p.briefDoubt(sub.Doubt)}
	}
	p.out.Line("")
	p.out.Line(term.Warning.Of(explain.Count(len(possible), "possible subclass", "possible subclasses") + " of " + of))
	p.out.Table("  ", rows)
}

// Printed prints what Python would.
func (p *Printer) Printed(output string) {
	for line := range strings.SplitSeq(output, "\n") {
		p.out.Line(term.Plain(line))
	}
}

// Statement prints, on one line, the class that a statement stands for.
func (p *Printer) Statement(s answer.Statement) {
	line := p.where(s.Place) + "  " + term.Bold.Of(s.QualName)
	if s.Status == resolve.Error {
		p.out.Line(line + "  " + term.Bad.Of("error:") + " " + term.Plain(strings.ReplaceAll(s.Error, "\n", " ")))
		return
	}
	if s.Replaced != "" {
		line += " = " + term.Plain(s.Replaced)
	}
	line += ": " + term.Plain(strings.Join(s.Ancestors, " "))
	if s.Doubt != nil {
		line += "  " + term.Warning.Of("partial:") + " " + p.briefDoubt(s.Doubt)
	}
	p.out.Line(line)
}

// briefDoubt spells a doubt, which may be nil, for the end of a line.
func (p *Printer) briefDoubt(doubt *resolve.Doubt) term.Text {
	if doubt == nil {
		return ""
	}
	if where := p.where(doubt.Place); where != "" {
		return term.Plain(doubt.What) + " (" + where + ")"
	}
	return term.Plain(doubt.What)
}
