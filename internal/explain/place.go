package explain

import (
	"strings"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/sketch"
	"github.com/mro/mro/internal/syntax"
)

// Where spells a place for people, as file:line or file:cell 2:line. It is empty for nowhere, and for a sketch, which has no lines.
func Where(p *project.Project, place resolve.Place) string {
	if place.File == nil || place.File.Path == sketch.Path {
		return ""
	}
	return p.Short(place.File.Path) + ":" + place.Locate().WholeLine().String()
}

// Origin says where a class comes from: Where it is made or, for a class without source, what it is.
func Origin(p *project.Project, class *resolve.Class) string {
	switch {
	case class.Unknown:
		return "unknown, and so are its ancestors"
	case class.Recorded == nil:
		return Where(p, class.Place)
	case class.Recorded.Module == "builtins":
		return "built in"
	}
	return class.Recorded.Module + ", in the standard library"
}

// BasesOf narrows the place where a class is made to what stands in the brackets of its statement, if it has any.
func BasesOf(place resolve.Place, def *syntax.ClassDef) resolve.Place {
	if def != nil && len(def.Args) > 0 {
		place.Span = syntax.Span{Start: def.Args[0].Start, End: def.Args[len(def.Args)-1].End}
	}
	return place
}

// Excerpt returns the start of a place's source, on one line.
func Excerpt(place resolve.Place) string {
	const limit = 80 // characters
	if place.File == nil {
		return ""
	}
	source := place.File.Source(place.Span)
	var text strings.Builder
	end := syntax.Pos(0)
	for token := range syntax.Tokens(source) {
		if token.Kind == syntax.CommentToken {
			continue
		}
		word := source[token.Start:token.End]
		if token.Start > end && !strings.HasSuffix(text.String(), "(") && word != ")" {
			text.WriteByte(' ')
		}
		text.WriteString(strings.Join(strings.Fields(word), " "))
		if runes := []rune(text.String()); len(runes) > limit {
			return string(runes[:limit]) + "..."
		}
		end = token.End
	}
	return text.String()
}
