package lsp

import (
	"context"
	"sync/atomic"

	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/web"
)

// page is a folder's explorer. It listens on no port until the client asks for a class.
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

type classPage struct {
	URL  string `json:"url"`
	Name string `json:"name"`
}

// classPage answers mro/classPage with the address of the explorer's page for the class at a position.
func (s *server) classPage(m message) {
	target, ok := decode[about](s, m)
	if !ok {
		return
	}
	page := &s.workspace.folderFor(target).page
	if err := page.start(s.background()); err != nil {
		s.fail(m.ID, requestFailed, "cannot serve the page: "+err.Error())
		return
	}
	panel := page.panel
	putQuestion(s, m, func(v *responder, params positionParams) any {
		class := v.classAt(params)
		if class == nil {
			return nil
		}
		paths := []string{v.path(params.TextDocument.URI)}
		if v.folder != "" {
			paths = append(paths, v.project.Dir)
		}
		if class.Place.File != nil {
			paths = append(paths, class.Place.File.Path)
		}
		switch address, err := panel.Address(v.project, paths, class); {
		case err != nil:
			return err
		case address == "":
			return nil
		default:
			return classPage{address, class.Name()}
		}
	})
}

// classAt returns the class that is named at a position, or else the one whose statement is around it; or nil.
func (v *responder) classAt(params positionParams) *resolve.Class {
	if subject, _ := v.subjectAt(params.TextDocument.URI, params.Position); subject != nil {
		return subject.Class
	}
	if module := v.module(params.TextDocument.URI); module != nil {
		return cursor.ClassAround(v.index, module, v.pos(module.File, params.Position))
	}
	return nil
}
