package main

import (
	"context"
	"log"
	"syscall/js"

	"github.com/mro/mro/internal/web"
)

// main gives the worker the function mroAnswer. The page stops a worker that takes too long, since nothing
// can interrupt Go from within WebAssembly.
func main() {
	engine, err := web.NewEngine()
	if err != nil {
		log.Fatal(err)
	}
	js.Global().Set("mroAnswer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		html, err := engine.Answer(context.Background(), args[0].String(), args[1].String())
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		return map[string]any{"html": string(html)}
	}))
	select {}
}
