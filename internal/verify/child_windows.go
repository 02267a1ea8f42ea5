package verify

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// detach keeps Ctrl-C from reaching the child, where it would look like a module's failure.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killTree's errors mean only that the processes have ended.
func killTree(leader *os.Process) {
	// The handle is open until the process has been waited for, and till then its id can't be another's.
	_ = leader.WithHandle(func(uintptr) {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
	})
	_ = leader.Kill()
}
