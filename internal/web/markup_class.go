package web

import (
	"strconv"

	"github.com/mro/mro/internal/diagram"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/view"
)

// class writes the content of a class's page.
func (m *markup) class(class *view.Class) {
	m.fill(`<article class="class" data-page="%" data-details="%">`+"\n"+`<header class="title">`, string(class.Slug), string(class.Script))
	m.heading(class)
	m.docstring(class.Docstring)
	m.facts(class)
	m.raw("</header>\n")
	m.classFindings(class)
	m.raw(`<section class="panel stage" aria-label="Ancestors">` + "\n")
	m.figure(class.Diagram)
	m.order(class.Order, class.Omitted)
	if class.Merge != nil {
		m.merge(class.Merge)
	}
	m.raw("</section>\n")
	m.members(class)
	m.subclasses(class)
	m.raw("</article>\n")
}

func (m *markup) heading(class *view.Class) {
	if class.Module.Text != "" {
		m.raw(`<p class="crumb">`)
		m.link(class.Module)
		m.where(class.Where)
		m.raw("</p>\n")
	}
	m.fill(`<h1><span class="k">class</span> %`, class.Name)
	if len(class.Bases) > 0 {
		m.raw(`<span class="bases">(<wbr>`)
		withCommas(m, class.Bases, m.link)
		m.raw(")</span>")
	}
	m.raw("</h1>\n")
}

func (m *markup) docstring(doc view.Docstring) {
	if len(doc.Summary) > 0 {
		m.raw(`<p class="lead">`)
		for _, words := range doc.Summary {
			if words.InBackticks {
				m.fill("<code>%</code>", string(words.Text))
			} else {
				m.text(string(words.Text))
			}
		}
		m.raw("</p>\n")
	}
	m.fillAny(`<details class="doc"><summary>The rest of the docstring</summary><pre>%</pre></details>`+"\n", string(doc.Rest))
}

func (m *markup) facts(class *view.Class) {
	m.raw(`<p class="facts">`)
	switch class.Status {
	case resolve.Partial:
		m.raw(`<span class="tag doubt">partial: a best guess</span>`)
	case resolve.Error:
		m.raw(`<span class="tag error">cannot be created</span>`)
	}
	if class.Withheld {
		m.raw(`<span class="tag">names only: its source is not published</span>`)
	}
	if class.Metaclass.Text != "" {
		m.raw("<span>metaclass <code>")
		m.link(class.Metaclass)
		m.raw("</code></span>")
	}
	if len(class.Abstract) > 0 {
		m.raw("<span>still abstract: ")
		withCommas(m, class.Abstract, func(name string) { m.fill(`<code><a href="#.%">%</a></code>`, name, name) })
		m.raw("</span>")
	}
	count := func(section string, n int, one, many string) {
		if n > 0 {
			m.fill(`<a href="#%">%</a>`, section, explain.Count(n, one, many))
		}
	}
	count("members", class.MemberCount, "member", "members")
	count("subclasses", len(class.Subclasses), "direct subclass", "direct subclasses")
	count("possible-subclasses", len(class.PossibleSubclasses), "possible subclass", "possible subclasses")
	if class.Unchecked {
		m.unchecked("findings/" + string(class.Slug) + ".js")
	}
	m.raw("</p>\n")
}

func (m *markup) figure(d *diagram.Diagram) {
	if d == nil {
		m.raw(`<p class="absent">There are too many ancestors to draw here: <code>mro graph</code> and <code>mro explain</code> take any number.</p>`)
		return
	}
	m.raw(`<figure><div class="canvas">`)
	m.html = d.AppendInlineSVG(m.html)
	m.raw("</div></figure>\n")
}

func (m *markup) order(order []view.Ancestor, omitted int) {
	if len(order) == 0 {
		if omitted > 0 {
			m.fill(`<p class="absent">Its MRO has % classes. <code>mro show</code> lists them, and <code>mro members</code> what they supply.</p>`,
				strconv.Itoa(omitted))
		}
		return
	}
	m.raw(`<div class="order"><div><h2>Method resolution order</h2><ol>` + "\n")
	for _, ancestor := range order {
		if ancestor.Unknown {
			m.raw(`<li class=unknown><code>`)
		} else {
			m.raw(`<li><code>`)
		}
		m.link(ancestor.Class)
		m.fill("</code><small>%</small></li>\n", ancestor.Origin)
	}
	m.raw("</ol>")
	if omitted > 0 {
		m.fill(`<p class="absent">and % more, which <code>mro show</code> lists</p>`, strconv.Itoa(omitted))
	}
	m.raw("</div></div>\n")
}

func (m *markup) merge(merge *view.Merge) {
	const summary = "<summary><h2>The merge, step by step</h2>"
	m.fill(`<details class="merge" id="merge" data-merge="%"`, asJSON(merge.Recording))
	if merge.Open {
		m.raw(" open>" + summary + "</summary>\n")
	} else {
		m.raw(">" + summary + "<small>with one base, there is nothing to decide</small></summary>\n")
	}
	if merge.Cause != nil {
		m.fill(`<div class="notice error cause" hidden><p><strong>%</strong></p>`, merge.Cause.Message)
		m.notes(merge.Cause.Notes)
		m.raw("</div>\n")
	}
	m.raw("</details>\n")
}

func (m *markup) subclasses(class *view.Class) {
	list := func(heading literal, cards []view.Card) {
		if len(cards) > 0 {
			m.fill(heading, strconv.Itoa(len(cards)))
			m.cards(cards)
			m.raw("</section>\n")
		}
	}
	list(`<section id="subclasses"><h2>Direct subclasses <small>%</small></h2>`, class.Subclasses)
	list(`<section id="possible-subclasses"><h2>Possible subclasses <small>%</small></h2>
<p class="aside">Each has an ancestor that is only known at run time, and may be this class.</p>`, class.PossibleSubclasses)
}
