//go:build real && linux

package servers

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	// startTimeout is generous because a busy machine starts servers slowly.
	startTimeout = 3 * time.Minute
	logTailBytes = 4000
)

// A processGroup runs programs in one scratch folder and kills them together.
type processGroup struct {
	folder string

	mu      sync.Mutex
	running []*process
}

type process struct {
	command *exec.Cmd
	logFile string
	exited  chan struct{}
}

// command gives a program the scratch folder as its home, and none of the
// caller's variables, so that no proxy or personal setting reaches it.
func (g *processGroup) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = g.folder
	command.Env = []string{
		"HOME=" + g.folder,
		"TMPDIR=" + g.folder,
		"PATH=" + filepath.Dir(program) + ":" + os.Getenv("PATH"),
	}
	// The kernel ends the program even when a test panics or times out. Its own
	// process group lets kill reach its children too.
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
	return command
}

// run runs a program to its end and returns what it printed.
func (g *processGroup) run(program string, args ...string) (string, error) {
	var stderr strings.Builder
	command := g.command(program, args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", command, err, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}

// start starts a server, whose output goes to a log in the scratch folder.
func (g *processGroup) start(program string, args ...string) (*process, error) {
	log, err := os.Create(filepath.Join(g.folder, filepath.Base(program)+".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()

	command := g.command(program, args...)
	command.Stdout = log
	command.Stderr = log
	err = command.Start()
	if err != nil {
		return nil, err
	}
	started := &process{command: command, logFile: log.Name(), exited: make(chan struct{})}
	go func() {
		_ = command.Wait()
		close(started.exited)
	}()

	g.mu.Lock()
	defer g.mu.Unlock()
	g.running = append(g.running, started)
	return started, nil
}

func (g *processGroup) kill() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, running := range g.running {
		_ = syscall.Kill(-running.command.Process.Pid, syscall.SIGKILL)
		<-running.exited
	}
	g.running = nil
}

// await repeats a check until it passes, the server exits or time runs out.
func (p *process) await(check func() error) error {
	deadline := time.After(startTimeout)
	for {
		err := check()
		if err == nil {
			return nil
		}
		select {
		case <-p.exited:
			return fmt.Errorf("%s ended with %s:\n%s", p.command.Path, p.command.ProcessState, p.logTail())
		case <-deadline:
			return fmt.Errorf("%s is not ready after %s: %w\n%s", p.command.Path, startTimeout, err, p.logTail())
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func (p *process) logTail() string {
	log, err := os.ReadFile(p.logFile)
	if err != nil {
		return err.Error()
	}
	return string(log[max(0, len(log)-logTailBytes):])
}
