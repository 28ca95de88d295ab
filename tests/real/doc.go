// Package real does everyday tasks on Gitea and Kubernetes through the binary
// and an MCP client, and checks each outcome at the server with plain HTTP.
//
//	make real
//	make real TESTFLAGS='-run Gitea'
//
// To try other tasks by hand, start the same servers with
//
//	go run -tags real ./tests/real/serve
package real
