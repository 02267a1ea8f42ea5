package text

import (
	"slices"
	"strconv"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/term"
)

const (
	foldClasses = 16  // a merge of more classes is folded
	foldWidth   = 400 // and so is one whose lists are wider than this
	foldedLists = 6   // at most this many lists, and heads that wait, are shown when folded
	alignedName = 12  // the widest name under which the equals signs line up
	pipedLine   = 160 // off a terminal, an equation up to this wide stays on one line
)

// mergePrinter writes a derivation in the notation of the textbooks.
type mergePrinter struct {
	*answer.Merge
	out *term.Printer

	name         term.Text
	equals, note term.Text // what starts a further equation, and a remark on one
	folded       bool
}

func newMergePrinter(out *term.Printer, merge *answer.Merge) *mergePrinter {
	m := &mergePrinter{Merge: merge, out: out, name: term.Plain(merge.Class.Label), equals: "  = "}
	if width := m.name.Width(); width <= alignedName {
		m.equals = term.Spaces(len("mro() ")+width) + "= "
	}
	m.note = term.Spaces(m.equals.Width() + len("[A] + merge("))
	return m
}

func (m *mergePrinter) lead() term.Text { return "mro(" + m.name + ") = " }

// print writes the whole derivation or, if that is Brief, its first and last lines.
func (m *mergePrinter) print(unfold bool) {
	if m.Brief && len(m.Lists[0]) == 1 {
		m.result(m.lead(), []*answer.Ref{m.Class, m.Lists[0][0]})
		return
	}
	m.folded = !unfold && m.isLong()
	if m.folded && !m.Brief {
		m.out.Paragraph("", term.Dim, "Steps in which the same heads wait are shown as one. --unfold prints each in full.")
	}
	m.definition()
	merged := []*answer.Ref{m.Class}
	switch {
	case m.Brief:
		merged = append(merged, m.Lists[0]...)
	case m.folded:
		for _, run := range m.Runs() {
			m.step(run.First)
			if !run.First.Stuck() {
				m.out.Wrap(m.note+"take ", m.note+"     ", commas(m.styled(run.Taken, term.Green), "", ""))
			}
			merged = append(merged, run.Taken...)
		}
	default:
		for step := range m.Steps() {
			m.step(step)
			merged = append(merged, step.Taken)
		}
	}
	if m.Failure == nil {
		m.result(m.equals, merged)
	}
}

func (m *mergePrinter) isLong() bool {
	width, classes := 0, map[*answer.Ref]bool{}
	for _, list := range m.Lists {
		for _, class := range list {
			width += term.Plain(class.Label).Width() + len(", ")
			classes[class] = true
			if width > foldWidth || len(classes) > foldClasses {
				return true
			}
		}
	}
	return false
}

func (m *mergePrinter) definition() {
	bases := m.styled(m.Bases(), "")
	var lists [][]term.Text
	for _, base := range bases {
		lists = append(lists, []term.Text{"mro(" + base + ")"})
	}
	if m.folded && len(bases) > foldedLists {
		more := omitted(len(bases) - foldedLists + 1)
		lists, bases = append(lists[:foldedLists-1], []term.Text{more}), append(bases[:foldedLists-1], more)
	}
	m.equation(m.lead(), commas([]term.Text{m.name}, "[", "]"), append(lists, commas(bases, "[", "]")))
}

func (m *mergePrinter) result(lead term.Text, order []*answer.Ref) {
	m.wrap(lead, term.Spaces(lead.Width()+1), commas(m.styled(order, term.Bold), "[", "]"))
}

func (m *mergePrinter) wrap(first, indent term.Text, words []term.Text) {
	if len(words) < pipedLine {
		if line := first + term.Join(words, " "); m.fits(line) {
			m.out.Line(line)
			return
		}
	}
	m.out.Wrap(first, indent, words)
}

// step writes the state that a step starts from, and why heads wait in it.
func (m *mergePrinter) step(step answer.Step) {
	skipped := step.Skipped
	if m.folded {
		skipped = skipped[:min(len(skipped), foldedLists)]
	}
	m.equation(m.equals, m.merged(step), m.lists(step, skipped))
	for _, skip := range skipped {
		words := []term.Text{term.Yellow.Of(skip.Head.Label) + " must wait: it is in the tail of"}
		words = append(words, m.list(m.Remaining(step, skip.Blocker), "", []*answer.Ref{skip.Head})...)
		m.wrap(m.note, m.note+"  ", words)
	}
	if rest := len(step.Skipped) - len(skipped); rest > 0 {
		m.out.Line(m.note + term.Sprintf("%s must wait too", explain.Count(rest, "more head", "more heads")))
	}
	if step.Stuck() {
		m.out.Line(m.note + term.Bad.Of("stuck:") + " every head is in some tail")
	}
}

func (m *mergePrinter) merged(step answer.Step) []term.Text {
	if m.folded && len(step.Merged) > 1 {
		return commas([]term.Text{m.name, omitted(len(step.Merged))}, "[", "]")
	}
	return commas(append([]term.Text{m.name}, m.styled(step.Merged, "")...), "[", "]")
}

// lists spells the lists that remain. Folded, it keeps the first few and those that have a part in the step.
func (m *mergePrinter) lists(step answer.Step, skipped []c3.Skip[*answer.Ref]) (lists [][]term.Text) {
	hidden := 0
	flush := func() {
		if hidden > 0 {
			lists, hidden = append(lists, []term.Text{omitted(hidden)}), 0
		}
	}
	for i := range m.Lists {
		list := m.Remaining(step, i)
		if len(list) == 0 {
			continue
		}
		var head term.Style
		var blocked []*answer.Ref
		involved := i == step.List
		for _, skip := range skipped {
			if skip.Head == list[0] {
				head, involved = term.Yellow, involved || skip.List == i
			}
			if skip.Blocker == i {
				blocked, involved = append(blocked, skip.Head), true
			}
		}
		if !step.Stuck() && list[0] == step.Taken {
			head = term.Good
		}
		if m.folded && !involved && len(lists) >= foldedLists {
			hidden++
			continue
		}
		flush()
		lists = append(lists, m.list(list, head, blocked))
	}
	flush()
	return lists
}

// list spells one list, with its head in a style, and the classes that its tail blocks in red.
// Folded, it gives only the number of the others.
func (m *mergePrinter) list(list []*answer.Ref, head term.Style, blocked []*answer.Ref) []term.Text {
	items := []term.Text{head.Of(list[0].Label)}
	for tail := list[1:]; len(tail) > 0; {
		others := slices.IndexFunc(tail, func(class *answer.Ref) bool { return slices.Contains(blocked, class) })
		if others < 0 {
			others = len(tail)
		}
		switch {
		case others == 0:
			items, others = append(items, term.Bad.Of(tail[0].Label)), 1
		case m.folded && others > 1:
			items = append(items, omitted(others))
		default:
			items = append(items, m.styled(tail[:others], "")...)
		}
		tail = tail[others:]
	}
	return commas(items, "[", "]")
}

// equation writes "lead result + merge(lists)": on one line if that fits, else with a line for each list.
func (m *mergePrinter) equation(lead term.Text, result []term.Text, lists [][]term.Text) {
	for i, list := range lists {
		if last := &list[len(list)-1]; i < len(lists)-1 {
			*last += ","
		} else {
			*last += ")"
		}
	}
	if line := lead + term.Join(result, " ") + " + merge(" + term.Join(slices.Concat(lists...), " "); m.fits(line) {
		m.out.Line(line)
		return
	}
	m.out.Wrap(lead, term.Spaces(lead.Width()+1), result)
	start := term.Spaces(m.equals.Width()) + "+ merge("
	indent := term.Spaces(start.Width())
	for _, list := range lists {
		m.out.Wrap(start, indent+" ", list)
		start = indent
	}
}

func (m *mergePrinter) fits(line term.Text) bool {
	if !m.out.Terminal && !m.folded {
		return line.Width() <= max(m.out.Columns, pipedLine)
	}
	return line.Width() <= m.out.Columns
}

func (m *mergePrinter) styled(classes []*answer.Ref, style term.Style) []term.Text {
	if !m.out.Colour {
		style = "" // it would only be stripped again
	}
	texts := make([]term.Text, len(classes))
	for i, class := range classes {
		texts[i] = style.Of(class.Label)
	}
	return texts
}

func omitted(n int) term.Text { return term.Dim.Of("..." + strconv.Itoa(n) + " more") }
