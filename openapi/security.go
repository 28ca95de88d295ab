package openapi

import (
	"cmp"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/tree"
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
		scheme := catalog.Bearer(m.Key)
		switch strings.ToLower(n.Get("type").Str()) {
		case "mutualtls":
			continue
		case "apikey":
			in := catalog.Place(strings.ToLower(cmp.Or(n.Get("in").Str(), "header")))
			scheme = catalog.Scheme{Name: m.Key, In: in, Key: cmp.Or(n.Get("name").Str(), m.Key)}
		case "basic":
			scheme.Prefix = "Basic"
		case "http":
			if prefix := n.Get("scheme").Str(); prefix != "" {
				scheme.Prefix = strings.ToUpper(prefix[:1]) + strings.ToLower(prefix[1:])
			}
		case "oauth2":
			for _, flow := range n.Get("flows").Members() {
				if address := flow.Value.Get("tokenUrl").Str(); address != "" && (scheme.TokenURL == "" || flow.Key == "clientCredentials") {
					scheme.TokenURL = address
				}
			}
		}
		schemes = append(schemes, scheme)
	}
	if schemes == nil {
		return []catalog.Scheme{catalog.Bearer("bearer")}
	}
	return schemes
}

// security follows the document's requirements. One that assigns its schemes
// to nothing is taken to mean them for everything.
func (c *compiler) security(op *operation) [][]string {
	var alternatives [][]string
	if !c.secured && op.Node.Get("security") == nil {
		for _, scheme := range c.schemes {
			alternatives = append(alternatives, []string{scheme.Name})
		}
	}
	for _, requirement := range cmp.Or(op.Node.Get("security"), c.doc.Root.Get("security")).Items() {
		var names []string
		for _, m := range requirement.Value.Members() {
			if c.doc.Follow(c.declaredSchemes().Get(m.Key)).Get("type").Str() != "mutualTLS" {
				names = append(names, m.Key)
			}
		}
		if names != nil {
			alternatives = append(alternatives, names)
		}
	}
	return alternatives
}
