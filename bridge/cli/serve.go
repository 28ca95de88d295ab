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
	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/bridge/transport"
)

// Secrets that have no flag, since other users can read a process's arguments.
const (
	tokenVariable    = "LOGOS_HTTP_TOKEN"
	approvalVariable = "LOGOS_APPROVAL_KEY"
)

type httpSettings struct {
	transport.HTTPOptions
	address, cert, key string
	forward            []string
}

func (s *settings) serveCommand() *cobra.Command {
	f, h := pflag.NewFlagSet("", pflag.ContinueOnError), &s.http
	command := &cobra.Command{
		Use: "serve", Short: "Serve MCP over stdio, or over HTTP", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := s.prepareHTTP(f); err != nil {
				return err
			}
			b, err := s.bridge(command.Context())
			if err != nil {
				return err
			}
			defer b.Close()
			ctx, stop := context.WithCancel(command.Context())
			defer stop()
			b.Server().AddReceivingMiddleware(new(tuner).middleware)
			s.follow(ctx, b.Catalog(), b.Reload)
			if s.http.address != "" {
				return s.serveHTTP(ctx, b)
			}
			stdin, restore := pollableStdin()
			defer restore()
			return b.Server().Run(ctx, transport.Stdio(stdin, os.Stdout))
		},
	}
	f.StringVar(&h.address, "http", "", "serve streamable HTTP at this `address`; a bare port means loopback")
	f.BoolVar(&h.NoAuth, "no-auth", false, "let anyone on loopback call, without "+tokenVariable)
	f.StringVar(&h.Issuer, "oidc-issuer", "", "accept tokens from the OpenID Connect provider at this `URL`")
	f.StringVar(&h.Audience, "oidc-audience", "", "`audience` that those tokens must name")
	f.StringVar(&h.PublicURL, "public-url", "", "`URL` of /mcp as callers know it")
	f.StringSliceVar(&h.AllowHosts, "allow-host", nil, "further `name` to accept in the Host header")
	f.StringSliceVar(&h.AllowOrigins, "allow-origin", nil, "web `origin` that may call")
	f.StringSliceVar(&h.forward, "forward-header", nil, "pass a caller's header on to the API, as `HEADER` or HEADER=API_HEADER")
	f.IntVar(&h.MaxConcurrent, "max-concurrent", 1024, "HTTP requests in progress")
	f.StringVar(&h.cert, "tls-cert", "", "PEM `file` of the certificate to serve with")
	f.StringVar(&h.key, "tls-key", "", "PEM `file` of its key")
	addSettings(command.Flags(), f)
	command.Flags().SortFlags = false
	return command
}

func (s *settings) prepareHTTP(flags *pflag.FlagSet) (err error) {
	h, o := &s.http, &s.options
	if h.address == "" {
		flags.VisitAll(func(flag *pflag.Flag) {
			if s.sources[flag.Name] == "flag" && flag.Name != "http" {
				err = fmt.Errorf("--%s needs --http", flag.Name)
			}
		})
		return err
	}
	if (h.cert == "") != (h.key == "") {
		return errors.New("--tls-cert and --tls-key go together")
	}
	h.Token, h.Logger = getenv(tokenVariable), o.Logger
	h.Hints = hints
	o.ApprovalKey = cmp.Or(getenv(approvalVariable), h.Token)
	if o.ApprovalKey == "" && h.Issuer != "" && o.Confirm != bridge.ConfirmNone {
		return errors.New("--confirm with OIDC needs " + approvalVariable + ": a secret that all replicas share, to sign approvals")
	}
	o.ForwardHeaders = map[string]string{}
	for _, entry := range h.forward {
		from, to, _ := strings.Cut(entry, "=")
		o.ForwardHeaders[from] = cmp.Or(to, from)
	}
	return nil
}

func (s *settings) serveHTTP(ctx context.Context, b *bridge.Bridge) error {
	h := s.http
	handler, err := b.Handler(ctx, h.HTTPOptions)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	listener, err := transport.Listen(h.address, h.HTTPOptions)
	if err != nil {
		return err
	}
	scheme := "http"
	if h.cert != "" {
		scheme = "https"
	}
	h.Logger.Info("serving", "url", scheme+"://"+reachable(listener)+"/mcp")
	return transport.Serve(ctx, listener, handler, h.cert, h.key)
}
