package toolset

import (
	"net/http"
	"net/url"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// adviseOnBasePath explains a 404 from a base URL that has never worked.
func (s *Toolset) adviseOnBasePath(c *call.Call, server *url.URL, err error) error {
	if call.Classify(err).Status != http.StatusNotFound || s.hasAnswered.Load() || c.Tool.Detail().Server != "" {
		return err
	}
	missing := s.Catalog.MissingBasePath(server)
	if missing == "" {
		return err
	}
	failure := call.Advise(err, "The base URL lacks the document's base path, "+missing+".")
	failure.Setting = catalog.SetBaseURL
	return failure
}

// adviseOnEscapes explains a 404 for a path value that was copied from a URL, and so was encoded twice.
func adviseOnEscapes(c *call.Call, err error) error {
	if call.Classify(err).Status != http.StatusNotFound {
		return err
	}
	for _, v := range c.Values {
		if v.In != catalog.Path || v.AllowReserved {
			continue
		}
		decoded, invalid := url.PathUnescape(v.JSON.Str)
		if invalid == nil && decoded != v.JSON.Str {
			return call.Advise(err, v.Name+" looks percent-encoded; pass it unencoded, since the bridge encodes it.")
		}
	}
	return err
}
