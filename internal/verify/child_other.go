//go:build !unix && !windows

package verify

import (
	"os"
	"os/exec"
)

// WebAssembly starts no processes. These let the static playground compile.

func detach(*exec.Cmd) {}

func killTree(leader *os.Process) { _ = leader.Kill() }
