// Package conformance runs the official MCP conformance suite against the real
// binary: make conformance.
package conformance
