package web

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mro/mro/internal/view"
)

// Pages load their data as scripts, since a page on file:// can't fetch. Each hands one value to load, in dom.js.
const dataScriptStart = `document.currentScript.dispatchEvent(new CustomEvent("data", {detail: `

func dataScript(writeValue func(*markup)) []byte {
	script := borrowMarkup()
	defer script.release()
	script.raw(dataScriptStart)
	writeValue(script)
	script.raw("\n}));\n")
	return slices.Clone(script.html)
}

// quote writes a string of JavaScript, which holds some HTML.
func (m *markup) quote(write func(*markup)) {
	html := borrowMarkup()
	defer html.release()
	write(html)
	m.html, _ = jsontext.AppendQuote(m.html, html.html) // it has replaced what isn't UTF-8
}

// linesScript holds a file as highlighted HTML.
func linesScript(code view.Code) []byte {
	return dataScript(func(script *markup) { script.quote(func(m *markup) { m.python(code, "") }) })
}

// detailsScript holds the type Details of members.js: what some rows open to, and the scripts that have the others.
func detailsScript(rows *view.Rows) []byte {
	return dataScript(func(script *markup) {
		script.raw("{lenders: [")
		for _, lender := range rows.Lenders {
			script.fill(`"%",`, string(lender))
		}
		script.raw("], rows: [")
		for _, group := range rows.Groups {
			for _, row := range group.Rows {
				if row.Details != nil {
					script.raw("\n[")
					script.html, _ = jsontext.AppendQuote(script.html, "."+row.Name)
					script.raw(",")
					script.quote(func(m *markup) { m.details(row.Details) })
					script.raw("],")
				}
			}
		}
		script.raw("]}")
	})
}

// searchScript holds the type Index of search.js.
func searchScript(index *view.SearchIndex) ([]byte, error) {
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
	data, err := json.Marshal(map[string]any{"classes": classes, "imports": imports})
	return dataScript(func(script *markup) { script.html = append(script.html, data...) }), err
}
