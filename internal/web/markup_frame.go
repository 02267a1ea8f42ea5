package web

import "github.com/mro/mro/internal/view"

// top writes what comes before the content of every page.
func (m *markup) top(f frame) {
	m.fill("<!doctype html>\n"+`<html lang="en" data-root="%" data-index="%"`, f.Root, f.SearchIndex)
	m.fillAny(` data-version="%"`, f.Version)
	m.raw(`>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>`)
	m.fillAny("% · ", f.Title)
	m.fill(`%</title>
<link rel="icon" href="%%">
<link rel="stylesheet" href="%%">
<script defer src="%%"></script>
`, f.Site, f.Root, f.Icon, f.Root, f.Styles, f.Root, f.Script)
	m.fill(`</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="bar">
<a class="home" href="%index.html"><img src="%%" alt="" width="24" height="24"><span>%</span></a>
`, f.Root, f.Root, f.Icon, f.Site)
	if f.SearchIndex != "" {
		m.raw(searchBox)
	}
	if f.Version == "" {
		m.raw("</header>\n")
		return
	}
	m.fill(`<a class="away" href="%playground/">Playground</a>
</header>
<p id="warning" role="alert">%</p>
`, f.Root, f.Warning)
}

const searchBox = `<div class="search" role="search">
<input id="search" type="search" placeholder="Search classes" aria-label="Search classes" autocomplete="off" autocapitalize="off" ` +
	`spellcheck="false" role="combobox" aria-expanded="false" aria-controls="matches"><kbd>/</kbd>
<div id="matches" role="listbox" aria-label="Classes found" hidden></div>
</div>
`

func (m *markup) bottom(f frame) {
	m.fill(footerStart+" for %, without running the code.</footer>\n</body>\n</html>\n", f.Target)
}

const footerStart = "<footer>Worked out by <code>mro</code>"

// source writes the content of a file's page. A script colours the text, and numbers its lines.
func (m *markup) source(source *view.Source) {
	m.fill(`<header class="title"><p class="crumb">%</p><h1>%</h1></header>`+"\n", string(source.Path), source.Module)
	if len(source.Errors) > 0 {
		m.raw("<section>")
		m.notices(source.Errors)
		m.raw("</section>\n")
	}
	if len(source.Classes) > 0 {
		m.raw(`<section class="defined">`)
		m.cards(source.Classes)
		m.raw("</section>\n")
	}
	m.fill(`<section><pre class="panel listing" tabindex="0" data-source="%"`, string(source.Lines))
	if len(source.Cells) > 0 {
		m.fill(` data-cells="%"`, asJSON(source.Cells))
	}
	m.fill(">\n%</pre></section>\n", string(source.Text))
}
