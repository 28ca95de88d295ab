package openapi

import (
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

func (c *compiler) declaredSchemes() *tree.Node {
	return c.doc.Root.Get("components", "securitySchemes")
}

// readSchemes returns the schemes that carry a credential: a bearer token if
// the document declares none.
func (c *compiler) readSchemes() []catalog.Scheme {
	var schemes []catalog.Scheme
	for _, m := range c.declaredSchemes().Members() {
		n := c.doc.Follow(m.Value)
		if strings.EqualFold(n.Get("type").Str(), "mutualTLS") {
			continue
		}
		schemes = append(schemes, readScheme(m.Key, n))
	}
	if schemes == nil {
		return []catalog.Scheme{catalog.Bearer("bearer")}
	}
	return schemes
}

// security follows the document's requirements. One that assigns its schemes
// to nothing is taken to mean them for everything.
func (c *compiler) security(op *operation) [][]string {
	requirements := op.Node.Get("security")
	if requirements.Kind() != tree.Array {
		if requirements = c.doc.Root.Get("security"); !c.secured {
			return c.anyScheme()
		}
	}
	var alternatives [][]string
	undeclared := false
	for _, requirement := range requirements.Items() {
		var names []string
		for _, m := range requirement.Value.Members() {
			scheme := c.doc.Follow(c.declaredSchemes().Get(m.Key))
			if scheme == nil {
				undeclared = true
			} else if !strings.EqualFold(scheme.Get("type").Str(), "mutualTLS") {
				names = append(names, m.Key)
			}
		}
		if names != nil {
			alternatives = append(alternatives, names)
		}
	}
	// The operation needs a credential, though its scheme is misspelt or missing.
	if undeclared && alternatives == nil {
		return c.anyScheme()
	}
	return alternatives
}

func (c *compiler) anyScheme() [][]string {
	var alternatives [][]string
	for _, scheme := range c.schemes {
		alternatives = append(alternatives, []string{scheme.Name})
	}
	return alternatives
}
