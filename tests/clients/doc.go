// Package clients runs Claude Code, Codex and Gemini CLI against the binary, with a
// scripted model, and checks what that model is shown.
//
//	make clients
//	make clients TESTFLAGS='-run /gemini'
//
// The tests move into a network namespace that has loopback alone. Each client gets
// a scratch home and a dummy key.
package clients
