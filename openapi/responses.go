package openapi

import (
	"net/http"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// accept asks for JSON where it is offered, beside any stream. Other types come
// second, and only if they are a web page or their response has no JSON.
func (c *compiler) accept(op *operation) string {
	var json string
	var streams, others []string
	for _, response := range c.doc.Successes(op.Operation) {
		offers := response.Value.Get("content").Members()
		hasJSON := slices.ContainsFunc(offers, func(m tree.Member) bool { return catalog.FormatOf(m.Key) == catalog.JSON })
		for _, offer := range offers {
			switch mediaType := strings.TrimSpace(offer.Key); {
			case strings.Contains(mediaType, "*/") || !strings.Contains(mediaType, "/") || strings.ContainsAny(mediaType, "\r\n"):
			case strings.HasPrefix(mediaType, "text/event-stream"):
				streams = []string{mediaType}
			case formatOf(mediaType) == catalog.JSON && !strings.Contains(mediaType, "*"):
				if json == "" || mediaType == "application/json" {
					json = mediaType
				}
			case hasJSON && !strings.HasPrefix(mediaType, "text/html"):
			case len(others) < 16 && !slices.Contains(others, mediaType):
				others = append(others, mediaType)
			}
		}
	}
	if json == "" {
		return strings.Join(append(others, streams...), ", ")
	}
	for i := range others {
		others[i] += ";q=0.5"
	}
	return strings.Join(slices.Concat([]string{json}, streams, others), ", ")
}

// maxHeaders bounds the notes that one answer can have.
const maxHeaders = 64

// responseHeaders lists the headers that any of the operation's responses declares,
// and ETag where the API has a use for one.
func (c *compiler) responseHeaders(op *operation) []string {
	var names []string
	add := func(name string) {
		isKnown := slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
		if !isKnown && len(names) < maxHeaders {
			names = append(names, name)
		}
	}
	if c.takesIfMatch() {
		add("ETag")
	}
	for _, response := range c.doc.Follow(op.Node.Get("responses")).Members() {
		for _, header := range c.doc.Follow(response.Value).Get("headers").Members() {
			add(header.Key)
		}
	}
	return names
}

func (c *compiler) anyTakesIfMatch(operations []*operation) bool {
	for _, op := range operations {
		if op.Method == http.MethodGet {
			continue
		}
		parameters, _ := c.doc.Parameters(op.Operation)
		if slices.ContainsFunc(parameters, func(p *tree.Node) bool { return strings.EqualFold(p.Get("name").Str(), "If-Match") }) {
			return true
		}
	}
	return false
}

// fileTypes lists the media types in which the document calls the answer a file. If
// it offers nothing else, the answer is a file whatever type the server gives it.
func (c *compiler) fileTypes(op *operation) []string {
	var files []string
	offersOthers := false
	for _, response := range c.doc.Successes(op.Operation) {
		for _, offer := range response.Value.Get("content").Members() {
			mediaType, _, _ := strings.Cut(strings.ToLower(offer.Key), ";")
			if c.isFileOffer(mediaType, c.doc.Follow(offer.Value).Get("schema")) {
				files = append(files, strings.TrimSpace(mediaType))
			} else {
				offersOthers = true
			}
		}
	}
	if files != nil && !offersOthers {
		return []string{"*/*"}
	}
	// Beside other offers, a range says nothing of which answers are the files.
	return slices.DeleteFunc(files, func(mediaType string) bool { return mediaType == "*/*" })
}

// isFileOffer looks at the schema's own keywords, since converting every
// response's schema would slow each tool's first use.
func (c *compiler) isFileOffer(mediaType string, source *tree.Node) bool {
	s := c.doc.Follow(source)
	if s.Get("type").Str() == "file" || s.Get("format").Str() == "binary" || s.Get("contentMediaType").Str() == "application/octet-stream" {
		return true
	}
	return mediaType == "application/octet-stream" && s.Get("type").Str() != "object" && s.Get("type").Str() != "array" && s.Get("properties") == nil
}

// isWatch reports a route that only watches. A list offers the same media type,
// but answers in it only when a parameter asks.
func (c *compiler) isWatch(op *operation) bool {
	if !slices.Contains(strings.Split(op.Path, "/"), "watch") {
		return false
	}
	for _, response := range c.doc.Successes(op.Operation) {
		offers := response.Value.Get("content").Members()
		if slices.ContainsFunc(offers, func(m tree.Member) bool { return catalog.IsWatch(m.Key) }) {
			return true
		}
	}
	return false
}
