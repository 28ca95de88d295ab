//go:build !unix

package keycommand

import "os/exec"

// endWithChildren has no process groups to use here, so only the program is killed.
func endWithChildren(*exec.Cmd) {}
