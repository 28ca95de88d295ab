// Package keycommand runs the program that prints an API's key.
package keycommand

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/mattn/go-shellwords"
)

// maxOutput is more than any server takes in a header.
const maxOutput = 64 << 10

// pipeGrace ends the wait for an agent that the program has left running with
// its output open.
const pipeGrace = 500 * time.Millisecond

// A Command is a program with its arguments. No shell reads them.
type Command struct {
	Args []string
	// Folder is where it runs; by default the working directory.
	Folder string
	Limit  time.Duration
}

// Split reads a command line with a shell's quoting. Its errors never quote the
// line, which may hold a secret.
func Split(line string) ([]string, error) {
	parser := shellwords.NewParser()
	args, err := parser.Parse(line)
	if err != nil {
		return nil, errors.New("a quote or bracket is out of place")
	}
	if parser.Position >= 0 {
		return nil, errors.New("no shell reads the command; for a pipe or the like, write sh -c '…'")
	}
	if len(args) == 0 || args[0] == "" {
		return nil, errors.New("no program is named")
	}
	return args, nil
}

// Run returns what the program prints. It has no input, since ours may be the MCP
// stream. Its error output is dropped, since a key in it could not be recognised.
func (c Command) Run(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Limit)
	defer cancel()
	output := &boundedOutput{onExcess: cancel}
	command := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	command.Dir = c.Folder
	command.Stdout = output
	command.WaitDelay = pipeGrace
	endWithChildren(command)

	err := command.Run()
	_, hasFailed := errors.AsType[*exec.ExitError](err)
	switch {
	case output.text.Len() > maxOutput:
		return "", c.errorf("printed more than %d KiB", maxOutput>>10)
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return output.text.String(), nil
	case ctx.Err() != nil:
		return "", c.errorf("did not end within %s, and was stopped", c.Limit)
	case hasFailed:
		return "", c.errorf("failed (%v); run it in a terminal to see why", err)
	}
	return "", c.errorf("could not start: %v", err)
}

func (c Command) errorf(format string, args ...any) error {
	return fmt.Errorf("the key command %s %s", c.Args[0], fmt.Sprintf(format, args...))
}

// A boundedOutput stops a program that prints without end.
type boundedOutput struct {
	text     strings.Builder
	onExcess func()
}

func (o *boundedOutput) Write(p []byte) (int, error) {
	if o.text.Len() > maxOutput {
		o.onExcess()
		return len(p), nil
	}
	return o.text.Write(p)
}
