// Package transport connects an MCP server to its clients.
//
// Over standard input and output:
//
//	err := server.Run(ctx, transport.Stdio(os.Stdin, os.Stdout))
//
// Over streamable HTTP, each step returning an error too:
//
//	o := transport.HTTPOptions{Token: token}
//	h, err := transport.Handler(ctx, server, o)
//	l, err := transport.Listen("8080", o)
//	err = transport.Serve(ctx, l, h, "", "")
package transport

// maxMessage bounds a line of input and the body of an HTTP request.
const maxMessage = 16 << 20
