package web

import (
	"strconv"

	"github.com/mro/mro/internal/view"
)

// members writes a class's constructor and its rows.
func (m *markup) members(class *view.Class) {
	if class.Constructor != nil {
		m.raw(`<section id="constructor"><h2>Constructor</h2>`)
		m.signature(class.Constructor)
		m.raw("</section>\n")
	}
	if len(class.Groups)+len(class.Unlisted) == 0 {
		return
	}
	m.fill(`<section id="members">
<div class="heading"><h2>Members <small>%</small></h2>
<input class="filter" type="search" placeholder="Filter" aria-label="Filter the members" autocomplete="off" spellcheck="false">`+
		`<button type="button" class="unfold">Open all</button></div>`+"\n", strconv.Itoa(class.MemberCount))
	m.groups(class.Groups)
	m.notices(class.Unlisted)
	m.raw("</section>\n")
}

func (m *markup) groups(groups []view.Group) {
	for _, group := range groups {
		m.fill(`<div class=group><h3><span class=n>%</span>`, strconv.Itoa(group.Place))
		m.link(group.Owner)
		m.raw("</h3><div class=panel>\n")
		for _, row := range group.Rows {
			m.row(row)
		}
		m.raw("</div></div>\n")
	}
}

func (m *markup) row(row view.Row) {
	m.fill(`<details class=member id=".%"><summary><code>%<b>%</b><span>%</span></code>`, row.Name, row.Prefix, row.Name, row.Rest)
	for _, tag := range row.Tags {
		m.fill(`<span class="tag %">%</span>`, string(tag.Tone), tag.Text)
	}
	m.fillAny("<small>%</small>", row.Trail)
	m.raw("</summary>")
	if row.Details != nil {
		m.details(row.Details)
	}
	m.raw("</details>\n")
}

func (m *markup) details(details *view.Details) {
	if details.Signature != nil {
		m.signature(details.Signature)
	}
	for i := range details.Definitions {
		m.definition(&details.Definitions[i])
	}
	if details.Omitted > 0 {
		m.fill(`<p class=absent>and % more, which <code>mro lookup</code> lists</p>`, strconv.Itoa(details.Omitted))
	}
	m.notices(details.Doubts)
}

func (m *markup) definition(d *view.Definition) {
	classes, turn := "def", strconv.Itoa(d.Turn)
	if d.Turn == 0 {
		classes, turn = "def idle", "–"
	} else if d.Turn > 1 {
		classes = "def later"
	}
	m.fill(`<div class="%" data-key="%"><p><span class=n>%</span><code>`, classes, d.Key, turn)
	m.link(d.Owner)
	m.raw("</code>")
	m.fillAny(`<span class=tag>%</span>`, d.Accessor)
	m.raw("<span>")
	m.phrase(d.Fate)
	m.raw("</span>")
	m.where(d.Where)
	m.raw("</p>")
	for _, s := range d.Statements {
		if s.Text != "" {
			m.codeBlock(s.Text)
		} else {
			m.fill(`<pre data-source="%" data-lines="%-%"></pre>`, string(s.Lines), strconv.Itoa(s.First), strconv.Itoa(s.Last))
		}
	}
	if len(d.Calls) > 0 {
		m.calls(d.Calls)
	}
	m.raw("</div>")
}

func (m *markup) calls(calls []view.Call) {
	m.raw(`<ul class=calls aria-label="What it calls">`)
	for _, call := range calls {
		if call.To == "" {
			m.raw("<li><p>")
			m.call(call)
			m.raw("</p></li>")
		} else {
			m.fill(`<li><details data-to="%"><summary>`, call.To)
			m.call(call)
			m.raw("</summary></details></li>")
		}
	}
	m.raw("</ul>")
}

func (m *markup) call(call view.Call) {
	if call.Super {
		m.raw("<small>super: </small>")
	}
	if call.Own {
		m.fill("<code class=own>%</code>", call.Label)
	} else {
		m.fill("<code>%</code>", call.Label)
	}
	if len(call.Remark) > 0 {
		m.raw(" <small>")
		m.phrase(call.Remark)
		m.raw("</small>")
	}
}

func (m *markup) signature(s *view.Signature) {
	m.fill(`<details class="panel signature"><summary><code><b>%</b>(`, s.Label)
	withCommas(m, s.Items, func(item string) { m.fill("<span>%</span>", item) })
	m.raw(")</code>")
	if s.Partial {
		m.raw(`<span class="tag doubt">partial</span>`)
	}
	if len(s.Faults) > 0 {
		m.raw(`<span class="tag error">every call fails</span>`)
	}
	m.raw("</summary><ul>")
	for _, p := range s.Parameters {
		m.fill("<li><code><b>%</b>%</code><small>%</small><small>%</small>", p.Name, p.Rest, p.Remark, p.From)
		m.where(p.Where)
		m.raw("</li>")
	}
	m.raw("</ul><p>")
	for _, note := range s.Notes {
		m.fill("% ", note)
	}
	for _, fault := range s.Faults {
		m.fill("<span class=bad>%.</span> ", fault)
	}
	m.raw("</p></details>")
}
