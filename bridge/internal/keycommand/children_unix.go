//go:build unix

package keycommand

import (
	"os/exec"
	"syscall"
)

// endWithChildren gives the program a session of its own. That can be killed
// whole, and has no terminal on which a prompt could wait unseen.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
