//go:build real && linux

// Serve runs the servers of "make real" until it is interrupted, and prints the
// commands that reach them.
//
//	go run -tags real ./tests/real/serve
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/logosmcp/logos-mcp/tests/real/servers"
)

func main() {
	err := serve(os.Stdout)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func serve(out io.Writer) error {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	running, err := servers.Start()
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "# Process %d, with data and logs in %s. Gitea's user is %s.\n", os.Getpid(), running.Folder, servers.GiteaUser)
	fmt.Fprintln(out, `# Paste these into a shell, then try: gitea_mcp tools --search "open an issue"`)
	printShellFunction(out, "gitea_mcp", running.Gitea.BridgeArgs())
	printShellFunction(out, "kubernetes_mcp", running.Kubernetes.BridgeArgs(servers.V2))
	printShellFunction(out, "kubernetes_apps_mcp", running.Kubernetes.BridgeArgs(servers.V3Apps))
	<-interrupted.Done()
	return running.Stop()
}

// printShellFunction takes bridge arguments, the first of which sets a variable.
func printShellFunction(out io.Writer, name string, args []string) {
	fmt.Fprintf(out, "%s() { env '%s' logos-mcp %s \"$@\"; }\n", name, args[0], strings.Join(args[1:], " "))
}
