package lsp

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/answer"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/render/text"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

// What a hover shows at most, so that it fits a window. The commands show all.
const (
	maxRows    = 60
	maxClasses = 8 // for each destination of a super() call
	maxDoubts  = 3

	hoverColumns = 80
)

// hoverText is the text of a hover. It is laid out in columns, as the commands' output is.
type hoverText struct {
	*responder
	out     *term.Printer
	printer *text.Printer
	gather  *answer.Gatherer
}

func (r *responder) hover(params positionParams) *hover {
	subject, place := r.subjectAt(params.TextDocument.URI, params.Position)
	if subject == nil {
		return nil
	}
	var content strings.Builder
	out := term.NewPrinter(&content)
	out.Columns = hoverColumns
	c := hoverText{r, out, text.New(out, r.project), answer.New(r.project, r.members, explain.Diagnose)}
	switch class := subject.Class; {
	case explain.SurelyFails(class):
		c.failure(class)
	case subject.Call != nil:
		c.call(subject)
	case subject.Member != "":
		c.member(subject)
	default:
		c.class(subject)
	}
	_ = c.out.Flush() // a strings.Builder takes all
	if !r.client.prefersMarkdown() {
		return &hover{markup{"plaintext", content.String()}, r.rangeOf(place)}
	}
	fence := term.Fence(content.String(), 3)
	return &hover{markup{"markdown", fence + "text\n" + content.String() + fence}, r.rangeOf(place)}
}

func (c hoverText) failure(class *resolve.Class) {
	d := explain.Diagnose(class)
	c.out.Line(term.Plain(d.Message))
	c.printer.Notes(d.Notes)
}

func (c hoverText) class(subject *cursor.Subject) {
	class, doubts := subject.Class, subject.Class.Doubts()
	if subject.Doubt != nil && !slices.Contains(doubts, subject.Doubt) {
		doubts = append([]*resolve.Doubt{subject.Doubt}, doubts...)
	}
	c.out.Line("MRO of " + term.Plain(class.Name()) + text.GuessLabel(doubts))
	names, order := explain.NamesOf(class), class.MRO()
	rows := make([][]term.Text, len(order))
	for i, ancestor := range order {
		rows[i] = []term.Text{term.Ordinal(i+1, len(order)), term.Plain(names.Of(ancestor)), term.Plain(explain.Origin(c.project, ancestor))}
	}
	c.table(rows)
	c.signature(c.members.Lookup(class, "__init__"))
	c.doubts(doubts)
}

// signature adds what a method accepts, where that says more than a type checker reads off one def statement.
func (c hoverText) signature(member *members.Member) {
	if d := member.Winner(); d == nil || d.Kind == resolve.Property || !d.Kind.Runs() {
		return
	}
	if s := c.gather.Signature(member); s.Followed {
		c.out.Line("")
		c.printer.SignatureLine(s)
	}
}

func (c hoverText) member(subject *cursor.Subject) {
	member, names := c.members.Lookup(subject.Class, subject.Member), explain.NamesOf(subject.Class)
	chain := c.members.ChainOf(member, subject.Accessor)
	heading := term.Plain(names.Of(member.Class) + "." + member.Name)
	switch {
	case member.Winner().Owner != member.Class:
		heading += term.Plain(" is " + names.Member(member.Winner()))
	case len(member.Definitions) > 1:
		heading += term.Plain(" overrides " + names.Member(member.Definitions[1]))
	default:
		heading += " overrides nothing"
	}
	c.out.Line(heading + text.GuessLabel(chain.Doubts))
	c.table(c.printer.ChainRows(c.gather.Chain(names, chain)))
	c.signature(member)
	c.doubts(chain.Doubts)
}

func (c hoverText) call(subject *cursor.Subject) {
	destinations, classes := c.destinations(subject), []*resolve.Class{subject.Class}
	var doubts []*resolve.Doubt
	for _, to := range destinations {
		if doubts = append(doubts, to.Doubts...); to.Definition != nil {
			classes = append(classes, to.Definition.Owner)
		}
	}
	names := explain.NamesOf(classes...)
	c.out.Line(term.Plain(subject.Call.Callee() + "." + subject.Call.Name + " in " + names.Of(subject.Class) + " goes to"))
	var rows [][]term.Text
	for i, users := range usersOf(destinations, subject.Class, names) {
		rows = append(rows, c.destination(names, destinations[i], users))
	}
	c.table(rows)
	c.doubts(doubts)
}

// usersOf spells the classes of each destination. A subclass has its dotted name if another has the same bare one.
func usersOf(destinations []*destination, own *resolve.Class, names explain.Names) (texts []term.Text) {
	counts := map[string]int{own.BareName(): 1}
	for _, to := range destinations {
		for _, sub := range to.subclasses {
			counts[sub.bareName]++
		}
	}
	for _, to := range destinations {
		var users []string
		if to.isOwn {
			users = append(users, names.Of(own))
		}
		for _, sub := range to.subclasses {
			if counts[sub.bareName] > 1 {
				users = append(users, sub.name())
			} else {
				users = append(users, sub.bareName)
			}
		}
		text := term.Plain("for " + strings.Join(users[:min(len(users), maxClasses)], ", "))
		if len(users) > maxClasses {
			text += term.Sprintf(" and %d more", len(users)-maxClasses)
		}
		texts = append(texts, text)
	}
	return texts
}

func (c hoverText) destination(names explain.Names, to *destination, users term.Text) []term.Text {
	switch users += text.GuessLabel(to.Doubts); {
	case to.Definition != nil:
		return []term.Text{term.Plain(names.Member(to.Definition)), c.printer.WhereIs(c.gather.Definition(names, to.Definition)), users}
	case len(to.Doubts) > 0:
		return []term.Text{"unknown code", "", users}
	}
	return []term.Text{"nothing", "", users}
}

func (c hoverText) table(rows [][]term.Text) {
	if c.out.Table("  ", rows[:min(len(rows), maxRows)]); len(rows) > maxRows {
		c.out.Line(term.Sprintf("  and %d more", len(rows)-maxRows))
	}
}

func (c hoverText) doubts(doubts []*resolve.Doubt) {
	var shown []*resolve.Doubt
	for _, doubt := range doubts {
		if len(shown) == maxDoubts || slices.Contains(shown, doubt) {
			continue
		}
		shown = append(shown, doubt)
		c.out.Line("")
		c.printer.Notes(append([]explain.Note{{Message: "doubt: " + doubt.What, Place: doubt.Place}}, explain.OfDoubt(doubt).Notes...))
	}
}
