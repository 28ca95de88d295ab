//go:build clients && linux

package clients

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

// insideVariable is set for the copy of this program that runs in the namespace.
const insideVariable = "LOGOS_TEST_IN_NAMESPACE"

func TestMain(m *testing.M) {
	if os.Getenv(insideVariable) == "" {
		exitOn(runInNamespace())
		return
	}
	exitOn(startLoopback())
	m.Run()
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runInNamespace() error {
	// Building may download modules, which cannot be done inside.
	_, err := harness.Build()
	if err != nil {
		return err
	}
	command := exec.Command(os.Args[0], os.Args[1:]...)
	command.Env = append(os.Environ(), insideVariable+"=1")
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: 0, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: 0, HostID: os.Getgid(), Size: 1}},
	}
	err = command.Run()
	if err != nil {
		return fmt.Errorf("in a new user and network namespace: %w", err)
	}
	return nil
}

// startLoopback refuses any namespace but a new one, in which every interface is down.
func startLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 {
			return errors.New("this is no new network namespace: " + each.Name + " is up")
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
