package request

import (
	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A Value is one checked argument.
type Value struct {
	*catalog.Arg
	JSON gjson.Result
	// Waived marks a value that only _unchecked let through.
	Waived bool
}

// Values are in the order of the catalog, with undeclared arguments last.
type Values []Value

func isAbsent(v Value) bool { return !v.JSON.Exists() }

// Get returns the named argument's value, which may not exist.
func (values Values) Get(name string) gjson.Result {
	for _, v := range values {
		if v.Name == name {
			return v.JSON
		}
	}
	return gjson.Result{}
}

// Object returns the values as a JSON object, by argument name.
func (values Values) Object() *tree.Node {
	object := tree.NewObject()
	for _, v := range values {
		object.Set(v.Name, tree.Raw(v.JSON.Raw))
	}
	return object
}
