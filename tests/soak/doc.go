// Package soak makes many mixed calls through the real binary to an API that
// fails in every way: make soak. It needs Linux, for /proc.
package soak
