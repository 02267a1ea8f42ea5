package lsp

import (
	"context"
	"sync/atomic"

	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/web"
)

// page is a folder's explorer. It is made when the client first asks for a class.
type page struct {
	latest atomic.Pointer[project.Project]
	panel  *web.Panel
	stop   func()
}

func (p *page) start(ctx context.Context) (err error) {
	if p.panel == nil {
		p.close()
		ctx, p.stop = context.WithCancel(ctx)
		p.panel, err = web.NewPanel(ctx, p.latest.Load)
	}
	return err
}

func (p *page) close() {
	if p.stop != nil {
		p.stop()
	}
}

type classPageParams struct {
	positionParams
	Serve bool // to a browser
}

type classPage struct {
	Name    string `json:"name"`
	Folder  string `json:"folder"`
	Address string `json:"address"`
	URL     string `json:"url,omitempty"`
}

// classPage answers mro/classPage with the address of the explorer's page for the class at a position.
func (s *server) classPage(m message) {
	target, ok := decode[about](s, m)
	if !ok {
		return
	}
	page := &s.workspace.folderFor(target).page
	if err := page.start(s.background()); err != nil {
		s.fail(m.ID, requestFailed, err.Error())
		return
	}
	panel := page.panel
	putQuestion(s, m, func(r *responder, params classPageParams) any { return orError(r.classPage(panel, params)) })
}

func (r *responder) classPage(panel *web.Panel, params classPageParams) (*classPage, error) {
	class := r.classAt(params.positionParams)
	if class == nil {
		return nil, nil
	}
	paths := []string{r.path(params.TextDocument.URI)}
	if r.folder != "" {
		paths = append(paths, r.project.Dir)
	}
	if class.Place.File != nil {
		paths = append(paths, class.Place.File.Path)
	}
	address, err := panel.Address(r.project, paths, class)
	if address == "" {
		return nil, err
	}
	found := &classPage{Name: class.Name(), Folder: r.folder, Address: address}
	if params.Serve {
		found.URL, err = panel.URL(address)
	}
	return found, err
}

type pageContent struct {
	Content string `json:"content"`
	URI     string `json:"uri,omitempty"` // of the file that it shows
}

// readPage answers mro/page with what is at an address, for a client that shows the explorer itself.
func (s *server) readPage(m message) {
	target, ok := decode[about](s, m)
	if !ok {
		return
	}
	panel := s.workspace.folderFor(target).page.panel
	putQuestion(s, m, func(r *responder, params struct{ Address string }) any {
		if panel == nil {
			return nil
		}
		content, file, err := panel.Read(params.Address)
		if content == nil || err != nil {
			return err
		}
		found := pageContent{Content: string(content)}
		if file != "" {
			found.URI = r.uri(file)
		}
		return found
	})
}

func orError(result any, err error) any {
	if err != nil {
		return err
	}
	return result
}

// classAt returns the class that is named at a position, or else the one whose statement is around it; or nil.
func (r *responder) classAt(params positionParams) *resolve.Class {
	if subject, _ := r.subjectAt(params.TextDocument.URI, params.Position); subject != nil {
		return subject.Class
	}
	if module := r.module(params.TextDocument.URI); module != nil {
		return cursor.ClassAround(r.members, module, r.pos(params.TextDocument.URI, module.File, params.Position))
	}
	return nil
}
