//go:build unix

package verify

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/mro/mro/internal/pythontest"
)

func TestForksAndSignals(t *testing.T) {
	expect(t, pythontest.Newest(t), unpack(t, `
-- forks.py --
import os
os.fork()
class Forked: pass
-- killed.py --
import os, signal, time
if os.fork() == 0:
    time.sleep(600)
os.kill(os.getpid(), signal.SIGKILL)
-- later.py --
class Later: pass
`), Options{}, `
forks.Forked agreed
later.Later agreed
killed: ended the interpreter (signal: killed)`)
}

// The interpreter and its child hold a FIFO open, so reading it ends only when both have.
func TestCancellingEndsEveryProcess(t *testing.T) {
	python := pythontest.Newest(t)
	dir := unpack(t, `
-- server.py --
import subprocess, time
fifo = open("fifo", "w")
subprocess.Popen(["sh", "-c", "printf x; sleep 600"], stdout=fifo)
time.sleep(600)
`)
	if err := syscall.Mkfifo(filepath.Join(dir, "fifo"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	drained := make(chan error)
	go func() {
		fifo, err := os.Open(filepath.Join(dir, "fifo"))
		if err == nil {
			_, err = fifo.Read(make([]byte, 1))
		}
		cancel()
		_, rest := io.ReadAll(fifo)
		drained <- errors.Join(err, rest, fifo.Close())
	}()
	if _, err := verifyIn(ctx, t, python, dir, Options{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if err := <-drained; err != nil {
		t.Fatal(err)
	}
}
