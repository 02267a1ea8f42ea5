package term

import (
	"strconv"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
)

// ChainRows returns a row for each definition: those that run, numbered in that order, and then the rest.
func ChainRows(p *project.Project, names explain.Names, chain *members.Chain) [][]Text {
	var rows [][]Text
	for _, link := range chain.Links {
		row := []Text{Ordinal(link.Index+1, len(chain.Links)), Plain(names.Member(link.Definition)), WhereIs(p, link.Definition), Styled(link.Fate())}
		if link.Code != nil {
			row[2] = Dim.Of(explain.Where(p, link.Start()))
		}
		rows = append(rows, row)
	}
	for _, d := range chain.Skipped {
		state := Styled(chain.FateOfSkipped(d))
		rows = append(rows, []Text{Dim.Of("-").Right(len(strconv.Itoa(len(chain.Links)))), Dim.Of(names.Member(d)), WhereIs(p, d), state})
	}
	return rows
}

// WhereIs says where a definition stands or, if it has no place, what its class is.
func WhereIs(p *project.Project, d *members.Definition) Text {
	if d.Place.File == nil {
		return Dim.Of(explain.Origin(p, d.Owner))
	}
	return Dim.Of(explain.Where(p, d.Place))
}

// GuessLabel follows an answer that has doubts.
func GuessLabel(doubts []*resolve.Doubt) Text {
	if len(doubts) == 0 {
		return ""
	}
	return "  " + Warning.Of("partial: a best guess")
}

// Styled colours a phrase.
func Styled(phrase members.Phrase) (text Text) {
	styles := map[members.Tone]Style{members.Quiet: Dim, members.Good: Green, members.Doubt: Yellow, members.Warning: Warning, members.Bad: Bad}
	for _, words := range phrase {
		text += styles[words.Tone].Of(words.Text)
	}
	return text
}
