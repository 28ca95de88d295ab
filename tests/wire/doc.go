// Package wire tests what reaches an API and what comes back, from a document
// through a real MCP client to a loopback server.
package wire
