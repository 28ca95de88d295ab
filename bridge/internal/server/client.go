package server

import (
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge/internal/clients"
)

// codexTurnKey is where in _meta Codex names its model.
const codexTurnKey = "x-codex-turn-metadata"

// clientOf returns the client that sent a request, as it behaves with this server.
func (s *Server) clientOf(req mcp.Request, meta mcp.Meta) clients.Client {
	client := clients.Find(clientName(req, meta))
	client = client.WithModel(textAt(meta, codexTurnKey, "model"))
	client = client.WithMaxChars(s.Limits.MaxChars)
	if s.Structured {
		client = client.WithStructuredResults()
	}
	return client
}

// clientName reads clientInfo from the request or its session. Over HTTP, revisions
// before 2026-07-28 have it in neither, and a header has to do.
func clientName(req mcp.Request, meta mcp.Meta) string {
	// The SDK's ClientInfo would encode and decode the value again for each call.
	name := textAt(meta, mcp.MetaKeyClientInfo, "name")
	if name != "" {
		return name
	}
	greeting := req.GetSession().(*mcp.ServerSession).InitializeParams()
	if greeting != nil && greeting.ClientInfo != nil {
		return greeting.ClientInfo.Name
	}
	extra := req.GetExtra()
	if extra == nil {
		return ""
	}
	name, _, _ = strings.Cut(extra.Header.Get("Mcp-Session-Id"), "/")
	if clients.IsKnown(name) {
		return name
	}
	name, _, _ = strings.Cut(extra.Header.Get("User-Agent"), "/")
	return name
}

func textAt(meta mcp.Meta, key, field string) string {
	object, _ := meta[key].(map[string]any)
	text, _ := object[field].(string)
	return text
}
