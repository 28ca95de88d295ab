package harness

import (
	"bufio"
	"io"
	"os/exec"
	"regexp"
	"testing"
)

// Login runs a login command, and hands visit the URL that it prints. It returns
// all of the output, and the exit status.
func Login(t testing.TB, command *exec.Cmd, visit func(address string)) (string, int) {
	t.Helper()
	pipe, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	command.Stderr = command.Stdout
	err = command.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Process.Kill() })
	lines := bufio.NewReader(pipe)
	output := ""
	for err == nil {
		var line string
		line, err = lines.ReadString('\n')
		output += line
		address := regexp.MustCompile(`^  (http\S+)`).FindStringSubmatch(line)
		if address != nil {
			visit(address[1])
			break
		}
	}
	rest, _ := io.ReadAll(lines)
	_ = command.Wait()
	return output + string(rest), command.ProcessState.ExitCode()
}
