package openapi

import (
	"fmt"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// checkDefaultFields finds a misspelt path in a default for _fields. Once the API
// is served, such a path would be ignored in silence, like any that matches nothing.
func checkDefaultFields(root rootExtension, operations []*operation) error {
	if err := tree.CheckSelectors(root.Fields); err != nil {
		return fmt.Errorf("x-mcp.fields: %w", err)
	}
	for _, op := range operations {
		if err := tree.CheckSelectors(op.extension.Fields); err != nil {
			return fmt.Errorf("%s: x-mcp.fields: %w", op, err)
		}
	}
	return nil
}
