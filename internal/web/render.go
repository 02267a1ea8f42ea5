package web

import (
	"embed"
	"encoding/json"
	"html/template"
	"io/fs"

	"github.com/mro/mro/internal/explain"
)

//go:embed templates assets
var embedded embed.FS

// A page writes one file of the site.
type page func(*markup) error

func ready(content []byte) page {
	return func(m *markup) error {
		_, err := m.Write(content)
		return err
	}
}

// send lends a function the page's content.
func (p page) send(to func(content []byte) error) error {
	m := borrowMarkup()
	defer m.release()
	if err := p(m); err != nil {
		return err
	}
	return to(m.html)
}

func (p page) content() ([]byte, error) {
	var m markup
	err := p(&m)
	return m.html, err
}

// A renderer turns views into HTML. Several goroutines may use it at once.
type renderer struct{ templates *template.Template }

func newRenderer() (*renderer, error) {
	templates, err := template.New("").Funcs(template.FuncMap{
		"count":      explain.Count,
		"top":        asHTML((*markup).top),
		"bottom":     asHTML((*markup).bottom),
		"link":       asHTML((*markup).link),
		"notice":     asHTML((*markup).notice),
		"notes":      asHTML((*markup).notes),
		"cards":      asHTML((*markup).cards),
		"findings":   asHTML((*markup).homeFindings),
		"figure":     asHTML((*markup).figure),
		"merge":      asHTML((*markup).merge),
		"members":    asHTML((*markup).members),
		"subclasses": asHTML((*markup).subclasses),
	}).ParseFS(embedded, "templates/*.html")
	return &renderer{templates}, err
}

// page fills the template of a name.
func (r *renderer) page(name string, data any) page {
	return func(m *markup) error { return r.templates.ExecuteTemplate(m, name, data) }
}

func asJSON(value any) string {
	data, _ := json.Marshal(value) // views hold only numbers, strings and lists of those
	return string(data)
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
