package diagram

import "github.com/mro/mro/internal/term"

// A tone is the colour of a piece of a diagram, for the formats that have no style sheet. Later ones matter more.
type tone uint8

const (
	plain tone = iota
	faint
	accent
	good
	warning
	bad
)

func (m Mark) tone() tone {
	switch m {
	case Fault:
		return bad
	case Doubt:
		return warning
	default:
		return plain
	}
}

func (r Role) tone() tone {
	switch r {
	case Contested:
		return bad
	case Runs:
		return good
	default:
		return plain
	}
}

func (b *Box) tone() tone {
	if t := max(b.Mark.tone(), b.Role.tone()); t != plain || !b.Subject {
		return t
	}
	return accent
}

func (t tone) style() term.Style {
	return [...]term.Style{faint: term.Dim, accent: term.Cyan, good: term.Green, warning: term.Yellow, bad: term.Red}[t]
}

// A paint is a tone in DOT and Mermaid.
type paint struct{ stroke, fill string }

const ink = "#1f2328"

func (t tone) paint() paint {
	return [...]paint{
		plain:   {"#6e7781", "#f6f8fa"},
		accent:  {"#0b62d0", "#ddf4ff"},
		good:    {"#1a7f37", "#dafbe1"},
		warning: {"#9a6700", "#fff8c5"},
		bad:     {"#cf222e", "#ffebe9"},
	}[t]
}
