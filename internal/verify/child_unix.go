//go:build unix

package verify

import (
	"os"
	"os/exec"
	"syscall"
)

// detach gives the child a session of its own: it can't prompt on the terminal, and its descendants form a group.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func killTree(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // fails only if all have ended
}
