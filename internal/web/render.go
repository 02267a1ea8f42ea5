package web

import (
	"embed"
	"encoding/json"
	"html/template"
	"io/fs"
	"slices"

	"github.com/mro/mro/internal/diagram"
	"github.com/mro/mro/internal/explain"
)

//go:embed templates assets
var embedded embed.FS

// A page renders one file of the site.
type page func() ([]byte, error)

func ready(content []byte) page { return func() ([]byte, error) { return content, nil } }

// A renderer turns views into HTML. Several goroutines may use it at once.
type renderer struct{ templates *template.Template }

func newRenderer() (*renderer, error) {
	templates, err := template.New("").Funcs(template.FuncMap{
		"count":     explain.Count,
		"json":      asJSON,
		"svg":       func(d *diagram.Diagram) template.HTML { return template.HTML(d.InlineSVG()) },
		"plain":     asHTML((*markup).plain),
		"link":      asHTML((*markup).link),
		"where":     asHTML((*markup).where),
		"notice":    asHTML((*markup).notice),
		"notes":     asHTML((*markup).notes),
		"cards":     asHTML((*markup).cards),
		"ancestors": asHTML((*markup).ancestors),
		"groups":    asHTML((*markup).groups),
		"signature": asHTML((*markup).signature),
	}).ParseFS(embedded, "templates/*.html")
	return &renderer{templates}, err
}

func (r *renderer) render(name string, data any) ([]byte, error) {
	m := borrowMarkup()
	defer m.release()
	err := r.templates.ExecuteTemplate(m, name, data)
	return slices.Clone(m.html), err
}

func asJSON(value any) (string, error) {
	data, err := json.Marshal(value)
	return string(data), err
}

// joinedAssets returns the files of assets/ that have an extension, one after another, following a lead.
func joinedAssets(lead, extension string) []byte {
	joined := []byte(lead)
	names, _ := fs.Glob(embedded, "assets/*"+extension) // the pattern is valid
	for _, name := range names {
		content, _ := embedded.ReadFile(name) // it has just been listed
		joined = append(joined, content...)
	}
	return joined
}
