package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

// Notice is a finding, a doubt or a problem with a file.
type Notice struct {
	Severity      explain.Severity
	Rule, Message string
	Where         Place
	Code          Code
	Notes         []Note
	Fix           string
	Effects       []string
}

// Note is one piece of a Notice's evidence.
type Note struct {
	Message string
	Code    Code
	Where   Place
	Detail  bool // of the note before it
}

func (b *builder) notice(d explain.Diagnostic) Notice {
	n := Notice{Severity: d.Severity, Rule: d.Rule, Message: b.message(d.Message, d.Place), Where: b.evidence(d.Place), Notes: b.notes(d.Notes)}
	if d.Fix != nil {
		n.Fix = b.message(d.Fix.Message, d.Place)
		for _, effect := range d.Fix.Effects {
			n.Effects = append(n.Effects, b.message(effect, d.Place))
		}
	}
	return n
}

// doubts tells each once: those about one withheld line would read alike.
func (b *builder) doubts(doubts []*resolve.Doubt) (notices []Notice) {
	for _, doubt := range doubts {
		n := b.doubt(doubt)
		if !slices.ContainsFunc(notices, func(told Notice) bool { return told.Message == n.Message && told.Where == n.Where }) {
			notices = append(notices, n)
		}
	}
	return notices
}

// doubt is a notice with the line that it is about. A finding needs none, since its statement heads the page.
func (b *builder) doubt(doubt *resolve.Doubt) Notice {
	file := doubt.Place.File
	if file != nil && b.redactor.withholds(file) {
		message := "the answer depends on " + doubt.Kind.String() + ", in source that this site leaves out"
		return Notice{Severity: explain.Doubt, Message: message, Where: b.evidence(doubt.Place)}
	}
	n := b.notice(explain.OfDoubt(doubt))
	if file != nil {
		n.Code = b.quoteLine(doubt.Place)
	}
	return n
}

func (b *builder) quoteLine(place resolve.Place) Code {
	const longest = 300 // characters
	line, _ := place.Position()
	return b.quote(place.File, fmt.Sprintf("%.*s", longest, strings.TrimSpace(place.File.Line(line))))
}

func (b *builder) notes(notes []explain.Note) (shown []Note) {
	for _, n := range notes {
		code := b.quote(n.Place.File, b.redactor.text(n.Code)) // it may be put together from computed names
		shown = append(shown, Note{b.message(n.Message, n.Place), code, b.evidence(n.Place), n.Depth > 0})
	}
	return shown
}

// evidence is where, for the place of a notice. That alone is no reason to publish the whole of an installed file.
func (b *builder) evidence(place resolve.Place) Place {
	if b.redactor.onlyQuotes(place.File) {
		return Place{Text: b.locate(place)}
	}
	return b.where(place)
}

// message returns what is said about a place. If that is withheld, so is whatever stands in backticks.
func (b *builder) message(text string, about resolve.Place) string {
	if about.File == nil || !b.redactor.withholds(about.File) {
		return text
	}
	// A quotation may itself hold backticks, so all goes from the first to the last.
	if first, last := strings.IndexByte(text, '`'), strings.LastIndexByte(text, '`'); first < last {
		return text[:first] + omission + text[last+1:]
	}
	return text
}
