package preview

import (
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/clip"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// Arguments that are longer than shortLine have each text clipped to shortText, so
// that one long value does not hide the others. No line is longer than maxLine.
const (
	shortLine = 200
	shortText = 60
	maxLine   = 2000
)

// Summary returns a prepared call in two lines: where it goes, and its arguments.
func (p Previewer) Summary(c *call.Call) string {
	secrets := c.Caller.Secrets()
	routes := secrets.Mask(p.routes(c))
	// Masking comes first, since clipping could leave half a secret.
	arguments := secrets.Mask(string(c.Values.Object().JSON()))
	parsed := tree.Read(arguments)
	if parsed != nil && !clip.Fits(arguments, shortLine) {
		clipTexts(parsed)
		arguments = parsed.String()
	}
	return visible(clip.Text(routes, maxLine) + "\n" + clip.Text(arguments, maxLine))
}

func (p Previewer) routes(c *call.Call) string {
	if c.Request != nil {
		return c.Request.Method + " " + c.Request.URL.String()
	}
	var routes []string
	for _, part := range c.Tool.Parts {
		if p.Serves(part.Tool) {
			routes = append(routes, p.Compounds.Tool(part.Tool).Route())
		}
	}
	return strings.Join(routes, ", ")
}

func clipTexts(value *tree.Node) {
	if value.Kind() == tree.String && !clip.Fits(value.Str(), shortText) {
		value.Become(tree.Text(clip.Text(value.Str(), shortText)))
	}
	for _, member := range value.Members() {
		clipTexts(member.Value)
	}
	for _, item := range value.Items() {
		clipTexts(item.Value)
	}
}
