package text

import (
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/term"
)

// summary is the last line of a comparison: what needs action, and how many classes have changed.
func (v diffView) summary(quote quoter) term.Text {
	line := v.actions() + v.changedClasses(quote)
	if v.Internal > 0 && v.Sure+v.Unsure == 0 {
		line += ", apart from changes inside libraries"
	}
	line += "."
	if v.Guessed > 0 {
		line += term.Sprintf(" %s as far as mro can tell; mro list shows the doubts.", explain.Count(v.Guessed, "is unchanged", "are unchanged"))
	}
	return line
}

func (v diffView) actions() term.Text {
	sure := term.Plain(explain.Count(v.Actions, "place needs", "places need") + " action")
	switch {
	case v.Actions > 0 && v.UnsureActions > 0:
		return sure + term.Sprintf(", and %d more may. ", v.UnsureActions)
	case v.Actions > 0:
		return sure + ". "
	case v.UnsureActions > 0:
		return term.Plain(explain.Count(v.UnsureActions, "place", "places") + " may need action. ")
	case v.Sure+v.Unsure > 0:
		return "Nothing is known to break. "
	}
	return ""
}

func (v diffView) changedClasses(quote quoter) term.Text {
	var since []term.Text
	if v.Revision != "" {
		since = append(since, "at "+quote(v.Revision))
	}
	if v.Environment != "" {
		since = append(since, "in "+quote(v.Environment))
	}
	than, of := " differently than "+term.Join(since, " "), "of "+countClasses(v.Compared)
	if len(v.Unreadable) > 0 {
		of += " that can be read"
	}
	switch {
	case v.Sure > 0:
		line := term.Plain(explain.Count(v.Sure, of+" resolves", of+" resolve")) + than
		if v.Unsure > 0 {
			line += term.Sprintf(", and %d more may", v.Unsure)
		}
		return line
	case v.Unsure > 0:
		return term.Sprintf("%d %s may resolve", v.Unsure, of) + than
	case v.Compared > 0:
		return term.Sprintf("None %s resolves", of) + than
	}
	return "There is no class to compare: none exists both now and " + term.Join(since, " ")
}
