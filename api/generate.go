// Package api holds the built-in APIs as data: for each, an OpenAPI document
// and an overlay with all that is about MCP. go generate turns them into gen/.
package api

//go:generate go run ../cmd/logos-mcp-gen --spec council/openapi.yaml --overlay council/overlay.yaml --out ../gen/council
//go:generate go run ../cmd/logos-mcp-gen --spec officium/openapi.yaml --overlay officium/overlay.yaml --out ../gen/officium
