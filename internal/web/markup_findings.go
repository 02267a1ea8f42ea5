package web

import (
	"strconv"

	"github.com/mro/mro/internal/view"
)

// homeFindingsScript is where a server has the findings of the home page. Those of a class are in findings/.
const homeFindingsScript = "findings.js"

// unchecked says that a page lacks its findings. The browser loads them from an address, in place of the page's #findings.
func (m *markup) unchecked(address string) {
	m.fill(`<span class="tag" role="status" data-findings="%">checking for findings…</span>`, address)
}

func (m *markup) classFindings(class *view.Class) {
	if len(class.Errors)+len(class.Notices)+len(class.Inherited) == 0 {
		if class.Unchecked {
			m.raw(`<section id="findings" hidden></section>` + "\n")
		}
		return
	}
	m.raw(`<section id="findings" aria-label="Findings and doubts">` + "\n")
	m.notices(class.Errors)
	m.notices(class.Notices)
	for _, f := range class.Inherited {
		m.fill(`<p class="notice inherited %"><span class="tag">%</span> Inherited from <code>`, string(f.Severity), f.Rule)
		m.link(f.From)
		m.fill("</code>: %</p>\n", f.Message.Text)
	}
	m.raw("</section>\n")
}

func (m *markup) homeFindings(home *view.Home) {
	switch {
	case home.Unchecked:
		m.raw(`<section id="findings"><h2>Findings</h2>`)
		m.unchecked(homeFindingsScript)
		m.raw("</section>\n")
	case len(home.Findings) > 0:
		m.fill(`<section id="findings"><h2>Findings <small>%</small></h2>`+"\n"+`<ul class="panel findings">`, strconv.Itoa(len(home.Findings)))
		for _, f := range home.Findings {
			m.fill(`<li class="%"><span class="tag">%</span> <span>`, string(f.Severity), f.Rule)
			m.link(f.Message)
			m.raw("</span></li>\n")
		}
		m.raw("</ul></section>\n")
	}
}
