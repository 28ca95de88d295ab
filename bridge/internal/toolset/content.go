package toolset

import (
	"encoding/json"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/request"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// withContentTypes lists _content_type where the choice can change what a call does.
func withContentTypes(input json.RawMessage, detail *catalog.Detail) json.RawMessage {
	body := detail.Body
	if body == nil || hasArgument(detail.Args, request.ContentTypeArgument) {
		return input
	}
	choices := tree.NewArray(tree.Text(body.MediaType))
	isWorthListing := false
	for _, other := range body.Others {
		if !strings.Contains(other.MediaType, "*") {
			choices.Append(tree.Text(other.MediaType))
			isWorthListing = isWorthListing || isRealChoice(body, other)
		}
	}
	if !isWorthListing {
		return input
	}
	choice := tree.Raw(`{"type":"string"}`).Set("enum", choices)
	schema := tree.Raw(string(input))
	schema.Ensure("properties").Set(request.ContentTypeArgument, choice)
	return json.RawMessage(schema.String())
}

// isRealChoice is false for a type that the value chooses, or that only spells the same data otherwise.
func isRealChoice(body *catalog.Body, other catalog.Body) bool {
	mediaType := catalog.Essence(other.MediaType)
	switch {
	case body.Format == catalog.Binary, other.Format == catalog.Form, other.Format == catalog.Multipart:
		return false
	case body.Format != catalog.JSON:
		return true
	}
	isSpelling := strings.HasSuffix(mediaType, "/json") || strings.HasSuffix(mediaType, "/xml") || strings.HasSuffix(mediaType, "/yaml")
	return !isSpelling && mediaType != catalog.JSONPatch && mediaType != catalog.MergePatch
}
