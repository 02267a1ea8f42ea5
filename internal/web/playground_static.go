//go:build !js

package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/mro/mro/internal/view"
)

// StaticPlayground returns the files of a playground that needs no server, by their paths with slashes.
// It takes the Engine as WebAssembly, the wasm_exec.js of the Go that built that, and the text of their licences.
func StaticPlayground(ctx context.Context, program, runtime, licences []byte) (map[string][]byte, error) {
	engine, err := NewEngine()
	if err != nil {
		return nil, err
	}
	explorer, err := view.New(ctx, engine.project, nil)
	if err != nil {
		return nil, err
	}
	worker, err := embedded.ReadFile("assets/worker/worker.js")
	if err != nil {
		return nil, err
	}
	// The page unpacks the program itself, so the host need neither compress it nor know its type.
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err = packer.Write(program)
	if err = errors.Join(err, packer.Close()); err != nil {
		return nil, err
	}

	p, body := newPages(explorer, engine.renderer, "mro"), newPlaygroundPage()
	p.frame.Root, p.frame.SearchIndex = "", ""
	body.Engine = p.addAsset("playground", ".wasm.gz", packed.Bytes())
	body.Worker = p.addAsset("playground", ".js", slices.Concat(runtime, worker))
	body.Licences = p.addAsset("playground", ".txt", licences)
	all := maps.Clone(p.assets)
	all["index.html"], err = p.framed(p.frame, "playground page", "Playground", body).content()
	return all, err
}
