package web

import (
	"bytes"
	"embed"
	"encoding/json"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/mro/mro/internal/diagram"
	"github.com/mro/mro/internal/explain"
)

//go:embed templates assets
var embedded embed.FS

// templates parses on first use, so that no other command pays for it.
var templates = sync.OnceValues(func() (*template.Template, error) {
	return template.New("").Funcs(template.FuncMap{"count": explain.Count}).ParseFS(embedded, "templates/*.html")
})

func render(name string, view any) ([]byte, error) {
	t, err := templates()
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = t.ExecuteTemplate(&html, name, view)
	return html.Bytes(), err
}

// A fragment is a piece of many pages. The first that needs it renders it.
type fragment struct {
	id   int
	html func() ([]byte, error)
}

func newFragment(id int, name string, view any) *fragment {
	return &fragment{id, sync.OnceValues(func() ([]byte, error) { return render(name, view) })}
}

type fragments []*fragment

// HTML returns the fragments, one after another.
func (all fragments) HTML() (template.HTML, error) {
	pieces := make([][]byte, len(all))
	for i, f := range all {
		var err error
		if pieces[i], err = f.html(); err != nil {
			return "", err
		}
	}
	return template.HTML(bytes.Join(pieces, nil)), nil
}

// page puts a view in the frame.
func (f frame) page(name, title string, body any) page {
	f.Title = title
	return func() ([]byte, error) { return render(name, map[string]any{"Frame": f, "Body": body}) }
}

// asset returns a file that is the same in every site, or nil. All the styles are joined, and so are the scripts.
func asset(name string) page {
	var lead string
	switch name {
	case "explorer.css":
		lead = diagram.Stylesheet
	case "explorer.js":
		lead = "\"use strict\";\n"
	case "icon.svg":
	default:
		return nil
	}
	return func() ([]byte, error) {
		joined := []byte(lead)
		parts, err := fs.Glob(embedded, "assets/*"+path.Ext(name))
		for _, part := range parts {
			content, _ := embedded.ReadFile(part) // it has just been listed
			joined = append(joined, content...)
		}
		return joined, err
	}
}

// dataScript returns a script that hands a value to the function load of dom.js.
func dataScript(value any) page {
	return func() ([]byte, error) {
		var data bytes.Buffer
		encoder := json.NewEncoder(&data)
		encoder.SetEscapeHTML(false) // it is never inside a page
		err := encoder.Encode(value)
		return slices.Concat([]byte(`document.currentScript.dispatchEvent(new CustomEvent("data", {detail: `), data.Bytes(), []byte("}));\n")), err
	}
}
