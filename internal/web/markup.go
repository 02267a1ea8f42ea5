package web

import (
	"cmp"
	"html/template"
	"strconv"
	"strings"
	"sync"

	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/view"
)

// markup is HTML being written. It is for what a site has thousands of, where templates would take most of the time.
type markup struct {
	html   []byte
	quoted bool // it is within a template literal of JavaScript
}

// literal is HTML from this package's source. A string constant can be passed for one, but a string variable can't.
type literal string

var spareMarkup sync.Pool

// borrowMarkup returns an empty one that may have room already. Its html must not be used after release.
func borrowMarkup() *markup {
	if m, ok := spareMarkup.Get().(*markup); ok {
		return m
	}
	return new(markup)
}

func (m *markup) release() {
	*m = markup{html: m.html[:0]}
	spareMarkup.Put(m)
}

// Write lets a template write to it.
func (m *markup) Write(html []byte) (int, error) {
	m.html = append(m.html, html...)
	return len(html), nil
}

// asHTML turns a method of markup into a function for templates.
func asHTML[T any](write func(*markup, T)) func(T) template.HTML {
	return func(value T) template.HTML {
		m := borrowMarkup()
		defer m.release()
		write(m, value)
		return template.HTML(m.html)
	}
}

func (m *markup) raw(html literal) { m.html = append(m.html, html...) }

// fill writes some HTML with a text, escaped, in place of each %. That may be in an attribute with double quotes.
func (m *markup) fill(html literal, texts ...string) {
	for _, text := range texts {
		before, after, _ := strings.Cut(string(html), "%")
		m.raw(literal(before))
		m.text(text)
		html = literal(after)
	}
	m.raw(html)
}

// fillAny is fill for one text. It writes nothing if that is empty.
func (m *markup) fillAny(html literal, text string) {
	if text != "" {
		m.fill(html, text)
	}
}

// Where a byte must be escaped.
const (
	inHTML    = 1 << iota
	inLiteral // see markup.quoted
)

var (
	specials = [256]uint8{'&': inHTML, '<': inHTML, '>': inHTML, '"': inHTML, 0: inHTML, '`': inLiteral, '\\': inLiteral, '$': inLiteral}
	entities = [256]literal{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&#34;", 0: "\ufffd", '`': "&#96;", '\\': "&#92;", '$': "&#36;"}
)

func (m *markup) text(text string) {
	special := uint8(inHTML)
	if m.quoted {
		special |= inLiteral
	}
	done := 0
	for i := range len(text) {
		if c := text[i]; specials[c]&special != 0 {
			m.html, done = append(append(m.html, text[done:i]...), entities[c]...), i+1
		}
	}
	m.html = append(m.html, text[done:]...)
}

func withCommas[T any](m *markup, items []T, write func(T)) {
	for i, item := range items {
		if i > 0 {
			m.raw(", ")
		}
		write(item)
	}
}

func (m *markup) link(link view.Link) {
	if link.Href == "" {
		m.text(link.Text)
	} else {
		m.fill(`<a href="%">%</a>`, string(link.Href), link.Text)
	}
}

func (m *markup) where(place view.Place) {
	if place.Href == "" {
		m.fillAny(`<span class=where>%</span>`, string(place.Text))
	} else {
		m.fill(`<a class=where href="%">%</a>`, string(place.Href), string(place.Text))
	}
}

func (m *markup) phrase(phrase members.Phrase) {
	for _, words := range phrase {
		if words.Tone == members.Plain {
			m.text(words.Text)
		} else {
			m.fill(`<span class="%">%</span>`, string(words.Tone), words.Text)
		}
	}
}

func (m *markup) cards(cards []view.Card) {
	m.raw("<ul class=cards>\n")
	for _, card := range cards {
		tag := literal("a")
		if card.Href == "" {
			tag = "div"
		}
		m.raw("<li><" + tag)
		m.fillAny(` href="%"`, string(card.Href))
		m.raw("><b>")
		if card.Count > 0 {
			m.fill(`<span class=n>%</span>`, strconv.Itoa(card.Count))
		}
		m.fill("%</b>", card.Text)
		m.fillAny("<small>%</small>", card.Remark)
		m.fillAny("<small>%</small>", string(card.Where))
		m.raw("</" + tag + "></li>\n")
	}
	m.raw("</ul>")
}

func (m *markup) notices(notices []view.Notice) {
	for _, notice := range notices {
		m.notice(notice)
	}
}

func (m *markup) notice(notice view.Notice) {
	m.fill(`<div class="notice %"><p><span class=tag>%</span> <strong>%</strong> `,
		string(notice.Severity), cmp.Or(notice.Rule, string(notice.Severity)), notice.Message)
	m.where(notice.Where)
	m.raw("</p>")
	if notice.Code != "" {
		m.codeBlock(notice.Code)
	}
	m.notes(notice.Notes)
	m.fillAny(`<p class=fix><b>Fix</b> %</p>`, notice.Fix)
	for _, effect := range notice.Effects {
		m.fill(`<p class=effect>%</p>`, effect)
	}
	m.raw("</div>\n")
}

func (m *markup) notes(notes []view.Note) {
	if len(notes) == 0 {
		return
	}
	m.raw("<ul class=notes>")
	for _, note := range notes {
		if note.Detail {
			m.fill("<li class=detail><span>%</span>", note.Message)
		} else {
			m.fill("<li><span>%</span>", note.Message)
		}
		if note.Code != "" {
			m.raw("<code>")
			m.excerpt(note.Code)
			m.raw("</code>")
		}
		m.where(note.Where)
		m.raw("</li>")
	}
	m.raw("</ul>")
}
