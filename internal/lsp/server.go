// Package lsp is the language server. It gives an editor what a type checker lacks, and holds no analysis.
//
// One goroutine takes the messages in order, and turns each edit into a new snapshot of each folder. Requests, and the
// pass that publishes diagnostics, run beside it on the snapshot of their moment, each with analyses of its own.
// So none waits for another. What they need of the whole folder is plain data in an index, which outlives the edit.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/project"
)

// ErrNoShutdown is the end of a client that sent exit without shutdown. The protocol wants exit code 1 for it.
var ErrNoShutdown = errors.New("exit came before shutdown")

type server struct {
	sender
	options project.Options
	version string

	workspace *workspace // nil before initialize
	publisher *publisher
	shutDown  bool

	asked   atomic.Int64             // how many requests the client has been sent
	waiting map[string]func(message) // what to do with the response to each, by ID

	watcher watcher

	crashed  sync.Map // the crash.Places that have been logged
	running  sync.Map // the function that cancels each request under way, by ID
	passes   sync.WaitGroup
	requests sync.WaitGroup
}

func newServer(out *bufio.Writer, options project.Options, version string) *server {
	s := &server{sender: sender{out: out}, options: options, version: version, waiting: map[string]func(message){}, watcher: newWatcher()}
	s.publisher = &publisher{sender: &s.sender, files: map[string]publication{}}
	return s
}

// Serve talks to one client until it exits or its input ends. Of the options, the client supplies Dir.
func Serve(in io.Reader, out *bufio.Writer, options project.Options, version string) error {
	s := newServer(out, options, version)
	frames, done := make(chan []byte), make(chan struct{})
	defer close(done)
	defer s.finish()
	go readFrames(bufio.NewReader(in), frames, done)
	for ; ; s.startPasses() {
		select {
		case frame, ok := <-frames:
			if !ok {
				return nil
			}
			if exit := s.receive(frame); exit && s.shutDown {
				return nil
			} else if exit {
				return ErrNoShutdown
			}
		case <-time.After(s.watcher.pause):
			s.lookAtDisk()
		case found := <-s.watcher.found:
			s.guarded(nil, func() { s.followDisk(found) })
		}
	}
}

func readFrames(in *bufio.Reader, frames chan<- []byte, done <-chan struct{}) {
	defer close(frames)
	for {
		frame, err := readFrame(in)
		if err != nil {
			return
		}
		select {
		case frames <- frame:
		case <-done:
			return
		}
	}
}

// finish answers the requests that are under way, and stops all else.
func (s *server) finish() {
	s.requests.Wait()
	if s.workspace != nil {
		for _, f := range s.workspace.folders {
			f.close()
		}
	}
	s.passes.Wait()
}

// background returns a context in which a panic over one class is logged, and the other classes are still answered.
func (s *server) background() context.Context {
	return crash.WithHandler(context.Background(), s.logCrash)
}

// logCrash tells the client of a panic, once for each place: the same class is checked after every keystroke.
func (s *server) logCrash(report *crash.Report) {
	text := report.Error() + "\n" + report.Stack
	if report.Path != "" {
		if _, logged := s.crashed.LoadOrStore(report.Place, true); logged {
			return
		}
		text = fmt.Sprintf("%s:%d:%d: %s", report.Path, report.Line, report.Column, text)
	}
	s.log(text)
}

// guarded logs any other panic, and turns it into an error for the request, if there is one.
func (s *server) guarded(id json.RawMessage, work func()) {
	crash.Guard(crash.WithHandler(context.Background(), func(report *crash.Report) {
		if s.logCrash(report); id != nil {
			s.fail(id, internalError, report.Error())
		}
	}), nil, work)
}

func (s *server) receive(frame []byte) (exit bool) {
	var m message
	err := json.Unmarshal(frame, &m)
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed:
		s.fail(nil, parseError, err.Error())
	case err == nil && m.Method == "" && (m.Result != nil || m.Error != nil):
		s.guarded(nil, func() { s.response(m) })
	case err != nil || m.Method == "":
		s.fail(m.ID, invalidRequest, "a message must be an object that names a method")
	case m.Method == "exit":
		return true
	case m.ID != nil:
		s.guarded(m.ID, func() { s.request(m) })
	case s.workspace != nil && !s.shutDown:
		s.guarded(nil, func() { s.notification(m) })
	}
	return false
}

// ask sends the client a request. The main goroutine gives the response to then. If that is nil, any goroutine may ask.
func (s *server) ask(method string, params any, then func(message)) {
	id := s.asked.Add(1)
	if then != nil {
		s.waiting[strconv.FormatInt(id, 10)] = then
	}
	request := object{"id": id, "method": method}
	if params != nil {
		request["params"] = params
	}
	s.send(request)
}

func (s *server) response(m message) {
	then := s.waiting[string(m.ID)]
	delete(s.waiting, string(m.ID))
	if then != nil && !s.shutDown {
		then(m)
	}
}

// decode reads a message's parameters. If it can't, it fails the request, or logs the notification.
func decode[Params any](s *server, m message) (params Params, ok bool) {
	err := json.Unmarshal(m.Params, &params)
	if err != nil && m.ID != nil {
		s.fail(m.ID, invalidParams, err.Error())
	} else if err != nil {
		s.log(m.Method + " was skipped: " + err.Error())
	}
	return params, err == nil
}

// handle gives a message's parameters to a function, if they can be read.
func handle[Params any](s *server, m message, handler func(Params)) {
	if params, ok := decode[Params](s, m); ok {
		handler(params)
	}
}

func (s *server) notification(m message) {
	switch m.Method {
	case "initialized":
		s.initialized()
	case "$/cancelRequest":
		handle(s, m, s.cancelRequest)
	case "workspace/didChangeConfiguration":
		handle(s, m, s.didChangeConfiguration)
	case "workspace/didChangeWorkspaceFolders":
		handle(s, m, s.didChangeFolders)
	case "textDocument/didOpen":
		handle(s, m, s.workspace.didOpen)
	case "textDocument/didChange":
		handle(s, m, s.workspace.didChange)
	case "textDocument/didClose":
		handle(s, m, s.workspace.didClose)
	case "notebookDocument/didOpen":
		handle(s, m, s.workspace.didOpenNotebook)
	case "notebookDocument/didChange":
		handle(s, m, s.workspace.didChangeNotebook)
	case "notebookDocument/didClose":
		handle(s, m, s.workspace.didCloseNotebook)
	case "textDocument/didSave":
		s.lookAtDisk()
	case "workspace/didChangeWatchedFiles":
		handle(s, m, s.didChangeWatchedFiles)
	}
}

// startPasses starts on the diagnostics of each folder that has a new snapshot.
func (s *server) startPasses() {
	if s.workspace == nil || s.shutDown {
		return
	}
	for _, f := range s.workspace.folders {
		if now := f.now; f.unchecked && f.configured && now.project != nil {
			ctx, cancel := context.WithCancel(s.background())
			f.unchecked, f.cancelPass = false, cancel
			s.passes.Go(func() { s.guarded(nil, (&pass{ctx, &now, s.publisher, s.refreshHints}).run) })
		}
	}
}

func (s *server) refreshHints() {
	if s.workspace.client.Workspace.InlayHint.RefreshSupport {
		s.ask("workspace/inlayHint/refresh", nil, nil)
	}
}
