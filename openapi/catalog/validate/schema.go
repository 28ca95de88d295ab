// Package validate checks JSON against the JSON Schema keywords that a catalog
// uses. It reports every problem, in words that a model can act on, and mends
// values that a client has wrapped in a string. General validators do neither,
// and compile their metaschemas when the program starts.
package validate

import "github.com/logosmcp/logos-mcp/openapi/jsonschema"

// A Schema is a jsonschema.Schema with the methods that check values; a pointer
// to one converts to a pointer to the other. It is safe for concurrent use.
type Schema jsonschema.Schema

// Compile reads a schema, passing over what it does not know.
func Compile(schema []byte) *Schema { return (*Schema)(jsonschema.Parse(schema)) }

// Strict reports whatever in a hand-written schema Compile would pass over.
func Strict(schema []byte) error { return jsonschema.Strict(schema) }

func (s *Schema) model() *jsonschema.Schema { return (*jsonschema.Schema)(s) }

// Takes reports whether the schema names the type, as opposed to allowing it.
func (s *Schema) Takes(kind string) bool { return s.model().Takes(kind) }

// Property returns the schema of an object's key; nil allows anything.
func (s *Schema) Property(name string) *Schema { return (*Schema)(s.model().Property(name)) }
