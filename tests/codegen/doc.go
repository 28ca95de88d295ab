// Package codegen tests generated code as its users meet it: on the wire, in a
// module of their own, and for real documents.
package codegen

// The depot is made of awkward cases, so its warnings are expected.
//go:generate go run ../../cmd/logos-mcp-gen --quiet --spec testdata/depot.yaml --out depot
