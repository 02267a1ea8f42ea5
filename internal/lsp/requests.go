package lsp

import (
	"context"
	"encoding/json"
)

func (s *server) request(m message) {
	switch {
	case s.shutDown:
		s.fail(m.ID, invalidRequest, "the server has shut down")
	case m.Method == "initialize" && s.workspace != nil:
		s.fail(m.ID, invalidRequest, "initialize came twice")
	case m.Method == "initialize":
		handle(s, m, func(params initializeParams) { s.initialize(m.ID, &params) })
	case s.workspace == nil:
		s.fail(m.ID, serverNotInitialized, "initialize must come first")
	default:
		s.route(m)
	}
}

func (s *server) route(m message) {
	switch m.Method {
	case "shutdown":
		s.finish()
		s.shutDown = true
		s.reply(m.ID, nil)
	case "textDocument/hover":
		putQuestion(s, m, (*responder).hover)
	case "textDocument/definition":
		putQuestion(s, m, (*responder).definition)
	case "textDocument/implementation":
		putQuestion(s, m, (*responder).implementation)
	case "textDocument/prepareTypeHierarchy":
		putQuestion(s, m, (*responder).prepareHierarchy)
	case "typeHierarchy/supertypes":
		putQuestion(s, m, (*responder).supertypes)
	case "typeHierarchy/subtypes":
		putQuestion(s, m, (*responder).subtypes)
	case "textDocument/prepareCallHierarchy":
		putQuestion(s, m, (*responder).prepareCalls)
	case "callHierarchy/incomingCalls":
		putQuestion(s, m, (*responder).incomingCalls)
	case "callHierarchy/outgoingCalls":
		putQuestion(s, m, (*responder).outgoingCalls)
	case "textDocument/inlayHint":
		putQuestion(s, m, (*responder).inlayHints)
	case "textDocument/codeAction":
		if s.workspace.client.takesCodeActions() {
			putQuestion(s, m, (*responder).codeActions)
		} else {
			putQuestion(s, m, (*responder).commands)
		}
	case "workspace/executeCommand":
		handle(s, m, func(params command) { s.execute(m.ID, params) })
	case "mro/classPage":
		s.classPage(m)
	case "mro/page":
		s.readPage(m)
	default:
		s.fail(m.ID, methodNotFound, "mro does not answer "+m.Method)
	}
}

// about holds the fields of any request that tell which folder it is for.
type about struct {
	Folder       string // of a page
	TextDocument struct{ URI string }
	Item         struct {
		Data struct {
			Folder string // of a hierarchyItem
			Route  route  // of a callItem
		}
	}
}

func (w *workspace) folderFor(a about) *folder {
	for _, dir := range []string{a.Folder, a.Item.Data.Folder, a.Item.Data.Route.Folder} {
		if f := w.folderAt(dir); f != nil {
			return f
		}
	}
	return w.ownerOf(a.TextDocument.URI)
}

// putQuestion asks the current snapshot, in the background. Each request has an analysis of its own, and so waits
// for no other. An answer that is an error fails the request.
func putQuestion[Params, Result any](s *server, m message, question func(*responder, Params) Result) {
	params, ok := decode[Params](s, m)
	if !ok {
		return
	}
	target, ok := decode[about](s, m)
	if !ok {
		return
	}
	now := s.workspace.folderFor(target).now
	if now.project == nil {
		s.reply(m.ID, nil)
		return
	}
	known := now.index.knowledge()
	ctx, cancel := context.WithCancel(s.background())
	s.running.Store(string(m.ID), cancel)
	s.requests.Go(func() {
		defer cancel()
		defer s.running.Delete(string(m.ID))
		s.guarded(m.ID, func() {
			result := any(question(newResponder(ctx, &now, known, m.Method == "textDocument/inlayHint"), params))
			if ctx.Err() != nil {
				s.fail(m.ID, requestCancelled, "the request was cancelled")
			} else if err, failed := result.(error); failed {
				s.fail(m.ID, requestFailed, err.Error())
			} else {
				s.reply(m.ID, result)
			}
		})
	})
}

func (s *server) cancelRequest(params struct{ ID json.RawMessage }) {
	if cancel, ok := s.running.Load(string(params.ID)); ok {
		cancel.(context.CancelFunc)()
	}
}

func (s *server) execute(id json.RawMessage, c command) {
	if c.Command != applyEdit || len(c.Arguments) != 1 || !s.workspace.client.Workspace.ApplyEdit {
		s.fail(id, invalidParams, "the only command is "+applyEdit+", with one edit, for a client that can apply it")
		return
	}
	s.ask("workspace/applyEdit", object{"edit": c.Arguments[0]}, nil)
	s.reply(id, nil)
}
