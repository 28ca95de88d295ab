// Package service tests the real binary as an HTTP service: starting, stopping,
// under load and behind nginx.
package service
