//go:build !js

// Command playground is both halves of the static playground. Built for WebAssembly, it answers in the browser.
// Built for this machine, it writes the files around that. packaging/playground.py does the one and then the other.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/mro/mro/internal/web"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 5 {
		log.Fatal("usage: playground PROGRAM.wasm WASM_EXEC.js LICENCES FOLDER\nRun packaging/playground.py, which supplies these.")
	}
	if err := write(os.Args[1:4], os.Args[4]); err != nil {
		log.Fatal(err)
	}
}

func write(inputs []string, folder string) (err error) {
	contents := make([][]byte, len(inputs))
	for i, path := range inputs {
		if contents[i], err = os.ReadFile(path); err != nil {
			return err
		}
	}
	files, err := web.StaticPlayground(context.Background(), contents[0], contents[1], contents[2])
	if err != nil {
		return err
	}
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
