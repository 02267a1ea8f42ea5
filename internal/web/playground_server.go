//go:build !js

package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// longestAnswer bounds the time for one answer. Tests lengthen it, so that a slow machine gives the same results.
var longestAnswer = 2 * time.Second

// play answers the playground. The code gets an analysis of its own, which reads only what its imports lead to.
func (s *Server) play(w http.ResponseWriter, r *http.Request, p *pages) {
	r.Body = http.MaxBytesReader(w, r.Body, 4*longestCode) // a form spells a byte in up to three
	err := r.ParseForm()
	code := r.PostForm.Get("code")
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong || len(code) > longestCode {
		http.Error(w, tooLongMessage, http.StatusRequestEntityTooLarge)
		return
	}
	if err != nil {
		http.Error(w, "The form cannot be read: "+err.Error(), http.StatusBadRequest)
		return
	}
	s.playing.Lock()
	defer s.playing.Unlock()
	ctx, cancel := context.WithTimeout(r.Context(), longestAnswer)
	defer cancel()
	answer, err := p.explorer.Play(ctx, code, r.PostForm.Get("class"))
	switch {
	case ctx.Err() != nil:
		http.Error(w, fmt.Sprintf("The playground gave up on this code after %v.", longestAnswer), http.StatusUnprocessableEntity)
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		send(w, http.StatusOK, ".html", s.renderer.page("answer", answer))
	}
}
