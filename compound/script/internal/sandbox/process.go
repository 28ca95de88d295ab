package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/exec"
	"sync"
)

// childName is the first argument of a process that is to be a sandbox.
const childName = "logos-mcp-sandbox"

// A Process is a running sandbox.
type Process struct {
	command *exec.Cmd
	// lifeline is never written to. The child ends when it closes, as it does
	// when this process dies.
	lifeline *os.File
	messages *gob.Decoder

	mu      sync.Mutex
	replies *gob.Encoder
}

// Start runs the program until it ends, the context does, or Stop is called.
func Start(ctx context.Context, program Program) (*Process, error) {
	path, err := executable()
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, path)
	command.Args, command.Env = []string{childName}, []string{}
	stdin, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	childsEnd, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childsEnd.Close()
	command.Stderr = childsEnd // Windows can pass on no fourth file.
	if err := command.Start(); err != nil {
		return nil, errors.Join(err, lifeline.Close())
	}
	p := &Process{command: command, lifeline: lifeline, messages: gob.NewDecoder(stdout), replies: gob.NewEncoder(stdin)}
	// If the child is gone already, Next says so.
	_ = p.replies.Encode(program)
	return p, nil
}

// Next waits for the script's next message. It fails once the process has ended.
func (p *Process) Next() (Message, error) {
	var message Message
	err := p.messages.Decode(&message)
	return message, err
}

// Reply waits until the script takes the reply, or has ended.
func (p *Process) Reply(reply Reply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = p.replies.Encode(reply)
}

// Stop ends the process.
func (p *Process) Stop() {
	_ = p.command.Process.Kill()
	_ = p.lifeline.Close()
	_ = p.command.Wait()
}
