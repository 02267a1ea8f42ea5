package web

import (
	"context"
	"errors"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/view"
)

const (
	longestCode    = 64 << 10 // bytes
	tooLongMessage = "The playground takes up to 64 KB. For more, save the code in a file and run mro on that."
)

// playgroundPage is what the template of that name shows.
type playgroundPage struct {
	Examples []view.Example
	Longest  int
	TooLong  string

	Engine, Worker, Licences string // addresses, in the static playground
}

func newPlaygroundPage() playgroundPage {
	return playgroundPage{Examples: view.Examples(), Longest: longestCode, TooLong: tooLongMessage}
}

// Engine answers the static playground, as a Server answers its own. It is compiled to WebAssembly.
type Engine struct {
	project  *project.Project
	renderer *renderer
}

// NewEngine returns one that knows only the recorded standard library.
func NewEngine() (*Engine, error) {
	const dir = "/playground"
	p, err := project.Open(project.Options{
		Dir: dir, Platform: "linux", Getenv: func(string) string { return "" },
		Files: files.Overlay{Base: files.Disk{}, Buffers: map[string]string{dir + "/pyproject.toml": ""}},
	})
	if err != nil {
		return nil, err
	}
	r, err := newRenderer()
	return &Engine{p, r}, err
}

// Answer returns the HTML for some code and the name of one of its classes. An error is worded for the reader.
func (e *Engine) Answer(ctx context.Context, code, chosen string) ([]byte, error) {
	if len(code) > longestCode {
		return nil, errors.New(tooLongMessage) //nolint:staticcheck // it is shown as a sentence
	}
	answer, err := view.Play(ctx, e.project, code, chosen)
	if err != nil {
		return nil, err
	}
	return e.renderer.page("answer", answer).content()
}
