package cli

import "github.com/spf13/pflag"

// httpFlags returns the settings that only serve takes.
func httpFlags(c *httpConfig) *pflag.FlagSet {
	f := pflag.NewFlagSet("", pflag.ContinueOnError)
	f.StringVar(&c.address, "http", "", "serve streamable HTTP at this `address`; a bare port means loopback")
	f.BoolVar(&c.options.NoAuth, "no-auth", false, "let anyone on loopback call, without "+tokenVariable)
	f.StringVar(&c.options.Issuer, "oidc-issuer", "", "accept tokens from the OpenID Connect provider at this `URL`")
	f.StringVar(&c.options.Audience, "oidc-audience", "", "`audience` that those tokens must name")
	f.StringVar(&c.options.WriteScope, "oidc-write-scope", "", "`scope` without which such a token sees and calls only reads")
	f.StringVar(&c.options.PublicURL, "public-url", "", "`URL` of /mcp as callers know it")
	f.StringSliceVar(&c.options.AllowHosts, "allow-host", nil, "further `name` to accept in the Host header")
	f.StringSliceVar(&c.options.AllowOrigins, "allow-origin", nil, "web `origin` that may call")
	f.StringSliceVar(&c.forward, "forward-header", nil, "pass a caller's header on to the API, as `HEADER` or HEADER=API_HEADER")
	f.IntVar(&c.options.MaxConcurrent, "max-concurrent", 1024, "HTTP requests in progress")
	f.StringVar(&c.certFile, "tls-cert", "", "PEM `file` of the certificate to serve with")
	f.StringVar(&c.keyFile, "tls-key", "", "PEM `file` of its key")
	return f
}
