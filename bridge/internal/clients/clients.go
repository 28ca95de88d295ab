// Package clients holds what is known of particular MCP clients: how large a result
// reaches their model whole, and what else they need. `make clients` checks the
// table against the real programs.
package clients

import (
	"slices"
	"strings"
)

// A Client is one row of the table. The zero value stands for any other client.
type Client struct {
	// Name is the one in its clientInfo.
	Name string
	// Room bounds a result. ErrorRoom, if set, bounds an error instead.
	Room, ErrorRoom Room
	// RaisesTo is how far a tool's definition can raise the UTF16 of its Room.
	RaisesTo int
	// Models begin the names of the models that get Room. Any other model that a
	// request names gets OtherModelRoom.
	Models         []string
	OtherModelRoom Room

	// SchemaBytes bounds a listed input schema.
	SchemaBytes int
	// ListsOnce says that it ignores tools/list_changed.
	ListsOnce bool
	// NeedsObject says that it fails a result whose text is JSON but no object, unless
	// there is structuredContent. It shows the text all the same.
	NeedsObject bool
}

// The sizes leave a margin for what each client puts around a result.
var known = []Client{
	{
		Name:      "claude-code",
		Room:      Room{UTF16: 50_000},
		ErrorRoom: Room{UTF16: 10_000},
		RaisesTo:  500_000,
	},
	{
		// Most of its models call tools from code, and print the result as JSON.
		Name:           "codex-mcp-client",
		Room:           Room{Bytes: 39_500, Escaped: true},
		Models:         []string{"gpt-5.5", "gpt-5.6", "gpt-6", "gpt-daybreak", "codex-"},
		OtherModelRoom: Room{Bytes: 11_500, Escaped: true},
		SchemaBytes:    4750,
		ListsOnce:      true,
	},
	{
		Name:        "gemini-cli-mcp-client",
		Room:        Room{UTF16: 39_500, Bytes: 65_000},
		NeedsObject: true,
	},
}

// Find returns the client of that name, or the zero Client.
func Find(name string) Client {
	for _, client := range known {
		if client.Name == name {
			return client
		}
	}
	return Client{}
}

// IsKnown reports whether the table has a client of that name.
func IsKnown(name string) bool { return Find(name).Name != "" }

// WithModel returns the client as it behaves with a model, which may be unnamed.
func (c Client) WithModel(model string) Client {
	if model == "" || c.Models == nil {
		return c
	}
	begins := func(prefix string) bool { return strings.HasPrefix(model, prefix) }
	if !slices.ContainsFunc(c.Models, begins) {
		c.Room = c.OtherModelRoom
	}
	return c
}

// WithMaxChars returns the client as it behaves when tools declare that size.
func (c Client) WithMaxChars(maxChars int) Client {
	c.Room.UTF16 = max(c.Room.UTF16, min(maxChars, c.RaisesTo))
	return c
}

// WithStructuredResults returns the client as it behaves when every success has
// structuredContent.
func (c Client) WithStructuredResults() Client {
	switch {
	case c.NeedsObject:
		// The model is shown the text alone.
	case c.Room.Escaped:
		// A result that is printed as JSON holds the answer twice.
		c.Room.Bytes /= 2
	case c.Room != Room{}:
		c.Room.Escaped = true
		c.Room.UTF16 -= len(`{"result":"","_notes":""}`)
	}
	return c
}

// RoomFor returns the room for a result or for an error.
func (c Client) RoomFor(isError bool) Room {
	if isError && c.ErrorRoom != (Room{}) {
		return c.ErrorRoom
	}
	return c.Room
}
