// Package mock holds the mock API against real documents. Its tests need the
// build tag "external".
package mock
