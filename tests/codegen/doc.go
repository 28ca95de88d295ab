// Package codegen tests generated code as its users meet it: on the wire, in a
// module of their own, and for real documents.
package codegen

//go:generate go run ../../cmd/logos-mcp-gen --spec testdata/depot.yaml --out depot
