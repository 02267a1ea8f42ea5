// Package web renders the pages of package view: served from a project as it is edited, or written out as a static
// site. Both have the same pages at the same relative addresses.
package web

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"github.com/mro/mro/internal/diagram"
	"github.com/mro/mro/internal/view"
)

// pages finds the page at each address of one snapshot. Several goroutines may use it at once.
type pages struct {
	explorer *view.Explorer
	renderer *renderer
	frame    frame
	assets   map[string][]byte // by address; never changed

	searchIndex func() page // gathered once, as any page may load it
}

// frame is what surrounds the content of every page.
type frame struct {
	Title, Site string
	Target      string // the Python that the answers are for
	Root        string // the way to the top of the site
	Version     string // of the snapshot; empty in a static site
	Warning     string // why the pages may not be as the files are

	Icon, Styles, Script, SearchIndex string // addresses from the top
}

// servedIndex is where a server has the search index. It stays the same, as the playground outlives a snapshot.
const servedIndex = "assets/classes.js"

func newPages(explorer *view.Explorer, r *renderer, title string) *pages {
	env := explorer.Project().Env
	p := &pages{explorer: explorer, renderer: r, assets: map[string][]byte{}}
	p.frame = frame{
		Site:        cmp.Or(title, explorer.Name()),
		Target:      "Python " + env.Version.String() + " on " + env.Platform,
		Root:        "../",
		Icon:        "assets/icon.svg",
		Styles:      p.addAsset("explorer", ".css", joinedAssets(diagram.Stylesheet, ".css")),
		Script:      p.addAsset("explorer", ".js", joinedAssets("\"use strict\";\n", ".js")),
		SearchIndex: servedIndex,
	}
	p.searchIndex = sync.OnceValue(func() page { return searchScript(explorer.SearchIndex()) })
	p.assets[p.frame.Icon] = joinedAssets("", ".svg")
	return p
}

// addAsset returns an address that changes with the content, so that no browser pairs a new page with an old file.
func (p *pages) addAsset(name, extension string, content []byte) string {
	address := "assets/" + name + "." + string(view.Fingerprint(content)) + extension
	p.assets[address] = content
	return address
}

// at gathers the page at an address; nil if there is none.
func (p *pages) at(address string) page {
	if content, ok := p.assets[address]; ok {
		return ready(content)
	}
	folder, name := path.Split(address)
	extension := path.Ext(name)
	stem := view.Address(strings.TrimSuffix(name, extension))
	switch {
	case address == "index.html":
		top := p.frame
		top.Root = ""
		return p.framed(top, "home page", "", p.explorer.Home())
	case address == servedIndex:
		return p.searchIndex()
	case folder == "class/" && extension == ".html":
		return p.class(stem)
	case folder == "source/" && extension == ".html":
		if source := p.explorer.Source(stem); source != nil {
			return p.sourcePage(source)
		}
	case folder == "source/" && extension == ".js":
		if code, ok := p.explorer.Lines(stem); ok {
			return linesScript(code)
		}
	case address == homeFindingsScript && p.explorer.Check():
		return htmlScript((*markup).homeFindings, p.explorer.Home())
	case folder == "findings/" && extension == ".js" && p.explorer.Check():
		if class := p.explorer.Class(stem); class != nil {
			return htmlScript((*markup).classFindings, class)
		}
	case folder == "members/" && extension == ".js":
		if class := p.explorer.Class(stem); class != nil {
			return detailsScript(&class.Rows)
		}
	}
	return nil
}

func (p *pages) class(slug view.Address) page {
	if choice := p.explorer.Namesakes(slug); choice != nil {
		return p.framed(p.frame, "namesakes page", choice.Title, choice)
	}
	if class := p.explorer.Class(slug); class != nil {
		return p.classPage(class)
	}
	return nil
}

// missing gathers the page for an address that has none.
func (p *pages) missing(address string) page {
	anywhere := p.frame
	anywhere.Root = "./" + strings.Repeat("../", strings.Count(address, "/"))
	slug := strings.TrimSuffix(strings.TrimPrefix(address, "class/"), ".html")
	return p.framed(anywhere, "missing page", "No such page", p.explorer.Missing(view.Address(slug)))
}

func (p *pages) classPage(class *view.Class) page {
	return p.around(class.Name, func(m *markup) { m.class(class) })
}

func (p *pages) sourcePage(source *view.Source) page {
	return p.around(source.Module, func(m *markup) { m.source(source) })
}

// around puts the frame around some content.
func (p *pages) around(title string, content func(*markup)) page {
	f := p.frame
	f.Title = title
	return func(m *markup) error {
		m.top(f)
		m.raw(`<main id="main">` + "\n")
		content(m)
		m.raw("</main>\n")
		m.bottom(f)
		return nil
	}
}

// framed renders a view within a frame, with the template of a name.
func (p *pages) framed(f frame, name, title string, body any) page {
	f.Title = title
	return p.renderer.page(name, map[string]any{"Frame": f, "Body": body})
}
