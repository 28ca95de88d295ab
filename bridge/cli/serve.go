package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/internal/server"
	"github.com/logosmcp/logos-mcp/bridge/transport"
)

// Secrets that have no flag, since other users can read a process's arguments.
const (
	tokenVariable    = "LOGOS_HTTP_TOKEN"
	approvalVariable = "LOGOS_APPROVAL_KEY"
)

// An httpConfig says how to serve over HTTP.
type httpConfig struct {
	address           string
	certFile, keyFile string
	forward           []string
	options           transport.HTTPOptions
}

func serveCommand(p *parser) *cobra.Command {
	flags := httpFlags(&p.config.http)
	command := &cobra.Command{
		Use: "serve", Short: "Serve MCP over stdio, or over HTTP", Args: cobra.NoArgs,
		RunE: p.run(func(c config, command *cobra.Command, _ []string) error {
			ctx, stop := context.WithCancel(command.Context())
			defer stop()
			if c.http.address != "" {
				return c.serveHTTP(ctx)
			}
			for _, flag := range settingsAmong(flags) {
				if flag.Changed && flag.Name != "http" {
					return fmt.Errorf("--%s needs --http", flag.Name)
				}
			}
			return c.serveStdio(ctx)
		}),
	}
	addSettings(command.Flags(), flags)
	return command
}

// startServing starts an instance that is to last.
func (c config) startServing(ctx context.Context, options bridge.Options, inputIsPolled bool) (*instance, error) {
	running, err := c.start(ctx, c.api, options)
	if err != nil {
		return nil, err
	}
	if len(c.ignored) > 0 {
		options.Logger.Info("these variables have no effect with --pinned or --mount", "names", strings.Join(c.ignored, ","))
	}
	tuner := &tuner{mayNarrow: inputIsPolled && c.env.get("GOMAXPROCS") == ""}
	running.Server().AddReceivingMiddleware(tuner.middleware, server.OnePass)
	if c.watch {
		running.watch(ctx, options.Logger)
	}
	return running, nil
}

func (c config) serveStdio(ctx context.Context) error {
	stdin, isPolled := polledStdin()
	running, err := c.startServing(ctx, c.options(), isPolled)
	if err != nil {
		return err
	}
	defer running.Close()
	return running.Server().Run(ctx, transport.Stdio(stdin, os.Stdout))
}

func (c config) serveHTTP(ctx context.Context) error {
	if (c.http.certFile == "") != (c.http.keyFile == "") {
		return errors.New("--tls-cert and --tls-key go together")
	}
	options := c.options()
	options.ForwardHeaders = c.http.forwardHeaders()
	options.ApprovalKey = cmp.Or(c.env.get(approvalVariable), c.env.get(tokenVariable))
	if options.ApprovalKey == "" && c.http.options.Issuer != "" && options.Confirm != bridge.ConfirmNone {
		return errors.New("--confirm with OIDC needs " + approvalVariable + ": a secret that all replicas share, to sign approvals")
	}
	running, err := c.startServing(ctx, options, true)
	if err != nil {
		return err
	}
	defer running.Close()

	httpOptions := c.http.options
	httpOptions.Token = c.env.get(tokenVariable)
	httpOptions.Logger = options.Logger
	httpOptions.Hints = hints
	handler, err := running.Handler(ctx, httpOptions)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the program at once.
	listener, err := transport.Listen(c.http.address, httpOptions)
	if err != nil {
		return err
	}
	scheme := "http"
	if c.http.certFile != "" {
		scheme = "https"
	}
	options.Logger.Info("serving", "url", scheme+"://"+reachable(listener)+"/mcp")
	return transport.Serve(ctx, listener, handler, c.http.certFile, c.http.keyFile)
}

func (c httpConfig) forwardHeaders() map[string]string {
	headers := map[string]string{}
	for _, entry := range c.forward {
		from, to, _ := strings.Cut(entry, "=")
		headers[from] = cmp.Or(to, from)
	}
	return headers
}
