package web

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mro/mro/internal/view"
)

// Pages load their data as scripts, since a page on file:// can't fetch. Each hands one value to load, in dom.js.
const dataScriptStart = `document.currentScript.dispatchEvent(new CustomEvent("data", {detail: `

func dataScript(writeValue func(*markup)) page {
	return func(m *markup) error {
		m.raw(dataScriptStart)
		writeValue(m)
		m.raw("\n}));\n")
		return nil
	}
}

// quote writes a string of JavaScript, which holds some HTML.
func (m *markup) quote(writeHTML func()) {
	m.raw("`")
	m.quoted = true
	writeHTML()
	m.quoted = false
	m.raw("`")
}

// htmlScript holds what a method of markup writes.
func htmlScript[T any](write func(*markup, T), value T) page {
	return dataScript(func(m *markup) { m.quote(func() { write(m, value) }) })
}

// linesScript holds a file as highlighted HTML.
func linesScript(code view.Code) page {
	return htmlScript(func(m *markup, code view.Code) { m.python(code, "") }, code)
}

// detailsScript holds the type Details of members.js: what some rows open to, and the scripts that have the others.
func detailsScript(rows *view.Rows) page {
	return dataScript(func(m *markup) {
		m.raw("{lenders: [")
		for _, lender := range rows.Lenders {
			m.fill(`"%",`, string(lender))
		}
		m.raw("], rows: [")
		for _, group := range rows.Groups {
			for _, row := range group.Rows {
				if row.Details != nil {
					m.raw("\n[")
					m.html, _ = jsontext.AppendQuote(m.html, asParsed("."+row.Name)) // it has replaced what isn't UTF-8
					m.raw(",")
					m.quote(func() { m.details(row.Details) })
					m.raw("],")
				}
			}
		}
		m.raw("]}")
	})
}

// asParsed returns a text as a browser has it after reading it in HTML.
func asParsed(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	return strings.ReplaceAll(text, "\x00", "\ufffd")
}

// searchScript holds the type Index of search.js.
func searchScript(index *view.SearchIndex) page {
	classes, imports := [][]any{}, [][]any{}
	for _, entry := range index.Classes {
		row := []any{entry.Name, entry.Module, entry.Slug, entry.Next}
		if string(entry.Slug) == strings.ToLower(entry.Module+"."+entry.Name) {
			row[2] = nil
		}
		if entry.Where != "" {
			row = append(row, entry.Where)
		}
		classes = append(classes, row)
	}
	for i, alias := range index.Aliases {
		if i == 0 || alias.Module != index.Aliases[i-1].Module {
			imports = append(imports, []any{alias.Module})
		}
		var imported any = alias.Class
		if alias.Name != index.Classes[alias.Class].Name {
			imported = []any{alias.Class, alias.Name}
		}
		imports[len(imports)-1] = append(imports[len(imports)-1], imported)
	}
	data := asJSON(map[string]any{"classes": classes, "imports": imports})
	return dataScript(func(m *markup) { m.html = append(m.html, data...) })
}
