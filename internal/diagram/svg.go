package diagram

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
	"unicode/utf8"

	"github.com/mro/mro/internal/diagram/layout"
)

// Stylesheet is the CSS that a page needs, once, for [Diagram.AppendInlineSVG].
//
// A page's theme overrides these custom properties: --mro-paper (the background), --mro-box, --mro-border,
// --mro-ink, --mro-muted, --mro-line, --mro-faint, --mro-accent, --mro-good, --mro-doubt, --mro-fault, --mro-font.
//
// A script lights up a box or an edge with the class is-taken, is-head or is-blocked, and fades a box's number
// with is-waiting.
//
//go:embed diagram.css
var Stylesheet string

// Measures, in pixels.
const (
	cellWidth    = 8
	margin       = 16
	boxHeight    = 28
	detailHeight = 16
	arrowHeight  = 10
	arrowHalf    = 6
	trackGap     = 10
	aboveTracks  = arrowHeight + 12
	belowTracks  = 14
	bendRadius   = 7
	labelSize    = 13
	smallSize    = 11
	noteSize     = 12
	noteHeight   = 18
	noteWidth    = 76 // characters that a note may have, however narrow the picture is
)

// SVG returns the diagram as a document of its own, which follows the viewer's light or dark scheme.
func (d *Diagram) SVG() []byte { return d.svg(nil, false) }

// AppendInlineSVG appends an svg element for a page that has the [Stylesheet]. It has no ids, so a page can hold several.
//
// A box is an element of the class mro-box, with its index in data-box and its full name in data-name. An edge is one
// of the class mro-edge, with the indexes of the subclass and the base in data-from and data-to.
func (d *Diagram) AppendInlineSVG(page []byte) []byte { return d.svg(page, true) }

// A drawing is an SVG being written. Presentation attributes give a plain picture to programs that don't know CSS variables.
type drawing struct {
	bytes.Buffer
	*Diagram
	places []layout.Box
	left   int
	top    []int // of the boxes of each row
	tracks []int // above each row
}

func (d *Diagram) svg(before []byte, inline bool) []byte {
	l := d.arrange()
	g := &drawing{Buffer: *bytes.NewBuffer(before), Diagram: d, places: l.Boxes, tracks: l.Tracks}
	top, height := stackRows(l, g.height, func(tracks int) int { return aboveTracks + (tracks-1)*trackGap + belowTracks })
	for row := range top {
		top[row] += margin
	}
	g.top, height = top, height+margin

	pictureWidth := (l.Width - 1) * cellWidth
	width := pictureWidth
	var notes []Note
	for _, note := range d.Notes {
		for _, line := range wrap(note.Text, max(noteWidth, l.Width)) {
			notes = append(notes, Note{line, note.Mark})
			width = max(width, textWidth(line, noteSize))
		}
	}
	g.left = margin + (width-pictureWidth)/2
	notesTop := height + margin
	if len(notes) > 0 {
		height = notesTop + len(notes)*noteHeight - 4
	}
	width, height = width+2*margin+1, height+margin+1

	role := "img"
	if inline {
		role = "group" // so that a screen reader reaches the links
	}
	g.printf(`<svg xmlns="http://www.w3.org/2000/svg" class="mro-diagram" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`role="%s" aria-label="%s" font-family="monospace">`+"\n", width, height, role, escapeXML(d.Title))
	if !inline {
		g.printf("<title>%s</title>\n<style>\n%s</style>\n", escapeXML(d.Title), Stylesheet)
	}
	g.printf(`<rect class="mro-paper" width="%d" height="%d" rx="8" fill="#fff"/>`+"\n", width, height)
	g.WriteString(`<g transform="translate(.5 .5)">` + "\n") // lines fall on whole pixels
	g.edges(inline)
	for i := range d.Boxes {
		g.box(i)
	}
	g.WriteString("</g>\n")
	for i, note := range notes {
		g.text("mro-note"+cssClass(note.Mark), note.Text, margin, notesTop+i*noteHeight+noteSize, noteSize)
		g.WriteByte('\n')
	}
	g.WriteString("</svg>\n")
	return g.Bytes()
}

func (g *drawing) height(box int) int {
	if g.Boxes[box].Detail != "" {
		return boxHeight + detailHeight
	}
	return boxHeight
}

func (g *drawing) x(column int) int { return g.left + column*cellWidth }

func (g *drawing) bottom(box int) int { return g.top[g.places[box].Row] + g.height(box) }

func (g *drawing) box(i int) {
	b, place := &g.Boxes[i], g.places[i]
	tag, link, classes := "g", "", cssClass(b.Mark)+cssClass(b.Role)
	if b.Link != "" {
		tag, link = "a", ` href="`+escapeXML(string(b.Link))+`"`
	}
	if b.Subject {
		classes += " mro-subject"
	}
	if b.Place == 1 {
		classes += " mro-first"
	}
	g.printf(`<%s class="mro-box%s" data-box="%d" data-name="%s"%s><title>%[4]s</title>`, tag, classes, i, escapeXML(b.Name), link)

	left, top, width := g.x(place.Left), g.top[place.Row], (place.Right-place.Left)*cellWidth
	frame := fmt.Sprintf(`x="%d" y="%d" width="%d" height="%d" rx="6"`, left, top, width, g.height(i))
	g.printf(`<rect class="mro-frame" %s fill="#f6f8fa" stroke="#999"%s/>`, frame, dashes(b.Mark == Doubt))
	g.printf(`<rect class="mro-tint" %s fill="none" fill-opacity=".08"/>`, frame)

	const inset, badgeHeight, baseline = 5, boxHeight - 10, 18
	rest := left
	if badge := b.badge(); badge != "" {
		badgeWidth := max(badgeHeight, textWidth(badge, smallSize)+8)
		g.printf(`<g class="mro-place" font-weight="700"><rect class="mro-badge" x="%d" y="%d" width="%d" height="%d" rx="4" fill-opacity=".13"/>`,
			left+inset, top+inset, badgeWidth, badgeHeight)
		g.centred("mro-number", badge, left+inset, left+inset+badgeWidth, top+baseline, smallSize)
		g.WriteString("</g>")
		rest += inset + badgeWidth - 2
	}
	label := visible(b.Label)
	if b.Detail != "" && left+(width-textWidth(label, labelSize))/2 > rest+2*inset {
		rest = left // there is room to centre it over the detail
	}
	g.centred("mro-label", label, rest, left+width, top+baseline, labelSize)
	if b.Detail != "" {
		g.centred("mro-detail", visible(b.Detail), left, left+width, top+baseline+detailHeight+2, smallSize)
	}
	g.printf("</%s>\n", tag)
}

func (g *drawing) centred(class, text string, left, right, y, size int) {
	g.text(class, text, (left+right-textWidth(text, size))/2, y, size)
}

// text states its own length, so that it fits in whatever font it is drawn.
func (g *drawing) text(class, text string, x, y, size int) {
	g.printf(`<text class="%s" x="%d" y="%d" font-size="%d" textLength="%d" lengthAdjust="spacingAndGlyphs">%s</text>`,
		class, x, y, size, textWidth(text, size), escapeXML(text))
}

// textWidth is the width of text in a usual monospace font: 0.6 em for a character, and 1 em for a wide one.
func textWidth(text string, size int) int {
	wide := max(0, cells(text)-utf8.RuneCountInString(text))
	return ((6*cells(text)-2*wide)*size + 5) / 10
}

func (g *drawing) printf(format string, args ...any) { fmt.Fprintf(g, format, args...) }

func cssClass[Name ~string](name Name) string {
	if name == "" {
		return ""
	}
	return " mro-" + string(name)
}

func dashes(dashed bool) string {
	if dashed {
		return ` stroke-dasharray="4 3"`
	}
	return ""
}

func escapeXML(text string) string { return html.EscapeString(visible(text)) }
